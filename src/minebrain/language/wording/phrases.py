"""The pieces that orders and reports are put together from."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from minebrain.actions.where import AREA, HERE, STUMP, Where
from minebrain.rules import load_rules
from minebrain.rules.nouns import singular
from minebrain.text import listed

MAX_LISTED = 6
_PAST = {
    "catch": "caught", "shoot": "shot",
    "break": "broke", "build": "built", "drop": "dropped", "eat": "ate", "get": "got", "give": "gave", "go": "went",
    "have": "have", "hold": "am holding", "light": "lit", "make": "made", "put": "put", "shut": "shut",
    "sleep": "slept", "take": "took", "do": "did", "wear": "am wearing", "dig": "dug", "lay": "laid", "set": "set",
    "cast": "cast", "drink": "drank",
    "feed": "fed", "breed": "bred", "bring": "brought", "buy": "bought", "sell": "sold",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Phrase:
    """As in "put" "40 oak logs" "in the chest"."""

    verb: str
    what: str = ""
    tail: str = ""


def past(verb: str) -> str:
    first, _, rest = verb.partition(" ")
    return f"{_PAST.get(first) or first.removesuffix('e') + 'ed'} {rest}".strip()


def joined(phrases: Iterable[Phrase], *, done: bool = False) -> str:
    """Neighbours that differ only in what they are about share their verb."""
    clauses = []
    for (verb, tail), alike in groupby(phrases, key=lambda phrase: (phrase.verb, phrase.tail)):
        things = [phrase.what for phrase in alike if phrase.what]
        words = (past(verb) if done else verb, shortened(things, "other things") if things else "", tail)
        clauses.append(" ".join(filter(None, words)))
    return shortened(clauses, "more steps") if clauses else ""


def shortened(words: list[str], rest: str) -> str:
    return listed(words if len(words) <= MAX_LISTED + 1 else [*words[:MAX_LISTED], f"{len(words) - MAX_LISTED} {rest}"])


def spot(at: Iterable[int]) -> str:
    return " ".join(map(str, at))


def place_words(where: Where | None, plain: str = "at") -> str:
    """As in "in the house at 4 64 4". `plain` stands before a place that has no other preposition."""
    if where is None or where.relation == "near":
        return ""
    relation = plain if where.relation == "at" else where.relation
    if where.heading:
        return f"{where.heading[0]} blocks {where.heading[1]}"
    if where.name == HERE:
        return f"{relation} {where.box}" if where.box else "around here" if relation == "around" else HERE
    if where.name:
        is_a_thing = where.kind or where.name in (AREA, STUMP) or load_rules().block_members(where.name)
        name = f"the {singular(where.name)}" if is_a_thing else where.name
        at = where.box and spot(where.box.middle._replace(y=where.box.low.y))
        return f"{relation} {name}{f' at {at}' if at else ''}".strip()
    if where.box and where.box.volume > 1:
        return f"{'in' if relation == 'at' else relation} the box {where.box}".strip()
    return f"{relation} {where.box or (spot(where.column) if where.column else f'y {where.height}')}".strip()
