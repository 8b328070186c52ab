"""Long ways under a roof: round lava, cliffs and walls, on a coarse chart of the floor that has been seen."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from minebrain.body import Body
from minebrain.navigation.terrain import surface_height
from minebrain.world import SIGHT, Blocks, Pos

SQUARE = 8  # blocks
AHEAD = 4  # squares to the next waypoint
BRIDGING, TUNNELLING, UNCHARTED = 14.0, 7.0, 2.0  # times the cost of open land
GENTLE, CLIMBING = (
    5,
    0.5,
)  # the rise from square to square that costs nothing, and the squares that a block more is worth
MAX_SQUARES = 5000  # that one search may expand

Square = tuple[int, int]
Going = tuple[int | None, float]  # the height of the feet, unless it is all rock, and the cost of crossing
_STEPS = [(x, z, math.hypot(x, z)) for x, z in product((-1, 0, 1), repeat=2) if x or z]


@dataclass(frozen=True, slots=True)
class Waypoint:
    at: Pos
    cost: float  # from the start, in blocks of open land
    price: float  # of its own square
    before: "Waypoint | None"

    def way(self) -> "list[Waypoint]":
        """From the start to here."""
        way = [self]
        while earlier := way[-1].before:
            way.append(earlier)
        return way[::-1]


class CavernChart(dict[Square, Going]):
    per_dimension = True
    asked: tuple[Square, Square] | None = None
    answer: list[Waypoint]


def spread(body: Body, start: Pos, end: Pos | None = None) -> Iterator[Waypoint]:
    """The squares about the start, the cheapest first; or those on the way to `end` first."""
    chart, unseen = body.scratch(CavernChart), set[Square]()
    first, last = _square(start), end and _square(end)

    def going(square: Square) -> Going:
        if square not in chart and square not in unseen:
            if found := _survey(body.blocks, *_middle(square)):
                chart[square] = found
            else:
                unseen.add(square)
        return chart.get(square) or (None, UNCHARTED)

    # Through rock and over the unknown, the way stays level.
    queue: list[tuple[float, Square, float, int, float, Waypoint | None]] = [(0, first, 0, start.y, 1, None)]
    costs = {first: 0.0}
    while True:
        _, square, cost, y, own, before = heapq.heappop(queue)
        if cost > costs[square]:
            continue
        x, z = _middle(square)
        yield (here := Waypoint(Pos(x, y, z), cost * SQUARE, own, before))
        for dx, dz, length in _STEPS:
            height, price = going(to := (square[0] + dx, square[1] + dz))
            cliff = 0 if height is None or square in unseen else max(abs(height - y) - GENTLE, 0) * CLIMBING
            if (through := cost + length * price + cliff) < costs.get(to, math.inf):
                costs[to], rest = through, UNCHARTED * math.dist(to, last) if last else 0
                heapq.heappush(queue, (through + rest, to, through, y if height is None else height, price, here))


def way_across(body: Body, start: Pos, end: Pos) -> list[Waypoint]:
    """Square by square. Empty if it is too far to work out."""
    chart, ends = body.scratch(CavernChart), (_square(start), _square(end))
    if chart.asked != ends:
        reached = (point for point in islice(spread(body, start, end), MAX_SQUARES) if _square(point.at) == ends[1])
        chart.asked, chart.answer = ends, last.way() if (last := next(reached, None)) else []
    return chart.answer


def way_down(body: Body, start: Pos, end: Pos) -> Pos | None:
    """From a ledge high over the floor: the foot of a wall to go down in. No path leads down through the air."""
    blocks, under = body.blocks, start.offset(y=-1)
    on_land = under in body.memory.placed or ((block := blocks.at(under)) and block.natural)
    if not on_land or _reaches_up(_survey(blocks, start.x, start.z), start.y - 2 * GENTLE):
        return None
    about = (start.offset(x, 0, z) for x, z in product(range(-SIGHT + SQUARE, SIGHT, SQUARE), repeat=2))
    onward = sorted(about, key=lambda at: 1.5 * math.dist(at, start) + math.dist(at[::2], end[::2]))
    wall = next(
        (at for at in onward if (going := _survey(blocks, at.x, at.z)) and _reaches_up(going, start.y - 3)), None
    )
    if wall is None:
        return None
    beside = (_survey(blocks, wall.x + dx * SQUARE, wall.z + dz * SQUARE) for dx, dz, _ in _STEPS)
    floors = [going[0] for going in beside if going and going[0] is not None]
    return wall._replace(y=min(max(floors, default=start.y), start.y))


def _reaches_up(going: Going | None, y: int) -> bool:
    return going is None or going[0] is None or going[0] >= y


def _square(at: Pos) -> Square:
    return at.x // SQUARE, at.z // SQUARE


def _middle(square: Square) -> tuple[int, int]:
    return square[0] * SQUARE + SQUARE // 2, square[1] * SQUARE + SQUARE // 2


def _survey(blocks: Blocks, x: int, z: int) -> Going | None:
    if blocks.at(Pos(x, blocks.facts.sea_level, z)) is None:
        return None
    feet = Pos(x, surface_height(blocks, x, z), z)
    if blocks.name(feet.offset(y=-1)) == blocks.facts.sea:
        return feet.y + 1, BRIDGING
    if (block := blocks.at(feet)) and block.full_cube and block.natural:
        return None, TUNNELLING
    return feet.y, blocks.facts.going.get(blocks.biome(feet) or "", 1.0)
