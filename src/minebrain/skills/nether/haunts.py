"""Where the Nether's mobs are hunted: at a spawner, along a fortress, or in their biomes."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice

from minebrain.body import Body
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.lava import is_brink
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import Trip, go_to
from minebrain.rules.knowledge import SPAWNS, STRUCTURES
from minebrain.skills.nether.blazes import SpawnerWatch, blazes_about, fight_blazes
from minebrain.skills.nether.standing_off import safe_way, step_along, step_back
from minebrain.skills.searching.exploring import explore
from minebrain.skills.searching.structures import find_structure, structure_with
from minebrain.skills.survival.feeding import HEALS_FROM
from minebrain.skills.survival.fighting import FIT
from minebrain.skills.survival.sheltering import recover_in_hiding
from minebrain.skills.work import drops_about
from minebrain.world import SIGHT, Cause, Entity, Failure, Pos

POST = 6  # blocks from the spawner: just beyond where they appear, so that the shield covers them all
PATIENCE = 3600  # ticks without a kill: four waves or more
MAX_VISITS = 6  # to spawners
CROWD = 9  # blazes, of which no shield covers all
ASLEEP_FROM = 19  # blocks, with a margin
MAX_FLOOR, STRIDE = 2500, 12  # cells
CLIMB = 4  # blocks of walking that one of height is as bad as
PATROLS, PATROL, LINGER = 16, 48, 600  # how many, how far in blocks, and the ticks to wait after each


def structure_spawning(kind: str, body: Body) -> str | None:
    dimension = body.seen.dimension if body.seen.difficulty != "peaceful" else None
    kinds = (name for name, facts in STRUCTURES.items() if facts.spawner == kind and facts.dimension == dimension)
    return next(kinds, None)


def search_haunts(body: Body, kind: str, look: Callable[[], Entity | None], sight: int, limit: int) -> Entity | None:
    spawns = SPAWNS[body.seen.dimension]
    if rows := spawns.of(kind):
        commonest = max(rows, key=lambda row: row.weight)
        return explore(body, kind, look, sight=sight, limit=limit, biomes=commonest.biomes.globs)
    floors = [floor for floor, rows in spawns.floors.items() if any(row.mob == kind for row in rows)]
    if not (structure := floors and structure_with(floors[0], body.seen.dimension)):
        return None
    middle = find_structure(body, structure)
    for turn in range(PATROLS):  # they appear some way off, so it goes from part to part
        aim = middle.offset(round(PATROL * math.cos(turn * 2.4)), 0, round(PATROL * math.sin(turn * 2.4)))
        with suppress(Failure):
            trip = Trip(body, goals.near(next(body.blocks.find(floors, aim, SIGHT), middle).offset(y=2), 4), setbacks=2)
            while look() is None and trip.advance(steps=16):
                pass
        if body.wait_until(lambda: look() is not None, LINGER, every=40):
            return look()
    return None


def hunt_at_spawner(body: Body, structure: str, loot: Collection[str], done: Callable[[], bool]) -> None:
    spent: list[Pos] = []
    crowded: list[Pos] = []  # it is tried again after another
    for _ in range(MAX_VISITS):
        if done():
            return
        spawner = find_structure(body, structure, but=spent + crowded)
        if _watch(body, _way_in(body, structure, spawner), spawner, loot, done):
            crowded = [spawner]
        else:
            spent, crowded = [*spent, spawner], []
    if not done():
        kind = STRUCTURES[structure].spawner
        raise Failure(Cause.NOT_FOUND, f"the hunt for {kind} gave too little. Try elsewhere", kind)


def _watch(body: Body, way: list[Pos], spawner: Pos, loot: Collection[str], done: Callable[[], bool]) -> bool:
    """Go in, hunt, and come out again. True if that was because too many had gathered."""
    watch, crowded = body.scratch(SpawnerWatch), False

    def is_over() -> bool:
        nonlocal crowded
        crowded = crowded or len(blazes_about(body)) >= CROWD
        return crowded or done()

    try:
        with suppress(Failure):
            _walk(body, way)
            watch.is_over = is_over
            _lie_in_wait(body, goals.near(way[-1], 1), loot, is_over)
            _walk(body, [at for at in reversed(way) if math.dist(at, spawner) <= ASLEEP_FROM + 1])
    finally:
        watch.is_over = lambda: False
    return crowded


def _lie_in_wait(body: Body, post: PathGoal, loot: Collection[str], done: Callable[[], bool]) -> None:
    kills, since = body.ledger.kills.total(), body.seen.tick
    while not done() and body.seen.tick - since < PATIENCE:
        with suppress(Interrupted):
            if body.seen.health < FIT and body.seen.food >= HEALS_FROM and blazes_about(body):
                step_back(body)
                recover_in_hiding(body)
            fight_blazes(body)
            _pick_up(body, loot)
            if not done():
                _go_to_post(body, post)
            body.wait(10)
        if kills != (kills := body.ledger.kills.total()):
            since = body.seen.tick


def _go_to_post(body: Body, post: PathGoal) -> None:
    if steps := safe_way(body, post):
        step_along(body, steps)
    else:
        _go_on_foot(body, post)


def _go_on_foot(body: Body, goal: PathGoal) -> None:
    """From close by, a way round is better than a bridge."""
    if math.dist(body.seen.cell, goal.towards) <= ASLEEP_FROM:
        with suppress(Failure):
            trip = Trip(body, goal, budget=1000, setbacks=1, digging=False)
            while trip.advance():
                pass
    go_to(body, goal)


def _pick_up(body: Body, loot: Collection[str]) -> None:
    """What has gone over the edge is not worth following."""
    for drop in list(drops_about(body, loot, body.seen.cell, 14)):
        with suppress(Failure):
            step_along(body, safe_way(body, goals.picking_up(drop.position)))


def _way_in(body: Body, structure: str, spawner: Pos) -> list[Pos]:
    """Along its floor, from outside the spawner's range to the post. Nearer, a pillar would be under fire."""
    floor, here = _floor_from(body, structure, spawner), body.seen.cell
    asleep = [at for at in floor if math.dist(at, spawner) > ASLEEP_FROM] or [next(reversed(floor))]
    way = [min(asleep, key=lambda at: math.dist(at[::2], here[::2]) + CLIMB * abs(at.y - here.y) + floor[at][1] / 3)]
    while math.dist(nearer := floor[way[-1]][0], spawner) >= POST:
        way.append(nearer)
    if way == [spawner]:  # it has no floor to speak of
        return [spawner.offset(x=POST)]
    joined = [index for index, at in enumerate(way) if math.dist(at, here) <= 2]
    return way[max(joined, default=0) :] if math.dist(here, spawner) <= ASLEEP_FROM else way


def _walk(body: Body, way: list[Pos]) -> None:
    for at in (*way[::STRIDE], way[-1]):
        _go_on_foot(body, goals.near(at, 1))


def _floor_from(body: Body, structure: str, start: Pos) -> dict[Pos, tuple[Pos, int]]:
    """The cells of its floor that can be walked to, the nearest first, each with the one before and its steps."""
    terrain, made_of = NavGrid(body.blocks, start), STRUCTURES[structure].made_of
    reached, queue = {(first := terrain.cell(start)): (first, 0)}, [first]
    for cell in islice(queue, MAX_FLOOR):
        for to in (cell + side + rise for side in SIDES for rise in (0, -UP, UP)):
            under = terrain[to - UP].block
            if to not in reached and under and under.name in made_of and terrain.has_room(to):
                near = reached[cell][1] < POST  # a spawner may stand on a ledge
                if near or not is_brink(terrain, to):
                    reached[to] = cell, reached[cell][1] + 1
                    queue.append(to)
    return {terrain.pos(cell): (terrain.pos(before), steps) for cell, (before, steps) in reached.items()}
