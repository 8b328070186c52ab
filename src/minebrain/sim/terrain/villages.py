"""A simple village: two streets that cross at a bell, with houses and fields along them."""

import random
from collections import defaultdict
from functools import cached_property
from itertools import product

from minebrain.rules.knowledge import FARMING, LANDSCAPE
from minebrain.rules.knowledge.landscape import block_of
from minebrain.sim.terrain.base import REGION
from minebrain.world import Pos, SectionKey

_MIDDLE, _STREET = REGION // 2, 20  # and how far each street runs from there
_PLOTS = list(product((-18, -9, 3, 12), (-1, 1)))  # the west end of each, and its side of the street
_FIELDS = 3

VILLAGE_BLOCKS = frozenset(
    ["dirt_path", "bell", "glass", "wall_torch", "white_bed", FARMING.farmland, FARMING.compost.block]
).union(FARMING.crops_by_block, LANDSCAPE.job_sites, *(biome.village for biome in LANDSCAPE.biomes.values()))


class Village:
    """Its cells are counted from the region's corner, but for their y."""

    def __init__(self, biome: str, ground: int, key: tuple[int, ...]) -> None:
        self._blocks: dict[Pos, str] = {}
        self.villagers: list[Pos] = []
        self._wall, self._post, self._floor, self._door = LANDSCAPE.biomes[biome].village
        self._middle, dice = Pos(_MIDDLE, ground, _MIDDLE), random.Random(repr((*key, "village")))
        for along, across in product(range(-_STREET, _STREET + 1), (-1, 0, 1)):
            self._put(along, 0, across, "dirt_path")
            self._put(across, 0, along, "dirt_path")
        self._put(0, 0, 0, self._floor)
        self._put(0, 1, 0, "bell")
        plots = dice.sample(_PLOTS, len(_PLOTS))
        crops = dice.sample(list(FARMING.crops.values()), len(FARMING.crops)) * 2
        for index, (west, side) in enumerate(plots[:_FIELDS]):
            self._field(west, side, [f"{crop.block}[age={crop.ripe}]" for crop in crops[index * 2 :][:2]])
        for (west, side), job in zip(plots[_FIELDS:], dice.sample(LANDSCAPE.job_sites, len(plots)), strict=False):
            self._house(west, side, job)
        self.villagers.append(self._middle.offset(plots[0][0] + 1, 1, plots[0][1]))  # by a composter

    def cells(self, name: str) -> list[Pos]:
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[str, list[Pos]]:
        cells = defaultdict(list)
        for at, block in self._blocks.items():
            cells[block_of(block)].append(at)
        return cells

    @cached_property
    def by_section(self) -> dict[SectionKey, list[tuple[Pos, str]]]:
        sections = defaultdict(list)
        for at, block in self._blocks.items():
            sections[at.x >> 4, at.y >> 4, at.z >> 4].append((at, block))
        return sections

    def _put(self, x: int, y: int, z: int, block: str) -> None:
        self._blocks[self._middle.offset(x, y, z)] = block

    def _field(self, west: int, side: int, crops: list[str]) -> None:
        """Two beds, with water between them and a kerb about them."""
        for x, z in product(range(7), range(9)):
            if x in (0, 6) or z in (0, 8):
                self._put(west + x, 0, side * (3 + z), self._post)
            elif x == 3:
                self._put(west + x, 0, side * (3 + z), "water")
            else:
                self._put(west + x, 0, side * (3 + z), f"{FARMING.farmland}[moisture=7]")
                self._put(west + x, 1, side * (3 + z), crops[x > 3])
        self._put(west, 1, side * 3, FARMING.compost.block)

    def _house(self, west: int, side: int, job: str) -> None:
        inwards, outwards = ("south", "north")[::side]
        for x, y, z in product(range(6), range(5), range(6)):
            edges = (x in (0, 5)) + (z in (0, 5))
            if y in (0, 4) or edges:
                window = y == 2 and edges == 1 and z == 3
                wall = self._post if edges == 2 else "glass" if window else self._wall
                self._put(west + x, y, side * (3 + z), wall if y else self._floor)
        for (x, y, z), block in {
            (2, 0, -1): "dirt_path",
            (2, 1, 0): f"{self._door}[facing={inwards}]",
            (2, 2, 0): f"{self._door}[facing={inwards},half=upper]",
            (2, 3, -1): f"wall_torch[facing={outwards}]",
            (2, 3, 1): f"wall_torch[facing={inwards}]",
            (4, 1, 3): f"white_bed[facing={inwards}]",
            (4, 1, 4): f"white_bed[facing={inwards},part=head]",
            (1, 1, 4): f"{job}[facing={outwards},face=floor]",
        }.items():
            self._put(west + x, y, side * (3 + z), block)
        self.villagers.append(self._middle.offset(west + 2, 1, side * 6))
