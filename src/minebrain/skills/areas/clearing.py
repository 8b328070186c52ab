"""Clearing cells and filling them."""

from collections.abc import Callable, Iterable

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.skills.areas.passes import by_layers, work_through
from minebrain.skills.earthworks.digging import lay
from minebrain.skills.earthworks.working import Digger
from minebrain.world import Cause, Failure, Pos


class Cleared(dict[Pos, str]):
    """What was lately broken on request, for the report."""

    per_dimension = True


def clear(body: Body, due: Callable[[], Iterable[Pos]], pit: Iterable[Pos] = ()) -> int:
    """Break what is in these cells, pick up what fits, and leave a way out of the pit. Returns how many."""
    digger, began = Digger(body), body.seen.cell
    try:
        digger.clear(due, lambda at, name: note(body.scratch(Cleared), at, name))
    except Failure as failure:
        done = f"broke {digger.broken} blocks, then stopped: " if digger.broken else ""
        raise Failure(failure.cause, f"{done}{failure}", failure.subject) from None
    digger.sweep()
    if broken := digger.broken:
        digger.leave(list(pit), began)
    return broken


def fill(body: Body, items: tuple[str, ...], due: Callable[[], Iterable[Pos]]) -> None:
    """Put one of the items in each of these cells, from the bottom up, in place of what is there."""

    def work(at: Pos) -> None:
        if (item := next((item for item in items if item in body.seen.carried), None)) is None:
            raise Failure(Cause.MISSING_ITEM, f"you have no more {items[0]}. Get more first", items[0])
        if (name := body.blocks.name(at)) and name == body.rules.items[item].places:  # the bot came to stand on one
            body.memory.enter_block(at, name, "kept")
        else:
            lay(body, item, at)

    work_through(lambda: by_layers(body, due(), downwards=False), work)
