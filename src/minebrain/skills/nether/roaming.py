"""Exploring under a roof: each time to the spot that shows most new land for the trouble of getting there."""

import math
from collections.abc import Callable, Collection
from itertools import islice, product
from typing import TypeVar

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.cavern import BRIDGING, SQUARE, TUNNELLING, Waypoint, spread
from minebrain.navigation.trips import Trip
from minebrain.world import Failure, Pos

Sought = TypeVar("Sought")

SQUARES_WEIGHED = 1500
SETTING_OUT = 80  # blocks that any walk is charged, which favours long ones
HOMING = 1200  # blocks from the start, at which new land is worth half
MAX_DEAD_ENDS = 12
WANTED_BIOME = 8  # times as much as other land


class Roamed(dict[str, set[tuple[int, int]]]):
    """By what was sought, the patches of land that were in sight."""

    per_dimension = True


def roam(
    body: Body, subject: str, look: Callable[[], Sought | None], sight: int, limit: int, biomes: Collection[str] = ()
) -> Sought | None:
    seen, home, side = body.scratch(Roamed).setdefault(subject, set()), body.seen.cell, sight // 2
    walked, dead_ends = 0.0, 0

    def patches(at: Pos) -> set[tuple[int, int]]:
        x, z = round(at.x / side), round(at.z / side)
        return set(product(range(x - 2, x + 2), range(z - 2, z + 2)))

    def appeal(point: Waypoint) -> float:
        gain = len(patches(point.at) - seen) * (WANTED_BIOME if biomes and body.blocks.biome(point.at) in biomes else 1)
        return gain / (point.cost + SETTING_OUT) / (1 + math.dist(point.at, home) / HOMING)

    while walked < limit and dead_ends < MAX_DEAD_ENDS:
        seen |= patches(start := body.seen.cell)
        points = islice(spread(body, start), 0, SQUARES_WEIGHED, 3)
        best = max((point for point in points if point.price not in (BRIDGING, TUNNELLING)), key=appeal)
        if not appeal(best):
            break
        trip = Trip(body, goals.column(body.blocks, best.at.x, best.at.z, SQUARE), budget=1500, setbacks=2)
        try:
            # What was not in sight when the spot was chosen may turn out to be a sea.
            while math.dist(start, body.seen.cell) < sight // 2 and trip.advance(steps=sight // 2):
                if (found := look()) is not None:
                    return found
            if math.dist(start, body.seen.cell) < sight // 2:
                seen |= patches(best.at)
        except Failure:
            seen |= patches(best.at)
            dead_ends += 1
        walked += math.dist(start, body.seen.cell) + SQUARE
    seen.clear()  # so that a later search has somewhere to go
    return None
