"""Reads the rule data that `tools/rule_data` writes: one base version, and each other as a difference."""

import json
import re
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import Any

from minebrain.errors import BadInput
from minebrain.rules.facts import (
    Armor,
    Block,
    Cutting,
    Deposit,
    Drop,
    Food,
    Ingredient,
    Item,
    Mob,
    Options,
    Recipe,
    Smelting,
    Tool,
)
from minebrain.rules.groups import groups
from minebrain.rules.rulebook import Rules
from minebrain.rules.states import Box, Shape, StateLayout
from minebrain.text import one_line

DEFAULT_VERSION = "1.21.4"
SMELTING_TICKS = 200

_FOLDER = Path(__file__).parent / "data"
_SECTIONS = ("tags", "items", "blocks", "recipes", "smeltings", "cuttings", "mobs", "deposits")
_Json = dict[str, Any]
_BLOCK_DEFAULTS: _Json = {"solid": False, "full_cube": False, "natural": False}


def load_rules(version: str = DEFAULT_VERSION) -> Rules:
    """The rules in force in that version: those of the latest shipped one that is not newer, or else the oldest."""
    oldest, *later = shipped_versions()
    return _load([oldest, *(shipped for shipped in later if _numbers(shipped) <= _numbers(version))][-1])


@cache
def shipped_versions() -> tuple[str, ...]:
    """Each version in which the rules changed, the oldest first."""
    return tuple(sorted((path.stem for path in _FOLDER.glob("[0-9]*.json")), key=_numbers))


def _numbers(version: str) -> list[int]:
    if not (match := re.match(r"\d{1,3}(\.\d{1,3}){1,2}", version)):
        raise BadInput(f"'{one_line(version, 40)}' is not a Minecraft version. Write it like {DEFAULT_VERSION}.")
    return [int(part) for part in match[0].split(".")]


def _read(version: str) -> _Json:
    data: _Json = json.loads((_FOLDER / f"{version}.json").read_bytes())
    if not data["parent"]:
        return data
    parent = _read(data["parent"])
    return {
        section: {name: entry for name, entry in sorted((parent[section] | data[section]).items()) if entry is not None}
        for section in _SECTIONS
    }


@cache
def _load(version: str) -> Rules:
    data = _read(version)
    tags = {tag: tuple(members) for tag, members in data["tags"].items()}

    @cache
    def options(cell: str) -> Options:
        return () if cell == "." else tags[cell[1:]] if cell[0] == "#" else tuple(cell.split("|"))

    def recipe(output: str, count: int, grid: list[str] | str) -> Recipe:
        lines = [grid] if isinstance(grid, str) else grid
        return _recipe(output, count, lines is grid, [tuple(map(options, line.split())) for line in lines])

    block_names = sorted(data["blocks"], key=lambda name: name != "air")
    items = {name: _item(name, fields) for name, fields in data["items"].items()}
    return Rules(
        version=version,
        items=items,
        blocks={name: _block(index, name, data["blocks"][name]) for index, name in enumerate(block_names)},
        mobs={name: Mob(name, **fields | _drops(fields)) for name, fields in data["mobs"].items()},
        tags=tags | groups(items, tags),
        recipes={name: tuple(recipe(name, *entry) for entry in entries) for name, entries in data["recipes"].items()},
        smeltings={
            name: tuple(Smelting(name, tuple(inputs), SMELTING_TICKS) for inputs in entries)
            for name, entries in data["smeltings"].items()
        },
        deposits=tuple(_deposit(name, entry) for name, entries in data["deposits"].items() for entry in entries),
        cuttings=tuple(Cutting(output, n, name) for name, cuts in data["cuttings"].items() for output, n in cuts),
        state_layouts=partial(_state_layouts, version),
    )


def _state_layouts(version: str) -> dict[str, StateLayout]:
    data = json.loads((_FOLDER / "states.json").read_bytes())

    @cache
    def shape(number: int) -> Shape:
        boxes = filter(None, data["shapes"][str(number)].split(","))
        return tuple(Box(*[float(sixteenths) / 16 for sixteenths in box.split()]) for box in boxes)

    @cache
    def layout(name: str) -> StateLayout:
        entry = data["layouts"][name]
        properties = {key: values.split() for key, values in entry["properties"].items()}
        return StateLayout(properties, entry["default"], list(map(shape, entry["shapes"])))

    return {block: layout(name) for block, name in (data["blocks"] | data["versions"].get(version, {})).items()}


def _item(name: str, fields: _Json) -> Item:
    for key, part in (("tool", Tool), ("food", Food), ("armor", Armor)):
        if key in fields:
            fields[key] = part(*fields[key])
    return Item(name, **fields)


def _block(index: int, name: str, fields: _Json) -> Block:
    fields["harvest_tools"] = frozenset(fields.get("harvest_tools", "").split())
    return Block(index, name, **_BLOCK_DEFAULTS | fields | _drops(fields))


def _drops(fields: _Json) -> _Json:
    return {key: tuple(Drop(*drop) for drop in listed) for key, listed in fields.items() if key.endswith("drops")}


def _deposit(block: str, fields: list[Any]) -> Deposit:
    size, attempts, min_y, max_y, triangular, discard, *biomes = fields
    return Deposit(block, size, attempts, min_y, max_y, triangular, discard, frozenset(*biomes))


def _recipe(output: str, count: int, shaped: bool, rows: list[tuple[Options, ...]]) -> Recipe:
    cells = [cell for row in rows for cell in row if cell]
    if not shaped:
        width = 1 if len(cells) == 1 else 2 if len(cells) <= 4 else 3
        padded = (*cells, *[()] * (-len(cells) % width))
        rows = [padded[start : start + width] for start in range(0, len(padded), width)]
    ingredients = tuple(Ingredient(options, times) for options, times in Counter(cells).items())
    return Recipe(output, count, shaped, tuple(rows), ingredients, needs_table=max(len(rows), len(rows[0])) > 2)
