"""Making an item: by a recipe, or by a mechanic's own work."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from minebrain.actions.arguments import Count, amounts, partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.rules import Rules
from minebrain.rules.fields import ItemName
from minebrain.skills.crafting import craft, lacking
from minebrain.skills.smelting import finish_loads
from minebrain.solver import Way
from minebrain.text import one_line


@runtime_checkable
class Handiwork(Protocol):
    """A mechanic that does its own steps. It needs no action, and so adds nothing to the prompt."""

    def ways(self, rules: Rules, item: str) -> Iterable[Way]: ...

    def make(self, body: Body, item: str, count: int) -> str:
        """Get so many more, and say what came of it. Raise Failure, with the mend, if it did not work."""


class CraftItem(Action):
    """Craft count items, setting up a held table if needed."""

    action_type = "craft"
    guide = Guide(
        when="you hold the ingredients",
        when_not="for ingots, glass or cooked food: use smelt",
        examples=({"item": "stick", "count": 4}, {"item": "#planks", "count": 8}),
        mistake="a tool without its material",
        wrong={"item": "pickaxe_tool"},
    )

    item: ItemName
    count: Count = 1

    def run(self, body: Body) -> str:
        finish_loads(body)
        if mechanic := _handiwork_for(body, self.item):
            return one_line(str(mechanic.make(body, self.item, self.count) or "done"))
        made = craft(body, self.item, self.count)
        if made.total() < self.count:
            raise partly(lacking(body, self.item, self.count - made.total()), made.total(), self.count, self.item)
        return f"crafted {amounts(made)}"


def _handiwork_for(body: Body, item: str) -> Handiwork | None:
    """One whose materials are held. Failing that, and with no recipe either, one that can say what is lacking."""
    if item not in body.rules.items:
        return None
    ways = [
        (each, way) for each in body.mechanics if isinstance(each, Handiwork) for way in each.ways(body.rules, item)
    ]
    ready = [(each, way) for each, way in ways if not way.obstacle and way.needs.met_by(body.rules, body.seen.carried)]
    usable = ready or ([] if item in body.rules.recipes else ways)
    return usable[0][0] if usable else None
