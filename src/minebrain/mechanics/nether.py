"""Bartering and looting, and the stations that what they bring is for."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Dimension, Rules
from minebrain.rules.knowledge import BARTERING, BREWING, LOOTED, SMITHING, STRUCTURES
from minebrain.solver import Needs, Step, Way
from minebrain.solver.route import LOOTING, NO_LOOTING

if TYPE_CHECKING:
    from minebrain.actions import Action
    from minebrain.body import Body

BARTER_SECONDS, LOOT_SECONDS, BREW_SECONDS = 8, 600, 20
BAD_LUCK = 2  # times the gold that an item takes on average is brought for it


class Bartering(Mechanic):
    kind = "barter"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item in BARTERING.sought:
            ingots, mob = math.ceil(BAD_LUCK / BARTERING.mean_of(item)), rules.mobs[BARTERING.mob]
            needs = Needs(items={BARTERING.price: ingots}, place=mob.name, dimension=mob.dimension)
            yield Way(needs=needs, cost=ingots * BARTER_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseOn

        return UseOn.model_construct(item=BARTERING.price, mob=BARTERING.mob, count=step.count, gives=step.item)

    def describe(self, step: Step) -> str:
        return f"Barter for {step.count} {step.item}"


@dataclass(frozen=True)
class Looting(Mechanic):
    kind = "loot"

    allowed: bool = True

    def given(self, rules: Rules, stock: Collection[str], near: Collection[str]) -> Looting:
        return Looting(LOOTING in near)

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for kind in (kind for kind, items in LOOTED.items() if item in items):
            needs = Needs(place=kind, dimension=cast(Dimension, STRUCTURES[kind].dimension))
            obstacle = "" if self.allowed else f"it is found only in the chests of a {_said(kind)}. {NO_LOOTING}"
            yield Way(needs=needs, cost=LOOT_SECONDS, obstacle=obstacle)

    def describe(self, step: Step) -> str:
        return f"Loot {step.count} {step.item} from a {_said(step.source or '')}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.nether.looting import loot

        kind = next(kind for kind, items in LOOTED.items() if item in items)
        loot(body, kind, item, count)
        return f"took {count} {item} from a {_said(kind)}"


class Smithing(Mechanic):
    kind = "smith"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if inputs := SMITHING.inputs(item, rules.items):
            yield Way(needs=Needs(items=dict.fromkeys(inputs, 1), station=SMITHING.table))

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.handiwork.smithing import smith
        from minebrain.skills.work import one_by_one

        one_by_one(item, count, lambda: smith(body, item))
        return f"smithed {count} {item}"


class Brewing(Mechanic):
    """The solver knows items only by name, so this is the way to a splash potion of any kind.

    For a potion of a certain kind, the `potion` tracker asks the solver for its ingredients.
    """

    kind = "brew"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for ingredient, (before, after) in BREWING.forms.items():
            if item == after:
                needs = Needs(items={before: 1, ingredient: 1, BREWING.fuel: 1}, station=BREWING.stand)
                yield Way(needs=needs, cost=BREW_SECONDS)

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.rules.potions import Bottle
        from minebrain.skills.handiwork.brewing import brew

        held = (stack.components.potion for stack in body.seen.stacks if stack.item == BREWING.plain)
        kinds = sorted(filter(None, held), key=lambda potion: potion != BREWING.base)
        return f"brewed {brew(body, Bottle(item, next(iter(kinds), BREWING.base)), count)} {item}"


def _said(structure: str) -> str:
    return structure.partition("_")[0]
