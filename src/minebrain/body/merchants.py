"""The villagers whose offers the bot has read."""

from collections.abc import Iterable
from dataclasses import dataclass

from minebrain.rules.enchanting.gear import spoken
from minebrain.rules.knowledge import TRADING
from minebrain.rules.nouns import so_many
from minebrain.text import listed
from minebrain.world import Pos, Stack, TradeOffer

MAX_MERCHANTS = 100


@dataclass(frozen=True, slots=True)
class Merchant:
    profession: str
    at: Pos  # where it was
    offers: tuple[TradeOffer, ...]  # as they were left
    day: int  # on which they were read

    def open_offers(self, today: int) -> list[TradeOffer]:
        """By another day, it may have restocked."""
        return [offer for offer in self.offers if offer.left or today != self.day]

    def __str__(self) -> str:
        buys = [offer for offer in self.offers if offer.goods.item == TRADING.currency]
        sells = [offer for offer in self.offers if offer not in buys]
        parts = [
            ("buys", [f"{_amounts(each.price)} for {in_words(each.goods)}{_stock(each)}" for each in buys]),
            ("sells", [f"{in_words(each.goods)} for {_amounts(each.price)}{_stock(each)}" for each in sells]),
        ]
        return f"the {self.profession} " + ", and ".join(f"{verb} {listed(each)}" for verb, each in parts if each)


def in_words(stack: Stack) -> str:
    """As in "an iron pickaxe (Fortune II)"."""
    enchantments = stack.components.enchantments
    return so_many(stack.count, stack.item) + (f" ({spoken(enchantments)})" if enchantments else "")


def _amounts(price: Iterable[tuple[str, int]]) -> str:
    return " plus ".join(so_many(count, item) for item, count in price)


def _stock(offer: TradeOffer) -> str:
    return "" if offer.left else " (sold out)"
