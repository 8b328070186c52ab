"""The shape of biomes.toml, and where in the overworld each block is found."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Names, Table

Shares = Mapping[str, float]

_NONE: Shares = MappingProxyType({})
NEST, SNOW, ICE = "bee_nest", "snow", "ice"


def block_of(written: str) -> str:
    """The name in "cocoa[age=2]"."""
    return written.partition("[")[0]


def state_of(written: str) -> dict[str, str]:
    pairs = written.partition("[")[2].removesuffix("]")
    return dict(pair.split("=") for pair in pairs.split(",") if pair)


class StalkKind(Table):
    found: tuple[int, ...]
    stem: str = ""  # what it is below its tip, if that is another block


class GrowthRate(Table):
    ticks: int
    height: int = 1


class GeodeKind(Table):
    rarity: int
    levels: range
    shells: Names
    budding: str
    buds: Names


class TreeKind(Table):
    log: str
    leaves: str
    height: int
    crown: tuple[int, ...]
    girth: int = 1
    lean: int = 0  # how far its top is to one side
    blossom: str = ""  # a quarter of its leaves
    heart: str = ""
    roots: Names = ()  # about its foot, from the bottom up
    on_trunk: Shares = _NONE
    hanging: Shares = _NONE
    on_top: Shares = _NONE
    depth: range = range(1)
    afloat: bool = False

    @cached_property
    def blocks(self) -> frozenset[str]:
        parts = (self.log, self.leaves, self.blossom, self.heart, *self.roots)
        return frozenset(map(block_of, filter(None, (*parts, *self.on_trunk, *self.hanging, *self.on_top))))


class Biome(Table):
    temperature: float
    levels: tuple[int, ...] = ()
    soil: str = "grass"
    patches: Shares = _NONE
    bed: str = ""  # the soil under its water, if that is of one kind
    trees: Shares = _NONE
    nests: float = 0
    plants: Mapping[str, int] = MappingProxyType({})
    seabed: Mapping[str, int] = MappingProxyType({})
    afloat: Mapping[str, int] = MappingProxyType({})
    frozen: bool = False  # snow lies on its land, and ice on its water
    shore: str = "beach"
    river: str = "river"
    sea: str = "ocean"
    upland: str = "windswept_hills"
    deep: str = ""
    village: Names = ()


class CaveBiome(Table):
    levels: range
    floor: Shares
    on_floor: Shares
    ceiling: Shares
    hanging: Shares
    above: Shares = _NONE
    bed: str = ""  # under its pools

    @cached_property
    def blocks(self) -> frozenset[str]:
        return frozenset(map(block_of, (*self.floor, *self.on_floor, *self.ceiling, *self.hanging)))


class Landscape(Table):
    widespread: Names
    beds: Names
    patchy: Pattern
    bands: Names
    job_sites: Names
    soils: Mapping[str, Names]
    stalks: Mapping[str, StalkKind]
    growth: Mapping[str, GrowthRate]
    geode: GeodeKind
    trees: Mapping[str, TreeKind]
    biomes: Mapping[str, Biome]
    caves: Mapping[str, CaveBiome]

    def __init__(self, biomes: dict[str, dict[str, Any]], **rest: Any) -> None:
        whole: dict[str, dict[str, Any]] = {}
        for name, own in biomes.items():
            whole[name] = whole.get(own.pop("like", ""), {}) | own
        super().__init__(biomes=whole, **rest)

    def has(self, biome: str) -> bool:
        return biome in self.biomes or biome in self.caves

    def biomes_with(self, block: str) -> Names:
        """Those on whose land, or in whose caves, it is found. Ores are in `Rules.deposits`."""
        return self._habitats.get(block, ())

    @cached_property
    def _habitats(self) -> dict[str, Names]:
        found = {name: self._on_the_land(biome) for name, biome in self.biomes.items()}
        for name, cave in self.caves.items():
            found[name] = {*cave.blocks, *self._of_trees(cave.above)}
        habitats: dict[str, Names] = {}
        for name, blocks in found.items():
            for block in sorted(set(map(block_of, blocks))):
                habitats[block] = (*habitats.get(block, ()), name)
        return habitats

    def _on_the_land(self, biome: Biome) -> set[str]:
        beds = [biome.bed] if biome.bed else self.beds if biome.seabed else []
        soils = [self.soils[soil] for soil in (biome.soil, *biome.patches, *beds)]
        blocks = {*biome.plants, *biome.seabed, *biome.afloat, *self._of_trees(biome.trees)}.union(*soils)
        blocks |= {stalk.stem for name, stalk in self.stalks.items() if name in blocks and stalk.stem}
        blocks |= {*self.bands} if self.bands[0] in blocks else set()
        return blocks | ({SNOW, ICE} if biome.frozen else set()) | ({NEST} if biome.nests else set())

    def _of_trees(self, kinds: Iterable[str]) -> set[str]:
        return {block for kind in kinds for block in self.trees[kind].blocks}
