"""The moves that a path is made of. Each judges cells roughly and prices them in ticks, since it runs for every cell
that the search expands. Exact shapes, safety and protection are checked later, for the few options whose turn comes.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from minebrain.navigation.goals import ACROSS
from minebrain.navigation.terrain import DUG, EAST, SIDES, SOUTH, UP, NavGrid, Voxel
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Pos
from minebrain.world.redstone import powered_by

DIAGONAL, JUMP, FALL, CLIMB, SWIM, DIVE, DOOR, PLACE = 5.1, 8.0, 2.5, 8.0, 10.0, 30.0, 12.0, 16.0
FALL_INTO_WATER = 16
NEVER = math.inf

Cells = tuple[int, ...]
# The cell reached, the cost, the cells to clear in this order, and the cell to fill first or 0.
Option = tuple[int, float, Cells, int]


class Toggle(NamedTuple):
    """A door, gate or trapdoor that has to be opened or shut."""

    door: Pos
    open: bool
    switch: Pos | None  # what to click: the door itself or a button. None where a plate does it


class Stance:
    """The body in one cell of a path, with what every move asks about it."""

    __slots__ = (
        "below", "can_build", "cell", "feet", "head", "max_fall", "on_own_block", "overhead", "pace", "prices",
        "slowness", "standing", "terrain",
    )  # fmt: skip

    def __init__(self, terrain: NavGrid, prices: Mapping[Voxel, float], max_fall: int) -> None:
        self.terrain, self.max_fall = terrain, max_fall
        self.prices = prices  # of clearing a cell

    def enter(self, cell: int, dug: Cells, *, on_own_block: bool, can_build: bool) -> None:
        terrain = self.terrain
        feet, self.below, self.head = terrain[cell], terrain[cell - UP], terrain[cell + UP]
        if not (feet.passable or (feet.low and cell not in dug)):
            feet = DUG
        self.cell, self.feet, self.on_own_block = cell, feet, on_own_block
        self.standing = self.below.floor or feet.low or on_own_block
        self.can_build = can_build and self.standing
        self.pace = (DIVE if self.head.water else SWIM) if feet.water else ACROSS
        self.slowness = (1 if self.standing else 5) * (5 if self.head.water else 1)  # of digging
        self.overhead = self.prices[terrain[cell + 2 * UP]]

    def landing(self, cell: int, depth: int = 1, *, dug: bool = False) -> int:
        """Where the feet come to rest after falling into the cell, `depth` below where they were; 0 if that hurts."""
        terrain = self.terrain
        most = self.max_fall - (not self.standing)  # afloat or holding on, the feet bob above their cell's floor
        for fallen in range(depth, FALL_INTO_WATER):
            voxel = terrain[cell]
            if voxel.low:
                return cell if fallen - 1 <= most else 0
            if voxel.floor or not voxel.free:
                return cell + UP if voxel.floor and fallen - 1 <= most else 0
            if voxel.water:
                return 0 if dug else cell
            if voxel.ladder and terrain.holds_up(cell):
                return cell if fallen <= most else 0
            cell -= UP
        return 0


class PathMove(ABC):
    walked = True  # by a `Walk`, as opposed to falling into a hole or jumping onto a new block

    @abstractmethod
    def options(self, at: Stance) -> Iterator[Option]: ...

    def toggles(self, terrain: NavGrid, start: int, to: int) -> tuple[Toggle, ...]:
        """The doors that the move works by a switch. Those that open by hand are found by running into them."""
        return ()


class Traverse(PathMove):
    """To a side, through whatever must be dug: and on over level ground, off an edge or onto a new block."""

    def options(self, at: Stance) -> Iterator[Option]:
        terrain, prices = at.terrain, at.prices
        for side in SIDES:
            to = at.cell + side
            there = terrain[to]
            if there.low:
                digs: Cells = (to + UP,) if there.free else (at.cell + 2 * UP, to + 2 * UP, to + UP)
                if (price := sum(prices[terrain[cell]] for cell in digs)) < NEVER:
                    yield to, at.pace + price * at.slowness, digs if price else (), 0
            if (price := prices[there] + prices[terrain[to + UP]]) == NEVER:
                continue
            digs = (to + UP, to) if price else ()
            price = at.pace + price * at.slowness
            under = terrain[to - UP]
            if under.floor or there.water or (there.ladder and under.ladder):
                yield to, price, digs, 0
                continue
            if landing := at.landing(to - UP):
                yield landing, price + FALL * ((to - landing) >> 20), digs, 0
            if at.can_build and under.replaceable and under.free:
                yield to, price + PLACE * 2, digs, to - UP


class Ascend(PathMove):
    """To a side and one up."""

    def options(self, at: Stance) -> Iterator[Option]:
        if at.overhead == NEVER:
            return
        terrain, prices, over = at.terrain, at.prices, at.cell + 2 * UP
        for side in SIDES:
            step = terrain[at.cell + side]
            if not step.floor:
                continue
            to = at.cell + side + UP
            there, headroom = terrain[to], at.overhead + prices[terrain[to + UP]]
            if there.low and headroom < NEVER:
                yield to, JUMP + at.pace - ACROSS + headroom * at.slowness, (over, to + UP) if headroom else (), 0
            if (price := headroom + prices[there]) < NEVER:
                yield to, JUMP + at.pace - ACROSS + price * at.slowness, (over, to + UP, to) if price else (), 0


class Diagonal(PathMove):
    """Level, between two open corners with nothing harmful under them."""

    def options(self, at: Stance) -> Iterator[Option]:
        terrain, cell = at.terrain, at.cell
        if at.feet.hinged or not (sideways := [side for side in (SOUTH, -SOUTH) if _is_open(terrain, cell + side)]):
            return
        for first in (EAST, -EAST):
            if _is_open(terrain, cell + first):
                for second in sideways:
                    to = cell + first + second
                    there = terrain[to]
                    if there.free and terrain[to + UP].free and (terrain[to - UP].floor or there.water):
                        yield to, at.pace * DIAGONAL / ACROSS, (), 0


def _is_open(terrain: NavGrid, corner: int) -> bool:
    return terrain[corner].free and terrain[corner + UP].free and ((under := terrain[corner - UP]).floor or under.free)


class Climb(PathMove):
    """Straight up or down: in water, or on a ladder, vines or scaffolding."""

    def options(self, at: Stance) -> Iterator[Option]:
        feet, head, below, cell = at.feet, at.head, at.below, at.cell
        rungs = (head.ladder and (feet.ladder or at.standing)) or (feet.ladder and head.hinged)
        if (rungs or (feet.water and head.water and head.passable)) and at.overhead < NEVER:
            yield cell + UP, CLIMB + at.overhead * at.slowness, (cell + 2 * UP,) if at.overhead else (), 0
        if at.on_own_block or feet.low:
            return
        if (below.ladder or (feet.ladder and below.free)) and at.terrain.holds_up(cell - UP):
            yield cell - UP, CLIMB, (), 0
        elif feet.water and below.water and (below.free or below.low):
            yield cell - UP, DIVE, (), 0


class Pillar(PathMove):
    """Jump, and put a block under the feet."""

    walked = False

    def options(self, at: Stance) -> Iterator[Option]:
        feet, cell, over = at.feet, at.cell, at.cell + 2 * UP
        if not at.can_build or at.overhead == NEVER or feet.water or feet.ladder or feet.hinged or at.head.hinged:
            return
        if at.terrain[over].hinged or at.below.tilled:
            return
        if feet.replaceable:
            yield cell + UP, PLACE + at.overhead, (over,) if at.overhead else (), cell
        elif feet.low and at.below.floor and at.prices[feet] < NEVER:
            yield cell + UP, PLACE + at.overhead + at.prices[feet], (over, cell), cell


class DigDown(PathMove):
    """Dig the floor away, and fall."""

    walked = False

    def options(self, at: Stance) -> Iterator[Option]:
        below, cell = at.below, at.cell
        if at.on_own_block or not below.floor or below.passable or at.feet.water or at.feet.ladder:
            return
        digs = (cell, cell - UP) if at.feet.low else (cell - UP,)
        price = at.prices[below] + (at.prices[at.feet] if at.feet.low else 0)
        if price < NEVER and (landing := at.landing(cell - 2 * UP, 2, dug=True)):
            yield landing, price + FALL * ((cell - landing) >> 20), digs, 0


class Hatch(PathMove):
    """From beside a trapdoor, down through it onto a ladder."""

    def options(self, at: Stance) -> Iterator[Option]:
        terrain = at.terrain
        for side in SIDES:
            for hatch in (at.cell + side, at.cell + side - UP):
                if terrain[hatch].hinged and terrain[hatch - UP].ladder:
                    yield hatch - UP, at.pace + DOOR + CLIMB, (), 0


class IronDoor(PathMove):
    """Into a door that no hand opens, from the plate before it or by a button beside it."""

    def options(self, at: Stance) -> Iterator[Option]:
        for side in SIDES:
            to = at.cell + side
            if at.terrain[to].locked and self.toggles(at.terrain, at.cell, to):
                yield to, at.pace + DOOR, (), 0

    def toggles(self, terrain: NavGrid, start: int, to: int) -> tuple[Toggle, ...]:
        here, door = terrain.pos(start), terrain.pos(to)
        if terrain.state_at(*here).block.name in BLOCKS.plates:
            return (Toggle(door, open=True, switch=None),)
        along = SOUTH if abs(to - start) == EAST else EAST
        for up, aside in product((1, 0, 2), (0, along, -along)):
            switch = terrain.pos(start + aside + up * UP)
            is_button = terrain.state_at(*switch).block.name in BLOCKS.buttons
            if is_button and not powered_by(terrain.state_at, switch).isdisjoint((door, door.offset(y=1))):
                return (Toggle(door, open=True, switch=switch),)
        return ()


COMMON_MOVES: tuple[PathMove, ...] = (Ascend(), Traverse(), Diagonal(), Climb(), Pillar(), DigDown())
# Tried only once the search has met a door or a trapdoor.
ALL_MOVES: tuple[PathMove, ...] = (*COMMON_MOVES, Hatch(), IronDoor())
