"""Reading villagers' offers, and making deals."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from minebrain.body import Body, Memory
from minebrain.body.merchants import Merchant
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.trips import go_to
from minebrain.rules import Rules
from minebrain.rules.groups import EVERYTHING
from minebrain.rules.knowledge import TRADING
from minebrain.skills.seeking import find_mob, go_to_entity
from minebrain.text import listed
from minebrain.world import Cause, Entity, Failure, Observation, Trade, TradeOffer

MAX_MISSES = 5
MOST_QUOTED = 3  # villagers whose offers a failure names


@dataclass(frozen=True, slots=True)
class DealSearch:
    """The offers that are looked for. What is None may be anything."""

    buy: str | None = None
    sell: str | None = None
    profession: str | None = None
    enchantment: str | None = None  # of what is bought
    level: int = 1

    @property
    def deed(self) -> str:
        """In the ledger, as "sold>wheat" and "sold for>wheat>emerald"."""
        return "bought" if self.buy else "sold off" if self.sell in (None, EVERYTHING) else "sold"

    def suits(self, rules: Rules, offer: TradeOffer) -> bool:
        pays = not self.sell or any(item in rules.members(self.sell) for item, _ in offer.price)
        gives = offer.goods.item in rules.members(self.buy or TRADING.currency)
        return pays and gives and (not self.enchantment or offer.goods.components.level(self.enchantment) >= self.level)

    def known(self, rules: Rules, memory: Memory, seen: Observation) -> list[tuple[int, Merchant, TradeOffer]]:
        """Of the offers that were read: what can be paid for first, and then the best value."""

        def rank(entry: tuple[int, Merchant, TradeOffer]) -> tuple[bool, float, float]:
            _, merchant, offer = entry
            return not affordable(offer, seen), offer.price[0][1] / offer.goods.count, math.dist(merchant.at, seen.cell)

        merchants = ((id, each) for id, each in memory.merchants.items() if self.profession in (None, each.profession))
        offers = ((id, each, offer) for id, each in merchants for offer in each.open_offers(seen.day))
        return sorted((entry for entry in offers if self.suits(rules, entry[2])), key=rank)

    def is_usual_for(self, rules: Rules, profession: str) -> bool:
        """Whether the game ever gives that profession such an offer."""
        wanted, paid = rules.members(self.buy or TRADING.currency), rules.members(self.sell or "")
        return any(
            any(item.endswith(each.gives[1:]) if "*" in each.gives else item == each.gives for item in wanted)
            and (not paid or not each.price.keys().isdisjoint(paid))
            for each in TRADING.professions[profession].offers
        )


def affordable(offer: TradeOffer, seen: Observation) -> int:
    """How many deals the inventory pays for."""
    return min(seen.carried.get(item, 0) // count for item, count in offer.price)


def visit(body: Body, villager: Entity, offer: int | None = None, times: int = 1) -> Merchant:
    """Read its offers, and make that deal if one is given. All is entered, however it ends."""
    for tries_left in reversed(range(MAX_MISSES)):
        go_to_entity(body, villager, 1.5 if tries_left > 1 else 0)
        try:
            body.do(Trade(villager.id, offer, times))
            break
        except Failure as failure:
            if failure.cause not in (Cause.OUT_OF_REACH, Cause.BLOCKED) or not tries_left:
                raise
    return body.memory.merchants[villager.id]


def callers(body: Body, search: DealSearch) -> Iterator[tuple[Entity, Merchant]]:
    """Go to one villager after another, and read its offers: first those known to suit, then the likeliest."""
    met: set[int] = set()

    def is_new(villager: Entity) -> bool:
        return bool(villager.profession) and villager.id not in met and search.profession in (None, villager.profession)

    def rank(villager: Entity) -> tuple[bool, bool, bool]:
        known = [id for id, *_ in search.known(body.rules, body.memory, body.seen)]
        usual = search.is_usual_for(body.rules, str(villager.profession))
        return villager.id not in known[:1], not usual, villager.id in body.memory.merchants

    for id, merchant, _ in search.known(body.rules, body.memory, body.seen)[:1]:
        if not body.entity(id):
            go_to(body, goals.column(body.blocks, merchant.at.x, merchant.at.z, 16))
            body.wait_until(lambda: any(map(is_new, body.seen.entities)), 60)
            if not body.entity(id):  # it is gone, or has another number since the server's restart
                body.memory.merchants.pop(id, None)
    if not any(map(is_new, body.seen.entities)):
        find_mob(body, TRADING.villager, is_new)
    while villager := min(filter(is_new, body.seen.entities), key=rank, default=None):
        if met and rank(villager)[:2] == (True, True) and (search.buy or search.sell):
            return
        met.add(villager.id)
        with suppress(Failure):
            yield villager, visit(body, villager)


def deal(body: Body, search: DealSearch, deals_for: Callable[[TradeOffer, Counter[str]], int]) -> Counter[str]:
    """As many deals as `deals_for` asks, given what has changed hands so far. Returns that, with losses below 0."""
    moved: Counter[str] = Counter()
    asked: list[Merchant] = []
    obstacle: Failure | None = None
    for villager, merchant in callers(body, search):
        asked.append(merchant)
        suiting = [(index, offer) for index, offer in enumerate(merchant.offers) if search.suits(body.rules, offer)]
        for index, offer in suiting:
            if not (wanted := deals_for(offer, moved)):
                continue
            if times := min(wanted, offer.left, affordable(offer, body.seen)):
                with suppress(Failure):  # paying may free a slot
                    make_room(body, offer.goods.item, offer.goods.count * times)
                _make_deals(body, search, villager, index, times, moved)
            obstacle = _obstacle(body, merchant, offer, offer.left > times) if times < wanted else None
        if suiting and any(moved.values()) and not obstacle:
            return moved
        if obstacle and obstacle.cause == Cause.MISSING_ITEM:
            break
    if obstacle or not any(moved.values()):
        raise obstacle or _no_deal(search, asked)
    return moved


def _make_deals(body: Body, search: DealSearch, villager: Entity, index: int, times: int, moved: Counter[str]) -> None:
    offer, before = body.memory.merchants[villager.id].offers[index], body.seen.carried
    try:
        visit(body, villager, index, times)
    finally:
        goods = offer.goods
        made = max(body.seen.carried.get(goods.item, 0) - before.get(goods.item, 0), 0) // goods.count
        got, paid = {goods.item: made * goods.count}, {item: made * count for item, count in offer.price}
        moved.update(got)
        moved.subtract(paid)
        wares, returns = (got, paid) if search.buy else (paid, got)
        for item, count in wares.items():
            body.ledger.deeds[f"{search.deed}>{item}"] += count
            body.ledger.deeds.update({f"{search.deed} for>{item}>{other}": n for other, n in returns.items()})


def _obstacle(body: Body, merchant: Merchant, offer: TradeOffer, in_stock: bool) -> Failure:
    goods = offer.goods.item
    if not in_stock:
        return Failure(Cause.REFUSED, f"the {merchant.profession} has no more {goods} today. Come back tomorrow", goods)
    item, count = next((each for each in offer.price if body.seen.carried.get(each[0], 0) < each[1]), offer.price[0])
    message = f"the {merchant.profession} asks {count} {item} for {offer.goods.count} {goods}, and you lack that"
    return Failure(Cause.MISSING_ITEM, f"{message}. Get more first", item)


def _no_deal(search: DealSearch, asked: list[Merchant]) -> Failure:
    if not asked:
        return Failure(
            Cause.NO_PATH, f"no {search.profession or TRADING.villager} here could be traded with. Find another"
        )
    what = (
        f"sells {'such an ' * bool(search.enchantment)}{search.buy}"
        if search.buy and not search.sell
        else f"buys that much {search.sell}"
    )
    why = "you have nothing that sells here" if search.deed == "sold off" else f"no villager here {what}"
    return Failure(Cause.REFUSED, f"{why}: {listed(map(str, asked[:MOST_QUOTED]))}. Choose one of those offers")
