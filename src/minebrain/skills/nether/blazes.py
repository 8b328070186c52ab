"""Fighting blazes, which hover out of reach and come several at once."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from minebrain.body import Body
from minebrain.body.inventory import best_weapon, hold
from minebrain.body.memory import note
from minebrain.body.preemption import Interrupted
from minebrain.body.room import room_for
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.lava import is_brink
from minebrain.navigation.pathfinding import Movement
from minebrain.navigation.protection import spared
from minebrain.navigation.terrain import NavGrid
from minebrain.rules.knowledge import MOBS
from minebrain.skills.nether.standing_off import leave_the_brink, safe_way, step_along, step_back
from minebrain.skills.survival.guarding import BOWSHOT, parry
from minebrain.skills.survival.sheltering import must_hide
from minebrain.skills.survival.threats import can_strike, distance, in_sight, monsters_about
from minebrain.skills.work import drops_about
from minebrain.world import ATTACK_REACH, Attack, Entity, Failure, Pos, standing_in

SCORCHING = 2  # blocks within which a blaze strikes
LOOK_AGAIN = 30  # ticks
RODS_WITHIN = 10  # blocks
MAX_ROUNDS = 200
MAX_PARRIES = 2  # in a row: several that take turns would wear the shield out


class UnreachedBlazes(dict[int, int]):
    """Blazes to which no way was found, and from which tick to look again."""


@dataclass(slots=True)
class SpawnerWatch:
    is_over: Callable[[], bool] = lambda: False


def is_withdrawing(body: Body) -> bool:
    """From a spawner, whose blazes never end. They follow nobody, and miss whoever keeps moving."""
    return body.scratch(SpawnerWatch).is_over()


def blazes_about(body: Body) -> list[Entity]:
    """The nearest first."""
    about = monsters_about(body, body.seen.position, BOWSHOT)
    return [mob for mob in about if mob.kind in MOBS.hovering and not spared(mob)]


def fight_blazes(body: Body) -> int:
    """Kill those that can be got at on foot, behind the shield whenever one shoots. Returns how many."""
    before, parries = body.ledger.kills.total(), 0
    for _ in range(MAX_ROUNDS):
        if must_hide(body) or is_withdrawing(body):
            break
        close = monsters_about(body, body.seen.position, ATTACK_REACH + 1.5)
        if any(mob.kind not in MOBS.hovering and in_sight(body, mob) for mob in close):
            break
        if sum(distance(body, mob) < SCORCHING + 0.5 for mob in blazes_about(body)) > 1:
            step_back(body)
        else:  # a fireball that gets past the shield would knock it off
            leave_the_brink(body)
        if weapon := best_weapon(body):
            hold(body, weapon)
        blazes = blazes_about(body)
        in_reach = [mob for mob in blazes if can_strike(body, mob)]
        if (parries < MAX_PARRIES or not in_reach) and parry(body):
            parries += 1
            continue
        parries = 0
        with suppress(Interrupted, Failure):
            if in_reach:
                body.do(Attack(max(in_reach, key=lambda mob: body.recent.blows.get(mob.id, 0)).id))
            elif steps := _way_to_a_rod(body):
                step_along(body, steps)
            elif steps := next(filter(None, (_way_to(body, mob) for mob in blazes[:4])), []):
                step_along(body, steps[:3])
            else:
                break
    return body.ledger.kills.total() - before


def _way_to_a_rod(body: Body) -> list[Movement]:
    """By a spawner the fight may never pause, and what it is for would be left lying."""
    loot = {drop.item for kind in MOBS.hovering for drop in body.rules.mobs[kind].drops}
    drops = drops_about(body, [item for item in loot if room_for(body, item)], body.seen.cell, RODS_WITHIN)
    return next(filter(None, (safe_way(body, goals.picking_up(drop.position)) for drop in islice(drops, 2))), [])


def _way_to(body: Body, blaze: Entity) -> list[Movement]:
    """To where it can be hit and does not strike back, with no digging or building."""

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        stance = standing_in(feet)
        safe = math.dist(stance, blaze.position) >= SCORCHING and not is_brink(terrain, terrain.cell(feet))
        return safe and can_strike(body, blaze, stance)

    goal = PathGoal(blaze.position.cell, goals.about(blaze.position.cell.offset(y=-1), 3).estimate, accepts)
    tried = body.scratch(UnreachedBlazes)
    if tried.get(blaze.id, 0) > body.seen.tick:
        return []
    if not (steps := safe_way(body, goal)):
        note(tried, blaze.id, body.seen.tick + LOOK_AGAIN, limit=50)
    return steps
