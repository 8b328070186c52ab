"""When a bow is the better weapon, and whether a shot is safe."""

from collections.abc import Callable
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.protection import is_fair_game
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import Trip
from minebrain.rules.knowledge import ARCHERY, MOBS
from minebrain.skills.survival.threats import distance, in_sight, is_afloat
from minebrain.world import EYE_HEIGHT, Entity, Pos, Shoot, Vec, standing_in
from minebrain.world.wildlife import off_line

BOWSHOT, SURE_SHOT = 24, 12  # blocks
MAX_SHOTS = 40  # and walks, at one mob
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


def shoot_down(body: Body, target: Entity, *, unless: Callable[[], bool]) -> bool:
    """With nothing but the bow, going nearer or aside for a clear and safe shot. True if the bot killed it."""
    kills = body.ledger.kills[target.kind]
    for _ in range(MAX_SHOTS):
        if (mob := body.entity(target.id)) is None or unless() or ARCHERY.arrow not in body.seen.carried:
            break
        with suppress(Interrupted):
            if distance(body, mob) <= SURE_SHOT and in_sight(body, mob) and not _endangers_others(body, mob):
                shoot(body, mob)
            elif not Trip(body, _firing_spot(body, mob), budget=600).advance(steps=SURE_SHOT):
                body.wait(10)
    body.wait_until(lambda: body.entity(target.id) is not None or target.id not in body.recent.blows, 4)
    return body.ledger.kills[target.kind] > kills


def _firing_spot(body: Body, mob: Entity) -> PathGoal:
    near = goals.near(mob.position.cell, SURE_SHOT - 2)

    def accepts(terrain: NavGrid, cell: Pos) -> bool:
        feet = standing_in(cell)
        return near.accepts(terrain, cell) and in_sight(body, mob, feet) and not _endangers_others(body, mob, feet)

    return PathGoal(near.towards, near.estimate, accepts)


def _endangers_others(body: Body, target: Entity, feet: Vec | None = None) -> bool:
    """A miss flies on, so those behind the target count too."""

    def middle(entity: Entity) -> Vec:
        return entity.position._replace(y=entity.position.y + MOBS.habits_of(entity.kind).height / 2)

    feet = feet or body.seen.position
    eyes = feet._replace(y=feet.y + EYE_HEIGHT)
    for other in body.seen.entities:
        along, aside = off_line(eyes, middle(target), middle(other))
        if other.id != target.id and not other.stack and 0 < along <= 2 * ARCHERY.range and aside < CLEARANCE:
            mob = body.rules.mobs.get(other.kind)
            meant = mob and (mob.hostile or (other.kind == target.kind and not other.baby))
            if other.kind in MOBS.neutral or not (meant and is_fair_game(body, other)):
                return True
    return False
