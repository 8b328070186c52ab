"""Fighting what attacks the bot, or getting away from it."""

import math
from contextlib import suppress
from operator import attrgetter

from minebrain.body import Body, Reflex
from minebrain.body.memory import note
from minebrain.navigation.protection import spared
from minebrain.reflexes.nether import defend_by_lava, is_charging, is_let_be
from minebrain.rules.knowledge import MOBS
from minebrain.skills.survival.fighting import FIT, LOW_HEALTH, fight, flee
from minebrain.skills.survival.guarding import BOWSHOT, has_shield, incoming, is_feared, take_cover
from minebrain.skills.survival.outfitting import is_armed
from minebrain.skills.survival.sheltering import burrow, must_hide
from minebrain.skills.survival.threats import distance, in_sight, is_afloat, is_neutral, monsters_about
from minebrain.world import Entity, Failure, Observation

WARY_WITHIN, CREEPER_WITHIN = 4.5, 6.5
GRUDGE = 60  # ticks for which a mob that hit the bot is a threat at any distance
IGNORED_FOR = 6000
_KIND = attrgetter("kind")


class Ignored(dict[int, int]):
    """Mobs that neither came nor could be got at, and until which tick. One that strikes is a threat again."""


def _threat(body: Body, seen: Observation) -> Entity | None:
    tick, attackers = seen.tick, body.recent.attackers
    under_attack, shielded = tick - body.recent.last_hurt < GRUDGE, "off_hand" in seen.worn
    nearest, watched = None, BOWSHOT if under_attack or shielded else CREEPER_WITHIN
    if shielded:
        incoming(body)  # so that it is known when each began to draw
    far, all_round = 0.0, not MOBS.flying_archers.isdisjoint(map(_KIND, seen.entities))
    for entity in seen.entities:
        if far > watched and not all_round:  # the nearest come first
            break
        far = math.dist(entity.position, seen.position)
        if far > watched and not is_feared(body, entity):
            continue
        if (mob := body.rules.mobs.get(entity.kind)) is None:
            continue
        if mob.hostile and is_let_be(body, entity, far):
            continue
        if tick - attackers.get(entity.id, -GRUDGE) >= GRUDGE:
            close = far <= (CREEPER_WITHIN if entity.kind in MOBS.exploding else WARY_WITHIN)
            suspect = (
                close
                or is_charging(body, entity, far)
                or far > watched
                or entity.poised
                or tick - attackers.get(None, -GRUDGE) < GRUDGE
            )
            if not (suspect and mob.hostile) or is_neutral(body, entity.kind):
                continue
            lit = entity.poised and entity.kind in MOBS.exploding
            if not lit and (body.scratch(Ignored).get(entity.id, 0) > tick or not in_sight(body, entity)):
                continue
        if entity.kind in MOBS.exploding and far <= (WARY_WITHIN if nearest and not entity.poised else CREEPER_WITHIN):
            return entity
        nearest = nearest or entity
    return nearest


def _archers_in_sight(body: Body) -> int:
    near = monsters_about(body, body.seen.position, BOWSHOT)
    return sum(mob.kind in MOBS.archers and in_sight(body, mob) for mob in near)


def _defend(body: Body) -> str:
    threat = _threat(body, body.seen)
    assert threat is not None
    if (done := defend_by_lava(body, threat)) is not None:
        return done
    archer = threat.kind in MOBS.archers

    def outmatched() -> bool:
        health = body.seen.health
        if health < FIT + 2:
            odds = sum(in_sight(body, mob) for mob in monsters_about(body, body.seen.position, 8))
            if odds > 1 and health < (4 if has_shield(body) else 6) * odds:
                return True
        if threat.kind in MOBS.exploding or not is_armed(body):
            return health <= LOW_HEALTH
        if archer and has_shield(body):  # behind a shield, the way back is safe
            return health < FIT and health <= LOW_HEALTH + 2 + 5 * (_archers_in_sight(body) - 1)
        # With a sword, it is safer to finish what cannot be outrun: a spider, a swimmer, an archer close by.
        cornered = threat.kind in MOBS.climbing or (
            distance(body, threat) < 2 * WARY_WITHIN if archer else is_afloat(body, threat)
        )
        return health <= LOW_HEALTH - 2 and not cornered

    def outflanked() -> bool:
        other = _threat(body, body.seen)
        if other is None or other.id == threat.id:
            return False
        return other.kind in MOBS.exploding or distance(body, other) < 3

    if spared(threat) or threat.kind in MOBS.too_strong or outmatched():
        alone = not monsters_about(body, body.seen.position, 2 * WARY_WITHIN)
        if archer and alone and not has_shield(body) and take_cover(body, threat):
            return f"took cover from a {threat.kind}"
        if flee(body, threat, BOWSHOT + 6):
            return f"fled from a {threat.kind}"
        if fight(body, threat, rounds=60):
            return f"killed a {threat.kind} when cornered"
        return ""
    try:
        if fight(body, threat, rounds=200, unless=lambda: outmatched() or outflanked() or must_hide(body)):
            return f"killed a {threat.kind}"
        return f"a {threat.kind} blew up" if threat.kind in MOBS.exploding and not body.entity(threat.id) else ""
    except Failure:
        mob = body.entity(threat.id)
        if mob and archer and (take_cover(body, mob) or flee(body, mob, BOWSHOT + 6)):
            return f"could not get at a {threat.kind}, and got away from it"
        raise


def _break_off(body: Body) -> str:
    """Dig in against what hurts, and go back to work past what does not."""
    seen = body.seen
    for mob in monsters_about(body, seen.position, BOWSHOT):
        note(body.scratch(Ignored), mob.id, seen.tick + IGNORED_FOR, limit=100)
    if seen.tick - body.recent.last_hurt < 4 * GRUDGE:
        with suppress(Failure):
            burrow(body)
            return "could neither beat nor shake off the monsters, and dug in"
    return "could not get at the monsters, and left them alone"


DEFEND = Reflex(
    "defend",
    _threat,
    _defend,
    "fighting off monsters",
    rest=30,
    progress=lambda body: body.ledger.kills.total(),
    instead=_break_off,
)
