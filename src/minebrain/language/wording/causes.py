"""Messages are written for the model. This is the one way by which they reach a player."""

import re

from minebrain.actions import BUILT_IN
from minebrain.rules import load_rules
from minebrain.rules.biomes import BIOMES
from minebrain.rules.knowledge import DIMENSIONS
from minebrain.rules.nouns import plural, singular, so_many
from minebrain.world import Cause

ADVICE = {
    Cause.OUT_OF_REACH: "Name a spot that I can get to",
    Cause.BLOCKED: "Clear the way, or name another spot",
    Cause.MISSING_ITEM: "Give me what is missing, or ask for less",
    Cause.MISSING_TOOL: "Give me the tool, or have me make it first",
    Cause.MISSING_STATION: "Put one down near me, or give me one",
    Cause.NO_ROOM: "Make some room, and ask again",
    Cause.NOT_FOUND: "Show me where, or ask for something else",
    Cause.NO_PATH: "Open a way, or lead me there",
    Cause.PROTECTED: "If it is yours, name just what I may touch, or change my safety settings",
    Cause.UNDONE: "Ask for it farther from there",
    Cause.REFUSED: "Ask for something else",
    Cause.TIMED_OUT: "Ask again in a while",
}

_JARGON = re.compile(
    r"\b(trackers?|tasks?|actions?|null|json|schema|done_when|arguments?)\b|[{}]|\bLeave \w+ out\b|\b("
    + "|".join(action.action_type for action in BUILT_IN if "_" in action.action_type)
    + r")\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[^.\s])\.(?:\s+|$)")
_QUOTED = re.compile(r'("[^"]*")')
_REWRITES = (
    (r"(^|; )([#a-z_]+): (?=[^;]*\2)", r"\1"),  # the solver names the item, and then says why
    (r"(^|; )([#a-z_]+): ", r"\1I cannot get \2: "),
    (r"; (?:toss|use|craft|get|give|leave) .*", ""),
    (r": get (.+) first", r": I need \1"),
    (r"\((-?\d+), (-?\d+), (-?\d+)\)", r"\1 \2 \3"),
    (r"\b(?:you are|the bot is)\b", "I am"),
    (r"\b[Tt]he bot's(?=[.,]|$)", "mine"),
    (r"\b[Tt]he bot's", "my"),
    (r"\b(on|let|to|for|by|at) the bot\b", r"\1 me"),
    (r"\bthe bot (never attack|eat|keep|leave)s\b", r"I \1"),
    (r"\bthe bot does\b", "I do"),
    (r"\b[Tt]he bot has\b", "I have"),
    (r"\b[Tt]he bot does\b", "I do"),
    (r"\b[Tt]he bot\b", "I"),
    (r"\byou (have|lack)\b", r"I \1"),
)
_NAME = r"#[a-z]\w*|\b[a-z]+(?:_[a-z]+)+\b"
_COUNTED = re.compile(rf"(?:\b(?<!/)(\d+) (more )?|\b(no|no more|many|the|an?) )?({_NAME})")


def for_player(text: str) -> str:
    """Without what only a model could act on, and with the game's names in plain words. Quotations stay as they are."""
    pieces = _QUOTED.split(text)
    quotes = iter(pieces[1::2])
    sentences = [_reworded(sentence) for sentence in _SENTENCE_END.split('""'.join(pieces[::2])) if sentence]
    kept = []
    for sentence in sentences:
        restored = re.sub('""', lambda _: next(quotes, '""'), sentence)
        if not _JARGON.search(sentence):
            kept.append(restored)
    return ". ".join(kept)


def of_failure(message: str, cause: Cause | None) -> str:
    """A failure's first sentence is its cause. The rest tells the model what to try, so a player is told otherwise."""
    why = for_player(_SENTENCE_END.split(message)[0]) or "what I tried did not work"
    return f"{why}. {ADVICE[cause or Cause.REFUSED]}"


def _reworded(sentence: str) -> str:
    for pattern, replacement in _REWRITES:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence if _JARGON.search(sentence) else _COUNTED.sub(_named, sentence)


def _named(found: re.Match[str]) -> str:
    count, more, article, name = found.groups()
    rules = load_rules()
    if name[0] != "#" and not any(
        name in known for known in (rules.items, rules.blocks, rules.mobs, BIOMES, DIMENSIONS)
    ):
        return found[0]  # a player's name, or a place's
    if count:
        words = so_many(int(count), name)
        return f"{count} more {plural(name) if count != '1' else singular(name)}" if more else words
    if progress := re.search(r"/(\d+) $", found.string[: found.start()]):
        return singular(name) if progress[1] == "1" else plural(name)
    if found.string[: found.start()].endswith("there is "):
        return f"{article + ' ' if article else ''}{singular(name)}"
    many = (article or "").startswith(("no", "many")) or (name[0] == "#" and article not in ("a", "an"))
    return f"{article + ' ' if article else ''}{plural(name) if many else singular(name)}"
