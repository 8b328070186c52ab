"""Following a planned path: digging, building and opening the way, and walking it."""

from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.navigation.hands import dig_through, put
from minebrain.navigation.pathfinding import Movement
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import REACH, Cause, Failure, Pos, Use, Walk, reach_to


class DoorsToShut(list[Pos]):
    """Those that the bot opened. They outlast a trip, which may be interrupted in a doorway."""


def footing(body: Body, terrain: NavGrid) -> Pos:
    """The cell that the bot stands in, also when it is on a slab or hangs over an edge."""
    position, here = body.seen.position, body.seen.cell
    cell = terrain.cell(here)
    if terrain[cell].floor and not terrain[cell].cube:
        return here.offset(y=1)
    if not terrain.holds_up(cell):
        for side in SIDES:
            at = terrain.pos(cell + side)
            overlaps = max(abs(at.x + 0.5 - position.x), abs(at.z + 0.5 - position.z)) < 0.81
            if overlaps and terrain[cell + side].free and terrain[cell + side - UP].floor:
                return at
    return here


class PathFollower:
    """A cell where the way turns out to be barred is added to `shunned`, for the next search."""

    def __init__(self, body: Body, shunned: set[Pos], *, retrying: bool) -> None:
        self.body, self._shunned, self._retrying = body, shunned, retrying

    def follow(self, start: Pos, moves: list[Movement]) -> None:
        body = self.body
        run: list[Pos] = []
        for before, move in zip([start, *(move.to for move in moves)], moves, strict=False):
            door = _is_shut(body, move.to)
            if move.digs or move.fill or door:
                self._walk(run)
                self._prepare(move, door)
            if move.to[::2] != before[::2] or not (move.fill or (move.digs and move.to.y < before.y)):
                run.append(move.to)
            elif body.seen.cell != move.to:
                body.wait(4)
                if body.seen.cell != move.to:
                    return
            if body.scratch(DoorsToShut) and not door:
                self._walk(run)
                _shut_doors(body)
        self._walk(run)

    def _prepare(self, move: Movement, door: bool) -> None:
        body, at = self.body, move.to
        try:
            for at in move.digs:
                dig_through(body, at)
            if move.fill:
                at = move.fill
                if not (blocks := scaffolding(body)):
                    raise Failure(Cause.MISSING_ITEM, "there are no spare blocks left to stand on")
                put(body, next(iter(blocks)), at, "scaffold")
            if door:
                body.do(Use(at))
                body.scratch(DoorsToShut).append(at)
        except Failure as failure:
            if failure.cause not in (Cause.OUT_OF_REACH, Cause.MISSING_ITEM):
                self._shunned.add(at)
            raise

    def _walk(self, run: list[Pos]) -> None:
        if not run:
            return
        path = tuple(run)
        run.clear()
        try:
            self.body.do(Walk(path))
        except Failure:
            if self._retrying:  # the second time, try another way
                here = self.body.seen.cell
                self._shunned.add(path[min(path.index(here) + 1, len(path) - 1)] if here in path else path[0])
            raise


def _is_shut(body: Body, at: Pos) -> bool:
    name = body.blocks.name(at) or ""
    return name in BLOCKS.doors and body.blocks.properties(at).get("open") != "true"


def _shut_doors(body: Body) -> None:
    ajar = body.scratch(DoorsToShut)
    for door in [door for door in ajar if door != body.seen.cell]:
        ajar.remove(door)
        if reach_to(body.seen.position, door) <= REACH and body.blocks.properties(door).get("open") == "true":
            with suppress(Failure):
                body.do(Use(door))
