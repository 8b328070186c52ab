"""A line as clauses, each read by one rule, and the one condition that they make together."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import takewhile

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language import asides
from minebrain.language.grammar import Filled, Rule
from minebrain.language.lexicon import APOLOGIES, OPENINGS, REMARKS, THEN, Words, is_for_later, trimmed
from minebrain.language.order import NearMiss, NotAnOrder, NotYet, PlayerOrder, Thing, Unreadable, joined
from minebrain.language.parts import PARTS, places, things
from minebrain.language.verbs import FAMILIES
from minebrain.language.verbs.animals import FISH
from minebrain.language.verbs.giving import mined
from minebrain.language.verbs.later import LATER, NEVER
from minebrain.language.verbs.standing import when_ripe
from minebrain.rules import vocabulary
from minebrain.rules.amounts import entries
from minebrain.rules.enchanting.gear import NONE, as_enchanted
from minebrain.rules.lookup import Ambiguous, UnknownName, item_meanings

RULES = [rule for family in FAMILIES for rule in family.rules]
REFUSALS = [Rule(template, lambda: None, (deed,)) for deed, template in (LATER | NEVER).items()]

_HAVING = ("inventory", "collect")
_USES_NOTHING = {"location", "kill", "waited", "saved", "switch"}
_REQUEST = re.compile(r"(?:i|we) (?:need|want) (?!to\b)|watch (?:my back|over)|look (?:for|after)")
_POLITE = re.compile(r"(?i)\b(?:please|pls|plz)\b")
_CAN_YOU = re.compile(r"(?i)\b(?:can|could|would|will) (?:you|u)\b")
_FRONTED = ("in", "into", "from", "at", "near", "around", "inside", "by", "next", "here")


class NoRule(Unreadable):
    """No rule matches the clause."""


@cache
def verbs() -> frozenset[str]:
    """The words that begin a clause."""
    return frozenset().union(*(rule.openers for rule in (*RULES, *REFUSALS))) - {"every", "no"}


def read_line(words: Words, order: PlayerOrder) -> Json:
    later, words = is_for_later(words), trimmed(words, [*APOLOGIES, *OPENINGS])
    if once := when_ripe(words):
        each_time = read_line(once, order)
        return {"type": "kept", "of": each_time["of"] if each_time["type"] == "all" else [each_time]}
    read = (_read_stage(stage, order, alone=index == 0) for index, stage in enumerate(_stages(words)))
    if not (stages := [stage for stage in read if stage]):
        raise NotAnOrder("That is no order.") if order.speaker.chat else NoRule()
    condition = _in_order(stages, _USES_NOTHING)
    return _in_its_turn(condition, words, order) if later and order.speaker.chat else condition


def _in_its_turn(condition: Json, words: Words, order: PlayerOrder) -> Json:
    """Coming, following and staying would break off the work in hand. A sequence waits for it."""
    if condition["type"] == "at_post" and (condition.get("player") or not condition.get("guard")):
        offer = order.typed(next(_stages(words)))
        raise NearMiss(f'I cannot put that off until my work is done. The nearest is "{offer}", at once.', offer)
    is_a_call = condition["type"] == "location" and "player" in condition
    return {"type": "sequence", "of": [condition]} if is_a_call else condition


def _stages(words: Words) -> Iterator[Words]:
    start = 0
    for index in range(len(words)):
        size = next((len(link) for link in THEN if tuple(words[index : index + len(link)]) == link), 0)
        if size and index >= start:
            if stage := _without_link(words[start:index]):
                yield stage
            start = index + size
    if stage := _without_link(words[start:]):
        yield stage


def _without_link(words: Words) -> Words:
    return trimmed(words[:-1] if words and words[-1] == "and" else words)


def _clauses(words: Words, order: PlayerOrder) -> Iterator[Words]:
    """ "And" or a comma begins a new clause before a verb, but not in "dirt and light blue wool"."""
    start = 0
    for index, word in enumerate(words):
        if word in ("and", ",") and (rest := trimmed(words[index + 1 :])) and rest[0] in verbs():
            entry = " ".join(takewhile(lambda later: later not in ("and", ","), rest))
            clause = _without_link(words[start:index])
            if clause and not item_meanings(order.rules, entry) and not (word == "," and _is_a_place(clause, order)):
                yield clause
                start = index + 1
    yield trimmed(words[start:])


def _is_a_place(words: Words, order: PlayerOrder) -> bool:
    """ "In the chest", before its verb."""
    with suppress(BadInput):
        return words[0] in _FRONTED and bool(places.place(words, order) or places.chest(words[1:], order) is not None)
    return False


def _read_stage(words: Words, order: PlayerOrder, alone: bool) -> Json | None:
    clauses: list[list[Json]] = []
    for clause in (said := list(_clauses(words, order))):
        clauses.append(parts := _read_reworded(clause, order, alone and not clauses))
        order.earlier += parts
        if any(part["type"] != "location" for part in parts):
            order.spoken_of = _now_spoken_of(parts, order)
    clauses = [own for own, clause in zip(clauses, said, strict=True) if own and not _is_why(clause, own, clauses)]
    if not (parts := [part for clause in clauses for part in clause]):
        return None
    # Things to have are had together. Anything else is done in the order in which it was said.
    uses_earlier = any("it" in clause or "them" in clause for clause in said[1:])
    if not uses_earlier and all(part["type"] in _HAVING for part in parts):
        return joined("all", parts)
    return _in_order([joined("all", clause) for clause in clauses], {*_USES_NOTHING, "structure", "inventory"})


def _is_a_need(words: Words) -> bool:
    return len(words) == 3 and words[0] in ("i", "we") and words[1] in ("need", "want")


def _is_why(words: Words, parts: list[Json], clauses: list[list[Json]]) -> bool:
    """In "I need torches, give me 10", the first clause only says why."""
    if not _is_a_need(words):
        return False
    others = (part for own in clauses if own is not parts for part in own if part["type"] in (*_HAVING, "delivered"))
    return {part.get("item") for part in parts} <= {part["item"] for part in others}


def _read_reworded(words: Words, order: PlayerOrder, first: bool) -> list[Json]:
    """Where no rule reads the words as they stand, they may hold an aside, or be in another order."""
    try:
        return _read_clause(words, order, first)
    except BadInput:
        with suppress(NoRule):
            if (parts := _without_aside(words, order)) is not None:
                return parts
            if usual := _in_usual_order(words, order):
                return _read_reworded(usual, order, first=False)
        raise


def _without_aside(words: Words, order: PlayerOrder) -> list[Json] | None:
    for said, rest in asides.splits(words):
        said = said[said[0] in asides.BECAUSE :]
        if (rules := [rule for rule in asides.family.rules if said[0] in rule.openers]) and (
            not (rest := trimmed(rest)) or rest[0] in verbs()
        ):
            order.clause = said
            meanings = (rule.meaning(order, **v) for rule in rules for _, v in _readings(rule, said, order, []))
            if not isinstance(meant := next(filter(None, meanings), None), dict):
                continue
            aside = asides.Aside(**meant)
            if aside.about and not order.earlier:
                order.spoken_of = aside.about
            parts = _read_reworded(rest, order, first=False) if rest else []
            return parts if asides.allows(aside, said, rest, parts) else None
    return None


def _in_usual_order(words: Words, order: PlayerOrder) -> Words | None:
    """Of "in the chest put 10 coal" and "make for me a sword"."""
    if len(words) > 3 and words[1] in ("for", "to") and words[2] in ("me", "us") and words[0] in verbs():
        return [words[0], *words[2:]]
    for index in range(1, len(words)) if words[0] in _FRONTED else ():
        if words[index] in verbs() and (place := trimmed(words[:index])) and _is_a_place(place, order):
            return [*words[index:], *place] if words[index] not in _FRONTED else None
    return None


def _read_clause(words: Words, order: PlayerOrder, first: bool) -> list[Json]:
    """The first rule that reads all the words has them. A part's complaint counts only if no rule does."""
    complaints: list[BadInput] = []
    # "Go get wood" and "go and get wood" send the bot nowhere else.
    for clause in (words, *([words[1:]] if len(words) > 1 and words[0] == "go" and words[1] in verbs() else [])):
        order.clause = clause
        for rule in (rule for rule in RULES if clause[0] in rule.openers):
            for filled, values in _readings(rule, clause, order, complaints):
                if (meant := rule.meaning(order, **values)) and not _drops_a_limit(values, meant):
                    order.slots += filled.values()
                    return meant if isinstance(meant, list) else [meant]
        for rule in REFUSALS:
            if next(_readings(rule, clause, order, []), None):
                raise NotYet(rule.examples[0]) if rule.examples[0] in LATER else Unreadable(rule.examples[0])
    if first and (listed := _bare_list(words, order)):
        return listed
    if words[0] in ("build", "construct"):  # "a dragon" is a wish for a model, not a choice of two items
        complaints = [complaint for complaint in complaints if not isinstance(complaint, Ambiguous)]
    raise min(complaints, key=_vagueness, default=NoRule())


def _drops_a_limit(values: Json, meant: list[Json] | Json) -> bool:
    """Not every rule can say "all but 2", and none may read it as "all"."""
    named = (each for value in values.values() if isinstance(value, list) for each in value)
    is_limited = any(isinstance(thing, Thing) and thing.spare for thing in named)
    return is_limited and not re.search("'spare'|'sold'", repr(meant))


def _readings(
    rule: Rule, words: Words, order: PlayerOrder, complaints: list[BadInput]
) -> Iterator[tuple[Filled, Json]]:
    for filled in rule.matches(words, PARTS):
        values = {}
        try:
            for slot in sorted(filled, key=lambda slot: PARTS[slot.part].longest):  # the cheapest first
                if (value := PARTS[slot.part].read(filled[slot], order)) is None:
                    break
                values[slot.name] = value
            else:
                yield filled, values
        except BadInput as complaint:
            complaints.append(complaint)


def _vagueness(complaint: BadInput) -> tuple[int, bool]:
    """The complaint about the fewest words is from the rule that came nearest."""
    if not isinstance(complaint, UnknownName):
        return 0, False
    return len(complaint.text.split()), complaint.kind != "item"


def _bare_list(words: Words, order: PlayerOrder) -> list[Json] | None:
    """ "5 more logs". With no verb to go by, an unknown word is likelier a sentence than a typo."""
    chat, numbered = order.speaker.chat, re.fullmatch(r"\d+ [a-z_ ]+", " ".join(words))
    asked = _POLITE.search(order.text)
    if chat and (_REQUEST.match(" ".join(words)) or (asked and words[0] in REMARKS and len(words) > 2)):
        return None  # it is meant as an order, so it gets an answer
    can_you = _CAN_YOU.search(order.text)
    asks = order.text.rstrip().endswith("?") and not can_you
    if chat and (words[0] in REMARKS or asks) and words[0] not in ("i", "we", "this"):
        raise NotAnOrder("That is no order.")
    try:
        listed = things.items(words, order)
    except BadInput as error:
        if chat and (words[0] in REMARKS or (len(words) == 1 and words[0] not in verbs() and not can_you)):
            raise NotAnOrder("That is no order.") from None
        if isinstance(error, UnknownName | Unreadable) and not numbered:
            return None
        raise
    quantities = [quantity for quantity, *_ in entries(order.rules, " ".join(words))]
    if chat and not asked and not any(q.number or q.stacks or q.more for q in quantities):
        raise NotAnOrder(f'To have me fetch it, say "get {" ".join(words)}".')
    if any(thing.share and thing.several for thing in listed) or any(
        t.name in vocabulary.KINDS.values() for t in listed
    ):
        return None
    order.slots.append(words)
    return [
        {
            "type": "collect" if thing.more or chat else "inventory",
            "item": mined(thing.name, order.rules),
            "count": thing.count if thing.counted or chat else 1,
        }
        for thing in listed
    ]


def _now_spoken_of(parts: list[Json], order: PlayerOrder) -> list[Thing]:
    """What "it" and "them" mean after these: the things that were got or made."""
    spoken = []
    for part in parts:
        if part["type"] == "portion":
            adds = part["of"][0].get("mode") == "take" or part["of"][0].get("how") in ("smelted", "crafted")
            got = _now_spoken_of(part["of"], order)
            spoken += [replace(thing, share="all", several=True, gained=adds) for thing in got]
        elif part["type"] in ("enchanted", "repaired", "traded"):
            spoken += _worked_on(part, order)
        elif part.get("deed") == "fished":
            spoken.append(Thing(FISH, part["count"], exact=True))
        elif part["type"] == "any":
            spoken.append(Thing(vocabulary.KINDS["food"], part["of"][0].get("count", 1)))
        elif part["type"] == "sequence":
            spoken += _now_spoken_of(part["of"][-1:], order)
        elif part["type"] == "used" and part["how"] in ("smelted", "crafted"):
            ways = [order.rules.smelted(item) for item in order.rules.members(part["item"])]
            made = {part["into"]} if "into" in part else {way.output for way in ways if way}
            name = made.pop() if len(made) == 1 else vocabulary.KINDS["food"]
            spoken.append(
                Thing(name, part.get("count", 1), share="all" if part["how"] == "crafted" else None, several=True)
            )
        elif part["type"] in (*_HAVING, "craft", "harvested") or part.get("mode") == "take":
            spoken.append(Thing(part["item"], part.get("count", 1), exact=True))
        elif part["type"] == "delivered" and _is_a_need(order.clause):
            spoken.append(Thing(part["item"], part["count"], exact=True))
    return spoken


def _worked_on(part: Json, order: PlayerOrder) -> list[Thing]:
    """What is bought, enchanted or repaired, unless the bot has another that it could be mistaken for."""
    rules, held = order.rules, order.speaker.context.held
    if part.get("how", "bought") != "bought" or part.get("enchantment") == NONE or order.earlier[:-1]:
        return []
    if part["type"] == "traded" and not part.get("enchantment"):
        return [Thing(part["item"], part["count"], exact=True)]
    if part["type"] == "traded" or (part["item"] != as_enchanted(part["item"]) and not part.get("enchantment")):
        item = as_enchanted(part["item"])
        return [] if rules.count(held, item) else [Thing(item, part.get("count", 1), exact=True)]
    own = [item for item in rules.members(part["item"]) if item in held and item == as_enchanted(item)]
    is_the_one = part.get("which", "held") == "held" and sum(held[item] for item in own) == 1
    return [Thing(own[0], exact=True)] if is_the_one else []


def _in_order(stages: list[Json], harmless: set[str]) -> Json:
    """What was got early must still be there at the end, unless a later stage may be meant to use it."""
    parts = [stage["of"] if stage["type"] == "all" else [stage] for stage in stages]
    kept = [
        part
        for index, own in enumerate(parts[:-1])
        for part in own
        if part["type"] == "inventory" and all(p["type"] in harmless for later in parts[index + 1 :] for p in later)
    ]
    steps = [*stages[:-1], joined("all", [*parts[-1], *kept])]
    return joined(
        "sequence", [each for step in steps for each in (step["of"] if step["type"] == "sequence" else [step])]
    )
