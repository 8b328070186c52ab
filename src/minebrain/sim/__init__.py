"""The simulator: a seeded Minecraft world that needs no server."""

from minebrain.sim.script import ChatLine, Fault
from minebrain.sim.universe import Universe
from minebrain.sim.world import SimWorld

# Raise it whenever the same seed and the same primitives would give a different run.
SIMULATOR_VERSION = 3
SAME_LAND_SINCE = 2  # the first version in which a seed gave the land that it gives now

__all__ = ["SAME_LAND_SINCE", "SIMULATOR_VERSION", "ChatLine", "Fault", "SimWorld", "Universe"]
