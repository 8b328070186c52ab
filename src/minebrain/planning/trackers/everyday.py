"""Trackers for a day's odd jobs."""

import math
from typing import Literal, Self

from pydantic import Field, model_validator

from minebrain.actions.arguments import PlaceName, PlayerName
from minebrain.actions.everyday import MAX_WAIT
from minebrain.actions.registry import Json
from minebrain.body.chests import MAX_CHESTS, chests_by
from minebrain.body.ledger import delivery
from minebrain.body.safety import Coordinates
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, read_deeds, tallied
from minebrain.planning.trackers.items import Count
from minebrain.rules.fields import BlockName, ItemName
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.lighting import MAX_RADIUS, Survey, survey
from minebrain.skills.surroundings import CHEST_RANGE
from minebrain.skills.survival.sleeping import free_bed
from minebrain.world import Pos

HOME = "home"
LOAD = 18  # stacks that are carried in one trip
CLOSE_BY = 24  # blocks to a chest, door or lever that is named only by its kind
SAME_SPOT = 3


def _load(facts: Facts, item: str, left: int) -> int:
    stack = min((facts.rules.items[name].stack_size for name in facts.rules.members(item)), default=1)
    return max(min(left, LOAD * stack), 0)


class Delivered(Tracker):
    """The player picked up that many from the bot."""

    type = "delivered"

    player: PlayerName
    item: ItemName
    count: Count = 1

    def _keys(self, facts: Facts) -> list[str]:
        return [delivery(item, self.player) for item in facts.rules.members(self.item)]

    def _due(self, facts: Facts) -> int:
        return _load(facts, self.item, self.count - tallied(facts, "delivered", self._keys(facts)))

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "delivered", self._keys(facts), self.count, f"{self.item} given to {self.player}")

    def describe(self) -> str:
        return f"{self.player} has picked up {self.count} {self.item}"

    def title(self) -> str:
        return f"Give {self.player} {self.count} {self.item}"

    def demand(self, facts: Facts) -> Demand:
        return Demand(spend={self.item: due}) if (due := self._due(facts)) else Demand()

    def suggest(self, facts: Facts) -> Json:
        return {"action_type": "give", "player": self.player, "item": self.item, "count": self._due(facts)}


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

    def _way_there(self, facts: Facts) -> Json | None:
        """The action that is needed before the site can be seen. A bot with no home takes where it began for it."""
        if (site := self._site(facts)) is None:
            return {"action_type": "move", "place": self.place}
        if self.place and self.place not in facts.memory.places:
            return {"action_type": "set_location", "name": self.place, "position": list(site)}
        return None if self._is_in_sight(facts) else {"action_type": "move", "position": list(site)}

    def _is_in_sight(self, facts: Facts) -> bool:
        site = self._site(facts)
        corners = [(x, 0, z) for x in (-CLOSE_BY, CLOSE_BY) for z in (-CLOSE_BY, CLOSE_BY)]
        if site is None:
            return False
        return math.dist(site, facts.seen.cell) < CLOSE_BY or all(facts.blocks.at(site.offset(*c)) for c in corners)


class InChest(Sited):
    """A chest holds that many, or the bot put them in or took them out."""

    type = "container"

    item: ItemName
    count: Count = 1
    mode: Literal["holds", "put", "take"] = "holds"

    def chests(self, facts: Facts) -> list[Pos]:
        """All those by a place. With none named, the nearest and then the bot's own."""
        if (site := self._site(facts)) is None:
            return []
        if self.position:
            return [site] if facts.blocks.name(site) in (*STATIONS.containers, None) else []
        if self.place:
            return chests_by(facts.blocks, facts.memory, site)
        own = [at for at in facts.memory.allowed_chests if facts.blocks.name(at) in (*STATIONS.containers, None)]
        own = sorted((at for at in own if math.dist(at, site) <= CHEST_RANGE), key=lambda at: (math.dist(at, site), at))
        return list(dict.fromkeys([*chests_by(facts.blocks, facts.memory, site, CLOSE_BY)[:1], *own]))[:MAX_CHESTS]

    def lends(self, facts: Facts) -> list[Pos]:
        return self.chests(facts) if self.mode == "take" else []

    def yields(self, facts: Facts) -> dict[str, int]:
        return {facts.rules.members(self.item)[0]: self.count} if self.mode == "take" else {}

    def _inside(self, facts: Facts, chests: list[Pos]) -> int:
        return sum(facts.rules.count(facts.memory.chests.get(at, {}), self.item) for at in chests)

    def _moves(self, facts: Facts, way: str) -> list[str]:
        return [f"{way}>{item}" for item in facts.rules.members(self.item)]

    def _have(self, facts: Facts) -> int:
        if self.mode == "take":
            return tallied(facts, "deeds", self._moves(facts, "take"))
        inside = self._inside(facts, self.chests(facts))
        put, taken = (tallied(facts, "deeds", self._moves(facts, way)) for way in ("put", "take"))
        return inside if self.mode == "holds" else min(inside, put - max(taken, 0))

    @property
    def _chest(self) -> str:
        if self.position:
            return f"the chest at {Pos(*self.position)}"
        return f"the {self.place} chest" if self.place else "the chest"

    @property
    def _words(self) -> str:
        how = {"holds": "in", "put": "put in", "take": "taken from"}[self.mode]
        return f"{self.item} {how} {self._chest}"

    def read(self, facts: Facts) -> Reading:
        claims = claim(facts, "deeds", self._moves(facts, self.mode), self.count)
        return Reading.counted(self._have(facts), self.count, self._words, claims)

    def describe(self) -> str:
        return f"{self.count} {self._words}"

    def title(self) -> str:
        verb, way = ("Take", "from") if self.mode == "take" else ("Put", "in")
        return f"{verb} {self.count} {self.item} {way} {self._chest}"

    def demand(self, facts: Facts) -> Demand:
        due = _load(facts, self.item, self.count - self._have(facts))
        if self.mode == "take" or not due or self._unopened(facts) or self._site(facts) is None:
            return Demand()
        demand = Demand(spend={self.item: due}, leave=frozenset(facts.rules.members(self.item)))
        needs_chest = self._is_in_sight(facts) and not self.chests(facts)
        return demand + Demand(spend={"chest": 1}) if needs_chest else demand

    def _unopened(self, facts: Facts) -> list[Pos]:
        """Those that may hold enough already."""
        return [at for at in self.chests(facts) if at not in facts.memory.chests] if self.mode == "holds" else []

    def suggest(self, facts: Facts) -> Json:
        if way := self._way_there(facts):
            return way
        if unopened := self._unopened(facts):
            return {"action_type": "use_chest", "mode": "look", "position": list(unopened[0])}
        chests, taking = self.chests(facts), self.mode == "take"
        if self.position and not chests and not taking:
            return {"action_type": "place_block", "item": "chest", "position": self.position}
        if not (chests or taking or self.place) and math.dist(facts.origin[::2], facts.seen.cell[::2]) > CLOSE_BY:
            return {"action_type": "move", "position": list(facts.origin)}
        if taking:
            chests.sort(key=lambda at: at in facts.memory.chests and not self._inside(facts, [at]))
        where = {"place": self.place} if self.place else {"position": list(chests[0])} if chests else {}
        due = _load(facts, self.item, self.count - self._have(facts))
        return {
            "action_type": "use_chest",
            "mode": "take" if taking else "put",
            "item": self.item,
            "count": due,
        } | where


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
        return Demand(spend={"torch": len(area.torches) if area else 1}) if not area or area.torches else Demand()

    def suggest(self, facts: Facts) -> Json:
        light = {"action_type": "place_block", "item": "torch", "radius": self.radius}
        return self._way_there(facts) or light | {"position": list(self._site(facts) or ())}


class Switched(Sited):
    """The nearest such door, gate or lever is open or on."""

    type = "switch"

    block: BlockName
    on: bool = True

    def _switch(self, facts: Facts) -> Pos | None:
        site, names = self._site(facts), facts.rules.block_members(self.block)
        return next(facts.blocks.find(names, site, CLOSE_BY), None) if site else None

    def read(self, facts: Facts) -> Reading:
        if (at := self._switch(facts)) is None:
            return Reading(False, 0, f"no {self.block} is near")
        state = facts.blocks.properties(at)
        on = state.get("open", state.get("powered")) == "true"
        return Reading(on == self.on, float(on == self.on), f"the {facts.blocks.name(at)} at {at} is {self._word(on)}")

    def _word(self, on: bool) -> str:
        return (("off", "on") if self.block == "lever" else ("shut", "open"))[on]

    def describe(self) -> str:
        return f"the {self.block} is {self._word(self.on)}"

    def suggest(self, facts: Facts) -> Json:
        at = self._switch(facts)
        target: Json = {"position": list(at)} if at else {"block": self.block}
        return self._way_there(facts) or {"action_type": "use", **target}

    def flaw(self, facts: Facts) -> str | None:
        if all(name.endswith(("door", "_gate", "lever")) for name in facts.rules.block_members(self.block)):
            return None
        return f"{self.block} is no door, gate or lever"


class Deed(Tracker):
    """The bot slept that many nights, or sheared that many sheep."""

    type = "deed"

    deed: Literal["slept", "sheared"]
    count: Count = 1

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "deeds", [self.deed], self.count, self._words)

    @property
    def _words(self) -> str:
        return "sheep sheared" if self.deed == "sheared" else f"night{'s' * (self.count > 1)} slept"

    def describe(self) -> str:
        return f"{self.count} {self._words}"

    def title(self) -> str:
        return f"Shear {self.count} sheep" if self.deed == "sheared" else "Sleep in a bed"

    def yields(self, facts: Facts) -> dict[str, int]:
        return {"white_wool": 2 * self.count} if self.deed == "sheared" else {}

    def demand(self, facts: Facts) -> Demand:
        if self.read(facts).done:
            return Demand()
        if self.deed == "sheared":
            return Demand(hold={"shears": 1})
        return Demand() if free_bed(facts.blocks, facts.seen.cell) else Demand(spend={"#beds": 1})

    def suggest(self, facts: Facts) -> Json:
        if self.deed == "slept":
            return {"action_type": "sleep"}
        left = self.count - tallied(facts, "deeds", [self.deed])
        return {"action_type": "use", "item": "shears", "mob": "sheep", "count": min(left, 64)}


class Waited(Tracker):
    """The bot waited so long, or followed the player."""

    type = "waited"

    seconds: Count
    player: PlayerName | None = None

    @property
    def _deed(self) -> str:
        return f"followed>{self.player.casefold()}" if self.player else "waited"

    @property
    def _words(self) -> str:
        return f"seconds with {self.player}" if self.player else "seconds waited"

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "deeds", [self._deed], self.seconds, self._words)

    def describe(self) -> str:
        return f"{self.seconds} {self._words}"

    def title(self) -> str:
        return f"Follow {self.player}" if self.player else f"Wait {self.seconds} seconds"

    def suggest(self, facts: Facts) -> Json:
        left = min(self.seconds - tallied(facts, "deeds", [self._deed]), MAX_WAIT)
        return {"action_type": "wait", "seconds": left} | ({"follow": self.player} if self.player else {})


class Saved(Tracker):
    """The place is saved where the bot, or the player, stands."""

    type = "saved"

    place: PlaceName
    player: PlayerName | None = None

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

    def suggest(self, facts: Facts) -> Json:
        if (spot := self._spot(facts)) is None:
            return {"action_type": "move", "entity": self.player}
        return {"action_type": "set_location", "name": self.place, "position": list(spot)}
