"""Guarding a player or a place: killing the monsters that come near, and chasing none far."""

import math
from collections.abc import Callable
from functools import partial

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.navigation.protection import spared
from minebrain.rules import Rules
from minebrain.rules.knowledge import MOBS
from minebrain.skills.survival.fighting import LOW_HEALTH, fight
from minebrain.world import Entity, Failure, Observation, Pos

ABOUT_A_PLAYER, ABOUT_A_PLACE = 16, 24  # blocks
ABOVE_OR_BELOW = 6  # farther down they are in a cave, and no danger
CHASE = 6  # blocks beyond the guarded ground
MAX_FIGHTS = 20
LEFT_ALONE = 600  # ticks


class OutOfReach(dict[int, int]):
    """Monsters that could not be got at, and until which tick they are left alone."""


def intruders(rules: Rules, seen: Observation, spot: Pos, radius: int) -> list[Entity]:
    """The nearest to the spot first. Those that attack only when provoked are none."""
    near = [
        mob
        for mob in seen.entities
        if math.dist(mob.position, spot) <= radius
        and abs(mob.position.y - spot.y) <= ABOVE_OR_BELOW
        and mob.kind in rules.mobs
        and rules.mobs[mob.kind].hostile
        and mob.kind not in (*MOBS.neutral, *MOBS.too_strong)
        and not spared(mob)
    ]
    return sorted(near, key=lambda mob: math.dist(mob.position, spot))


def worth_fighting(body: Body, mobs: list[Entity]) -> list[Entity]:
    if body.seen.health <= LOW_HEALTH:
        return []
    return [mob for mob in mobs if body.scratch(OutOfReach).get(mob.id, 0) <= body.seen.tick]


def guard(body: Body, spot: Callable[[], Pos | None], radius: int) -> int:
    """Fight until none is left about the spot, which may move. Returns how many were killed."""

    def about(reach: int) -> list[Entity]:
        at = spot()
        return worth_fighting(body, intruders(body.rules, body.seen, at, reach)) if at else []

    def has_left(mob: Entity) -> bool:
        return all(other.id != mob.id for other in about(radius + CHASE))

    before = body.ledger.kills.total()
    for _ in range(MAX_FIGHTS):
        if (mob := next(iter(about(radius)), None)) is None:
            break
        try:
            fight(body, mob, unless=partial(has_left, mob))
        except Failure:
            note(body.scratch(OutOfReach), mob.id, body.seen.tick + LEFT_ALONE, limit=100)
    return body.ledger.kills.total() - before
