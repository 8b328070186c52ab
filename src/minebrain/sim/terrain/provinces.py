"""Which biome holds each square of the map. They are dealt out, so that no walk of a sensible length misses one."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from minebrain.rules.knowledge import LANDSCAPE
from minebrain.sim.terrain.base import SEA_LEVEL
from minebrain.sim.terrain.noise import Noise, rolls

CONTINENT, WARMTH = 430, 290  # wavelengths

_ACROSS = 7  # provinces along the side of a realm, which has every biome once
_HEARTLAND = 1  # so far about a realm's middle, the climate alone decides
_CAVES = (*LANDSCAPE.caves, None)


def _dealt(*, seas: bool) -> list[str]:
    """From the coldest to the warmest."""
    biomes = LANDSCAPE.biomes
    names = [name for name, biome in biomes.items() if biome.levels and (biome.levels[1] < SEA_LEVEL) == seas]
    return sorted(names, key=lambda name: biomes[name].temperature)


_SEAS, _LANDS = _dealt(seas=True), _dealt(seas=False)
_SETTLED = [name for name in _LANDS if LANDSCAPE.biomes[name].village]


class Province(NamedTuple):
    """Two regions across, with a whole one in its middle."""

    biome: str | None = None  # None: the climate decides
    caves: str | None = None
    village: bool = False


class Provinces:
    def __init__(self, seed: int, noise: Noise, home: tuple[int, int]) -> None:
        self._seed, self._noise, self._home = seed, noise, home
        self._realm = lru_cache(maxsize=16)(self._deal)

    def over(self, region_x: int, region_z: int) -> list[list[Province]]:
        """Those that share a region, indexed [z][x]: one, two or four."""
        x, z = region_x - self._home[0], region_z - self._home[1]
        return [[self._at(i, j) for i in range(x // 2, (x + 3) // 2)] for j in range(z // 2, (z + 3) // 2)]

    def _at(self, x: int, z: int) -> Province:
        (realm_x, i), (realm_z, j) = divmod(x + _ACROSS // 2, _ACROSS), divmod(z + _ACROSS // 2, _ACROSS)
        place = i - _ACROSS // 2, j - _ACROSS // 2
        return Province() if max(map(abs, place)) <= _HEARTLAND else self._realm(realm_x, realm_z)[place]

    def _deal(self, realm_x: int, realm_z: int) -> dict[tuple[int, int], Province]:
        """Seas go where the land is lowest and the other biomes where it is highest, both in order of warmth."""
        span = range(-(_ACROSS // 2), _ACROSS // 2 + 1)
        places = [place for place in product(span, span) if max(map(abs, place)) > _HEARTLAND]

        def climate(wavelength: int, place: tuple[int, int]) -> float:
            x, z = (np.array([realm_x, realm_z]) * _ACROSS + place) * 2 + self._home
            return float(self._noise.field(wavelength, int(x), int(z))[32, 32])

        places.sort(key=lambda place: climate(CONTINENT, place))
        biomes: dict[tuple[int, int], str] = {}
        for share, names in ((places[: len(_SEAS)], _SEAS), (places[-len(_LANDS) :], _LANDS)):
            biomes |= zip(sorted(share, key=lambda place: climate(WARMTH, place)), names, strict=True)
        first, turn = rolls(2, self._seed, realm_x, realm_z, 6).tolist()
        # Two villages a realm are a little more than vanilla has.
        settled = [_SETTLED[(first + step) % len(_SETTLED)] for step in (0, 2)]
        return {
            place: Province(biomes.get(place), _CAVES[(turn + index) % len(_CAVES)], biomes.get(place) in settled)
            for index, place in enumerate(places)
        }
