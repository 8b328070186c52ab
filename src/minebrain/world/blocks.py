"""Reading blocks. A world supplies sections; looking up and searching are the same in both."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Block, Rules
from minebrain.world.geometry import Pos

# Block ids of a 16-block cube, indexed [y, z, x], C-contiguous.
Section = NDArray[np.uint16]
# A cell's coordinates, each shifted right by four bits.
SectionKey = tuple[int, int, int]

SIGHT = 128  # blocks: a view distance of eight chunks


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
        unread = sorted((_gap_squared(centre, key), key) for key in self.sections_with(ids, centre, radius))
        found: list[tuple[int, int, int, int]] = []
        for gap, key in unread:
            if gap > limit:
                break
            while found and found[0][0] < gap:
                yield Pos(*heapq.heappop(found)[1:])
            section = self.section(key)
            if section is None or not (hits := np.flatnonzero(wanted.take(section))).size:
                continue
            x, y, z = (hits & 15) + key[0] * 16, (hits >> 8) + key[1] * 16, (hits >> 4 & 15) + key[2] * 16
            squared = (x - centre.x) ** 2 + (y - centre.y) ** 2 + (z - centre.z) ** 2
            found += zip(squared.tolist(), x.tolist(), y.tolist(), z.tolist(), strict=True)
            heapq.heapify(found)
        while found and found[0][0] <= limit:
            yield Pos(*heapq.heappop(found)[1:])


def _gap_squared(centre: Pos, key: SectionKey) -> int:
    x = max(key[0] * 16 - centre.x, 0, centre.x - key[0] * 16 - 15)
    y = max(key[1] * 16 - centre.y, 0, centre.y - key[1] * 16 - 15)
    z = max(key[2] * 16 - centre.z, 0, centre.z - key[2] * 16 - 15)
    return x * x + y * y + z * z
