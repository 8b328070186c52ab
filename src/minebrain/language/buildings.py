"""Goals to build something, in plain English: "a 7x5 stone house", "a wall 10 long at 0 64 0", "cabin.schem"."""

import re
from pathlib import Path

from minebrain.actions.registry import Json
from minebrain.building.files import SUFFIXES, load_blueprint
from minebrain.building.pieces import variety
from minebrain.building.text_format import packed
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.rules.names import read_block
from minebrain.text import path_from

_KINDS = {
    "house": "house|home|cabin|cottage|hut",
    "shelter": "shelter|shack",
    "wall": "wall",
    "tower": "tower|watchtower",
    "bridge": "bridge",
    "pen": "pen|paddock|corral|enclosure",
}
_SIDES = {"wide": "width", "thick": "width", "long": "length", "deep": "length", "high": "height", "tall": "height"}
# As people mean them: "stone" is what mining stone gives.
_MATERIALS = {"wood": "#planks", "wooden": "#planks", "stone": "cobblestone", "brick": "bricks", "log": "#logs"}
_PLACE = re.compile(r",? at \(?(-?\d{1,8}),? (-?\d{1,4}),? (-?\d{1,8})\)?$")
_SIZE = re.compile(r"\b(\d{1,6}) ?(?:x|×|by) ?(\d{1,6})(?: ?(?:x|×|by) ?(\d{1,6}))?\b")
_SIDE = re.compile(rf"\b(\d{{1,6}})(?:[ -]blocks?)?[ -]({'|'.join(_SIDES)})\b")
_FILLER = re.compile(
    r"\b(?:an?|the|me|us|another|new|simple|small|little|basic|plain|nice|quick|animal|and|that is|of|out|from|made"
    r"|with|using)\b|,"
)
_NOUN = re.compile(rf"\b(?:{'|'.join(f'(?P<{kind}>{nouns})' for kind, nouns in _KINDS.items())})\b")


def read_building(words: str, as_typed: str, rules: Rules, folder: Path | None) -> Json | None:
    """The structure tracker for the words after "build", if they name one. Files are read only from a `folder`."""
    tracker: Json = {"type": "structure"}
    if place := _PLACE.search(words):
        tracker["position"] = [int(number) for number in place.groups()]
        words = words[: place.start()]
    if (name := words.strip("\"'“”")).endswith(SUFFIXES):
        if folder is None:
            raise BadInput("A blueprint file can be named only on the command line or in a config.")
        path = path_from(folder, _in_its_own_case(name, as_typed))
        return tracker | {"kind": "design", "about": path.name[:200], "blueprint": packed(load_blueprint(rules, path))}
    if not (noun := _NOUN.search(words)):
        return None
    tracker["kind"] = noun.lastgroup
    if size := _SIZE.search(words):
        sides = ("length", "height", "width") if noun.lastgroup == "wall" else ("width", "length", "height")
        tracker |= {side: int(number) for side, number in zip(sides, size.groups(), strict=True) if number}
    if size and noun.lastgroup == "bridge":
        tracker["width"], tracker["length"] = sorted((tracker["width"], tracker["length"]))
    tracker |= {_SIDES[word]: int(number) for number, word in _SIDE.findall(words)}
    rest = _NOUN.sub(" ", words, count=1)
    for pattern in (_SIZE, _SIDE, _FILLER):
        rest = pattern.sub(" ", rest)
    if material := " ".join(rest.split()):
        if not (block := _material(material, rules)):
            return None
        if " with " in words and not all(rules.blocks[name].full_cube for name in rules.block_members(block)):
            return None  # "with a bed" is a wish for a model to read, not a material
        tracker["material"] = block
    return tracker


def _material(words: str, rules: Rules) -> str | None:
    if words in _MATERIALS:
        return _MATERIALS[words]
    if planks := variety(rules, re.sub(" wood(en)?$", "", words).replace(" ", "_"), "planks"):
        return planks
    try:
        return read_block(rules, words)
    except BadInput:  # likelier a wish that only a model can read than a block's name
        return None


def _in_its_own_case(folded: str, as_typed: str) -> str:
    owners = [index for index, letter in enumerate(as_typed) for _ in letter.casefold()]
    start = as_typed.casefold().rindex(folded)
    return as_typed[owners[start] : owners[start + len(folded) - 1] + 1]
