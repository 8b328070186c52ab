"""The blocks that one player's client would have been sent."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from minebrain.sim.level import Level
from minebrain.sim.terrain import MAX_Y, MIN_Y, region_gap_squared
from minebrain.world import SIGHT, Blocks, Pos, Section, SectionKey
from minebrain.world.blocks import gap_squared

_CHUNKS = SIGHT // 16


class Sight(Blocks):
    min_y, max_y = MIN_Y, MAX_Y

    def __init__(self, level: Level, cell: Pos) -> None:
        self.rules = level.rules
        self._level = level
        self._x, self._z = cell.x >> 4, cell.z >> 4
        self._read: dict[SectionKey, Section] = {}

    def follow(self, cell: Pos) -> None:
        if (cell.x >> 4, cell.z >> 4) != (self._x, self._z):
            self._x, self._z = cell.x >> 4, cell.z >> 4
            self._read.clear()

    def section(self, key: SectionKey) -> Section | None:
        section = self._read.get(key)
        if section is None and self._loaded(key[0], key[2]) and key[1] * 16 >= MIN_Y:
            section = self._read[key] = self._level.grid.section(key)
        return section

    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        return [key for _, key in self._nearest_sections(ids, centre, radius)]

    def _nearest_sections(self, ids: Collection[int], centre: Pos, radius: int) -> Iterator[tuple[int, SectionKey]]:
        """A region is asked only when its turn comes, so finding something near costs little at any radius."""
        grid = self._level.grid
        if not (ids := [block for block in ids if grid.may_have(block)]):
            return
        low, high = centre.y - radius >> 4, centre.y + radius >> 4
        waiting: list[tuple[int, SectionKey]] = []
        across = range(self._x - _CHUNKS >> 2, (self._x + _CHUNKS >> 2) + 1)
        along = range(self._z - _CHUNKS >> 2, (self._z + _CHUNKS >> 2) + 1)
        for gap, x, z in sorted((region_gap_squared(centre, x, z), x, z) for x in across for z in along):
            if gap > radius * radius:
                break
            while waiting and waiting[-1][0] < gap:
                yield waiting.pop()
            keys = [key for key in grid.sections_with(ids, x, z) if low <= key[1] <= high]
            waiting += [(gap_squared(centre, key), key) for key in keys if self._loaded(key[0], key[2])]
            waiting.sort(reverse=True)
        yield from reversed(waiting)

    def properties(self, at: Pos) -> Mapping[str, str]:
        if not self._loaded(at.x >> 4, at.z >> 4):
            return {}
        state = self._level.grid.state(*at)
        if self._level.grid.block(*at).name == "furnace":
            oven = self._level.ovens.get(at)
            return {**state, "lit": "true" if oven is not None and oven.lit() else "false"}
        return state

    def biome(self, at: Pos) -> str | None:
        return self._level.grid.terrain.biome(at.x, at.z) if self._loaded(at.x >> 4, at.z >> 4) else None

    def _loaded(self, x: int, z: int) -> bool:
        return abs(x - self._x) <= _CHUNKS and abs(z - self._z) <= _CHUNKS
