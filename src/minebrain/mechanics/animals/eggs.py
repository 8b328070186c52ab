"""Eggs, which are waited for among chickens."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import WILDLIFE
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

WAIT_SECONDS = 120  # among a flock of four
_LAYERS = {item: mob for mob, item in WILDLIFE.laid.items()}


class Laying(Mechanic):
    kind = "lay"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item in _LAYERS:
            yield Way(needs=Needs(place=_LAYERS[item]), cost=WAIT_SECONDS)

    def describe(self, step: Step) -> str:
        return f"Wait by {step.source} for {step.count} {step.item}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.actions.arguments import partly
        from minebrain.skills.wildlife.laying import await_laying
        from minebrain.world import Failure

        before = body.seen.carried.get(item, 0)
        while (got := body.seen.carried.get(item, 0) - before) < count:
            try:
                await_laying(body, _LAYERS[item], item)
            except Failure as failure:
                raise partly(failure, got, count, item) from None
        return f"picked up {got} {item}"
