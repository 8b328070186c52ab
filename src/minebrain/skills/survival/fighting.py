"""Fighting one mob, or fleeing from it."""

import math
from collections.abc import Callable
from itertools import takewhile

from minebrain.body import Body
from minebrain.body.inventory import best_weapon, hold
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.protection import spared
from minebrain.navigation.trips import Trip
from minebrain.rules.knowledge import MOBS
from minebrain.world import ATTACK_REACH, EYE_HEIGHT, Attack, Cause, Entity, Failure, Vec, Wait

MAX_ROUNDS = 300  # blows, waits and approaches in one fight
PATIENCE = 12
CREEPER_CALMS_AT = 8
LOW_HEALTH = 7
FIT = 16  # the health to go into a fight with


def distance(body: Body, entity: Entity) -> float:
    return math.dist(entity.position, body.seen.position)


def in_sight(body: Body, entity: Entity) -> bool:
    """Whether no block stands between the bot's eyes and the entity's middle."""
    (x, y, z), (to_x, to_y, to_z) = body.seen.position, entity.position
    y, to_y = y + EYE_HEIGHT, to_y + 0.9
    steps = math.ceil(distance(body, entity) * 2)
    for step in range(1, steps):
        part = step / steps
        point = Vec(x + (to_x - x) * part, y + (to_y - y) * part - 0.2, z + (to_z - z) * part)
        if (block := body.blocks.at(point.cell)) is None or block.full_cube:
            return False
    return True


def fight(body: Body, target: Entity, *, rounds: int = MAX_ROUNDS, unless: Callable[[], bool] = lambda: False) -> bool:
    """Chase and hit the mob. True if the bot killed it; False if it is gone, or `unless` came true."""
    if reason := spared(target):
        raise Failure(Cause.PROTECTED, f"{reason}. Choose another target", target.kind)
    kills, stalls, patience = body.ledger.kills[target.kind], 0, PATIENCE
    comes = body.rules.mobs[target.kind].hostile and target.kind not in MOBS.archers
    for _ in range(rounds):
        if body.ledger.kills[target.kind] > kills and target.id not in body.recent.blows:
            return True
        if (mob := body.entity(target.id)) is None or unless():
            body.wait_until(lambda: mob is not None or target.id not in body.recent.blows, 4)
            return body.ledger.kills[target.kind] > kills
        far = distance(body, mob)
        try:
            if far < 3 * ATTACK_REACH and (weapon := best_weapon(body)):
                hold(body, weapon)  # early, since a weapon has to charge
            if far <= ATTACK_REACH and (far < 1.5 or in_sight(body, mob)):
                body.do(Attack(mob.id))
                if mob.kind in MOBS.exploding and body.entity(mob.id):
                    flee(body, mob, CREEPER_CALMS_AT)
                patience = PATIENCE
                continue
            if comes and patience and far < 2 * ATTACK_REACH:  # the bot's arm is the longer, so it lets the mob come
                patience -= 1
                body.do(Wait(3))
                continue
            start = body.seen.cell
            goal = goals.near(mob.position.cell, 2 if far > ATTACK_REACH + 0.5 else 1)
            digging = (
                mob.kind not in MOBS.exploding or far > CREEPER_CALMS_AT
            )  # a hole or a pillar is no place to meet one
            if not Trip(body, goal, budget=400 if far < 12 else 1500, digging=digging).advance(
                steps=max(int(far * 0.6), 2)
            ):
                body.wait(2)
            stalls = stalls + 1 if body.seen.cell == start else 0
        except Interrupted:
            continue
        except Failure:
            stalls += 1
        if stalls > 3:
            break
    if target.kind in MOBS.exploding:
        flee(body, target, CREEPER_CALMS_AT)
    raise Failure(Cause.NO_PATH, f"the {target.kind} cannot be got at. Try another", target.kind)


def flee(body: Body, threat: Entity, blocks: int) -> bool:
    """Run one leg, clear of the other monsters too. False if the bot is cornered."""
    start = body.seen.cell
    others = [mob for mob in monsters_about(body, body.seen.position, blocks + 8) if mob.id != threat.id]
    threats = [(mob.position.cell, blocks if blocks > CREEPER_CALMS_AT else 4) for mob in others[:4]]
    Trip(body, goals.away_from(threat.position.cell, blocks, *threats), budget=150, digging=False).advance(
        steps=blocks + 4
    )
    return body.seen.cell != start


def monsters_about(body: Body, spot: Vec, radius: float) -> list[Entity]:
    """Those on about the same level, the nearest to the bot first."""
    mobs, limit = body.rules.mobs, radius + math.dist(spot, body.seen.position)
    near = takewhile(lambda entity: distance(body, entity) <= limit, body.seen.entities)
    return [
        entity
        for entity in near
        if entity.kind in mobs
        and mobs[entity.kind].hostile
        and math.dist(entity.position, spot) <= radius
        and abs(entity.position.y - spot.y) <= radius / 2
    ]
