"""Growing crops."""

from typing import Self

from pydantic import model_validator

from minebrain.actions.arguments import Count, amounts, partly
from minebrain.actions.base import Action, Guide
from minebrain.actions.where import WhereText
from minebrain.body import Body
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import FARMING
from minebrain.skills.areas.harvesting import harvest
from minebrain.skills.farms.fields import lay_out
from minebrain.skills.farms.growing import Farm
from minebrain.text import listed
from minebrain.world import Cause, Failure


class FarmCrop(Action):
    """Grow a crop; with where, reap and replant count ripe plants, or sow count."""

    action_type = "farm"
    guide = Guide(
        when="you hold a hoe and seeds; it finds water, and takes a day or two",
        when_not="for seeds: mine short_grass",
        examples=({"item": "wheat", "count": 15}, {"item": "carrot", "count": 8, "where": "field"}),
        mistake="naming what is made of the crop",
        wrong={"item": "bread"},
    )

    item: ItemName
    count: Count = 1
    where: WhereText | None = None
    sow: bool = False

    @model_validator(mode="after")
    def _is_a_crop(self) -> Self:
        if self.sow and not self.where:
            raise ValueError('to sow, give where as two corners: "X Y Z to X Y Z"')
        crops = FARMING.produce if self.where else FARMING.crops
        if self.item not in crops and not (self.where and self.item == "#crops" and not self.sow):
            raise ValueError(f"only {listed(crops)} can be farmed")
        return self

    def run(self, body: Body) -> str:
        if self.where and self.sow:
            if sown := lay_out(body, self.item, self.where.reached(body).bounds, self.count):
                return f"planted {sown} {self.item}"
            raise Failure(Cause.NO_ROOM, f"there is no free soil for {self.item} there. Name another place", self.item)
        if self.where:
            if reaped := harvest(body, body.rules.members(self.item), self.where.reached(body).bounds, self.count):
                return f"harvested {amounts(reaped)}"
            raise Failure(Cause.NOT_FOUND, f"no ripe {self.item} grows there", self.item)
        farm = Farm(body, self.item, self.count)
        try:
            farm.run()
        except Failure as failure:
            raise partly(failure, farm.got, self.count, self.item) from None
        return f"harvested {farm.got} {self.item}; {len(farm.plots)} plots are sown"
