"""How a block or an item looks in a picture. Any name has an answer, also one from a mod or a later version."""

import tomllib
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

Colour = tuple[int, int, int]

_CLAY = 0.55  # of the colour of dyed terracotta
_BARKED = ("_log", "_wood", "_stem", "_hyphae")
_GREEN = ("_leaves", "_sapling", "_propagule")


@dataclass(frozen=True, slots=True)
class Appearance:
    side: Colour
    top: Colour
    form: str = ""  # as in looks.toml; with none, its collision shape
    grain: str = ""  # likewise, or "planks" or "bark"
    fleck: Colour | None = None  # of an ore


@lru_cache(maxsize=4096)
def appearance(name: str) -> Appearance:
    look = _coloured(name)
    form, grain = (
        next((kind for kind, globs in _table()[part].items() if _matches(name, globs)), "")
        for part in ("forms", "grains")
    )
    if grain == "ore":
        rock = _coloured({"deepslate": "deepslate", "nether": "netherrack"}.get(name.partition("_")[0], "stone"))
        look = replace(rock, fleck=look.side)
    return replace(look, form=form, grain=grain or look.grain)


def _coloured(name: str) -> Appearance:
    table = _table()
    if look := _listed(name, "colours"):
        return look
    if dye := next((dye for dye in table["dyes"] if name.startswith(f"{dye}_")), None):
        colour = _colour(table["dyes"][dye])
        if name == f"{dye}_terracotta":
            red, green, blue = (
                round(a + (b - a) * _CLAY) for a, b in zip(colour, _coloured("terracotta").side, strict=True)
            )
            colour = red, green, blue
        return Appearance(colour, colour)
    if wood := next((parts for wood, parts in table["woods"].items() if f"_{wood}_" in f"_{name}"), None):
        planks, bark, leaves = (_colour(wood[part]) for part in ("planks", "bark", "leaves"))
        if name.endswith(_GREEN):
            return Appearance(leaves, leaves)
        if name.endswith(_BARKED):
            return Appearance(planks if name.startswith("stripped_") else bark, planks, grain="bark")
        return Appearance(planks, planks, grain="planks")
    return _listed(name, "materials") or Appearance(_colour(table["unknown"]), _colour(table["unknown"]))


def _listed(name: str, part: str) -> Appearance | None:
    found = next((colours.split() for globs, colours in _table()[part].items() if _matches(name, globs.split())), None)
    return Appearance(_colour(found[0]), _colour(found[-1])) if found else None


def _matches(name: str, globs: list[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


def _colour(written: str) -> Colour:
    red, green, blue = bytes.fromhex(written.removeprefix("#"))
    return red, green, blue


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "knowledge" / "looks.toml").read_text("utf-8"))
