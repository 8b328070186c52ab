"""What grows on one region's land and in its water."""

from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, LANDSCAPE
from minebrain.rules.knowledge.landscape import ICE, NEST, SNOW, block_of
from minebrain.sim.terrain.base import REGION, SEA_LEVEL, state_id
from minebrain.sim.terrain.land import BIOMES, GRASS, Land
from minebrain.sim.terrain.noise import rolls
from minebrain.sim.terrain.trees import LAYER, VARIANTS, Cells, nest_of, reach, shapes

TALLEST = 20

_KINDS = tuple(LANDSCAPE.biomes.values())
_TREES = tuple(LANDSCAPE.trees)
_PARTS = ("plants", "seabed", "afloat")
_SMALL = sorted({name for kind in _KINDS for part in _PARTS for name in getattr(kind, part)})
_PUMPKIN_CHANCE, _CANE_CHANCE = 1 / 300, 0.03
_IN_PATCHES = 0.65

TREE_BLOCKS = frozenset([NEST]).union(*(kind.blocks for kind in LANDSCAPE.trees.values()))
_STEMS = [stalk.stem for stalk in LANDSCAPE.stalks.values() if stalk.stem]
PLANT_BLOCKS = frozenset([*map(block_of, _SMALL), *_STEMS, "sugar_cane", "pumpkin", SNOW, ICE])


def _soils_of(*tops: str) -> NDArray[np.bool_]:
    return np.array([bool(soil) and soil[0] in tops for soil in LANDSCAPE.soils.values()])


_FERTILE, _SANDY = _soils_of(*BLOCKS.support.dirts), _soils_of(*BLOCKS.support.sands)
_BEARS_TREES, _BARE = _FERTILE | _soils_of("snow_block"), _soils_of("packed_ice", "powder_snow")
_GROUND = {"cactus": _SANDY, "dead_bush": _SANDY | _FERTILE | _soils_of("terracotta")}
_FROZEN = np.array([kind.frozen for kind in _KINDS])


class _Stand(NamedTuple):
    """A region's trees."""

    feet: Cells
    kinds: Cells
    variants: Cells
    nests: NDArray[np.bool_]


class Life:
    def __init__(self, land: Land, rules: Rules, key: tuple[int, ...]) -> None:
        self._land, self._rules, self._key = land, rules, key
        self._open = ~land.cave_mouths.ravel()
        if land.village:
            self._open &= np.pad(np.zeros((REGION - 12,) * 2, bool), 6, constant_values=True).ravel()
        self._grassy = (land.soil.ravel() == GRASS) & self._open

    @cached_property
    def floor(self) -> int:
        return int(self._land.height.min()) >> 4 << 4

    def cells(self, name: str) -> Cells:
        """Where a block would go, if nothing else is there."""
        biomes = LANDSCAPE.biomes_with(name)
        if biomes and not any(biome in biomes for biome in (*self._land.present, *self._land.caves)):
            return np.empty(0, np.intp)
        parts = (self._trees if name in TREE_BLOCKS else {}, self._plants if name in PLANT_BLOCKS else {})
        found = [cells for part in parts for block, cells in part.items() if block_of(block) == name]
        return np.concatenate(found) if found else np.empty(0, np.intp)

    @cached_property
    def blocks(self) -> NDArray[np.uint16]:
        """Every tree and plant, indexed [y - floor, z, x], in whole sections."""
        # Later ones overwrite earlier ones: trunks go through leaves, and leaves over plants.
        parts = [*self._plants.items(), *self._trees.items()]
        top = max((int(cells.max()) // LAYER for _, cells in parts), default=self.floor)
        blocks = np.zeros(((top >> 4) + 1 << 4) - self.floor << 12, np.uint16)
        for block, cells in parts:
            blocks[cells - self.floor * LAYER] = state_id(self._rules, block)
        return blocks.reshape(-1, REGION, REGION)

    @cached_property
    def nests(self) -> Cells:
        stand = self._stand
        trees = zip(*(part[stand.nests].tolist() for part in stand[:3]), strict=True)
        return np.array([foot + nest_of(_TREES[kind], variant) for foot, kind, variant in trees], np.intp)

    def _above(self, columns: Cells) -> Cells:
        return (self._land.height.take(columns).astype(np.intp) + 1) * LAYER + columns

    @cached_property
    def _stand(self) -> _Stand:
        """One may stand in every square of four by four, far enough inside that regions need not know each other."""
        land, draws = self._land, rolls(5 * 256, *self._key, 2).astype(np.intp).reshape(5, 256)
        luck, spots = draws[0], _GRID + draws[1:3] % 3
        columns = _inside(spots, 2)
        kinds = (luck >= _TREE_ODDS.take(land.biome.take(columns), axis=1)).sum(axis=0)
        for name, under in land.caves.items():
            for tree, count in LANDSCAPE.caves[name].above.items():
                kinds[under.take(columns) & (65535 - luck < count * 4096)] = _TREES.index(tree)
        chosen = np.flatnonzero(kinds < len(_TREES))
        kinds = kinds[chosen]
        margin, least, most, afloat = _HABITS.take(kinds, axis=1)
        columns = _inside(spots[:, chosen], margin)
        depth = np.maximum(SEA_LEVEL - land.height.take(columns), 0)
        grows = (least <= depth) & (depth < most) & self._open[columns]
        grows &= (depth > 0) | _BEARS_TREES.take(land.soil.take(columns))
        feet = np.where(afloat, (SEA_LEVEL - 2) * LAYER + columns, self._above(columns))
        nests = (draws[4, chosen] < _NEST_ODDS.take(land.biome.take(columns))) & (depth == 0)
        return _Stand(feet[grows], kinds[grows], draws[3, chosen][grows] % VARIANTS, nests[grows])

    @cached_property
    def _trees(self) -> dict[str, Cells]:
        stand, found = self._stand, defaultdict(list)
        for kind in sorted(set(stand.kinds.tolist())):
            feet, variants = stand.feet[stand.kinds == kind], stand.variants[stand.kinds == kind]
            for block, (cells, real) in shapes(_TREES[kind]).items():
                found[block].append((feet[:, None] + cells[variants])[real[variants]])
        found[f"{NEST}[facing=south]"].append(self.nests)
        trees = {block: np.concatenate(found[block]) for block in sorted(found, key=_precedence)}
        return {block: cells for block, cells in trees.items() if cells.size}

    @cached_property
    def _plants(self) -> dict[str, Cells]:
        land, luck = self._land, rolls(LAYER, *self._key, 3)
        height, soil = land.height.ravel(), land.soil.ravel()
        wet = height < SEA_LEVEL
        plants = self._frost(wet) if any(LANDSCAPE.biomes[name].frozen for name in land.present) else {}
        row = land.biome.ravel().astype(np.intp) * 3 + np.where(wet, 2, land.patches.ravel() > _IN_PATCHES)
        kinds = _plant_table().take(row * 1024 + (luck & 1023))
        columns = np.flatnonzero(kinds * self._open)
        kinds = kinds[columns]
        for kind in np.bincount(kinds).nonzero()[0].tolist():
            block, spots = _SMALL[kind - 1], columns[kinds == kind]
            plants |= self._sown(block, spots[wet[spots] | _GROUND.get(block, _FERTILE).take(soil[spots])], luck)

        if wet.any():
            shore = np.zeros((REGION, REGION), bool)
            shore[1:-1, 1:-1] = (np.minimum.reduce(self._sides) < SEA_LEVEL) & (land.height[1:-1, 1:-1] == SEA_LEVEL)
            banks = np.flatnonzero(shore.ravel() & (luck < _CANE_CHANCE * 65536))
            thawed = ~_FROZEN.take(land.biome.take(banks))
            plants |= self._sown("sugar_cane", banks[(_FERTILE | _SANDY).take(soil[banks]) & thawed], luck)
        chance, middle, *scatter = rolls(10, *self._key, 4).tolist()
        if chance < _PUMPKIN_CHANCE * 16 * 65536:
            x, z = middle % (REGION - 12), (middle >> 8) % (REGION - 12)
            patch = np.array([(z + (place >> 8) % 12) * REGION + x + place % 12 for place in scatter])
            plants["pumpkin"] = self._above(patch[self._grassy[patch]])
        return {block: cells for block, cells in plants.items() if cells.size}

    @property
    def _sides(self) -> list[NDArray[np.int16]]:
        """The heights beside each column that is not on the region's edge."""
        height = self._land.height
        return [height[:-2, 1:-1], height[2:, 1:-1], height[1:-1, :-2], height[1:-1, 2:]]

    def _frost(self, wet: NDArray[np.bool_]) -> dict[str, Cells]:
        frozen = _FROZEN.take(self._land.biome.ravel())
        snowy = frozen & ~wet & self._open & ~_BARE.take(self._land.soil.ravel())
        return {SNOW: self._above(np.flatnonzero(snowy)), ICE: np.flatnonzero(frozen & wet) + SEA_LEVEL * LAYER}

    def _sown(self, block: str, columns: Cells, luck: NDArray[np.uint16]) -> dict[str, Cells]:
        """The cells of one kind of plant, in those of the columns that have room for it."""
        if block in _AFLOAT:
            return {block: columns + (SEA_LEVEL + 1) * LAYER}
        if block in BLOCKS.prickly:
            clear = np.pad(np.maximum.reduce(self._sides) <= self._land.height[1:-1, 1:-1], 1)
            columns = columns[clear.take(columns)]
        feet = self._above(columns)
        if block in BLOCKS.placing.tall_plants:
            feet = feet[feet < SEA_LEVEL * LAYER] if block in BLOCKS.watery else feet
            return {block: feet, f"{block}[half=upper]": feet + LAYER}
        if not (stalk := LANDSCAPE.stalks.get(block)):
            return {block: feet}
        shortest, tallest = stalk.found
        # Of two heights, the lower is twice as common.
        heights = shortest + luck.take((feet + 1) % LAYER) % (4 * (tallest - shortest) + 2) // 4
        if block in BLOCKS.watery:
            heights = np.minimum(heights, SEA_LEVEL - feet // LAYER)
        stems = np.concatenate([feet[heights > up + 1] + up * LAYER for up in range(tallest)])
        tips = (feet + (heights - 1) * LAYER)[heights > 0]
        return {stalk.stem: stems, block: tips} if stalk.stem else {block: np.concatenate([stems, tips])}


def _inside(spots: Cells, margin: int | Cells) -> Cells:
    x, z = np.minimum(np.maximum(spots, margin), REGION - 1 - margin)
    columns: Cells = z * REGION + x
    return columns


@cache
def _precedence(block: str) -> tuple[int, int]:
    """What hangs on a tree gives way to leaves, and leaves to wood."""
    for rank, parts in ((2, ("log", "heart")), (1, ("leaves", "blossom"))):
        for index, kind in enumerate(LANDSCAPE.trees.values()):
            if any(getattr(kind, part) == block for part in parts):
                return rank, index
    return 2 * (block_of(block) == NEST), 0


_GRID = np.mgrid[0:REGION:4, 0:REGION:4].reshape(2, -1)[::-1]  # x and z
_TREE_ODDS = np.cumsum([[kind.trees.get(tree, 0) for tree in _TREES] for kind in _KINDS], axis=1).T * (65536 / 16)
_NEST_ODDS = np.array([kind.nests * 65536 for kind in _KINDS])
_HABITS = np.array(
    [(max(reach(kind), 2), kind.depth.start, kind.depth.stop, kind.afloat) for kind in LANDSCAPE.trees.values()]
).T
_AFLOAT = {name for kind in _KINDS for name in kind.afloat}


@cache
def _plant_table() -> NDArray[np.uint8]:
    """By biome, place (dry, in a patch, wet) and a roll below 1,024: 0, or one more than an index in `_SMALL`."""
    table = np.zeros((len(BIOMES), 3, 1024), np.uint8)
    for rows, kind in zip(table, _KINDS, strict=False):
        for place, plants in enumerate((kind.plants, kind.plants, {**kind.seabed, **kind.afloat})):
            start = 0
            for block, count in plants.items():
                if place or block_of(block) not in LANDSCAPE.patchy:
                    rows[place, start : start + count] = _SMALL.index(block) + 1
                start += count
    return table
