"""Placing blocks and torches."""

from typing import Self

from pydantic import Field, model_validator

from minebrain.actions.arguments import carried_of
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.lighting import MAX_RADIUS, light_up
from minebrain.skills.work import place_block, place_nearby
from minebrain.world import Cause, Failure, Pos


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
        if self.radius and self.item != ITEMS.torch:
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
