"""Looking further afield: over the land square by square, or along a tunnel."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import product
from typing import TypeVar

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.navigation import goals
from minebrain.navigation.terrain import nearest_land
from minebrain.navigation.trips import Trip, go_to
from minebrain.rules.knowledge import LANDSCAPE
from minebrain.skills.nether.roaming import roam
from minebrain.skills.searching.charting import Chart
from minebrain.skills.searching.superflat import SAME_EVERYWHERE, WALK, is_superflat
from minebrain.world import SIGHT, Cause, Failure, Pos

Found = TypeVar("Found")

FAR = 4000  # blocks walked before a search is given up
MAX_DEAD_ENDS = 8
BRANCH = 12  # blocks of tunnel between two looks
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


@dataclass(slots=True)
class LastSearch:
    """Why it found nothing."""

    reason: str = "a long search found none"
    hopeless: bool = False  # it is the world that lacks the thing
    lacking: dict[str, str] = field(default_factory=dict)  # all that it was found to lack, with the reasons
    walked_out: Counter[str] = field(default_factory=Counter)  # searches to their full length, for the goal in hand


def why_in_vain(body: Body) -> str:
    return body.scratch(LastSearch).reason


def explore(
    body: Body,
    subject: str,
    look: Callable[[], Found | None],
    *,
    sight: int,
    limit: int = FAR,
    biomes: Collection[str] = (),
) -> Found | None:
    """Walk until `look`, which sees `sight` blocks far, finds something: through `biomes`, or else outwards."""
    last, flat = body.scratch(LastSearch), is_superflat(body.blocks, body.seen.cell)
    thorough, limit = limit >= FAR, min(limit, WALK) if flat else limit
    last.hopeless = thorough and subject in last.lacking
    if last.hopeless:
        last.reason = last.lacking[subject]
        return None
    if thorough and last.walked_out[subject] > bool(biomes):  # biomes lie far apart, and are worth a second
        return None
    biomes = [name for name in biomes if LANDSCAPE.has(name) == (body.seen.dimension == "overworld")]
    if body.blocks.facts.roof and not flat:
        last.reason = LastSearch().reason
        return roam(body, subject, look, sight, limit, biomes)
    chart = Chart(body, biomes, sight)
    # A biome is told from as far as the chunks reach, and is too large to slip between two looks.
    squares = _Squares(body, subject, SIGHT * 2 if biomes else sight * 3 // 2, chart)
    walked, dead_ends, ended = 0.0, 0, False
    chart.survey()
    while walked < limit and dead_ends < MAX_DEAD_ENDS:
        lead = chart.lead()
        if (target := lead or squares.take()) is None:
            ended = squares.cut_off
            break
        x, z = target
        goal = goals.column(body.blocks, x, z, sight // 4 if lead else squares.side // 8)
        trip, start = Trip(body, goal, budget=1500, setbacks=2), body.seen.cell
        while walked < limit:
            try:
                if not trip.advance(steps=(sight if lead or not biomes else SIGHT) * 2 // 3):
                    break
            except Failure:  # not one from `look`, such as a broken tool: that is no dead end
                dead_ends += 1
                break
            walked, start = walked + math.dist(start, body.seen.cell), body.seen.cell
            chart.survey()
            if (found := look()) is not None:
                return found
            if not lead and chart.lead():
                squares.put_back(x, z)
                break
            if (lead and not chart.is_lead(lead)) or (not lead and chart.is_cut_off(x, z)):
                break
        if lead:
            chart.strike_out(lead)
    squares.forget()
    last.walked_out[subject] += thorough and walked >= limit
    last.reason, last.hopeless = _reason(biomes, chart, flat=flat, ended=ended), flat or ended
    if last.hopeless and thorough and (flat or not body.world.realtime):  # a server's chunks may have been late
        note(last.lacking, subject, last.reason)
    return None


def _reason(biomes: Collection[str], chart: Chart, *, flat: bool, ended: bool) -> str:
    if flat and not ended:
        return SAME_EVERYWHERE
    lack = "none"
    if biomes and not chart.met:
        lack = f"no {' or '.join(sorted(biomes, key=len)[:2])}"
    return f"this world ends close by, and I found {lack} in it" if ended else f"a long search found {lack}"


class _Squares:
    """The map in squares, of which none is searched twice for one thing."""

    def __init__(self, body: Body, subject: str, side: int, chart: Chart) -> None:
        self._body, self._subject, self.side, self._chart = body, subject, side, chart
        self._searched, self._home = body.memory.searched, body.seen.cell
        self.cut_off = False  # whether those that are left lie beyond the world's end

    def take(self) -> tuple[int, int] | None:
        """The middle of the next."""
        side, here = self.side, self._body.seen.position
        x, z = round(here.x / side), round(here.z / side)
        note(self._searched, (self._subject, x, z), True)
        about = product(range(x - 4, x + 5), range(z - 4, z + 5))
        left = sorted((spot for spot in about if (self._subject, *spot) not in self._searched), key=self._distaste)
        for x, z in left:
            if not (self._chart.is_known(x * side, z * side, side) or self._chart.is_cut_off(x * side, z * side)):
                note(self._searched, (self._subject, x, z), True)
                return x * side, z * side
        self.cut_off = any(self._chart.is_cut_off(x * side, z * side) for x, z in left)
        return None

    def put_back(self, x: int, z: int) -> None:
        """One that the bot turned away from, for a biome that came into sight."""
        self._searched.pop((self._subject, x // self.side, z // self.side), None)

    def forget(self) -> None:
        """So that a later search has somewhere to go."""
        for key in [key for key in self._searched if key[0] == self._subject]:
            del self._searched[key]

    def _distaste(self, spot: tuple[int, int]) -> float:
        """Near squares come first, and those with least searched about them, so that the way leads outwards."""
        x, z = spot[0] * self.side, spot[1] * self.side
        around = product((-1, 0, 1), repeat=2)
        known = sum((self._subject, spot[0] + dx, spot[1] + dz) in self._searched for dx, dz in around)
        far, from_home = (math.dist((x, z), at[::2]) for at in (self._body.seen.cell, self._home))
        if self._chart.is_guided:  # what takes long to find is sought in rings, so that it is found near home
            ring = max(abs(n - round(home / self.side)) for n, home in zip(spot, self._home[::2], strict=True))
            return far + self.side * (2 * ring + self._chart.wrong_way(x, z))
        return far + self.side * (0.3 * known + self._chart.wrong_way(x, z)) + max(from_home - 1000, 0)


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
