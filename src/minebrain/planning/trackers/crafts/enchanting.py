"""Trackers for gear that is enchanted or mended."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from pydantic import Field

from minebrain.actions import Action, EnchantItem, RepairItem, TradeItems
from minebrain.actions.registry import Json
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds
from minebrain.rules.enchanting.gear import NONE, as_enchanted, spoken
from minebrain.rules.enchanting.supplies import fittings, mining_kit, reagents
from minebrain.rules.enchanting.table import shelves_for
from minebrain.rules.fields import EnchantmentName, ItemName
from minebrain.rules.knowledge import ENCHANTING
from minebrain.skills.enchanting.choosing import (
    Method,
    Wish,
    candidates,
    method_for,
    patch_for,
    to_disenchant,
    to_repair,
)
from minebrain.skills.enchanting.finding import nearest, what_stands
from minebrain.skills.villages.trading import DealSearch
from minebrain.world import SLOTS, Failure, Stack, TradeOffer

AMPLE_LEVEL = 30  # with this, the bot sets out without the means to mine for more
_A_FEW_LEVELS = 8


class Enchanted(Tracker):
    """That many are held with the enchantment (any, if none is given; "none" has them ground off)."""

    type = "enchanted"

    item: ItemName
    enchantment: EnchantmentName | None = None
    level: int = Field(1, ge=1, le=5)
    count: int = Field(1, ge=1, le=SLOTS)
    which: Literal["any", "held", "new"] = "any"  # "held" and "new" are one more than now

    @property
    def wish(self) -> Wish:
        return Wish(self.item, self.enchantment, self.level)

    def results(self, facts: Facts) -> list[Stack]:
        return self.wish.met_by(facts.rules, facts.seen)

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        is_due = self.enchantment == NONE and not self.read(facts).done
        if is_due and not to_disenchant(facts.rules, facts.seen, facts.memory, self.item):
            raise Blocked(f"I have no {self.item} with enchantments that a grindstone takes off")
        if self.which == "any" or self.enchantment == NONE:
            return self
        held, item = self.results(facts), self.item
        if self.which == "held":
            copies = candidates(facts.rules, facts.seen, facts.memory, self.wish.items(facts.rules))
            if not (copies or held):
                raise Blocked(f"I have no {item}. Toss me yours, or have me get an enchanted one")
            if not copies or self.wish.is_in(copies[0]):
                return self.model_copy(update={"which": "any", "count": 1})
            try:
                item = method_for(facts.rules, facts.seen, facts.memory, self.wish, own=True).item
            except Failure as failure:
                raise Blocked(str(failure)) from None
            held = replace(self.wish, item=item).met_by(facts.rules, facts.seen)
        return self.model_copy(update={"which": "any", "item": item, "count": min(len(held) + self.count, SLOTS)})

    def read(self, facts: Facts) -> Reading:
        if self.enchantment == NONE:
            deeds = [f"disenchanted>{item}" for item in map(as_enchanted, facts.rules.members(self.item))]
            return read_deeds(facts, "deeds", deeds, self.count, f"{self.item} disenchanted")
        have = len(self.results(facts)) if self.which == "any" else 0
        return Reading.counted(have, self.count, f"{self.item} with {self.wish}")

    def describe(self) -> str:
        return f"{self.count} {self.item} {'disenchanted' if self.enchantment == NONE else f'held with {self.wish}'}"

    def title(self) -> str:
        name = self.item.lstrip("#")
        return f"Disenchant {name}" if self.enchantment == NONE else f"Get {name} with {self.wish}"

    def flaw(self, facts: Facts) -> str | None:
        if self.enchantment == NONE:
            return None
        if self.enchantment and self.level > (most := ENCHANTING.enchantments[self.enchantment].levels):
            return f"there is nothing above {spoken([(self.enchantment, most)])}"
        try:
            method = self._method(facts)
        except Failure as failure:
            return str(failure)
        rolled = ENCHANTING.book if method.by_book else method.item
        if not (method.book or self._on_sale(facts) or self.wish.can_be_rolled(rolled)):
            return f"a table all but never gives {self.wish}. Give me such a book, or show me a librarian who sells one"
        return None

    def demand(self, facts: Facts) -> Demand:
        if self.flaw(facts) or self.read(facts).done:
            return Demand()
        if self.enchantment == NONE:
            return Demand(hold=_station(facts, (ENCHANTING.grindstone,)))
        method, on_sale = self._method(facts), self._on_sale(facts)
        hold = Counter({method.item: facts.seen.inventory.get(method.item, 0) * (method.copy is None) + 1})
        if on_sale and (method.by_book or on_sale.goods.item == as_enchanted(method.item)) and not method.book:
            return Demand(
                hold=hold if on_sale.goods.item != as_enchanted(method.item) else {}, spend=dict(on_sale.price)
            )
        if method.by_book:
            hold += _station(facts, ENCHANTING.anvils)
        if not method.book:
            rolled = ENCHANTING.book if method.by_book else method.item
            shelves = self.enchantment and shelves_for(rolled, self.enchantment, self.level)
            standing = what_stands(facts.blocks, facts.memory, facts.seen.cell, shelves or 0)
            hold += fittings(rolled, self.enchantment, self.level, standing) + reagents()
            hold[rolled] = max(hold[rolled], 1)
        is_long = bool(self.enchantment and not method.book)
        if facts.seen.level < (AMPLE_LEVEL if is_long else _A_FEW_LEVELS):
            hold += mining_kit(named=is_long)
        return Demand(hold=hold, enchants=frozenset([(method.item, self.enchantment)] if self.enchantment else []))

    def suggest(self, facts: Facts) -> Action | None:
        if self.flaw(facts):
            return None
        if self.enchantment == NONE:
            return EnchantItem.model_construct(item=self.item, enchantment=NONE)
        method, on_sale = self._method(facts), self._on_sale(facts)
        named: Json = {"enchantment": self.enchantment, "level": self.level} if self.enchantment else {}
        if on_sale and (method.by_book or on_sale.goods.item == as_enchanted(method.item)) and not method.book:
            return TradeItems.model_construct(None, buy=on_sale.goods.item, **named)
        return EnchantItem.model_construct(None, item=method.item, **named)

    def _method(self, facts: Facts) -> Method:
        """A copy that is held has a book put on it, if the order was about that very item."""
        rules, seen, memory = facts.rules, facts.seen, facts.memory
        method = method_for(rules, seen, memory, self.wish, own=False)
        if method.copy is None and not self.item.startswith("#"):
            try:
                return method_for(rules, seen, memory, self.wish, own=True)
            except Failure:
                return method
        return method

    def _on_sale(self, facts: Facts) -> TradeOffer | None:
        search = DealSearch(ENCHANTING.enchanted_book, enchantment=self.enchantment, level=self.level)
        known = search.known(facts.rules, facts.memory, facts.seen) if self.enchantment else []
        return known[0][2] if known else None


class Repaired(Tracker):
    """The bot mended its worn item."""

    type = "repaired"

    item: ItemName

    def worn(self, facts: Facts) -> Stack | None:
        return to_repair(facts.rules, facts.seen, facts.memory, self.item)

    def read(self, facts: Facts) -> Reading:
        deeds = [f"repaired>{item}" for item in facts.rules.members(self.item)]
        reading = read_deeds(facts, "deeds", deeds, 1, f"{self.item} repaired")
        is_whole = facts.rules.count(facts.seen.inventory, self.item) and not self.worn(facts)
        return Reading(True, 1, reading.detail, reading.claims) if is_whole else reading

    def describe(self) -> str:
        return f"{self.item} repaired"

    def title(self) -> str:
        return f"Repair {self.item.lstrip('#')}"

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if not facts.rules.count(facts.seen.inventory, self.item) and not self.read(facts).done:
            raise Blocked(f"I have no {self.item}. Toss me yours")
        return self

    def demand(self, facts: Facts) -> Demand:
        if (stack := self.worn(facts)) is None or self.read(facts).done:
            return Demand()
        lacks_anvil = _station(facts, ENCHANTING.anvils)
        has_anvil = not lacks_anvil or any(map(facts.seen.carried.get, ENCHANTING.anvils))
        by_anvil, name, count = patch_for(facts.rules, stack, has_anvil)
        enchanted = sum(each.item == name and bool(each.components.enchantments) for each in facts.seen.belongings)
        hold = Counter({name: count + (max(enchanted, 1) if name == stack.item else 0)})
        hold += lacks_anvil if by_anvil else _station(facts, (ENCHANTING.grindstone,))
        if by_anvil and facts.seen.level < count + stack.components.repair_cost + 1:
            hold += mining_kit(named=False)
        return Demand(hold=hold)

    def suggest(self, facts: Facts) -> Action | None:
        return RepairItem.model_construct(item=stack.item) if (stack := self.worn(facts)) else None


def _station(facts: Facts, names: tuple[str, ...]) -> Counter[str]:
    """To be held, unless one stands about."""
    if nearest(facts.blocks, facts.memory, names, facts.seen.cell):
        return Counter()
    return Counter([next((name for name in names if name in facts.seen.carried), names[0])])
