"""One player's body in the shared world."""

import math
from collections.abc import Callable
from dataclasses import replace

from minebrain.rules.knowledge import BLOCKS, SHIELD
from minebrain.sim.level import Level
from minebrain.sim.mechanics import redstone
from minebrain.sim.mechanics.experience import Experience
from minebrain.sim.slots import PlayerInventory, fresh
from minebrain.sim.vitals import Vitals
from minebrain.world import EYE_HEIGHT, PLAIN, Components, Death, Entity, Event, Pos, Stack, Vec, standing_in
from minebrain.world.collision import SAFE_FALL, floor_height, rest_height

_RESPAWN_TICKS = 20
_KNOCKBACK_TICKS = 6


class Player:
    """The body moves a cell at a time. It arrives at once, and is then busy for as long as the move takes."""

    def __init__(self, level: Level, name: str, position: Vec, *, scripted: bool = False) -> None:
        self.level, self.name, self.scripted = level, name, scripted
        self.home = level  # where it respawns
        self.id = next(level.entity_ids)
        self.position, self.cell = position, position.cell
        self.inventory, self.vitals = PlayerInventory(level.rules, level.dice(f"wear {name}")), Vitals(self)
        self.experience = Experience(self.inventory, level.dice(f"experience {name}"))
        self.events: list[Event] = []
        self.bed: Pos | None = None
        self.asleep_since: int | None = None
        self.walking = self.sneaking = self.creative = self.flying = False
        self.shield_faces: tuple[float, float] | None = None  # along x and z, while it is up
        self.deaths = self.ignored_digs = 0
        self.busy_until = self.dig_ready = self.last_swing = 0.0
        self.alarmed_until = self.tense_until = -1  # up to when polls are short, and shorter still
        self.on_move: Callable[[], None] | None = None
        self.present = False
        self.enter(level, position)

    @property
    def vulnerable(self) -> bool:
        return self.present and not (self.scripted or self.creative)

    @property
    def eyes(self) -> Vec:
        return Vec(self.position.x, self.position.y + EYE_HEIGHT, self.position.z)

    @property
    def submerged(self) -> bool:
        return (
            self.level.grid.block_state(self.cell.x, math.floor(self.position.y + EYE_HEIGHT), self.cell.z).fluid
            == "water"
        )

    @property
    def on_ground(self) -> bool:
        return floor_height(self.level.grid.block_state, *self.cell) is not None

    def enter(self, level: Level, position: Vec) -> None:
        """Appear in a level: on joining, or from another dimension."""
        self.leave()
        self.level, self.present = level, True
        level.players.append(self)
        self.move_to(position)

    def leave(self) -> None:
        if self.present:
            self.present, self.asleep_since = False, None
            self.level.players.remove(self)
            self.level.hide(self.id)

    def occupy(self, ticks: float) -> None:
        """Parts of a tick carry over from one move to the next."""
        now = self.level.clock.tick
        self.busy_until = (self.busy_until if self.busy_until > now - 1 else now) + ticks

    def alarm(self, ticks: int) -> None:
        """There is danger, so polls are short for a while."""
        self.alarmed_until = max(self.alarmed_until, self.level.clock.tick + ticks)

    def spend_held(self) -> None:
        if not self.creative:
            self.inventory.spend_held()

    def receive(self, item: str, count: int, components: Components = PLAIN) -> None:
        """What does not fit falls to the ground."""
        rules = self.level.rules
        left = self.inventory.add(fresh(rules, item, count, components))
        for start in range(0, left, most := rules.items[item].stack_size):
            self.level.drops.scatter(fresh(rules, item, min(most, left - start), components), self.position)

    def accept(self, stack: Stack) -> None:
        """Like `receive`, for at most one stack, which may be worn."""
        if left := self.inventory.add(stack):
            self.level.drops.scatter(replace(stack, count=left), self.position)

    def move_to(self, position: Vec) -> None:
        self.position, self.cell = position, position.cell
        if self.present:
            self.level.show(Entity(self.id, "player", position, self.name))
            self.level.drops.offer(self)
            self.vitals.feel()
            if self.on_move:
                self.on_move()
            if self.level.grid.block(*self.cell).name in BLOCKS.plates:
                redstone.tread(self.level, self.cell)

    def settle(self) -> None:
        """Fall, if nothing holds the body up."""
        if self.flying:
            return
        (x, y, z), state_at = self.cell, self.level.grid.block_state
        while (height := rest_height(state_at, x, y, z)) is None:
            y -= 1
        if height < self.position.y:
            self.fall_to(Vec(self.position.x, height, self.position.z))
        elif height > self.position.y:
            self.move_to(Vec(self.position.x, height, self.position.z))
        else:
            self.vitals.feel()
            if self.on_move:
                self.on_move()

    def fall_to(self, position: Vec) -> None:
        height, deaths, level = self.position.y - position.y, self.deaths, self.level
        self.occupy(math.sqrt(25 * height) + 0.12 * height)
        self.move_to(position)
        (x, y, z), state = self.cell, level.grid.block_state(*self.cell)
        if self.deaths != deaths or state.fluid or state.climbable or state.block.name in BLOCKS.snares:
            return
        level.farming.trample(Pos(x, y - 1, z), height)
        self.vitals.hurt(math.ceil(height - SAFE_FALL), "fall")

    def blocks(self, damage: float, source: Vec) -> bool:
        """Whether the shield stops a blow from there, and takes the wear for it."""
        worn = self.inventory.worn
        if self.shield_faces is None or "off_hand" not in worn:
            return False
        along_x, along_z = self.shield_faces
        if (source.x - self.position.x) * along_x + (source.z - self.position.z) * along_z <= 0:
            return False
        if damage >= SHIELD.wears_from and (left := self.inventory.after_use(worn.pop("off_hand"), 1 + int(damage))):
            worn["off_hand"] = left
        return True

    def knock_back(self, source: Vec) -> None:
        """A walker pushes against it and only loses time."""
        self.occupy(_KNOCKBACK_TICKS if self.walking else 0)
        to = pushed(self.cell, source)
        if self.walking:
            return
        if self.level.grid.has_room(*to):
            self.move_to(Vec(to.x + 0.5, self.position.y, to.z + 0.5))
            self.settle()
        else:
            self.vitals.brush()

    def die(self, cause: str) -> None:
        level, at = self.level, self.cell
        for stack in self.inventory.empty():
            level.drops.scatter(stack, Vec(self.position.x, self.position.y + 1.3, self.position.z), spread=2.5)
        self.deaths += 1
        self.experience.level, self.experience.progress = 0, 0
        self.flying = False
        self.asleep_since = None
        self.vitals.restore()
        self.events.append(Death(at, cause))
        self.occupy(_RESPAWN_TICKS)
        if level is self.home:
            self.move_to(standing_in(self._respawn_cell()))
        else:
            self.enter(self.home, standing_in(self._respawn_cell()))

    def _respawn_cell(self) -> Pos:
        grid = self.home.grid
        if self.bed is not None and grid.block(*self.bed).name.endswith("_bed"):
            for cell in self.bed.neighbours():
                if self._is_safe(cell):
                    return cell
        # As vanilla does, look about the world's spawn for a column with ground at its top.
        spawn = grid.terrain.spawn
        around = sorted(((x, z) for x in range(-10, 11) for z in range(-10, 11)), key=lambda step: math.hypot(*step))
        for dx, dz in around:
            x, y, z = spawn.offset(dx, 0, dz)
            while not grid.has_room(x, y, z):
                y += 1
            if self._is_safe(cell := Pos(x, grid.landing(x, y, z), z)):
                return cell
        return Pos(spawn.x, grid.landing(spawn.x, spawn.y + 64, spawn.z) + 1, spawn.z)

    def _is_safe(self, cell: Pos) -> bool:
        grid, (x, y, z) = self.home.grid, cell
        dry = all(grid.block(x, y + up, z).name not in BLOCKS.liquids for up in (0, 1))
        return dry and grid.has_room(x, y, z) and grid.block(x, y - 1, z).full_cube


def pushed(cell: Pos, source: Vec) -> Pos:
    """The cell beside this one that lies most nearly away from `source`."""
    dx, dz = cell.x + 0.5 - source.x, cell.z + 0.5 - source.z
    return cell.offset(x=1 if dx > 0 else -1) if abs(dx) > abs(dz) else cell.offset(z=1 if dz > 0 else -1)
