"""Growing crops."""

from pydantic import field_validator

from minebrain.actions.arguments import Count, partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import FARMING
from minebrain.skills import farming
from minebrain.text import listed
from minebrain.world import Failure


class FarmCrop(Action):
    """Grow and harvest a crop."""

    action_type = "farm"
    guide = Guide(
        when="you hold a hoe and seeds; it finds water, and takes a day or two",
        when_not="for seeds: mine short_grass",
        examples=({"item": "wheat", "count": 15}, {"item": "carrot", "count": 8}),
        mistake="naming what is made of the crop",
        wrong={"item": "bread"},
    )

    item: ItemName
    count: Count = 1

    @field_validator("item")
    @classmethod
    def _is_a_crop(cls, item: str) -> str:
        if item not in FARMING.crops:
            raise ValueError(f"only {listed(FARMING.crops)} can be farmed")
        return item

    def run(self, body: Body) -> str:
        farm = farming.Farm(body, self.item, self.count)
        try:
            farm.run()
        except Failure as failure:
            raise partly(failure, farm.got, self.count, self.item) from None
        return f"harvested {farm.got} {self.item}; {len(farm.plots)} plots are sown"
