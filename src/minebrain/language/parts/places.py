"""Places, chests and players."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile

from minebrain.actions.registry import Json
from minebrain.actions.where import STRUCTURES
from minebrain.body.home import noun_of
from minebrain.errors import BadInput
from minebrain.language.lexicon import FUNCTION_WORDS, NEGATIONS, Words
from minebrain.language.order import PlayerOrder, Unreadable
from minebrain.language.parts.buildings import material
from minebrain.language.parts.measures import DIRECTIONS
from minebrain.rules import vocabulary
from minebrain.rules.amounts import QUANTITY_WORDS
from minebrain.rules.lookup import item_meanings, read_block, root_words

HERE = "here"
_RELATIONS = {
    **dict.fromkeys(("in", "inside", "inside of", "into", "within"), "in"),
    **dict.fromkeys(("by", "at", "near", "next to", "beside", "close to"), "by"),
    **dict.fromkeys(("around", "round", "all around"), "around"),
}
_HERE = re.compile(r"(?:(?:right|over) )?here|(?:this|the) (?:area|spot|place)|where i (?:am|stand|am standing)")
_POINT = r"(?:x[=:]? ?)?(-?\d{1,8}) (?:y[=:]? ?)?(-?\d{1,4}) (?:z[=:]? ?)?(-?\d{1,8})"
_COLUMN = r"(?:x[=:]? ?)?(-?\d{1,8}) (?:z[=:]? ?)?(-?\d{1,8})"
_HEIGHT = r"(?:y(?: level)?|level|height|layer) ?[=:]? ?(-?\d{1,4})"
_OWNED = ("the", "my", "our", "your", "this", "that")
_POINTING = (
    "other", "left", "right", "middle", "top", "bottom", "upper", "lower", "second", "third", "last", "far", "big",
    "small", "double", "empty",
)  # fmt: skip
WORDS = (*" ".join(_RELATIONS).split(), "area", "spot", "level", "height", "layer", "nearby", "coords", "coordinates")


@dataclass(frozen=True, slots=True)
class PlacePhrase:
    target: str  # a name, or numbers as a tracker's `where` has them
    kind: str  # here, position, box, column, height, offset, player, structure, block, or name for a saved place
    relation: str = ""  # in, by or around
    adjective: str = ""  # "the dirt hut": no tracker can tell one building from another by it

    @property
    def where(self) -> str:
        """For a tracker's `where`."""
        if self.adjective:
            raise Unreadable(f'I cannot tell one {self.target} from another. Stand by it and say "the {self.target}".')
        if self.kind in ("box", "column", "height", "offset") or (
            self.kind in (HERE, "position") and self.relation != "around"
        ):
            return self.target
        return f"{self.relation or 'by'} {self.target}"

    @property
    def position(self) -> list[int]:
        return [int(number) for number in self.target.split()]

    @property
    def site(self) -> Json | None:
        """For a tracker that takes a saved place or a position, if it is one."""
        if self.kind == "position":
            return {"position": self.position}
        if self.kind == "name" or (self.kind == "structure" and not self.adjective):
            return {"place": self.target}
        return {} if self.kind == HERE else None


def place(words: Words, order: PlayerOrder) -> PlacePhrase | None:
    text = " ".join(words)
    if _HERE.fullmatch(text):
        return PlacePhrase(HERE, HERE)
    if text in ("nearby", "in sight", "you see", "you can see"):
        return PlacePhrase(HERE, HERE, "around")
    if text in ("inside", "indoors"):
        return PlacePhrase("house", "structure", "in")
    for size in (2, 1):
        if (relation := _RELATIONS.get(" ".join(words[:size]))) and (found := spot(words[size:], order)):
            return replace(found, relation=relation)
    return found if (found := spot(words, order)) and found.kind in ("box", "offset") else None


def spot(words: Words, order: PlayerOrder) -> PlacePhrase | None:
    text = " ".join(word for word in words if word != ",")
    if _HERE.fullmatch(text):
        return PlacePhrase(HERE, HERE)
    if found := _by_numbers(re.sub("^(?:the )?(?:coords|coordinates|position) ", "", text)):
        return found
    owned = bool(words) and words[0] in _OWNED
    name = " ".join(words[owned:])
    if name == "home" or (name == "base" and name not in (saved := order.speaker.context.places) and "home" in saved):
        return PlacePhrase("home", "name")
    if name in order.speaker.context.places:
        return PlacePhrase(name, "structure" if noun_of(name) in STRUCTURES else "name")
    if not name or NEGATIONS.intersection(words):
        return None
    if not owned and len(words) == 1 and _is_a_player(words, order) and (who := player(words, order)):
        return PlacePhrase(who, "player")
    *adjectives, noun = words[owned:]
    if noun in vocabulary.PLACES and (not adjectives or _describes(" ".join(adjectives), order)):
        return PlacePhrase(vocabulary.PLACES[noun], "structure", adjective=" ".join(adjectives))
    with suppress(BadInput):
        return PlacePhrase(read_block(order.rules, name), "block") if name not in FUNCTION_WORDS else None
    return PlacePhrase(name, "name") if not adjectives and _is_a_name(name) else None


def chest(words: Words, order: PlayerOrder) -> Json | None:
    if list(words) in (["it"], ["there"]):
        return (
            {} if any(word in vocabulary.CHESTS for word in order.text.casefold().replace(",", " ").split()) else None
        )
    if (at := next((index for index, word in enumerate(words) if word in vocabulary.CHESTS), None)) is None:
        return None
    before = list(dropwhile((*_OWNED, "a", "nearest", "nearby", "closest").__contains__, words[:at]))
    name, after = " ".join(before), words[at + 1 :]
    if after:
        found = None if name else place(after, order)
        if found is None:
            return None
        return {} if found.kind == "player" and found.target == order.speaker.name else found.site
    if name in _POINTING and name not in order.speaker.context.places:
        raise Unreadable(f'I cannot tell which is the {name} chest. Stand by it and say "this chest".')
    if name and name not in order.speaker.context.places and not (len(before) == 1 and _is_a_name(name)):
        return None
    return {"place": name} if name else {}


def player(words: Words, order: PlayerOrder) -> str | None:
    """The speaker, or a name as it was typed."""
    (word,) = words
    if word in ("me", "us"):
        return order.me
    if known := next((name for name in order.speaker.context.players if name.casefold() == word), None):
        return known
    if not re.fullmatch(r"\.?\w{1,16}", word) or not _is_a_name(word) or word in ("home", *vocabulary.CHESTS):
        return None
    return (
        None
        if word.islower() and order.typed(words) == word and item_meanings(order.rules, word)
        else order.typed(words)
    )


def known_player(words: Words, order: PlayerOrder) -> str | None:
    is_speaker = words[0] == (order.speaker.name or "").casefold()
    return player(words, order) if is_speaker or _is_a_player(words, order) else None


def new_name(words: Words, order: PlayerOrder) -> str | None:
    named = words[1:] if words[0] in _OWNED else words
    return " ".join(named) if named and FUNCTION_WORDS.isdisjoint(named) else None


def _is_a_player(words: Words, order: PlayerOrder) -> bool:
    """One who is known, or a name with a capital among words without."""
    known = [name.casefold() for name in order.speaker.context.players]
    return words[0] in ("me", "us", *known) or (order.typed(words)[0].isupper() and not order.text.isupper())


def _is_a_name(word: str) -> bool:
    taken = word in FUNCTION_WORDS or word in QUANTITY_WORDS or word in (*DIRECTIONS, *vocabulary.DIMENSIONS)
    return not taken and bool(re.fullmatch(r"\.?(?!x?\d+[xk]?$)\w[\w-]{0,39}", word))


def _describes(words: str, order: PlayerOrder) -> bool:
    """The dirt hut, the cow pen, the wheat field."""
    return bool(material(words, order.rules)) or " ".join(root_words(words)) in order.rules.mobs


def _by_numbers(text: str) -> PlacePhrase | None:
    ways = "|".join(DIRECTIONS)
    for kind, pattern, form in (
        ("position", _POINT, "{} {} {}"),
        ("box", rf"(?:from |between )?{_POINT} (?:to|and) {_POINT}", "{} {} {} to {} {} {}"),
        ("column", _COLUMN, "{} {}"),
        ("height", _HEIGHT, "y {}"),
        ("offset", rf"(\d{{1,6}})(?: blocks?)? (?:to the )?({ways})(?: of here)?", "{} {}"),
    ):
        if found := re.fullmatch(pattern, text):
            return PlacePhrase(form.format(*found.groups()), kind)
    return None
