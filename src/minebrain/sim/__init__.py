"""The simulator: a seeded Minecraft world that needs no server."""

from minebrain.sim.script import ChatLine, Fault
from minebrain.sim.universe import Universe
from minebrain.sim.world import SimWorld

# Raise it whenever the same seed and the same primitives would give a different run.
SIMULATOR_VERSION = 3

__all__ = ["SIMULATOR_VERSION", "ChatLine", "Fault", "SimWorld", "Universe"]
