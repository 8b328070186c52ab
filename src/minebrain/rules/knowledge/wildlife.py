"""The shape of wildlife.toml."""

from collections.abc import Mapping
from types import MappingProxyType

from minebrain.rules.knowledge.table import Names, Table


class Handling(Table):
    gives: str
    item: str
    mobs: Names
    wear: int = 0
    caught: bool = False


class HiveHarvest(Table):
    item: str
    count: int


class HiveFacts(Table):
    blocks: Names
    wild: str
    bee: str
    full: int
    ticks_a_level: int
    flower_range: int
    smoke: Names
    smoke_rises: int
    harvests: Mapping[str, HiveHarvest]


class CatchPool(Table):
    weight: int
    catches: Mapping[str, int]
    open_water: bool = False
    worn: tuple[float, ...] = (0.0, 0.0)
    enchanted: Mapping[str, str] = MappingProxyType({})
    counts: Mapping[str, int] = MappingProxyType({})


class FishingFacts(Table):
    rod: str
    water: str
    cast: int
    bite: range
    approach: range
    enchanted_at: int
    pools: Mapping[str, CatchPool]

    @property
    def fish(self) -> Names:
        return tuple(self.pools["fish"].catches)

    def chance_of(self, item: str) -> float:
        """That one cast into open water brings it."""
        pools = self.pools.values()
        shares = (pool.weight * pool.catches.get(item, 0) / sum(pool.catches.values()) for pool in pools)
        return sum(shares) / sum(pool.weight for pool in pools)


class WildlifeFacts(Table):
    handlings: tuple[Handling, ...]
    laid: Mapping[str, str]
    laying: range
    hives: HiveFacts
    fishing: FishingFacts

    def handling(self, item: str | None, mob: str) -> Handling | None:
        return next((each for each in self.handlings if each.item == item and mob in each.mobs), None)
