"""Placing blocks and torches."""

from typing import Self

from pydantic import Field, ValidationInfo, model_validator

from minebrain.actions.arguments import Count, carried_of, partly, refuse_unused
from minebrain.actions.base import Action, Guide
from minebrain.actions.where import NEARBY, Where, WhereText
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.skills.areas import clearing
from minebrain.skills.areas.furnishing import Furnishing
from minebrain.skills.lighting import MAX_RADIUS, light_up
from minebrain.skills.work import place_block, place_nearby
from minebrain.world import Blocks, Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid


class PlaceBlock(Action):
    """Place or plant held blocks, or fill a box; torches light a radius."""

    action_type = "place_block"
    guide = Guide(
        when="a block should stay there",
        when_not="to use a table or furnace: craft and smelt place them",
        examples=({"item": "chest", "where": "in house"}, {"item": "torch", "position": [2, 64, 5], "radius": 12}),
        mistake="several at one position",
        wrong={"item": "dirt", "count": 5, "position": [0, 64, 0]},
    )

    item: ItemName
    position: Coordinates | None = None
    radius: int | None = Field(None, ge=1, le=MAX_RADIUS)
    where: WhereText | None = None
    count: Count = 1
    fill: bool = False

    @model_validator(mode="after")
    def _only_light_spreads(self, info: ValidationInfo) -> Self:
        if self.radius and self.item != ITEMS.torch:
            raise ValueError("radius is only for lighting an area with torch; leave it out")
        if self.position or self.radius:
            refuse_unused(self, info, "position and radius say it all", "where", "count", "fill")
        if self.fill:
            refuse_unused(self, info, "the whole box is filled", "count")
            if not self.where or self.where.relation not in ("at", "in"):
                raise ValueError('to fill, give where as two corners: "X Y Z to X Y Z"')
        return self

    def run(self, body: Body) -> str:
        item = carried_of(body, self.item)[0]
        if body.rules.items[item].places is None:
            raise Failure(Cause.REFUSED, f"{item} is not a block, so it cannot be placed. Choose a block", item)
        if self.radius:
            centre = Pos(*self.position) if self.position else body.seen.cell
            return f"placed {light_up(body, item, centre, self.radius)} {item}; all is lit about {centre}"
        if self.where and self.fill:
            box, names = self.where.reached(body).bounds, body.rules.block_members(self.item)
            clearing.fill(body, body.rules.members(self.item), lambda: to_fill(body.blocks, box, names))
            return f"filled {box} with {self.item}"
        if self.where or self.count > 1:
            return self._furnish(body, (self.where or NEARBY).reached(body))
        if self.position:
            place_block(body, item, at := Pos(*self.position))
        else:
            at = place_nearby(body, item)
        body.ledger.deeds[f"placed>{item}"] += 1
        return f"placed {body.blocks.name(at)} at {at}"

    def _furnish(self, body: Body, where: Where) -> str:
        assert where.box
        job = Furnishing(body, where.box, where.relation, enclosed=where.kind in ("building", "pen"))
        for done in range(self.count):
            try:
                job.put(item := carried_of(body, self.item)[0])
            except Failure as failure:
                raise partly(failure, done, self.count, f"{self.item} placed") from None
            body.ledger.deeds[f"placed>{item}"] += 1
        return f"placed {self.count} {self.item}, the last at {job.done[-1]}"


def to_fill(blocks: Blocks, box: Cuboid, names: tuple[str, ...]) -> list[Pos]:
    """Dirt that grass has grown over is still dirt."""
    names += tuple(other for name in names for other in BLOCKS.dug_for.get(name, ()))
    return [at for at in box if blocks.name(at) not in names]
