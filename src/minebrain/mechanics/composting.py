"""Bone meal from a composter."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import FARMING
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

COMPOST = FARMING.compost
COMPOST_SECONDS = 5


class Composting(Mechanic):
    kind = "compost"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item == FARMING.fertiliser:
            needs = Needs(items={COMPOST.flowers: math.ceil(COMPOST.per_meal)}, station=COMPOST.block)
            yield Way(needs=needs, cost=COMPOST_SECONDS)

    def describe(self, step: Step) -> str:
        return f"Compost flowers for {step.count} {step.item}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.farms.composting import make_bone_meal

        make_bone_meal(body, count)
        return f"composted flowers for {count} {item}"
