"""Killing mobs for their drops."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.mechanics.shearing import wearers_of
from minebrain.rules import Rules
from minebrain.rules.knowledge import MOBS, SPAWNS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

HUNT_SECONDS, FIGHT_SECONDS = 8, 40
RAREST_HUNTED_DROP = 0.1


class Hunting(Mechanic):
    kind = "kill"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for name in rules.mobs_dropping(item):
            mob = rules.mobs[name]
            needs = Needs(place=name, dimension=mob.dimension, tool=tool_to_reach(name))
            way = Way.dropping(
                item, mob.drops, needs, FIGHT_SECONDS if mob.hostile or name in MOBS.neutral else HUNT_SECONDS
            )
            if name not in MOBS.hunted:
                way.obstacle = f"dropped by {name}, which the bot does not hunt"
            elif way.mean and way.mean < RAREST_HUNTED_DROP:
                way.obstacle = f"only a rare drop of {name}"
            yield way
        for name, sighting in wearers_of(item):
            if sighting:  # the common colour is among the drops
                yield Way(needs=Needs(place=name, sighting=sighting), cost=HUNT_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import KillMob

        return KillMob.model_construct(mob=step.source or "", count=step.count, item=step.item)

    def describe(self, step: Step) -> str:
        return f"Kill {step.source} for {step.count} {step.item}"


def tool_to_reach(mob: str) -> str | None:
    """What lives in caves has to be dug to."""
    return "pickaxe" if SPAWNS["overworld"].is_in_cave_pools(mob) else None
