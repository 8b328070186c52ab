"""Crossing water in a boat."""

import math

from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.verbs.common import CLICK, Doing
from minebrain.world import Cause, Failure, RideBoat, standing_in
from minebrain.world.boats import TICKS_A_BLOCK, check_row, course, floats

_SPEEDING_UP_AND_STOPPING = 30
_BREAKING = 45  # nine blows of the fist


def row(player: Player, primitive: RideBoat) -> Doing:
    level, start, state_at = player.level, primitive.start, player.level.grid.block_state
    boat = check_row(state_at, player.position, player.inventory.held, primitive)
    cells, at, deaths = list(course(start, primitive.end)), start, player.deaths
    player.inventory.spend_held()
    player.walking = True
    try:
        yield 2 * CLICK
        for cell in (start, *cells):
            if player.deaths != deaths or not floats(state_at, cell):
                raise Failure(Cause.BLOCKED, f"the boat was stopped at {at}", boat)
            player.occupy(
                _SPEEDING_UP_AND_STOPPING
                if cell == start
                else TICKS_A_BLOCK * math.dist(start, primitive.end) / len(cells)
            )
            player.move_to(standing_in(at := cell))
            yield 0
        yield _BREAKING
    finally:
        player.walking = False
        level.drops.scatter(fresh(level.rules, boat, 1), standing_in(at), spread=0)
    return None
