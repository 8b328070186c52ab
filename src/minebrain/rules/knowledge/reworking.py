"""The shape of reworking.toml."""

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Table


class BlockClick(Table):
    by: str
    on: tuple[str, ...]
    makes: str
    spills: str | None = None
    count: int = 1
    leaves: str | None = None


class CopperFacts(Table):
    stages: tuple[str, ...]
    block: str
    metal: Pattern
    odds: float
    fresh_odds: float
    apart: int


class CoralFacts(Table):
    living: Pattern
    dead: str
    ticks: range


class BottleFacts(Table):
    empty: str
    full: str
    potion: str


class MapFacts(Table):
    blank: str
    drawn: str


class ReworkingFacts(Table):
    stripped: str
    waxed: str
    wax: str
    clicks: tuple[BlockClick, ...]
    copper: CopperFacts
    coral: CoralFacts
    bottle: BottleFacts
    map: MapFacts
