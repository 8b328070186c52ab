"""Tools that the bot makes for itself on the side, without using up what the plan needs."""

from dataclasses import replace

from minebrain.body import Body
from minebrain.body.inventory import best_weapon, damage_rate
from minebrain.rules.knowledge import ITEMS, OVERWORLD, STATIONS
from minebrain.skills.crafting import craft
from minebrain.skills.mining import Mining
from minebrain.skills.surroundings import situation_of
from minebrain.solver import Step, find_route
from minebrain.world import Cause, Failure

ERRAND_RANGE = 64  # blocks to the wood


def is_armed(body: Body) -> bool:
    return damage_rate(body, best_weapon(body)) >= damage_rate(body, ITEMS.cheap_swords[-1])


def arm(body: Body) -> str:
    """Make a sword out of what is spare or close by, and return its name."""
    for sword in ITEMS.cheap_swords:
        if steps := _errand_for(body, sword):
            for step in steps:
                if step.source:
                    Mining(body, body.rules.variants(step.source), step.count, step.item).run()
                else:
                    craft(body, step.item, step.count)
            return sword
    raise Failure(Cause.MISSING_ITEM, "there is no wood for a sword close by", "#logs")


def _errand_for(body: Body, item: str) -> tuple[Step, ...]:
    situation, items = situation_of(body), body.rules.items
    free = {
        name: count
        for name, count in body.seen.carried.items()
        if name not in body.reserved.items | body.reserved.gathering or items[name].tool or name == STATIONS.crafting
    }
    steps = find_route(body.rules, {item: 1}, replace(situation, have=free, stored={})).steps

    def is_quick(step: Step) -> bool:
        near = step.source == OVERWORLD.rock or situation.near.get(step.source or "", ERRAND_RANGE) < ERRAND_RANGE
        return step.kind == "craft" or (step.kind == "mine" and near)

    return steps if all(map(is_quick, steps)) else ()
