"""Second thoughts: "no, birch", "actually just 10", "get stone instead"."""

import re
from collections.abc import Iterator

from minebrain.language.lexicon import APOLOGIES, OPENINGS, Words, phrases, trimmed, words_of
from minebrain.rules import Rules
from minebrain.rules.amounts import leading_quantity
from minebrain.rules.lookup import item_meanings

_MARKS = phrases(
    "on second thought|change that to|change it to|scratch that|make that|make it|i meant|i mean|i said|actually"
    "|no wait|wait no|wait ,|instead|rather|sorry|oops|nope|nah|only|no"
)


def correction_in(text: str) -> Words | None:
    """The words that correct the last order, if the line is marked as a correction."""
    line = words_of(text)
    said = trimmed(line)
    words = trimmed(said, [*_MARKS, *OPENINGS])
    if words and words[-1] in ("instead", "actually"):
        words = trimmed(words[:-1])
    if len(words) > 3 and words[0] == "not" and words[2] == ",":  # "not oak, birch"
        words = words[3:]
    if "not" in words[1:] and words.index("not") == len(words) - 2:  # "birch, not oak"
        words = trimmed(words[:-2]) if len(words) <= 5 else words
    if tuple(said[:2]) in (("no", "more"), ("no", "need")) or (
        tuple(said[:1]) == ("no",) and words[:1] and words[0].endswith("ing")
    ):
        return None  # "no more logs" and "no digging" forbid
    if {"also", "too", "well"}.intersection(line) or "and" in line[: line.index(words[0]) if words else 0]:
        return None  # "oops, and get coal too" adds
    if words and words[-1] in ("bigger", "larger") and said[:1] == ["make"]:
        return None  # a building is extended, not built again
    marked = len(words) < len(said) or (line[:1] == ["just"] and all(word.isdecimal() for word in words))
    return words if marked and words else None


def only_apologises(text: str) -> bool:
    """ "Sorry, birch" corrects an order, and "sorry, come here" is another."""
    words = trimmed(trimmed(words_of(text)), [*APOLOGIES, *OPENINGS])
    return list(words) == list(correction_in(text) or ())


def rewordings(old: Words, new: Words, rules: Rules) -> Iterator[str]:
    """What may take the place of one part's words, the least change first."""
    if "and" in old or "," in old:
        return
    amount, name = _split(list(old))
    new_amount, new_name = _split([*new, "?"])
    new_name = new_name[:-1]
    if not new_name:
        yield " ".join([*new_amount, *name] if not old[-1].isdecimal() else new)
        return
    amount = new_amount if set(new_amount) - {"a", "an", "the"} else amount or new_amount
    kept_ends = [[*new_name, *name[start:]] for start in range(len(name))]
    kept_starts = [[*name[:end], *new_name] for end in range(len(name) - 1, 0, -1)]
    for words in (*kept_ends, *kept_starts):
        meanings = item_meanings(rules, " ".join(words))
        if not any(re.fullmatch("[a-z]+", item) for item in meanings):  # "stone", then "no, sand", is no sandstone
            yield " ".join([*amount, *words])
    yield " ".join([*amount, *new_name])
    yield " ".join(new)


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    name = leading_quantity(words)[1].split()
    return words[: len(words) - len(name)], name
