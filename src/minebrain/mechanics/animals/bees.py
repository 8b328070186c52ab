"""Honeycomb and honey, from a hive with a campfire under it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import HIVES
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

HARVEST_SECONDS = HIVES.full * HIVES.ticks_a_level / 20


class Beekeeping(Mechanic):
    kind = "honey"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if harvest := HIVES.harvests.get(item):
            needs = Needs(place=HIVES.wild, station=HIVES.smoke[0])
            if rules.items[harvest.item].durability:
                needs.tool = harvest.item
            else:
                needs.items = {harvest.item: 1}
            yield Way(needs=needs, yields=harvest.count, cost=HARVEST_SECONDS)

    def describe(self, step: Step) -> str:
        return f"Harvest {step.count} {step.item}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.actions.arguments import carried_of, partly
        from minebrain.skills.surroundings import smoking_hives
        from minebrain.skills.wildlife.beekeeping import harvest_hive
        from minebrain.world import Failure

        before = body.seen.carried.get(item, 0)
        while (got := body.seen.carried.get(item, 0) - before) < count:
            try:
                carried_of(body, HIVES.harvests[item].item)
                if not smoking_hives(body):
                    carried_of(body, HIVES.smoke[0])
                harvest_hive(body, item)
            except Failure as failure:
                raise partly(failure, got, count, item) from None
        return f"harvested {got} {item}"
