"""Crafting, in the inventory's grid or at a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import STATIONS
from minebrain.solver import Needs, Way

if TYPE_CHECKING:
    pass

CRAFT_SECONDS = 0.1


class Crafting(Mechanic):
    kind = "craft"
    crafting_only = takes_tags = True

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for recipe in rules.recipes.get(item, ()):
            needs = Needs(
                items={part.options: part.count for part in recipe.ingredients},
                station=STATIONS.crafting if recipe.needs_table else None,
            )
            yield Way(needs=needs, yields=recipe.count, cost=CRAFT_SECONDS)
