"""Where the Nether's mobs are hunted: at a spawner, along a fortress, or in their biomes."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.trips import Trip, go_to
from minebrain.rules.knowledge import SPAWNS, STRUCTURES
from minebrain.skills.exploring import explore
from minebrain.skills.nether.blazes import blazes_about, fight_blazes
from minebrain.skills.structures import find_structure, structure_with
from minebrain.skills.survival.feeding import HEALS_FROM
from minebrain.skills.survival.fighting import FIT
from minebrain.skills.survival.sheltering import recover_in_hiding
from minebrain.skills.work import collect_drops
from minebrain.world import SIGHT, Cause, Entity, Failure, Pos

POST = 6  # blocks from the spawner
PATIENCE = 3600  # ticks without a kill: four waves or more
MAX_SPAWNERS = 4
PATROLS, PATROL, LINGER = 16, 48, 600  # how many, how far in blocks, and the ticks to wait after each


def structure_spawning(kind: str, body: Body) -> str | None:
    dimension = body.seen.dimension if body.seen.difficulty != "peaceful" else None
    kinds = (name for name, facts in STRUCTURES.items() if facts.spawner == kind and facts.dimension == dimension)
    return next(kinds, None)


def search_haunts(body: Body, kind: str, look: Callable[[], Entity | None], sight: int, limit: int) -> Entity | None:
    spawns = SPAWNS[body.seen.dimension]
    if spawns.of(kind):
        return explore(body, kind, look, sight=sight, limit=limit)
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
    while not done():
        if len(spent) == MAX_SPAWNERS:
            kind = STRUCTURES[structure].spawner
            raise Failure(Cause.NOT_FOUND, f"the hunt for {kind} gave too little. Try elsewhere", kind)
        spent.append(spawner := find_structure(body, structure, but=spent))
        with suppress(Failure):
            _lie_in_wait(body, spawner, loot, done)


def _lie_in_wait(body: Body, spawner: Pos, loot: Collection[str], done: Callable[[], bool]) -> None:
    post = goals.near(spawner, POST)
    go_to(body, goals.near(spawner, 2 * POST))
    kills, since = body.ledger.kills.total(), body.seen.tick
    while not done() and body.seen.tick - since < PATIENCE:
        with suppress(Interrupted):
            if body.seen.health < FIT and body.seen.food >= HEALS_FROM and blazes_about(body):
                recover_in_hiding(body)
            fight_blazes(body)
            with suppress(Failure), body.errand():
                collect_drops(body, loot, radius=12)
            if not done() and math.dist(body.seen.cell, spawner) > POST:
                go_to(body, post)
            body.wait(10)
        if kills != (kills := body.ledger.kills.total()):
            since = body.seen.tick
