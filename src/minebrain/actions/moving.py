"""Going places, and remembering them."""

import math
from typing import Self

from pydantic import Field, model_validator

from minebrain.actions.arguments import PlaceName, exactly_one
from minebrain.actions.base import Action, Guide
from minebrain.actions.where import Where, WhereText
from minebrain.body import Body
from minebrain.body.memory import MAX_PLACES
from minebrain.body.safety import Coordinates
from minebrain.errors import BadInput
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.terrain import NavGrid, in_mid_air
from minebrain.navigation.trips import arrived, go_to
from minebrain.ownership import structure_at
from minebrain.rules.biomes import BiomeName
from minebrain.rules.fields import BlockName
from minebrain.rules.knowledge import PORTALS
from minebrain.rules.names import read_mob
from minebrain.skills.portals.travelling import find_player_anywhere, travel
from minebrain.skills.searching.exploring import go_ashore
from minebrain.skills.searching.prospecting import find_block
from minebrain.skills.seeking import CLOSE, find_mob, go_to_biome, go_to_entity
from minebrain.skills.work import bring_into_sight
from minebrain.text import listed
from minebrain.world import Cause, Entity, Failure, Pos

BESIDE = 3  # blocks from something that is named


class Move(Action):
    """Go to a position, saved place, block, mob, player, biome or where."""

    action_type = "move"
    guide = Guide(
        when="being there is the point; it explores for what is out of sight",
        when_not="before mining, crafting or fighting, which walk by themselves",
        examples=({"position": [10, 64, -30]}, {"biome": "desert"}),
        mistake="two destinations",
        wrong={"place": "home", "block": "chest"},
    )

    position: Coordinates | None = None
    place: PlaceName | None = None
    block: BlockName | None = None
    entity: str | None = Field(None, min_length=1, max_length=40)
    biome: BiomeName | None = None
    where: WhereText | None = None

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        exactly_one(self, "position", "place", "block", "entity", "biome", "where")
        return self

    def run(self, body: Body) -> str:
        start = body.seen.cell
        if (dimension := self._dimension(body)) != body.seen.dimension:
            travel(body, dimension)
            if self.where:
                return f"came out in {PORTALS.name_of(dimension)} at {body.seen.cell}"
        if self.position:
            go_to_position(body, Pos(*self.position))
        elif self.place:
            go_to_position(body, saved_place(body, self.place))
        elif self.block:
            go_to(body, goals.in_reach(find_block(body, self.block)))
        elif self.entity:
            go_to_entity(body, find_entity(body, self.entity))
        elif self.biome:
            go_to_biome(body, self.biome)
        elif self.where and not self.where.dimension:
            go_where(body, self.where.as_destination(start))
        if body.seen.cell == start:
            return f"you were there already, at {start}, so nothing changed"
        return f"arrived at {body.seen.cell}"

    def _dimension(self, body: Body) -> str:
        saved = body.memory.locate(self.place) if self.place else None
        return saved.dimension if saved else (self.where and self.where.dimension) or body.seen.dimension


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
        if self.name in body.reserved.places:
            raise Failure(Cause.REFUSED, f'only a player can say where "{self.name}" is. Use another name', self.name)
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
        if elsewhere := body.memory.locate(name):
            raise Failure(Cause.NO_PATH, f'"{name}" is in {PORTALS.name_of(elsewhere.dimension)}. Go there first', name)
        known = listed(list(body.memory.places)[-8:])
        mend = (
            f'A player there must say "call this {name}"' if name in body.reserved.places else "Use set_location first"
        )
        raise Failure(Cause.NOT_FOUND, f'no place is saved as "{name}" (saved: {known}). {mend}', name)
    return at


def go_to_position(body: Body, at: Pos) -> None:
    """Stand in the cell; or, as people and models guess heights, as near to it as there is footing."""
    bring_into_sight(body, at)
    terrain = NavGrid(body.blocks, at)
    cell = terrain.cell(at)
    if terrain.has_room(cell):
        go_to(body, goals.near(at))
    elif terrain[below := terrain.cell(at.offset(y=-1))].low and terrain.has_room(below):
        go_to(body, goals.near(at.offset(y=-1)))
    elif in_mid_air(body.blocks, at):
        go_to(body, goals.column(body.blocks, at.x, at.z, 1))
    else:
        go_to(body, goals.near(at, CLOSE))


def go_where(body: Body, where: Where) -> None:
    if (level := where.height) is not None:
        bring_into_sight(body, at := body.seen.cell._replace(y=level))
        go_to(body, PathGoal(at, lambda x, y, z: (level - y) * goals.UPWARD if y < level else (y - level) * goals.DOWN))
        return
    box = (where := where.reached(body)).box
    assert box
    if where.relation == "in" or (where.relation == "at" and box.volume > 1 and not where.kind):
        about = structure_at(body, box.middle._replace(y=box.low.y)) if where.kind else None
        inside = about.inside if about and about.low in box else box
        go_to(body, PathGoal(box.middle, lambda *at: box.gap(Pos(*at)) * goals.ACROSS, lambda _, feet: feet in inside))
    elif where.name:
        go_to(body, PathGoal(box.middle, lambda *at: max(box.gap(Pos(*at)) - BESIDE, 0) * goals.ACROSS))
    else:
        go_to_position(body, box.middle)


def find_entity(body: Body, name: str) -> Entity:
    """The nearest player of that name, or mob of that kind."""
    word = name.casefold()
    for entity in body.seen.entities:
        if word in ((entity.name or "").casefold(), entity.kind):
            return entity
    try:
        kind = None if body.memory.last_saw(word) else read_mob(body.rules, name)
    except BadInput:
        kind = None
    return find_mob(body, kind) if kind else find_player_anywhere(body, name)
