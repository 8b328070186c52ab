"""Breaking natural blocks for their drops."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Dimension, Drop, Rules
from minebrain.rules.enchanting.gear import SILK_TOUCH
from minebrain.rules.knowledge import FARMING, ITEMS, STRUCTURES
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.actions import Action

DIG_SECONDS = 3


class BlockMining(Mechanic):
    kind = "mine"
    goes_first = takes_tags = True

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for name in rules.blocks_dropping(item):
            if rules.variants(name)[0] == name:
                block = rules.blocks[name]
                tool = block.best_tool if block.harvest_tools else None
                needs = Needs(place=name, tool=tool, tier=rules.harvest_tier(name), dimension=block.dimension)
                yield Way.dropping(item, block.drops, needs, DIG_SECONDS)
        for structure in STRUCTURES.values():
            if item in structure.gathered:
                block = rules.blocks[item]
                tool, dimension = block.best_tool if block.harvest_tools else None, cast(Dimension, structure.dimension)
                yield Way.dropping(item, block.drops, Needs(place=item, tool=tool, dimension=dimension), DIG_SECONDS)
        for name in _blocks_sheared(rules).get(item, ()):
            block = rules.blocks[name]
            needs = Needs(place=name, tool=ITEMS.shears, dimension=block.dimension)
            yield Way.dropping(item, block.shear_drops, needs, DIG_SECONDS)
        if (own := rules.blocks.get(item)) and own.natural and own.silk_drops == (Drop(item),):
            tier = rules.harvest_tier(item)
            needs = Needs(place=item, tool="pickaxe", tier=tier, enchantment=SILK_TOUCH, dimension=own.dimension)
            yield Way(needs=needs, cost=DIG_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import MineBlock

        is_choosy = step.tool == ITEMS.shears or step.enchantment or step.source in FARMING.fruits
        drop = None if step.item == step.source and not is_choosy else step.item
        return MineBlock.model_construct(block=step.source or step.item, count=step.count, item=drop)

    def describe(self, step: Step) -> str:
        amount = f"{step.count} {step.item}"
        return f"Mine {amount}" if step.source == step.item else f"Mine {step.source} for {amount}"


@lru_cache(maxsize=8)
def _blocks_sheared(rules: Rules) -> dict[str, list[str]]:
    blocks = defaultdict(list)
    for block in rules.blocks.values():
        for drop in block.shear_drops if block.natural else ():
            blocks[drop.item].append(block.name)
    return blocks
