"""Orders in plain English, read in code. An order is read only when every word of it is accounted for."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, product, takewhile

from rapidfuzz import fuzz, process

from minebrain.errors import BadInput
from minebrain.language.clauses import RULES, NoRule, read_line, verbs
from minebrain.language.corrections import correction_in, only_apologises, rewordings
from minebrain.language.lexicon import (
    FUNCTION_WORDS,
    NEGATIONS,
    PRONOUNS,
    REMARKS,
    Word,
    trimmed,
    without_courtesy,
    words_of,
)
from minebrain.language.order import Context, NearMiss, NotAnOrder, NotYet, PlayerOrder, Speaker, Unreadable
from minebrain.language.questions import is_question
from minebrain.language.spelling import slips, unknown_words
from minebrain.language.times import A_TIME, NEED_A_MODEL
from minebrain.language.verbs import FAMILIES
from minebrain.planning.goal import MAX_TITLE
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import tracker_registry
from minebrain.rules import Rules
from minebrain.rules.lookup import UnknownName
from minebrain.text import listed, one_line

__all__ = [
    "EXAMPLES", "Context", "NearMiss", "NotAnOrder", "NotYet", "Speaker", "Unreadable", "examples", "read_correction",
    "read_goal", "spelt_out",
]  # fmt: skip

EXAMPLES = '"craft an iron pickaxe", "get 10 oak logs and a chest", "kill 2 cows" or "go to 10 64 -20"'
MAX_TYPOS = 2  # in a line
MAX_RESPELLINGS = 12
ALIKE = 75  # percent, for a name to be offered in place of another
MAX_OFFER = 80  # characters, so that what is offered is shown whole

_JOINTS = FUNCTION_WORDS - PRONOUNS | {"so", "while", "when", "until", "i", "im", "we", "its", "like"}
_NO_END = FUNCTION_WORDS - PRONOUNS - {"me", "us", "here", "up", "down", "away", "back", "inside", "everything"}
_NOT_TOLD = frozenset(("i", "we", "you", "u", "he", "she", "they", "to", "a", "the", "my", "your", "and", "then", "go"))
_OWN_PLANS = NEGATIONS | {"ill", "will", "id", "would", "gonna", "going", "wanna", "can", "could", "should", "might"}
_TRACKERS = tracker_registry()
_AGAIN = re.compile(r"(?i)(?:do (?:it|that) |same )?again(?: please| pls)?[.!]*")


def read_goal(text: str, rules: Rules, speaker: Speaker | None = None) -> Tracker:
    """The goal's condition. Raises Unreadable, or the error of a name that is unknown or could mean two things."""
    if len(text) > MAX_TITLE:
        raise BadInput(f"The goal is longer than the limit of {MAX_TITLE} characters. Split it into several goals.")
    text, speaker = one_line(text), speaker or Speaker()
    text = spelt_out(text, speaker)
    try:
        condition, order = _read(text, rules, speaker)
    except NearMiss as miss:
        if any(word in ("and", ",", "then") and after in verbs() for word, after in pairwise(trimmed(words_of(text)))):
            raise Unreadable(str(miss)) from None  # its offer is of one clause, and a yes would drop the others
        raise
    except NotAnOrder:
        if is_question(text) or not (offer := _first_read(_endings(text), rules, speaker)):
            raise
        raise NearMiss(f'I did not follow all of that. The nearest that I can do is "{offer}".', offer) from None
    except (NoRule, UnknownName) as error:
        mended = _respelt(text, rules, speaker)
        if not (mended and speaker.chat):
            raise _explained(error, text, mended, rules, speaker) from None
        condition, order = _read(mended, rules, speaker)
    context = speaker.context
    spoken_of = [replace(thing, gained=False) for thing in order.spoken_of]  # the next order has got nothing yet
    context.last_order, context.spoken_of_before, context.spoken_of = order.text, context.spoken_of, spoken_of
    return condition


def spelt_out(text: str, speaker: Speaker) -> str:
    """ "Again" stands for the last order."""
    return (_AGAIN.fullmatch(text) and speaker.context.last_order) or text


def read_correction(text: str, rules: Rules, speaker: Speaker) -> tuple[str, Tracker] | None:
    """The speaker's last order as the line corrects it, in words and as a condition. None if it is no correction."""
    context = speaker.context
    if not context.last_order or len(text) > MAX_TITLE or (new := correction_in(text := one_line(text))) is None:
        return None
    before = replace(speaker, context=replace(context, spoken_of=context.spoken_of_before))
    whole, last = text[new[0].span[0] : new[-1].span[1]], context.last_order
    is_whole = new[0] in verbs() and _reading(whole, rules, speaker) is not None
    if is_whole and only_apologises(text):
        return None
    if is_whole and len(new) == 2 and new[0] == words_of(last)[0]:
        new = new[1:]  # "get birch instead" keeps the amount
    elif is_whole:
        return whole, read_goal(whole, rules, speaker)
    options: list[str] = []
    if read := _reading(last, rules, before):
        for old in read[1].slots:
            lines = (last[: old[0].span[0]] + words + last[old[-1].span[1] :] for words in rewordings(old, new, rules))
            options += islice((line for line in lines if _is_like(line, read[1], before)), 1)
        if len(options) > 1 and len(read[1].earlier) > 1:
            raise Unreadable("I cannot tell which part of the order to change. Say all of it again.")
    if not options:
        return (whole, read_goal(whole, rules, speaker)) if is_whole else None
    context.spoken_of = context.spoken_of_before
    return options[0], read_goal(options[0], rules, speaker)


def examples() -> dict[str, list[str]]:
    """Orders that are read, by family."""
    return {family.title: [text for rule in family.rules for text in rule.examples] for family in reversed(FAMILIES)}


def _read(text: str, rules: Rules, speaker: Speaker) -> tuple[Tracker, PlayerOrder]:
    order = PlayerOrder(text, rules, speaker, speaker.context.spoken_of, read_line)
    condition = read_line(words_of(text), order)
    try:
        return _TRACKERS.read(condition, rules), order
    except BadInput as error:  # the player wrote words, and never saw the tracker's parts
        raise BadInput(re.sub(r"^(?:of\.\d+: )+", "", str(error))) from None


def _reading(text: str, rules: Rules, speaker: Speaker) -> tuple[Tracker, PlayerOrder] | None:
    with suppress(BadInput):
        return _read(text, rules, speaker)
    return None


def _is_like(text: str, last: PlayerOrder, speaker: Speaker) -> bool:
    """Whether it reads as the same kind of order, with no word taken for the name of a place or a player."""
    if (read := _reading(text, last.rules, speaker)) is None:
        return False
    players = {str(part["player"]).casefold() for part in map(dict, read[0].parts()) if part.get("player")}
    known = {*words_of(last.text), *speaker.context.places, *map(str.casefold, speaker.context.players)}
    known.add((speaker.name or "").casefold())
    return known.issuperset([*players, *unknown_words(words_of(text), last.rules)])


def _respelt(text: str, rules: Rules, speaker: Speaker) -> str | None:
    """The line with its typos mended, where that gives one reading and no other."""
    typos = {word: found for word in _unknown(text, rules, speaker)[: MAX_TYPOS + 1] if (found := slips(word, rules))}
    if not 0 < len(typos) <= MAX_TYPOS or len(spellings := list(product(*typos.values()))) > MAX_RESPELLINGS:
        return None
    lines = (_with(text, dict(zip(typos, spelling, strict=True))) for spelling in spellings)
    readings = {str(read[0].to_json()): line for line in lines if (read := _reading(line, rules, speaker))}
    return next(iter(readings.values())) if len(readings) == 1 else None


def _unknown(text: str, rules: Rules, speaker: Speaker) -> list[Word]:
    names = {*" ".join(speaker.context.places).split(), *map(str.casefold, speaker.context.players)}
    return [word for word in unknown_words(words_of(text), rules) if word not in names]


def _with(text: str, changes: dict[Word, str]) -> str:
    for word in sorted(changes, key=lambda word: word.span, reverse=True):
        text = text[: word.span[0]] + changes[word] + text[word.span[1] :]
    return " ".join(text.split())


def _explained(error: BadInput, text: str, mended: str | None, rules: Rules, speaker: Speaker) -> BadInput:
    """Names the words that are not known, and the nearest order that would work."""
    words, unknown = words_of(text), _unknown(text, rules, speaker)
    misnamed = error if isinstance(error, UnknownName) and {"build", "construct"}.isdisjoint(words) else None
    if when := A_TIME.search(text):
        return Unreadable(f'I cannot keep to "{when[0]}". {NEED_A_MODEL}')
    if misnamed and not speaker.chat:
        return misnamed
    if unknown:
        why = "I do not know " + listed([f'"{one_line(word, 30)}"' for word in dict.fromkeys(unknown[:4])], "or")
    elif misnamed:
        why = f'I know no {misnamed.kind} called "{one_line(misnamed.text, 40)}"'
    else:
        why = "I know each word, but not what they mean together"
    opening = "" if speaker.chat else f'Cannot read the goal "{one_line(text, 80)}". '
    if NEGATIONS.intersection(words):  # what is nearest to a ban is its opposite
        return Unreadable(f"{opening}{why}. Say what I am to do.")
    offer = mended or _first_read(_near(misnamed, text, unknown), rules, speaker)
    nearest = offer or next(line for line in _examples_like(text) if _reading(line, rules, speaker))
    message = f'{opening}{why}. The nearest that I can do is "{one_line(nearest, MAX_OFFER)}".'
    return NearMiss(message, offer) if offer else Unreadable(message)


def _first_read(lines: Iterator[str], rules: Rules, speaker: Speaker) -> str | None:
    short = islice((line for line in lines if len(line) <= MAX_OFFER), MAX_RESPELLINGS)
    return next((line for line in short if _reading(line, rules, speaker)), None)


def _endings(text: str) -> Iterator[str]:
    """The line from each verb on, unless it is denied or is what someone else does: "I will go and get wood"."""
    words = trimmed(words_of(text))
    for index in range(1, len(words) - 1):
        before = list(takewhile(",".__ne__, reversed(words[:index])))
        told = not before or (before[0] not in _NOT_TOLD and _OWN_PLANS.isdisjoint(before))
        if told and words[index] in verbs() - REMARKS and words[index + 1] not in ("is", "was", "are"):
            yield text[words[index].span[0] : words[-1].span[1]]


def _beginnings(text: str, unknown: list[Word]) -> Iterator[str]:
    """The line up to each word that may begin what was not understood, the longest first."""
    words = trimmed(words_of(text))
    for index in range(len(words) - 1, 1, -1):
        if (words[index] in _JOINTS or words[index] in unknown) and words[index - 1] not in _NO_END:
            yield text[words[0].span[0] : words[index - 1].span[1]]


def _near(misnamed: UnknownName | None, text: str, unknown: list[Word]) -> Iterator[str]:
    """The player's own words, changed as little as may be."""
    if misnamed and (unknown or " " in misnamed.text):  # "help" is no slip for "kelp"
        names = (name.lstrip("#").replace("_", " ") for name in misnamed.nearest)
        yield from (text.casefold().replace(misnamed.text, n) for n in names if fuzz.ratio(n, misnamed.text) >= ALIKE)
    yield without_courtesy(_with(text, dict.fromkeys(unknown, "")))
    yield from sorted([*_beginnings(text, unknown), *_endings(text)], key=len, reverse=True)


def _examples_like(text: str) -> Iterator[str]:
    words, known = words_of(text), [example for rule in RULES for example in rule.examples]
    alike = [example for example, *_ in process.extract(text.casefold(), known, scorer=fuzz.ratio, limit=None)]
    yield from sorted(alike, key=lambda example: example.split()[0] not in words)
