"""Which chests are meant by a place. A double chest goes by its first half, in memory and in every list."""

import math
from collections.abc import Iterable
from itertools import islice

from minebrain.body.memory import Memory
from minebrain.rules.knowledge import STATIONS
from minebrain.world import Blocks, Pos
from minebrain.world.chests import halves, is_weighed_down

BY_THE_PLACE = 12  # blocks
MAX_CHESTS = 8  # that one action visits


def whole_chests(blocks: Blocks, cells: Iterable[Pos]) -> list[Pos]:
    """Each chest once, in the order given, but those that cannot open last."""
    chests = dict.fromkeys(halves(blocks.state_at, at)[0] for at in cells)
    return sorted(chests, key=lambda at: is_weighed_down(blocks.state_at, at))


def chests_by(blocks: Blocks, memory: Memory, centre: Pos, radius: int = BY_THE_PLACE) -> list[Pos]:
    """Those that are in sight or remembered, the nearest first."""
    remembered = (at for at in (*memory.chests, *memory.allowed_chests) if blocks.name(at) is None)
    found = {*islice(blocks.find(STATIONS.containers, centre, radius), 2 * MAX_CHESTS), *remembered}
    near = [at for at in found if math.dist(at, centre) <= radius]
    return whole_chests(blocks, sorted(near, key=lambda at: (math.dist(at, centre), at)))[:MAX_CHESTS]
