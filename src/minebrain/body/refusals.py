"""Where the server refuses the bot's digs and clicks: spawn protection, and the claims of plugins.

A zone is a square about a spot, at every height. No packet tells of one, so it is learnt by being refused.
"""

import math

from minebrain.body.memory import Memory, note
from minebrain.world import (
    Cause,
    Container,
    Craft,
    Cut,
    Dig,
    Failure,
    Furnace,
    Observation,
    Outcome,
    Place,
    Pos,
    Primitive,
    Use,
    standing_in,
)

SPAWN_RADIUS = 16  # vanilla's default
MAX_SPAWN_RADIUS = 512
CLAIM_RADIUS, MAX_CLAIM_RADIUS = 4, 32
MAX_ZONES = 100
IN_THE_WAY = 2.5  # blocks from a cell within which a creature may be why it cannot be used


def refused_at(primitive: Primitive, outcome: Outcome, seen: Observation) -> Pos | None:
    """Where the server undid or ignored the primitive. Raises Failure if a creature may be the reason."""
    if outcome.failure is None or outcome.failure.cause != Cause.UNDONE or (at := _clicked(primitive)) is None:
        return None
    if isinstance(primitive, Place | Container):  # no block goes into a creature, and a cat keeps a chest shut
        for entity in seen.entities:
            close = entity.kind != "item" and math.dist(entity.position, standing_in(at)) < IN_THE_WAY
            if close and (isinstance(primitive, Place) or entity.position.cell[::2] == at[::2]):
                raise Failure(Cause.BLOCKED, f"a {entity.kind} is in the way at {at}", entity.kind)
    return at


def _clicked(primitive: Primitive) -> Pos | None:
    if isinstance(primitive, Craft):
        return primitive.table
    return primitive.at if isinstance(primitive, Dig | Place | Use | Cut | Furnace | Container) else None


def server_forbids(memory: Memory, at: Pos) -> bool:
    return any(apart(at, spot) <= radius for spot, radius in memory.undone.items())


def enter_refusal(memory: Memory, at: Pos, world_spawn: Pos | None) -> str:
    """Keep off the spot, and twice as far each time that it happens again nearby. Returns the zone in words."""
    zones = memory.undone
    known = zones.get(world_spawn, 0) if world_spawn else 0
    if world_spawn and apart(at, world_spawn) <= (wider := min(max(2 * known, SPAWN_RADIUS), MAX_SPAWN_RADIUS)):
        note(zones, world_spawn, radius := wider if apart(at, world_spawn) > known else known, MAX_ZONES)
        return f"the {radius} blocks about the spawn at {world_spawn}"
    nearby = [radius for spot, radius in zones.items() if apart(at, spot) <= MAX_CLAIM_RADIUS]
    note(zones, at, min(2 * max(nearby), MAX_CLAIM_RADIUS) if nearby else CLAIM_RADIUS, MAX_ZONES)
    return f"the land about {at}"


def enter_success(memory: Memory, at: Pos) -> None:
    """A zone was smaller than it seemed, or has been lifted."""
    for spot in [spot for spot, radius in memory.undone.items() if apart(at, spot) <= radius]:
        if apart(at, spot) > CLAIM_RADIUS:
            memory.undone[spot] = apart(at, spot) - 1
        else:
            del memory.undone[spot]


def apart(a: Pos, b: Pos) -> int:
    return max(abs(a.x - b.x), abs(a.z - b.z))
