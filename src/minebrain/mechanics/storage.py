"""Fetching from a chest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

_FROM_A_CHEST = Way(needs=Needs(stored=True))


class Taking(Mechanic):
    kind = "take"
    crafting_only = True

    def ways(self, rules: Rules, item: str) -> tuple[Way]:
        return (_FROM_A_CHEST,)

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseChest

        return UseChest.model_construct(mode="take", item=step.item, count=step.count)

    def describe(self, step: Step) -> str:
        return f"Take {step.count} {step.item} from a chest"
