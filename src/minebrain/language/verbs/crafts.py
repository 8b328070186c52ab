"""Enchanting, repairing and trading."""

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.language.parts.things import EVERYTHING
from minebrain.language.verbs.getting import FOR_ME, GET
from minebrain.rules.enchanting.gear import NONE, as_enchanted, enchantability

family = Family("Enchant and trade")

_AT_IT = "[(at|on|in|with|using) [the|a|an|your|my] (enchanting table|enchantment table|table|anvil|grindstone)]"
_THEIR = "[the|a|an|that|this] [nearest|closest]"
_MAKE = f"({GET}|make|craft|have|[i|we] (need|want)) [me|us|yourself]"
_OFFERS = "(offers|trades|deals|prices)"


@family.reads(
    f"enchant {{gear:things}} [with {{enchantment}}] {_AT_IT}", "enchant my pickaxe", "enchant your bow with power"
)
@family.reads(f"(put|add|apply) [the] {{enchantment}} [book] (on|onto|to) {{gear:things}} {_AT_IT}")
def _enchant(order: PlayerOrder, gear: list[Thing], enchantment: Json | None = None) -> list[Json]:
    """ "The pickaxe" is one that is held. "A pickaxe" may be made for it."""
    return [
        _enchanted(thing, enchantment, "held" if thing.share or order.says("it") else "new")
        for thing in _single(order, gear)
    ]


@family.reads(f"{_MAKE} [a|an|{{number}}] {{enchantment}} {{gear:things}} {FOR_ME}", "get a fortune pickaxe")
@family.reads(f"{_MAKE} [a|an|{{number}}] enchanted {{gear:things}} {FOR_ME}")
@family.reads(f"{_MAKE} {{gear:things}} [enchanted] with {{enchantment}}")
def _get(order: PlayerOrder, gear: list[Thing], enchantment: Json | None = None, number: int = 1) -> list[Json] | None:
    if len(gear) > 1 or gear[0].share:
        return None
    if gear[0].counted and not order.says("with"):
        return None  # the 3 of "a fortune 3 pickaxe" is its level
    if not enchantment and not any(map(enchantability, order.rules.members(gear[0].name))):
        return None  # an enchanted golden apple is an item of its own
    is_more = order.says("make", "craft") or (order.speaker.chat and not order.says("have"))
    count = gear[0].count if gear[0].exact else number
    if order.speaker.hand_over and order.says("me"):
        return [_handed_over(gear[0], enchantment, order.me, count)] if enchantment else None
    return [_enchanted(gear[0], enchantment, "new" if is_more else "any") | {"count": count}]


@family.reads(
    "(give|bring|hand) {player} [a|an|the|your|my] {enchantment} {gear:things}", "give me the fortune pickaxe"
)
def _give(order: PlayerOrder, player: str, enchantment: Json, gear: list[Thing]) -> Json | None:
    if len(gear) > 1 or gear[0].counted or gear[0].several:
        return None
    return _handed_over(gear[0], enchantment, player, 1)


@family.reads(f"(disenchant|unenchant|grind) {{gear:things}} {_AT_IT}", "disenchant your sword")
@family.reads(f"(remove|take|strip|grind) [the|all] (enchantments|enchantment) (from|off) {{gear:things}} {_AT_IT}")
def _disenchant(order: PlayerOrder, gear: list[Thing]) -> list[Json]:
    return [_enchanted(thing, {"enchantment": NONE}, "any") for thing in _single(order, gear)]


@family.reads(f"(repair|fix|mend) [up] {{gear:things}} {_AT_IT}", "repair your sword")
def _repair(order: PlayerOrder, gear: list[Thing]) -> list[Json] | None:
    items = (order.rules.items[item] for thing in gear for item in order.rules.members(thing.name))
    if not all(item.durability for item in items) or any(thing.exact and thing.count > 1 for thing in gear):
        return None
    return [{"type": "repaired", "item": thing.name} for thing in _single(order, gear)]


@family.reads(f"(buy|purchase) [me|us] [a|an] {{enchantment}} {{things}} [(from|off|at) {_THEIR} {{trader}}]")
def _buy_enchanted(
    order: PlayerOrder, enchantment: Json, things: list[Thing], trader: Json | None = None
) -> Json | None:
    if len(things) > 1 or things[0].several or things[0].counted:
        return None
    return {"type": "traded", "how": "bought", "item": as_enchanted(things[0].name), **enchantment, **(trader or {})}


@family.reads(f"(buy|purchase) [me|us] {{things}} [(from|off|at) {_THEIR} {{trader}}]", "buy 3 bread")
def _buy(order: PlayerOrder, things: list[Thing], trader: Json | None = None) -> list[Json] | None:
    if any(thing.keep or (thing.share and thing.several) for thing in things):
        return None
    return [{"type": "traded", "how": "bought", "item": t.name, "count": t.count, **(trader or {})} for t in things]


@family.reads(f"(sell|trade) {{things}} [(to|with) {_THEIR} {{trader}}] [for (emeralds|emerald)]", "sell 20 wheat")
@family.reads(f"(sell|trade) {{things}} for (emeralds|emerald) (to|with) {_THEIR} {{trader}}")
def _sell(order: PlayerOrder, things: list[Thing], trader: Json | None = None) -> list[Json] | None:
    if any(thing.keep for thing in things):
        return None
    things = [_share_of_what_is_held(order, thing) for thing in things]
    if [thing.name for thing in things] == [EVERYTHING]:
        return [{"type": "traded", "how": "sold", **(trader or {})}]
    counts = [{"count": thing.count} if thing.exact else {} for thing in things]
    sold = ({"item": thing.name, **count} for thing, count in zip(things, counts, strict=True))
    return [{"type": "traded", "how": "sold", **each, **(trader or {})} for each in sold]


@family.reads(f"trade [with {_THEIR} {{trader}}]", "trade with the farmer")
def _trade(order: PlayerOrder, trader: Json | None = None) -> Json:
    """Nothing is bought unasked: it sells what the villager takes."""
    return {"type": "traded", "how": "sold", **(trader or {})}


@family.reads(f"(check|read|see|look at) {_THEIR} {{trader}} {_OFFERS}", "check the villagers offers")
@family.reads(f"(ask|find out) what {_THEIR} {{trader}} (sells|sell|buys|buy|offers|offer|trades|trade)")
@family.reads(f"(check|read|see|look at) the {_OFFERS} [of {_THEIR} {{trader}}]")
def _browse(order: PlayerOrder, trader: Json | None = None) -> Json:
    return {"type": "traded", "how": "seen", **(trader or {})}


def _share_of_what_is_held(order: PlayerOrder, thing: Thing) -> Thing:
    """ "Half" and "all but 10" as a number, which is read back."""
    if not (thing.share == "half" or thing.spare):
        return thing
    held = order.rules.count(order.speaker.context.held, thing.name)
    count = held - thing.spare if thing.spare else held // 2
    if count < 1 or order.earlier or thing.name == EVERYTHING:
        raise Unreadable('I can sell a share only of one kind that I carry now. Give a number, as in "sell 20 wheat".')
    return Thing(thing.name, count, exact=True)


def _enchanted(thing: Thing, enchantment: Json | None, which: str) -> Json:
    count = thing.count if thing.exact else 1
    return {"type": "enchanted", "item": thing.name, **(enchantment or {}), "which": which, "count": count}


def _handed_over(thing: Thing, enchantment: Json, player: str, count: int) -> Json:
    named = {"item": thing.name, "count": count, "enchantment": enchantment["enchantment"]}
    steps = [{"type": "enchanted", **named, **enchantment}, {"type": "delivered", "player": player, **named}]
    return {"type": "sequence", "of": steps}


def _single(order: PlayerOrder, gear: list[Thing]) -> list[Thing]:
    """ "Your tools" are those that are held, each by its name."""
    each = []
    for thing in gear:
        if not (thing.several and thing.name.startswith("#")) and not thing.keep:
            each.append(thing)
            continue
        kept = {item for name in thing.keep for item in order.rules.members(name)}
        held = [item for item in order.rules.members(thing.name) if item in order.speaker.context.held]
        if not (held := [item for item in held if item not in kept]) or thing.share == "half" or thing.exact:
            raise Unreadable("I cannot tell which you mean. Name each item.")
        each += [Thing(item, share="all") for item in held]
    return each
