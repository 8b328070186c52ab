"""The Nether, as a pure function of the seed."""

from minebrain.sim.terrain.nether.generator import Nether

__all__ = ["Nether"]
