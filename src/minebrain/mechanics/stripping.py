"""Stripping logs with an axe."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

STRIPPED = "stripped_"
STROKE_SECONDS = 1


class Stripping(Mechanic):
    """Put a held log down, strip it and cut it again. A standing tree is left alone: stripped, it would look built."""

    kind = "strip"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item.startswith(STRIPPED) and (log := item.removeprefix(STRIPPED)) in rules.items:
            # Two strokes of the axe for each.
            yield Way(needs=Needs(items={log: 1}, tool="axe"), mean=0.5, cost=STROKE_SECONDS)

    def describe(self, step: Step) -> str:
        return f"Strip {step.count} {step.item.removeprefix(STRIPPED)}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.actions.arguments import carried_of, partly
        from minebrain.body.room import make_room
        from minebrain.skills.using import use_on_block
        from minebrain.skills.work import break_block, collect_drops, place_nearby
        from minebrain.world import Cause, Failure

        log, before = item.removeprefix(STRIPPED), body.seen.carried.get(item, 0)
        for done in range(count):
            try:
                axe = carried_of(body, "#axes")[0]
                carried_of(body, log)
                make_room(body, item)
                use_on_block(body, axe, at := place_nearby(body, log))
                if body.blocks.name(at) != item:
                    raise Failure(Cause.REFUSED, f"the {log} at {at} kept its bark. Try elsewhere", log)
                break_block(body, at)
                collect_drops(body, (item,))
                if body.seen.carried.get(item, 0) <= before + done:
                    raise Failure(Cause.OUT_OF_REACH, f"the {item} fell out of reach. Move to level ground", item)
            except Failure as failure:
                raise partly(failure, done, count, item) from None
        return f"stripped {count} {log}"
