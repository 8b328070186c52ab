"""Going places, and remembering them."""

import math
from typing import Self

from pydantic import Field, model_validator

from minebrain.actions.arguments import PlaceName
from minebrain.actions.base import Action, Guide
from minebrain.body import Body, goals
from minebrain.body.conduct import Coordinates
from minebrain.body.exploring import go_ashore
from minebrain.body.memory import MAX_PLACES
from minebrain.body.mining import find_block
from minebrain.body.navigation import Trip, arrived, go_to
from minebrain.body.terrain import Terrain, surface_height
from minebrain.body.work import bring_into_sight
from minebrain.errors import BadInput
from minebrain.rules.fields import BlockName
from minebrain.rules.names import read_mob
from minebrain.text import listed, one_line
from minebrain.world import Cause, Entity, Failure, Pos

MAX_CHASE = 60  # legs after an entity that keeps moving
CLOSE = 2


class Move(Action):
    """Go to a position, saved place, block, mob or player."""

    action_type = "move"
    guide = Guide(
        when="being there is the point",
        when_not="before mining, crafting or fighting, which walk by themselves",
        examples=({"position": [10, 64, -30]}, {"place": "home"}),
        mistake="two destinations",
        wrong={"place": "home", "block": "chest"},
    )

    position: Coordinates | None = None
    place: PlaceName | None = None
    block: BlockName | None = None
    entity: str | None = Field(None, min_length=1, max_length=40)

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        if sum(way is not None for way in (self.position, self.place, self.block, self.entity)) != 1:
            raise ValueError("give exactly one of position, place, block and entity")
        return self

    def run(self, body: Body) -> str:
        if self.position:
            go_to_position(body, Pos(*self.position))
        elif self.place:
            go_to_position(body, saved_place(body, self.place))
        elif self.block:
            go_to(body, goals.in_reach(find_block(body, self.block)))
        elif self.entity:
            go_to_entity(body, find_entity(body, self.entity))
        return f"arrived at {body.seen.cell}"


class FindBlock(Action):
    """Say where the nearest such block is, searching if need be."""

    action_type = "find_block"
    guide = Guide(
        when="you need a block's position",
        when_not="to gather it: mine_block finds it too",
        examples=({"block": "water"}, {"block": "#logs"}),
        mistake="naming a biome",
        wrong={"block": "forest"},
    )

    block: BlockName

    def run(self, body: Body) -> str:
        at = find_block(body, self.block)
        return f"{body.blocks.name(at)} is at {at}, {math.dist(at, body.seen.cell):.0f} blocks away"


class SetLocation(Action):
    """Save a place by name: here, or a position."""

    action_type = "set_location"
    guide = Guide(
        when="you will want to come back",
        when_not="to go there: use move",
        examples=({"name": "home"}, {"name": "mine", "position": [40, 12, 8]}),
        mistake="leaving out y",
        wrong={"name": "mine", "position": [40, 8]},
    )

    name: PlaceName
    position: Coordinates | None = None

    def run(self, body: Body) -> str:
        places = body.memory.places
        if self.name not in places and len(places) >= MAX_PLACES:
            raise Failure(Cause.NO_ROOM, f"{MAX_PLACES} places are saved already. Reuse a name")
        at = places[self.name] = Pos(*self.position) if self.position else body.seen.cell
        body.journal.log("place_saved", name=self.name, at=at)
        return f'saved "{self.name}" at {at}'


class SwimToLand(Action):
    """Get out of the water onto the nearest land."""

    action_type = "swim_to_land"
    guide = Guide(
        when="you are in water with nowhere else to go",
        when_not="on the way somewhere: move swims too",
        examples=({}, {"radius": 200}),
        mistake="giving a position",
        wrong={"position": [0, 64, 0]},
    )

    radius: int = Field(1000, ge=1, le=4000)

    def run(self, body: Body) -> str:
        if arrived(body, goals.dry_land(body.seen.cell)):
            return f"already on land at {body.seen.cell}"
        go_ashore(body, self.radius)
        return f"reached land at {body.seen.cell}"


def saved_place(body: Body, name: str) -> Pos:
    if (at := body.memory.places.get(name)) is None:
        known = listed(list(body.memory.places)[-8:])
        raise Failure(Cause.NOT_FOUND, f'no place is saved as "{name}" (saved: {known}). Use set_location first', name)
    return at


def go_to_position(body: Body, at: Pos) -> None:
    """Stand in the cell; or, as people and models guess heights, as near to it as there is footing."""
    bring_into_sight(body, at)
    terrain = Terrain(body.blocks, at)
    ground = at._replace(y=surface_height(body.blocks, at.x, at.z))
    cell = terrain.cell(at)
    if terrain[cell].free and terrain[terrain.cell(at.offset(y=1))].free and terrain.holds_up(cell):
        go_to(body, goals.near(at))
    elif terrain[cell].free and at.y > ground.y + CLOSE:
        go_to(body, goals.column(body.blocks, at.x, at.z, 1))
    else:
        go_to(body, goals.near(at, CLOSE))


def find_entity(body: Body, name: str) -> Entity:
    """The nearest player of that name, or mob of that kind."""
    kind = name.lower()
    for entity in body.seen.entities:
        if (entity.name or "").lower() == kind or entity.kind == kind:
            return entity
    try:
        kind = read_mob(body.rules, name)
    except BadInput:
        kind = ""
    if found := next((entity for entity in body.seen.entities if entity.kind == kind), None):
        return found
    raise Failure(Cause.NOT_FOUND, f"{one_line(name)} is not in sight. Get their position and move there", name)


def go_to_entity(body: Body, entity: Entity, distance: float = CLOSE) -> None:
    """Catch up with it, wherever it goes meanwhile."""
    trip = None
    for _ in range(MAX_CHASE):
        if (now := body.entity(entity.id)) is None:
            raise Failure(Cause.NOT_FOUND, f"lost sight of the {entity.kind}. Find it again", entity.kind)
        if trip is None or trip.goal.towards != now.position.cell:
            trip = Trip(body, goals.near(now.position.cell, distance), setbacks=3)
        if not trip.advance(steps=16):
            return
    raise Failure(Cause.TIMED_OUT, f"could not catch up with the {entity.kind}. Try when it stands still")
