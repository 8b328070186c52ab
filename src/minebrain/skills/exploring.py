"""Looking further afield: over the land square by square, or along a tunnel."""

import math
from collections.abc import Callable
from itertools import product
from typing import TypeVar

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.navigation import goals
from minebrain.navigation.terrain import nearest_land
from minebrain.navigation.trips import Trip, go_to
from minebrain.world import Cause, Failure, Pos

Found = TypeVar("Found")

FAR = 4000  # blocks walked before a search is given up
MAX_DEAD_ENDS = 8
BRANCH = 12  # blocks of tunnel between two looks
_SURELY_LOADED = 32  # blocks: if there is no chunk this near, the world ends there, as a save does
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def explore(
    body: Body, subject: str, look: Callable[[], Found | None], *, sight: int, limit: int = FAR
) -> Found | None:
    """Walk outwards until `look`, which sees `sight` blocks far, finds something. No square is searched twice."""
    side, searched = sight * 3 // 2, body.memory.searched
    home = body.seen.cell
    walked, dead_ends = 0.0, 0

    def square() -> tuple[int, int]:
        return round(body.seen.position.x / side), round(body.seen.position.z / side)

    def appeal(spot: tuple[int, int]) -> float:
        """Near squares come first, and those with least searched about them, so that the way leads outwards."""
        x, z = spot[0] * side, spot[1] * side
        known = sum((subject, spot[0] + dx, spot[1] + dz) in searched for dx, dz in product((-1, 0, 1), repeat=2))
        wet = "ocean" in (
            body.blocks.biome(home._replace(x=(x + body.seen.cell.x) // 2, z=(z + body.seen.cell.z) // 2)) or ""
        )
        beyond = max(math.dist((x, z), home[::2]) - 1000, 0)
        here = body.seen.cell
        far = math.dist((x, z), here[::2])
        share = min(_SURELY_LOADED / max(far, 1), 1)
        ends = body.blocks.at(here.offset(round((x - here.x) * share), 0, round((z - here.z) * share))) is None
        return far + side * (0.3 * known + wet + 3 * ends) + beyond

    while walked < limit and dead_ends < MAX_DEAD_ENDS:
        x, z = square()
        note(searched, (subject, x, z), True)
        about = product(range(x - 4, x + 5), range(z - 4, z + 5))
        if (spot := min((s for s in about if (subject, *s) not in searched), key=appeal, default=None)) is None:
            break
        note(searched, (subject, *spot), True)
        trip = Trip(body, goals.column(body.blocks, spot[0] * side, spot[1] * side, side // 8), budget=1500, setbacks=2)
        try:
            start = body.seen.cell
            while trip.advance(steps=sight * 2 // 3):
                walked, start = walked + math.dist(start, body.seen.cell), body.seen.cell
                if (found := look()) is not None:
                    return found
        except Failure:
            dead_ends += 1
    for key in [key for key in searched if key[0] == subject]:  # so that a later search has somewhere to go
        del searched[key]
    return None


def tunnel_about(body: Body, height: int, look: Callable[[], Found | None], branches: int = 100) -> Found | None:
    """Go down to the height and dig branches through fresh rock, until `look` finds something."""
    searched, subject = body.memory.searched, f"y={height}"
    dead_ends = 0
    for _ in range(branches):
        here = body.seen.cell
        x, z = round(here.x / BRANCH), round(here.z / BRANCH)
        ahead = [(x + dx * far, z + dz * far) for far in (1, 2, 3) for dx, dz in _HEADINGS]
        spot = next((spot for spot in ahead if (subject, *spot) not in searched), ahead[0])
        note(searched, (subject, x, z), True)
        target = here._replace(x=spot[0] * BRANCH, y=height, z=spot[1] * BRANCH)
        trip = Trip(body, goals.near(target, 3), setbacks=2)
        try:
            while trip.advance(steps=BRANCH):
                if (found := look()) is not None:
                    return found
        except Failure:
            if (dead_ends := dead_ends + 1) >= MAX_DEAD_ENDS:
                break
        note(searched, (subject, *spot), True)
    return None


def give_up_on(body: Body, names: tuple[str, ...]) -> None:
    for name in names:
        note(body.memory.in_vain, name, body.seen.cell)


def go_ashore(body: Body, radius: int = 1000) -> None:
    reach = min(radius, 96)

    def look() -> Pos | None:
        return nearest_land(body.blocks, body.seen.cell, reach)

    if (land := look() or explore(body, "land", look, sight=reach, limit=radius - reach)) is None:
        raise Failure(Cause.NOT_FOUND, f"there is no land within {radius} blocks. Try a larger radius")
    go_to(body, goals.near(land, 1))
    go_to(body, goals.dry_land(land))
