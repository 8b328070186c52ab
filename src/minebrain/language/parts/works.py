"""An earthwork in words: "a 5x5 hole 3 deep", "a tunnel north 20 blocks", "a 2 wide gravel path"."""

import re
from typing import NamedTuple

from minebrain.actions.registry import Json
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder
from minebrain.language.parts.buildings import material
from minebrain.language.parts.measures import DIRECTIONS

_DUG = {
    **dict.fromkeys(("hole", "pit", "trench", "ditch"), "dig"),
    **dict.fromkeys(("tunnel", "corridor", "passage"), "tunnel"),
    **dict.fromkeys(("stairs", "staircase", "stairway", "steps"), "stairs"),
    **dict.fromkeys(("strip mine", "branch mine", "stripmine", "mineshaft", "mine"), "mine"),
}
_LAID = {
    **dict.fromkeys(("path", "road", "pathway", "walkway", "trail"), "path"),
    **dict.fromkeys(("floor", "platform"), "floor"),
    **dict.fromkeys(("roof", "ceiling"), "roof"),
    **{kind: kind for kind in ("bridge", "wall", "fence")},
}
_SIDES = {"wide": "width", "long": "length", "deep": "height", "high": "height", "tall": "height"}
_PLAIN = r"\b(?:an?|the|another|new|some|simple|small|little|nice|straight|going|heading|that is|thats|and)\b|,"
_BLOCKS = r"(?:[ -]blocks?)?"
_MEASURES = {
    "size": r"\b(\d{1,4}) ?(?:x|×|by) ?(\d{1,4})(?: ?(?:x|×|by) ?(\d{1,4}))?\b",
    "to": r"(?:\b(?:down|up) )?\b(?:(?:to|at|until) (?:y(?: level)?|level|height|layer)|y) ?[=:]? ?(-?\d{1,4})\b",
    **{word: rf"\b(\d{{1,4}}){_BLOCKS}[ -]{word}\b" for word in _SIDES},
    "direction": rf"\b(?:(?:to|towards?) (?:the )?|due )?({'|'.join(DIRECTIONS)})(?:wards?)?\b",
    "down": r"\b(down)(?:wards?)?\b",
    "length": rf"(?:\bfor )?(?<![\w-])(\d{{1,4}}){_BLOCKS}(?![\w-])",
}
WORDS = (*" ".join((*_DUG, *_LAID)).split(), *_SIDES, "straight", "going", "heading", "until")


class Works(NamedTuple):
    kind: str
    fields: Json


def digging(words: Words, order: PlayerOrder) -> Works | None:
    found, rest = _measures(words)
    if (kind := _DUG.get(rest)) is None:
        return None
    if rest in ("trench", "ditch") and "size" not in found:
        found.setdefault("wide", ["1"])
    return _dug(kind, found)


def heading(words: Words, order: PlayerOrder) -> Works | None:
    """After a bare verb: "north 20 blocks", "down to y 11"."""
    found, rest = _measures(words)
    if rest or found.keys().isdisjoint(("direction", "down", "to")) or "straight" in words:
        return None
    return _dug("stairs" if "down" in found or "to" in found else "tunnel", found)


def bearing(words: Words, order: PlayerOrder) -> Json | None:
    """Of a mine: "north", "at y 11", "30 blocks"."""
    found, rest = _measures(words)
    return works.fields if found and not rest and (works := _dug("mine", found)) else None


def paving(words: Words, order: PlayerOrder) -> Works | None:
    found, rest = _measures(words)
    named = re.fullmatch(rf"(?:(.+) )?({'|'.join(_LAID)})(?: (?:made )?(?:out of|of|from) (.+))?", rest)
    if not named or (named[1] and named[3]) or found.keys() - {"size", "wide", "long", "high", "tall"}:
        return None
    fields = _sizes(found, ("width", "length", "height"))
    if stuff := named[1] or named[3]:
        fields["block"] = material(stuff, order.rules)
    return Works(_LAID[named[2]], fields) if all(fields.values()) else None


def _measures(words: Words) -> tuple[dict[str, list[str]], str]:
    """Each kind of measure that is said, and the words that are left. One that is said twice is left."""
    text, found = " ".join(words), {}
    for name, pattern in _MEASURES.items():
        if match := re.search(pattern, text):
            found[name] = list(filter(None, match.groups()))
            text = f"{text[: match.start()]} {text[match.end() :]}"
    return found, " ".join(re.sub(_PLAIN, " ", text).split())


def _sizes(found: dict[str, list[str]], order: tuple[str, ...]) -> Json:
    sides = dict(zip(order, map(int, found.get("size", ())), strict=False))
    return sides | {side: int(found[word][0]) for word, side in _SIDES.items() if word in found}


def _dug(kind: str, found: dict[str, list[str]]) -> Works | None:
    fields = _sizes(found, ("width", "length", "height") if kind == "dig" else ("width", "height", "length"))
    if kind == "tunnel" and ("down" in found or "to" in found):
        kind = "stairs"
    if kind == "stairs" and "deep" in found:
        fields["length"] = fields.pop("height")
    if "length" in found:
        if (side := "height" if kind == "dig" and "down" in found else "length") in fields:
            return None
        fields[side] = int(found["length"][0])
    if kind == "tunnel" and (fields.get("width"), fields.get("height")) == (2, 1):
        fields |= {"width": 1, "height": 2}  # as miners say it
    if "to" in found:
        fields["to"] = f"y {found['to'][0]}"
    if "direction" in found:
        fields["direction"] = found["direction"][0]
    return Works(kind, fields)
