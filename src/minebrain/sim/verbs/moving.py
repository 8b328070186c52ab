"""Walking, and standing still."""

import math

from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.player import Player
from minebrain.sim.verbs.common import Doing
from minebrain.world import Cause, Failure, Fly, Pos, Vec, Wait, Walk, preconditions, standing_in
from minebrain.world.collision import STEP, obstruction, rest_height

# Ticks a block.
_WALK, _SPRINT, _SNEAK, _CLIMB = 20 / 4.317, 20 / 5.612, 20 / 1.295, 20 / 2.35
_SWIM = {liquid: 20 / flow.swim_speed for liquid, flow in BLOCKS.flow.items()}
_FLY, _SOAR = 20 / 10.9, 20 / 7.5
_JUMP = 9
_SETTING_OFF = 2  # lost in gathering speed and in stopping


def walk(player: Player, primitive: Walk) -> Doing:
    state_at = player.level.grid.block_state
    if player.flying:
        player.flying = False
        player.settle()
    player.walking, player.sneaking = True, primitive.sneaking
    try:
        if not primitive.path:
            player.move_to(Vec(player.cell.x + 0.5, player.position.y, player.cell.z + 0.5))
        yield _SETTING_OFF if primitive.path else 1
        for to in primitive.path:
            if fault := obstruction(state_at, player.cell, player.position.y, to):
                raise Failure(Cause.BLOCKED, f"cannot go from {player.cell} to {to}: {fault.reason}")
            _move(player, to)
            yield 0
    finally:
        player.walking = player.sneaking = False
    return None


def fly(player: Player, primitive: Fly) -> Doing:
    preconditions.check_creative(player.creative)
    player.flying = True
    yield _SETTING_OFF
    for to in primitive.path:
        preconditions.check_flight(player.level.grid.block_state, player.cell, to)
        player.occupy(_FLY if to.y == player.cell.y else _SOAR)
        player.move_to(standing_in(to))
        yield 0
    return None


def wait(player: Player, primitive: Wait) -> Doing:
    clock, state_at = player.level.clock, player.level.grid.block_state
    end = clock.tick + primitive.ticks
    while clock.tick < end:
        if (
            player.submerged
            and not player.flying
            and not obstruction(state_at, player.cell, player.position.y, player.cell.offset(y=1))
        ):
            _move(player, player.cell.offset(y=1))
            yield 0
        else:
            yield min(end - clock.tick, 20)
    return None


def _move(player: Player, to: Pos) -> None:
    state_at, start = player.level.grid.block_state, player.cell
    height = rest_height(state_at, *to)
    assert height is not None
    here, there = state_at(*start), state_at(*to)
    across, rise = math.hypot(to.x - start.x, to.z - start.z), height - player.position.y
    fluid = here.fluid or (there.fluid if to.y >= start.y else None)
    if fluid:
        ticks, exhaustion = _SWIM[fluid] * math.dist(start, to), 0.01
    elif not across:
        ticks, exhaustion = _CLIMB * abs(rise), 0
    elif rise > STEP:
        ticks, exhaustion = _JUMP, 0.3 if player.vitals.food > 6 else 0.05
    elif player.sneaking:
        ticks, exhaustion = _SNEAK * across, 0
    else:
        ticks, exhaustion = (_SPRINT * across, 0.1 * across) if player.vitals.food > 6 else (_WALK * across, 0)
    ticks *= BLOCKS.snares.get(there.block.name, 1) * BLOCKS.dragging.get(state_at(to.x, to.y - 1, to.z).block.name, 1)
    player.vitals.exert(exhaustion)
    end = Vec(to.x + 0.5, height, to.z + 0.5)
    if rise < -0.5 and across and not fluid:
        player.occupy(ticks / 2)  # the second half of the step is taken in the air
        player.fall_to(end)
    else:
        player.occupy(ticks)
        player.move_to(end)
