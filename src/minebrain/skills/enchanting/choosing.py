"""Which of the bot's belongings an order to enchant or repair is about, and how it is to be done."""

from dataclasses import dataclass

from minebrain.body import Memory
from minebrain.rules import Rules
from minebrain.rules.enchanting.gear import (
    as_enchanted,
    clash,
    enchantability,
    fits,
    is_curse,
    material_of,
    spoken,
    usual_among,
)
from minebrain.rules.enchanting.table import shelves_for
from minebrain.rules.knowledge import ENCHANTING
from minebrain.world import PLAIN, Cause, Failure, Observation, Stack
from minebrain.world.stations.combining import on_anvil


@dataclass(frozen=True, slots=True)
class Wish:
    item: str  # or a "#tag"
    enchantment: str | None = None  # None: whichever the table gives
    level: int = 1

    def items(self, rules: Rules) -> list[str]:
        """As they are before they are enchanted."""
        return [ENCHANTING.book if item == ENCHANTING.enchanted_book else item for item in rules.members(self.item)]

    def is_in(self, stack: Stack) -> bool:
        if self.enchantment:
            return stack.components.level(self.enchantment) >= self.level
        return any(not is_curse(name) for name, _ in stack.components.enchantments)

    def met_by(self, rules: Rules, seen: Observation) -> list[Stack]:
        items = list(map(as_enchanted, self.items(rules)))
        return [stack for stack in seen.belongings if stack.item in items and self.is_in(stack)]

    def can_be_rolled(self, item: str) -> bool:
        return (
            shelves_for(item, self.enchantment, self.level) is not None
            if self.enchantment
            else enchantability(item) > 0
        )

    def __str__(self) -> str:
        return spoken([(self.enchantment, self.level * (self.level > 1))]) if self.enchantment else "an enchantment"


@dataclass(frozen=True, slots=True)
class Method:
    item: str
    copy: Stack | None = None  # None: it is still to be made
    by_book: bool = False  # on an anvil, which keeps the enchantments that it has
    book: Stack | None = None  # None: it is still to be got


def candidates(rules: Rules, seen: Observation, memory: Memory, items: list[str] | tuple[str, ...]) -> list[Stack]:
    """The likeliest first: what a player gave, and then the most lasting."""
    given = memory.of("overworld").keepsakes
    stacks = [stack for stack in seen.belongings if stack.item in items]
    return sorted(stacks, key=lambda s: (not given.get(s.item), -rules.items[s.item].durability, -(s.uses_left or 0)))


def method_for(rules: Rules, seen: Observation, memory: Memory, wish: Wish, *, own: bool) -> Method:
    """With `own`, only for the likeliest copy that is held. No enchantment that a copy has is ever ground off."""
    items, name = wish.items(rules), wish.enchantment
    suited = [item for item in items if (fits(name, as_enchanted(item)) if name else enchantability(item))]
    if not suited:
        raise Failure(Cause.REFUSED, f"{wish.item} cannot take {wish}", wish.item)
    held = [stack for stack in candidates(rules, seen, memory, suited) if not wish.is_in(stack)]
    if not own:
        best = max((rules.items[item].durability for item in suited), default=0)
        held = [s for s in held if not s.components.enchantments and rules.items[s.item].durability * 10 >= best]
    elif not name:
        held = [stack for stack in held if not stack.components.enchantments]
    if own and not held:
        raise Failure(Cause.MISSING_ITEM, f"you have no {wish.item} that lacks {wish}. Get one first", wish.item)
    copy = min((s for s in held if s.item == held[0].item), key=lambda s: len(s.components.enchantments), default=None)
    item = copy.item if copy else usual_among(suited) or suited[0]
    has = copy.components.enchantments if copy else ()
    if name and (clashing := [each for each in has if clash(name, each[0])]):
        raise Failure(Cause.REFUSED, f"the {item} has {spoken(clashing)}, which does not go with {wish}", item)
    books = (s for s in seen.stacks if name and s.item == ENCHANTING.enchanted_book and item != ENCHANTING.book)
    book = next(filter(wish.is_in, books), None)
    return Method(item, copy, bool(book or has or not wish.can_be_rolled(item)) and item != ENCHANTING.book, book)


def to_disenchant(rules: Rules, seen: Observation, memory: Memory, name: str) -> Stack | None:
    copies = candidates(rules, seen, memory, [as_enchanted(item) for item in rules.members(name)])
    return next(filter(Wish(name).is_in, copies), None)


def to_repair(rules: Rules, seen: Observation, memory: Memory, name: str) -> Stack | None:
    """The likeliest item, and its most worn copy: an enchanted one first."""
    worn = [s for s in candidates(rules, seen, memory, rules.members(name)) if is_worn(rules, s)]
    copies = (stack for stack in worn if stack.item == worn[0].item)
    return min(copies, key=lambda stack: (not stack.components.enchantments, stack.uses_left or 0), default=None)


def is_worn(rules: Rules, stack: Stack) -> bool:
    return stack.uses_left is not None and stack.uses_left < rules.items[stack.item].durability


def patch_for(rules: Rules, stack: Stack, has_anvil: bool) -> tuple[bool, str, int]:
    """Whether it takes an anvil, and what to mend it with. A plain tool is not worth an anvil's 31 iron."""
    material = material_of(stack.item).mended_by
    by_anvil = has_anvil or stack.components != PLAIN
    if by_anvil and material and (members := rules.members(material)):
        combined = on_anvil(rules, stack, Stack(members[0], rules.items[members[0]].stack_size))
        return True, material, combined.used if combined else 1
    return by_anvil, stack.item, 1
