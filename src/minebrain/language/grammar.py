"""Sentence templates: "(kill|hunt) {mobs} [for me]". A template matches all of a clause's words, or it does not match.

`(a|b c)` is a choice, `[a|b]` an optional one, and `{name}` or `{name:part}` a run of words that a part must read.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from minebrain.actions.registry import Json
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder

Meaning = Callable[..., list[Json] | Json | None]


class Part(NamedTuple):
    """`read` gives None for words of another kind, and raises BadInput where it can say what is wrong with them."""

    read: Callable[[Words, PlayerOrder], Any]
    longest: int = 500  # words


class Blank(NamedTuple):
    name: str
    part: str


class Alternatives(NamedTuple):
    options: tuple["Template", ...]


Template = tuple[str | Blank | Alternatives, ...]
Filled = dict[Blank, Words]


@dataclass(frozen=True)
class Rule:
    source: str
    meaning: Meaning
    examples: tuple[str, ...]

    @cached_property
    def template(self) -> Template:
        return (_choice(iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", self.source))),)

    @cached_property
    def openers(self) -> frozenset[str]:
        """The words that it can begin with."""
        return frozenset(_openers(self.template))

    @property
    def words(self) -> list[str]:
        return re.findall(r"[\w-]+", re.sub(r"\{.*?\}", " ", self.source))

    def matches(self, words: Words, parts: dict[str, Part]) -> Iterator[Filled]:
        """Each way of sharing the words out among the slots."""
        return _matches(self.template, words, parts)


@dataclass(frozen=True)
class Family:
    """The rules for one family of verbs, in the order in which they are tried."""

    title: str
    rules: list[Rule] = field(default_factory=list)

    def reads(self, template: str, *examples: str) -> Callable[[Meaning], Meaning]:
        """Add a rule. Its function is given the order and each slot that was filled, and may pass with None."""

        def add(meaning: Meaning) -> Meaning:
            self.rules.append(Rule(template, meaning, examples))
            return meaning

        return add


def _choice(tokens: Iterator[str], optional: bool = False) -> Alternatives:
    options: list[list[str | Blank | Alternatives]] = [[]]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            options.append([])
        elif token in "([":
            options[-1].append(_choice(tokens, optional=token == "["))
        elif token.startswith("{"):
            name, _, part = token[1:-1].partition(":")
            options[-1].append(Blank(name, part or name))
        else:
            options[-1].append(token)
    return Alternatives((*map(tuple, options), *[()] * optional))


def _openers(template: Template) -> Iterator[str]:
    if template and isinstance(first := template[0], Alternatives):
        for option in first.options:
            yield from _openers((*option, *template[1:]))
    elif template and isinstance(template[0], str):
        yield template[0]


def _matches(template: Template, words: Words, parts: dict[str, Part]) -> Iterator[Filled]:
    if not template:
        if not words:
            yield {}
        return
    first, rest = template[0], template[1:]
    if isinstance(first, Alternatives):
        for option in first.options:
            if not option or not isinstance(option[0], str) or (words and option[0] == words[0]):
                yield from _matches((*option, *rest), words, parts)
    elif isinstance(first, Blank):
        for size in range(1, min(len(words), parts[first.part].longest) + 1):
            for filled in _matches(rest, words[size:], parts):
                yield {first: words[:size], **filled}
    elif words and words[0] == first:
        yield from _matches(rest, words[1:], parts)
