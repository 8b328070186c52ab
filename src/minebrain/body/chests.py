"""Which chests are meant by a place. A double chest goes by its first half, in memory and in every list."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from minebrain.body.memory import Memory
from minebrain.rules.knowledge import STATIONS
from minebrain.world import Blocks, Pos
from minebrain.world.chests import halves, is_weighed_down

BY_THE_PLACE = 12  # blocks
BESIDE = 3
MAX_CHESTS = 24  # that one action visits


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


def overflow_of(blocks: Blocks, memory: Memory, chest: Pos) -> list[Pos]:
    """Those that take what it has no room for: the ones beside it, and those about it that the bot has used."""
    used = memory.allowed_chests | memory.chests.keys()
    return [at for at in chests_by(blocks, memory, chest) if at in used or math.dist(at, chest) <= BESIDE]


def enter_deposit(memory: Memory, halves: Sequence[Pos], added: Mapping[str, int]) -> None:
    """After a chest was opened. No more of an owner's things lie there than it holds."""
    theirs = sum((Counter(memory.deposits.pop(at, {})) for at in halves), Counter(added))
    if theirs := theirs & Counter(memory.chests.get(halves[0], {})):
        memory.deposits[halves[0]] = dict(theirs)


def free_stock(memory: Memory, chest: Pos) -> Counter[str]:
    """What it held when last seen, less what an owner had the bot store there."""
    return Counter(memory.chests.get(chest, {})) - Counter(memory.deposits.get(chest, {}))
