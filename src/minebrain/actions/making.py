"""Crafting, smelting and placing."""

from typing import Self

from pydantic import Field, model_validator

from minebrain.actions.arguments import Count, amounts, carried_of, partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.rules import Smelting
from minebrain.rules.fields import ItemName
from minebrain.skills.crafting import craft, lacking
from minebrain.skills.lighting import MAX_RADIUS, light_up
from minebrain.skills.smelting import finish_loads, smelt
from minebrain.skills.stations import loaded_furnaces
from minebrain.skills.work import place_block, place_nearby
from minebrain.world import Cause, Failure, Pos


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
        made = craft(body, self.item, self.count)
        if made.total() < self.count:
            raise partly(lacking(body, self.item, self.count - made.total()), made.total(), self.count, self.item)
        return f"crafted {amounts(made)}"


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
        using = [Smelting(way.output, (name,), way.ticks) for name in names if (way := rules.smelted(name))]
        for ways in (making, using):
            if any(source in have for way in ways for source in way.inputs):
                return ways
        if not (making or using):
            other = "Craft it" if any(name in rules.recipes for name in names) else "Gather it"
            raise Failure(Cause.REFUSED, f"{self.item} cannot be smelted. {other} instead", self.item)
        return making or using


class PlaceBlock(Action):
    """Place a held block there or nearby; torches light a radius."""

    action_type = "place_block"
    guide = Guide(
        when="a block should stay there",
        when_not="to use a table or furnace: craft and smelt place them",
        examples=({"item": "chest"}, {"item": "torch", "position": [2, 64, 5], "radius": 12}),
        mistake="placing several at once",
        wrong={"item": "dirt", "count": 5},
    )

    item: ItemName
    position: Coordinates | None = None
    radius: int | None = Field(None, ge=1, le=MAX_RADIUS)

    @model_validator(mode="after")
    def _only_light_spreads(self) -> Self:
        if self.radius and self.item != "torch":
            raise ValueError("radius is only for lighting an area with torch; leave it out")
        return self

    def run(self, body: Body) -> str:
        item = carried_of(body, self.item)[0]
        if body.rules.items[item].places is None:
            raise Failure(Cause.REFUSED, f"{item} is not a block, so it cannot be placed. Choose a block", item)
        if self.radius:
            centre = Pos(*self.position) if self.position else body.seen.cell
            return f"placed {light_up(body, item, centre, self.radius)} {item}; all is lit about {centre}"
        if self.position:
            place_block(body, item, at := Pos(*self.position))
        else:
            at = place_nearby(body, item)
        return f"placed {body.blocks.name(at)} at {at}"
