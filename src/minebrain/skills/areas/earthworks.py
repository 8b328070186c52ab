"""Clearing cells and filling them."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.work import break_block, collect_drops, place_block
from minebrain.world import Cause, Failure, Pos

MAX_MISHAPS = 12  # cells in a row that could not be done
MAX_PASSES = 24  # sand slides in, and the bot's own scaffolding has to go too
SWEEP_EVERY = 24  # blocks broken between two rounds of picking up


class Cleared(dict[Pos, str]):
    """What was lately broken on request, for the report."""


def by_layers(body: Body, cells: Iterable[Pos], *, downwards: bool) -> Iterator[Pos]:
    """A level at a time, and in it each time the cell that is nearest to the bot."""
    levels: dict[int, set[Pos]] = {}
    for at in cells:
        levels.setdefault(at.y, set()).add(at)
    for _, left in sorted(levels.items(), reverse=downwards):
        while left:
            here = body.seen.cell
            left.remove(at := min(left, key=lambda at: (math.dist(at, here), at)))
            yield at


def work_through(due: Callable[[], Iterable[Pos]], work: Callable[[Pos], object]) -> None:
    """Until no cell is due. One that fails waits for the next pass, and a pass that gets nowhere ends the work."""
    for _ in range(MAX_PASSES):
        failure, done, mishaps = None, 0, 0
        for at in due():
            try:
                work(at)
                done, mishaps = done + 1, 0
            except Failure as error:
                if error.cause in (Cause.MISSING_ITEM, Cause.MISSING_TOOL):
                    raise
                failure, mishaps = failure or error, mishaps + 1
                if mishaps >= MAX_MISHAPS:
                    break
        if not done:
            if failure:
                raise failure
            return
    raise Failure(Cause.BLOCKED, "the place keeps changing, so the work has no end")


def clear(body: Body, due: Callable[[], Iterable[Pos]]) -> int:
    """Break what is in these cells, from the top down, and pick up what there is room for. Returns how many."""
    broken, loot = 0, set[str]()

    def sweep() -> None:
        with suppress(Failure):
            collect_drops(body, loot)

    def work(at: Pos) -> None:
        nonlocal broken
        block, carried = body.blocks.at(at), body.seen.carried
        if block and block.name in BLOCKS.airs:
            return
        if block and block.name in BLOCKS.liquids:
            raise Failure(Cause.BLOCKED, f"there is {block.name} at {at}, which cannot be dug away", block.name)
        if block and (tools := block.harvest_tools) and tools.isdisjoint(carried) and block.solid:
            raise Failure(Cause.MISSING_TOOL, f"the {block.name} at {at} needs a tool that you lack", block.name)
        break_block(body, at)
        note(body.scratch(Cleared), at, block.name if block else "")
        loot.update(drop.item for drop in (block.drops if block else ()))
        if not (broken := broken + 1) % SWEEP_EVERY:
            sweep()

    work_through(lambda: by_layers(body, due(), downwards=True), work)
    if broken:
        sweep()
    return broken


def fill(body: Body, items: tuple[str, ...], due: Callable[[], Iterable[Pos]]) -> None:
    """Put one of the items in each of these cells, from the bottom up, in place of what is there."""

    def work(at: Pos) -> None:
        if (item := next((item for item in items if item in body.seen.carried), None)) is None:
            raise Failure(Cause.MISSING_ITEM, f"you have no more {items[0]}. Get more first", items[0])
        if (block := body.blocks.at(at)) and block.solid:
            if block.name == body.rules.items[item].places:  # the bot came to stand on one
                body.memory.enter_block(at, block.name, "kept")
                return
            break_block(body, at)
        place_block(body, item, at)

    work_through(lambda: by_layers(body, due(), downwards=False), work)
