"""A composter fills by chance, ripens for a second, and gives bone meal."""

from functools import partial

from minebrain.rules.knowledge import FARMING
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.world import Pos

_RIPENING = 20  # ticks


def level_of(level: MechanicHost, at: Pos) -> int | None:
    is_there = level.grid.block(*at).name == FARMING.compost.block
    return int(level.grid.state(*at)["level"]) if is_there else None


def add_layer(level: MechanicHost, at: Pos, layers: int) -> None:
    level.grid.put(at, FARMING.compost.block, {"level": str(layers + 1)})
    if layers + 1 == FARMING.compost.layers:
        level.clock.after(_RIPENING, partial(_ripen, level, at))


def _ripen(level: MechanicHost, at: Pos) -> None:
    if level_of(level, at) == FARMING.compost.layers:
        add_layer(level, at, FARMING.compost.layers)
