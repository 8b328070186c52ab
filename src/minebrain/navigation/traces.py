"""What a path leaves on the land, and putting that right in passing: holes are closed, and steps taken away."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.body.memory import note
from minebrain.navigation.goals import SURE_REACH
from minebrain.navigation.hands import dig, put
from minebrain.navigation.lava import has_lava_sea
from minebrain.navigation.pathfinding import Movement
from minebrain.navigation.terrain import surface_height
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Failure, Pos, reach_to, standing_in

MAX_MOUTHS = 32
MAX_PROPS = 500
MAX_ORDERED = 40_000


class Traces:
    per_dimension = True

    def __init__(self) -> None:
        self.mouths: dict[tuple[int, int], Pos] = {}  # by column: the top block of the land, dug away
        self.props: dict[Pos, None] = {}  # scaffolding under the open sky
        self.ordered: dict[Pos, None] = {}  # dug on request

    def leave_open(self, at: Pos) -> None:
        """The cell was dug on request: it is never closed, and scaffolding in it is taken away again."""
        note(self.ordered, at, None, MAX_ORDERED)
        if self.mouths.get(at[::2]) == at:
            del self.mouths[at[::2]]

    def enter(self, body: Body, moves: Sequence[Movement]) -> None:
        """Before the moves are made, while the land is as it was. By a sea of lava, what it built is its way home."""
        if has_lava_sea(body.blocks):
            return
        for move in moves:
            for at in move.digs:
                if at in self.ordered:
                    continue
                known = self.mouths.get(at[::2])
                if at not in self.props and not (known and known.y > at.y) and _is_topmost(body, at):
                    note(self.mouths, at[::2], at, MAX_MOUTHS)
            if move.fill and (move.fill in self.ordered or _is_above_ground(body, move.fill)):
                note(self.props, move.fill, None, MAX_PROPS)

    def standing(self, body: Body) -> list[Pos]:
        """The props that are really there."""
        return [at for at in self.props if body.memory.purpose_of(at, body.blocks.name(at)) == "scaffold"]

    def next_stop(self, start: Pos, moves: Sequence[Movement]) -> int:
        """After how many of the moves there is something to put right."""
        traces = {*self.mouths.values(), *self.props}
        made = {at for at in traces if _in_reach(at, start)}
        for count, move in enumerate(moves, 1):
            made.update(traces.intersection((*move.digs, move.fill)))
            if made:
                here, ahead = move.to, [later.to for later in moves[count:]]
                props = [at for at in made if at in self.props]
                mouths = [at for at in made if self.mouths.get(at[::2]) == at]
                if any(_closable(at, here, ahead) for at in mouths) or any(_spent(props, here, ahead)):
                    return count
        return len(moves)

    def put_right(self, body: Body, towards: Pos, ahead: Sequence[Pos] = ()) -> None:
        """Whatever is in reach, and not needed for the cells `ahead`."""
        if body.on_errand:
            return
        here = body.seen.cell
        if self.props:
            for at in list(_spent(self.standing(body), here, ahead)):
                with suppress(Failure):
                    dig(body, at)
                    del self.props[at]
        for at in [at for at in self.mouths.values() if _closable(at, here, ahead) and math.dist(at, towards) > 1.5]:
            block, spare = body.blocks.at(at), scaffolding(body)
            if block and block.replaceable and spare and at in body.recent.dug:
                with suppress(Failure):
                    put(body, next(iter(spare)), at, "scaffold")
                    del self.mouths[at[::2]]


def _is_topmost(body: Body, at: Pos) -> bool:
    return at.y == surface_height(body.blocks, at.x, at.z) - 1


def _is_above_ground(body: Body, at: Pos) -> bool:
    """What fills its own shaft is welcome to stay."""
    was = body.recent.dug.get(at)
    return (was is None or was in BLOCKS.trees) and at.y >= surface_height(body.blocks, at.x, at.z)


def _in_reach(at: Pos, feet: Pos) -> bool:
    return reach_to(standing_in(feet), at) <= SURE_REACH


def _closable(mouth: Pos, here: Pos, ahead: Sequence[Pos]) -> bool:
    if not _in_reach(mouth, here) or (mouth[::2] == here[::2] and 0 <= mouth.y - here.y <= 1):
        return False
    return not any(
        mouth[::2] in (before[::2], to[::2]) and min(before.y, to.y) <= mouth.y <= max(before.y, to.y) + 1
        for before, to in zip([here, *ahead], ahead, strict=False)
    )


def _spent(props: Sequence[Pos], here: Pos, ahead: Sequence[Pos]) -> Iterator[Pos]:
    """Each pillar or bridge that the bot is done with and can reach all of, from the top. Half a one is an eyesore."""
    trodden = {at[::2] for at in (here, *ahead)}
    for group in groups_of(props):
        if all(_in_reach(at, here) and at[::2] not in trodden for at in group):
            yield from sorted(group, key=lambda at: (-at.y, -math.dist(at, here)))


def groups_of(cells: Sequence[Pos]) -> Iterator[list[Pos]]:
    """Those that touch one another."""
    left = dict.fromkeys(cells)
    while left:
        group = [left.popitem()[0]]
        for at in group:
            group += [beside for beside in at.neighbours() if left.pop(beside, False) is None]
        yield group
