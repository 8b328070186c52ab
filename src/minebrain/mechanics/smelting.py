"""Smelting in a furnace."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

SMELT_SECONDS = 10


class FurnaceSmelting(Mechanic):
    kind = "smelt"
    crafting_only = True

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for smelting in rules.smeltings.get(item, ()):
            needs = Needs(items={smelting.inputs: 1}, station=STATIONS.smelting, fuel_ticks=smelting.ticks)
            yield Way(needs=needs, cost=SMELT_SECONDS, wasteful=item in ITEMS.scrap)

    def action(self, step: Step) -> Action:
        from minebrain.actions import Smelt

        return Smelt.model_construct(item=step.item, count=step.count)
