"""Where a boat floats, and what must hold before one is rowed."""

from collections.abc import Iterator
from functools import cache, partial

from minebrain.rules.knowledge import ITEMS
from minebrain.world.collision import StateAt
from minebrain.world.geometry import Pos, Vec
from minebrain.world.preconditions import check_reach, check_sight
from minebrain.world.primitives import Cause, Failure, RideBoat

TICKS_A_BLOCK = 2.5  # vanilla's 8 blocks a second
DRAUGHT = 0.52  # the height of a boat's bottom in the water's top cell
ELBOW_ROOM = 1.0  # half a boat and half a body


def floats(state_at: StateAt, at: Pos) -> bool:
    """On the surface. A boat is wider than a cell, so the cells around must be clear too, even of lily pads."""
    x, y, z = at
    if state_at(x, y, z).fluid != "water" or state_at(x, y + 1, z).fluid or state_at(x, y + 2, z).boxes:
        return False
    return not any(state_at(x + dx, y + up, z + dz).boxes for up in (0, 1) for dx in (-1, 0, 1) for dz in (-1, 0, 1))


def course(start: Pos, end: Pos) -> Iterator[Pos]:
    """The cells of the straight line, about a block apart, without the first."""
    dx, dz = end.x - start.x, end.z - start.z
    steps = max(abs(dx), abs(dz))
    return (start.offset(round(dx * step / steps), 0, round(dz * step / steps)) for step in range(1, steps + 1))


def open_water(state_at: StateAt, start: Pos, towards: Pos) -> Pos:
    """How far a boat gets on the straight line."""
    end, is_open = towards._replace(y=start.y), cache(partial(floats, cache(state_at)))
    while True:  # the line to a nearer end is not quite the same line
        reached = start
        for cell in course(start, end):
            if not is_open(cell):
                break
            reached = cell
        if reached == end:
            return end
        end = reached


def check_row(state_at: StateAt, feet: Vec, held: str | None, row: RideBoat) -> str:
    """Returns the boat."""
    if held is None or held not in ITEMS.boats:
        raise Failure(Cause.MISSING_ITEM, f"the hand holds {held or 'nothing'}, which is no boat", held)
    check_reach(feet, row.start)
    if not floats(state_at, row.start) or open_water(state_at, row.start, row.end) != row.end:
        raise Failure(Cause.BLOCKED, f"there is no open water all the way from {row.start} to {row.end}", held)
    if max(abs(row.start.x + 0.5 - feet.x), abs(row.start.z + 0.5 - feet.z)) < ELBOW_ROOM:
        raise Failure(Cause.BLOCKED, f"the bot is in the way of a boat at {row.start}", held)
    check_sight(state_at, feet, row.start)
    return held
