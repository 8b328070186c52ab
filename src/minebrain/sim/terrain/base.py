"""What every terrain offers, and the plainest one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.rules.knowledge.landscape import block_of, state_of
from minebrain.saves import Animal, StoredItem
from minebrain.world import Pos, Section, SectionKey

MIN_Y, MAX_Y = -64, 319
SEA_LEVEL = 62  # the highest cell of water
REGION = 64  # the side of the squares in which land is laid out
LAYERS = range(MIN_Y >> 4, (MAX_Y >> 4) + 1)


def region_gap_squared(at: Pos, region_x: int, region_z: int) -> int:
    """How far a region's nearest column is."""
    x, z = region_x * REGION - at.x, region_z * REGION - at.z
    x, z = max(x, 0, 1 - REGION - x), max(z, 0, 1 - REGION - z)
    return x * x + z * z


@lru_cache(maxsize=1024)
def state_id(rules: Rules, written: str) -> int:
    """Of a block that is written as "cocoa[age=2]"."""
    return rules.states.of(rules.blocks[block_of(written)], state_of(written)).id


class Terrain(ABC):
    rules: Rules
    palette: frozenset[int]  # every block that it makes

    @property
    @abstractmethod
    def spawn(self) -> Pos:
        """Where a new player's feet are."""

    @abstractmethod
    def section(self, key: SectionKey) -> Section:
        """A new array, which the caller may change. A block's id is also that of its default state."""

    @abstractmethod
    def height(self, x: int, z: int) -> int:
        """The y of the ground's top block, under any tree or water, and before caves are carved."""

    @abstractmethod
    def biome(self, x: int, z: int, y: int | None = None) -> str:
        """At that height, or else at the ground."""

    @abstractmethod
    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        """The sections of a region that may hold the block, found without generating them."""

    @abstractmethod
    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        """The herds that a region begins with."""

    @abstractmethod
    def cave_in(self, x: int, layer: int, z: int) -> int | None:
        """The y of a likely cave cell in one section's part of a column, found without generating it."""

    def sections_with_any(self, ids: frozenset[int], region_x: int, region_z: int) -> frozenset[SectionKey]:
        return self._looked_for(ids, region_x, region_z)

    @cached_property
    def _looked_for(self) -> Callable[[frozenset[int], int, int], frozenset[SectionKey]]:
        """The same few sets of blocks are looked for again and again."""

        def look(ids: frozenset[int], x: int, z: int) -> frozenset[SectionKey]:
            return frozenset().union(*(self.sections_with(block, x, z) for block in ids & self.palette))

        return lru_cache(maxsize=2048)(look)

    def surface(self, x: int, z: int) -> list[int]:
        """The states of the ground's top block, and of the two cells above it."""
        top = self.height(x, z)
        return [self._recent((x >> 4, y >> 4, z >> 4)).item(y & 15, z & 15, x & 15) for y in range(top, top + 3)]

    @cached_property
    def _recent(self) -> Callable[[SectionKey], Section]:
        return lru_cache(maxsize=4)(self.section)

    def has(self, x: int, z: int) -> bool:
        """Whether the chunk exists. Only a save has an end."""
        return True

    def containers(self, region_x: int, region_z: int) -> dict[Pos, list[StoredItem]]:
        """What a region's chests and furnaces begin with."""
        return {}

    def built(self, names: Collection[str], region_x: int, region_z: int) -> list[Pos]:
        """Where in a region such blocks are, of kinds that only people place."""
        return []

    def chunk(self, x: int, z: int) -> NDArray[np.uint16]:
        """A whole column of sections, indexed [y - MIN_Y, z, x]."""
        return np.concatenate([self.section((x, y, z)) for y in LAYERS])


class Lawn(Terrain):
    """Endless level grass or netherrack, on which scenes are staged."""

    TOP = 63

    def __init__(self, rules: Rules, *, nether: bool = False, spawn: Pos | None = None) -> None:
        """The grass lies just under `spawn`."""
        self._spawn = spawn or Pos(0, self.TOP + 1, 0)
        self._top = self._spawn.y - 1
        self.rules, self._biome = rules, "nether_wastes" if nether else "plains"
        layers = {"bedrock": MIN_Y, "stone": self._top - 4, "dirt": self._top - 1, "grass_block": self._top}
        if nether:
            layers = {"bedrock": 0, "netherrack": self._top}
        self._column = np.zeros((len(LAYERS), 16, 1, 1), np.uint16)
        for name, top in reversed(layers.items()):
            self._column.flat[: max(top - MIN_Y + 1, 0)] = rules.blocks[name].id
        self.palette = frozenset(self._column.ravel().tolist())

    @property
    def spawn(self) -> Pos:
        return self._spawn

    def section(self, key: SectionKey) -> Section:
        return np.tile(self._column[key[1] - LAYERS.start], (1, 16, 16))

    def height(self, x: int, z: int) -> int:
        return self._top

    def biome(self, x: int, z: int, y: int | None = None) -> str:
        return self._biome

    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        layers = np.flatnonzero((self._column == block).any(axis=(1, 2, 3))) + LAYERS.start
        return [(region_x * 4 + x, y, region_z * 4 + z) for y in layers.tolist() for x in range(4) for z in range(4)]

    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        return []

    def cave_in(self, x: int, layer: int, z: int) -> int | None:
        return None
