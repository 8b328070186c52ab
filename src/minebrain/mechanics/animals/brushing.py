"""Using a tool on an animal, such as a brush on an armadillo."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import WILDLIFE
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

STROKE_SECONDS = 2


class Brushing(Mechanic):
    kind = "brush"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for each in WILDLIFE.handlings:
            if each.gives == item and each.wear and each.item in rules.items:
                # The solver counts one use of a tool to a go.
                needs = Needs(tool=each.item, place=each.mobs[0])
                yield Way(needs=needs, mean=1 / each.wear, cost=STROKE_SECONDS / each.wear)

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseOn

        return UseOn.model_construct(item=step.tool, mob=step.source, count=step.count, gives=step.item)

    def describe(self, step: Step) -> str:
        return f"Brush {step.source} for {step.count} {step.item}"
