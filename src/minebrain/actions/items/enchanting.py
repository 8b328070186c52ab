"""Enchanting and repairing."""

from pydantic import Field

from minebrain.actions.arguments import partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.merchants import in_words
from minebrain.rules.enchanting.gear import NONE
from minebrain.rules.fields import EnchantmentName, ItemName
from minebrain.skills.enchanting.choosing import Wish, method_for, to_disenchant, to_repair
from minebrain.skills.enchanting.working import disenchant, enchant, finish_grinding, repair
from minebrain.text import listed
from minebrain.world import SLOTS, Cause, Failure, Stack


class EnchantItem(Action):
    """Enchant a held item, mining for the levels; enchantment "none" grinds them off."""

    action_type = "enchant"
    in_compact_prompt = False
    guide = Guide(
        when="an enchanting table is held or near, or for a held book an anvil",
        when_not="for worn gear: use repair",
        examples=({"item": "#swords"}, {"item": "#pickaxes", "enchantment": "fortune", "level": 2}),
        mistake="a level in the name",
        wrong={"item": "#axes", "enchantment": "efficiency_2"},
    )

    item: ItemName
    enchantment: EnchantmentName | None = None
    level: int = Field(1, ge=1, le=5)
    count: int = Field(1, ge=1, le=SLOTS)

    def run(self, body: Body) -> str:
        work = self._disenchant if self.enchantment == NONE else self._enchant
        results: list[Stack] = []
        while len(results) < self.count:
            try:
                results.append(work(body))
            except Failure as failure:
                raise partly(failure, len(results), self.count, self.item) from None
        return f"got {listed(map(in_words, results))}; level {body.seen.level} is left"

    def _enchant(self, body: Body) -> Stack:
        finish_grinding(body)
        wish = Wish(self.item, self.enchantment, self.level)
        return enchant(body, wish, method_for(body.rules, body.seen, body.memory, wish, own=True))

    def _disenchant(self, body: Body) -> Stack:
        if (stack := to_disenchant(body.rules, body.seen, body.memory, self.item)) is None:
            raise Failure(Cause.MISSING_ITEM, f"you have no {self.item} with enchantments. Name another", self.item)
        plain = disenchant(body, stack)
        body.ledger.deeds[f"disenchanted>{stack.item}"] += 1
        return plain


class RepairItem(Action):
    """Mend a worn item: with its material on an anvil, or a second one on a grindstone."""

    action_type = "repair"
    in_compact_prompt = False
    guide = Guide(
        when="enchanted gear is wearing out",
        when_not="for a plain tool: craft a new one",
        examples=({"item": "diamond_pickaxe"}, {"item": "#swords"}),
        mistake="naming no item",
        wrong={},
    )

    item: ItemName

    def run(self, body: Body) -> str:
        if (stack := to_repair(body.rules, body.seen, body.memory, self.item)) is None:
            raise Failure(Cause.MISSING_ITEM, f"you have no {self.item} that is worn. Name another", self.item)
        mended = repair(body, stack)
        if (mended.uses_left or 0) <= (stack.uses_left or 0):
            raise Failure(Cause.REFUSED, f"the {stack.item} came back as worn as it was. Make a new one", stack.item)
        body.ledger.deeds[f"repaired>{stack.item}"] += 1
        return f"repaired {in_words(mended)} from {stack.uses_left} to {mended.uses_left} uses"
