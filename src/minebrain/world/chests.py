"""What makes two chests one, and what keeps a chest shut."""

from minebrain.rules.knowledge import STATIONS
from minebrain.world.collision import StateAt
from minebrain.world.geometry import Pos

# By a chest's facing, the step from its left half to its right half.
_TO_THE_RIGHT = {"north": Pos(1, 0, 0), "east": Pos(0, 0, 1), "south": Pos(-1, 0, 0), "west": Pos(0, 0, -1)}
OTHER_TYPE = {"left": "right", "right": "left"}


def partner_cell(at: Pos, facing: str, half: str) -> Pos:
    """Where the other half belongs, of a chest that is the "left" or the "right" one."""
    x, _, z = _TO_THE_RIGHT[facing]
    return at.offset(x, 0, z) if half == "left" else at.offset(-x, 0, -z)


def halves(state_at: StateAt, at: Pos) -> tuple[Pos, ...]:
    """The cells of the chest, in the same order from either half. The first stands for the whole."""
    state = state_at(*at)
    if state.block.name not in STATIONS.lidded or (half := state.properties["type"]) not in OTHER_TYPE:
        return (at,)
    partner = state_at(*(other := partner_cell(at, facing := state.properties["facing"], half)))
    fits = partner.block is state.block and partner.properties["facing"] == facing
    return tuple(sorted((at, other))) if fits and partner.properties["type"] == OTHER_TYPE[half] else (at,)


def lids(state_at: StateAt, at: Pos) -> list[Pos]:
    """The cells in which a solid block or a cat keeps the chest shut. A barrel has none."""
    return [half.offset(y=1) for half in halves(state_at, at)] if state_at(*at).block.name in STATIONS.lidded else []


def is_weighed_down(state_at: StateAt, at: Pos) -> bool:
    return any(state_at(*lid).conducts for lid in lids(state_at, at))
