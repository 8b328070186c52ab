"""Trading with villagers."""

from collections import Counter

from pydantic import Field

from minebrain.actions.arguments import Count, amounts
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.room import Worth, surplus, worth_of
from minebrain.rules.fields import EnchantmentName, ItemName, ProfessionName
from minebrain.rules.groups import EVERYTHING
from minebrain.rules.knowledge import TRADING
from minebrain.skills.villages.trading import DealSearch, callers, deal
from minebrain.text import listed
from minebrain.world import Cause, Failure, TradeOffer


class TradeItems(Action):
    """Buy count from villagers, or sell up to count; with neither, read their offers."""

    action_type = "trade"
    in_compact_prompt = False
    guide = Guide(
        when="a village is near",
        when_not="with players: use give",
        examples=({"buy": "bread", "count": 6}, {"sell": "#crops", "count": 40, "profession": "farmer"}),
        mistake="a villager's kind as the item",
        wrong={"buy": "librarian"},
    )

    buy: ItemName | None = None
    sell: ItemName | None = None
    count: Count = 1
    profession: ProfessionName | None = None
    enchantment: EnchantmentName | None = None
    level: int = Field(1, ge=1, le=5)

    def run(self, body: Body) -> str:
        search = DealSearch(self.buy, self.sell, self.profession, self.enchantment, self.level)
        if not (self.buy or self.sell):
            if not (merchants := dict.fromkeys(str(merchant) for _, merchant in callers(body, search))):
                raise Failure(Cause.NO_PATH, f"no {self.profession or TRADING.villager} here would trade. Find another")
            body.ledger.deeds["browsed"] += 1
            return "; ".join(merchants)

        def deals_for(offer: TradeOffer, moved: Counter[str]) -> int:
            if self.buy:
                return max(-((body.rules.count(moved, self.buy) - self.count) // offer.goods.count), 0)
            item, lot = offer.price[0]
            left = self.count + sum(min(moved[each], 0) for each in body.rules.members(str(self.sell)))
            if self.sell == EVERYTHING:
                left = min(left, surplus(body, item) * (worth_of(body.rules, item) < Worth.PRECIOUS))
            return left // lot

        moved = deal(body, search, deals_for)
        return f"traded {amounts(-moved)} for {listed(f'{count} {item}' for item, count in (+moved).items())}"
