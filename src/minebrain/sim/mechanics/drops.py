"""Items on the ground. Each is put at once where it will come to rest, and can be had when it would be there."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import product

from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.mechanics.host import MechanicHost, Occupant
from minebrain.sim.slots import resized
from minebrain.world import FACES, Collected, Entity, Pos, Stack, Vec

_LIFETIME = 6_000
_PICKUP_DELAY, _THROWN_DELAY = 10, 40
_THROW = 2.2
# Vanilla's pickup box, from a player's feet to an item's: the body, grown by a block sideways and by half one upright.
_BESIDE, _BELOW, _ABOVE = 1.425, 0.75, 2.3
_HALF_WIDTH = 0.125


def fall_ticks(height: float) -> int:
    """Of an item or a falling block."""
    return math.ceil(math.sqrt(max(height, 0) * 50) + height * 0.2)


@dataclass(slots=True, eq=False)
class _Dropped:
    id: int
    stack: Stack
    position: Vec
    ready: int  # the tick from which it can be picked up


class DroppedItems:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid, self._clock = level, level.grid, level.clock
        self._dice = level.dice("drops")
        self._columns: dict[tuple[int, int], list[_Dropped]] = {}

    def scatter(self, stack: Stack, start: Vec, spread: float = 1.0) -> None:
        """Let a stack pop out of a block or a body."""
        roll = self._dice.random
        dx, dz = ((roll() - 0.5) * 0.5 + (roll() - 0.5) * 1.6 * spread for _ in "xz")
        self._add(stack, self._slide(start, dx, dz), _PICKUP_DELAY if spread <= 1 else _THROWN_DELAY)

    def throw(self, stack: Stack, feet: Vec, dx: float, dz: float) -> None:
        scale = _THROW / math.hypot(dx, dz)
        self._add(stack, self._slide(Vec(feet.x, feet.y + 1.3, feet.z), dx * scale, dz * scale), _THROWN_DELAY)

    def resettle(self, changed: Pos) -> None:
        for dropped in list(self._columns.get((changed.x, changed.z), ())):
            if -1 <= changed.y - dropped.position.y < 1:
                self._remove(dropped)
                self._rest(dropped)

    def offer(self, player: Occupant) -> None:
        """Let a player pick up what is near enough, and fits."""
        columns, (x, y, z) = self._columns, player.position
        if not columns:
            return
        across = range(math.floor(x - _BESIDE), math.floor(x + _BESIDE) + 1)
        along = range(math.floor(z - _BESIDE), math.floor(z + _BESIDE) + 1)
        for column in filter(None, map(columns.get, product(across, along))):
            for dropped in list(column):
                at = dropped.position
                near = -_BELOW < at.y - y < _ABOVE and abs(at.x - x) < _BESIDE and abs(at.z - z) < _BESIDE
                if near and dropped.ready <= self._clock.tick:
                    self._pick_up(dropped, player)

    def _pick_up(self, dropped: _Dropped, player: Occupant) -> None:
        stack = dropped.stack
        left = player.inventory.add(stack)
        if (taken := resized(stack, stack.count - left)) is None:
            return
        if (rest := resized(stack, left)) is None:
            self._remove(dropped)
        else:
            dropped.stack = rest
            self._level.show(Entity(dropped.id, "item", dropped.position, stack=rest))
        for bot in self._level.bots:
            if bot is player or math.dist(bot.position, player.position) < 96:
                bot.events.append(Collected(taken, None if bot is player else player.name))

    def _add(self, stack: Stack, at: Vec, delay: int) -> None:
        dropped = _Dropped(next(self._level.entity_ids), stack, at, self._clock.tick + delay)
        self._rest(dropped)
        self._clock.after(_LIFETIME, partial(self._remove, dropped))

    def _slide(self, start: Vec, dx: float, dz: float) -> Vec:
        """Move sideways until a wall is met."""
        x, y, z = start
        steps, row = int(max(abs(dx), abs(dz))) + 1, math.floor(y)
        for _ in range(steps):
            wanted, cell = x + dx / steps, math.floor(x)
            free = math.floor(wanted) == cell or self._grid.passable(math.floor(wanted), row, math.floor(z))
            x = wanted if free else min(max(wanted, cell + _HALF_WIDTH), cell + 1 - _HALF_WIDTH)
            wanted, cell = z + dz / steps, math.floor(z)
            free = math.floor(wanted) == cell or self._grid.passable(math.floor(x), row, math.floor(wanted))
            z = wanted if free else min(max(wanted, cell + _HALF_WIDTH), cell + 1 - _HALF_WIDTH)
        return Vec(x, y, z)

    def _rest(self, dropped: _Dropped) -> None:
        """Squeeze out of a block, fall, float, or be destroyed."""
        grid, start = self._grid, dropped.position
        at_x, at_z = start.x, start.z
        x, y, z = math.floor(at_x), math.floor(start.y), math.floor(at_z)
        if not grid.passable(x, y, z):
            dx, _, dz = next((side for side in FACES[1:5] if grid.passable(x + side.x, y, z + side.z)), (0, 0, 0))
            x, z, at_x, at_z = x + dx, z + dz, at_x + dx, at_z + dz
            while not grid.passable(x, y, z):
                y += 1
        while (here := grid.block(x, y, z).name) not in BLOCKS.liquids and grid.passable(x, y - 1, z):
            y -= 1
        while here == "water" and grid.block(x, y + 1, z).name == "water":
            y += 1
        if here == "lava" or grid.block(x, y - 1, z).name in BLOCKS.prickly:
            return
        height = y + 0.6 if here == "water" else y + grid.block_state(x, y, z).top % 1  # on a carpet, or on deep snow
        dropped.position = Vec(at_x, height, at_z)
        travel = fall_ticks(start.y - y) if y <= start.y else int((y - start.y) * 20)
        dropped.ready = max(dropped.ready, self._clock.tick + travel)
        self._columns.setdefault((x, z), []).append(dropped)
        self._level.show(Entity(dropped.id, "item", dropped.position, stack=dropped.stack))
        self._clock.after(dropped.ready - self._clock.tick, self._offer_to_all)

    def _offer_to_all(self) -> None:
        for player in self._level.players:
            self.offer(player)

    def _remove(self, dropped: _Dropped) -> None:
        column = (math.floor(dropped.position.x), math.floor(dropped.position.z))
        if dropped in (lying := self._columns.get(column, [])):
            lying.remove(dropped)
            self._level.hide(dropped.id)
            if not lying:
                del self._columns[column]
