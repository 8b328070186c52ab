"""Where a player's body fits and what it can do in one move, by the collision shapes of block states.

The body is judged in the middle of its cell and on the straight line to the next. Its cell is `Vec.cell`: on a slab,
a carpet or deep snow that is the block's own, and on farmland, a path or a chest the one above.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from minebrain.rules import BlockState
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.states import MARGIN
from minebrain.world.geometry import KNEE, Pos

StateAt = Callable[[int, int, int], BlockState]

HEIGHT = 1.8
STEP, JUMP = 0.6, 1.25  # the rise that is walked up, and the rise that is jumped
CLAMBER = 1.07  # out of water or off a ladder, where there is no jumping: a block with a carpet on it
SAFE_FALL = 3
SOFT_LANDING = 0.5  # a longer fall may trample farmland


class Obstruction(NamedTuple):
    reason: str
    at: Pos | None = None  # the block that the body would hit


def floor_height(state_at: StateAt, x: int, y: int, z: int) -> float | None:
    """Of feet that stand in the cell. None if there is no ground for them."""
    own, below = state_at(x, y, z).top, state_at(x, y - 1, z).top
    if 0 < own < KNEE:
        return y + max(own, below - 1)
    return y - 1 + below if below >= KNEE else None


def is_climbable(state_at: StateAt, x: int, y: int, z: int) -> bool:
    """An open trapdoor is too, where it continues a ladder."""
    state = state_at(x, y, z)
    if state.climbable or state.properties.get("open") != "true" or state.block.name not in BLOCKS.hatches:
        return state.climbable
    below = state_at(x, y - 1, z)
    return below.climbable and below.properties.get("facing") == state.properties["facing"]


def rest_height(state_at: StateAt, x: int, y: int, z: int) -> float | None:
    """Of feet that stay in the cell: on the ground, afloat or holding on. None if they fall."""
    height = floor_height(state_at, x, y, z)
    if height is None and (state_at(x, y, z).fluid or is_climbable(state_at, x, y, z)):
        return y
    return height


def obstruction(state_at: StateAt, start: Pos, height: float, to: Pos) -> Obstruction | None:
    """What keeps feet at `height` in `start` from getting to `to` in one move of a `Walk`."""
    x, y, z = to
    rise, sideways = y - start.y, abs(x - start.x) + abs(z - start.z)
    if abs(x - start.x) > 1 or abs(z - start.z) > 1 or rise > 1 or (sideways == 2 and rise):
        return Obstruction("that is not one move")
    rest = rest_height(state_at, x, y, z)
    end = y if rest is None else rest
    level = max(height, end)
    # Up, across and down.
    if hit := (
        (level > height and _first_hit(state_at, start, start, height + HEIGHT, level + HEIGHT))
        or (sideways and _first_hit(state_at, start, to, level, level + HEIGHT))
        or (level > end and _first_hit(state_at, to, to, end, level))
    ):
        return Obstruction("a corner is in the way" if sideways == 2 else "a block is in the way", hit)
    if rest is None:
        return Obstruction("there is nothing to stand on")
    if end - height > STEP and end - height > _greatest_rise(state_at, start, sideways):
        return Obstruction("it is too high to jump")
    if sideways and rise < 0 and not state_at(*start).fluid:
        column = [state_at(x, row, z) for row in range(y, start.y)]
        if any(state.top >= KNEE for state in column) or any(state.fluid for state in column[1:]):
            return Obstruction("a fall ends higher up")
    if not sideways and rise:
        holds = state_at(x, min(y, start.y), z).fluid or is_climbable(state_at, *start) or is_climbable(state_at, *to)
        if rise < -1 or not holds:
            return Obstruction("there is no water or ladder to climb in")
    return None


def _greatest_rise(state_at: StateAt, start: Pos, sideways: int) -> float:
    state = state_at(*start)
    if sideways == 2 or state.block.name in BLOCKS.snares:
        return STEP
    return CLAMBER if sideways and (state.fluid or is_climbable(state_at, *start)) else JUMP


def _first_hit(state_at: StateAt, start: Pos, to: Pos, low: float, high: float) -> Pos | None:
    """A block between two heights, on the way from the middle of one column to the middle of another."""
    west, east = (start.x, to.x) if start.x < to.x else (to.x, start.x)
    north, south = (start.z, to.z) if start.z < to.z else (to.z, start.z)
    rows = range(math.floor(low - 0.5), math.ceil(high))  # a fence reaches into the cell above it
    for x in range(west, east + 1):
        for z in range(north, south + 1):
            for y in rows:
                for box in state_at(x, y, z).barriers:
                    x0, y0, z0, x1, y1, z1 = box
                    if not (y + y1 > low and y + y0 < high):
                        continue
                    if x + x1 <= west + MARGIN or x + x0 >= east + 1 - MARGIN:
                        continue
                    if z + z1 <= north + MARGIN or z + z0 >= south + 1 - MARGIN:
                        continue
                    # A body walks out of what it is in already, such as sand that fell on it.
                    if not (start != to and (x, z) == (start.x, start.z) and 0 <= y - start.y <= 1 and box.is_central):
                        return Pos(x, y, z)
    return None


def has_airspace(state_at: StateAt, x: int, y: int, z: int) -> bool:
    """Whether a flying body, with its feet at the bottom of this cell, touches nothing."""
    return not (state_at(x, y, z).boxes or state_at(x, y + 1, z).boxes or state_at(x, y - 1, z).top > 1)
