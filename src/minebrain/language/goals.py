"""Plain English goals, read in code: "craft an iron pickaxe", "kill 3 cows, then go to 0 64 0"."""

import re

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.clause import Speaker, Unreadable, joined
from minebrain.language.phrases import VERBS, read_clause
from minebrain.planning.goal import MAX_TITLE
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import tracker_registry
from minebrain.rules import Rules
from minebrain.text import one_line

__all__ = ["EXAMPLES", "Speaker", "Unreadable", "read_goal"]

EXAMPLES = '"craft an iron pickaxe", "get 10 oak logs and a chest", "kill 2 cows" or "go to 10 64 -20"'

_TRACKERS = tracker_registry()
_USES_NOTHING = {"location", "kill", "waited", "saved", "switch"}
_POLITENESS = re.compile(r"^(?:(?:please|hey|now|first|can you|could you|would you|go and)\b,? *)+|,? please$")


def read_goal(text: str, rules: Rules, speaker: Speaker | None = None) -> Tracker:
    """The goal's condition. Raises Unreadable, or the error of a name that is unknown or could mean two things."""
    if len(text) > MAX_TITLE:
        raise BadInput(f"The goal is longer than the limit of {MAX_TITLE} characters. Split it into several goals.")
    words = _POLITENESS.sub("", one_line(text).casefold().strip(" .!?"))
    said = re.split(r",? (?:and )?then ", words)
    earlier: list[Json] = []
    stages = [_read_stage(stage, rules, speaker or Speaker(), one_line(text), earlier) for stage in said]
    try:
        return _TRACKERS.read(_in_order(stages, _USES_NOTHING), rules)
    except BadInput as error:  # the player wrote words, and never saw the tracker's parts
        raise BadInput(re.sub(r"^(?:of\.\d+: )+", "", str(error))) from None


def _read_stage(words: str, rules: Rules, speaker: Speaker, as_typed: str, earlier: list[Json]) -> Json:
    clauses = []
    for clause in re.split(rf"(?:,? and|,) (?=(?:{VERBS})\b)", words):
        clauses.append(read_clause(clause, rules, speaker, as_typed, earlier))
        earlier += clauses[-1]
    parts = [part for clause in clauses for part in clause]
    # Things to have are had together. Anything else is done in the order in which it was said.
    if all(part["type"] in ("inventory", "collect") for part in parts):
        return joined("all", parts)
    return _in_order([joined("all", clause) for clause in clauses], {*_USES_NOTHING, "structure", "inventory"})


def _in_order(stages: list[Json], harmless: set[str]) -> Json:
    """What was got early must still be there at the end, unless a later stage may be meant to use it."""
    parts = [stage["of"] if stage["type"] == "all" else [stage] for stage in stages]
    kept = [
        part
        for index, own in enumerate(parts[:-1])
        for part in own
        if part["type"] == "inventory" and all(p["type"] in harmless for later in parts[index + 1 :] for p in later)
    ]
    return joined("sequence", [*stages[:-1], joined("all", [*parts[-1], *kept])])
