"""A line as clauses, each read by one rule, and the one condition that they make together."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import takewhile

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.grammar import Filled, Rule
from minebrain.language.lexicon import APOLOGIES, OPENINGS, REMARKS, Words, trimmed
from minebrain.language.order import NotAnOrder, NotYet, PlayerOrder, Thing, Unreadable, joined
from minebrain.language.parts import PARTS, things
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

_THEN = (("after", "that"), ("afterwards",), ("then",))
_HAVING = ("inventory", "collect")
_USES_NOTHING = {"location", "kill", "waited", "saved", "switch"}


class NoRule(Unreadable):
    """No rule matches the clause."""


@cache
def verbs() -> frozenset[str]:
    """The words that begin a clause."""
    return frozenset().union(*(rule.openers for rule in (*RULES, *REFUSALS))) - {"every", "no"}


def read_line(words: Words, order: PlayerOrder) -> Json:
    words = trimmed(words, [*APOLOGIES, *OPENINGS])
    if once := when_ripe(words):
        each_time = read_line(once, order)
        return {"type": "kept", "of": each_time["of"] if each_time["type"] == "all" else [each_time]}
    stages = [_read_stage(stage, order, alone=index == 0) for index, stage in enumerate(_stages(words))]
    if not stages:
        raise NotAnOrder("That is no order.") if order.speaker.chat else NoRule()
    return _in_order(stages, _USES_NOTHING)


def _stages(words: Words) -> Iterator[Words]:
    start = 0
    for index in range(len(words)):
        if size := next((len(link) for link in _THEN if tuple(words[index : index + len(link)]) == link), 0):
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
            if not item_meanings(order.rules, entry) and (clause := _without_link(words[start:index])):
                yield clause
                start = index + 1
    yield trimmed(words[start:])


def _read_stage(words: Words, order: PlayerOrder, alone: bool) -> Json:
    clauses: list[list[Json]] = []
    for clause in (said := list(_clauses(words, order))):
        clauses.append(parts := _read_clause(clause, order, alone and not clauses))
        order.earlier += parts
        if any(part["type"] != "location" for part in parts):
            order.spoken_of = _now_spoken_of(parts, order)
    parts = [part for clause in clauses for part in clause]
    # Things to have are had together. Anything else is done in the order in which it was said.
    uses_earlier = any("it" in clause or "them" in clause for clause in said[1:])
    if not uses_earlier and all(part["type"] in _HAVING for part in parts):
        return joined("all", parts)
    return _in_order([joined("all", clause) for clause in clauses], {*_USES_NOTHING, "structure", "inventory"})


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
    return any(isinstance(thing, Thing) and thing.spare for thing in named) and "'spare'" not in repr(meant)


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
    if chat and (words[0] in REMARKS or order.text.rstrip().endswith("?")) and words[0] not in ("i", "we", "this"):
        raise NotAnOrder("That is no order.")
    try:
        listed = things.items(words, order)
    except BadInput as error:
        if chat and (words[0] in REMARKS or (len(words) == 1 and words[0] not in verbs())):
            raise NotAnOrder("That is no order.") from None
        if isinstance(error, UnknownName | Unreadable) and not numbered:
            return None
        raise
    quantities = [quantity for quantity, *_ in entries(order.rules, " ".join(words))]
    asked = re.search(r"(?i)\b(?:please|pls|plz)\b", order.text)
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
