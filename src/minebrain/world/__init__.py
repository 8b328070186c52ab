"""What the brain may know of a world and do in it. The simulator and the bridge both implement this."""

from minebrain.world.blocks import SIGHT, Blocks, Section, SectionKey
from minebrain.world.geometry import (
    AHEAD,
    ATTACK_REACH,
    EYE_HEIGHT,
    FACES,
    REACH,
    TICKS_PER_DAY,
    TICKS_PER_SECOND,
    Facing,
    Location,
    Pos,
    Vec,
    reach_to,
    standing_in,
)
from minebrain.world.observation import (
    PLAIN,
    SLOTS,
    Collected,
    Components,
    Death,
    Entity,
    Event,
    Heard,
    Hurt,
    Observation,
    Slain,
    Stack,
)
from minebrain.world.primitives import (
    Attack,
    Cause,
    Container,
    Craft,
    Dig,
    Eat,
    Equip,
    Failure,
    Furnace,
    Outcome,
    Place,
    Primitive,
    Slot,
    Toss,
    Use,
    Wait,
    Walk,
)
from minebrain.world.protocol import ConnectionLost, World

__all__ = [
    "AHEAD", "ATTACK_REACH", "EYE_HEIGHT", "FACES", "PLAIN", "REACH", "SIGHT", "SLOTS", "TICKS_PER_DAY",
    "TICKS_PER_SECOND", "Attack", "Blocks", "Cause", "Collected", "Components", "ConnectionLost", "Container", "Craft",
    "Death", "Dig", "Eat", "Entity", "Equip", "Event", "Facing", "Failure", "Furnace", "Heard", "Hurt", "Location",
    "Observation", "Outcome", "Place", "Pos", "Primitive", "Section", "SectionKey", "Slain", "Slot", "Stack", "Toss",
    "Use", "Vec", "Wait", "Walk", "World", "reach_to", "standing_in",
]  # fmt: skip
