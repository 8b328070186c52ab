"""Filling a bucket or a bowl: at a block, from a mob or with one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.mechanics.hunting import tool_to_reach
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, WILDLIFE
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

SCOOP_SECONDS, MILK_SECONDS = 3, 8


class Filling(Mechanic):
    kind = "fill"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if source := ITEMS.filled_from.get(item):
            yield Way(needs=Needs(items={ITEMS.bucket: 1}, place=source), cost=SCOOP_SECONDS)
        for each in WILDLIFE.handlings:
            if each.gives == item and not each.wear:
                usual, *others = each.mobs
                yield Way(needs=Needs(items={each.item: 1}, place=usual, tool=tool_to_reach(usual)), cost=MILK_SECONDS)
                for mob in others:  # not worth a search
                    yield Way(needs=Needs(items={each.item: 1}, place=mob, sighting=mob))

    def action(self, step: Step) -> Action:
        from minebrain.actions import UseOn

        if step.item in ITEMS.filled_from:
            return UseOn.model_construct(item=ITEMS.bucket, block=step.source, count=step.count)
        vessel = next(each.item for each in WILDLIFE.handlings if each.gives == step.item)
        return UseOn.model_construct(item=vessel, mob=step.source, count=step.count)
