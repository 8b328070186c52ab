"""The enchanting tables, anvils and grindstones that the bot may use. They keep nothing, so anyone's will do."""

import math
from collections.abc import Collection

from minebrain.body import Memory
from minebrain.body.refusals import server_forbids
from minebrain.rules.knowledge import ENCHANTING
from minebrain.world import Blocks, Pos
from minebrain.world.stations.enchanting import shelves_about

IN_SIGHT, WORTH_THE_WALK = 48, 512  # blocks
BY_THE_TABLE = 12


def nearest(blocks: Blocks, memory: Memory, names: Collection[str], centre: Pos, radius: int = IN_SIGHT) -> Pos | None:
    return next(iter(_usable(blocks, memory, names, centre, radius)), None)


def table_with(blocks: Blocks, memory: Memory, here: Pos, shelves: int) -> Pos | None:
    """The best one with so many bookshelves; or else the bot's own, to which it can add some."""
    tables = _usable(blocks, memory, (ENCHANTING.table,), here, IN_SIGHT)
    counts = {at: min(shelves_of(blocks, memory, at), ENCHANTING.most_shelves) for at in tables}
    fit = [at for at in tables if counts[at] >= shelves] or [at for at in tables if at in memory.placed]
    return max(fit, key=counts.__getitem__, default=None)


def shelves_of(blocks: Blocks, memory: Memory, table: Pos) -> int:
    if blocks.at(table):
        return shelves_about(blocks.state_at, table)
    return memory.bookshelves.get(table, 0)


def what_stands(blocks: Blocks, memory: Memory, here: Pos, shelves: int) -> dict[str, int]:
    """Of the blocks of a place to enchant, how many there are at that table."""
    if (table := table_with(blocks, memory, here, shelves)) is None:
        return {}
    return {
        ENCHANTING.table: 1,
        ENCHANTING.shelf: shelves_of(blocks, memory, table),
        ENCHANTING.grindstone: int(bool(nearest(blocks, memory, (ENCHANTING.grindstone,), table, BY_THE_TABLE))),
    }


def _usable(blocks: Blocks, memory: Memory, names: Collection[str], centre: Pos, radius: int) -> list[Pos]:
    """Those in sight, the nearest first, and then those that it has worked at before."""
    names = [name for name in names if name in blocks.rules.blocks]
    far = radius if radius < IN_SIGHT else WORTH_THE_WALK
    known = (at for at, name in memory.workplaces.items() if name in names and math.dist(at, centre) <= far)
    found = [*blocks.find(names, centre, radius), *(at for at in known if blocks.name(at) in (None, *names))]
    return [at for at in dict.fromkeys(found) if at not in memory.unreachable and not server_forbids(memory, at)]
