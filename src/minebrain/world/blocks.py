"""Reading blocks. A world supplies sections; looking up and searching are the same in both."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Block, BlockState, Rules
from minebrain.rules.knowledge import ITEMS, DimensionFacts, facts_of
from minebrain.world.geometry import Pos

# The state ids (`Rules.states`) of a 16-block cube, indexed [y, z, x], C-contiguous.
Section = NDArray[np.uint16]
# A cell's coordinates, each shifted right by four bits.
SectionKey = tuple[int, int, int]

SIGHT = 128  # blocks: a view distance of eight chunks

_Hit = tuple[int, int, int, int]  # the squared distance, x, y and z
_Y, _Z, _X = np.indices((16, 16, 16)).reshape(3, -1)
# For each cell of a section, its own factors in (x + dx)² + (y + dy)² + (z + dz)², multiplied out.
_TERMS = np.stack([_X * _X + _Y * _Y + _Z * _Z, _X, _Y, _Z, np.ones_like(_X)], axis=1)


class Blocks(ABC):
    """Every block in the loaded chunks, buried ones included, as a client has them."""

    rules: Rules
    min_y: int
    max_y: int
    dimension: str = "overworld"

    @property
    def facts(self) -> DimensionFacts:
        return facts_of(self.dimension)

    @abstractmethod
    def section(self, key: SectionKey) -> Section | None:
        """None where nothing is loaded, and below the world. Not to be written to, or kept past the next poll."""

    @abstractmethod
    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        """The loaded sections about `centre` that may hold a block with one of these ids. Too many is no fault."""

    @abstractmethod
    def biome(self, at: Pos) -> str | None:
        """None where nothing is loaded."""

    def at(self, at: Pos) -> Block | None:
        x, y, z = at
        section = self.section((x >> 4, y >> 4, z >> 4))
        return None if section is None else self.rules.states.blocks[section.item(y & 15, z & 15, x & 15)]

    def state(self, at: Pos) -> BlockState | None:
        x, y, z = at
        section = self.section((x >> 4, y >> 4, z >> 4))
        return None if section is None else self.rules.states.by_id[section.item(y & 15, z & 15, x & 15)]

    def state_at(self, x: int, y: int, z: int) -> BlockState:
        """For tracing bodies and lines of sight, to which what is not loaded is a wall."""
        section = self.section((x >> 4, y >> 4, z >> 4))
        if section is None:
            return self.rules.states.of(self.rules.blocks[ITEMS.scaffolding[0]])
        return self.rules.states.by_id[section.item(y & 15, z & 15, x & 15)]

    def properties(self, at: Pos) -> Mapping[str, str]:
        """The block's state in vanilla's words, such as {"open": "true", "facing": "north"}."""
        state = self.state(at)
        return {} if state is None else state.properties

    def name(self, at: Pos) -> str | None:
        block = self.at(at)
        return None if block is None else block.name

    def find(self, names: Collection[str], centre: Pos, radius: int) -> Iterator[Pos]:
        """Where these blocks are, the nearest first. A section is read only when its turn comes."""
        wanted = states_of(self.rules, ids := ids_of(self.rules, tuple(names)))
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
            if (section := self.section(key)) is not None and (cells := wanted.take(section.ravel()).nonzero()[0]).size:
                hits = _nearest_first(cells, key, centre)
                heapq.heappush(heads, (next(hits), hits))

    def _nearest_sections(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[tuple[int, SectionKey]]:
        """`sections_with`, the nearest first, each with its squared distance. A world may work them out as it goes."""
        keys = self.sections_with(ids, centre, radius)
        return sorted((sum(map(gap_squared, centre, key)), key) for key in keys)


@lru_cache(maxsize=128)
def ids_of(rules: Rules, names: tuple[str, ...]) -> frozenset[int]:
    """Of those blocks that this version has."""
    return frozenset(rules.blocks[name].id for name in names if name in rules.blocks)


@lru_cache(maxsize=128)
def states_of(rules: Rules, ids: frozenset[int]) -> NDArray[np.bool_]:
    """By state id, whether it is a state of one of the blocks."""
    return np.frombuffer(rules.states.mask([rules.blocks_by_id[block] for block in ids]), bool)


def _nearest_first(cells: NDArray[np.intp], key: SectionKey, centre: Pos) -> Iterator[_Hit]:
    x, y, z = key[0] * 16, key[1] * 16, key[2] * 16
    dx, dy, dz = x - centre.x, y - centre.y, z - centre.z
    squared = _TERMS.take(cells, axis=0).dot((1, 2 * dx, 2 * dy, 2 * dz, dx * dx + dy * dy + dz * dz))
    hits = squared << 12 | cells  # each as one number, which sorts by distance
    hits.sort()
    for hit in hits.data:
        yield hit >> 12, x + (hit & 15), y + (hit >> 8 & 15), z + (hit >> 4 & 15)


def gap_squared(cell: int, section: int) -> int:
    """From a cell to a section, along one axis."""
    gap = max(section * 16 - cell, 0, cell - section * 16 - 15)
    return gap * gap
