"""Blocks to bridge and to hide with, taken up before a walk where the sea is lava."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.navigation.cavern import BRIDGING, SQUARE, way_across
from minebrain.navigation.lava import has_lava_sea, is_at_brink
from minebrain.skills.mining import Mining
from minebrain.world import Failure, Pos

RESERVE, MOST = 36, 256
A_WALK, AT_HAND = 16, 8  # blocks
LOOKS_AHEAD = 16  # squares


def stock_up(body: Body, destination: Pos) -> None:
    here = body.seen.cell
    if not has_lava_sea(body.blocks) or body.seen.creative or math.dist(here, destination) < A_WALK:
        return
    rock, held = body.blocks.facts.rock, sum(scaffolding(body).values())
    span = sum(point.price == BRIDGING for point in way_across(body, here, destination)[:LOOKS_AHEAD]) * SQUARE * 3 // 2
    on_a_bridge = is_at_brink(body.blocks, here) and here.offset(y=-1) in body.memory.placed
    # What was brought along is kept if it can be: no fireball breaks cobblestone, and a pickaxe is made of it.
    spare = body.seen.carried.get(rock, 0)
    short = not held if on_a_bridge else held < min(RESERVE + span, MOST) or spare < min(span, MOST)
    if short and any(body.blocks.find((rock,), here, 64 if held < RESERVE + span else AT_HAND)):
        with suppress(Failure), body.errand():
            Mining(body, (rock,), max(min(2 * RESERVE + span, MOST) - held, min(span, MOST) + 8 - spare), rock).run()
