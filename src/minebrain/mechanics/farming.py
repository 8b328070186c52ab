"""Growing crops."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import FARMING
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

PLOT_SECONDS = 3


class CropFarming(Mechanic):
    kind = "farm"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if (crop := FARMING.crops.get(item)) and crop.wild:
            yield Way(needs=Needs(items={crop.seed: 1}, tool="hoe", place=crop.block), cost=PLOT_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import FarmCrop

        return FarmCrop.model_construct(item=step.item, count=step.count)

    def describe(self, step: Step) -> str:
        return f"Grow {step.count} {step.item}"
