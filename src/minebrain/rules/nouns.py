"""The game's names as a player says them: "an oak log", "40 oak logs", "3 raw iron"."""

import re

from minebrain.rules import vocabulary

_PLURALS = {one: many for many, one in vocabulary.IRREGULAR_PLURALS.items()} | {"torch": "torches"}
_PAIRS = ("boots", "leggings", "shears")
_TAGS = {
    "#head_armor": "helmets",
    "#chest_armor": "chestplates",
    "#leg_armor": "leggings",
    "#foot_armor": "boots",
    "#wool_carpets": "carpets",
    "#logs_that_burn": "logs",
    "#coals": "coal",
    "#fishes": "fish",
    "#smelts_to_glass": "sand",
    "#stone_tool_materials": "cobblestone",
    "#stone_crafting_materials": "cobblestone",
    "#soul_fire_base_blocks": "soul sand",
}


def plural(name: str) -> str:
    words = _TAGS.get(name) or name.lstrip("#").replace("_", " ")
    *first, last = words.split() or [""]
    if (
        last in vocabulary.MASS_NOUNS
        or last in vocabulary.SAME_IN_THE_PLURAL
        or (last.endswith("s") and last not in _PLURALS and last[-2:] != "ss")
    ):
        return words
    ending = "es" if last.endswith(("s", "x", "ch", "sh")) else "s"
    many = _PLURALS.get(last) or (last[:-1] + "ies" if re.search("[^aeiou]y$", last) else last + ending)
    return " ".join([*first, many])


def singular(name: str) -> str:
    words = _TAGS.get(name) or name.lstrip("#").replace("_", " ")
    if not name.startswith("#") or words.endswith((*_PAIRS, "ss", "stairs", "leaves")):
        return words
    return words[:-2] if words.endswith(("boxes", "ches")) else words.removesuffix("s")


def so_many(count: int, name: str) -> str:
    if count != 1:
        return f"{count:,} {plural(name)}"
    words = singular(name)
    if words.endswith(_PAIRS):
        return f"a pair of {words}"
    if words.split()[-1] in vocabulary.MASS_NOUNS or (words.endswith("s") and not words.endswith(("ss", "us"))):
        return f"1 {words}"
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
