"""Fishing with a rod."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import FISHING
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

CAST_SECONDS = 22


class Fishing(Mechanic):
    """For fish, and for treasure that cannot be made. Junk is no way to anything."""

    kind = "fish"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item in FISHING.fish or (item in FISHING.pools["treasure"].catches and item not in rules.recipes):
            yield Way(
                needs=Needs(place=FISHING.water, tool=FISHING.rod), mean=FISHING.chance_of(item), cost=CAST_SECONDS
            )

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseOn

        return UseOn.model_construct(item=FISHING.rod, block=FISHING.water, count=step.count, gives=step.item)

    def describe(self, step: Step) -> str:
        return f"Fish for {step.count} {step.item}"
