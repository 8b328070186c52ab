"""Working through the cells of an area, in passes."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from minebrain.body import Body
from minebrain.world import Cause, Failure, Pos

WANTS = (Cause.MISSING_ITEM, Cause.MISSING_TOOL)  # no other cell would fare better
MAX_MISHAPS = 12  # cells in a row that could not be done
MAX_PASSES = 24  # sand slides in, and the bot's own scaffolding has to go too


def by_layers(body: Body, cells: Iterable[Pos], *, downwards: bool) -> Iterator[Pos]:
    """A level at a time, and in it each time the cell that is nearest to the bot."""
    levels: dict[int, set[Pos]] = {}
    for at in cells:
        levels.setdefault(at.y, set()).add(at)
    for y, left in sorted(levels.items(), reverse=downwards):
        while left:
            left.remove(at := nearest_on_level(left, y, body.seen.cell))
            yield at


def nearest_on_level(cells: set[Pos], y: int, here: Pos) -> Pos:
    """It looks in ever wider squares, so that a large area costs no more a cell than a small one."""

    def rank(at: tuple[int, int, int]) -> tuple[float, tuple[int, int, int]]:
        return math.dist(at, here), at

    reach = 2
    while (2 * reach + 1) ** 2 < len(cells):
        square = product(range(here.x - reach, here.x + reach + 1), [y], range(here.z - reach, here.z + reach + 1))
        best = min((at for at in square if at in cells), key=rank, default=None)
        if best and math.hypot(best[0] - here.x, best[2] - here.z) <= reach:
            return Pos(*best)
        reach *= 2
    return min(cells, key=rank)


def work_through(due: Callable[[], Iterable[Pos]], work: Callable[[Pos], object]) -> None:
    """Until no cell is due. One that fails waits for the next pass, and a pass that gets nowhere ends the work."""
    for _ in range(MAX_PASSES):
        failure, done, mishaps = None, 0, 0
        for at in due():
            try:
                work(at)
                done, mishaps = done + 1, 0
            except Failure as error:
                if error.cause in WANTS:
                    raise
                failure, mishaps = failure or error, mishaps + 1
                if mishaps >= MAX_MISHAPS:
                    break
        if not done:
            if failure:
                raise failure
            return
    raise Failure(Cause.BLOCKED, "the place keeps changing, so the work has no end")
