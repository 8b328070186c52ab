"""Fighting what attacks the bot, or fleeing from it."""

import math

from minebrain.body import Body, Reflex
from minebrain.navigation.protection import spared
from minebrain.rules.knowledge import MOBS
from minebrain.skills.survival.fighting import LOW_HEALTH, distance, fight, flee, in_sight, monsters_about
from minebrain.skills.survival.outfitting import is_armed
from minebrain.world import Entity, Observation

WARY_WITHIN = 4.5
BOWSHOT = 18
GRUDGE = 60  # ticks for which a mob that hit the bot is a threat at any distance


def _threat(body: Body, seen: Observation) -> Entity | None:
    under_attack = seen.tick - body.recent.last_hurt < GRUDGE
    nearest = None
    for entity in seen.entities:
        far = math.dist(entity.position, seen.position)
        if far > (BOWSHOT if under_attack else WARY_WITHIN):
            break
        if (mob := body.rules.mobs.get(entity.kind)) is None:
            continue
        guilty = seen.tick - body.recent.attackers.get(entity.id, -GRUDGE) < GRUDGE
        suspect = far <= WARY_WITHIN or seen.tick - body.recent.attackers.get(None, -GRUDGE) < GRUDGE
        if guilty or (mob.hostile and entity.kind not in MOBS.neutral and suspect and in_sight(body, entity)):
            if entity.kind in MOBS.exploding and far <= WARY_WITHIN:
                return entity
            nearest = nearest or entity
    return nearest


def _defend(body: Body) -> str:
    threat = _threat(body, body.seen)
    assert threat is not None

    def outmatched() -> bool:
        odds = sum(in_sight(body, mob) for mob in monsters_about(body, body.seen.position, 8))
        if odds > 1 and body.seen.health < 6 * odds:
            return True
        if threat.kind in MOBS.exploding or not is_armed(body):
            return body.seen.health <= LOW_HEALTH
        # With a sword, it is safer to finish what cannot be outrun: a spider, or an archer at close quarters.
        cornered = threat.kind in MOBS.climbing or (
            threat.kind in MOBS.archers and distance(body, threat) < 2 * WARY_WITHIN
        )
        return body.seen.health <= LOW_HEALTH - 2 and not cornered

    def outflanked() -> bool:
        other = _threat(body, body.seen)
        if other is None or other.id == threat.id:
            return False
        return other.kind in MOBS.exploding or distance(body, other) < 3

    if spared(threat) or threat.kind in MOBS.too_strong or outmatched():
        if flee(body, threat, BOWSHOT + 6):
            return f"fled from a {threat.kind}"
        if fight(body, threat, rounds=60):
            return f"killed a {threat.kind} when cornered"
    elif fight(body, threat, rounds=200, unless=lambda: outmatched() or outflanked()):
        return f"killed a {threat.kind}"
    return ""


DEFEND = Reflex("defend", _threat, _defend, rest=30)
