"""Setting blocks out until time has changed them: copper oxidises, and coral dies."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.enchanting.gear import SILK_TOUCH
from minebrain.rules.knowledge import REWORKING
from minebrain.rules.reworking import dried, patina, seconds_to_oxidise
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action
    from minebrain.body import Body

DRYING_SECONDS = 8


class Oxidising(Mechanic):
    kind = "oxidise"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        stages = patina(rules, item)
        for stage, block in enumerate(stages[: stages.index(item)] if stages else ()):
            needs = Needs(items={block: 1}, tool="pickaxe", tier=rules.harvest_tier(item))
            yield Way(needs=needs, cost=seconds_to_oxidise(item, stage, stages.index(item)))

    def action(self, step: Step) -> Action:
        from minebrain.actions import CraftItem

        return CraftItem.model_construct(item=step.item, count=step.count, using=next(iter(step.uses)))

    def describe(self, step: Step) -> str:
        return f"Let {step.count} {next(iter(step.uses))} weather into {step.item}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.handiwork.weathering import oxidise

        oxidise(body, item, count)
        return f"weathered {count} {item}"


class Drying(Mechanic):
    kind = "dry"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        living = item.removeprefix(REWORKING.coral.dead)
        if living in rules.items and dried(rules, living) == item and rules.blocks[item].silk_drops:
            yield Way(needs=Needs(items={living: 1}, tool="pickaxe", enchantment=SILK_TOUCH), cost=DRYING_SECONDS)

    def describe(self, step: Step) -> str:
        return f"Dry {step.count} {next(iter(step.uses))} on land"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.handiwork.weathering import dry

        dry(body, living := item.removeprefix(REWORKING.coral.dead), count)
        return f"dried {count} {living}"
