"""Which cells of an area an order is about. Trackers and skills ask alike, so that they agree."""

import math
from collections.abc import Collection, Iterator

from minebrain.rules.knowledge import BLOCKS, FARMING, STATIONS
from minebrain.world import Blocks, Pos
from minebrain.world.cuboid import Cuboid

ROOF = 2  # blocks that a roof may stand above a building's air, and out from it


def whole_blocks(blocks: Blocks, names: Collection[str], box: Cuboid) -> Iterator[Pos]:
    """From the middle of the box outwards. A door or a bed counts once."""
    radius = math.ceil(math.dist(box.low, box.high) / 2) + 2
    for at in blocks.find(names, box.middle, radius):
        if at in box and (state := blocks.properties(at)).get("half") != "upper" and state.get("part") != "head":
            yield at


def is_exposed(blocks: Blocks, at: Pos) -> bool:
    return any((block := blocks.at(side)) and not block.full_cube for side in at.neighbours())


def patch(cells: list[Pos], gap: int) -> list[Pos]:
    """The first of the cells, and those that are joined to it by steps of at most `gap`."""
    left, joined = set(cells[1:]), cells[:1]
    steps = list(Cuboid.about([Pos(0, 0, 0)]).grown(gap, 1))
    for at in joined:
        near = [cell for step in steps if (cell := at.offset(*step)) in left]
        left.difference_update(near)
        joined += near
    return joined


def is_ripe(blocks: Blocks, at: Pos) -> bool:
    """Of cane, it is the block above the root that is cut."""
    if (name := blocks.name(at)) == FARMING.cane:
        return blocks.name(at.offset(y=-1)) == name and blocks.name(at.offset(y=-2)) != name
    if name in FARMING.gourds:
        return True
    crop = FARMING.crops_by_block.get(name or "")
    return crop is not None and blocks.properties(at).get("age") == str(crop.ripe)


def occupied(blocks: Blocks, box: Cuboid) -> list[Pos]:
    """The cells that are not known to be air."""
    return [at for at in box if blocks.name(at) not in BLOCKS.airs]


def growth(blocks: Blocks, box: Cuboid) -> list[Pos]:
    """The grass and flowers: what is meant by clearing about a spot, where no box says more."""
    wild = [
        block.name
        for block in blocks.rules.blocks.values()
        if block.natural and (block.name in BLOCKS.support.plants or (block.replaceable and block.hardness == 0))
    ]
    return list(whole_blocks(blocks, wild, box))


def fabric(blocks: Blocks, inside: Cuboid, *, fenced: bool) -> list[Pos]:
    """What a building or a pen is made of, from its floor up. Chests are left standing, for what is in them."""
    walls = Cuboid(inside.low.offset(-1, 0, -1), inside.high.offset(1, 1, 1))
    eaves = Cuboid(inside.low.offset(-ROOF, ROOF, -ROOF), inside.high.offset(ROOF, ROOF, ROOF))

    def belongs(at: Pos) -> bool:
        if (block := blocks.at(at)) is None:
            return True
        if fenced:
            return block.tall
        return block.name not in STATIONS.containers and not block.replaceable and (at in walls or not block.natural)

    return list(filter(belongs, dict.fromkeys([*walls, *(() if fenced else eaves)])))
