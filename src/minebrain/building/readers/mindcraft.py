"""Mindcraft's two kinds of JSON blueprint: its NPCs' `blocks`, and its construction tasks' `levels`.

Both are grids of bare names by [y][z][x]. Which way a bed lies, or what a torch hangs on, follows from the neighbours.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from minebrain.building.blueprint import check_size
from minebrain.building.pieces import AIR, CLOCKWISE, DOWN, read_piece, turned, variety
from minebrain.building.readers.blocks import Imported, State, imported
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.text import listed, one_line
from minebrain.world import AHEAD, Pos

_NO_BLUEPRINT = 'It is no Mindcraft blueprint. It needs "blocks" or "levels", with rows of block names.'


def read_mindcraft(rules: Rules, text: str) -> Imported:
    try:
        root = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"Line {error.lineno} is not valid JSON: {error.msg}. Mend it.") from None
    except (ValueError, RecursionError):
        raise BadInput(_NO_BLUEPRINT) from None
    with _well_formed():
        root = _the_blueprint(root)
        names, sunk = (level_names(root)[1], None) if "levels" in root else _blocks(root)
    return from_names(rules, names, sunk)


def level_names(blueprint: Any) -> tuple[Pos, dict[Pos, str]]:
    """A construction task's lowest corner in the world, and its names by their place from there."""
    with _well_formed():
        levels = blueprint["levels"]
        corners = [Pos(*map(int, level["coordinates"])) for level in levels]
        x, y, z = map(min, zip(*corners, strict=True))
        layers = [(at.offset(-x, -y, -z), level["placement"]) for at, level in zip(corners, levels, strict=True)]
        return Pos(x, y, z), _placed(layers)


def from_names(rules: Rules, names: dict[Pos, str], sunk: int | None) -> Imported:
    meant = {name: _meaning(rules, name) for name in set(names.values())}
    cells = {at: meant[name] for at, name in names.items()}
    return imported(rules, {at: _fitted(rules, cells, at) for at in cells}, sunk)


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise BadInput(_NO_BLUEPRINT) from None


def _the_blueprint(root: Any) -> Any:
    if "blocks" in root or "levels" in root:
        return root
    tasks = [name for name, task in root.items() if isinstance(task, dict) and "blueprint" in task]
    if len(tasks) > 1:
        examples = listed(one_line(name, 40) for name in tasks[:3])
        raise BadInput(f"It has {len(tasks)} tasks with a blueprint, such as {examples}. Save one alone.")
    return (root[tasks[0]] if tasks else root)["blueprint"]


def _blocks(root: Any) -> tuple[dict[Pos, str], int]:
    layers, sunk = root["blocks"], -int(root.get("offset") or 0)
    if abs(sunk) > len(layers):
        raise BadInput(f"Its offset is {-sunk}, for only {len(layers)} layers. Write -1 to sink a floor.")
    return _placed([(Pos(0, y, 0), layer) for y, layer in enumerate(layers)]), sunk


def _placed(layers: list[tuple[Pos, Any]]) -> dict[Pos, str]:
    """An empty name leaves the cell as it is."""
    cells: dict[Pos, str] = {}
    for corner, rows in layers:
        for z, row in enumerate(rows):
            if not isinstance(row, list):
                raise TypeError("a row is a list")
            check_size(corner.x + len(row), corner.y + 1, corner.z + z + 1)
            cells |= {corner.offset(x, 0, z): name.strip().lower() for x, name in enumerate(row) if name is not None}
    return {at: name for at, name in cells.items() if name}


def _meaning(rules: Rules, name: str) -> State:
    """A bare "planks", "door" or "bed" stands for any."""
    if "[" in name:
        piece = read_piece(rules, name)
        return piece.block, ",".join(map("=".join, piece.state))
    name = rules.current_name("_".join(name.removeprefix("minecraft:").split()))
    if name in rules.blocks:
        return name, ""
    kinds = (variety(rules, ITEMS.materials["wood"], name), f"#{name}", f"#{name}s", f"oak_{name}")
    return next((kind for kind in kinds if kind and rules.block_members(kind)), name), ""


def _fitted(rules: Rules, cells: dict[Pos, State], at: Pos) -> State:
    def is_firm(step: Pos) -> bool:
        members = rules.block_members(cells.get(at.offset(*step), (AIR.block, ""))[0])
        return bool(members) and rules.blocks[members[0]].full_cube

    name, properties = state = cells[at]
    if properties or name == AIR.block:
        return state
    if name.endswith(("_bed", "#beds")):
        lengthwise = any(cells.get(at.offset(z=side)) == state for side in (-1, 1))
        across = any(cells.get(at.offset(x=side)) == state for side in (-1, 1))
        return name, "facing=west" if across and not lengthwise else "facing=north"
    hung = name.replace(ITEMS.torch, f"wall_{ITEMS.torch}") if at.y and not is_firm(DOWN) else name
    wall = next((side for side in CLOCKWISE if is_firm(AHEAD[side])), None)
    if wall and hung in BLOCKS.placing.on_walls and hung in rules.blocks:
        return hung, f"facing={turned(wall, 2)}"
    return state
