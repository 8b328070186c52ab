"""Which monsters are about, and which of them can be seen."""

import math

from minebrain.body import Body
from minebrain.rules.knowledge import BLOCKS, MOBS
from minebrain.world import ATTACK_REACH, EYE_HEIGHT, Entity, Vec
from minebrain.world.sightlines import aim_at_mob

SHUNNED, SHUNNED_FOR = 16, 6000  # blocks about the place of a death, and ticks


def distance(body: Body, entity: Entity) -> float:
    return math.dist(entity.position, body.seen.position)


def in_sight(body: Body, entity: Entity, feet: Vec | None = None) -> bool:
    """Whether the bot can see it, from where it stands or with its feet elsewhere."""
    height = MOBS.habits_of(entity.kind).height
    return aim_at_mob(body.blocks.state_at, feet or body.seen.position, entity.position, height) is not None


def can_strike(body: Body, mob: Entity, feet: Vec | None = None) -> bool:
    """The game measures the reach from the eyes to the nearest part of the mob."""
    (x, y, z), habits, at = feet or body.seen.position, MOBS.habits_of(mob.kind), mob.position
    rise = at.y - y - EYE_HEIGHT
    gaps = abs(at.x - x) - habits.width / 2, max(rise, -rise - habits.height), abs(at.z - z) - habits.width / 2
    return math.hypot(*(max(gap, 0) for gap in gaps)) <= ATTACK_REACH - 0.1 and in_sight(body, mob, feet)


def monsters_about(body: Body, spot: Vec, radius: float) -> list[Entity]:
    """Those on about the same level, the nearest to the bot first."""
    seen, mobs, found = body.seen, body.rules.mobs, []
    limit = radius + math.dist(spot, seen.position)
    for entity in seen.entities:
        if math.dist(entity.position, seen.position) > limit:
            break
        hostile = entity.kind in mobs and mobs[entity.kind].hostile and not _is_appeased(body, entity)
        if hostile and math.dist(entity.position, spot) <= radius and abs(entity.position.y - spot.y) <= radius / 2:
            found.append(entity)
    return found


def died_near(body: Body, spot: Vec) -> bool:
    """Whether a mob has lately killed the bot there."""
    since = body.seen.tick - SHUNNED_FOR
    return any(loss.killer and loss.tick > since and math.dist(loss.at, spot) < SHUNNED for loss in body.recent.deaths)


def is_afloat(body: Body, mob: Entity) -> bool:
    return body.blocks.name(mob.position.cell) in BLOCKS.watery


def is_neutral(body: Body, kind: str) -> bool:
    """Whether such mobs leave the bot alone as long as it does them, given what it wears."""
    tokens = MOBS.appeased_by.get(kind)
    return kind in MOBS.neutral and (tokens is None or any(item in tokens for item in body.seen.worn.values()))


def _is_appeased(body: Body, mob: Entity) -> bool:
    return mob.kind in MOBS.appeased_by and is_neutral(body, mob.kind) and mob.id not in body.recent.attackers
