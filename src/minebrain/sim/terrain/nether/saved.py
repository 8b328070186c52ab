"""A save's Nether: its own chunks where it has them, and generated ones beyond, as the game would make."""

from collections.abc import Collection, Sequence

from minebrain.saves import Animal, StoredItem
from minebrain.sim.terrain.nether.generator import Nether
from minebrain.sim.terrain.saved import SavedTerrain
from minebrain.world import Pos, Section, SectionKey


class SavedNether(Nether):
    def __init__(self, seed: int, saved: SavedTerrain) -> None:
        super().__init__(seed, saved.rules)
        self._saved, self.palette = saved, saved.palette

    def section(self, key: SectionKey) -> Section:
        return self._saved.section(key) if key[1] >= 0 and self._saved.has(key[0], key[2]) else super().section(key)

    def biome(self, x: int, z: int, y: int | None = None) -> str:
        return self._saved.biome(x, z, y) if self._saved.has(x >> 4, z >> 4) else super().biome(x, z, y)

    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        return [
            *self._saved.sections_with(block, region_x, region_z),
            *super().sections_with(block, region_x, region_z),
        ]

    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        made = [mob for mob in super().animals(region_x, region_z) if self._is_new(mob.at)]
        return made + self._saved.animals(region_x, region_z)

    def containers(self, region_x: int, region_z: int) -> dict[Pos, list[StoredItem]]:
        made = {at: items for at, items in super().containers(region_x, region_z).items() if self._is_new(at)}
        return made | self._saved.containers(region_x, region_z)

    def built(self, names: Collection[str], region_x: int, region_z: int) -> list[Pos]:
        made = filter(self._is_new, super().built(names, region_x, region_z))
        return [*made, *self._saved.built(names, region_x, region_z)]

    def _is_new(self, at: Pos) -> bool:
        return not self._saved.has(at.x >> 4, at.z >> 4)
