"""Keeping clear of a sea of lava: the way round it, on a coarse chart, and the brinks over it."""

import heapq
import math
from itertools import product

from minebrain.body import Body
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.world import Blocks, Pos
from minebrain.world.collision import SAFE_FALL

SQUARE = 8  # blocks
AHEAD = 5  # squares to the next waypoint
BRIDGING, UNCHARTED = 7.0, 1.3  # times the cost of land
MAX_SQUARES = 4000  # that one search may expand
BRINK = 12.0  # ticks that a path is charged for a cell from which one blow or slip is deadly

Square = tuple[int, int]
_STEPS = [(x, z, math.hypot(x, z)) for x, z in product((-1, 0, 1), repeat=2) if x or z]


class LavaChart(dict[tuple[str, int, int], bool]):
    """By dimension and square, of those that were ever in sight: whether it is open lava."""


def has_lava_sea(blocks: Blocks) -> bool:
    return blocks.facts.sea == "lava"


def is_brink(terrain: NavGrid, feet: int) -> bool:
    """Whether a step to some side ends in lava, or in a fall that hurts."""
    for side in SIDES:
        cell = feet + side
        for _ in range(SAFE_FALL + 2):
            if terrain[cell].lava:
                return True
            if terrain[cell].water or not terrain[cell].free:
                break
            cell -= UP
        else:
            return True
    return False


def by_the_shore(body: Body, start: Pos, end: Pos) -> tuple[Pos | None, float]:
    """Where to head for, or None if that is the end itself; and about how many blocks of walking the way is worth."""
    blocks, chart, level = body.blocks, body.scratch(LavaChart), body.blocks.facts.sea_level
    first, last = ((at.x // SQUARE, at.z // SQUARE) for at in (start, end))

    def middle(square: Square) -> Pos:
        return Pos(square[0] * SQUARE + SQUARE // 2, level - 1, square[1] * SQUARE + SQUARE // 2)

    def price(square: Square) -> float:
        if (key := (blocks.dimension, *square)) not in chart:
            if (name := blocks.name(middle(square))) is None:
                return UNCHARTED
            chart[key] = name == "lava"
        return BRIDGING if chart[key] else 1

    costs, before, queue = {first: 0.0}, {first: first}, [(0.0, 0.0, first)]
    for _ in range(MAX_SQUARES):
        _, cost, square = heapq.heappop(queue)
        if square == last:
            break
        for dx, dz, length in _STEPS if cost == costs[square] else ():
            to = square[0] + dx, square[1] + dz
            if (through := cost + length * price(to)) < costs.get(to, math.inf):
                costs[to], before[to] = through, square
                heapq.heappush(queue, (through + UNCHARTED * math.dist(to, last), through, to))
    else:
        return None, math.dist(start, end)
    way = [last]
    while way[-1] != first:
        way.append(before[way[-1]])
    return (middle(way[-1 - AHEAD]) if len(way) > AHEAD + 1 else None), costs[last] * SQUARE
