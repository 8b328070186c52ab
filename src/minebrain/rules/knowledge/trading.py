"""The fields of trading.toml."""

from collections.abc import Mapping

from minebrain.rules.knowledge.table import Table


class OfferTemplate(Table):
    rank: int
    price: Mapping[str, int]
    gives: str
    count: int = 1
    uses: int = 12  # until the villager restocks
    xp: int  # that the villager gains
    markup: float = 0.05  # of the price, for each point of demand
    enchanted: bool = False


class Profession(Table):
    job_site: str
    offers: tuple[OfferTemplate, ...]


class TradingFacts(Table):
    villager: str
    currency: str
    offers_a_level: int
    promotions: tuple[int, ...]
    working_hours: range
    job_range: int
    numbered: tuple[str, ...]
    professions: Mapping[str, Profession]
