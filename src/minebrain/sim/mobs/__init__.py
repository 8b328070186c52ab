"""Animals and monsters: how they behave, and where they come from."""

from minebrain.sim.mobs.kinds import summon
from minebrain.sim.mobs.population import Population

__all__ = ["Population", "summon"]
