"""The shape of the Nether: a floor and a ceiling, which meet in walls, and ledges between them."""

import numpy as np
from numpy.typing import NDArray

from minebrain.rules.knowledge import DIMENSIONS
from minebrain.sim.terrain.base import REGION
from minebrain.sim.terrain.noise import Noise, rolls

ROOF = 127
LAVA_LEVEL = DIMENSIONS["the_nether"].sea_level - 1
# Each by vanilla's temperature, humidity and offset: a column has the biome whose point is nearest its own.
_CLIMATES = {
    "nether_wastes": (0.0, 0.0, 0.0),
    "soul_sand_valley": (0.0, -0.5, 0.0),
    "crimson_forest": (0.4, 0.0, 0.0),
    "warped_forest": (0.0, 0.5, 0.375),
    "basalt_deltas": (-0.5, 0.0, 0.175),
}
BIOMES = tuple(_CLIMATES)
WASTES, VALLEY, CRIMSON, WARPED, DELTAS = range(len(BIOMES))
# What covers the netherrack, and how deep.
SOILS = {
    "netherrack": 0, "crimson_nylium": 1, "warped_nylium": 1, "soul_sand": 3, "soul_soil": 3, "gravel": 2, "basalt": 9,
    "blackstone": 5, "magma_block": 1, "lava": 1,
}  # fmt: skip
_SOIL = {name: index for index, name in enumerate(SOILS)}


def biomes(noise: Noise, region_x: int, region_z: int) -> NDArray[np.intp]:
    """Indexed [z, x]."""
    warmth, damp = (noise.field(wavelength, region_x, region_z) * 0.8 for wavelength in (190, 170))
    gaps = [(warmth - t) ** 2 + (damp - h) ** 2 + offset**2 for t, h, offset in _CLIMATES.values()]
    nearest: NDArray[np.intp] = np.argmin(gaps, axis=0)
    return nearest


class Cavern:
    """One region's columns, indexed [z, x]. Rock lies up to `floor`, from `ceiling`, and `ledge_foot` to `ledge`."""

    def __init__(self, noise: Noise, seed: int, region_x: int, region_z: int) -> None:
        seas, hills, cliffs, bumps, vault, drips, walls, ledges, patches = (
            noise.field(wavelength, region_x, region_z) for wavelength in (120, 37, 53, 9, 71, 11, 43, 59, 13)
        )
        self.biome = biomes(noise, region_x, region_z)
        self.luck = rolls(REGION * REGION, seed, region_x, region_z, 1).reshape(REGION, REGION)
        floor = 34 + 26 * seas + 12 * hills + 2 * bumps + np.clip((cliffs - 0.25) * 220, 0, 18)
        floor = np.clip(floor, 20, 100).astype(np.int16)
        dry, deltas = floor > LAVA_LEVEL, self.biome == DELTAS
        pools = deltas & dry & (patches > 0.1) & (self.luck % 4 > 0) & _is_basin(floor)
        self.floor = floor + np.where(deltas & dry & (patches < -0.3), self.luck % 4, 0).astype(np.int16)
        ceiling = 100 + 22 * vault + 7 * drips - np.maximum(walls - 0.4, 0) * 320
        self.ceiling = np.clip(ceiling, self.floor + 1, ROOF - 5).astype(np.int16)
        thickness = np.clip((ledges - 0.2) * 30, 0, 12).astype(np.int16)
        self.ledge = np.where(thickness > 0, 74 + 14 * vault + 2 * bumps, 0).astype(np.int16)
        self.ledge_foot = self.ledge - thickness + 1
        shore = (self.biome == WASTES) & (abs(floor - LAVA_LEVEL - 1) <= 2)
        covers = {
            "lava": pools,
            "magma_block": deltas & (patches > 0.1) & (self.luck % 8 == 0),
            "blackstone": deltas & (hills > 0.2),
            "basalt": deltas,
            "soul_sand": ((self.biome == VALLEY) & (patches > 0)) | (shore & (hills > 0.35)),
            "soul_soil": self.biome == VALLEY,
            "gravel": shore & (hills < -0.35),
            "crimson_nylium": dry & (self.biome == CRIMSON),
            "warped_nylium": dry & (self.biome == WARPED),
        }
        self.soil = np.select(list(covers.values()), [_SOIL[name] for name in covers], 0)
        # The air over the floor, up to a ledge or the ceiling.
        above = np.where(self.ledge > self.floor, np.minimum(self.ledge_foot, self.ceiling), self.ceiling)
        self.headroom = np.where(dry & ~pools, above - self.floor - 1, 0)

    def covered_by(self, soil: str) -> NDArray[np.bool_]:
        covered: NDArray[np.bool_] = self.soil == _SOIL[soil]
        return covered


def _is_basin(floor: NDArray[np.int16]) -> NDArray[np.bool_]:
    """Where lava in place of the top block would stay put."""
    about = np.pad(floor, 1)
    lowest = np.minimum.reduce([about[:-2, 1:-1], about[2:, 1:-1], about[1:-1, :-2], about[1:-1, 2:]])
    basin: NDArray[np.bool_] = lowest >= floor
    return basin
