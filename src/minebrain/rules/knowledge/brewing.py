"""The shape of brewing.toml."""

from collections.abc import Mapping

from minebrain.rules.knowledge.table import Table


class Dose(Table):
    effect: str
    ticks: int = 0
    heals: int = 0
    heals_every: int = 0


class BrewingFacts(Table):
    stand: str
    fuel: str
    brews_a_fuel: int
    ticks: int
    bottles: int
    plain: str
    base: str
    forms: Mapping[str, tuple[str, ...]]
    prefixes: Mapping[str, str]
    mixes: Mapping[str, Mapping[str, str]]
    doses: Mapping[str, Dose]
