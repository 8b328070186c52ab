"""Feeding, breeding and shearing the animals that are at hand."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.ownership import structure_at
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.farms.herding import leave_pen, put_food_away
from minebrain.skills.using import collect_wool, use_on_entity
from minebrain.world import Cause, Entity, Failure

Flock = Callable[[], list[Entity]]  # those that are meant, as they are now

IN_LOVE, BARREN = 600, 6000  # ticks
COURTING = 300
RETRY = 1200  # after one has refused its food


class Sated(dict[int, int]):
    """By entity, the tick until which it will not eat. A server does not tell."""


def hungry(body: Body, mobs: list[Entity]) -> list[Entity]:
    sated, now = body.scratch(Sated), body.seen.tick
    return [mob for mob in mobs if mob.baby or sated.get(mob.id, 0) <= now]


@contextmanager
def _visiting(body: Body) -> Iterator[None]:
    """The bot does not stay behind in a pen."""
    yield
    put_food_away(body)
    if (pen := structure_at(body, body.seen.cell)) and pen.kind == "pen" and pen.entrances:
        leave_pen(body, pen)


def _offer(body: Body, food: str, mob: Entity) -> bool:
    try:
        use_on_entity(body, food, mob)
    except Failure as failure:
        if failure.cause == Cause.MISSING_ITEM:
            raise
        note(body.scratch(Sated), mob.id, body.seen.tick + RETRY)
        return False
    note(body.scratch(Sated), mob.id, body.seen.tick + IN_LOVE)
    body.ledger.deeds[f"fed>{mob.kind}"] += 1
    return True


def feed(body: Body, food: str, flock: Flock, count: int) -> int:
    """Each at most once. Returns how many ate."""
    fed, tried = 0, set[int]()
    with _visiting(body):
        while fed < count and (left := [mob for mob in hungry(body, flock()) if mob.id not in tried]):
            tried.add(left[0].id)
            fed += _offer(body, food, left[0])
    return fed


def breed(body: Body, food: str, flock: Flock, count: int) -> int:
    """Feed two at a time, and keep the food in hand so that they come together. Returns how many were born."""
    born = 0
    with _visiting(body):
        while born < count and (pair := _feed_a_pair(body, food, flock)):
            if _gives_birth(body, pair[0].kind):
                born += 1
                body.ledger.deeds[f"bred>{pair[0].kind}"] += 1
                body.scratch(Sated).update({mob.id: body.seen.tick + BARREN for mob in pair})
    return born


def _feed_a_pair(body: Body, food: str, flock: Flock) -> list[Entity]:
    """The two that stand closest. No food is spent on one that has no mate."""
    pair: list[Entity] = []
    while len(pair) < 2:
        ready = [mob for mob in hungry(body, flock()) if not mob.baby]
        options = [(pair[0], mob) for mob in ready] if pair else list(combinations(ready, 2))
        if not options:
            return []
        mob = min(options, key=lambda two: math.dist(two[0].position, two[1].position))[len(pair)]
        pair += [mob] * _offer(body, food, mob)
    return pair


def _gives_birth(body: Body, kind: str) -> bool:
    known = {mob.id for mob in body.seen.entities}

    def is_born() -> bool:
        return any(mob.kind == kind and mob.baby and mob.id not in known for mob in body.seen.entities)

    return body.wait_until(is_born, COURTING, every=5)


def shear_flock(body: Body, flock: Flock, count: int) -> int:
    """Returns how many were shorn."""
    shorn, tried = 0, set[int]()
    with _visiting(body):
        while shorn < count and (left := [mob for mob in flock() if mob.wool and not mob.baby and mob.id not in tried]):
            tried.add(left[0].id)
            try:
                use_on_entity(body, ITEMS.shears, left[0])
                collect_wool(body, left[0])
                shorn += 1
            except Failure as failure:
                if failure.cause == Cause.MISSING_ITEM:
                    raise
    return shorn
