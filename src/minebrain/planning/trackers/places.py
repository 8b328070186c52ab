"""Trackers about a place: being there, saving it, and its light, doors and levers."""

import math
from typing import Self

from pydantic import Field, ValidationInfo, model_validator

from minebrain.actions import Action, Move, PlaceBlock, SetLocation, UseOn
from minebrain.actions.arguments import PlaceName, PlayerName, exactly_one, refuse_unused
from minebrain.actions.moving import BESIDE
from minebrain.actions.where import REACH, Where, WhereText
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.navigation.terrain import in_mid_air, surface_height
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker
from minebrain.planning.trackers.blocks import outside_the_world
from minebrain.planning.trackers.located import fixed
from minebrain.rules.biomes import BiomeName, is_kind_of
from minebrain.rules.fields import BlockName, MobName
from minebrain.rules.knowledge import BLOCKS, ITEMS, PORTALS
from minebrain.skills.areas.exits import EXITS
from minebrain.skills.lighting import MAX_RADIUS, Survey, survey
from minebrain.skills.portals.knowing import best_portal
from minebrain.text import counted
from minebrain.world import Failure, Pos

HOME = "home"
CLOSE_BY = 24  # blocks to a chest, door or lever that is named only by its kind
SAME_SPOT = 3
OTHER_SIDE = "other side"  # of a portal
HALF_WAY = 32  # blocks: the distance that counts as half the progress, since the start is not known
SEARCH_RADIUS = 32
COVER = 8  # blocks over the bot's head that may still be a roof


def _by_the_speaker(facts: Facts, block: str) -> Pos | None:
    names = facts.rules.block_members(block)
    return next(facts.blocks.find(names, facts.speaker, REACH["by"]), None) if facts.speaker else None


class AtLocation(Tracker):
    """The bot is near one of: a position, saved place, block, player, mob, biome or where."""

    type = "location"

    position: Coordinates | None = None
    place: PlaceName | None = None
    block: BlockName | None = None
    player: str | None = Field(None, min_length=1, max_length=40)
    mob: MobName | None = None
    biome: BiomeName | None = None
    within: int = Field(5, ge=1, le=SEARCH_RADIUS)
    where: WhereText | None = None

    @model_validator(mode="after")
    def _one_destination(self, info: ValidationInfo) -> Self:
        exactly_one(self, "position", "place", "block", "player", "mob", "biome", "where")
        if self.biome or self.where:
            refuse_unused(self, info, "the bot is either there or not", "within")
        return self

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.where is None:
            theirs = self.block and facts.seen.cell == facts.origin and _by_the_speaker(facts, self.block)
            is_another = theirs and theirs != self._target(facts)  # "the chest" is the speaker's, not the nearest
            return AtLocation.model_construct(position=list(theirs)) if theirs and is_another else self
        if self.where.name == OTHER_SIDE and (link := PORTALS.links.get(facts.dimension)):
            if best_portal(body) is None:
                raise Blocked('I know no portal here. Lead me to it, or say "go to the nether" and I build one')
            return AtLocation.model_construct(where=Where(name=PORTALS.name_of(link.to).removeprefix("the ")))
        if self.where.dimension:
            return self
        if not self.where.box and (way_out := EXITS.get(self.where.name)):
            try:
                return AtLocation.model_construct(position=list(way_out(body)), within=1)
            except Failure as failure:
                raise Blocked(str(failure)) from None
        where = fixed(self.where, facts, body) if self.where.name else self.where.as_destination(facts.seen.cell)
        return self if where == self.where else self.model_copy(update={"where": where})

    def dimension(self, facts: Facts) -> str | None:
        if self.where and self.where.name == OTHER_SIDE:  # from wherever the bot is
            return facts.seen.dimension
        return (self.where and self.where.dimension) or super().dimension(facts)

    def _short_of(self, where: Where, facts: Facts) -> float:
        here = facts.seen.cell
        if where.height is not None:
            return abs(here.y - where.height)
        if where.column:
            depth = surface_height(facts.blocks, here.x, here.z) - here.y
            return max(math.dist(where.column, here[::2]) - 1.5, 0) + max(depth - COVER, 0)
        if where.box is None:
            return math.inf
        inside = where.relation == "in" or (where.relation == "at" and where.box.volume > 1 and not where.kind)
        return max(where.box.gap(here) - (0 if inside else BESIDE if where.name else 1.5), 0)

    @property
    def _name(self) -> str:
        named = self.place or self.block or self.player or self.mob or self.biome or self.where
        return str(Pos(*self.position) if self.position else named)

    def _target(self, facts: Facts) -> Pos | None:
        if self.position:
            return Pos(*self.position)
        if self.place:
            return facts.memory.places.get(self.place)
        if self.block:
            return next(facts.blocks.find(facts.rules.block_members(self.block), facts.seen.cell, SEARCH_RADIUS), None)
        if self.mob:
            return next((entity.position.cell for entity in facts.seen.entities if entity.kind == self.mob), None)
        return facts.where_is(self._name)

    def read(self, facts: Facts) -> Reading:
        if self.dimension(facts) != facts.seen.dimension or (self.where and self.where.dimension):
            there = self.dimension(facts) == facts.seen.dimension
            return Reading(there, float(there), f"in {PORTALS.name_of(facts.seen.dimension)}")
        if self.where:
            short = self._short_of(self.where, facts)
            return Reading(not short, HALF_WAY / (HALF_WAY + short), f"at {facts.seen.cell}")
        if self.biome:
            there = is_kind_of(facts.seen.biome, self.biome)
            return Reading(there, float(there), f"in {facts.seen.biome}")
        if (target := self._target(facts)) is None:
            return Reading(False, 0, f"{self._name} is not {'saved' if self.place else 'in sight'}")
        distance = math.dist(target, facts.seen.cell)
        progress = HALF_WAY / (HALF_WAY + max(distance - self.within, 0))
        detail = f"{counted(round(distance), 'block')} from {self._name}"
        if self.position and distance > self.within and in_mid_air(facts.blocks, target):
            detail += f", which is in mid-air: the ground there is at y {surface_height(facts.blocks, *target[::2])}"
        return Reading(distance <= self.within, progress, detail)

    def describe(self) -> str:
        if self.where:
            return f"the bot is there: {self.where}"
        return f"in {self.biome}" if self.biome else f"within {counted(self.within, 'block')} of {self._name}"

    def title(self) -> str:
        beyond = self.where and self.where.dimension
        return f"Go to {PORTALS.name_of(beyond) if beyond else self._name}"

    def suggest(self, facts: Facts) -> Action:
        if self.where:
            return Move.model_construct(where=self.where)
        where = self.model_dump(include={"position", "place", "block", "biome"}, exclude_none=True)
        return Move.model_construct(**where) if where else Move.model_construct(entity=self._name)

    def flaw(self, facts: Facts) -> str | None:
        if self.where and self.where.height is not None:
            return outside_the_world(Pos(0, self.where.height, 0), facts)
        return (self.position and outside_the_world(Pos(*self.position), facts)) or None


class Saved(Tracker):
    """The place is saved where the bot, or the player, stands."""

    type = "saved"

    place: PlaceName
    player: PlayerName | None = None

    def dimension(self, facts: Facts) -> str | None:
        return facts.dimension

    def _spot(self, facts: Facts) -> Pos | None:
        return facts.where_is(self.player) if self.player else facts.seen.cell

    def read(self, facts: Facts) -> Reading:
        saved, spot = facts.memory.places.get(self.place), self._spot(facts)
        done = bool(saved and spot and math.dist(saved, spot) <= SAME_SPOT)
        return Reading(done, float(done), f'"{self.place}" is {f"at {saved}" if saved else "not saved"}')

    def describe(self) -> str:
        return f'"{self.place}" is saved where {self.player or "the bot"} stands'

    def title(self) -> str:
        return f'Remember this place as "{self.place}"'

    def suggest(self, facts: Facts) -> Action:
        if (spot := self._spot(facts)) is None:
            return Move.model_construct(entity=self.player)
        return SetLocation.model_construct(name=self.place, position=list(spot))


class Sited(Tracker):
    """About a saved place, a position, or else where the bot stood when it took up the goal."""

    place: PlaceName | None = None
    position: Coordinates | None = None

    @model_validator(mode="after")
    def _one_site(self) -> Self:
        if self.place and self.position:
            raise ValueError("give a place or a position, not both")
        return self

    def _site(self, facts: Facts) -> Pos | None:
        if self.place:
            return facts.memory.places.get(self.place, facts.origin if self.place == HOME else None)
        return Pos(*self.position) if self.position else facts.origin

    def _way_there(self, facts: Facts) -> Action | None:
        """The action that is needed before the site can be seen. A bot with no home takes where it began for it."""
        if (site := self._site(facts)) is None:
            return Move.model_construct(place=self.place)
        if self.place and self.place not in facts.memory.places:
            return SetLocation.model_construct(name=self.place, position=list(site))
        return None if self._is_in_sight(facts) else Move.model_construct(position=list(site))

    def _is_in_sight(self, facts: Facts) -> bool:
        site = self._site(facts)
        corners = [(x, 0, z) for x in (-CLOSE_BY, CLOSE_BY) for z in (-CLOSE_BY, CLOSE_BY)]
        if site is None:
            return False
        return math.dist(site, facts.seen.cell) < CLOSE_BY or all(facts.blocks.at(site.offset(*c)) for c in corners)


class Lit(Sited):
    """No ground within the radius is dark."""

    type = "lit"

    radius: int = Field(12, ge=1, le=MAX_RADIUS)

    def _survey(self, facts: Facts) -> Survey | None:
        site = self._site(facts)
        return site and survey(facts.blocks, site, self.radius)

    def read(self, facts: Facts) -> Reading:
        if (area := self._survey(facts)) is None or not area.spots:
            return Reading(False, 0, "the ground to light is not in sight")
        return Reading.counted(area.spots - area.dark, area.spots, "spots lit")

    def describe(self) -> str:
        site = self.place or (Pos(*self.position) if self.position else "where the goal began")
        return f"the ground within {self.radius} blocks of {site} is lit"

    def title(self) -> str:
        return "Light the area"

    def demand(self, facts: Facts) -> Demand:
        area = self._survey(facts)
        return Demand(spend={ITEMS.torch: len(area.torches) if area else 1}) if not area or area.torches else Demand()

    def suggest(self, facts: Facts) -> Action:
        centre = list(self._site(facts) or ())
        return self._way_there(facts) or PlaceBlock.model_construct(
            item=ITEMS.torch, radius=self.radius, position=centre
        )


class Switched(Sited):
    """The nearest such door, gate or lever is open or on."""

    type = "switch"

    block: BlockName
    on: bool = True

    def switch(self, facts: Facts) -> Pos | None:
        site, names = self._site(facts), facts.rules.block_members(self.block)
        theirs = not (self.place or self.position) and _by_the_speaker(facts, self.block)
        return theirs or (next(facts.blocks.find(names, site, CLOSE_BY), None) if site else None)

    def read(self, facts: Facts) -> Reading:
        if (at := self.switch(facts)) is None:
            return Reading(False, 0, f"no {self.block} is near")
        state = facts.blocks.properties(at)
        on = state.get("open", state.get("powered")) == "true"
        return Reading(on == self.on, float(on == self.on), f"the {facts.blocks.name(at)} at {at} is {self._word(on)}")

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if not facts.path and self._is_in_sight(facts) and not self.switch(facts):  # another part might put one there
            raise Blocked(f"I see no {self.block} nearby. Lead me to it and tell me again")
        return self

    def _word(self, on: bool) -> str:
        return (("off", "on") if self.block in BLOCKS.switches and self.block in BLOCKS.toggled else ("shut", "open"))[
            on
        ]

    def describe(self) -> str:
        return f"the {self.block} is {self._word(self.on)}"

    def suggest(self, facts: Facts) -> Action:
        at = self.switch(facts)
        click = UseOn.model_construct(position=list(at)) if at else UseOn.model_construct(block=self.block)
        return self._way_there(facts) or click

    def flaw(self, facts: Facts) -> str | None:
        if all(name in BLOCKS.toggled for name in facts.rules.block_members(self.block)):
            return None
        return f"{self.block} is no door, gate or lever"
