"""Where a body can be in a finished building, and how it gets in."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product

from minebrain.building.blueprint import Blueprint
from minebrain.building.pieces import DOWN, SIDES, UP
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Pos


class Access:
    """All in the blueprint's own coordinates, on level ground. A cell is named by where the feet are."""

    def __init__(self, rules: Rules, blueprint: Blueprint) -> None:
        self._cells = cells = blueprint.cells
        self._size = blueprint.size
        obstacles = {piece for piece in set(cells.values()) if not piece.is_passable(rules)}
        self._solid = {at for at, piece in cells.items() if piece in obstacles}
        self._tall = {at for at in self._solid if cells[at].like(rules).tall}
        self._ladders = {at for at, piece in cells.items() if piece.block in BLOCKS.climbable}
        self.doors = {at for at, piece in cells.items() if piece.is_door(rules) and not piece.comes_free}

    @cached_property
    def open_cells(self) -> set[Pos]:
        """Those that can be got to from outside and left again, with scaffolding if need be."""
        return self._flood(self._about(range(max(self._size.y, 0) + 2)), self._scrambles)

    @cached_property
    def closed_cells(self) -> set[Pos]:
        """Where a builder must not stand: in what is to be a wall, or in a room with no way out."""
        return {at for cell in self._cells for at in (cell, cell.offset(y=-1))} - self.open_cells

    @cached_property
    def inner_cells(self) -> set[Pos]:
        """The blocks that no open cell will touch or be close to: those of a solid core, or of a sealed room."""
        air = {*self.open_cells, *(at.offset(*UP) for at in self.open_cells)}
        blocks = (at for at, piece in self._cells.items() if at.y >= 0 and piece.needs_placing)
        return {at for at in blocks if at not in air and all(self._hides(beside, air) for beside in at.neighbours())}

    def _hides(self, at: Pos, air: set[Pos]) -> bool:
        return at not in air and (at.y < 0 or at in self._cells)

    @cached_property
    def shut_rooms(self) -> list[Pos]:
        """The cells of the lowest floor that cannot be walked to from outside."""
        floors = [at for at, piece in self._cells.items() if piece.is_air and self._stands(at)]
        lowest = min((at.y for at in floors), default=0)
        walked = self._flood(self._about([0]), self._steps)
        return [at for at in floors if at.y == lowest and at not in walked]

    @cached_property
    def entrance(self) -> tuple[Pos, Pos] | None:
        """The door, or else the doorway, that is nearest to the outside, and the step that leads out of it."""
        gaps = [at for at, piece in self._cells.items() if piece.is_air and at.y == 0 and self._fits(at)]
        for candidates in ([at for at in sorted(self.doors) if at.y in (0, 1)], gaps):
            ways = [
                (distance, at, out)
                for at, out in product(candidates, SIDES)
                if at in self.doors or all(at.offset(out.z * n, 0, out.x * n) in self._solid for n in (-1, 1))
                if (distance := self._way_out(at, out))
            ]
            if ways:
                return min(ways)[1:]
        return None

    def _way_out(self, at: Pos, out: Pos) -> int | None:
        steps = 0
        while 0 <= at.x < self._size.x and 0 <= at.z < self._size.z:
            at, steps = at.offset(*out), steps + 1
            if not self._fits(at):
                return None
        return steps

    def _about(self, heights: Iterable[int]) -> list[Pos]:
        return [Pos(-1, y, -1) for y in heights]

    def _flood(self, starts: list[Pos], moves: Callable[[Pos], Iterator[Pos]]) -> set[Pos]:
        width, height, length = self._size
        seen = set(starts)
        for at in starts:
            for to in moves(at):
                if to not in seen and -1 <= to.x <= width and -1 <= to.z <= length and to.y <= max(height, 0) + 1:
                    seen.add(to)
                    starts.append(to)
        return seen

    def _scrambles(self, at: Pos) -> Iterator[Pos]:
        yield from (to for step in (*SIDES, UP) if self._fits(to := at.offset(*step)))
        if self._stands(below := at.offset(*DOWN)):
            yield below

    def _steps(self, at: Pos) -> Iterator[Pos]:
        for side, rise in product(SIDES, (0, 1, -1)):
            to = at.offset(side.x, rise, side.z)
            if self._stands(to) and (not rise or self._fits((at if rise > 0 else to).offset(*UP))):
                yield to
        if at in self._ladders or at.offset(*DOWN) in self._ladders:
            yield from (to for step in (UP, DOWN) if self._stands(to := at.offset(*step)))

    def _is_solid(self, at: Pos) -> bool:
        return at in self._solid or (at.y < 0 and at not in self._cells)

    def _fits(self, at: Pos) -> bool:
        x, y, z = at
        return not (self._is_solid(at) or self._is_solid(Pos(x, y + 1, z)) or (x, y - 1, z) in self._tall)

    def _stands(self, at: Pos) -> bool:
        below = at.offset(*DOWN)
        return self._fits(at) and (self._is_solid(below) or at in self._ladders or below in self._ladders)


@lru_cache(maxsize=8)
def access(rules: Rules, blueprint: Blueprint) -> Access:
    return Access(rules, blueprint)
