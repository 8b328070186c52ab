"""Where Mindcraft's cooking tasks are played: ripe patches, animals and a kitchen, strewn over a lawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random

from minebrain.bench.task import TaskScene
from minebrain.body.safety import Area
from minebrain.config import Config
from minebrain.rules.knowledge import FARMING
from minebrain.sim import SimWorld
from minebrain.sim.stage import Stage
from minebrain.sim.terrain.base import Lawn
from minebrain.world import Pos

FEET = Lawn.TOP + 1
REACH = 25  # from the bots' start
ANIMALS, OF_EACH = ("chicken", "cow", "llama", "mooshroom", "pig", "rabbit", "sheep"), 8
PATCH, HOUSE = 6, 11  # blocks a side
GAP = 2  # between two plots
COAL = 64


@dataclass(frozen=True, slots=True)
class CookingFarm(TaskScene):
    """The seed lays it out."""

    @property
    def shared(self) -> list[Area]:
        return [Area(corner=[-REACH, FEET, -REACH], opposite=[REACH, FEET + 1, REACH])]

    def world(self, config: Config) -> SimWorld:
        world, random = self.lawn(config), Random(config.world.seed)
        stage, crops = world.stage, FARMING.crops.values()
        house, mushrooms, pumpkins, *patches = _plots(random, [HOUSE, *[PATCH] * (4 + len(crops))])
        _build_house(stage, house)
        for crop, at in zip(crops, patches[2:], strict=True):
            stage.fill(at.offset(y=-1), at.offset(PATCH - 1, -1, PATCH - 1), FARMING.farmland)
            stage.fill(at, at.offset(PATCH - 1, 0, PATCH - 1), crop.block, age=crop.ripe)
        stage.fill(pumpkins, pumpkins.offset(PATCH - 1, 0, PATCH - 1), "pumpkin")
        stage.fill(mushrooms.offset(y=-1), mushrooms.offset(3, -1, 4), "mycelium")
        for x, z in product(range(4), range(5)):
            stage.set_block(mushrooms.offset(x, 0, z), "brown_mushroom" if (x + z) % 2 else "red_mushroom")
        for pool in (at.offset(1, -1, 1) for at in patches[:2]):
            stage.set_block(pool, "water")
            for bank in (at for at in pool.neighbours() if at.y == pool.y):
                stage.set_block(bank.offset(y=1), FARMING.cane, age=15)
        for kind, _ in product(ANIMALS, range(OF_EACH)):
            at = Pos(random.randrange(-REACH, REACH), FEET, random.randrange(-REACH, REACH))
            while world.player.level.grid.block(*at).solid:
                at = at.offset(y=1)
            stage.spawn(kind, at)
        return world


def _plots(random: Random, sides: list[int]) -> Iterator[Pos]:
    """The lowest corners of squares that keep clear of each other and of the start."""
    taken = [(-1, -1, 3)]
    for side in sides:
        while True:
            x, z = (random.randint(-REACH, REACH - side) for _ in range(2))
            if not any(-side - GAP < x - a < wide + GAP and -side - GAP < z - b < wide + GAP for a, b, wide in taken):
                break
        taken.append((x, z, side))
        yield Pos(x, FEET, z)


def _build_house(stage: Stage, at: Pos) -> None:
    """It has a raised floor, open windows and an open doorway to the east."""
    far = HOUSE - 1
    stage.fill(at, at.offset(far, 5, far), "stone_bricks")
    stage.fill(at.offset(1, 1, 1), at.offset(far - 1, 4, far - 1), "air")
    for wall, along in product((0, far), (3, far - 3)):
        for window in (at.offset(wall, 2, along), at.offset(along, 2, wall)):
            stage.fill(window, window.offset(y=1), "air")
    stage.fill(at.offset(far, 0, 5), at.offset(far, 2, 5), "air")
    stage.set_block(at.offset(far - 1, 0, 5), "stone_brick_stairs", facing="west")
    stage.set_block(at.offset(4, 1, 3), "crafting_table")
    for z, furnace in ((5, "furnace"), (7, "smoker")):
        stage.set_block(at.offset(4, 1, z), furnace)
        stage.fuel(at.offset(4, 1, z), "coal", COAL)
