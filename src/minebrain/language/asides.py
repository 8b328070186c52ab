"""What players say beside an order: why they want it, and how things stand.

Each is a template like any other, so an unknown word in one is never passed over. One that is alone is a remark.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Words
from minebrain.language.order import NotYet, PlayerOrder, Thing, Unreadable
from minebrain.language.parts.places import PlacePhrase
from minebrain.rules import vocabulary
from minebrain.rules.amounts import A_FEW
from minebrain.rules.lookup import Ambiguous

family = Family("Asides")

MAX_ASIDE = 12  # words
BECAUSE = ("because", "cause", "cuz", "coz", "bc", "since")
_WE_ARE = "(im|i am|were|we are|youre|you are)"
_IT_IS = "(its|it is)"
_WORKING = "(mining|building|farming|fishing|exploring|caving|working)"
_SUPPLIES = ("collect", "inventory", "delivered")


class Aside(NamedTuple):
    about: list[Thing] | None = None  # what "it" means in the order
    is_a_purpose: bool = False
    of_items: bool = False  # it says nothing only beside an order to get things: "sell wheat for bread" is a price


@family.reads(f"{_WE_ARE} [so|really|very] (hungry|starving|tired|cold|scared|lost|hurt|dying|bored|busy)")
@family.reads(f"(im|i am|were|we are) [going] {_WORKING}")
@family.reads(
    f"{_IT_IS} [getting|too|so|really|very|almost|nearly] (dark|late|night|nighttime) [out|outside|here|in here]"
)
@family.reads("(night is|nights) coming | (mine|it) (broke|is broken) | (i|we) (ran out|need (it|them)|have none)")
@family.reads("any (kind|type|sort) [is fine|is ok|will do|works] | (no|theres no) (rush|hurry) | take your time")
@family.reads("(i|we) (need|want) to (sleep|eat|build) | for (me|us|later)")
@family.reads(f"while ((i|we) (mine|build|farm|fish|explore|work|sleep|dig)|(im|i am) (away|gone|afk|{_WORKING}))")
@family.reads("so [that] (i|we|you) (dont|do not|wont) (die|starve|run out|get lost|lose (it|them))")
@family.reads("so [that] ((mobs|monsters|creepers|zombies) (dont|do not|cant|wont)|no (mobs|monsters)) (spawn|get in)")
@family.reads(f"so [that] ({_IT_IS}|theyre|they are|{_WE_ARE}) safe")
def _remark(order: PlayerOrder) -> Json:
    return Aside()._asdict()


@family.reads(f"{_WE_ARE} [almost|nearly|running] (out of|low on|short of|short on) {{things}}")
@family.reads("(i|we) (ran out of|have no|dont have any) {things}")
def _lack(order: PlayerOrder, things: list[Thing]) -> Json | None:
    return None if any(thing.counted for thing in things) else Aside(about=things)._asdict()


@family.reads("(my|your) {things} [just] (broke|is broken)")
def _broken(order: PlayerOrder, things: list[Thing]) -> Json:
    return Aside(about=things)._asdict()


@family.reads("(the|my|our) {things} (is|are) (ready|ripe|grown|fully grown)")
def _ready(order: PlayerOrder, things: list[Thing]) -> Json:
    return Aside(about=[replace(thing, share="all", several=True) for thing in things])._asdict()


@family.reads("so [that] (i|we) (can|could) (build|craft|see|use|mine|eat|sleep|work) [it|them|here|there|stuff]")
@family.reads("so [that] (i|we) (can|could) {words}")
def _so_that(order: PlayerOrder, words: Words = ()) -> Json | None:
    """In "so I can make a chest and build a pen", either of the two may be meant to build."""
    if "so" in words:
        return None  # purposes within purposes would take ever longer to read
    if order.says("and", ",") or re.match(r"(?i)\s*(?:and|then|n|&) ", order.text[order.clause[-1].span[1] :]):
        return None
    try:
        if words:
            order.read_again(words, replace(order, earlier=[], slots=[]))
    except (Ambiguous, NotYet):
        pass  # it is the speaker who will do it
    except BadInput:
        return None
    return Aside(is_a_purpose=True)._asdict()


@family.reads("for ({things}|(a|an|the|my|our) [nether] (portal|base|farm|roof|floor|build)|{building}|{spot})")
@family.reads("for (building|crafting|smelting|cooking|fuel) | to (build|craft) with")
def _for(
    order: PlayerOrder, things: list[Thing] | None = None, building: Json | None = None, spot: PlacePhrase | None = None
) -> Json | None:
    if order.says("and", ",") or (spot and spot.kind != "structure"):
        return None  # "5 logs for sticks and 3 coal" asks for coal
    if order.clause[-1] in vocabulary.CHESTS and order.clause[-2] != "a":
        return None  # "for the chest" may mean into it
    return Aside(is_a_purpose=True, of_items=True)._asdict()


def splits(words: Words) -> Iterator[tuple[Words, Words]]:
    """Each way of parting the words into an aside at one end and the rest, the longest aside first."""
    for size in range(min(len(words), MAX_ASIDE), 1, -1):
        yield words[:size], words[size:]
        if size < len(words):
            yield words[-size:], words[:-size]


def allows(aside: Aside, said: Words, rest: Words, parts: list[Json]) -> bool:
    """Whether the order means the same without the aside. A purpose may decide an amount that was left open."""
    leaves = [leaf for part in parts for leaf in part.get("of", [part])]
    if aside.of_items and not all(
        leaf["type"] in (*_SUPPLIES, "kill") or leaf.get("mode") == "take" for leaf in leaves
    ):
        return False
    if aside.is_a_purpose and not any(word.isdecimal() or word in ("three", "few") for word in rest):
        numbered = any(word.isdecimal() for word in said)
        if any(leaf["type"] in _SUPPLIES and (numbered or leaf.get("count") == A_FEW) for leaf in leaves):
            raise Unreadable("I cannot tell how many that takes. Say it with a number.")
        return not (numbered and aside.of_items)
    return True
