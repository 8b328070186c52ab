"""Trackers that read where the bot is, how it is, and what it has done to the world."""

import math
from typing import Literal, Self

from pydantic import Field, model_validator

from minebrain.actions.arguments import PlaceName, exactly_one
from minebrain.actions.registry import Json
from minebrain.body.safety import Coordinates
from minebrain.navigation.terrain import in_mid_air, surface_height
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds, tallied
from minebrain.planning.trackers.items import Count
from minebrain.rules.biomes import BiomeName, is_kind_of
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.text import counted, listed
from minebrain.world import TICKS_PER_DAY, Pos

FULL = 20
NIGHT = range(13_000, 23_000)
HALF_WAY = 32  # blocks: the distance that counts as half the progress, since the start is not known
SEARCH_RADIUS = 32
# Blocks that come of using an item on the spot, not of placing one.
MADE_WITH = {"farmland": "#hoes", "water": "water_bucket", "lava": "lava_bucket"}
TILLABLE = ("grass_block", "dirt", "dirt_path", "coarse_dirt", "farmland")


class Location(Tracker):
    """The bot is near one of: a position, saved place, block, player, mob or biome."""

    type = "location"

    position: Coordinates | None = None
    place: PlaceName | None = None
    block: BlockName | None = None
    player: str | None = Field(None, min_length=1, max_length=40)
    mob: MobName | None = None
    biome: BiomeName | None = None
    within: int = Field(5, ge=1, le=SEARCH_RADIUS)

    @model_validator(mode="after")
    def _one_destination(self) -> Self:
        exactly_one(self, "position", "place", "block", "player", "mob", "biome")
        return self

    @property
    def _name(self) -> str:
        named = self.place or self.block or self.player or self.mob or self.biome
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
        return f"in {self.biome}" if self.biome else f"within {counted(self.within, 'block')} of {self._name}"

    def title(self) -> str:
        return f"Go to {self._name}"

    def suggest(self, facts: Facts) -> Json:
        where = self.model_dump(include={"position", "place", "block", "biome"}, exclude_none=True)
        return {"action_type": "move", **(where or {"entity": self._name})}

    def flaw(self, facts: Facts) -> str | None:
        return (self.position and _outside(Pos(*self.position), facts)) or None


class BlockAt(Tracker):
    """That block, or air, is at the position."""

    type = "block"

    block: BlockName
    position: Coordinates

    def read(self, facts: Facts) -> Reading:
        found = facts.blocks.name(at := Pos(*self.position))
        done = found in facts.rules.block_members(self.block) or (self.block == "air" and found == "cave_air")
        return Reading(done, float(done), f"{found or 'nothing in sight'} at {at}")

    def describe(self) -> str:
        return f"{self.block} is at {Pos(*self.position)}"

    def _item(self, facts: Facts) -> str | None:
        if self.block.startswith("#"):
            return self.block
        if self.block in MADE_WITH:
            return MADE_WITH[self.block]
        return next((item.name for item in facts.rules.items.values() if item.places == self.block), None)

    def demand(self, facts: Facts) -> Demand:
        if self.block == "air" or self.read(facts).done or not (item := self._item(facts)):
            return Demand()
        return Demand(hold={item: 1}) if self.block == "farmland" else Demand(spend={item: 1})

    def _in_the_way(self, facts: Facts) -> Pos | None:
        at = Pos(*self.position)
        if self.block == "farmland":  # a hoe works only under air
            above = at.offset(y=1)
            return None if facts.blocks.name(above) in ("air", None) else above
        there = facts.blocks.at(at)
        return at if self.block == "air" or (there and not there.replaceable) else None

    def suggest(self, facts: Facts) -> Json | None:
        if obstacle := self._in_the_way(facts):
            return {"action_type": "mine_at", "position": list(obstacle)}
        action = "use" if self.block in MADE_WITH else "place_block"
        return {"action_type": action, "item": item, "position": self.position} if (item := self._item(facts)) else None

    def flaw(self, facts: Facts) -> str | None:
        found = facts.blocks.name(at := Pos(*self.position))
        if self.block == "farmland" and found and found not in TILLABLE:
            return f"{found} is at {at}, and only dirt and grass can be tilled"
        return _outside(at, facts)


class BodyState(Tracker):
    """All that is given holds; health and food are at least so much, of 20."""

    type = "state"

    health: int | None = Field(None, ge=1, le=FULL)
    food: int | None = Field(None, ge=1, le=FULL)
    wearing: ItemName | None = None
    holding: ItemName | None = None
    time: Literal["day", "night"] | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_dump(exclude_none=True):
            raise ValueError("give at least one of health, food, wearing, holding and time")
        return self

    def _unmet(self, facts: Facts) -> dict[str, str]:
        """By field, how things stand instead."""
        seen, members = facts.seen, facts.rules.members
        time = "night" if seen.time_of_day in NIGHT else "day"
        checks = {
            "wearing": (self.wearing and set(members(self.wearing)).isdisjoint(seen.worn.values()), "not worn"),
            "food": (self.food and seen.food < self.food, f"food is {seen.food}"),
            "health": (self.health and seen.health < self.health, f"health is {seen.health:.0f}"),
            "time": (self.time and time != self.time, f"it is {time}"),
            "holding": (self.holding and seen.held not in members(self.holding), "not in hand"),
        }
        return {name: words for name, (unmet, words) in checks.items() if unmet}

    def read(self, facts: Facts) -> Reading:
        unmet = self._unmet(facts)
        shares = {"food": facts.seen.food / (self.food or FULL), "health": facts.seen.health / (self.health or FULL)}
        given = self.model_dump(exclude_none=True)
        progress = sum(shares.get(name, 0) if name in unmet else 1 for name in given) / len(given)
        return Reading(not unmet, progress, ", ".join(unmet.values()) or self.describe())

    def describe(self) -> str:
        words = {"health": "health at least", "food": "food at least", "time": "it is"}
        return listed(f"{words.get(name, name)} {value}" for name, value in self.model_dump(exclude_none=True).items())

    def demand(self, facts: Facts) -> Demand:
        hold = {item: 1 for item in (self.wearing, self.holding) if item}
        if self._is_hungry(facts) and not any(facts.rules.items[item].food for item in facts.seen.carried):
            hold["cooked_beef"] = 2
        return Demand(hold=hold)

    def _is_hungry(self, facts: Facts) -> bool:
        unmet = self._unmet(facts)
        return "food" in unmet or ("health" in unmet and facts.seen.food < 18)  # health comes back from 18 up

    def suggest(self, facts: Facts) -> Json | None:
        unmet = self._unmet(facts)
        if "wearing" in unmet:
            return {"action_type": "equip", "item": self.wearing}
        if self._is_hungry(facts):
            return {"action_type": "eat"}
        if "time" in unmet:
            ticks = ((NIGHT.start if self.time == "night" else NIGHT.stop) - facts.seen.time_of_day) % TICKS_PER_DAY
            return {"action_type": "wait", "seconds": ticks // 20 + 1}
        if "health" in unmet:
            return {"action_type": "wait", "seconds": 20}
        return {"action_type": "equip", "item": self.holding, "slot": "hand"} if self.holding else None

    def flaw(self, facts: Facts) -> str | None:
        pieces = facts.rules.members(self.wearing) if self.wearing else ()
        if pieces and not any(facts.rules.items[item].armor or item == "shield" for item in pieces):
            return f"{self.wearing} cannot be worn"
        return None


class Killed(Tracker):
    """The bot killed that many since the plan began."""

    type = "kill"

    mob: MobName
    count: Count = 1

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "kills", [self.mob], self.count, f"{self.mob} killed")

    def describe(self) -> str:
        return f"{self.count} {self.mob} killed"

    def title(self) -> str:
        return f"Kill {self.count} {self.mob}"

    def yields(self, facts: Facts) -> dict[str, int]:
        return {drop.item: int(drop.mean * self.count) for drop in facts.rules.mobs[self.mob].drops}

    def suggest(self, facts: Facts) -> Json:
        left = self.count - tallied(facts, "kills", [self.mob])
        return {"action_type": "kill_mob", "mob": self.mob, "count": min(left, 64)}


def _outside(at: Pos, facts: Facts) -> str | None:
    low, high = facts.blocks.min_y, facts.blocks.max_y
    return None if low <= at.y <= high else f"the world's heights are {low} to {high}"
