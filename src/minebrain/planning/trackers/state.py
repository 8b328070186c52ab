"""The tracker for how the bot is."""

from typing import Literal, Self

from pydantic import Field, model_validator

from minebrain.actions import Action, EatFood, EquipItem, WaitAWhile
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import HOURS, ITEMS
from minebrain.text import listed
from minebrain.world import FULL, TICKS_PER_DAY


class BodyState(Tracker):
    """All that is given holds; health and food are at least so much, of 20."""

    type = "state"

    health: int | None = Field(None, ge=1, le=FULL)
    food: int | None = Field(None, ge=1, le=FULL)
    wearing: ItemName | None = None
    not_wearing: ItemName | None = None
    holding: ItemName | None = None
    time: Literal["day", "night"] | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_dump(exclude_none=True):
            raise ValueError("give at least one of health, food, wearing, not_wearing, holding and time")
        return self

    def _unmet(self, facts: Facts) -> dict[str, str]:
        """By field, how things stand instead."""
        seen, members = facts.seen, facts.rules.members
        time = "night" if seen.time_of_day in HOURS.night else "day"
        checks = {
            "wearing": (self.wearing and set(members(self.wearing)).isdisjoint(seen.worn.values()), "not worn"),
            "not_wearing": (self.not_wearing and set(members(self.not_wearing)) & {*seen.worn.values()}, "still worn"),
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
        words = {"health": "health at least", "food": "food at least", "time": "it is", "not_wearing": "not wearing"}
        return listed(f"{words.get(name, name)} {value}" for name, value in self.model_dump(exclude_none=True).items())

    def dimension(self, facts: Facts) -> str | None:
        return None

    def demand(self, facts: Facts) -> Demand:
        hold = {item: 1 for item in (self.wearing, self.holding) if item}
        if self._is_hungry(facts) and not any(facts.rules.items[item].food for item in facts.seen.carried):
            hold[ITEMS.meals[0]] = 2
        return Demand(hold=hold)

    def _is_hungry(self, facts: Facts) -> bool:
        unmet = self._unmet(facts)
        return "food" in unmet or ("health" in unmet and facts.seen.food < 18)  # health comes back from 18 up

    def suggest(self, facts: Facts) -> Action | None:
        unmet = self._unmet(facts)
        if self.wearing and "wearing" in unmet:
            return EquipItem.model_construct(item=self.wearing)
        if self.not_wearing and "not_wearing" in unmet:
            return EquipItem.model_construct(item=self.not_wearing, slot="off")
        if self._is_hungry(facts):
            return EatFood.model_construct()
        if "time" in unmet:
            ticks = (
                (HOURS.night.start if self.time == "night" else HOURS.night.stop) - facts.seen.time_of_day
            ) % TICKS_PER_DAY
            return WaitAWhile.model_construct(seconds=ticks // 20 + 1)
        if "health" in unmet:
            return WaitAWhile.model_construct(seconds=20)
        return EquipItem.model_construct(item=self.holding, slot="hand") if self.holding else None

    def flaw(self, facts: Facts) -> str | None:
        pieces = facts.rules.members(self.wearing) if self.wearing else ()
        if pieces and not any(facts.rules.items[item].armor or item in ITEMS.off_hand for item in pieces):
            return f"{self.wearing} cannot be worn"
        return None
