"""Fighting one mob, or fleeing from it."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minebrain.body import Body
from minebrain.body.inventory import best_weapon, hold
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.protection import spared
from minebrain.navigation.trips import Trip
from minebrain.rules.knowledge import COMBAT, FUSE, MOBS
from minebrain.skills.survival.archery import has_a_shot, shoot
from minebrain.skills.survival.guarding import LONGEST_PARRY, has_shield, incoming, parry
from minebrain.skills.survival.threats import distance, in_sight, is_afloat, monsters_about
from minebrain.world import ATTACK_REACH, Attack, Cause, Entity, Failure, RaiseShield, Wait

MAX_ROUNDS = 300  # blows, waits and approaches in one fight
PATIENCE = 18
DASH = 15  # ticks without the shield
LONGEST_CIRCLING = 300  # ticks
MAX_ARROWS = 12  # at one mob
MAX_PARRIES = 3  # in a row
CREEPER_CALMS_AT = FUSE.damped_beyond + 1
CREEPER_FLANK = 0.25  # its side is in reach before its middle is near enough to light the fuse
LOW_HEALTH = 7
FIT = 16  # the health to go into a fight with


def fight(body: Body, target: Entity, *, rounds: int = MAX_ROUNDS, unless: Callable[[], bool] = lambda: False) -> bool:
    """Chase and hit the mob. True if the bot killed it; False if it is gone, or `unless` came true."""
    if reason := spared(target):
        raise Failure(Cause.PROTECTED, f"{reason}. Choose another target", target.kind)
    kills, stalls, patience, parries = body.ledger.kills[target.kind], 0, PATIENCE, 0
    comes = body.rules.mobs[target.kind].hostile and target.kind not in MOBS.archers
    heavy, arrows = MOBS.habits_of(target.kind).damage >= COMBAT.parried_from, MAX_ARROWS
    # The bot's arm is the longer, so it lets the mob come. That also gives a fuse time to run back.
    waits_within = CREEPER_CALMS_AT + 2 if target.kind in MOBS.exploding else 2 * ATTACK_REACH
    reach = ATTACK_REACH + CREEPER_FLANK * (target.kind in MOBS.exploding)
    nearest, waited = math.inf, False
    for _ in range(rounds):
        if body.ledger.kills[target.kind] > kills and target.id not in body.recent.blows:
            return True
        if (mob := body.entity(target.id)) is None or unless():
            body.wait_until(lambda: mob is not None or target.id not in body.recent.blows, 4)
            return body.ledger.kills[target.kind] > kills
        far, start = distance(body, mob), body.seen.cell
        shoots = arrows > 0 and has_a_shot(body, mob)
        if not shoots and far < 3 * ATTACK_REACH and (weapon := best_weapon(body)):
            hold(body, weapon)  # early, since a weapon has to charge
        # Archers that take turns would pin the bot behind its shield until that broke.
        pinned = parries >= MAX_PARRIES and not _fuse_is_lit(body)
        if not pinned and parry(body):
            parries += 1
            continue
        parries = 0
        try:
            # A fuse that has only just been lit leaves time for the blow, which throws the creeper back.
            strikes, waited = waited and far <= reach, False
            if mob.poised and mob.kind in MOBS.exploding and not strikes and _back_off(body, mob):
                patience, nearest = PATIENCE, math.inf
                continue
            with body.watching(partial(_must_look_up, body, mob, body.seen.tick + DASH * pinned)):
                if shoots:
                    arrows -= 1
                    shoot(body, mob)
                elif far <= reach and in_sight(body, mob):
                    patience, nearest = PATIENCE, math.inf
                    body.do(Attack(mob.id))
                    if heavy and has_shield(body):
                        _await_opening(body, mob)
                elif mob.kind in MOBS.swooping:
                    stalls += not _await_dive(body, mob)
                elif comes and patience and far < waits_within and not _strikes_unseen(body, mob):
                    patience, nearest, waited = patience - (far >= nearest), min(far, nearest), True
                    body.do(Attack(other.id) if (other := _at_the_elbow(body, mob)) else Wait(3))
                    continue
                else:
                    _close_in(body, mob)
                    stalls = stalls + 1 if body.seen.cell == start and not incoming(body) else 0
            if mob.kind in MOBS.exploding and far <= reach and body.entity(mob.id):
                _back_off(body, mob)
        except Interrupted:
            continue
        except Failure:
            stalls += 1
        if stalls > 3:
            break
    if target.kind in MOBS.exploding:
        _back_off(body, target)
    raise Failure(Cause.NO_PATH, f"the {target.kind} cannot be got at. Try another", target.kind)


def _await_dive(body: Body, mob: Entity) -> bool:
    """What flies cannot be followed. False if it has not come."""

    def has_come() -> bool:
        now = body.entity(mob.id)
        return now is None or (distance(body, now) <= ATTACK_REACH and in_sight(body, now))

    for _ in range(LONGEST_CIRCLING):
        if has_come() or any(other.id != mob.id for other in monsters_about(body, body.seen.position, ATTACK_REACH)):
            body.wait(int(not has_come()))
            return has_come()
        body.do(Wait(1))
    return False


def _strikes_unseen(body: Body, mob: Entity) -> bool:
    return body.seen.tick - body.recent.attackers.get(mob.id, -DASH * 2) < DASH * 2 and not in_sight(body, mob)


def _await_opening(body: Body, mob: Entity) -> None:
    """Stay behind the shield until the weapon has charged, and the mob that was knocked back has come again."""
    charged = body.seen.tick + max(body.rules.items[body.seen.held].attack_ticks if body.seen.held else 0, 10)

    def is_over() -> bool:
        now = body.entity(mob.id)
        return now is None or (body.seen.tick >= charged and distance(body, now) <= ATTACK_REACH)

    if not is_over():
        with suppress(Interrupted), body.watching(is_over):
            body.do(RaiseShield(mob.position, LONGEST_PARRY))


def _must_look_up(body: Body, mob: Entity, from_tick: int) -> bool:
    """The shield is needed, or the creeper that was far off has come close meanwhile."""
    if incoming(body) and body.seen.tick >= from_tick:
        return True
    now = body.entity(mob.id) if mob.kind in MOBS.exploding else None
    if now is None or (far := distance(body, now)) >= CREEPER_CALMS_AT:
        return False
    return now.poised or now.position != mob.position or (far <= ATTACK_REACH + 1 and body.seen.tick > from_tick)


def _at_the_elbow(body: Body, target: Entity) -> Entity | None:
    """Another monster that is in reach, and safe to hit."""
    others = (mob for mob in monsters_about(body, body.seen.position, ATTACK_REACH) if mob.id != target.id)
    shy = MOBS.exploding + MOBS.neutral + MOBS.too_strong
    return next((mob for mob in others if mob.kind not in shy and not spared(mob) and in_sight(body, mob)), None)


def _fuse_is_lit(body: Body) -> bool:
    return any(mob.kind in MOBS.exploding for mob in incoming(body))


def _back_off(body: Body, creeper: Entity) -> bool:
    return flee(body, creeper, CREEPER_CALMS_AT)


def _close_in(body: Body, mob: Entity) -> None:
    far, backs = distance(body, mob), mob.kind in MOBS.archers
    if backs and is_afloat(body, mob):  # a swimmer is too slow to close in, and too slow with the shield
        raise Failure(Cause.NO_PATH, f"the {mob.kind} is in the water", mob.kind)
    goal = goals.near(mob.position.cell, 2 if far > ATTACK_REACH + 0.5 and not backs else 1)
    digging = mob.kind not in MOBS.exploding or far > CREEPER_CALMS_AT  # a hole or a pillar is no place to meet one
    if not digging and far < 2 * ATTACK_REACH and len(monsters_about(body, body.seen.position, ATTACK_REACH + 1)) > 1:
        raise Failure(Cause.BLOCKED, f"another monster could push the bot on to the {mob.kind}", mob.kind)
    if not Trip(body, goal, budget=400 if far < 12 else 1500, digging=digging).advance(
        steps=max(int(far * 0.6), 2) + backs
    ):
        body.wait(2)


def flee(body: Body, threat: Entity, blocks: int) -> bool:
    """Run one leg, clear of the other monsters too, or turn to meet an arrow. False if the bot is cornered."""
    start = body.seen.cell
    others = [mob for mob in monsters_about(body, body.seen.position, blocks + 8) if mob.id != threat.id]
    threats = [(mob.position.cell, blocks if blocks > CREEPER_CALMS_AT else 4) for mob in others[:4]]
    trip = Trip(body, goals.away_from(threat.position.cell, blocks, *threats), budget=150, digging=False)
    with body.watching(lambda: incoming(body)):
        trip.advance(steps=blocks + 4)
    return parry(body) or body.seen.cell != start
