"""The built-in blueprints. Each has its entrance in the south, and is turned to suit its site."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from minebrain.building.blueprint import Blueprint, drawn
from minebrain.building.checks import check_buildable
from minebrain.building.pieces import AIR, Piece, variety
from minebrain.building.shapes import Drawing
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS
from minebrain.world import Pos

Size = tuple[int, int, int]  # the width, the length, and the height of the walls
SIDES = ("width", "length", "height")
LEAST_WITH_WINDOWS = 5  # blocks a side
WINDOW_GAP, TORCH_GAP = 3, 6


@dataclass(frozen=True, slots=True)
class HouseStyle:
    storeys: int = 1
    windows: str | None = None  # of fence, if none is named
    lit: bool = False


def _fitting(plan: Drawing, wall: Piece, shape: str) -> Piece:
    """A door, fence or gate of the wall's own wood, or else of any."""
    wooden = wall.block.endswith(("_planks", "_log"))
    return Piece((wooden and variety(plan.rules, wall.block, shape)) or variety(plan.rules, "#planks", shape) or "")


def _room(plan: Drawing, wall: Piece, width: int, length: int, height: int) -> None:
    plan.walls((0, 0, 0), (width - 1, height - 1, length - 1), wall)
    door = _fitting(plan, wall, "door").having(facing="north")
    plan.box((width // 2, 0, length - 1), (width // 2, 1, length - 1), door)


def _house(plan: Drawing, wall: Piece, width: int, length: int, storey: int, style: HouseStyle | None = None) -> None:
    style = style or HouseStyle()
    east, south, height = width - 1, length - 1, style.storeys * (storey + 1) - 1
    plan.box((1, -1, 1), (east - 1, -1, south - 1), wall)
    plan.box((width // 2, -1, south), (width // 2, -1, south), wall)
    _room(plan, wall, width, length, height)
    if log := variety(plan.rules, wall.block, "log"):
        for x, z in product((0, east), (0, south)):
            plan.box((x, 0, z), (x, height - 1, z), Piece(log).having(axis="y"))
    for floor in range(0, height, storey + 1):
        if floor:
            plan.box((1, floor - 1, 1), (east - 1, floor - 1, south - 1), wall)
            plan.box((1, 0, south - 1), (1, floor - 1, south - 1), Piece("ladder").having(facing="north"))
        if min(width, length) >= LEAST_WITH_WINDOWS:
            pane = Piece(style.windows) if style.windows else _fitting(plan, wall, "fence")
            for x, z in _windows(width, length, upstairs=floor > 0):
                plan.box((x, floor + 1, z), (x, floor + 1, z), pane)
        for x, z, facing in _torches(width, length) if style.lit else ():
            if plan.cells[Pos(0 if facing == "east" else east, y := floor + min(storey - 1, 2), z)] == wall:
                plan.box((x, y, z), (x, y, z), Piece(f"wall_{ITEMS.torch}").having(facing=facing))
    plan.roof((0, height, 0), (east, height, south), wall, eaves=height > 2)


def _windows(width: int, length: int, upstairs: bool) -> list[tuple[int, int]]:
    """One in the middle of each wall but the door's, and more in a long one."""
    xs, zs = ([n for n in range(2, side - 2) if (n - side // 2) % WINDOW_GAP == 0] for side in (width, length))
    return [*product((0, width - 1), zs), *product(xs, (0, length - 1) if upstairs else (0,))]


def _torches(width: int, length: int) -> list[tuple[int, int, str]]:
    """On the side walls from the door's end on, so that a longer house keeps them; none at the ladder."""
    east = [(width - 2, z, "west") for z in range(length - 2, 0, -TORCH_GAP)]
    return east + [(1, z, "east") for z in range(length - 2 - TORCH_GAP // 2, 0, -TORCH_GAP)]


def _shelter(plan: Drawing, wall: Piece, width: int, length: int, height: int) -> None:
    _room(plan, wall, width, length, height)
    plan.box((0, height, 0), (width - 1, height, length - 1), wall)


def _wall(plan: Drawing, wall: Piece, width: int, length: int, height: int) -> None:
    plan.box((0, 0, 0), (width - 1, height - 1, length - 1), wall)


def _tower(plan: Drawing, wall: Piece, width: int, length: int, height: int) -> None:
    top = height - 1
    _room(plan, wall, width, length, top + 1)
    plan.box((0, top, 0), (width - 1, top, length - 1), wall)
    plan.box((1, top + 1, 1), (width - 2, top + 2, length - 2), AIR)
    plan.box((width // 2, 0, 1), (width // 2, top, 1), Piece("ladder").having(facing="south"))
    for x, z in product(range(width), range(length)):
        if x in (0, width - 1) or z in (0, length - 1):
            plan.box((x, top + 1, z), (x, top + 1, z), AIR if (x + z) % 2 else wall)


def _bridge(plan: Drawing, wall: Piece, width: int, length: int, height: int) -> None:
    plan.box((0, 0, 0), (width - 1, 0, length - 1), wall)
    plan.box((0, 1, 0), (width - 1, 2, length - 1), AIR)
    if width >= 3:
        for x in (0, width - 1):
            plan.box((x, 1, 0), (x, height, length - 1), _railing(plan, wall) or wall)


def _pen(plan: Drawing, wall: Piece, width: int, length: int, height: int) -> None:
    railing = _railing(plan, wall)
    height = height if railing else max(height, 2)  # animals jump one full block
    plan.box((0, 0, 0), (width - 1, 1, length - 1), AIR)
    plan.walls((0, 0, 0), (width - 1, height - 1, length - 1), railing or wall)
    x, z = width // 2, length - 1
    plan.box((x, 1, z), (x, height, z), AIR)
    plan.box((x, 0, z), (x, 0, z), _fitting(plan, wall, "fence_gate").having(facing="north"))


def _railing(plan: Drawing, wall: Piece) -> Piece | None:
    if wall.like(plan.rules).tall:
        return wall
    name = variety(plan.rules, wall.block, "fence") or variety(plan.rules, wall.block, "wall")
    return Piece(name) if name else None


@dataclass(frozen=True, slots=True)
class BuildingKind:
    draw: Callable[[Drawing, Piece, int, int, int], None]
    material: str
    size: Size
    least: Size


KINDS = {
    "house": BuildingKind(_house, "#planks", (5, 5, 3), (3, 3, 2)),
    "shelter": BuildingKind(_shelter, "#planks", (4, 4, 2), (3, 3, 2)),
    "wall": BuildingKind(_wall, "cobblestone", (1, 8, 3), (1, 1, 1)),
    "tower": BuildingKind(_tower, "cobblestone", (5, 5, 8), (3, 4, 4)),
    "bridge": BuildingKind(_bridge, "#planks", (3, 12, 1), (1, 3, 1)),
    "pen": BuildingKind(_pen, "#planks", (7, 7, 1), (3, 3, 1)),
}


@lru_cache(maxsize=32)
def built_in(rules: Rules, name: str, material: str, size: Size, style: HouseStyle | None = None) -> Blueprint:
    kind, wall = KINDS[name], Piece(material)
    for side, given, least in zip(SIDES, size, kind.least, strict=True):
        if given < least:
            raise BadInput(f"A {name} needs a {side} of at least {least}. Make it larger.")
    block = wall.like(rules)
    if block.falls or not (block.full_cube or (block.tall and name in ("wall", "pen"))):
        raise BadInput(f"A {name} cannot be made of {material}. Choose a full block that does not fall.")
    plan = Drawing(rules)
    if style is None:
        kind.draw(plan, wall, *size)
    elif (style.windows or style.storeys > 1) and min(size[:2]) < LEAST_WITH_WINDOWS:
        raise BadInput(f"A house with windows or storeys needs sides of at least {LEAST_WITH_WINDOWS}. Make it larger.")
    else:
        _house(plan, wall, *size, style)
    blueprint = drawn(rules, plan.cells, spans=name == "bridge")
    check_buildable(rules, blueprint)
    return blueprint
