"""Smelting."""

from minebrain.actions.arguments import Count, amounts, partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.rules import Smelting
from minebrain.rules.fields import ItemName
from minebrain.skills.smelting import smelt
from minebrain.skills.stations import loaded_furnaces
from minebrain.world import Cause, Failure


class Smelt(Action):
    """Smelt count of a product, choosing fuel and placing the furnace."""

    action_type = "smelt"
    guide = Guide(
        when="you hold the input, fuel and a furnace",
        when_not="for what a table makes",
        examples=({"item": "iron_ingot", "count": 3}, {"item": "charcoal"}),
        mistake="choosing the fuel",
        wrong={"item": "glass", "fuel": "coal"},
    )

    item: ItemName
    count: Count = 1
    using: ItemName | None = None

    def run(self, body: Body) -> str:
        made = smelt(body, self._ways(body), self.count)
        if made.total() < self.count:
            failure = Failure(Cause.MISSING_ITEM, "the input or the fuel ran out. Get more of it", self.item)
            raise partly(failure, made.total(), self.count, self.item)
        return f"smelted {amounts(made)}"

    def _ways(self, body: Body) -> list[Smelting]:
        """The item is the product, unless only the other reading can work: stone is both."""
        rules, names = body.rules, body.rules.members(self.item)
        have = {*body.seen.carried, *(item for at in loaded_furnaces(body) for item in body.memory.loads[at])}
        making = [way for name in names for way in rules.smeltings.get(name, ())]
        if self.using:
            inputs = ((way, tuple(set(way.inputs) & set(rules.members(self.using)))) for way in making)
            if making := [Smelting(way.output, named, way.ticks) for way, named in inputs if named]:
                return making
            raise Failure(Cause.REFUSED, f"{self.using} does not smelt into {self.item}. Leave using out", self.item)
        using = [Smelting(way.output, (name,), way.ticks) for name in names if (way := rules.smelted(name))]
        for ways in (making, using):
            if any(source in have for way in ways for source in way.inputs):
                return ways
        if not (making or using):
            other = "Craft it" if any(name in rules.recipes for name in names) else "Gather it"
            raise Failure(Cause.REFUSED, f"{self.item} cannot be smelted. {other} instead", self.item)
        return making or using
