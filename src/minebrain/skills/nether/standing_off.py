"""Fighting where there is no room to run: from firm ground, or from the top of a pillar."""

import math
from contextlib import suppress
from itertools import pairwise, product

from minebrain.body import Body
from minebrain.body.inventory import best_weapon, hold
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.following import PathFollower, footing
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig
from minebrain.navigation.lava import is_at_brink, is_brink
from minebrain.navigation.pathfinding import Movement, PathFinder
from minebrain.navigation.protection import spared
from minebrain.navigation.terrain import NavGrid
from minebrain.rules.knowledge import MOBS
from minebrain.skills.survival.guarding import incoming, parry
from minebrain.skills.survival.sheltering import must_hide, pillar_up
from minebrain.skills.survival.threats import can_strike, distance, in_sight, is_neutral, monsters_about
from minebrain.world import ATTACK_REACH, Attack, Entity, Failure, Walk

PACK_RANGE, ELBOW_ROOM = 14, 5  # blocks
LULL = 60  # ticks in which nothing comes within reach
LONGEST_APPROACH = 24  # steps
BACK_ALONG = 6  # steps of a bridge
MAX_BLOWS = 80
STEEPEST = 3  # blocks that the ground beside a pillar may rise
CLOSE_BY = 2.5  # blocks from which a mob strikes, or does after one step


def brawlers(body: Body, radius: float = PACK_RANGE) -> list[Entity]:
    """The monsters in sight that walk up and strike, and do not jump."""
    others = MOBS.archers + MOBS.exploding + MOBS.teleporting + MOBS.too_strong + tuple(MOBS.splitting)
    about = (mob for mob in body.seen.entities if mob.kind in body.rules.mobs and distance(body, mob) <= radius)
    angry = {kind.kind for kind in body.seen.entities if kind.id in body.recent.attackers}
    hostile = {mob.id for mob in monsters_about(body, body.seen.position, radius) if not is_neutral(body, mob.kind)}
    fierce = (mob for mob in about if (mob.id in hostile or mob.kind in angry) and mob.kind not in others)
    return [mob for mob in fierce if not spared(mob) and in_sight(body, mob)]


def leave_the_brink(body: Body) -> None:
    """A few steps, to where a blow does not end in lava or a fall."""
    if is_at_brink(body.blocks, here := body.seen.cell):
        near = goals.near(here, BACK_ALONG).estimate
        firm = PathGoal(here, near, lambda grid, feet: not is_brink(grid, grid.cell(feet)))
        with suppress(Failure, Interrupted):
            if steps := safe_way(body, firm, brinks=BACK_ALONG):
                body.do(Walk(tuple(step.to for step in steps)))


def safe_way(body: Body, goal: PathGoal, brinks: int = 1) -> list[Movement]:
    """A short walk that changes nothing, can be walked back and keeps from edges. Empty if there is none."""
    search = PathFinder(body, start := footing(body, NavGrid(body.blocks, body.seen.cell)), digging=False)
    steps, terrain = search.path(goal, 2.0, 120), search.terrain
    if not (0 < len(steps) <= LONGEST_APPROACH and goal.reached(terrain, steps[-1].to)):
        return []
    drops = any(before.y - after.y > 1 for before, after in pairwise([start, *(step.to for step in steps)]))
    return [] if drops or sum(is_brink(terrain, terrain.cell(step.to)) for step in steps) > brinks else steps


def step_along(body: Body, steps: list[Movement]) -> None:
    with body.watching(lambda: incoming(body)):
        PathFollower(body, set(), retrying=False).follow(body.seen.cell, steps)


def step_back(body: Body) -> None:
    """Out from among the monsters, to firm ground with room for walls."""
    spots = [(mob.position.cell, ELBOW_ROOM) for mob in monsters_about(body, body.seen.position, 2 * ELBOW_ROOM)]
    clear = goals.away_from(*spots[0], *spots[1:]).estimate if spots else goals.near(body.seen.cell, 4).estimate
    goal = PathGoal(body.seen.cell, clear, lambda terrain, feet: not is_brink(terrain, terrain.cell(feet)))
    with suppress(Failure, Interrupted):
        body.do(Walk(tuple(step.to for step in safe_way(body, goal))))


def fight_from_above(body: Body) -> int:
    """Climb out of their reach, and hit those that come. Returns how many were killed."""
    before, tallest = body.ledger.kills.total(), max(MOBS.habits_of(mob.kind).height for mob in brawlers(body))
    if not _climb_clear(body, tallest):
        return 0
    for _ in range(MAX_BLOWS):
        if _is_reached(body, body.seen.position.y) and not _climb_clear(body, tallest):  # a blow knocked it off
            break
        if weapon := best_weapon(body):
            hold(body, weapon)
        if must_hide(body):
            break
        if not body.wait_until(lambda: parry(body) or bool(_in_reach(body)), LULL) and not _come_lower(body):
            break
        for mob in [] if _is_reached(body, body.seen.position.y) else _in_reach(body)[:1]:
            with suppress(Failure, Interrupted):
                body.do(Attack(mob.id))
    return body.ledger.kills.total() - before


def _climb_clear(body: Body, tallest: float) -> bool:
    """Over the head of whatever stands next to the pillar, on the upper side of a slope too."""
    terrain = NavGrid(body.blocks, here := body.seen.cell)
    beside = (here.offset(*step) for step in product((-1, 0, 1), range(-STEEPEST, STEEPEST + 1), (-1, 0, 1)))
    floors = (at.y for at in beside if at[::2] != here[::2] and terrain.has_room(terrain.cell(at)))
    return pillar_up(body, max(max(floors, default=here.y) + int(tallest) + 1 - here.y, 1))


def _is_reached(body: Body, feet: float) -> bool:
    """Whether one that is close by could strike the bot at that height."""
    near = (mob for mob in brawlers(body) if math.dist(mob.position[::2], body.seen.position[::2]) < CLOSE_BY)
    return any(mob.position.y + MOBS.habits_of(mob.kind).height > feet for mob in near)


def _come_lower(body: Body) -> bool:
    """By one block of the pillar, to those that wait on the lower side."""
    under = body.seen.cell.offset(y=-1)
    own = body.memory.purpose_of(under, body.blocks.name(under)) == "scaffold"
    firm = (next_one := body.blocks.at(under.offset(y=-1))) and next_one.solid
    if not (own and firm and brawlers(body, 4 * ATTACK_REACH)) or _is_reached(body, under.y):
        return False
    with suppress(Failure):
        dig(body, under)
        return True
    return False


def _in_reach(body: Body) -> list[Entity]:
    return [mob for mob in brawlers(body, 2 * ATTACK_REACH) if can_strike(body, mob)]
