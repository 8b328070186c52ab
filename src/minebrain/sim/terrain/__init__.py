"""The world as it is before anyone touches it: a pure function of the seed, or a save."""

from minebrain.rules import Rules
from minebrain.sim.terrain.base import MAX_Y, MIN_Y, REGION, SEA_LEVEL, Lawn, Terrain, region_gap_squared
from minebrain.sim.terrain.overworld import Overworld
from minebrain.sim.terrain.saved import SavedTerrain

__all__ = ["MAX_Y", "MIN_Y", "REGION", "SEA_LEVEL", "SavedTerrain", "Terrain", "make_terrain", "region_gap_squared"]


def make_terrain(seed: int, rules: Rules, *, flat: bool = False) -> Terrain:
    return Lawn(rules) if flat else Overworld(seed, rules)
