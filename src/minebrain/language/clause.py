"""One clause of a goal, such as "kill 3 cows", with who said it and what came before."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.planning.trackers.compound import MAX_PARTS
from minebrain.planning.trackers.items import MAX_TRACKED
from minebrain.rules import Rules
from minebrain.rules.names import Amount, read_amounts


class Unreadable(BadInput):
    """Not a goal that code can read. A model may."""


@dataclass(frozen=True, slots=True)
class Speaker:
    """Who "me" is. With `hand_over`, "get me" means that they want the items, not only that the bot has them."""

    name: str | None = None
    hand_over: bool = False
    folder: Path | None = None  # where their files are; only the person who runs the bot may name any


@dataclass(frozen=True, slots=True)
class Clause:
    match: re.Match[str]
    rules: Rules
    speaker: Speaker
    as_typed: str  # the whole goal
    earlier: list[Json]  # the parts that were said before

    @property
    def me(self) -> str:
        if self.speaker.name is None:
            raise BadInput("The goal speaks of you, but the bot does not know your name. Give it with --owner NAME.")
        return self.speaker.name

    def player(self, word: str) -> str:
        """The speaker, or a name as it was typed."""
        typed = re.search(rf"(?i)\b{re.escape(word)}\b", self.as_typed)
        return self.me if word in ("me", "us") else typed[0] if typed else word

    def amounts(self) -> list[Amount]:
        if self.match["things"] in ("it", "them"):
            got = list(takewhile(lambda part: part["type"] in ("inventory", "collect"), reversed(self.earlier)))
            if not got:
                raise Unreadable(f'Cannot tell what "{self.match["things"]}" means. Name the item.')
            return [Amount(part["item"], part["count"]) for part in reversed(got)]
        amounts = read_amounts(self.rules, self.match["things"])
        if over := [amount.item for amount in amounts if amount.count > MAX_TRACKED]:
            raise BadInput(f"A goal can ask for at most {MAX_TRACKED:,} {over[0]}. Ask for less.")
        return amounts


def joined(kind: str, parts: list[Json]) -> Json:
    if len(parts) > MAX_PARTS:
        raise BadInput(f"The goal has {len(parts)} parts, and the limit is {MAX_PARTS}. Split it into several goals.")
    return parts[0] if len(parts) == 1 else {"type": kind, "of": parts}
