"""Shearing sheep."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, MOBS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

SHEAR_SECONDS = 8
WOOL_PER_SHEARING = 2
COMMON_COLOUR = max(MOBS.wool_colours, key=lambda colour: MOBS.wool_colours[colour])


class Shearing(Mechanic):
    kind = "shear"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for mob, sighting in wearers_of(item):
            needs = Needs(place=mob, tool=ITEMS.shears, sighting=sighting)
            yield Way(needs=needs, mean=WOOL_PER_SHEARING, cost=SHEAR_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseOn

        return UseOn.model_construct(item=ITEMS.shears, mob=step.source, count=step.count, gives=step.item)

    def describe(self, step: Step) -> str:
        return f"Shear {step.source} for {step.count} {step.item}"


def wearers_of(item: str) -> list[tuple[str, str | None]]:
    """The mobs that grow this wool. One of a rare colour must be in sight, as "black_sheep"."""
    if (colour := item.removesuffix("_wool")) == item:
        return []
    return [(mob, None if colour == COMMON_COLOUR else f"{colour}_{mob}") for mob in MOBS.woolly]
