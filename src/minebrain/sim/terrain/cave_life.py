"""What is in the caves: the floors and ceilings of their biomes, lichen and aquifers. And geodes, which are shut in."""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, LANDSCAPE
from minebrain.sim.terrain.base import state_id
from minebrain.sim.terrain.noise import rolls
from minebrain.world import Section, SectionKey

Mask = NDArray[np.bool_]

LICHEN, MAGMA = "glow_lichen", "magma_block"
LICHEN_LAYERS, AQUIFER_LAYERS = range(-3, 3), range(-2, 2)
GEODE = LANDSCAPE.geode
GEODE_BLOCKS = frozenset([*GEODE.shells, GEODE.budding, *GEODE.buds])

_LUCK = (rolls(4096 + 256, 7) & 1023).astype(np.intp)
_LICHENED = (_LUCK[: 15 * 256] < 8).reshape(15, 16, 16)
_HOT = (_LUCK[:256] < 12).reshape(16, 16)
_FLOODED_REGIONS, _WATER_DEPTH = 0.25, 5
_GEODE_RADII = (7.9, 6.7, 5.5, 4.3)  # of each shell, and of the hollow
_BUDDING, _BUDDED = 0.083, 0.6


class CaveLife:
    """Of one region."""

    def __init__(self, rules: Rules, key: tuple[int, ...], biomes: Mapping[str, Mask]) -> None:
        self._rules, self._biomes = rules, biomes
        flooded, layer, *chunks = rolls(2 + 16 * 2, *key, 8).tolist()
        self.aquifer = AQUIFER_LAYERS[layer % len(AQUIFER_LAYERS)] if flooded < _FLOODED_REGIONS * 65536 else None
        # Each fills most of a section: by its x and z in the region, and its layer.
        self.geodes = [
            (chunk & 3, GEODE.levels[level % len(GEODE.levels)] >> 4, chunk >> 2)
            for chunk, (luck, level) in enumerate(zip(chunks[::2], chunks[1::2], strict=True))
            if luck < 65536 / GEODE.rarity
        ]

    def fill(self, blocks: Section, key: SectionKey, hollow: Mask, window: tuple[slice, slice]) -> None:
        """Furnish a section whose caves have been carved."""
        x, y, z = key
        if y == self.aquifer:
            hollow = self._flood(blocks, key, hollow, window)
        under_rock, on_rock = hollow[:-1] & ~hollow[1:], hollow[1:] & ~hollow[:-1] & (blocks[:-1] != self._id("water"))
        if y in LICHEN_LAYERS:
            blocks[:-1][under_rock & _LICHENED] = self._id(f"{LICHEN}[up=true]")
        for name, columns in self._biomes.items():
            if y * 16 in LANDSCAPE.caves[name].levels:
                luck = _LUCK[(x * 37 + z * 101) & 255 :][:4096].reshape(16, 16, 16)
                floors, ceilings = on_rock & columns[window], under_rock & columns[window]
                floor, on_floor, ceiling, hanging = _tables(self._rules, name)
                _paint(blocks[:-1], floors, floor, luck[1:])
                _paint(blocks[1:], ceilings, ceiling, luck[1:])
                _paint(blocks[:-1], ceilings, hanging, luck[:-1])
                # The same roll as the floor's, so that what grows stands on the floor's first kind of block.
                _paint(blocks[1:], floors, on_floor, luck[1:])

    def set_geode(self, blocks: Section, key: SectionKey) -> None:
        x, y, z = key
        if (x & 3, y, z & 3) in self.geodes:
            geode, within = _geode(self._rules, (x + z) % 4)
            blocks[within] = geode[within]

    def _flood(self, blocks: Section, key: SectionKey, hollow: Mask, window: tuple[slice, slice]) -> Mask:
        """As in vanilla, a wall of rock holds the water where the caves go on without it. Returns what is still air."""
        x, y, z = key
        walls = np.zeros((_WATER_DEPTH, 16, 16), bool)
        walls[0] = True
        for place, edges in ((x & 3, walls), (z & 3, walls.swapaxes(1, 2))):
            if place in (0, 3):
                edges[:, :, 15 * (place == 3)] = True
        low, pool = blocks[:_WATER_DEPTH], hollow[:_WATER_DEPTH]
        low[pool] = self._id("water")
        low[pool & walls] = self._id("stone" if y >= 0 else "deepslate")
        water = pool & ~walls
        for name, columns in self._biomes.items():
            if (cave := LANDSCAPE.caves[name]).bed and y * 16 in cave.levels:
                low[:-1][water[1:] & ~water[:-1] & columns[window]] = self._id(cave.bed)
        low[0][_HOT & water[1]] = self._id(MAGMA)
        dry = hollow.copy()
        dry[:_WATER_DEPTH] = False
        return dry

    def _id(self, block: str) -> int:
        return state_id(self._rules, block)


def _paint(blocks: Section, cells: Mask, table: NDArray[np.uint16], luck: NDArray[np.intp]) -> None:
    drawn = table.take(luck[cells])
    blocks[cells] = np.where(drawn > 0, drawn, blocks[cells])


@lru_cache(maxsize=16)
def _tables(rules: Rules, biome: str) -> NDArray[np.uint16]:
    """For the floor, what is on it, the ceiling and what hangs there: a state or 0, by a roll below 1,024."""
    cave, tables = LANDSCAPE.caves[biome], np.zeros((4, 1024), np.uint16)
    for table, shares in zip(tables, (cave.floor, cave.on_floor, cave.ceiling, cave.hanging), strict=True):
        start = 0
        for block, share in shares.items():
            table[start : (start := start + round(share * 1024))] = state_id(rules, block)
    return tables


@cache
def _geode(rules: Rules, variant: int) -> tuple[Section, Mask]:
    squash = np.array([1.15, 1 + variant / 20, 1.15 - variant / 20])[:, None, None, None]
    radius = np.sqrt((((np.indices((16, 16, 16)) - 7.5) * squash) ** 2).sum(axis=0))
    geode, luck = np.zeros((16, 16, 16), np.uint16), rolls(2 * 4096, variant, 9).reshape(2, 16, 16, 16)
    for shell, outside in zip((*GEODE.shells, BLOCKS.airs[0]), _GEODE_RADII, strict=True):
        geode[radius < outside] = state_id(rules, shell)
    lining = geode == state_id(rules, GEODE.shells[-1])
    geode[lining & (luck[0] < _BUDDING * 65536)] = budding = state_id(rules, GEODE.budding)
    sides = {"up": (1, 0), "down": (-1, 0), "south": (1, 1), "north": (-1, 1), "east": (1, 2), "west": (-1, 2)}
    for facing, (step, axis) in sides.items():
        beside = np.roll(geode == budding, step, axis) & (radius < _GEODE_RADII[-1]) & (luck[1] < _BUDDED * 65536)
        buds = np.array([state_id(rules, f"{bud}[facing={facing}]") for bud in GEODE.buds])
        geode[beside] = buds.take(luck[0][beside] % len(buds))
    return geode, radius < _GEODE_RADII[0]
