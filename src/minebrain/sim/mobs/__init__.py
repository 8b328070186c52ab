"""Animals and monsters: how they behave, and where they come from."""

from minebrain.sim.mobs.population import Population, summon

__all__ = ["Population", "summon"]
