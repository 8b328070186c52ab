"""Filling a bucket, at a liquid or from a mob."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

SCOOP_SECONDS, MILK_SECONDS = 3, 8


class Filling(Mechanic):
    kind = "fill"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if source := ITEMS.filled_from.get(item):
            needs = Needs(items={ITEMS.bucket: 1}, place=source)
            yield Way(needs=needs, cost=SCOOP_SECONDS if source in BLOCKS.liquids else MILK_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseOn

        block, mob = (step.source, None) if step.source in BLOCKS.liquids else (None, step.source)
        return UseOn.model_construct(item=ITEMS.bucket, block=block, mob=mob, count=step.count)
