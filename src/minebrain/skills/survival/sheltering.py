"""Hiding in a hole until wounds have healed or the night is over."""

from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig, put
from minebrain.navigation.lava import has_lava_sea, is_brink
from minebrain.navigation.protection import objection
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import BLOCKS, ITEMS, MOBS
from minebrain.skills.survival.feeding import HEALS_FROM, best_food, eat, rations
from minebrain.skills.survival.threats import distance, in_sight, monsters_about
from minebrain.world import FULL, Cause, Failure, Pos

DEPTH = 3
TOO_HURT = 12
# From the feet, each after one that it can be placed against: a wall on its foot, and the lid beside a ledge.
_WALLS = (*((x, y, z) for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)) for y in (-1, 0, 1)), (1, 2, 0), (0, 2, 0))
_FEWEST_BLOCKS = 10
_AT_HAND = 3.5  # blocks: a monster that is so close has to be fought first
_MENDS_WITHIN = 1600  # ticks


def burrow(body: Body) -> None:
    """Dig down where the ground is close all round, and put a lid on the hole. Over lava, build the hole instead."""
    if _builds_its_shelter(body):
        if _is_beset(body, 2 * _AT_HAND):  # no wall can be put where a mob stands
            pillar_up(body, DEPTH)
        wall_in(body)
        return

    def suits(terrain: NavGrid, feet: Pos) -> bool:
        hole = [terrain.cell(feet) - down * UP for down in range(1, DEPTH + 1)]
        return terrain[hole[-1] - UP].floor and all(
            terrain[cell].floor
            and not (terrain[cell].falls or terrain.danger(cell) or objection(body, terrain, cell))
            and all(terrain[cell + side].floor for side in SIDES)
            for cell in hole
        )

    go_to(body, PathGoal(body.seen.cell, lambda x, y, z: 0, suits), budget=300, setbacks=1)
    top = body.seen.cell
    for down in range(1, DEPTH + 1):
        if body.seen.cell[::2] != top[::2]:
            raise Failure(Cause.BLOCKED, "the bot was pushed from its hole")
        dig(body, top.offset(y=-down))
    if body.wait_until(lambda: not body.seen.carried.keys().isdisjoint(ITEMS.scaffolding), 14):
        lid = next(item for item in ITEMS.scaffolding if item in body.seen.carried)
        put(body, lid, top.offset(y=-1), "scaffold")


def must_hide(body: Body) -> bool:
    """By a sea of lava there is nowhere to run, so a bot that can heal does so behind walls, and early."""
    seen = body.seen
    too_hurt = seen.health <= TOO_HURT + 2 * seen.burning
    heals = too_hurt and (seen.food >= HEALS_FROM or rations(body) > 0)
    return heals and _builds_its_shelter(body) and not _is_beset(body, _AT_HAND)


def _builds_its_shelter(body: Body) -> bool:
    dry = has_lava_sea(body.blocks) and body.blocks.name(body.seen.cell) not in BLOCKS.burning
    return dry and sum(scaffolding(body).values()) >= _FEWEST_BLOCKS


def pillar_up(body: Body, height: int) -> bool:
    with suppress(Failure, StopIteration):
        for _ in range(height):
            if (block := body.blocks.at(over := body.seen.cell.offset(y=2))) and block.solid:
                dig(body, over)
            put(body, next(iter(scaffolding(body))), body.seen.cell, "scaffold")
        return True
    return False


def _is_beset(body: Body, radius: float) -> bool:
    about = monsters_about(body, body.seen.position, 2 * radius)
    close = (mob for mob in about if distance(body, mob) < (2 if mob.kind in MOBS.archers else radius))
    return any(in_sight(body, mob) or body.recent.attackers.get(mob.id, 0) > body.seen.tick - 25 for mob in close)


def wall_in(body: Body, but: Pos | None = None) -> None:
    """Blocks on every side and overhead."""
    for _ in range(3):  # a blow may move the bot meanwhile
        here = body.seen.cell
        for at in (here.offset(*step) for step in _WALLS):
            if body.seen.cell == here and at != but and (block := body.blocks.at(at)) and block.replaceable:
                with suppress(Failure, StopIteration):
                    put(body, next(iter(scaffolding(body))), at, "scaffold")
        if body.seen.cell == here:
            return


def recover_in_hiding(body: Body) -> None:
    """Until the wounds have healed, or there is no food left to heal them."""
    burrow(body)
    for _ in range(0, _MENDS_WITHIN, 20):
        if _is_beset(body, _AT_HAND):
            return
        if _builds_its_shelter(body):
            wall_in(body)  # a mob may have stood in the way of a block
        if body.seen.food < FULL and (meal := best_food(body, desperate=body.seen.food < HEALS_FROM)):
            eat(body, meal)
        elif (body.seen.health >= FULL - 1 or body.seen.food < HEALS_FROM) and not body.seen.burning:
            break
        else:
            body.wait(20)
    with suppress(Failure):
        _open_a_side(body)


def _open_a_side(body: Body) -> None:
    """Towards firm ground, since a fight does not dig its way out."""
    terrain = NavGrid(body.blocks, here := body.seen.cell)

    def leads_on(side: int) -> bool:
        beyond = terrain.cell(here) + 2 * side
        return terrain.has_room(beyond) and not is_brink(terrain, beyond)

    for side in [side for side in SIDES if leads_on(side)][:1]:
        for at in [terrain.pos(terrain.cell(here) + side + rise) for rise in (UP, 0)]:
            if body.memory.purpose_of(at, body.blocks.name(at)) == "scaffold":
                dig(body, at)
