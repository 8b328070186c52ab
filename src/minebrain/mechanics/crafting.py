"""Crafting, in the inventory's grid or at a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.solver import Needs, Way

if TYPE_CHECKING:
    pass

CRAFT_SECONDS = 0.1


class Crafting(Mechanic):
    kind = "craft"
    crafting_only = takes_tags = True

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for recipe in rules.recipes.get(item, ()):
            yield Way(needs=Needs.of(recipe), yields=recipe.count, cost=CRAFT_SECONDS)
