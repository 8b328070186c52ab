"""A brewing stand at work."""

from dataclasses import replace
from functools import partial

from minebrain.rules import Rules
from minebrain.rules.knowledge import BREWING
from minebrain.rules.potions import Bottle, mixed
from minebrain.sim.clock import Clock
from minebrain.sim.slots import fresh
from minebrain.world import Stack


class BrewingStand:
    def __init__(self, rules: Rules, clock: Clock, charges: int = 0) -> None:
        self._rules, self._clock = rules, clock
        self.bottles: list[Stack] = []
        self.slots: dict[str, tuple[str, int]] = {}  # ingredient and fuel
        self._charges, self._batch = charges, 0
        self._brewing = False

    @property
    def charges(self) -> int:
        """The brews that its fuel lasts for, with the one under way."""
        return self._charges + self._brewing

    def changed(self) -> None:
        """It takes fuel as soon as it has none left, and stops where there is nothing to brew."""
        if not self._charges and self._use("fuel"):
            self._charges = BREWING.brews_a_fuel
        if self._made() == self.bottles:
            self._brewing = False
        elif self._charges and not self._brewing:
            self._charges, self._batch, self._brewing = self._charges - 1, self._batch + 1, True
            self._clock.after(BREWING.ticks, partial(self._finish, self._batch))

    def empty(self) -> list[Stack]:
        stacks = [*self.bottles, *(fresh(self._rules, *load) for load in self.slots.values())]
        self.bottles, self.slots, self._brewing = [], {}, False
        return stacks

    def _finish(self, batch: int) -> None:
        if self._brewing and batch == self._batch:
            self.bottles, self._brewing = self._made(), False
            self._use("ingredient")
            self.changed()

    def _made(self) -> list[Stack]:
        ingredient, _ = self.slots.get("ingredient", ("", 0))
        results = (
            (stack, mixed(Bottle(stack.item, stack.components.potion or ""), ingredient)) for stack in self.bottles
        )
        return [
            replace(stack, item=made.item, components=replace(stack.components, potion=made.potion)) if made else stack
            for stack, made in results
        ]

    def _use(self, slot: str) -> bool:
        item, count = self.slots.pop(slot, ("", 0))
        if count > 1:
            self.slots[slot] = item, count - 1
        return count > 0
