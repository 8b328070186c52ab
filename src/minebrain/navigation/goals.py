"""Where to go: a test for having arrived, and an estimate of the way there."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from minebrain.navigation.terrain import UP, NavGrid, nearest_land, surface_height
from minebrain.world import REACH, SIGHT, Blocks, Pos, Vec, reach_to, standing_in
from minebrain.world.collision import floor_height
from minebrain.world.sightlines import PLAIN_SPOTS, aim_at

# Ticks that a block of the way takes at best.
ACROSS, DOWN, UPWARD = 3.6, 3.0, 5.0
SURE_REACH = REACH - 0.4  # on a server the bot never stands quite in the middle of its cell

Estimate = Callable[[int, int, int], float]


@dataclass(frozen=True, slots=True)
class PathGoal:
    towards: Pos
    estimate: Estimate  # of the ticks from a cell; `accepts` is asked only where this is 0
    accepts: Callable[[NavGrid, Pos], bool] = lambda terrain, feet: True

    def reached(self, terrain: NavGrid, feet: Pos) -> bool:
        return self.estimate(*feet) == 0 and self.accepts(terrain, feet)


def _to_box(at: Pos, radius: int, below: int, above: int) -> Estimate:
    west, east, north, south = at.x - radius, at.x + radius, at.z - radius, at.z + radius
    low, high = at.y - below, at.y + above

    def estimate(x: int, y: int, z: int) -> float:
        across = (west - x if x < west else x - east if x > east else 0) + (
            north - z if z < north else z - south if z > south else 0
        )
        return across * ACROSS + ((low - y) * UPWARD if y < low else (y - high) * DOWN if y > high else 0)

    return estimate


def near(at: Pos, distance: float = 0) -> PathGoal:
    """The feet are within `distance` of the cell."""
    side = int(distance / 1.5 + 0.5)
    return PathGoal(at, _to_box(at, side, side, side), lambda _, feet: math.dist(feet, at) <= distance)


def about(at: Pos, radius: int) -> PathGoal:
    """Anywhere in the cube about the cell."""
    return PathGoal(at, _to_box(at, radius, radius, radius))


def in_view(at: Pos, distance: float) -> PathGoal:
    """So near, with nothing in between."""
    goal = near(at, distance)
    return PathGoal(at, goal.estimate, lambda terrain, feet: goal.accepts(terrain, feet) and sees(terrain, feet, at))


def column(blocks: Blocks, x: int, z: int, radius: int = 0) -> PathGoal:
    """At any height."""
    at = Pos(x, surface_height(blocks, x, z), z)
    return PathGoal(at, _to_box(at, radius, 10_000, 10_000))


def approaching(goal: PathGoal) -> PathGoal:
    """A few steps short of the goal, at any height."""
    estimate, level = goal.estimate, goal.towards.y
    return PathGoal(goal.towards, lambda x, y, z: max(estimate(x, level, z) - 4 * ACROSS, 0))


def in_reach(at: Pos) -> PathGoal:
    """The block can be seen and clicked, and the bot neither fills its cell nor stands on it."""

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        if (feet.x, feet.z) == (at.x, at.z) and -1 <= at.y - feet.y <= 1:
            return False
        cell = terrain.cell(feet)
        if terrain[cell + UP].water and not terrain[cell - UP].floor:
            return False  # a diver who is not standing digs too slowly for one breath
        return _touches(feet, at) or (reach_to(standing_in(feet), at) <= SURE_REACH and sees(terrain, feet, at))

    return PathGoal(at, _to_box(at, 3, 5, 3), accepts)


def placing(at: Pos, against: Pos) -> PathGoal:
    """The game measures the reach to the block that is clicked, which may lie farther than the cell."""
    goal = in_reach(at)

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        return goal.accepts(terrain, feet) and reach_to(standing_in(feet), against) <= SURE_REACH

    return PathGoal(at, goal.estimate, accepts)


def above(soil: Pos) -> PathGoal:
    """The top of the block can be clicked, which a hoe and a seed need."""
    goal = in_reach(soil)
    return PathGoal(soil, goal.estimate, lambda terrain, feet: feet.y >= soil.y and goal.accepts(terrain, feet))


def beside(at: Pos) -> PathGoal:
    """The block can be dug safely, and what it drops comes to the bot."""

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        across, rise = abs(feet.x - at.x) + abs(feet.z - at.z), at.y - feet.y
        if across == 0 and rise == -1:
            return terrain[terrain.cell(at.offset(y=-1))].floor
        if across > 1 or (across == 0 and rise < 2):
            return False
        return _touches(feet, at) or sees(terrain, feet, at)

    return PathGoal(at, _to_box(at, 1, 4, 1), accepts)


def sees(terrain: NavGrid, feet: Pos, at: Pos) -> bool:
    """Whether the block, or the inside of an empty cell, is in plain view of one who stands there."""
    height = floor_height(terrain.state_at, *feet) if terrain[terrain.cell(feet)].low else None
    stance = Vec(feet.x + 0.5, feet.y if height is None else height, feet.z + 0.5)
    return aim_at(terrain.state_at, stance, at, PLAIN_SPOTS) is not None


def _touches(feet: Pos, at: Pos) -> bool:
    across, rise = abs(feet.x - at.x) + abs(feet.z - at.z), at.y - feet.y
    return (across == 1 and rise in (0, 1)) or (across == 0 and rise == 2)


def picking_up(item: Vec) -> PathGoal:
    def accepts(_: NavGrid, feet: Pos) -> bool:
        return max(abs(feet.x + 0.5 - item.x), abs(feet.z + 0.5 - item.z)) <= 1.15 and -0.4 <= item.y - feet.y <= 1.9

    return PathGoal(item.cell, _to_box(item.cell, 1, 1, 0), accepts)


def away_from(spot: Pos, distance: int, *others: tuple[Pos, int]) -> PathGoal:
    """At least so far from the spot, and from each of the others."""
    spots = ((spot, distance), *others)

    def estimate(x: int, y: int, z: int) -> float:
        # Steep close to a spot, so that the way leads round it.
        return sum(max(far - math.dist((x, y, z), at), 0) ** 2 / far for at, far in spots) * ACROSS * 2

    return PathGoal(spot, estimate)


def outside(start: Pos, squares: Mapping[Pos, int]) -> PathGoal:
    """Clear of the squares about these spots, at any height."""

    def estimate(x: int, y: int, z: int) -> float:
        inside = (half + 1 - max(abs(x - at.x), abs(z - at.z)) for at, half in squares.items())
        return max(0, *inside) * ACROSS

    return PathGoal(start, estimate)


def surface(blocks: Blocks, start: Pos) -> PathGoal:
    """Out from under the ground: straight up, or from under a lake towards its shore."""
    height = cache(lambda x, z: surface_height(blocks, x, z))
    land = nearest_land(blocks, start, SIGHT) or start
    to_shore = _to_box(land, 2, 10_000, 10_000)

    def estimate(x: int, y: int, z: int) -> float:
        below = height(x, z) - 1 - y
        return below * UPWARD + to_shore(x, y, z) if below > 0 else 0

    return PathGoal(land, estimate)


def dry_land(start: Pos) -> PathGoal:
    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        cell = terrain.cell(feet)
        return not (terrain[cell].water or terrain[cell].lava) and terrain.holds_up(cell)

    return PathGoal(start, lambda x, y, z: 0, accepts)
