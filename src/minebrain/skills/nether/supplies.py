"""Blocks to bridge with, taken up before a walk where there is a sea of lava."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.navigation.lava import has_lava_sea
from minebrain.skills.mining import Mining
from minebrain.skills.surroundings import visible
from minebrain.world import Failure, Pos

FEWEST, PLENTY = 32, 64
A_WALK = 16  # blocks
AT_HAND = 12


def stock_up(body: Body, destination: Pos) -> None:
    if not has_lava_sea(body.blocks) or body.seen.creative or math.dist(body.seen.cell, destination) < A_WALK:
        return
    rock, held = body.blocks.facts.rock, sum(scaffolding(body).values())
    if held < FEWEST and any(at not in body.memory.placed for _, at in visible(body, (rock,), AT_HAND)):
        with suppress(Failure), body.errand():
            Mining(body, (rock,), PLENTY - held, rock).run()
