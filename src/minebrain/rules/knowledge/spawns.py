"""The shape of spawns.toml."""

import random
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Table


class Spawn(Table):
    mob: str
    weight: int
    biomes: Pattern = Pattern(["*"])
    pack: tuple[int, ...] = (4, 4)  # the least and the most; monsters come one by one
    above: int = -64  # the heights between which its feet are
    below: int = 320
    on: Pattern = Pattern([])  # none: grass under a herd, and anything under the rest
    chance: float = 1.0  # that one which is drawn appears

    @staticmethod
    def draw(rows: "Iterable[Spawn]", biome: str, y: int, dice: random.Random) -> "Spawn | None":
        if not (fitting := [row for row in rows if biome in row.biomes and row.above <= y < row.below]):
            return None
        [row] = dice.choices(fitting, [row.weight for row in fitting])
        return row if dice.random() < row.chance else None


class SpawnFacts(Table):
    sky: bool = True
    herd_chance: float = 0.0
    herds: tuple[Spawn, ...] = ()
    monsters: tuple[Spawn, ...] = ()
    insomnia: int = 0
    sleepless: tuple[Spawn, ...] = ()
    swimmers: tuple[Spawn, ...] = ()
    cave_swimmers: tuple[Spawn, ...] = ()
    floors: Mapping[str, tuple[Spawn, ...]] = MappingProxyType({})

    def of(self, mob: str) -> list[Spawn]:
        return [
            row
            for row in (*self.herds, *self.monsters, *self.sleepless, *self.swimmers, *self.cave_swimmers)
            if row.mob == mob
        ]

    def is_in_cave_pools(self, mob: str) -> bool:
        return any(row.mob == mob for row in self.cave_swimmers)

    def comes_by_night(self, mob: str) -> bool:
        return any(row.mob == mob for row in (*self.monsters, *self.sleepless))

    def biomes_of(self, mob: str, among: Iterable[str]) -> list[str]:
        """Those of the biomes in which it is worth looking for."""
        rows = self.of(mob)
        best = max((row.chance for row in rows), default=1)
        return [biome for biome in among if any(biome in row.biomes and row.chance == best for row in rows)]
