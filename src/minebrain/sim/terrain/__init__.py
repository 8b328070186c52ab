"""The world as it is before anyone touches it: a pure function of the seed, or a save."""

from collections.abc import Callable
from functools import lru_cache

from minebrain.rules import Dimension, Rules
from minebrain.sim.terrain.base import MAX_Y, MIN_Y, REGION, SEA_LEVEL, Lawn, Terrain, region_gap_squared
from minebrain.sim.terrain.nether import Nether
from minebrain.sim.terrain.overworld import Overworld
from minebrain.sim.terrain.saved import SavedTerrain

__all__ = [
    "GENERATORS",
    "MAX_Y",
    "MIN_Y",
    "REGION",
    "SEA_LEVEL",
    "SavedTerrain",
    "Terrain",
    "make_terrain",
    "region_gap_squared",
]


GENERATORS: dict[Dimension, Callable[[int, Rules], Terrain]] = {"overworld": Overworld, "the_nether": Nether}


def make_terrain(seed: int, rules: Rules, dimension: Dimension = "overworld", *, flat: bool = False) -> Terrain:
    return Lawn(rules, nether=dimension == "the_nether") if flat else _generated(seed, rules, dimension)


@lru_cache(maxsize=len(GENERATORS))
def _generated(seed: int, rules: Rules, dimension: Dimension) -> Terrain:
    """Nothing changes a terrain, so worlds of one seed share it: a bench plays all its tasks on a seed in turn."""
    return GENERATORS[dimension](seed, rules)
