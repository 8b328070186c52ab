"""Which chests are meant by a place."""

import math
from itertools import islice

from minebrain.body.memory import Memory
from minebrain.rules.knowledge import STATIONS
from minebrain.world import Blocks, Pos

BY_THE_PLACE = 12  # blocks
MAX_CHESTS = 8  # that one action visits


def chests_by(blocks: Blocks, memory: Memory, centre: Pos, radius: int = BY_THE_PLACE) -> list[Pos]:
    """Those that are in sight or remembered, the nearest first."""
    remembered = (at for at in (*memory.chests, *memory.allowed_chests) if blocks.name(at) is None)
    found = {*islice(blocks.find(STATIONS.containers, centre, radius), MAX_CHESTS), *remembered}
    near = [at for at in found if math.dist(at, centre) <= radius]
    return sorted(near, key=lambda at: (math.dist(at, centre), at))[:MAX_CHESTS]
