"""Smelting in a furnace."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

SMELT_SECONDS = 10


@dataclass(frozen=True)
class FurnaceSmelting(Mechanic):
    """A smoker or a blast furnace is used if it is there. None is made: a second furnace gains as much for less."""

    kind = "smelt"
    crafting_only = True

    furnaces: tuple[str, ...] = (STATIONS.smelting,)

    def given(self, rules: Rules, stock: Collection[str], near: Collection[str]) -> FurnaceSmelting:
        return FurnaceSmelting((*(kind for kind in STATIONS.quick_furnaces if kind in stock), STATIONS.smelting))

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for smelting in rules.smeltings.get(item, ()):
            for kind in self.furnaces:
                if rules.smelted(smelting.inputs[0], kind):
                    needs = Needs(items={smelting.inputs: 1}, station=kind, fuel_ticks=smelting.ticks)
                    yield Way(needs=needs, cost=SMELT_SECONDS / STATIONS.pace(kind), wasteful=item in ITEMS.scrap)

    def action(self, step: Step) -> Action:
        from minebrain.actions import Smelt

        return Smelt.model_construct(item=step.item, count=step.count)
