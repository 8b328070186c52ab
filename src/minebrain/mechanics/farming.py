"""Growing crops."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import FARMING
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

PLOT_SECONDS = 3


@dataclass(frozen=True)
class CropFarming(Mechanic):
    """Some seeds are gathered in the wild. Other crops are multiplied from the first that the bot comes by."""

    kind = "farm"

    sown: frozenset[str] = frozenset()  # the crops of the bot's own fields
    seeded: frozenset[str] = frozenset()  # those for which it has something to plant, and sees no more

    def given(self, rules: Rules, stock: Collection[str], near: Collection[str]) -> CropFarming:
        tame = [(item, crop) for item, crop in FARMING.crops.items() if not crop.wild]
        return CropFarming(
            sown=frozenset(item for item, crop in tame if crop.block in near),
            seeded=frozenset(
                item
                for item, crop in FARMING.crops.items()
                if crop.seed in stock and (crop.wild or crop.block) not in near
            ),
        )

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if (crop := FARMING.crops.get(item)) is None:
            return
        way = Way(needs=Needs(tool="hoe", place=crop.block), cost=PLOT_SECONDS)
        if item in self.seeded:
            way.needs.starter = crop.seed
        elif crop.wild:
            way.needs.items = {crop.seed: 1}
        elif item not in self.sown:
            return
        yield way

    def action(self, step: Step) -> Action:
        from minebrain.actions import FarmCrop

        return FarmCrop.model_construct(item=step.item, count=step.count)

    def describe(self, step: Step) -> str:
        return f"Grow {step.count} {step.item}"
