"""From the words for one item, block or mob to the game's name for it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from rapidfuzz import fuzz, process

from minebrain.errors import BadInput
from minebrain.rules import vocabulary
from minebrain.rules.groups import ONLY_AS_TAGS
from minebrain.rules.rulebook import Rules
from minebrain.text import listed, one_line

MAX_NAME_LENGTH = 100

_MAX_SUGGESTIONS = 3
_MAX_OPTIONS_SHOWN = 6
_ARTICLES = ("a", "an", "the", "any")


class UnknownName(BadInput):
    def __init__(self, kind: str, text: str, nearest: Iterable[str]) -> None:
        self.text = text
        self.kind = kind
        self.nearest = tuple(nearest)
        mend = f"Did you mean {listed(self.nearest, 'or')}?" if self.nearest else "Use the game's English name."
        super().__init__(f"There is no {kind} called '{one_line(text, 60)}'. {mend}")


class Ambiguous(BadInput):
    def __init__(self, text: str, options: Iterable[str]) -> None:
        self.text = text
        self.options = tuple(options)
        shown = [*self.options[:_MAX_OPTIONS_SHOWN], *["others"] * (len(self.options) > _MAX_OPTIONS_SHOWN)]
        super().__init__(f"'{one_line(text, 60)}' could mean {listed(shown, 'or')}. Say which.")


def read_item(rules: Rules, text: str) -> str:
    """An item's name, or a "#tag"."""
    return text if rules.members(text) else _items(rules).read(text)


def read_block(rules: Rules, text: str) -> str:
    """A block's name, or a "#tag". What only one ore or block drops stands for it: "diamonds" is diamond_ore."""
    if rules.block_members(text):
        return text
    try:
        return _blocks(rules).read(text)
    except (UnknownName, Ambiguous):
        sources = [block for item in _items(rules).meanings(text) for block in rules.blocks_dropping(item)]
        if sources and set(sources) <= set(rules.variants(sources[0])):
            return sources[0]
        raise


def read_mob(rules: Rules, text: str) -> str:
    return text if text in rules.mobs else _mobs(rules).read(text)


def item_meanings(rules: Rules, text: str) -> tuple[str, ...]:
    """Every item or tag that the words could name; none if they are unknown."""
    return _items(rules).meanings(text)


@lru_cache(maxsize=4)
def name_words(rules: Rules) -> frozenset[str]:
    """Every word of every name and alias, as it is written and in the singular."""
    names = [*rules.items, *rules.blocks, *rules.mobs, *rules.tags]
    names += [*vocabulary.WORDS, *vocabulary.ITEMS, *vocabulary.BLOCKS, *vocabulary.MOBS]
    words = set(" ".join(names).replace("_", " ").split())
    return frozenset({*words, *root_words(" ".join(words))})


def plain(text: str) -> str:
    """Lower case, with spaces between the words and without the game's namespace."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("minecraft:", "")
    return " ".join(re.sub(r"_|(?<=[a-z])-(?=[a-z])|['’\"“”`]", " ", text).split()).rstrip(".! ")


def root_words(text: str) -> list[str]:
    """The words in the singular, each in one spelling."""
    return [vocabulary.WORDS.get(word, word) for word in map(_singular, text.replace("pick ax", "pickax").split())]


def _singular(word: str) -> str:
    if word in vocabulary.IRREGULAR_PLURALS:
        return vocabulary.IRREGULAR_PLURALS[word]
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "xes", "uses")):
        return word[:-2]
    return word if word.endswith(("ss", "us", "lapis")) else word.removesuffix("s")


def _key(words: Iterable[str]) -> str:
    """Without spaces, since people write both "sugarcane" and "chest plate"."""
    return "".join(words)


class _Index:
    def __init__(self, kind: str, names: Iterable[str], aliases: Mapping[str, str | tuple[str, ...]]) -> None:
        self._kind = kind
        self._words = {name: root_words(name.lstrip("#").replace("_", " ")) for name in names}
        self._spaced = {name: name.replace("_", " ") for name in self._words}
        self._by_key: dict[str, tuple[str, ...]] = {}
        # A later layer wins: an alias beats a tag, and the game's own name beats both.
        tags = (name for name in self._words if name[0] == "#" and name not in ONLY_AS_TAGS)
        self._by_key |= {_key(self._words[name]): (name,) for name in tags}
        for alias, meant in aliases.items():
            if known := tuple(name for name in ((meant,) if isinstance(meant, str) else meant) if name in self._words):
                self._by_key[_key(root_words(alias))] = known
        own: dict[str, tuple[str, ...]] = {}
        for name, words in self._words.items():
            if name[0] != "#":
                own[_key(words)] = (*own.get(_key(words), ()), name)
        self._by_key |= own

    def read(self, text: str) -> str:
        if len(text) > MAX_NAME_LENGTH:
            raise BadInput(
                f"'{one_line(text, 40)}' is longer than the limit of {MAX_NAME_LENGTH} characters for a name."
            )
        meanings = self.meanings(text)
        if len(meanings) == 1:
            return meanings[0]
        words = self._phrase(text)
        if options := meanings or self._family(root_words(words)):
            raise Ambiguous(text, options)
        raise UnknownName(self._kind, text, self._nearest(words))

    def meanings(self, text: str) -> tuple[str, ...]:
        phrase = self._phrase(text)
        if (exact := phrase.replace(" ", "_")) in self._words:
            return (exact,)
        if phrase.startswith("#"):
            key = _key(root_words(phrase[1:]))
            return tuple(name for name, words in self._words.items() if name[0] == "#" and _key(words) == key)
        return next(
            (found for words in _rewordings(root_words(phrase)) if (found := self._by_key.get(_key(words)))), ()
        )

    def _phrase(self, text: str) -> str:
        first, _, rest = (phrase := plain(text)).partition(" ")
        return rest if rest and first in _ARTICLES else phrase

    def _family(self, words: list[str]) -> list[str]:
        """The names that begin or end with the words, such as every dye for "dye", where there are several."""
        names = [
            name
            for name, own in self._words.items()
            if words and name[0] != "#" and words in (own[: len(words)], own[-len(words) :])
        ]
        return sorted(names, key=len) if len(names) > 1 else []

    def _nearest(self, phrase: str) -> list[str]:
        # Only a name that one of the two scores finds can be alike, and those alone run at the library's speed.
        scorers = (fuzz.ratio, fuzz.token_set_ratio)
        found_by = (process.extract(phrase, self._spaced, scorer=by, limit=None, score_cutoff=55) for by in scorers)
        likely = {name for found in found_by for _, _, name in found}
        spaced = {name: words for name, words in self._spaced.items() if name in likely}
        found = process.extract(phrase, spaced, scorer=_likeness, limit=_MAX_SUGGESTIONS, score_cutoff=55)
        return [name for _, _, name in found]


def _likeness(typed: str, name: str, **_: object) -> float:
    return max(fuzz.ratio(typed, name), fuzz.token_set_ratio(typed, name) * 0.7 + fuzz.ratio(typed, name) * 0.2)


def _rewordings(words: list[str]) -> Iterator[list[str]]:
    yield words
    if "of" in words[1:-1]:
        measure, stuff = words[: words.index("of")], words[words.index("of") + 1 :]
        yield stuff + measure  # a bucket of water, a block of iron
        if measure in (["block"], ["piece"], ["loaf"], ["bit"], ["lump"], ["sheet"], ["unit"]):
            yield from _rewordings(stuff)
    elif words[-1:] == ["block"]:
        yield words[:-1]  # dirt blocks
    elif words[-1:] == ["tree"]:
        yield [*words[:-1], "log"]
    elif "wood" in words[1:-1]:
        yield [word for word in words if word != "wood"]  # oak wood planks


@lru_cache(maxsize=4)
def _items(rules: Rules) -> _Index:
    return _Index("item", [*rules.items, *(f"#{tag}" for tag in rules.tags)], vocabulary.ITEMS)


@lru_cache(maxsize=4)
def _blocks(rules: Rules) -> _Index:
    tags = [f"#{tag}" for tag in rules.tags if rules.block_members(f"#{tag}")]
    return _Index("block", [*rules.blocks, *tags], vocabulary.ITEMS | vocabulary.BLOCKS)


@lru_cache(maxsize=4)
def _mobs(rules: Rules) -> _Index:
    return _Index("mob", rules.mobs, vocabulary.MOBS)
