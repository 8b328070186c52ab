"""The shape of dimensions.toml, structures.toml and hours.toml."""

from collections.abc import Mapping
from types import MappingProxyType

from minebrain.rules.knowledge.table import Names, Table

Ticks = range


class Hours(Table):
    dusk_to_dawn: Ticks
    bedtime: Ticks
    unsafe: Ticks
    night: Ticks
    dark: Ticks
    random_ticks: float


class SeamFacts(Table):
    low: int
    high: int
    gap: int
    vein: int


class LootPool(Table):
    rolls: tuple[int, ...]
    entries: Mapping[str, tuple[int, ...]]


class StructureFacts(Table):
    dimension: str
    spacing: int
    weight: int
    not_in: Names = ()
    sure_sign: str
    landmarks: Names
    made_of: Names
    furnished_with: Names = ()
    gathered: Names
    spawner: str
    loot: Mapping[str, tuple[LootPool, ...]]


class DimensionFacts(Table):
    sea_level: int
    sea: str = "water"
    heights: range = range(-64, 320)
    roof: int | None = None
    also_natural: Names = ()
    going: Mapping[str, float] = MappingProxyType({})
    water_boils: bool = False
    beds_explode: bool = False
    rock: str
    mined_for: str
    common: Names
    landmarks: Names
    shallow: Names
    depths: Mapping[str, int]
    seams: Mapping[str, SeamFacts]
