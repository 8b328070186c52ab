"""The lie of the land in one region: heights, biomes and soils."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from minebrain.rules.knowledge import BLOCKS, LANDSCAPE
from minebrain.sim.terrain.base import REGION, SEA_LEVEL
from minebrain.sim.terrain.noise import Field, Noise
from minebrain.sim.terrain.provinces import CONTINENT, WARMTH, Province

BIOMES = (*LANDSCAPE.biomes, *LANDSCAPE.caves)
SOILS = tuple(LANDSCAPE.soils)
DEEPEST_SOIL = max(map(len, LANDSCAPE.soils.values()))
GRASS = SOILS.index("grass")
# What the climate gives where no province says otherwise.
NATIVE = ("plains", "forest", "birch_forest", "taiga", "desert", "windswept_hills", "beach", "river", "ocean")

_UPLAND, _TREE_LINE, _DEEP = 100, 116, 48
_WARP = 20  # blocks by which a province's border wanders
_SLOPE = 0.6  # at which its land rises or sinks from there to its own levels
_KINDS = tuple(LANDSCAPE.biomes.values())
_BY_WETNESS = np.array([BIOMES.index(name) for name in NATIVE[:3]], np.uint8)
_SHORE, _RIVER, _SEA, _HIGH, _ABYSS = (
    np.array([BIOMES.index(getattr(kind, part) or name) for name, kind in LANDSCAPE.biomes.items()], np.uint8)
    for part in ("shore", "river", "sea", "upland", "deep")
)
_SOIL_OF = np.array([SOILS.index(kind.soil) for kind in _KINDS], np.uint8)
_BEDS = np.array([SOILS.index(name) for name in LANDSCAPE.beds], np.uint8)
_BED_BOUNDS = np.array([-0.35, 0.1, 0.7], np.float32)
_LOOSE = np.array([any(name in BLOCKS.support.sands for name in soil) for soil in LANDSCAPE.soils.values()])
_ALONG = np.arange(REGION, dtype=np.float32) - (REGION - 1) / 2
# How far a village's level ground has taken hold: wholly, but for a bank along the region's edge.
_LEVELLED = np.minimum((REGION / 2 - np.maximum.outer(np.abs(_ALONG), np.abs(_ALONG))) / 10, 1)


class Land:
    """Arrays are indexed [z, x]."""

    def __init__(self, noise: Noise, region_x: int, region_z: int, provinces: Sequence[Sequence[Province]]) -> None:
        continent, rugged, warmth, wetness, progress, hills, bumps, self.patches = (
            noise.field(wavelength, region_x, region_z) for wavelength in (CONTINENT, 310, WARMTH, 250, 230, 71, 29, 13)
        )
        coast = 70 + 19 * continent
        relief = hills * (5 + 14 * np.maximum(rugged, 0)) + 90 * np.maximum(rugged - 0.45, 0)
        ragged = 0.04 * bumps
        warmth, wetness = warmth + ragged, wetness - ragged
        biome = _BY_WETNESS.take((wetness > -0.1).astype(np.uint8) + (wetness > 0.33))
        biome[warmth < -0.36] = BIOMES.index("taiga")
        biome[warmth > 0.42] = BIOMES.index("desert")
        sea, by_sea = _SEA.take(biome), coast < 64

        self.caves: dict[str, NDArray[np.bool_]] = {}  # the columns under which each cave biome lies
        if any(province != Province() for row in provinces for province in row):
            for province, within, leeway in _shares(provinces, hills, noise.field(53, region_x, region_z)):
                if province.caves:
                    self.caves[province.caves] = self.caves.get(province.caves, False) | within
                if province.biome:
                    index, (low, high) = BIOMES.index(province.biome), LANDSCAPE.biomes[province.biome].levels
                    natural = coast + relief
                    relief += np.clip(np.clip(natural, low, high) - natural, -leeway, leeway)
                    sea[within] = index if high < SEA_LEVEL else _SEA[index]
                    by_sea[leeway > _SLOPE * 14] = high < SEA_LEVEL
                    biome[within & (high >= SEA_LEVEL)] = index

        from_river = np.abs(progress + 0.04 * bumps)
        valley = 58 + from_river * (90 + 700 * from_river)
        ground = np.minimum(coast + relief + 2 * bumps, valley) + 0.8 * self.patches
        in_the_middle = len(provinces) == len(provinces[0]) == 1
        self.village = provinces[0][0].biome if in_the_middle and provinces[0][0].village else None
        if self.village:
            level = min(max(int(np.median(ground)), SEA_LEVEL + 3), _UPLAND - 1) + 0.5
            ground += _LEVELLED * (level - ground)
        self.height: NDArray[np.int16] = ground.astype(np.int16)
        self.biome = _by_height(biome, sea, self.height, by_sea)
        self.soil = self._soils()
        # Elsewhere caves keep a roof, so that no sea drains, no sand hangs and no tree floats.
        dry = (self.height > SEA_LEVEL + 4) & ~_LOOSE.take(self.soil)
        self.cave_mouths: NDArray[np.bool_] = (bumps > 0.5) & dry & (not self.village)

    @cached_property
    def present(self) -> list[str]:
        """The biomes of its surface."""
        return [BIOMES[index] for index in np.bincount(self.biome.ravel()).nonzero()[0].tolist()]

    def _soils(self) -> NDArray[np.uint8]:
        soil, wet = _SOIL_OF.take(self.biome), self.height < SEA_LEVEL
        soil[(self.height > _TREE_LINE) & (soil == GRASS)] = SOILS.index("rock")
        if wet.any():
            soil[wet] = _BEDS.take(np.searchsorted(_BED_BOUNDS, self.patches[wet]))
        for name in self.present:
            kind = LANDSCAPE.biomes[name]
            for patch, least in kind.patches.items():
                soil[(self.biome == BIOMES.index(name)) & (self.patches > least) & ~wet] = SOILS.index(patch)
            if kind.bed:
                soil[(self.biome == BIOMES.index(name)) & wet] = SOILS.index(kind.bed)
        return soil


def _shares(
    provinces: Sequence[Sequence[Province]], across: Field, along: Field
) -> list[tuple[Province, NDArray[np.bool_], Field]]:
    """Each province, its columns, and how far it may raise or sink each."""

    def insides(count: int, offset: Field) -> list[Field]:
        """How far each column is inside each province, along one axis."""
        return [REGION - np.abs(offset)] if count == 1 else [-offset, offset]

    xs = insides(len(provinces[0]), _ALONG + _WARP * across)
    zs = insides(len(provinces), _ALONG[:, None] + _WARP * along)
    shares = []
    for row, z in zip(provinces, zs, strict=True):
        for province, x in zip(row, xs, strict=True):
            inside = np.minimum(x, z)
            shares.append((province, inside >= 0, np.maximum(inside, 0) * np.float32(_SLOPE)))
    return shares


def _by_height(
    biome: NDArray[np.uint8], sea: NDArray[np.uint8], height: NDArray[np.int16], by_sea: NDArray[np.bool_]
) -> NDArray[np.uint8]:
    """Each column's own biome, or its upland, shore, river or sea."""
    result, wet = biome.copy(), height < SEA_LEVEL
    for columns, table in ((height > _UPLAND, _HIGH), (by_sea & (height <= SEA_LEVEL + 1), _SHORE), (wet, _RIVER)):
        result[columns] = table.take(biome[columns])
    result[wet & by_sea] = sea[wet & by_sea]
    result[height < _DEEP] = _ABYSS.take(result[height < _DEEP])
    return result
