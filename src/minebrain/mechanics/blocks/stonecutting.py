"""The stonecutter."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import STATIONS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action
    from minebrain.body import Body

CUT_SECONDS = 0.15


class Stonecutting(Mechanic):
    kind = "cut"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for cutting in rules.cuttings_to(item):
            needs = Needs(items={cutting.input: 1}, station=STATIONS.cutting)
            yield Way(needs=needs, yields=cutting.count, cost=CUT_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import CraftItem

        return CraftItem.model_construct(item=step.item, count=step.count, using=STATIONS.cutting)

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.handiwork.stonecutting import cut

        return f"cut {cut(body, item, count)} {item}"
