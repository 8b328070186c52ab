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
A_WALK = 16  # blocks
LOOKS_AHEAD = 16  # squares


def stock_up(body: Body, destination: Pos) -> None:
    here = body.seen.cell
    if not has_lava_sea(body.blocks) or body.seen.creative or math.dist(here, destination) < A_WALK:
        return
    rock, held = body.blocks.facts.rock, sum(scaffolding(body).values())
    span = sum(point.price == BRIDGING for point in way_across(body, here, destination)[:LOOKS_AHEAD]) * SQUARE * 3 // 2
    on_a_bridge = is_at_brink(body.blocks, here) and here.offset(y=-1) in body.memory.placed
    if held < (1 if on_a_bridge else min(RESERVE + span, MOST)) and any(body.blocks.find((rock,), here, 64)):
        with suppress(Failure), body.errand():
            Mining(body, (rock,), min(2 * RESERVE + span, MOST) - held, rock).run()
