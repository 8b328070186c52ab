"""Getting blazes' drops at a fortress's spawner."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import STRUCTURES
from minebrain.skills.nether.blazes import blazes_about, fight_blazes
from minebrain.skills.structures import find_structure
from minebrain.skills.survival.feeding import HEALS_FROM
from minebrain.skills.survival.fighting import FIT
from minebrain.skills.survival.sheltering import recover_in_hiding
from minebrain.skills.work import collect_drops
from minebrain.world import Cause, Failure, Pos

POST = 6  # blocks from the spawner
PATIENCE = 3600  # ticks without a kill: four waves or more
MAX_SPAWNERS = 4


def structure_spawning(kind: str, dimension: str) -> str | None:
    kinds = (name for name, facts in STRUCTURES.items() if facts.spawner == kind and facts.dimension == dimension)
    return next(kinds, None)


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
