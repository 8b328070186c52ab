"""Enchanting and repairing."""

from pydantic import Field

from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.merchants import in_words
from minebrain.rules.enchanting.gear import NONE, is_curse
from minebrain.rules.fields import EnchantmentName, ItemName
from minebrain.skills.enchanting.choosing import Wish, candidates, method_for, to_repair
from minebrain.skills.enchanting.working import disenchant, enchant, finish_grinding, repair
from minebrain.world import Cause, Failure


class EnchantItem(Action):
    """Enchant a held item, mining for the levels; enchantment "none" grinds them off."""

    action_type = "enchant"
    in_compact_prompt = False
    guide = Guide(
        when="an enchanting table is held or near, or for a held book an anvil",
        when_not="for worn gear: use repair",
        examples=({"item": "iron_sword"}, {"item": "diamond_pickaxe", "enchantment": "fortune", "level": 2}),
        mistake="a level in the name",
        wrong={"item": "bow", "enchantment": "power_2"},
    )

    item: ItemName
    enchantment: EnchantmentName | None = None
    level: int = Field(1, ge=1, le=5)

    def run(self, body: Body) -> str:
        rules, seen = body.rules, body.seen
        if self.enchantment == NONE:
            copies = candidates(rules, seen, body.memory, rules.members(self.item))
            if not (
                stack := next((s for s in copies if not all(map(is_curse, dict(s.components.enchantments)))), None)
            ):
                raise Failure(Cause.MISSING_ITEM, f"you have no {self.item} with enchantments. Name another", self.item)
            plain = disenchant(body, stack)
            body.ledger.deeds[f"disenchanted>{stack.item}"] += 1
            return f"ground {in_words(stack)} down to {in_words(plain)}"
        finish_grinding(body)
        wish = Wish(self.item, self.enchantment, self.level)
        try:
            method = method_for(rules, body.seen, body.memory, wish, own=False)
        except Failure:
            method = None
        if method is None or method.copy is None:
            method = method_for(rules, body.seen, body.memory, wish, own=True)
        return f"got {in_words(enchant(body, wish, method))}; level {body.seen.level} is left"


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
