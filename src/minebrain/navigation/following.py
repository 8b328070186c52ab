"""Following a planned path: digging, building and opening the way, and walking it."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.navigation.hands import dig_through, put
from minebrain.navigation.lava import is_at_brink
from minebrain.navigation.pathfinding import Movement
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.rules.knowledge import BLOCKS, MOBS
from minebrain.world import REACH, Cause, Failure, Pos, Use, Walk, reach_to

PLATE_TICKS = 10  # for a server to tell that the door has opened


class DoorsToRestore(dict[Pos, bool]):
    """Those that the bot opened or shut, and whether each was open. They outlast a trip, which may end in a doorway."""

    per_dimension = True


def footing(body: Body, terrain: NavGrid) -> Pos:
    """The cell that the bot stands in, also when it hangs over an edge."""
    position, here = body.seen.position, body.seen.cell
    cell = terrain.cell(here)
    if not terrain.holds_up(cell):
        for side in SIDES:
            at = terrain.pos(cell + side)
            overlaps = max(abs(at.x + 0.5 - position.x), abs(at.z + 0.5 - position.z)) < 0.81
            there = terrain[cell + side]
            if overlaps and (there.low or (there.free and terrain[cell + side - UP].floor)):
                return at
    return here


class PathFollower:
    """A cell where the way turns out to be barred is added to `shunned`, for the next search."""

    def __init__(self, body: Body, shunned: set[Pos], *, retrying: bool) -> None:
        self.body, self._shunned, self._retrying = body, shunned, retrying

    def follow(self, start: Pos, moves: list[Movement]) -> None:
        body = self.body
        run: list[Pos] = []
        _cut_loose(body)
        for index, (before, move) in enumerate(zip([start, *(move.to for move in moves)], moves, strict=False)):
            if move.digs or move.fill or any(toggle.switch for toggle in move.toggles):
                self._walk(run)
                self._prepare(move)
            elif move.toggles:  # the plate underfoot
                self._walk(run)
                body.wait_until(partial(_is_open, body, move.to), PLATE_TICKS, every=1)
            if move.to[::2] != before[::2] or not (move.fill or (move.digs and move.to.y < before.y)):
                run.append(move.to)
                if move.fill and is_at_brink(body.blocks, move.to):
                    self._walk(run, sneaking=True)
            elif body.seen.cell != move.to:
                body.wait(4)
                if body.seen.cell != move.to:
                    return
            if doors := body.scratch(DoorsToRestore):
                ahead = [later.to for later in moves[index : index + 3]]
                if passed := [door for door in doors if not any(_is_in(door, feet) for feet in ahead)]:
                    self._walk(run)
                    _restore(body, passed)
        self._walk(run)

    def _prepare(self, move: Movement) -> None:
        body, at = self.body, move.to
        try:
            for at in move.digs:
                dig_through(body, at)
            if move.fill:
                at = move.fill
                if not (blocks := scaffolding(body)):
                    raise Failure(Cause.MISSING_ITEM, "there are no spare blocks left to stand on")
                put(body, _sturdiest(body, blocks), at, "scaffold")
            for door, opened, switch in move.toggles:
                at = move.to
                if switch and _is_open(body, door) != opened:
                    body.do(Use(switch))
                    if switch == door:
                        body.scratch(DoorsToRestore).setdefault(door, not opened)
        except Failure as failure:
            if failure.cause not in (Cause.OUT_OF_REACH, Cause.MISSING_ITEM):
                self._shunned.add(at)
            raise

    def _walk(self, run: list[Pos], *, sneaking: bool = False) -> None:
        if not run:
            return
        path = tuple(run)
        run.clear()
        try:
            self.body.do(Walk(path, sneaking))
        except Failure:
            if self._retrying:  # the second time, try another way
                here = self.body.seen.cell
                self._shunned.add(path[min(path.index(here) + 1, len(path) - 1)] if here in path else path[0])
            raise


def _sturdiest(body: Body, blocks: Collection[str]) -> str:
    """The least valued, unless a flyer in sight could blast that from under it."""
    shot_at = any(mob.kind in MOBS.flying_archers for mob in body.seen.entities)
    return max(blocks, key=lambda name: (body.rules.blocks[name].hardness or 0) if shot_at else 0)


def _cut_loose(body: Body) -> None:
    """From a cobweb or powder snow, in which no move works as planned."""
    for at in (body.seen.cell.offset(y=1), body.seen.cell):
        if body.blocks.name(at) in BLOCKS.snares:
            with suppress(Failure):
                dig_through(body, at)


def _is_open(body: Body, door: Pos) -> bool:
    return body.blocks.properties(door).get("open") == "true"


def _is_in(door: Pos, feet: Pos) -> bool:
    return door[::2] == feet[::2] and abs(door.y - feet.y) <= 1


def _restore(body: Body, doors: list[Pos]) -> None:
    for door in doors:
        was_open = body.scratch(DoorsToRestore).pop(door)
        still_there = (body.blocks.name(door) or "") in BLOCKS.hand_hinged
        if still_there and reach_to(body.seen.position, door) <= REACH and _is_open(body, door) != was_open:
            with suppress(Failure):
                body.do(Use(door))
