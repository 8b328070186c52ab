"""A building in words: "a 7x5 stone house", "a wall 10 long", "3 huts out of spruce"."""

import re
from contextlib import suppress

from minebrain.actions.registry import Json
from minebrain.building.catalogue import KINDS
from minebrain.building.pieces import variety
from minebrain.errors import BadInput
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder
from minebrain.language.parts.measures import number
from minebrain.rules import Rules, vocabulary
from minebrain.rules.knowledge import ITEMS
from minebrain.rules.lookup import read_block, root_words

_SIDES = {"wide": "width", "thick": "width", "long": "length", "deep": "length", "high": "height", "tall": "height"}
_SIZE = re.compile(r"\b(\d{1,6}) ?(?:x|×|by) ?(\d{1,6})(?: ?(?:x|×|by) ?(\d{1,6}))?\b")
_SIDE = re.compile(rf"(?:\b(?:that is|thats|and) )?\b(\d{{1,6}})(?:[ -]blocks?)?[ -]({'|'.join(_SIDES)})\b")
_PLAIN = (
    "a",
    "an",
    "the",
    "another",
    "new",
    "simple",
    "small",
    "little",
    "lil",
    "tiny",
    "basic",
    "plain",
    "nice",
    "quick",
    "starter",
    "cozy",
)
_LARGER = {"big": 4, "large": 4, "bigger": 4, "huge": 8}  # blocks more than the usual size
_MADE_OF = re.compile(r"(?:made |built )?(?:out of|of|from|using) (?:the |your )?(.+)")
_CALLED = re.compile(r" (?:called|named) (?:the )?(['\"]?[^\W\d][\w-]{0,29}['\"]?)$")
_HOW_MANY = {"one": 1, "single": 1, "1": 1, "two": 2, "double": 2, "2": 2, "three": 3, "3": 3}
_STOREYS = re.compile(rf"(?:\bwith )?\b({'|'.join(_HOW_MANY)})[ -](?:stor(?:ey|eys|y|ies|ied)|floors?|levels?)\b")
WORDS = (
    "story",
    "storey",
    "stories",
    "storeys",
    "floor",
    "floors",
    "called",
    "named",
    *_SIDES,
    *_PLAIN,
    *_LARGER,
    "made",
    "built",
    "animal",
)


def building(words: Words, order: PlayerOrder) -> Json | None:
    """Only "of", "out of" or an adjective names its material."""
    fields: Json = {}
    several = any(word.endswith("s") and root_words(word)[0] in vocabulary.BUILDINGS for word in words[1:])
    if several and (count := number(words[:1], order)):
        fields["count"], words = count, words[1:]
    text = " ".join(words)
    if called := _CALLED.search(text):
        fields["name"], text = called[1].strip("'\""), text[: called.start()]
    if floors := _STOREYS.search(text):
        fields["storeys"], text = _HOW_MANY[floors[1]], _STOREYS.sub(" ", text, count=1)
    sizes, sides = _SIZE.findall(text), _SIDE.findall(text)
    rest = _SIDE.sub(" ", _SIZE.sub(" ", text)).replace(",", " ").split()
    roots = root_words(" ".join(rest))
    if (
        len(sizes) > 1
        or (at := next((i for i, root in enumerate(roots) if root in vocabulary.BUILDINGS), None)) is None
    ):
        return None
    kind = fields["kind"] = vocabulary.BUILDINGS[roots[at]]
    if (rest[at].endswith("s") and "count" not in fields) or ("storeys" in fields and kind != "house"):
        return None
    adjectives, after = [word for word in rest[:at] if word not in _PLAIN], " ".join(rest[at + 1 :])
    if adjectives and adjectives[0] in _LARGER:
        fields |= _larger(kind, _LARGER[adjectives.pop(0)])
    if kind == "pen":  # whom it is for only names it
        animals = [word for word in adjectives if _is_an_animal(word, order.rules)]
        adjectives = [word for word in adjectives if word not in animals]
        if (kept := re.fullmatch(r"for (?:the |my )?(\w+)", after)) and _is_an_animal(kept[1], order.rules):
            animals, after = [*animals, kept[1]], ""
        if animals or roots[at] == "coop":
            fields.setdefault(
                "name", " ".join([*root_words(" ".join(animals[:1])), "coop" if roots[at] == "coop" else kind])
            )
    fields |= _dimensions(kind, sizes[0] if sizes else ()) | {_SIDES[word]: int(size) for size, word in sides}
    made_of = _MADE_OF.fullmatch(after)
    if after and (adjectives or not made_of):
        return None
    if named := made_of[1] if made_of else " ".join(adjectives):
        if (block := material(named, order.rules)) is None:
            return None
        fields["material"] = block
    return fields


def storeys(text: str) -> int | None:
    found = _STOREYS.fullmatch(text)
    return (
        _HOW_MANY[found[1]] if found else 2 if re.fullmatch("upstairs|(second|upper) (floor|store?y)", text) else None
    )


def material(words: str, rules: Rules) -> str | None:
    """As people mean it: "stone" is what mining stone gives, and "oak" its planks."""
    if words in ITEMS.materials:
        return ITEMS.materials[words]
    if planks := variety(rules, re.sub(" wood(en)?$", "", words).replace(" ", "_"), "planks"):
        return planks
    with suppress(BadInput):
        if "tree" not in root_words(words):  # a tree house is not made of trees
            return read_block(rules, words)
    return None


def _is_an_animal(word: str, rules: Rules) -> bool:
    (root,) = root_words(word)
    return root == "animal" or (root in rules.mobs and not rules.mobs[root].hostile)


def _larger(kind: str, extra: int) -> Json:
    width, length, height = KINDS[kind].size
    if kind in ("wall", "bridge"):
        return {"length": length + 2 * extra}
    return {"width": width + extra, "length": length + extra} | ({"height": height + extra} if kind == "tower" else {})


def _dimensions(kind: str, size: tuple[str, ...]) -> Json:
    numbers = [int(side) for side in size if side]
    if kind == "bridge":
        numbers[:2] = sorted(numbers[:2])
    sides = ("length", "height", "width") if kind == "wall" else ("width", "length", "height")
    return dict(zip(sides, numbers, strict=False))
