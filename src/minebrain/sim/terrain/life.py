"""What grows on one region's land."""

from functools import cache, cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.sim.terrain.base import REGION, SEA_LEVEL
from minebrain.sim.terrain.land import BIOMES, DESERT, Land, Soil
from minebrain.sim.terrain.noise import rolls

Cells = NDArray[np.intp]  # each is (y * REGION + z) * REGION + x, within the region

LAYER = REGION * REGION
TALLEST = 10
_CROWN = 2  # a tree stands this far inside its region, so that regions need not know each other

_WOODS = ("oak", "birch", "spruce")
_SHORTEST_TRUNK = {"oak": 4, "birch": 5, "spruce": 6}
# Trees a chunk, of each wood.
_TREES = {
    "plains": (0.05, 0, 0),
    "forest": (8, 2, 0),
    "birch_forest": (0, 10, 0),
    "taiga": (0, 0, 10),
    "windswept_hills": (0.05, 0, 0.1),
}
# Plants in 1,024 columns. Flowers grow only in patches.
_PLANTS = {
    "plains": {"short_grass": 130, "dandelion": 40, "poppy": 24, "cornflower": 12, "oxeye_daisy": 8, "azure_bluet": 8},
    "forest": {"short_grass": 25, "dandelion": 15, "poppy": 25},
    "birch_forest": {"short_grass": 25, "dandelion": 15, "poppy": 25},
    "taiga": {"short_grass": 8, "fern": 25, "dandelion": 6, "poppy": 10},
    "windswept_hills": {"short_grass": 15},
    "desert": {"dead_bush": 3, "cactus": 2},
}
_EVERYWHERE = ("short_grass", "fern", "dead_bush", "cactus")
_SMALL = sorted({name for plants in _PLANTS.values() for name in plants})
_PUMPKIN_CHANCE, _CANE_CHANCE = 1 / 300, 0.03

TREE_BLOCKS = frozenset(f"{wood}_{part}" for wood in _WOODS for part in ("log", "leaves"))
PLANT_BLOCKS = frozenset([*_SMALL, "sugar_cane", "pumpkin"])


class Life:
    def __init__(self, land: Land, rules: Rules, key: tuple[int, ...]) -> None:
        self._land, self._rules, self._key = land, rules, key
        self._grassy = ((land.soil == Soil.GRASS.value) & ~land.cave_mouths).ravel()

    @cached_property
    def floor(self) -> int:
        return int(self._land.height.min()) >> 4 << 4

    def cells(self, name: str) -> Cells:
        """Where a block of `TREE_BLOCKS` or `PLANT_BLOCKS` would go, if nothing else is there."""
        if name in PLANT_BLOCKS:
            return self._plants.get(name, np.empty(0, np.intp))
        wood, part = name.split("_")
        columns, woods, extra = self._trees
        if not (chosen := woods == _WOODS.index(wood)).any():
            return np.empty(0, np.intp)
        return np.ravel(self._above(columns[chosen])[:, None] + _shapes(wood, part)[extra[chosen]])

    @cached_property
    def blocks(self) -> NDArray[np.uint16]:
        """Every tree and plant, indexed [y - floor, z, x], in whole sections."""
        top = (int(self._land.height.max()) + TALLEST >> 4) + 1 << 4
        blocks = np.zeros((top - self.floor) * LAYER, np.uint16)
        # Later ones overwrite earlier ones: trunks go through leaves, and leaves over plants.
        for name in [*self._plants, *(f"{wood}_{part}" for part in ("leaves", "log") for wood in _WOODS)]:
            blocks[self.cells(name) - self.floor * LAYER] = self._rules.blocks[name].id
        return blocks.reshape(-1, REGION, REGION)

    def _above(self, columns: Cells) -> Cells:
        return (self._land.height.take(columns).astype(np.intp) + 1) * LAYER + columns

    @cached_property
    def _trees(self) -> tuple[Cells, Cells, Cells]:
        """Each tree's column, wood and extra height. One may stand in every square of four by four."""
        draws = rolls(4 * 256, *self._key, 2).astype(np.intp).reshape(4, 256)
        luck, jitter, extra = draws[0], draws[1:3] % 3, draws[3] % 3
        x, z = np.minimum(np.maximum(_GRID + jitter, _CROWN), REGION - 1 - _CROWN)
        columns = z * REGION + x
        woods = (luck >= _TREE_ODDS.take(self._land.biome.take(columns), axis=1)).sum(axis=0)
        grows = (woods < len(_WOODS)) & self._grassy[columns]
        return columns[grows], woods[grows], extra[grows]

    @cached_property
    def _plants(self) -> dict[str, Cells]:
        land, luck = self._land, rolls(LAYER, *self._key, 3)
        row = land.biome.ravel().astype(np.intp) * 2 + (land.patches.ravel() > 0.65)
        kinds = _plant_table().take(row * 1024 + (luck & 1023))
        columns = np.flatnonzero(kinds * (self._grassy | (land.biome.ravel() == DESERT)))
        cells, kinds = self._above(columns), kinds[columns]
        plants = {name: cells[kinds == kind] for kind, name in enumerate(_SMALL, 1)}

        sides = (land.height[:-2, 1:-1], land.height[2:, 1:-1], land.height[1:-1, :-2], land.height[1:-1, 2:])
        inner, clear, shore = land.height[1:-1, 1:-1], *np.zeros((2, REGION, REGION), bool)
        clear[1:-1, 1:-1] = np.maximum.reduce(sides) <= inner
        shore[1:-1, 1:-1] = (np.minimum.reduce(sides) < SEA_LEVEL) & (inner == SEA_LEVEL)
        plants["cactus"] = _stalks(plants["cactus"][clear.take(plants["cactus"] % LAYER)], luck, 1)
        plants["sugar_cane"] = _stalks(
            self._above(np.flatnonzero(shore.ravel() & (luck < _CANE_CHANCE * 65536))), luck, 2
        )

        chance, middle, *scatter = rolls(10, *self._key, 4).tolist()
        if chance < _PUMPKIN_CHANCE * 16 * 65536:
            x, z = middle % (REGION - 12), (middle >> 8) % (REGION - 12)
            patch = np.array([(z + (place >> 8) % 12) * REGION + x + place % 12 for place in scatter])
            plants["pumpkin"] = self._above(patch[self._grassy[patch]])
        return {name: cells for name, cells in plants.items() if cells.size}


def _stalks(feet: Cells, luck: NDArray[np.uint16], shortest: int) -> Cells:
    heights = shortest + luck.take((feet + 1) % LAYER) % 6 // 4
    return np.concatenate([feet[heights > up] + up * LAYER for up in range(shortest + 1)])


_GRID = np.mgrid[0:REGION:4, 0:REGION:4].reshape(2, -1)[::-1]  # x and z
_TREE_ODDS = np.cumsum([_TREES.get(biome, (0, 0, 0)) for biome in BIOMES], axis=1).T * (65536 / 16)  # [wood, biome]


@cache
def _plant_table() -> NDArray[np.uint8]:
    """By biome, flower patch and a roll below 1,024: 0, or one more than the plant's place in `_SMALL`."""
    table = np.zeros((len(BIOMES), 2, 1024), np.uint8)
    for biome, plants in _PLANTS.items():
        row = [_SMALL.index(name) + 1 for name, count in plants.items() for _ in range(count)]
        table[BIOMES.index(biome), :, : len(row)] = [kind * (_SMALL[kind - 1] in _EVERYWHERE) for kind in row], row
    return table


@cache
def _shapes(wood: str, part: str) -> Cells:
    """For each of three heights, the cells of a tree's logs or leaves, counted from its foot."""
    shapes = []
    for trunk in range(_SHORTEST_TRUNK[wood], _SHORTEST_TRUNK[wood] + 3):
        if part == "log":
            shapes.append([min(y, trunk - 1) * LAYER for y in range(TALLEST)])
            continue
        radii = (0, 1, 2, 1, 2) if wood == "spruce" else (1, 1, 2, 2)  # from the top down
        shapes.append(
            [
                (trunk - down) * LAYER + z * REGION + x
                for down, radius in enumerate(radii)
                for x, z in product(range(-radius, radius + 1), repeat=2)
                if radius == 0 or abs(x) + abs(z) < 2 * radius
            ]
        )
    return np.array(shapes, np.intp)
