"""The lie of the land in one region: heights, biomes and soils."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from minebrain.sim.terrain.base import SEA_LEVEL
from minebrain.sim.terrain.noise import Noise

BIOMES = ("plains", "forest", "birch_forest", "taiga", "desert", "windswept_hills", "beach", "river", "ocean")
PLAINS, FOREST, BIRCH_FOREST, TAIGA, DESERT, HILLS, BEACH, RIVER, OCEAN = range(len(BIOMES))


class Soil(IntEnum):
    GRASS = 0
    SAND = 1
    MUD = 2
    GRAVEL = 3
    CLAY = 4
    ROCK = 5


# From the top block downwards; rock follows.
STRATA = {
    Soil.GRASS: ("grass_block", "dirt", "dirt", "dirt"),
    Soil.SAND: ("sand", "sand", "sand", "sandstone", "sandstone", "sandstone"),
    Soil.MUD: ("dirt", "dirt", "dirt"),
    Soil.GRAVEL: ("gravel", "gravel"),
    Soil.CLAY: ("clay", "clay", "dirt"),
    Soil.ROCK: (),
}
DEEPEST_SOIL = max(map(len, STRATA.values()))
_TREE_LINE = 116


class Land:
    """Arrays are indexed [z, x]."""

    def __init__(self, noise: Noise, region_x: int, region_z: int) -> None:
        continent, rugged, warmth, wetness, progress, hills, bumps, self.patches = (
            noise.field(wavelength, region_x, region_z) for wavelength in (430, 310, 290, 250, 230, 71, 29, 13)
        )
        coast = 70 + 19 * continent
        relief = hills * (5 + 14 * np.maximum(rugged, 0)) + 90 * np.maximum(rugged - 0.45, 0)
        from_river = np.abs(progress + 0.04 * bumps)
        valley = 58 + from_river * (90 + 700 * from_river)
        ground = np.minimum(coast + relief + 2 * bumps, valley) + 0.8 * self.patches
        self.height: NDArray[np.int16] = ground.astype(np.int16)

        ragged = 0.04 * bumps
        warmth, wetness = warmth + ragged, wetness - ragged
        wet, by_sea = self.height < SEA_LEVEL, coast < 64
        biome = (wetness > -0.1).astype(np.uint8) + (wetness > 0.33)
        biome[warmth < -0.36] = TAIGA
        biome[warmth > 0.42] = DESERT
        biome[self.height > 100] = HILLS
        biome[by_sea & (self.height <= SEA_LEVEL + 1)] = BEACH
        biome[wet] = RIVER
        biome[wet & by_sea] = OCEAN
        self.biome: NDArray[np.uint8] = biome

        soil = ((biome == DESERT) | (biome == BEACH)).astype(np.uint8)
        soil[self.height > _TREE_LINE] = Soil.ROCK.value
        if wet.any():
            soil[wet] = _BEDS.take(np.searchsorted(_BED_BOUNDS, self.patches[wet]))
        self.soil: NDArray[np.uint8] = soil
        # Elsewhere caves keep a roof, so that no sea drains, no sand hangs and no tree floats.
        self.cave_mouths: NDArray[np.bool_] = (bumps > 0.5) & (self.height > SEA_LEVEL + 4) & (biome != DESERT)


_BEDS = np.array([Soil.GRAVEL, Soil.MUD, Soil.SAND, Soil.CLAY], np.uint8)
_BED_BOUNDS = np.array([-0.35, 0.1, 0.7], np.float32)
