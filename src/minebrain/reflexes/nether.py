"""Where defence differs by a sea of lava: there is no room to run, and much of what attacks cannot be got at."""

from minebrain.body import Body
from minebrain.navigation.lava import has_lava_sea, is_at_brink
from minebrain.navigation.protection import spared
from minebrain.rules.knowledge import MOBS
from minebrain.skills.nether.blazes import fight_blazes, is_withdrawing
from minebrain.skills.nether.standing_off import brawlers, fight_from_above, leave_the_brink, step_back
from minebrain.skills.survival.archery import has_a_shot
from minebrain.skills.survival.fighting import FIT, fight, flee
from minebrain.skills.survival.guarding import has_shield, incoming, is_feared, parry
from minebrain.skills.survival.outfitting import is_armed
from minebrain.skills.survival.sheltering import must_hide, recover_in_hiding
from minebrain.skills.survival.threats import distance, in_sight, is_neutral, monsters_about
from minebrain.world import ATTACK_REACH, Entity

CHARGES_FROM = 8  # blocks: as far off as there is still time to climb a pillar
WORTH_A_DASH = 7  # at an archer
CRUSHING = 12  # the damage of a blow
SWARM_RANGE = 3.5


def is_let_be(body: Body, mob: Entity, far: float) -> bool:
    """Whether the bot does better to go on with its work than to turn to the mob."""
    if mob.kind in MOBS.hovering:
        pressing = must_hide(body) or (not is_withdrawing(body) and (far <= ATTACK_REACH or _is_shooting(body, mob)))
        return not (pressing and in_sight(body, mob))
    if not has_lava_sea(body.blocks) or must_hide(body):
        return False
    if mob.kind in MOBS.splitting:  # it is slow, and a fight makes more of it
        return mob.id not in body.recent.attackers and (
            far > CHARGES_FROM or not is_at_brink(body.blocks, body.seen.cell)
        )
    if mob.kind in MOBS.archers and mob.kind in MOBS.flying:
        return not (_is_shooting(body, mob) and is_feared(body, mob)) and not has_a_shot(body, mob)
    return mob.kind in MOBS.archers and far > WORTH_A_DASH and body.seen.health >= FIT


def is_charging(body: Body, mob: Entity, far: float) -> bool:
    """One that has to be met before it is at hand."""
    fierce = far <= CHARGES_FROM and has_lava_sea(body.blocks) and not is_neutral(body, mob.kind)
    return fierce and mob in (pack := brawlers(body)) and _is_too_much(pack)


def defend_by_lava(body: Body, threat: Entity) -> str | None:
    """What it did, or None where the usual fight will do."""
    if must_hide(body):
        step_back(body)
        recover_in_hiding(body)
        return f"was hard pressed by a {threat.kind}, and healed behind walls"
    if threat.kind in MOBS.hovering and not spared(threat):
        return _killed(fight_blazes(body), threat)
    if not has_lava_sea(body.blocks):
        return None
    if threat.kind in MOBS.archers:
        if threat.kind not in MOBS.flying or has_a_shot(body, threat):
            return None
        parry(body)
        return ""
    if threat.kind in MOBS.splitting:
        swarm = len(monsters_about(body, body.seen.position, SWARM_RANGE)) > 1
        if swarm and flee(body, threat, CHARGES_FROM):
            return f"got clear of a swarm of {threat.kind}"
    elif _is_too_much(brawlers(body)) and (kills := fight_from_above(body)):
        return _killed(kills, threat)
    if distance(body, threat) > 2:
        leave_the_brink(body)
    if has_shield(body) and is_armed(body) and threat in brawlers(body):  # they are too quick to turn one's back on
        return _killed(
            fight(body, threat, rounds=100, unless=lambda: must_hide(body) or _is_nearer(body, threat)), threat
        )
    return None


def _is_too_much(pack: list[Entity]) -> bool:
    """To be met on the ground."""
    return len(pack) > 1 or any(MOBS.habits_of(mob.kind).damage >= CRUSHING for mob in pack)


def _is_shooting(body: Body, mob: Entity) -> bool:
    return any(other.id == mob.id for other in incoming(body))


def _is_nearer(body: Body, threat: Entity) -> bool:
    """Whether another has come between."""
    return any(mob.id != threat.id for mob in brawlers(body, ATTACK_REACH)[:1])


def _killed(count: int, threat: Entity) -> str:
    return f"killed {count:d} {threat.kind}" if count else ""
