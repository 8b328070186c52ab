"""What the bot carries: eating, wearing, dropping and giving it."""

from collections import Counter
from typing import Literal

from minebrain.actions.arguments import Count, PlayerName, amounts, carried_of, lot_of, partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.merchants import in_words
from minebrain.rules.fields import EnchantmentName, ItemName
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.enchanting.choosing import Wish
from minebrain.skills.giving import give
from minebrain.skills.survival.feeding import best_food, eat
from minebrain.skills.survival.wearing import TakenOff, take_off, unworn
from minebrain.text import listed
from minebrain.world import FULL, Cause, Equip, Failure, Slot, Toss


class EatFood(Action):
    """Eat a food, or the best one held."""

    action_type = "eat"
    guide = Guide(
        when="a task asks for it",
        when_not="merely hungry: that is automatic",
        examples=({}, {"item": "bread"}),
        mistake="giving a count",
        wrong={"count": 3},
    )

    item: ItemName | None = None

    def run(self, body: Body) -> str:
        item = carried_of(body, self.item)[0] if self.item else best_food(body, desperate=True)
        if item is None:
            raise Failure(Cause.MISSING_ITEM, "you have no food. Kill a cow, pig or sheep for meat")
        if body.rules.items[item].food is None:
            raise Failure(Cause.REFUSED, f"{item} is not food. Leave item out to eat the best that you have", item)
        if body.seen.food >= FULL and not item.endswith("golden_apple"):
            raise Failure(Cause.REFUSED, "you are not hungry. Eat when food is below 20", item)
        eat(body, item)
        return f"ate {item}; food is {body.seen.food} of {FULL}"


class EquipItem(Action):
    """Hold an item, wear it, or take it off."""

    action_type = "equip"
    guide = Guide(
        when="a task asks for it",
        when_not="before mining or fighting, which choose their tools",
        examples=({"item": "iron_helmet"}, {"item": "torch", "slot": "off_hand"}),
        mistake="naming no item",
        wrong={"slot": "hand"},
    )

    item: ItemName
    slot: Literal["hand", "off_hand", "off"] | None = None

    def run(self, body: Body) -> str:
        if self.slot == "off":
            return f"took off {listed(take_off(body, self.item))}"
        for place, worn in body.seen.worn.items():
            if worn in body.rules.members(self.item) and self.slot in (None, place):
                return f"already wearing {worn}"
        item = carried_of(body, self.item)[0]
        armor = body.rules.items[item].armor
        slot: Slot = self.slot or (armor.slot if armor else "off_hand" if item in ITEMS.off_hand else "hand")
        body.scratch(TakenOff).items.discard(item)
        body.do(Equip(item, slot))
        return f"holding {body.seen.held}" if slot == "hand" else f"wearing {body.seen.worn.get(slot)} ({slot})"


class TossItem(Action):
    """Drop items on the ground."""

    action_type = "toss_item"
    guide = Guide(
        when="the inventory is full of things you do not need",
        when_not="to keep them: use a chest",
        examples=({"item": "dirt", "count": 64}, {"item": "wooden_pickaxe"}),
        mistake="a word for the count",
        wrong={"item": "dirt", "count": "all"},
    )

    item: ItemName
    count: Count = 1

    def run(self, body: Body) -> str:
        unworn(body, self.item, self.count)
        carried_of(body, self.item)
        before = Counter(body.seen.carried)
        for item, count in lot_of(body, before, self.item, self.count).items():
            body.do(Toss(item, count))
        tossed = before - Counter(body.seen.carried)
        body.ledger.deeds.update({f"dropped>{item}": count for item, count in tossed.items()})
        return f"tossed {amounts(tossed)}"


class Give(Action):
    """Take held items to a player."""

    action_type = "give"
    guide = Guide(
        when="a player should have them",
        when_not="before you hold them",
        examples=({"player": "Alex", "item": "torch", "count": 16}, {"player": "Steve", "item": "bread"}),
        mistake="naming no player",
        wrong={"item": "bread"},
    )

    player: PlayerName
    item: ItemName
    count: Count = 1
    enchantment: EnchantmentName | None = None

    def _give_enchanted(self, body: Body, enchantment: str) -> str:
        """One copy: the one that has the most of it."""
        copies = Wish(self.item, enchantment).met_by(body.rules, body.seen)
        if (copy := max(copies, key=lambda each: each.components.level(enchantment), default=None)) is None:
            raise Failure(
                Cause.MISSING_ITEM, f"you have no {self.item} with {enchantment}. Enchant one first", self.item
            )
        if copy not in body.seen.stacks:
            take_off(body, copy.item)
        if not give(body, self.player, {copy.item: 1}, copy.components.enchantments):
            message = f"{self.player} did not pick up the {copy.item}. Ask them to stand still and make room"
            raise Failure(Cause.REFUSED, message, copy.item)
        return f"{self.player} picked up {in_words(copy)}"

    def run(self, body: Body) -> str:
        if self.enchantment:
            return self._give_enchanted(body, self.enchantment)
        unworn(body, self.item, self.count)
        carried_of(body, self.item)
        lot = lot_of(body, body.seen.carried, self.item, self.count)
        given = give(body, self.player, lot)
        if given.total() >= self.count:
            return f"{self.player} picked up {amounts(given)}"
        if given.total() == sum(lot.values()):
            failure = Failure(Cause.MISSING_ITEM, f"you have no more {self.item}. Get more first", self.item)
        else:
            message = f"{self.player} did not pick up the {self.item}. Ask them to stand still and make room"
            failure = Failure(Cause.REFUSED, message, self.item)
        raise partly(failure, given.total(), self.count, f"{self.item} given")
