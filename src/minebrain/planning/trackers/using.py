"""Trackers for items that are used up: dropped, eaten, smelted or made into something."""

import math
from typing import Literal, Self

from pydantic import model_validator

from minebrain.actions import Action, CraftItem, EatFood, Smelt
from minebrain.actions.items.inventory import TossItem
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, tallied
from minebrain.planning.trackers.deliveries import load
from minebrain.planning.trackers.items import Count, Supply
from minebrain.planning.trackers.portions import Countable, held
from minebrain.rules import Recipe, Smelting
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.world import FULL


class Used(Countable):
    """The bot used that many of the item so; into is the product."""

    type = "used"

    item: ItemName
    how: Literal["dropped", "eaten", "smelted", "crafted"]
    count: Count = 1
    into: ItemName | None = None

    @model_validator(mode="after")
    def _product_fits(self) -> Self:
        if self.how == "crafted" and not self.into:
            raise ValueError("say what it is crafted into")
        if self.into and self.how in ("dropped", "eaten"):
            raise ValueError(f"what is {self.how} becomes nothing; leave into out")
        return self

    def smeltings(self, facts: Facts) -> dict[str, Smelting]:
        """By input, what is held first."""
        rules = facts.rules
        items = sorted(rules.members(self.item), key=lambda item: item not in facts.seen.carried)
        ways = ((item, rules.smelted(item)) for item in items)
        return {item: way for item, way in ways if way and (not self.into or way.output in rules.members(self.into))}

    def recipes(self, facts: Facts) -> list[tuple[Recipe, int]]:
        """Each with how many of the item one craft takes; those for what is held first."""
        rules = facts.rules
        found: list[tuple[int, int, Recipe, int]] = []
        own = set(rules.members(self.item))
        for recipe in (recipe for item in rules.members(self.into or "") for recipe in rules.recipes.get(item, ())):
            slots = [slot for slot in recipe.ingredients if own.intersection(slot.options)]
            stock = sum(facts.seen.carried.get(item, 0) for slot in slots for item in own.intersection(slot.options))
            if slots:
                found.append((-stock, len(found), recipe, sum(slot.count for slot in slots)))
        return [(recipe, takes) for *_, recipe, takes in sorted(found)]

    def products(self, facts: Facts) -> list[str]:
        if self.how == "smelted":
            return list(dict.fromkeys(way.output for way in self.smeltings(facts).values()))
        return list(dict.fromkeys(recipe.output for recipe, _ in self.recipes(facts)))

    def _entries(self, facts: Facts) -> tuple[str, list[str]]:
        items = facts.rules.members(self.item)
        if self.how == "smelted":
            return "used_for", [f"{item}>{way.output}" for item, way in self.smeltings(facts).items()]
        if self.how == "crafted":
            return "used_for", [f"{item}>{product}" for product in self.products(facts) for item in items]
        return "deeds", [f"{self.how}>{item}" for item in items]

    def _have(self, facts: Facts) -> int:
        have = tallied(facts, *self._entries(facts))
        # Logs that were burnt to make charcoal are entered as used for it too.
        return min(have, tallied(facts, "crafted", self.products(facts))) if self.how == "smelted" else have

    def _due(self, facts: Facts) -> int:
        return load(facts, self.item, self.count - self._have(facts))

    def stock(self, facts: Facts) -> dict[str, int]:
        stock = held(facts, self.item)
        usable = (item for item in stock if self.how == "dropped" or not self._of(item)._impossible(facts))
        return {item: stock[item] for item in usable}

    def none_there(self, facts: Facts) -> str:
        return self._impossible(facts) or super().none_there(facts)

    def _of(self, item: str) -> "Used":
        return self.model_copy(update={"item": item})

    def lot(self, name: str, count: int, facts: Facts) -> Tracker:
        takes = self._of(name).recipes(facts)[0][1] if self.how == "crafted" else 1
        if count < takes:
            raise Blocked(f"making {self.into} takes {takes} {name}, and that is only {count}")
        return super().lot(name, count - count % takes, facts)

    def read(self, facts: Facts) -> Reading:
        have = self._have(facts)
        claims = claim(facts, *self._entries(facts), self.count)
        for product, count in self.model_copy(update={"count": min(have, self.count)}).yields(facts).items():
            claims |= claim(facts, "crafted", [product], count)
        return Reading.counted(have, self.count, f"{self.item} {self.how}", claims)

    def describe(self) -> str:
        return f"{self.count} {self.item} {self.how}{f' into {self.into}' if self.into else ''}"

    def title(self) -> str:
        verb = {"dropped": "Drop", "eaten": "Eat", "smelted": "Smelt", "crafted": "Craft with"}[self.how]
        return f"{verb} {self.count} {self.item}"

    def yields(self, facts: Facts) -> dict[str, int]:
        if self.how == "smelted":
            return dict.fromkeys(self.products(facts)[:1], self.count)
        return {recipe.output: self.count // takes * recipe.count for recipe, takes in self.recipes(facts)[:1]}

    def demand(self, facts: Facts) -> Demand:
        if not (due := self._due(facts)) or self._impossible(facts):
            return Demand()
        own = Demand(spend={self.item: due})
        if self.how == "smelted":
            ticks = next(iter(self.smeltings(facts).values())).ticks
            return own + Demand(stations=frozenset([STATIONS.smelting]), fuel_ticks=ticks * due)
        if self.how != "crafted":
            return own
        recipe, takes = self.recipes(facts)[0]
        for slot in recipe.ingredients:
            if set(slot.options).isdisjoint(facts.rules.members(self.item)):
                item = max(slot.options, key=lambda item: facts.seen.carried.get(item, 0))
                own += Demand(spend={item: slot.count * math.ceil(due / takes)})
        return own + Demand(stations=frozenset([STATIONS.crafting] * recipe.needs_table))

    def suggest(self, facts: Facts) -> Action | None:
        due = self._due(facts)
        if self.how == "dropped":
            return TossItem.model_construct(item=self.item, count=due)
        if self.how == "eaten":
            return EatFood.model_construct(item=self.item)
        if self._impossible(facts):
            return None
        if self.how == "smelted":
            item, way = next(iter(self.smeltings(facts).items()))
            return Smelt.model_construct(item=way.output, count=min(due, facts.seen.carried.get(item, due)), using=item)
        recipe, takes = self.recipes(facts)[0]
        return CraftItem.model_construct(
            item=self.into or recipe.output, count=math.ceil(due / takes) * recipe.count, using=self.item
        )

    def _impossible(self, facts: Facts) -> str | None:
        if self.how == "eaten" and not any(facts.rules.items[item].food for item in facts.rules.members(self.item)):
            return f"{self.item} is not food"
        if self.how == "smelted" and not self.smeltings(facts):
            return f"{self.item} cannot be smelted{f' into {self.into}' if self.into else ''}"
        return (
            f"{self.into} is not made from {self.item}" if self.how == "crafted" and not self.recipes(facts) else None
        )

    def flaw(self, facts: Facts) -> str | None:
        if reason := self._impossible(facts):
            return reason
        if self.how == "crafted" and self.count % (takes := self.recipes(facts)[0][1]):
            fits = max(self.count // takes, 1) * takes
            return f"making {self.into} takes {takes} {self.item} at a time. Ask for {fits}"
        return None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        due = self.count - self._have(facts)
        if self.how == "eaten" and due > 0 and facts.seen.food >= FULL and self.item not in ITEMS.always_edible:
            raise Blocked("I am not hungry, and the game lets nobody eat who is full")
        have = facts.rules.count(facts.seen.inventory, self.item)
        if self.how == "dropped" and have < due:
            raise Blocked(f"I have only {have} {self.item}" if have else self.none_there(facts))
        return self


class Crafted(Supply):
    """That many were crafted or smelted since the plan began, from using if given."""

    type = "craft"

    using: ItemName | None = None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        """From a named input, it is that input which is counted."""
        if not self.using:
            return self
        used = Used.model_construct(item=self.using, how="crafted", into=self.item)
        for recipe, takes in used.recipes(facts)[:1]:
            return used.model_copy(update={"count": math.ceil(self.count / recipe.count) * takes})
        if (used := used.model_copy(update={"how": "smelted", "count": self.count})).smeltings(facts):
            return used
        raise Blocked(f"{self.item} is not made from {self.using}")

    def read(self, facts: Facts) -> Reading:
        return self._counted(facts, self._tallied(facts, "crafted"), f"{self.item} made", self.count)

    def describe(self) -> str:
        return f"{self.count} {self.item} crafted or smelted"

    def demand(self, facts: Facts) -> Demand:
        return Demand(gain={self.item: max(self.count - self._tallied(facts, "crafted"), 0)})

    def flaw(self, facts: Facts) -> str | None:
        rules = facts.rules
        if any(item in rules.recipes or item in rules.smeltings for item in rules.members(self.item)):
            return None
        return f"{self.item} has no recipe, so it is never crafted. Use an inventory tracker"
