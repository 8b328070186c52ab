"""Enchanting a book, or a tool that another way needs, such as a pickaxe with Silk Touch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.enchanting.gear import is_offered_for, spoken, usual_among
from minebrain.rules.enchanting.supplies import fittings, mining_kit, reagents
from minebrain.rules.enchanting.table import ROWS
from minebrain.rules.knowledge import ENCHANTING
from minebrain.solver import Needs, Situation, Step, Way
from minebrain.solver.enchanted import ToolEnchanter

if TYPE_CHECKING:
    from minebrain.actions import Action

LEVEL_SECONDS = 60
MOST_AT_A_GO = 8  # each takes a slot


class Enchanting(Mechanic, ToolEnchanter):
    kind = "enchant"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item == ENCHANTING.enchanted_book:
            needs = Needs(items={ENCHANTING.book: 1, ENCHANTING.reagent: ROWS}, station=ENCHANTING.table)
            yield Way(needs=needs, cost=LEVEL_SECONDS)

    def enchanting(self, rules: Rules, situation: Situation, job: Step) -> tuple[Step, Mapping[str, int]] | None:
        enchantment, block = str(job.enchantment), rules.blocks.get(job.source or "")
        able = [item for item in rules.items if not block or rules.can_harvest(block.name, item)]
        if not (tool := usual_among(item for item in able if is_offered_for(enchantment, item))):
            return None
        uses = fittings(tool, enchantment, 1, situation.standing) + reagents()
        taken = any(item == tool for item, _ in situation.enchanted)
        copies = Counter({tool: 1 + taken})
        return Step(self.kind, tool, 1, dict(uses), enchantment=enchantment), uses + mining_kit(named=True) + copies

    def action(self, step: Step) -> Action:
        from minebrain.actions import EnchantItem

        return EnchantItem.model_construct(
            item=step.item, enchantment=step.enchantment, count=min(step.count, MOST_AT_A_GO)
        )

    def describe(self, step: Step) -> str:
        if not step.enchantment:
            return f"Enchant {step.count} {ENCHANTING.book}"
        return f"Enchant {step.item} with {spoken([(step.enchantment, 0)])}"
