"""Making an item: by a recipe, or by a mechanic's own work."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from minebrain.actions.arguments import Count, amounts, partly
from minebrain.actions.base import Action, Guide
from minebrain.actions.items.creative import take_from_creative
from minebrain.body import Body
from minebrain.rules import Rules
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.crafting import craft, lacking
from minebrain.skills.smelting import finish_loads
from minebrain.skills.stations import standing
from minebrain.skills.surroundings import situation_of
from minebrain.solver import Needs, Way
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
    using: ItemName | None = None

    def run(self, body: Body) -> str:
        if body.seen.creative:
            return take_from_creative(body, self.item, self.count)
        finish_loads(body)
        if mechanic := _handiwork_for(body, self.item, self.using):
            return one_line(str(mechanic.make(body, self.item, self.count) or "done"))
        made = craft(body, self.item, self.count, self.using)
        if made.total() < self.count:
            raise partly(lacking(body, self.item, self.count - made.total()), made.total(), self.count, self.item)
        return f"crafted {amounts(made)}"


def _handiwork_for(body: Body, item: str, using: str | None) -> Handiwork | None:
    """None where a recipe is at hand. Else one that is; or, with no recipe at all, one that can say what lacks.

    `using` picks the way with that station or input, unless a recipe takes it.
    """
    rules, held = body.rules, body.seen.carried

    def takes(needs: Needs) -> bool:
        named = set(rules.members(using or ""))
        return needs.station in named or any(named.intersection(options) for options, _ in needs.options(rules))

    recipes = [Needs.of(recipe) for recipe in rules.recipes.get(item, ())]
    if item not in rules.items or any(takes(needs) if using else needs.met_by(rules, held) for needs in recipes):
        return None
    ways = [(each, way) for each in body.mechanics if isinstance(each, Handiwork) for way in each.ways(rules, item)]
    if using:
        return next((each for each, way in ways if takes(way.needs)), None)
    usable = [each for each, way in ways if _is_open(body, way)]
    return next(iter(usable if usable or recipes else (each for each, _ in ways)), None)


def _is_open(body: Body, way: Way) -> bool:
    station, held = way.needs.station or "", body.seen.carried
    has_station = station not in STATIONS.others or station in held or bool(standing(body, station))
    is_at_hand = not way.obstacle and has_station and way.needs.met_by(body.rules, held)
    return is_at_hand and (not way.needs.sighting or way.needs.sighting in situation_of(body).near)
