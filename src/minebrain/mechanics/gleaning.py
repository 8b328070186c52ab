"""The first carrot, potato or beetroot, from a village's field."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import FARMING, Crop
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

GLEAN_SECONDS = 20  # dearer than growing it
CROPS: dict[str, Crop] = {
    name: crop for item, crop in FARMING.crops.items() if not crop.wild for name in (item, crop.seed)
}


class Gleaning(Mechanic):
    kind = "glean"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if crop := CROPS.get(item):
            yield Way(needs=Needs(place=crop.block), cost=GLEAN_SECONDS)

    def describe(self, step: Step) -> str:
        return f"Get {step.count} {step.item}, starting from a village's field"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.farms.gleaning import glean

        return f"took {glean(body, CROPS[item], item, count)} {item} from a village's field, and sowed it again"
