"""Which words are not known, and what they may be slips for."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from minebrain.language import asides, lexicon
from minebrain.language.clauses import REFUSALS, RULES
from minebrain.language.lexicon import Word, Words
from minebrain.language.parts import buildings, crafts, measures, places, things, works
from minebrain.rules import Rules, vocabulary
from minebrain.rules.amounts import QUANTITY_WORDS
from minebrain.rules.biomes import BIOMES
from minebrain.rules.lookup import name_words, plain, root_words


def unknown_words(words: Words, rules: Rules) -> list[Word]:
    known = _known(rules)
    return [
        word
        for word in words
        if word not in known
        and not re.fullmatch(r"[-\dx×.,/k]+", word)
        and not known.issuperset(root_words(plain(word)) or [word])
    ]


def slips(word: str, rules: Rules) -> list[str]:
    """The known words that are one slip of the fingers away. A short word is too near to too many others."""
    near = process.extract(word, _spellings(rules), scorer=OSA.distance, score_cutoff=1, limit=None)
    return [meant for meant, *_ in near if _is_a_slip(word, meant)]


def _is_a_slip(typed: str, meant: str) -> bool:
    swapped = sorted(typed) == sorted(meant)
    doubled = re.sub(r"(.)\1", r"\1", typed) == re.sub(r"(.)\1", r"\1", meant)
    if swapped or doubled:
        return len(typed) >= 3
    return typed[0] == meant[0] and len(typed) >= (4 if len(typed) < len(meant) else 6)


@cache
def _meaningful() -> frozenset[str]:
    tables = (vocabulary.KINDS, vocabulary.BUILDINGS, vocabulary.PLACES, vocabulary.CHESTS, vocabulary.MONSTERS, BIOMES)
    named = " ".join(name for table in tables for name in table).replace("_", " ").split()
    ruled = [word for rule in (*RULES, *REFUSALS) for word in rule.words]
    return frozenset({*named, *ruled, *measures.WORDS, *crafts.WORDS, "stack", "stacks"})


@lru_cache(maxsize=4)
def _spellings(rules: Rules) -> list[str]:
    """What a slip may be mended to. Never a word that adds nothing, or an unknown word could vanish."""
    words = (name_words(rules) | _meaningful()) - lexicon.FUNCTION_WORDS
    words -= {word for phrase in (*lexicon.OPENINGS, *lexicon.CLOSINGS) if len(phrase) == 1 for word in phrase}
    return sorted({*words, *(f"{word}{'es' if word.endswith(('ch', 'sh')) else 's'}" for word in name_words(rules))})


@lru_cache(maxsize=4)
def _known(rules: Rules) -> frozenset[str]:
    courtesies = [word for phrase in (*lexicon.OPENINGS, *lexicon.CLOSINGS, *lexicon.THEN) for word in phrase]
    courtesies += [*asides.BECAUSE, *(word for rule in asides.family.rules for word in rule.words)]
    parts = (*buildings.WORDS, *places.WORDS, *works.WORDS, *things.WORDS, *QUANTITY_WORDS)
    return name_words(rules) | _meaningful() | lexicon.FUNCTION_WORDS | lexicon.REMARKS | {*courtesies, *parts}
