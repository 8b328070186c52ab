"""What an order leaves open about a building, chosen from what is at hand: its wood, and whether it can be lit."""

import math
from collections.abc import Callable
from itertools import islice

from minebrain.building.blueprint import Blueprint
from minebrain.building.pieces import variety
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.searching.superflat import barrenness
from minebrain.solver import Situation, WaySource, find_route
from minebrain.world import SIGHT, Blocks, Observation, Pos

ANY_WOOD = "#planks"
FOR_TOOLS = 10  # logs: an axe, a table, the pickaxe for a torch's coal, and what is lost in the leaves


def one_wood(
    blocks: Blocks, seen: Observation, mechanics: tuple[WaySource, ...], draw: Callable[[str], Blueprint | None]
) -> str:
    """The planks that take the least felling. None where no one kind is held or grows in sight in plenty."""
    rules, ranked = blocks.rules, []
    for planks in rules.members(ANY_WOOD):
        if not (log := variety(rules, planks, "log")):
            continue
        leaves = variety(rules, planks, "leaves")
        tree = leaves and next(blocks.find([leaves], seen.cell, SIGHT), None)
        if not (tree or planks in seen.inventory or log in seen.inventory):
            continue
        materials = blueprint.materials(rules) if (blueprint := draw(planks)) else {}
        bill = {item: count for item, count in materials.items() if item.startswith(planks.removesuffix("planks"))}
        route = find_route(rules, bill, Situation(seen.inventory, near={log: 0}, mechanics=mechanics))
        lacking = sum(step.count for step in route.steps if step.item == log)
        if route.possible and (not lacking or grows_in_plenty(blocks, seen.cell, log, lacking + FOR_TOOLS)):
            far = math.dist(tree, seen.cell) if tree and lacking else 0
            ranked.append((4 * lacking + far, -seen.inventory.get(planks, 0), planks))
    return min(ranked)[-1] if ranked else ""


def grows_in_plenty(blocks: Blocks, here: Pos, log: str, count: int) -> bool:
    """Whether trees in sight have so many logs. Those of a village or a wreck do not end in leaves."""
    leaves = variety(blocks.rules, log, "leaves")

    def is_crowned(at: Pos) -> bool:
        while blocks.name(at.offset(y=1)) == log:
            at = at.offset(y=1)
        return leaves is None or any(blocks.name(beside) == leaves for beside in at.neighbours())

    logs = filter(is_crowned, blocks.find([log], here, SIGHT))
    return len(list(islice(logs, count))) == count


def can_be_lit(blocks: Blocks, seen: Observation) -> bool:
    """A world with no stone has neither coal nor a furnace for charcoal."""
    held = ITEMS.torch in seen.inventory or blocks.rules.count(seen.inventory, ITEMS.fuels[0])
    return bool(held) or not barrenness(blocks, seen.cell)
