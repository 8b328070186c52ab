"""Walking, and standing still."""

import math

from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.grid import Grid
from minebrain.sim.player import Player
from minebrain.sim.verbs.common import Doing
from minebrain.world import Cause, Failure, Pos, Wait, Walk, standing_in

# Ticks a block.
_WALK, _SPRINT, _CLIMB = 20 / 4.317, 20 / 5.612, 20 / 2.35
_SWIM = {liquid: 20 / flow.swim_speed for liquid, flow in BLOCKS.flow.items()}
_JUMP = 9
_SETTING_OFF = 2  # lost in gathering speed and in stopping


def walk(player: Player, primitive: Walk) -> Doing:
    grid = player.level.grid
    player.walking = True
    try:
        if not primitive.path:
            player.move_to(standing_in(player.cell))
        yield _SETTING_OFF if primitive.path else 1
        for to in primitive.path:
            if (fault := _fault_in_move(grid, player.cell, to)) is not None:
                raise Failure(Cause.BLOCKED, f"cannot go from {player.cell} to {to}: {fault}")
            _move(player, to)
            yield 0
    finally:
        player.walking = False
    return None


def wait(player: Player, primitive: Wait) -> Doing:
    clock, grid = player.level.clock, player.level.grid
    end = clock.tick + primitive.ticks
    while clock.tick < end:
        x, y, z = player.cell
        if player.submerged and grid.passable(x, y + 2, z):
            _move(player, Pos(x, y + 1, z))
            yield 0
        else:
            yield min(end - clock.tick, 20)
    return None


def _fault_in_move(grid: Grid, start: Pos, to: Pos) -> str | None:
    x, y, z = to
    rise, sideways = y - start.y, abs(x - start.x) + abs(z - start.z)
    if abs(x - start.x) > 1 or abs(z - start.z) > 1 or rise > 1 or (sideways == 2 and rise):
        return "that is not one move"
    if not all(grid.passable(x, row, z) for row in range(y, max(y, start.y) + 2)):
        return "a block is in the way"
    if not grid.holds_up(x, y, z):
        return "there is nothing to stand on"
    if sideways and rise < 0 and grid.block(*start).name not in BLOCKS.liquids and grid.landing(x, start.y - 1, z) != y:
        return "a fall ends higher up"
    if sideways == 2 and not (grid.has_room(start.x, y, z) and grid.has_room(x, y, start.z)):
        return "a corner is in the way"
    if sideways and rise == 1:
        if not grid.passable(start.x, start.y + 2, start.z):
            return "there is no room to jump"
        if grid.block(x, y - 1, z).tall:
            return "it is too high to jump"
    if not sideways and rise:
        lower = grid.block(x, min(y, start.y), z).name
        if abs(rise) > 1 or lower not in BLOCKS.liquids + BLOCKS.climbable:
            return "there is no water or ladder to climb in"
    return None


def _move(player: Player, to: Pos) -> None:
    grid, start = player.level.grid, player.cell
    across = math.hypot(to.x - start.x, to.z - start.z)
    swim = _SWIM.get(grid.block(*start).name) or (_SWIM.get(grid.block(*to).name) if to.y >= start.y else None)
    if swim is not None:
        ticks, exhaustion = swim * math.dist(start, to), 0.01
    elif not across:
        ticks, exhaustion = _CLIMB * abs(to.y - start.y), 0
    elif to.y > start.y:
        ticks, exhaustion = _JUMP, 0.3 if player.vitals.food > 6 else 0.05
    else:
        ticks, exhaustion = (_SPRINT * across, 0.1 * across) if player.vitals.food > 6 else (_WALK * across, 0)
    player.vitals.exert(exhaustion)
    if to.y < start.y and across and swim is None:
        player.occupy(ticks / 2)  # the second half of the step is taken in the air
        player.fall_to(standing_in(to))
    else:
        player.occupy(ticks)
        player.move_to(standing_in(to))
