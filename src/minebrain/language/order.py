"""What a rule knows while it reads an order, and the ways in which reading fails."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.lexicon import Words
from minebrain.planning.trackers.compound import MAX_PARTS
from minebrain.rules import Rules


class Unreadable(BadInput):
    """Not a goal that code can read. A model may."""


class NotAnOrder(Unreadable):
    """A remark, a question or a name alone, in chat."""


class NearMiss(Unreadable):
    """Most of the player's own words make an order, which may be offered to them."""

    def __init__(self, message: str, offer: str) -> None:
        super().__init__(message)
        self.offer = offer


class NotYet(Unreadable):
    """An order that was understood, and that no rule carries out."""

    def __init__(self, deed: str, mend: str = "") -> None:
        super().__init__(f"I cannot {deed} yet. {mend}".strip())


@dataclass(frozen=True, slots=True)
class Thing:
    """An item, block or mob, with how many of it are meant."""

    name: str  # or a "#tag"
    count: int = 1  # a useful number, where none was said
    counted: bool = True  # a number was said, or "a", or "some"
    exact: bool = False  # a number was said, or "a"
    more: bool = False  # on top of what is held
    share: Literal["all", "half"] | None = None  # of those that are there: "the", "your", "all"
    several: bool = False  # said in the plural, with "all", or of a thing that has no plural
    keep: tuple[str, ...] = ()  # "except"
    noun: str = ""  # the last word of its name, in the singular
    spare: int = 0  # "all but 2"
    gained: bool = False  # only those that an earlier clause gets

    def condition(self, **tracker: object) -> Json:
        """The tracker with its count. That of a share is fixed when the order is taken up."""
        if self.share is None:
            return {**tracker, "count": self.count}
        share = self.share if self.several else "one"
        limits = {name: value for name, value in (("spare", self.spare), ("gained", self.gained)) if value}
        return {"type": "portion", "of": [tracker], "share": share, "keep": list(self.keep), **limits}


@dataclass(slots=True)
class Context:
    """What chat keeps for one player. It sets the first four before each line; the reader sets the rest."""

    held: Mapping[str, int] = field(default_factory=dict)
    places: Collection[str] = ()
    players: Collection[str] = ()
    position: tuple[int, int, int] | None = None  # the bot's
    last_order: str = ""
    spoken_of: list[Thing] = field(default_factory=list)  # "it", "them"
    spoken_of_before: list[Thing] = field(default_factory=list)  # what they meant in the last order


@dataclass(frozen=True, slots=True)
class Speaker:
    """Who "me" is. With `hand_over`, "get me" means that they want the items, not only that the bot has them."""

    name: str | None = None
    hand_over: bool = False
    folder: Path | None = None  # where their files are; only the person who runs the bot may name any
    chat: bool = False  # "get" means more, a remark is no order, and a typo is mended, since the order is read back
    context: Context = field(default_factory=Context)


@dataclass(slots=True)
class PlayerOrder:
    """One line, as far as it has been read."""

    text: str
    rules: Rules
    speaker: Speaker
    spoken_of: list[Thing]
    read_again: Callable[[Words, "PlayerOrder"], Json]  # for a rule whose words hold another order
    earlier: list[Json] = field(default_factory=list)  # the conditions of the clauses before
    slots: list[Words] = field(default_factory=list)  # the words that parts have read, which a correction may replace
    clause: Words = ()  # the one that is being read

    @property
    def me(self) -> str:
        if self.speaker.name is None:
            raise BadInput("The goal speaks of you, but the bot does not know your name. Give it with --owner NAME.")
        return self.speaker.name

    def says(self, *words: str) -> bool:
        """Whether the clause has any of the words."""
        return any(word in self.clause for word in words)

    def typed(self, words: Words) -> str:
        return self.text[words[0].span[0] : words[-1].span[1]]


def joined(kind: str, parts: list[Json]) -> Json:
    if len(parts) > MAX_PARTS:
        raise BadInput(f"The goal has {len(parts)} parts, and the limit is {MAX_PARTS}. Split it into several goals.")
    return parts[0] if len(parts) == 1 else {"type": kind, "of": parts}
