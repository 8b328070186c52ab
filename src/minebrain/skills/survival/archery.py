"""When a bow is the better weapon, and whether a shot is safe."""

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.navigation.protection import is_fair_game
from minebrain.rules.knowledge import ARCHERY, MOBS
from minebrain.skills.survival.threats import distance, in_sight, is_afloat
from minebrain.world import EYE_HEIGHT, Entity, Shoot, Vec
from minebrain.world.wildlife import off_line

BOWSHOT = 24  # blocks
CLEARANCE = 2.5  # between the line of fire and whatever must not be hit


def can_shoot(body: Body) -> bool:
    """Arrows that the plan is after are not spent."""
    carried, arrow = body.seen.carried, ARCHERY.arrow
    return ARCHERY.bow in carried and arrow in carried and arrow not in body.reserved.items | body.reserved.gathering


def has_a_shot(body: Body, mob: Entity) -> bool:
    """At a monster that cannot close in during the draw, with nobody else near the line."""
    if not can_shoot(body) or not body.rules.mobs[mob.kind].hostile or mob.kind in MOBS.teleporting + MOBS.swooping:
        return False
    habits, far = MOBS.habits_of(mob.kind), distance(body, mob)
    keeps_off = mob.kind in MOBS.flying or (mob.kind in MOBS.archers and is_afloat(body, mob))
    if mob.kind in MOBS.archers and not keeps_off:
        return False  # a shield does better than trading arrows
    nearest = ARCHERY.draw / 20 * habits.walks + 3 if not keeps_off else 4
    return nearest <= far <= BOWSHOT and in_sight(body, mob) and not _endangers_others(body, mob)


def shoot(body: Body, mob: Entity) -> None:
    hold(body, ARCHERY.bow)
    body.do(Shoot(mob.id))


def _endangers_others(body: Body, target: Entity) -> bool:
    """A miss flies on, so those behind the target count too."""

    def middle(entity: Entity) -> Vec:
        return entity.position._replace(y=entity.position.y + MOBS.habits_of(entity.kind).height / 2)

    eyes = body.seen.position._replace(y=body.seen.position.y + EYE_HEIGHT)
    for other in body.seen.entities:
        along, aside = off_line(eyes, middle(target), middle(other))
        if other.id != target.id and not other.stack and 0 < along <= 2 * ARCHERY.range and aside < CLEARANCE:
            mob = body.rules.mobs.get(other.kind)
            if other.kind in MOBS.neutral or not (mob and is_fair_game(body, other)):
                return True
    return False
