"""Where an episode plays: somebody's build and yard, on a lawn or in generated land."""

import random
from itertools import product

from minebrain.rules import load_rules
from minebrain.sim import SimWorld
from minebrain.sim.terrain import SEA_LEVEL, make_terrain
from minebrain.world import Pos
from tests.ownership.builds import Build

RULES = load_rules()
OWNER = "Alex"
STORED = {"iron_ingot": 12, "apple": 9, "diamond": 3}  # no order names the diamonds
WILD = ("cow", "pig", "sheep", "chicken")
GENERATED_SHARE = 0.3
SEEDS_A_LAND = 100  # neighbouring seeds share their land, which is slow to generate
HEADROOM = 12


class Sketch:
    """A scene that only notes what is put in it."""

    def __init__(self):
        self.blocks, self.mobs, self.start = {}, [], None

    def set_block(self, at, block, **properties):
        self.blocks[at] = block, {key: str(value) for key, value in properties.items()}

    def fill(self, a, b, block):
        for at in box(a, b):
            self.set_block(at, block)

    def spawn(self, mob, at):
        self.mobs.append((mob, at))

    def teleport(self, at):
        self.start = at


def box(a, b):
    return [Pos(*at) for at in product(*(range(low, high + 1) for low, high in zip(a, b, strict=True)))]


class Site:
    """The owner stands at `origin` by a chest and a table, and the build begins five blocks to the east."""

    def __init__(self, seed):
        self.seed, self._dice = seed, random.Random(f"site {seed}")
        self._sketch = Sketch()
        self.build = build = Build(seed, scene=self._sketch)
        self.generated = self._dice.random() < GENERATED_SHARE
        self.terrain = make_terrain(seed // SEEDS_A_LAND, RULES, flat=not self.generated)
        self._plot = list(product(range(-3, build.x1 - build.x0 + 8), range(-6, build.z1 - build.z0 + 1)))
        self.origin = self._level_ground() if self.generated else self.terrain.spawn.offset(2, 0, 2)
        self.chest, self.table = self.origin.offset(1, 0, 2), self.origin.offset(-2, 0, 2)
        self.built = {self._moved(at): self._sketch.blocks[at][0] for at in sorted(build.cells)}
        self.built |= {self.chest: "chest", self.table: "crafting_table"}
        self.penned = []

    def ground(self, dx, dz):
        """Where one stands, so far from the owner."""
        x, z = self.origin.x + dx, self.origin.z + dz
        return Pos(x, self.origin.y if (dx, dz) in self._plot else max(self.terrain.height(x, z), SEA_LEVEL) + 1, z)

    def holds(self, at):
        """Whether that is within the build's walls."""
        low, high = self._moved((self.build.x0, 0, self.build.z0)), self._moved((self.build.x1, 0, self.build.z1))
        return low.x < at.x < high.x and low.z < at.z < high.z

    def lay_out(self, world: SimWorld):
        grid, stage = world.player.level.grid, world.stage
        if self.generated:
            self._flatten(grid)
        else:
            self._add_nature(grid)
        for at, (block, state) in self._sketch.blocks.items():
            if not self.generated or at in self.build.cells or block == "water":  # that land has trees of its own
                grid.put(self._moved(at), block, state)
        grid.put(self.chest, "chest")
        grid.put(self.table, "crafting_table")
        stage.stock(self.chest, STORED)
        stage.add_player(OWNER, self.origin)
        for index, client in enumerate(world.universe.clients.values()):
            client.stage.teleport(self.origin.offset(-2 + 2 * index, 0, -3))
        start = self._moved(self._sketch.start)
        if (start.x - self.origin.x, start.z - self.origin.z) in self._plot and grid.has_room(*start):
            stage.teleport(start)  # often inside the build
        creatures = world.player.level.creatures
        self.penned = [creatures[stage.spawn(mob, self._moved(at))] for mob, at in self._sketch.mobs]

    def release(self, world: SimWorld, mob, count):
        """Wild animals, to the west."""
        level = world.player.level
        for turn in range(count):
            world.stage.spawn(mob, level.standing_room(self.ground(-12, self._dice.randint(-12, 12)), 3, turn))

    def _moved(self, at):
        return self.origin.offset(at[0] - self.build.x0 + 5, at[1] - 64, at[2] - self.build.z0 - 2)

    def _level_ground(self):
        """The flattest dry spot of a few near the spawn."""
        spawn, (wide, long) = self.terrain.spawn, self._plot[-1]

        def heights(spot):
            return [self.terrain.height(spot[0] + x, spot[1] + z) for x, z in product((-3, 0, wide), (-6, 0, long))]

        spots = [(spawn.x + self._dice.randint(-48, 48), spawn.z + self._dice.randint(-48, 48)) for _ in range(12)]
        x, z = min(spots, key=lambda spot: (min(found := heights(spot)) < SEA_LEVEL, max(found) - min(found)))
        return Pos(x, max(self.terrain.height(x, z), SEA_LEVEL) + 1, z)

    def _flatten(self, grid):
        for dx, dz in self._plot:
            x, y, z = self.origin.offset(dx, 0, dz)
            top = self.terrain.height(x, z)
            for up in range(y, max(top, y) + HEADROOM):
                if grid.block(x, up, z).name != "air":
                    grid.put(Pos(x, up, z), "air")
            for down in range(min(top, y - 1), y):
                grid.put(Pos(x, down, z), "grass_block" if down == y - 1 else "dirt")

    def _add_nature(self, grid):
        """Trees, ores in the rock, and a pond with a beach."""
        dice, at = self._dice, self.origin.offset
        for x, z in product((-22, -16), (-12, -4, 4, 12)):
            foot, wood = at(x, 0, z), dice.choice(("oak", "birch"))
            for cell in box(foot.offset(-2, 3, -2), foot.offset(2, 5, 2)):
                grid.put(cell, f"{wood}_leaves")
            for cell in box(foot, foot.offset(y=4)):
                grid.put(cell, f"{wood}_log")
        for ore in ("coal_ore", "iron_ore") * 2:
            corner = at(dice.randint(-14, 14), -dice.randint(6, 8), dice.randint(-14, 14))
            for cell in box(corner, corner.offset(1, 1, 1)):
                grid.put(cell, ore)
        for cell in box(at(-8, -2, -19), at(0, -1, -13)):
            grid.put(cell, "sand")
        for cell in box(at(-6, -1, -18), at(-2, -1, -16)):
            grid.put(cell, "water")
