"""Brewing, drinking and bartering."""

import re

from minebrain.actions.items.potions import MAX_POTIONS
from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder, Unreadable
from minebrain.rules.knowledge import BREWING
from minebrain.rules.potions import read_potion

family = Family("Brew")

VERB = "((brew|make|craft|get|obtain) [me|us]|(give|bring|fetch|hand) me|have|drink)"
AMOUNT = "[a|an|the|your|another|some|{number}]"
KIND = "[splash|long|extended|strong]"
POTIONS = "(potion|potions)"
SOME = BREWING.bottles
BARTERS = 8  # ingots, where no number is given


@family.reads(
    f"{VERB} {AMOUNT} {KIND} {KIND} {POTIONS} of {{words}}",
    "brew a potion of fire resistance",
    "drink a potion of healing",
)
@family.reads(f"{VERB} {AMOUNT} {KIND} {{words}} {POTIONS}", "brew 3 healing potions")
def _potion(order: PlayerOrder, words: Words, number: int | None = None) -> Json | None:
    name = re.sub(r"\bsplash\b", "", " ".join(words)).strip()
    prefix = next((word for word in ("long", "extended", "strong") if order.says(word) and word not in words), "")
    if not name or name in ("a", "an", "some", "the", "lingering") or name.isdecimal():
        return None
    try:
        potion = read_potion(f"{prefix} {name}")
    except BadInput:
        return None
    count = number or (SOME if order.says("potions") else 1)
    if count > MAX_POTIONS:
        raise Unreadable(f"Potions do not stack, so I can hold {MAX_POTIONS} at most. Ask for fewer.")
    verb = order.clause[0]
    holds = verb == "have" or (verb in ("get", "obtain") and not order.speaker.chat and not order.says("another"))
    how = "drunk" if verb == "drink" else "held" if holds else "new"
    condition = {"type": "potion", "potion": potion, "count": count, "splash": order.says("splash")}
    gives = verb in ("give", "bring", "hand") or (order.says("me") and order.speaker.hand_over)
    return condition | ({"player": order.me} if gives else {"how": how})


@family.reads("drink (it|one) | (give|bring|hand) (me (it|them|one|{number}) [of them]|(it|them|one|{number}) to me)")
def _use_brewed(order: PlayerOrder, number: int = 1) -> Json | None:
    """Of the potions that the clause before is about, and of no other bottle."""
    if not order.earlier or (brewed := order.earlier[-1])["type"] != "potion" or "player" in brewed:
        return None
    same = {key: value for key, value in brewed.items() if key != "how"}
    every = order.says("it", "them") and not order.says("of", "drink")
    use = {"how": "drunk"} if order.says("drink") else {"player": order.me}
    return same | {"count": brewed["count"] if every else number} | use


@family.reads(
    "(barter|trade) [{number} (gold [ingots|ingot]|times)] with [the|a|some] (piglin|piglins)",
    "barter 8 gold with piglins",
)
@family.reads("barter [{number} (gold [ingots|ingot]|times)]")
def _barter(order: PlayerOrder, number: int = BARTERS) -> Json:
    return {"type": "deed", "deed": "bartered", "count": number}
