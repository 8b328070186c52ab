"""Crafting tables and furnaces: find or set one up, and take it along afterwards."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.body.refusals import server_forbids
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.hands import support_for
from minebrain.navigation.protection import in_shared_area, objection, off_limits
from minebrain.navigation.terrain import UP, NavGrid
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.work import break_block, collect_drops, place_block, place_nearby, work_at
from minebrain.world import SIGHT, Cause, Failure, Furnace, Outcome, Pos
from minebrain.world.cuboid import Cuboid

AT_HAND = 5  # nearer than this, a standing station beats a carried one
CLOSE_BY = 32
CRAMPED = 9  # of the 24 cells about the bot's head
MAX_SHARED = 500  # blocks of a kind that are looked at in one shared area
LONGEST_QUEUE = 2000  # ticks
LEAVING = 10  # going farther than this from a station is leaving it


def _apart(a: Pos, b: Pos) -> float:
    """Height counts extra, since it has to be dug or climbed."""
    return math.hypot(a.x - b.x, a.z - b.z) + 1.5 * abs(a.y - b.y)


def standing(body: Body, name: str) -> list[Pos]:
    """The stations close by that the bot may use, the nearest first: its own, and anyone's that keeps nothing.

    Those in a shared area count from as far as they can be seen.
    """
    here = body.seen.cell
    own = [at for at, kind in body.memory.stations.items() if kind == name and _apart(at, here) <= CLOSE_BY]
    found = {at for at in own if body.blocks.name(at) == name}
    if name in STATIONS.shared and not found:
        found.update(at for at in body.blocks.find((name,), here, CLOSE_BY // 2) if _apart(at, here) <= CLOSE_BY)
    found.update(shared_blocks(body, name))
    found.difference_update(*(mate.stations for mate in body.team.mates))  # they take theirs along
    usable = (at for at in found if at not in body.memory.unreachable and not server_forbids(body.memory, at))
    return sorted(usable, key=lambda at: (_apart(at, here), at))


def someones_station(body: Body, name: str) -> Pos | None:
    """The nearest that the bot may not use, unless it has one close by that it may."""
    ours = {*body.memory.stations, *(at for mate in body.team.mates for at in mate.stations)}
    found = body.blocks.find((name,), body.seen.cell, CLOSE_BY // 2)
    at = next((at for at in found if at not in ours and not in_shared_area(body, at)), None)
    return at if at and not standing(body, name) else None


def shared_blocks(body: Body, name: str) -> Iterator[Pos]:
    """Those in the shared areas, the nearest first."""
    here, found = body.seen.cell, set[Pos]()
    for area in body.safety.shared:
        box = Cuboid.about([Pos(*area.corner), Pos(*area.opposite)])
        if area.dimension == body.seen.dimension and box.gap(here) <= SIGHT:
            reach = math.ceil(math.dist(box.low, box.high) / 2) + 1
            centre, radius = (box.middle, reach) if reach < SIGHT else (here, SIGHT)
            found.update(islice(body.blocks.find((name,), centre, radius), MAX_SHARED))
    usable = (at for at in found if at not in body.memory.unreachable and in_shared_area(body, at))
    return iter(sorted(usable, key=lambda at: (math.dist(at, here), at)))


def station(body: Body, name: str) -> Pos:
    """Go to a station, setting up the one that is carried if none is at hand."""
    for at in standing(body, name)[:3]:
        if name in body.seen.carried and _apart(at, body.seen.cell) > AT_HAND:
            break
        try:
            _wait_for_turn(body, at)
            go_to(body, goals.in_reach(at), setbacks=3)
            if body.blocks.name(at) == name:  # a way round by the surface packs it up
                return at
        except Failure:
            note(body.memory.unreachable, at, name)
    require_station(body, name)
    return place_nearby(body, name, "station")


def _wait_for_turn(body: Body, at: Pos) -> None:
    """A shared furnace is one bot's at a time."""
    if body.team.mates and body.blocks.name(at) in STATIONS.furnaces and at not in body.memory.stations:
        body.wait_until(lambda: not any(at in mate.spots for mate in body.team.near), LONGEST_QUEUE, every=10)
        body.team.claim(at)


class BareFurnaces(set[Pos]):
    """The shared ones in which no fuel was found."""

    per_dimension = True


def maybe_fuelled(body: Body) -> list[Pos]:
    furnaces = (at for kind in STATIONS.furnaces for at in shared_blocks(body, kind))
    return [at for at in furnaces if at not in body.scratch(BareFurnaces) and at not in body.memory.loads]


def fetch_fuel(body: Body, item: str, count: int) -> int:
    """Take up to so many out of the shared furnaces, and return how many."""
    got = 0
    for at in maybe_fuelled(body):
        if got >= count:
            break
        try:
            _wait_for_turn(body, at)
            fuel, there = fuel_in(body, at)
            if fuel == item:
                make_room(body, item)
                _work_furnace(body, Furnace(at, take=("fuel",)))
                got += (taken := min(there, count - got))
                put_fuel_back(body, at, item, there := there - taken)
            if fuel != item or not there:
                body.scratch(BareFurnaces).add(at)
        except Failure:
            body.scratch(BareFurnaces).add(at)
    if not got:
        raise Failure(Cause.NOT_FOUND, f"no shared furnace has {item} in it", item)
    return got


def fuel_in(body: Body, at: Pos) -> tuple[str, int]:
    return _work_furnace(body, Furnace(at)).slots.get("fuel", ("", 0))


def put_fuel_back(body: Body, at: Pos, item: str, count: int) -> None:
    if count := min(count, body.seen.carried.get(item, 0)):
        _work_furnace(body, Furnace(at, fuel=(item, count)))


def _work_furnace(body: Body, job: Furnace) -> Outcome:
    """Unlike `tend`, it takes nothing in there for the bot's own."""
    return work_at(body, goals.in_reach(job.at), lambda: body.do(job))


def set_up_many(body: Body, name: str, count: int) -> list[Pos]:
    """As many of `count` as are carried and as there is room for. In a tunnel they go into its walls."""
    placed: list[Pos] = []
    with body.errand(), suppress(Failure):
        for _ in range(2 * count):
            if len(placed) == count or name not in body.seen.carried:
                break
            if not _is_cramped(body):
                placed.append(place_nearby(body, name, "station"))
            elif at := _niche(body):
                break_block(body, at)
                place_block(body, name, at, "station")
                placed.append(at)
            else:
                go_to(body, goals.away_from(placed[0] if placed else body.seen.cell, 1 + len(placed) // 3), setbacks=1)
    return [at for at in placed if body.blocks.name(at) == name]


def _is_cramped(body: Body) -> bool:
    """Walls of rock stand close about the bot, so that what it put on the floor would be in its way."""
    here = body.seen.cell
    terrain = NavGrid(body.blocks, here)
    about = (terrain[terrain.cell(here.offset(x, 1, z))] for x in range(-2, 3) for z in range(-2, 3))
    return sum(voxel.ground for voxel in about) >= CRAMPED


def _niche(body: Body) -> Pos | None:
    here = body.seen.cell
    terrain = NavGrid(body.blocks, here)
    for at in (side for up in range(3) for side in here.offset(y=up).neighbours() if side[::2] != here[::2]):
        cell = terrain.cell(at)
        is_safe = terrain[cell].cube and not (terrain[cell + UP].falls or terrain.danger(cell) or off_limits(body, at))
        is_open = is_safe and at not in body.memory.placed and not objection(body, terrain, cell)
        if is_open and support_for(body, at) and goals.in_reach(at).accepts(terrain, here):
            return at
    return None


def require_station(body: Body, name: str) -> None:
    if name not in body.seen.carried and not standing(body, name):
        mend = f"Craft one from {STATIONS.made_of[name]}" if name in STATIONS.made_of else "Craft one"
        raise Failure(Cause.MISSING_STATION, f"this needs a {name}, and none is held or near. {mend}", name)


def has_table(body: Body) -> bool:
    return STATIONS.crafting in body.seen.carried or bool(standing(body, STATIONS.crafting))


def loaded_furnaces(body: Body) -> list[Pos]:
    """The furnaces close by in which the bot has left something."""
    loads = body.memory.loads
    return [at for kind in STATIONS.furnaces for at in standing(body, kind) if at in loads] if loads else []


def set_out(body: Body) -> dict[Pos, str]:
    """Where the bot has left blocks to weather, within sight, each with the item that it was."""
    memory, here = body.memory, body.seen.cell
    loads = (at for at in memory.loads if at not in memory.stations and math.dist(at, here) <= SIGHT)
    return {at: item for at in loads for item in memory.loads[at]}


def tend(body: Body, job: Furnace) -> Outcome:
    """Go and work a furnace, and enter what it has made and burnt since the last visit."""

    def work() -> Outcome:
        before, load = body.seen.carried, body.memory.loads.get(job.at, {})
        # Entered first, so that a stop in the midst of it leaves a furnace that is looked into.
        note(body.memory.loads, job.at, load | dict(filter(None, [job.input])))
        outcome = body.do(job)
        left = dict(outcome.slots.values())
        if left:
            note(body.memory.loads, job.at, left)
        else:
            del body.memory.loads[job.at]
        for source in load:
            if (way := body.rules.smelted(source)) and "output" in job.take:
                made = body.seen.carried.get(way.output, 0) - before.get(way.output, 0)
                if made > 0:
                    body.ledger.enter_craft(way.output, made, {source: made})
                    break
        return outcome

    return work_at(body, goals.in_reach(job.at), work)


def to_take_along(body: Body, destination: Pos | None = None) -> list[Pos]:
    """The stations that the bot set up close by; with a destination, those that it is about to leave."""
    here = body.seen.cell
    return [
        at
        for at, name in body.memory.stations.items()
        if body.memory.purpose_of(at, name) == "station"
        and _apart(at, here) <= CLOSE_BY
        and at not in body.memory.unreachable
        and (destination is None or _apart(at, destination) > max(LEAVING, _apart(at, here)))
    ]


def pack_up(body: Body, destination: Pos | None = None) -> None:
    """Take back the tables and furnaces that the bot set up close by, or those that it leaves for the destination."""
    if body.memory.stations:
        take_all_back(body, to_take_along(body, destination))


def take_all_back(body: Body, stations: list[Pos]) -> None:
    with body.errand():
        for at in stations:
            take_back(body, at)


def take_back(body: Body, at: Pos) -> None:
    """Empty, break and pick up a station. One that cannot be had is left to stay."""
    name = body.memory.stations.get(at)
    if name is None or body.blocks.name(at) != name:
        body.memory.forget_block(at)
        return
    with suppress(Failure):
        if at in body.memory.loads:
            tend(body, Furnace(at, take=("output", "input", "fuel")))
        carried = body.seen.carried
        if any(body.rules.can_harvest(name, tool) for tool in (None, *carried)):
            break_block(body, at)
            collect_drops(body, (name,), enough=lambda: body.seen.carried.get(name, 0) > carried.get(name, 0))
    if at in body.memory.stations:
        body.memory.enter_block(at, name, "kept")
