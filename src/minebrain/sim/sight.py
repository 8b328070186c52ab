"""The blocks that one player's client would have been sent."""

from collections.abc import Collection, Iterable, Mapping

from minebrain.sim.level import Level
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.world import SIGHT, Blocks, Pos, Section, SectionKey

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
        west, east = max(centre.x - radius >> 4, self._x - _CHUNKS), min(centre.x + radius >> 4, self._x + _CHUNKS)
        north, south = max(centre.z - radius >> 4, self._z - _CHUNKS), min(centre.z + radius >> 4, self._z + _CHUNKS)
        low, high = centre.y - radius >> 4, centre.y + radius >> 4
        return [
            key
            for region_x in range(west >> 2, (east >> 2) + 1)
            for region_z in range(north >> 2, (south >> 2) + 1)
            for key in self._level.grid.sections_with(ids, region_x, region_z)
            if low <= key[1] <= high and west <= key[0] <= east and north <= key[2] <= south
        ]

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
