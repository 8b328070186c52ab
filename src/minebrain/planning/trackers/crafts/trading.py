"""The tracker for deals with villagers."""

from collections import Counter
from typing import Literal, Self

from pydantic import Field, model_validator

from minebrain.actions import Action, TradeItems
from minebrain.actions.arguments import MAX_CARRIED
from minebrain.actions.registry import Json
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, read_deeds
from minebrain.planning.trackers.items import Count
from minebrain.rules.fields import EnchantmentName, ItemName, ProfessionName
from minebrain.rules.groups import EVERYTHING
from minebrain.rules.knowledge import TRADING
from minebrain.skills.villages.trading import DealSearch
from minebrain.world import TradeOffer


class Traded(Tracker):
    """Villagers' offers were seen, or that many were bought or sold (with no count, all that is held)."""

    type = "traded"

    how: Literal["bought", "sold", "seen"]
    item: ItemName | None = None
    count: Count | None = None
    profession: ProfessionName | None = None
    enchantment: EnchantmentName | None = None
    level: int = Field(1, ge=1, le=5)

    @model_validator(mode="after")
    def _names_its_item(self) -> Self:
        if self.how == "bought" and not self.item:
            raise ValueError("say which item is bought")
        return self

    @property
    def search(self) -> DealSearch:
        if self.how == "bought":
            return DealSearch(self.item, None, self.profession, self.enchantment, self.level)
        return DealSearch(None, self.item, self.profession)

    def moved(self, facts: Facts) -> int:
        return sum(self.wares(facts).values())

    def offer(self, facts: Facts) -> TradeOffer | None:
        known = self.search.known(facts.rules, facts.memory, facts.seen)
        return known[0][2] if known else None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.how != "sold" or not self.item or self.count:
            return self
        if not (held := facts.rules.count(facts.seen.carried, self.item)):
            raise Blocked(f"I have no {self.item}")
        return self.model_copy(update={"count": held})

    def read(self, facts: Facts) -> Reading:
        if self.how == "seen":
            return read_deeds(facts, "deeds", ["browsed"], 1, "offers seen")
        moved, count, lot = self.moved(facts), self.count or 1, self._lot(facts)
        count = count // lot * lot if self.how == "sold" and count >= lot else count
        deeds = [f"{self.search.deed}>{item}" for item in self.wares(facts)]
        claims = claim(facts, "deeds", deeds, -(-count // lot) * lot if self.item else moved)
        return Reading.counted(moved, count, f"{self.item or 'items'} {self.how}", claims)

    def describe(self) -> str:
        what = "offers" if self.how == "seen" else f"{self.count or 'any'} {self.item or 'goods'}"
        return f"{what} {self.how} at a {self.profession or TRADING.villager}"

    def title(self) -> str:
        verb = {"bought": "Buy", "sold": "Sell", "seen": "Read the"}[self.how]
        return " ".join(str(word) for word in (verb, self.count, self.item or "offers" * (self.how == "seen")) if word)

    def flaw(self, facts: Facts) -> str | None:
        if self.how == "seen" or not self.item or self.offer(facts):
            return None
        professions = [self.profession] if self.profession else TRADING.professions
        if any(self.search.is_usual_for(facts.rules, profession) for profession in professions):
            return None
        return f"no {self.profession or TRADING.villager} {'sells' if self.how == 'bought' else 'buys'} {self.item}"

    def demand(self, facts: Facts) -> Demand:
        if self.how == "seen" or not self.item or not (offer := self.offer(facts)):
            return Demand()
        due = max((self.count or 1) - self.moved(facts), 0)
        deals = -(-due // offer.goods.count) if self.how == "bought" else due // offer.price[0][1]
        return Demand(spend=+Counter({item: count * min(deals, offer.left or deals) for item, count in offer.price}))

    def yields(self, facts: Facts) -> dict[str, int]:
        if self.how == "bought":
            return dict.fromkeys(facts.rules.members(str(self.item))[:1], self.count or 1)
        return {TRADING.currency: 1} if self.how == "sold" else {}

    def suggest(self, facts: Facts) -> Action:
        if self.how == "seen":
            return TradeItems.model_construct(profession=self.profession)
        due = min(self.count - self.moved(facts) if self.count else 1 if self.item else MAX_CARRIED, MAX_CARRIED)
        if self.how == "bought":
            named: Json = {"enchantment": self.enchantment, "level": self.level} if self.enchantment else {}
            return TradeItems.model_construct(None, buy=self.item, count=due, profession=self.profession, **named)
        return TradeItems.model_construct(sell=self.item or EVERYTHING, count=due, profession=self.profession)

    def wares(self, facts: Facts) -> dict[str, int]:
        """What was bought or sold."""
        prefix, items = f"deeds:{self.search.deed}>", facts.rules.members(self.item or EVERYTHING)
        entries = ((key.removeprefix(prefix), count) for key, count in facts.tally.items() if key.startswith(prefix))
        return {item: count for item, count in entries if count > 0 and item in items}

    def returns(self, facts: Facts) -> Counter[str]:
        """What was paid or got for that."""
        prefixes = tuple(f"deeds:{self.search.deed} for>{item}>" for item in self.wares(facts))
        entries = (Counter({key.rpartition(">")[2]: n}) for key, n in facts.tally.items() if key.startswith(prefixes))
        return sum(entries, Counter[str]())

    def _lot(self, facts: Facts) -> int:
        """A villager deals only in whole ones."""
        offers = (offer for merchant in facts.memory.merchants.values() for offer in merchant.offers)
        suiting = (offer for offer in offers if self.search.suits(facts.rules, offer))
        return min((offer.goods.count if self.how == "bought" else offer.price[0][1] for offer in suiting), default=1)
