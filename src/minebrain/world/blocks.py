"""Reading blocks. A world supplies sections; looking up and searching are the same in both."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Block, Rules
from minebrain.world.geometry import Pos

# Block ids of a 16-block cube, indexed [y, z, x], C-contiguous.
Section = NDArray[np.uint16]
# A cell's coordinates, each shifted right by four bits.
SectionKey = tuple[int, int, int]

SIGHT = 128  # blocks: a view distance of eight chunks

_Hit = tuple[int, int, int, int]  # the squared distance, x, y and z
_CELLS = np.indices((16, 16, 16)).reshape(3, -1)[[2, 0, 1]]  # x, y and z of each cell in a section


class Blocks(ABC):
    """Every block in the loaded chunks, buried ones included, as a client has them."""

    rules: Rules
    min_y: int
    max_y: int

    @abstractmethod
    def section(self, key: SectionKey) -> Section | None:
        """None where nothing is loaded, and below the world. Not to be written to, or kept past the next poll."""

    @abstractmethod
    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        """The loaded sections about `centre` that may hold one of the blocks. Naming too many is no fault."""

    @abstractmethod
    def properties(self, at: Pos) -> Mapping[str, str]:
        """The block's state in vanilla's words, such as {"open": "true", "facing": "north"}."""

    @abstractmethod
    def biome(self, at: Pos) -> str | None:
        """None where nothing is loaded."""

    def at(self, at: Pos) -> Block | None:
        x, y, z = at
        section = self.section((x >> 4, y >> 4, z >> 4))
        return None if section is None else self.rules.blocks_by_id[section.item(y & 15, z & 15, x & 15)]

    def name(self, at: Pos) -> str | None:
        block = self.at(at)
        return None if block is None else block.name

    def find(self, names: Collection[str], centre: Pos, radius: int) -> Iterator[Pos]:
        """Where these blocks are, the nearest first. A section is read only when its turn comes."""
        ids = sorted(self.rules.blocks[name].id for name in names if name in self.rules.blocks)
        wanted = np.zeros(len(self.rules.blocks_by_id), dtype=bool)
        wanted[ids] = True
        limit = radius * radius
        unread = self._nearest_sections(ids, centre, radius)
        # The nearest hit of each section that has been read, with the rest of its hits.
        heads: list[tuple[_Hit, Iterator[_Hit]]] = []
        for gap, key in chain(unread, [(limit + 1, None)]):
            while heads and heads[0][0][0] < min(gap, limit + 1):
                hit, rest = heapq.heappop(heads)
                yield Pos(*hit[1:])
                if following := next(rest, None):
                    heapq.heappush(heads, (following, rest))
            if key is None or gap > limit:
                return
            if (section := self.section(key)) is not None and (cells := np.flatnonzero(wanted.take(section))).size:
                hits = _nearest_first(cells, key, centre, limit)
                if first := next(hits, None):
                    heapq.heappush(heads, (first, hits))

    def _nearest_sections(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[tuple[int, SectionKey]]:
        """`sections_with`, the nearest first, each with its squared distance. A world may work them out as it goes."""
        return sorted((gap_squared(centre, key), key) for key in self.sections_with(ids, centre, radius))


def _nearest_first(cells: NDArray[np.intp], key: SectionKey, centre: Pos, limit: int) -> Iterator[_Hit]:
    x, y, z = key[0] * 16, key[1] * 16, key[2] * 16
    squared = ((_CELLS.take(cells, axis=1) - [[centre.x - x], [centre.y - y], [centre.z - z]]) ** 2).sum(axis=0)
    # Each hit as one number, which sorts by distance.
    for hit in np.sort((squared << 12 | cells)[squared <= limit]).data:
        yield hit >> 12, x + (hit & 15), y + (hit >> 8 & 15), z + (hit >> 4 & 15)


def gap_squared(centre: Pos, key: SectionKey) -> int:
    x = max(key[0] * 16 - centre.x, 0, centre.x - key[0] * 16 - 15)
    y = max(key[1] * 16 - centre.y, 0, centre.y - key[1] * 16 - 15)
    z = max(key[2] * 16 - centre.z, 0, centre.z - key[2] * 16 - 15)
    return x * x + y * y + z * z
