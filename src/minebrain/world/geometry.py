"""Positions and distances."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

Facing = Literal["north", "south", "west", "east"]

REACH = 4.5  # from the eyes to the nearest point of a block
ATTACK_REACH = 3.0
EYE_HEIGHT = 1.62
KNEE = 0.8  # feet on a block that is lower than this are in its cell
TICKS_PER_SECOND = 20
TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND
TICKS_PER_DAY = 24_000
WORLD_BORDER = 30_000_000  # blocks from the middle

_new = tuple.__new__  # twice as quick as a named tuple's own


class Pos(NamedTuple):
    """A block's cell."""

    x: int
    y: int
    z: int

    def offset(self, x: int = 0, y: int = 0, z: int = 0) -> "Pos":
        return _new(Pos, (self.x + x, self.y + y, self.z + z))

    def neighbours(self) -> Iterator["Pos"]:
        x, y, z = self
        return iter([_new(Pos, (x + dx, y + dy, z + dz)) for dx, dy, dz in FACES])

    def __str__(self) -> str:
        return f"({self.x}, {self.y}, {self.z})"


class Location(NamedTuple):
    dimension: str
    pos: Pos


class Vec(NamedTuple):
    """A point: where a body's feet are."""

    x: float
    y: float
    z: float

    @property
    def cell(self) -> Pos:
        # Farmland and paths are a little lower than a full block; feet on them count as in the cell above.
        return _new(Pos, (math.floor(self.x), math.floor(self.y + 0.2), math.floor(self.z)))


FACES = (Pos(0, -1, 0), Pos(0, 0, -1), Pos(0, 0, 1), Pos(-1, 0, 0), Pos(1, 0, 0), Pos(0, 1, 0))
AHEAD: dict[Facing, Pos] = {"north": FACES[1], "south": FACES[2], "west": FACES[3], "east": FACES[4]}


def standing_in(cell: Pos) -> Vec:
    return _new(Vec, (cell.x + 0.5, cell.y, cell.z + 0.5))


def reach_to(feet: Vec, block: Pos) -> float:
    """The distance that the game compares with `REACH`."""
    x, y, z = feet.x - block.x, feet.y + EYE_HEIGHT - block.y, feet.z - block.z
    return math.hypot(max(-x, 0, x - 1), max(-y, 0, y - 1), max(-z, 0, z - 1))
