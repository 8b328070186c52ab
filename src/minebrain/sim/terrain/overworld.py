"""Land, life, ores and caves, put together a section at a time."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import count, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.rules.knowledge import LANDSCAPE
from minebrain.rules.knowledge.landscape import NEST
from minebrain.saves import Animal
from minebrain.sim.terrain.base import LAYERS, MIN_Y, REGION, SEA_LEVEL, Terrain, state_id
from minebrain.sim.terrain.cave_life import GEODE_BLOCKS, LICHEN, LICHEN_LAYERS, MAGMA, CaveLife
from minebrain.sim.terrain.caves import LAVA_LEVEL, Caves, touching
from minebrain.sim.terrain.herds import herds
from minebrain.sim.terrain.land import BIOMES, DEEPEST_SOIL, GRASS, NATIVE, SOILS, Land
from minebrain.sim.terrain.life import PLANT_BLOCKS, TALLEST, TREE_BLOCKS, Life
from minebrain.sim.terrain.noise import Noise, rolls
from minebrain.sim.terrain.ores import Deposits, Veins
from minebrain.sim.terrain.provinces import Province, Provinces
from minebrain.sim.terrain.villages import VILLAGE_BLOCKS, Village
from minebrain.world import Pos, Section, SectionKey

_KEPT_REGIONS = 100
_KEPT_SECTIONS = 1_500  # of 8 kB each
_ROCK = 0xFFFF  # in the table of strata: whatever rock or ore is there
_UP = np.arange(16, dtype=np.int16)[:, None, None]
_BOTTOMS = np.array(LAYERS)[:, None, None] * 16
_CELL_LUCK = rolls(4096, 1).reshape(16, 16, 16)
# Bedrock thins out over the lowest five blocks, and deepslate over the eight above zero.
_BEDROCK = _CELL_LUCK % 5 >= _UP
_DEEPSLATE = _CELL_LUCK % 8 >= _UP
_QUENCHED, _PUDDLE = 0.55, 0.8  # in the land's patches: where water has met the lava, and where it still lies


def _by_chunk(columns: NDArray[Any]) -> NDArray[Any]:
    """A region's columns, indexed [chunk's z, chunk's x, column]."""
    return columns.reshape(4, 16, 4, 16).swapaxes(1, 2).reshape(4, 4, 256)


@lru_cache(maxsize=4)
def _deposits(rules: Rules) -> tuple[Deposits, dict[str, Deposits]]:
    """Those that every region rolls for, and by biome those that only its own regions do."""
    common = [kind for kind in rules.deposits if not kind.biomes or kind.biomes.intersection(NATIVE)]
    own = {name: [kind for kind in rules.deposits if name in kind.biomes and kind not in common] for name in BIOMES}
    return Deposits(rules, common, BIOMES), {name: Deposits(rules, own[name], [name]) for name in BIOMES if own[name]}


class _Region:
    def __init__(self, land: Land, rules: Rules, key: tuple[int, ...]) -> None:
        self.land, self.life = land, Life(land, rules, key)
        self.holding: dict[int, list[SectionKey]] = {}
        self.herds: list[Animal] | None = None
        self.village = Village(land.village, land.height.item(32, 32), key) if land.village else None
        self._rules, self._key = rules, key

    @cached_property
    def veins(self) -> list[Veins]:
        land, (common, local) = self.land, _deposits(self._rules)
        tops = {
            name: np.where(under, LANDSCAPE.caves[name].levels[-1], MIN_Y - 1) for name, under in land.caves.items()
        }
        for name in (name for name in land.present if name in local):
            tops[name] = np.where(land.biome == BIOMES.index(name), land.height, MIN_Y - 1)
        rare = [
            Veins(local[name], top, np.zeros_like(land.biome), (*self._key, BIOMES.index(name)))
            for name, top in tops.items()
            if name in local
        ]
        return [*rare, Veins(common, land.height, land.biome, self._key)]

    @cached_property
    def cave_life(self) -> CaveLife:
        return CaveLife(self._rules, self._key, self.land.caves)

    @cached_property
    def bounds(self) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """The lowest and the highest ground of each chunk."""
        chunks = _by_chunk(self.land.height)
        return chunks.min(axis=2), chunks.max(axis=2)


class Overworld(Terrain):
    def __init__(self, seed: int, rules: Rules) -> None:
        self._seed, self.rules = seed, rules
        self._noise, self._caves = Noise(seed), Caves(seed)
        self._regions: dict[tuple[int, int], _Region] = {}
        self._made = lru_cache(maxsize=_KEPT_SECTIONS)(self._make)
        # By soil and depth, from the air above down to the rock.
        self._strata = np.full((len(SOILS), DEEPEST_SOIL + 2), _ROCK, np.uint16)
        for strata, names in zip(self._strata, LANDSCAPE.soils.values(), strict=True):
            strata[: len(names) + 1] = [0, *map(self._id, names)]
        self._bands = np.array([*map(self._id, LANDSCAPE.bands)], np.uint16)
        self._deep = np.arange(len(rules.blocks_by_id), dtype=np.uint16)
        self._deep[self._id("stone")] = self._id("deepslate")
        for deposit in rules.deposits:
            if (deep := rules.blocks.get(f"deepslate_{deposit.block}")) is not None:
                self._deep[self._id(deposit.block)] = deep.id
        common, local = _deposits(rules)
        self._ores = {block for deposits in (common, *local.values()) for block in deposits.ids}
        named = {*PLANT_BLOCKS, *GEODE_BLOCKS, *filter(LANDSCAPE.biomes_with, rules.blocks)}
        named |= {"air", "stone", "bedrock", "water", "lava", "obsidian", LICHEN, MAGMA}
        shallow = [*(self._id(name) for name in named if name in rules.blocks), *self._ores]
        self._wild = frozenset([*shallow, *self._deep[shallow].tolist()])
        self.palette = self._wild.union(self._id(name) for name in VILLAGE_BLOCKS if name in rules.blocks)

    @cached_property
    def _home(self) -> tuple[int, int]:
        """The first region that is mostly grass."""
        rings = (
            sorted(product(range(-ring, ring + 1), repeat=2), key=lambda r: r[0] ** 2 + r[1] ** 2) for ring in count()
        )
        lands = ((x, z, Land(self._noise, x, z, [[Province()]])) for ring in rings for x, z in ring)
        return next((x, z) for x, z, land in lands if len(_meadows(land)) >= REGION**2 // 2)

    @cached_property
    def _provinces(self) -> Provinces:
        return Provinces(self._seed, self._noise, self._home)

    @cached_property
    def spawn(self) -> Pos:
        """The grass nearest the middle of the home region, with room to stand."""
        region = self._region(*self._home)
        places = _meadows(region.land)
        nearest = places[np.argsort(((places - REGION // 2) ** 2).sum(axis=1), kind="stable")]
        feet = (Pos(x, region.land.height.item(z, x) + 1, z) for z, x in map(np.ndarray.tolist, nearest))
        free = next(at for at in feet if not region.life.blocks[at.y - region.life.floor :, at.z, at.x].any())
        return free.offset(self._home[0] * REGION, 0, self._home[1] * REGION)

    def height(self, x: int, z: int) -> int:
        return int(self._region(x >> 6, z >> 6).land.height.item(z & 63, x & 63))

    def biome(self, x: int, z: int, y: int | None = None) -> str:
        land = self._region(x >> 6, z >> 6).land
        for name, columns in land.caves.items():
            if y in LANDSCAPE.caves[name].levels and columns.item(z & 63, x & 63):
                return name
        return BIOMES[land.biome.item(z & 63, x & 63)]

    def surface(self, x: int, z: int) -> list[int]:
        """Plain soil needs no section to be generated."""
        region, column = self._region(x >> 6, z >> 6), (z & 63, x & 63)
        top, ground = self._strata.item(region.land.soil.item(column), 1), region.land.height.item(column)
        if top in (_ROCK, self._bands.item(0)) or region.land.cave_mouths.item(column) or region.village:
            return super().surface(x, z)
        feet = ground + 1 - region.life.floor
        growth = [*region.life.blocks[feet : feet + 2, *column].tolist(), 0, 0]
        return [top, *(growth[up] or self._id("water") * (ground + up < SEA_LEVEL) for up in (0, 1))]

    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        region = self._region(region_x, region_z)
        if region.herds is None:
            region.herds = herds(self, self._seed, region_x, region_z)
        homes = region.village.villagers if region.village else ()
        return region.herds + [Animal("villager", at.offset(region_x * REGION, 0, region_z * REGION)) for at in homes]

    def built(self, names: Collection[str], region_x: int, region_z: int) -> list[Pos]:
        """What a village has of them, and bee nests."""
        region = self._region(region_x, region_z)
        cells = region.life.nests.tolist() if NEST in names else []
        found = [Pos(cell & 63, cell >> 12, cell >> 6 & 63) for cell in cells]
        found += [at for name in names for at in region.village.cells(name)] if region.village else []
        return [at.offset(region_x * REGION, 0, region_z * REGION) for at in found]

    def cave_in(self, x: int, layer: int, z: int) -> int | None:
        return self._caves.lowest_in(x, layer, z)

    def section(self, key: SectionKey) -> Section:
        return self._made(key).copy()

    def _make(self, key: SectionKey) -> Section:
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
                if (banded := blocks == self._bands[0]).any():
                    blocks = np.where(banded, self._bands.take((bottom + _UP) % len(self._bands)), blocks)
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
                else:
                    region.cave_life.fill(blocks, key, hollow, window)
            if bottom == MIN_Y:
                blocks[_BEDROCK] = self._id("bedrock")
            region.cave_life.set_geode(blocks, key)
        if lowest < bottom + 15 and bottom <= max(highest, SEA_LEVEL) + TALLEST + 8:
            growth = region.life.blocks[bottom - region.life.floor :][:16, window[0], window[1]]
            if len(growth):
                room = (blocks == 0) | (blocks == self._id("water")) if lowest < SEA_LEVEL else blocks == 0
                blocks = np.where(room & (growth > 0), growth, blocks)
        for at, block in region.village.by_section.get((x & 3, y, z & 3), ()) if region.village else ():
            blocks[at.y & 15, at.z & 15, at.x & 15] = state_id(self.rules, block)
        return blocks

    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        region = self._region(region_x, region_z)
        if not (region.village or block in self._wild):
            return ()
        if block not in region.holding:
            slots = self._may_hold(block, region, region_x, region_z).ravel().nonzero()[0].tolist()
            x, z = region_x * 4, region_z * 4
            region.holding[block] = [(x + (at & 3), LAYERS.start + (at >> 4), z + (at >> 2 & 3)) for at in slots]
        return region.holding[block]

    def _may_hold(self, block: int, region: _Region, region_x: int, region_z: int) -> NDArray[np.bool_]:
        """By section, indexed [layer, z, x]."""
        name, may = self.rules.blocks_by_id[block].name, np.zeros((len(LAYERS), 4, 4), bool)
        bottoms = _BOTTOMS
        for at in region.village.cells(name) if region.village else ():
            may[(at.y >> 4) - LAYERS.start, at.z >> 4, at.x >> 4] = True
        if (name in TREE_BLOCKS or name in PLANT_BLOCKS) and (cells := region.life.cells(name)).size:
            may[(cells >> 16) - LAYERS.start, cells >> 10 & 3, cells >> 4 & 3] = True
        shallow = self.rules.blocks.get(name.removeprefix("deepslate_"))
        if shallow is not None and shallow.id in self._ores:
            for veins in region.veins:
                may.flat[veins.slots_with(shallow.id)] = True
            if shallow.id != block:
                may &= bottoms <= 0
            elif self._deep[block] != block:
                may &= bottoms >= 0
        laid_as = LANDSCAPE.bands[0] if name in LANDSCAPE.bands else name
        if soils := [soil for soil, names in enumerate(LANDSCAPE.soils.values()) if laid_as in names]:
            lowest, highest = region.bounds
            has = np.logical_or.reduce([region.land.soil == soil for soil in soils])
            if has.any():
                may |= _by_chunk(has).any(axis=2) & (bottoms <= highest) & (bottoms + 15 > lowest - DEEPEST_SOIL)
        for x, y, z in region.cave_life.geodes if name in GEODE_BLOCKS else ():
            may[y - LAYERS.start, z, x] = True
        in_caves = [*LICHEN_LAYERS] if name == LICHEN else []
        if name in ("water", MAGMA) and region.cave_life.aquifer is not None:
            in_caves.append(region.cave_life.aquifer)
        for cave in region.land.caves:
            if name in LANDSCAPE.caves[cave].blocks:
                in_caves += [bottom >> 4 for bottom in LANDSCAPE.caves[cave].levels[::16]]
        for y, z, x in product(in_caves, range(4), range(4)):
            may[y - LAYERS.start, z, x] |= self._caves.corners(region_x * 4 + x, y, region_z * 4 + z) is not None
        if name == "water":
            may |= (region.bounds[0] < np.minimum(bottoms + 15, SEA_LEVEL)) & (bottoms <= SEA_LEVEL)
        if name in ("lava", "obsidian", "water"):
            least = {"lava": -1, "obsidian": _QUENCHED, "water": _PUDDLE}[name]
            for z, x in np.argwhere(_by_chunk(region.land.patches > least).any(axis=2)).tolist():
                may[0, z, x] |= self._caves.corners(region_x * 4 + x, LAYERS.start, region_z * 4 + z) is not None
        elif name == "stone":
            may |= (bottoms >= 0) & (bottoms <= region.bounds[1])
        elif name in ("deepslate", "bedrock", "air"):
            may |= bottoms <= {"deepslate": 0, "bedrock": MIN_Y, "air": bottoms.max()}[name]
        return may

    def _rock(self, region: _Region, key: SectionKey, hollow: NDArray[np.bool_] | None) -> Section:
        cells = np.full(4096, self._id("stone"), np.uint16)
        exposed = None if hollow is None else touching(hollow)
        for veins in region.veins:
            veins.lay(cells, *key, exposed)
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
                by_distance = sorted(self._regions, key=lambda kept: abs(kept[0] - x) + abs(kept[1] - z))
                for far in by_distance[_KEPT_REGIONS * 3 // 4 :]:
                    self._regions.pop(far, None)  # a world on another thread may have been quicker
            land = Land(self._noise, x, z, self._provinces.over(x, z))
            region = self._regions[x, z] = _Region(land, self.rules, (self._seed, x, z))
        return region


def _meadows(land: Land) -> NDArray[np.intp]:
    """The z and x of its whole grass."""
    return np.argwhere((land.soil == GRASS) & ~land.cave_mouths)
