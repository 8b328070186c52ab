"""The blocks that one player's client would have been sent."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from minebrain.rules import BlockState
from minebrain.sim.level import Level
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.world import SIGHT, Blocks, Pos, Section, SectionKey
from minebrain.world.blocks import gap_squared

_CHUNKS = SIGHT // 16


class Sight(Blocks):
    def __init__(self, level: Level, cell: Pos) -> None:
        self.rules = level.rules
        self.enter(level, cell)

    def enter(self, level: Level, cell: Pos) -> None:
        """Forget all that was seen."""
        self._level, self.dimension = level, level.dimension
        self.min_y, self.max_y = self.facts.heights[0], self.facts.heights[-1]
        self._x, self._z = cell.x >> 4, cell.z >> 4
        self._read: dict[SectionKey, Section] = {}

    def follow(self, cell: Pos) -> None:
        if (cell.x >> 4, cell.z >> 4) != (self._x, self._z):
            self._x, self._z = cell.x >> 4, cell.z >> 4
            self._read.clear()

    def section(self, key: SectionKey) -> Section | None:
        section = self._read.get(key)
        if section is None and self._loaded(key[0], key[2]) and key[1] * 16 >= self.min_y:
            section = self._read[key] = self._level.grid.section(key)
        return section

    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        return [key for _, key in self._nearest_sections(ids, centre, radius)]

    def _nearest_sections(self, ids: Collection[int], centre: Pos, radius: int) -> Iterator[tuple[int, SectionKey]]:
        """A region is asked only when its turn comes, so finding something near costs little at any radius."""
        grid = self._level.grid
        if not grid.may_have(wanted := frozenset(ids)):
            return
        across, x_regions = _gaps(centre.x, radius, self._x - _CHUNKS, self._x + _CHUNKS)
        along, z_regions = _gaps(centre.z, radius, self._z - _CHUNKS, self._z + _CHUNKS)
        upright, _ = _gaps(centre.y, radius, MIN_Y >> 4, MAX_Y >> 4)
        waiting: list[tuple[int, SectionKey]] = []
        for gap, region in sorted([(dx + dz, (x, z)) for x, dx in x_regions.items() for z, dz in z_regions.items()]):
            if gap > radius * radius:
                break
            while waiting and waiting[-1][0] < gap:
                yield waiting.pop()
            if keys := grid.sections_with(wanted, *region):
                waiting += [
                    (across[x] + upright[y] + along[z], (x, y, z))
                    for x, y, z in keys
                    if y in upright and x in across and z in along
                ]
                waiting.sort(reverse=True)
        yield from reversed(waiting)

    def state(self, at: Pos) -> BlockState | None:
        state = super().state(at)
        if state is not None and (entity := self._level.furnaces.get(at)) is not None:
            return self.rules.states.of(state.block, {**state.properties, "lit": "true" if entity.lit() else "false"})
        return state

    def biome(self, at: Pos) -> str | None:
        return self._level.grid.terrain.biome(at.x, at.z, at.y) if self._loaded(at.x >> 4, at.z >> 4) else None

    def _loaded(self, x: int, z: int) -> bool:
        return abs(x - self._x) <= _CHUNKS and abs(z - self._z) <= _CHUNKS and self._level.grid.terrain.has(x, z)


@lru_cache(maxsize=512)
def _gaps(cell: int, radius: int, first: int, last: int) -> tuple[dict[int, int], dict[int, int]]:
    """Along one axis, the squared distance to each section in range from `first` to `last`, and to their regions."""
    in_range = range(max(cell - radius >> 4, first), min(cell + radius >> 4, last) + 1)
    sections = {section: gap_squared(cell, section) for section in in_range}
    regions: dict[int, int] = {}
    for section, gap in sections.items():
        regions[section >> 2] = min(gap, regions.get(section >> 2, gap))
    return sections, regions
