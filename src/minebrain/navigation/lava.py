"""Keeping clear of a sea of lava: the way round it and round cliffs, on a coarse chart, and the brinks over it."""

import heapq
import math
from itertools import product

from minebrain.body import Body
from minebrain.navigation.terrain import SIDES, UP, NavGrid, surface_height
from minebrain.world import Blocks, Pos
from minebrain.world.collision import SAFE_FALL

SQUARE = 8  # blocks
AHEAD = 4  # squares to the next waypoint
BRIDGING, TUNNELLING, UNCHARTED = 8.0, 6.0, 1.8  # times the cost of open land
GENTLE, CLIMBING = (
    5,
    0.5,
)  # the rise from square to square that costs nothing, and the squares that a block more is worth
MAX_SQUARES = 4000  # that one search may expand
BRINK = 12.0  # ticks that a path is charged for a cell from which one blow or slip is deadly

Square = tuple[int, int]
Ground = tuple[int | None, float]  # the height of the feet, unless it is all rock, and the cost of crossing
_STEPS = [(x, z, math.hypot(x, z)) for x, z in product((-1, 0, 1), repeat=2) if x or z]


class CavernChart(dict[str, dict[Square, Ground]]):
    """By dimension, the squares that a search has seen."""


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
    blocks, chart = body.blocks, body.scratch(CavernChart).setdefault(body.seen.dimension, {})
    first, last = ((at.x // SQUARE, at.z // SQUARE) for at in (start, end))
    unseen: set[Square] = set()

    def ground(square: Square) -> Ground | None:
        if square not in chart and square not in unseen:
            if found := _survey(blocks, *(part * SQUARE + SQUARE // 2 for part in square)):
                chart[square] = found
            else:
                unseen.add(square)
        return chart.get(square)

    # Each with the height at which it is reached: through rock and over the unknown, the way stays level.
    costs, before, heights, queue = {first: 0.0}, {first: first}, {first: start.y}, [(0.0, 0.0, first)]
    for _ in range(MAX_SQUARES):
        _, cost, square = heapq.heappop(queue)
        if square == last:
            break
        here = heights[square] if square == first or square in chart else None
        for dx, dz, length in _STEPS if cost == costs[square] else ():
            height, price = ground(to := (square[0] + dx, square[1] + dz)) or (None, UNCHARTED)
            cliff = 0 if height is None or here is None else max(abs(height - here) - GENTLE, 0) * CLIMBING
            if (through := cost + length * price + cliff) < costs.get(to, math.inf):
                costs[to], before[to], heights[to] = through, square, heights[square] if height is None else height
                heapq.heappush(queue, (through + UNCHARTED * math.dist(to, last), through, to))
    else:
        return None, math.dist(start, end)
    way = [last]
    while way[-1] != first:
        way.append(before[way[-1]])
    if len(way) <= AHEAD + 1:
        return None, costs[last] * SQUARE
    x, z = ahead = way[-1 - AHEAD]
    return Pos(x * SQUARE + SQUARE // 2, heights[ahead], z * SQUARE + SQUARE // 2), costs[last] * SQUARE


def _survey(blocks: Blocks, x: int, z: int) -> Ground | None:
    if blocks.at(Pos(x, blocks.facts.sea_level, z)) is None:
        return None
    feet = Pos(x, surface_height(blocks, x, z), z)
    if blocks.name(feet.offset(y=-1)) == blocks.facts.sea:
        return feet.y + 1, BRIDGING
    if (block := blocks.at(feet)) and block.full_cube and block.natural:
        return None, TUNNELLING
    return feet.y, blocks.facts.going.get(blocks.biome(feet) or "", 1.0)
