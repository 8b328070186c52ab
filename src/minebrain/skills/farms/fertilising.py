"""Bone meal."""

import math
from collections.abc import Collection

from minebrain.body import Body
from minebrain.rules.knowledge import FARMING
from minebrain.skills.areas.finding import whole_blocks
from minebrain.skills.using import use_on_block
from minebrain.world import Blocks, Pos
from minebrain.world.cuboid import Cuboid


def is_unripe(blocks: Blocks, at: Pos) -> bool:
    """Whether bone meal would do something."""
    if (name := blocks.name(at) or "") in FARMING.ripe_ages:
        return int(blocks.properties(at)["age"]) < FARMING.ripe_ages[name]
    return name in FARMING.trees


def unripe(blocks: Blocks, names: Collection[str], box: Cuboid) -> list[Pos]:
    return [at for at in whole_blocks(blocks, names, box) if is_unripe(blocks, at)]


def fertilise(body: Body, plants: Collection[Pos], count: int) -> int:
    """Use up to so much bone meal, on the plants that are nearest to ripe first. Returns how much."""

    def rank(at: Pos) -> tuple[int, float]:
        return -int(body.blocks.properties(at).get("age", 0)), math.dist(at, body.seen.cell)

    for used in range(count):
        left = [at for at in plants if is_unripe(body.blocks, at)]
        if not left or FARMING.fertiliser not in body.seen.carried:
            return used
        use_on_block(body, FARMING.fertiliser, min(left, key=rank))
        body.ledger.deeds["fertilized"] += 1
    return count
