"""Land, life, ores and caves, put together a section at a time."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.saves import Animal
from minebrain.sim.terrain.base import LAYERS, MIN_Y, REGION, SEA_LEVEL, Terrain
from minebrain.sim.terrain.caves import LAVA_LEVEL, Caves, touching
from minebrain.sim.terrain.herds import herds
from minebrain.sim.terrain.land import BIOMES, DEEPEST_SOIL, STRATA, Land, Soil
from minebrain.sim.terrain.life import PLANT_BLOCKS, TALLEST, TREE_BLOCKS, Life
from minebrain.sim.terrain.noise import Noise, rolls
from minebrain.sim.terrain.ores import Deposits, Veins
from minebrain.world import Pos, Section, SectionKey

_KEPT_REGIONS = 100
_ROCK = 0xFFFF  # in the table of strata: whatever rock or ore is there
_UP = np.arange(16, dtype=np.int16)[:, None, None]
_CELL_LUCK = rolls(4096, 1).reshape(16, 16, 16)
# Bedrock thins out over the lowest five blocks, and deepslate over the eight above zero.
_BEDROCK = _CELL_LUCK % 5 >= _UP
_DEEPSLATE = _CELL_LUCK % 8 >= _UP
_QUENCHED, _PUDDLE = 0.55, 0.8  # in the land's patches: where water has met the lava, and where it still lies


def _by_chunk(columns: NDArray[Any]) -> NDArray[Any]:
    """A region's columns, indexed [chunk's z, chunk's x, column]."""
    return columns.reshape(4, 16, 4, 16).swapaxes(1, 2).reshape(4, 4, 256)


class _Region:
    def __init__(self, land: Land, rules: Rules, deposits: Deposits, key: tuple[int, ...]) -> None:
        self.land, self.life = land, Life(land, rules, key)
        self.holding: dict[int, list[SectionKey]] = {}
        self._deposits, self._key = deposits, key

    @cached_property
    def veins(self) -> Veins:
        return Veins(self._deposits, self.land.height, self.land.biome, self._key)

    @cached_property
    def bounds(self) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """The lowest and the highest ground of each chunk."""
        chunks = _by_chunk(self.land.height)
        return chunks.min(axis=2), chunks.max(axis=2)


class Overworld(Terrain):
    def __init__(self, seed: int, rules: Rules) -> None:
        self._seed, self.rules = seed, rules
        self._noise, self._caves, self._deposits = Noise(seed), Caves(seed), Deposits(rules, BIOMES)
        self._regions: dict[tuple[int, int], _Region] = {}
        # By soil and depth, from the air above down to the rock.
        self._strata = np.full((len(Soil), DEEPEST_SOIL + 2), _ROCK, np.uint16)
        for soil, names in STRATA.items():
            self._strata[soil, : len(names) + 1] = [0, *map(self._id, names)]
        self._deep = np.arange(len(rules.blocks_by_id), dtype=np.uint16)
        self._deep[self._id("stone")] = self._id("deepslate")
        for deposit in rules.deposits:
            if (deep := rules.blocks.get(f"deepslate_{deposit.block}")) is not None:
                self._deep[self._id(deposit.block)] = deep.id
        soils = [name for names in STRATA.values() for name in names]
        named = (*TREE_BLOCKS, *PLANT_BLOCKS, *soils, "air", "stone", "bedrock", "water", "lava", "obsidian")
        shallow = [*map(self._id, named), *self._deposits.ids]
        self.palette = frozenset([*shallow, *self._deep[shallow].tolist()])

    @cached_property
    def spawn(self) -> Pos:
        """The grass nearest the middle of the first region that is mostly dry, with room to stand."""
        rings = (
            sorted(product(range(-ring, ring + 1), repeat=2), key=lambda r: r[0] ** 2 + r[1] ** 2) for ring in count()
        )
        for region_x, region_z in (region for ring in rings for region in ring):
            land = self._region(region_x, region_z).land
            places = np.argwhere((land.soil == Soil.GRASS.value) & ~land.cave_mouths)
            if len(places) < REGION * REGION // 2:
                continue
            for index in np.argsort(((places - REGION // 2) ** 2).sum(axis=1), kind="stable"):
                z, x = places[index].tolist()
                feet = Pos(region_x * REGION + x, land.height.item(z, x) + 1, region_z * REGION + z)
                life = self._region(region_x, region_z).life
                if not life.blocks[feet.y - life.floor :, z, x].any():
                    return feet
        raise AssertionError("the rings never end")

    def height(self, x: int, z: int) -> int:
        return int(self._region(x >> 6, z >> 6).land.height.item(z & 63, x & 63))

    def biome(self, x: int, z: int, y: int | None = None) -> str:
        return BIOMES[self._region(x >> 6, z >> 6).land.biome.item(z & 63, x & 63)]

    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        return herds(self, self._seed, region_x, region_z)

    def cave_in(self, x: int, layer: int, z: int) -> int | None:
        return self._caves.lowest_in(x, layer, z)

    def section(self, key: SectionKey) -> Section:
        x, y, z = key
        region, bottom = self._region(x >> 2, z >> 2), y * 16
        land, window = region.land, (slice((z & 3) * 16, (z & 3) * 16 + 16), slice((x & 3) * 16, (x & 3) * 16 + 16))
        lowest, highest = (bound.item(z & 3, x & 3) for bound in region.bounds)
        if bottom > highest:
            blocks = np.zeros((16, 16, 16), np.uint16)
            blocks[: max(SEA_LEVEL + 1 - bottom, 0)] = self._id("water")
        else:
            roofed = bottom >= highest - DEEPEST_SOIL and not land.cave_mouths[window].any()
            hollow = None if roofed else self._caves.hollow(x, y, z)
            if bottom + 15 < lowest - DEEPEST_SOIL - 1:
                blocks = self._rock(region, key, hollow)
            else:
                depth = land.height[window] - bottom - _UP
                layer = np.minimum(np.maximum(depth + 1, 0), DEEPEST_SOIL + 1)
                blocks = self._strata.take(layer + land.soil[window] * self._strata.shape[1])
                if (rocky := blocks == _ROCK).any():
                    blocks = np.where(rocky, self._rock(region, key, hollow), blocks)
                if lowest < SEA_LEVEL and bottom <= SEA_LEVEL:
                    blocks[(depth < 0) & (bottom + _UP <= SEA_LEVEL)] = self._id("water")
                if hollow is not None:
                    hollow &= (depth > DEEPEST_SOIL) | land.cave_mouths[window]
            if hollow is not None:
                blocks[hollow] = 0
                if bottom == MIN_Y:
                    self._flood(blocks, land.patches[window])
            if bottom == MIN_Y:
                blocks[_BEDROCK] = self._id("bedrock")
        if lowest < bottom + 15 and bottom <= highest + TALLEST + 8:
            growth = region.life.blocks[bottom - region.life.floor :][:16, window[0], window[1]]
            if len(growth):
                blocks = np.where(blocks == 0, growth, blocks)
        return blocks

    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        region = self._region(region_x, region_z)
        if block not in region.holding:
            slots = self._may_hold(block, region, region_x, region_z).ravel().nonzero()[0].tolist()
            x, z = region_x * 4, region_z * 4
            region.holding[block] = [(x + (at & 3), LAYERS.start + (at >> 4), z + (at >> 2 & 3)) for at in slots]
        return region.holding[block]

    def _may_hold(self, block: int, region: _Region, region_x: int, region_z: int) -> NDArray[np.bool_]:
        """By section, indexed [layer, z, x]."""
        name, may = self.rules.blocks_by_id[block].name, np.zeros((len(LAYERS), 4, 4), bool)
        if name in TREE_BLOCKS or name in PLANT_BLOCKS:
            if (cells := region.life.cells(name)).size:
                may[(cells >> 16) - LAYERS.start, cells >> 10 & 3, cells >> 4 & 3] = True
            return may
        bottoms = np.array(LAYERS)[:, None, None] * 16
        shallow = self.rules.blocks.get(name.removeprefix("deepslate_"))
        if shallow is not None and shallow.id in self._deposits.ids:
            may.flat[region.veins.slots_with(shallow.id)] = True
            if shallow.id != block:
                may &= bottoms <= 0
            elif self._deep[block] != block:
                may &= bottoms >= 0
        if soils := [soil.value for soil, names in STRATA.items() if name in names]:
            lowest, highest = region.bounds
            has = np.logical_or.reduce([region.land.soil == soil for soil in soils])
            if has.any():
                may |= _by_chunk(has).any(axis=2) & (bottoms <= highest) & (bottoms + 15 > lowest - DEEPEST_SOIL)
        if name == "water":
            may |= (region.bounds[0] < np.minimum(bottoms + 15, SEA_LEVEL)) & (bottoms <= SEA_LEVEL)
        if name in ("lava", "obsidian", "water"):
            least = {"lava": -1, "obsidian": _QUENCHED, "water": _PUDDLE}[name]
            for z, x in np.argwhere(_by_chunk(region.land.patches > least).any(axis=2)).tolist():
                may[0, z, x] = self._caves.corners(region_x * 4 + x, LAYERS.start, region_z * 4 + z) is not None
        elif name == "stone":
            may |= (bottoms >= 0) & (bottoms <= region.bounds[1])
        elif name in ("deepslate", "bedrock", "air"):
            may |= bottoms <= {"deepslate": 0, "bedrock": MIN_Y, "air": bottoms.max()}[name]
        return may

    def _rock(self, region: _Region, key: SectionKey, hollow: NDArray[np.bool_] | None) -> Section:
        cells = np.full(4096, self._id("stone"), np.uint16)
        region.veins.lay(cells, *key, None if hollow is None else touching(hollow))
        rock = cells.reshape(16, 16, 16)
        if key[1] > 0:
            return rock
        return self._deep.take(rock) if key[1] < 0 else np.where(_DEEPSLATE, self._deep.take(rock), rock)

    def _flood(self, blocks: Section, patches: NDArray[np.float32]) -> None:
        """Fill the lowest caves with lava, and turn its surface to obsidian around puddles."""
        level = LAVA_LEVEL - MIN_Y
        lake, surface, above = blocks[: level + 1], blocks[level], blocks[level + 1]
        quenched = (surface == 0) & (patches > _QUENCHED)
        lake[lake == 0] = self._id("lava")
        surface[quenched] = self._id("obsidian")
        above[quenched & (above == 0) & (patches > _PUDDLE)] = self._id("water")

    def _id(self, name: str) -> int:
        return self.rules.blocks[name].id

    def _region(self, x: int, z: int) -> _Region:
        region = self._regions.get((x, z))
        if region is None:
            if len(self._regions) >= _KEPT_REGIONS:
                del self._regions[max(self._regions, key=lambda kept: abs(kept[0] - x) + abs(kept[1] - z))]
            land = Land(self._noise, x, z)
            region = self._regions[x, z] = _Region(land, self.rules, self._deposits, (self._seed, x, z))
        return region
