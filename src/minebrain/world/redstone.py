"""What a plate, a button or a lever works without any wire."""

from minebrain.world.collision import StateAt
from minebrain.world.geometry import AHEAD, Pos

_BEHIND: dict[str, Pos] = {facing: Pos(-step.x, 0, -step.z) for facing, step in AHEAD.items()}
_BEHIND |= {"floor": Pos(0, -1, 0), "ceiling": Pos(0, 1, 0)}


def powered_by(state_at: StateAt, switch: Pos) -> set[Pos]:
    """The cells beside the switch, and those beside the block that it is fixed to."""
    properties = state_at(*switch).properties
    face = properties.get("face", "floor")
    mount = switch.offset(*_BEHIND[properties["facing"] if face == "wall" else face])
    return {*switch.neighbours(), *(mount.neighbours() if state_at(*mount).conducts else ())}
