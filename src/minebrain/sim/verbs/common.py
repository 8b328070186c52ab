"""The checks that several primitives make."""

import math
from collections.abc import Generator

from minebrain.rules import Block
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.player import Player
from minebrain.world import ATTACK_REACH, Cause, Failure, Outcome, Pos
from minebrain.world.preconditions import check_reach, check_sight, check_sight_of_mob, check_station

Doing = Generator[float, None, Outcome | None]

CLICK = 4  # ticks from one right click to the next


def block_in_reach(player: Player, at: Pos) -> Block:
    check_reach(player.position, at)
    return player.level.grid.block(*at)


def check_seen(player: Player, at: Pos) -> None:
    check_sight(player.level.grid.block_state, player.position, at)


def check_unprotected(player: Player, at: Pos) -> None:
    if player.level.is_protected(at):
        raise Failure(Cause.UNDONE, f"the server undid the change at {at}", player.level.grid.block(*at).name)


def creature_of(player: Player, entity: int) -> Creature:
    creature = player.level.creatures.get(entity)
    if creature is None:
        if entity in player.level.entities:
            raise Failure(Cause.REFUSED, f"entity {entity} is not a mob")
        raise Failure(Cause.NOT_FOUND, f"entity {entity} is gone")
    return creature


def creature_in_reach(player: Player, entity: int) -> Creature:
    creature = creature_of(player, entity)
    (x, y, z), eyes, half = creature.position, player.eyes, creature.width / 2
    gaps = (abs(eyes.x - x) - half, max(y - eyes.y, eyes.y - y - creature.height), abs(eyes.z - z) - half)
    if (distance := math.hypot(*(max(gap, 0) for gap in gaps))) > ATTACK_REACH:
        message = f"the {creature.kind} is {distance:.1f} blocks away, and the reach is {ATTACK_REACH}"
        raise Failure(Cause.OUT_OF_REACH, message, creature.kind)
    check_sight_of_mob(player.level.grid.block_state, player.position, creature.kind, creature.position)
    return creature


def open_station(player: Player, at: Pos, *names: str) -> None:
    check_station(block_in_reach(player, at), at, names)
    check_seen(player, at)
    check_unprotected(player, at)
