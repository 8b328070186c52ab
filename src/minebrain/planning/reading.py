"""Plain English goals, read in code: "craft an iron pickaxe", "kill 3 cows, then go to 0 64 0"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minebrain.errors import BadInput
from minebrain.planning.building_words import read_building
from minebrain.planning.goal import MAX_TITLE
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import tracker_registry
from minebrain.rules import Rules
from minebrain.rules.names import Amount, UnknownName, read_amounts, read_block, read_mob
from minebrain.text import one_line

Json = dict[str, Any]
EXAMPLES = '"craft an iron pickaxe", "get 10 oak logs and a chest", "kill 2 cows" or "go to 10 64 -20"'

_TRACKERS = tracker_registry()
_DIGGING = "mine|dig(?: up)?|chop(?: down)?|cut(?: down)?|break|punch"
_GETTING = (
    f"{_DIGGING}|craft|make|get|obtain|gather|collect|fetch|find|acquire|smelt|cook|bake|produce|have|harvest|grow"
    "|create|stock up on|i need|i want|we need"
)
_POLITENESS = re.compile(r"^(?:(?:please|hey|now|first|can you|could you|would you|go and)\b,? *)+|,? please$")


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

    @property
    def me(self) -> str:
        if self.speaker.name is None:
            raise BadInput("The goal speaks of you, but the bot does not know your name. Give it with --owner NAME.")
        return self.speaker.name

    def amounts(self) -> list[Amount]:
        return read_amounts(self.rules, self.match["things"])


Reader = Callable[[Clause], list[Json] | None]
_READERS: list[tuple[re.Pattern[str], Reader]] = []


def read_goal(text: str, rules: Rules, speaker: Speaker | None = None) -> Tracker:
    """The goal's condition. Raises Unreadable, or the error of a name that is unknown or could mean two things."""
    if len(text) > MAX_TITLE:
        raise BadInput(f"The goal is longer than the limit of {MAX_TITLE} characters. Split it into several goals.")
    words = _POLITENESS.sub("", one_line(text).casefold().strip(" .!?"))
    said = re.split(r",? (?:and )?then ", words)
    stages = [_read_stage(stage, rules, speaker or Speaker(), one_line(text)) for stage in said]
    return _TRACKERS.read(_joined("sequence", stages), rules)


def _read_stage(words: str, rules: Rules, speaker: Speaker, as_typed: str) -> Json:
    verbs = f"{_GETTING}|kill|hunt|go|walk|come|return|wear|equip|put|give|bring|build|sleep"
    said = re.split(rf"(?:,? and|,) (?=(?:{verbs})\b)", words)
    clauses = [_read_clause(clause, rules, speaker, as_typed) for clause in said]
    parts = [part for clause in clauses for part in clause]
    # Things to have are had together. Anything else is done in the order in which it was said.
    if all(part["type"] in ("inventory", "collect") for part in parts):
        return _joined("all", parts)
    return _joined("sequence", [_joined("all", clause) for clause in clauses])


def _read_clause(words: str, rules: Rules, speaker: Speaker, as_typed: str) -> list[Json]:
    for pattern, reader in _READERS:
        if (match := pattern.fullmatch(words)) and (parts := reader(Clause(match, rules, speaker, as_typed))):
            return parts
    raise Unreadable(f'Cannot read the goal "{one_line(words, 80)}".')


def _joined(kind: str, parts: list[Json]) -> Json:
    return parts[0] if len(parts) == 1 else {"type": kind, "of": parts}


def _reads(pattern: str) -> Callable[[Reader], Reader]:
    """Add a way of saying a goal. They are tried in order, and a reader may pass by returning None."""

    def add(reader: Reader) -> Reader:
        _READERS.append((re.compile(pattern), reader))
        return reader

    return add


@_reads(r"(?:go|walk|move|travel) to \(?(-?\d{1,8}),? (-?\d{1,4}),? (-?\d{1,8})\)?")
def _go_to_coordinates(clause: Clause) -> list[Json]:
    return [{"type": "location", "position": [int(number) for number in clause.match.groups()]}]


@_reads(r"(?:(?:go|walk|return)(?: back)?|come back) (?:to (?:the )?(?P<place>[\w-]{1,40})|(?P<home>home))")
def _go_to_place(clause: Clause) -> list[Json]:
    return [{"type": "location", "place": clause.match["place"] or clause.match["home"]}]


@_reads(r"come(?: here| to me| back)?")
def _come(clause: Clause) -> list[Json]:
    return [{"type": "location", "player": clause.me, "within": 3}]


@_reads(r"(?:kill|hunt|slay) (?:(?P<count>\d{1,5}|an?|one|two|three|four|five|six|seven|eight|nine|ten) )?(?P<mob>.+)")
def _kill(clause: Clause) -> list[Json]:
    count = read_amounts(clause.rules, f"{clause.match['count'] or 1} stick")[0].count
    return [{"type": "kill", "mob": read_mob(clause.rules, clause.match["mob"]), "count": count}]


@_reads(r"(?:(?P<surely>build|construct|put up)|make|create) (?P<things>.+)")
def _build(clause: Clause) -> list[Json] | None:
    """To "make a cobblestone wall" is to craft the item of that name, and so is to "build a furnace"."""
    words, rules, surely = clause.match["things"], clause.rules, clause.match["surely"]
    try:
        items = [_to_have(amount, rules, digging=False) for amount in clause.amounts()]
    except BadInput:
        items = []
    building = None if items and not surely else read_building(words, clause.as_typed, rules, clause.speaker.folder)
    if building or (surely and items):
        return [building] if building else items
    if surely:
        raise Unreadable(f'Cannot read "{one_line(words, 80)}" as a house, shelter, wall, tower, bridge, pen or file.')
    return None


@_reads(r"(?:wear|put on|equip|hold) (?P<things>.+)")
def _equip(clause: Clause) -> list[Json]:
    rules = clause.rules
    return [
        {"type": "state", "wearing" if rules.items[rules.members(amount.item)[0]].armor else "holding": amount.item}
        for amount in clause.amounts()
    ]


@_reads(rf"(?P<verb>{_GETTING})(?: (?:me|us|yourself))? (?P<things>.+)")
def _get(clause: Clause) -> list[Json]:
    digging = bool(re.fullmatch(_DIGGING, clause.match["verb"]))
    return [_to_have(amount, clause.rules, digging) for amount in clause.amounts()]


@_reads(r"(?P<things>.+)")
def _bare_list(clause: Clause) -> list[Json] | None:
    """With no verb to go by, an unknown word is likelier a sentence than a typo, unless a number stands before it."""
    try:
        return [_to_have(amount, clause.rules, digging=False) for amount in clause.amounts()]
    except UnknownName:
        if re.match(r"\d+ [a-z_ ]+$", clause.match["things"]):
            raise
        return None


def _to_have(amount: Amount, rules: Rules, digging: bool) -> Json:
    """Who asks for an ore, or to mine a block, wants what it drops."""
    item = amount.item
    if item in rules.blocks and (digging or item.endswith("_ore")):
        sure = [drop.item for drop in rules.blocks[read_block(rules, item)].drops if drop.chance == 1]
        item = sure[0] if sure else item
    return {"type": "collect" if amount.more else "inventory", "item": item, "count": amount.count}
