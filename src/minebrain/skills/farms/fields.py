"""Laying out a field to keep: a rectangle by water, or about a water hole, with dry ground for a fence all round."""

import math
from contextlib import suppress
from functools import cache
from itertools import product

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS
from minebrain.skills.areas.finding import whole_blocks
from minebrain.skills.areas.passes import by_layers, work_through
from minebrain.skills.farms.ground import cover_of, shores_about, square_about
from minebrain.skills.farms.growing import sow
from minebrain.skills.using import use_on_block
from minebrain.skills.work import break_block, place_block
from minebrain.world import AHEAD, Blocks, Failure, Pos
from minebrain.world.cuboid import Cuboid

WATER = BLOCKS.liquids[0]
WATER_BUCKET = ITEMS.made_with[WATER]
SHORES_TRIED = 10
DRY_WORTH, DIGGING_COST, WALKING_COST = 0.3, 0.2, 0.1  # in wet plots


def plants_in(blocks: Blocks, crop: str, box: Cuboid) -> list[Pos]:
    """The box is the one layer in which they stand."""
    stems = [stem for stem, fruit in FARMING.stems.items() if fruit == crop]
    return list(whole_blocks(blocks, stems or [FARMING.produce[crop]], box))


def is_watered(blocks: Blocks, box: Cuboid) -> bool:
    """Whether any of it is."""
    reach = Cuboid(box.low.offset(y=-1), box.high).grown(FARMING.water_reach, 0)
    return any(whole_blocks(blocks, [WATER], reach))


def _suits(body: Body, terrain: NavGrid, crop: str, soil: Pos) -> int | None:
    """The blocks to dig off before it can be planted, or None."""
    cell, name = terrain.cell(soil), body.blocks.name(soil)
    if crop == FARMING.cane:
        bank = name in (*BLOCKS.support.dirts, *BLOCKS.support.sands) and any(terrain[cell + s].water for s in SIDES)
        return 0 if bank and terrain[cell + UP].replaceable and not terrain[cell + UP].water else None
    if name == FARMING.farmland:
        return 0 if body.blocks.name(soil.offset(y=1)) in BLOCKS.airs else None
    return cover_of(body, terrain, soil)


def free_plots(body: Body, crop: str, box: Cuboid) -> list[Pos]:
    """The soil that is still to be planted. Stems stand in every other row, to leave room for their fruit."""
    terrain = NavGrid(body.blocks, box.middle)
    rows = (at for at in box if crop not in FARMING.gourds or (at.z - box.low.z) % 2 == (box.high.z > box.low.z))
    return [soil for at in rows if _suits(body, terrain, crop, soil := at.offset(y=-1)) is not None]


def site_by_water(body: Body, crop: str, size: tuple[int, int], centre: Pos, radius: int) -> Cuboid | None:
    """The rectangle with the most wet soil, if at least half of it is, clear of all that is built or claimed."""
    terrain, (width, length) = NavGrid(body.blocks, centre), size
    claimed = [Cuboid(*corners).grown(1, FARMING.water_reach) for corners in body.memory.plots.values()]
    shores = shores_about(body, centre, radius)
    watered = {near for at in shores for near in square_about(at, FARMING.water_reach)}

    @cache
    def is_taken(soil: Pos) -> bool:
        above = (terrain[terrain.cell(soil) + up * UP] for up in range(3))
        return any(voxel.crafted for voxel in above) or any(soil in box for box in claimed)

    @cache
    def worth(soil: Pos) -> float:
        if is_taken(soil):
            return -math.inf
        if (cover := _suits(body, terrain, crop, soil)) is None:
            return 0
        return (1 if soil in watered else DRY_WORTH) - cover * DIGGING_COST

    @cache
    def bears_a_fence(soil: Pos) -> bool:
        return not is_taken(soil) and (crop == FARMING.cane or not terrain[terrain.cell(soil)].water)

    tried = shores[:: len(shores) // SHORES_TRIED + 1]
    offsets = list(product(range(-width - 1, 3), range(-length - 1, 3)))
    least = 1 if crop == FARMING.cane else width * length / 2
    best: tuple[float, Cuboid | None] = -math.inf, None
    for low in sorted({at.offset(x, 0, z) for at in tried for x, z in offsets}):
        box = Cuboid(low, low.offset(width - 1, 0, length - 1))
        if not all(map(worth, (low, box.high))) and crop != FARMING.cane:
            continue
        score = (plots := sum(map(worth, box))) - math.dist(box.middle, centre) * WALKING_COST
        if plots >= least and score > best[0] and all(bears_a_fence(at) for at in box.grown(1, 0) if at not in box):
            best = score, Cuboid(box.low.offset(y=1), box.high.offset(y=1))
    return best[1]


def water_hole(body: Body, box: Cuboid) -> Pos | None:
    """The soil nearest to the middle that would hold water in; but first a hole that the bot was called away from."""
    terrain = NavGrid(body.blocks, box.middle)
    soils = [at.offset(y=-1) for at in sorted(box, key=lambda at: math.dist(at, box.middle))]
    dug = [soil for soil in soils if soil in body.recent.dug and body.blocks.name(soil) in BLOCKS.airs]
    for soil in (*dug, *soils):
        cell, is_bare = terrain.cell(soil), soil in dug or cover_of(body, terrain, soil) == 0
        if is_bare and all(terrain[cell + side].cube for side in (*SIDES, -UP)):
            return soil
    return None


def lay_out(body: Body, crop: str, box: Cuboid, count: int) -> int:
    """Plant up to `count` more, after filling a water hole if the box is dry and water is carried. Returns how many."""
    seed, before = FARMING.seeds[crop], len(plants_in(body.blocks, crop, box))
    if WATER_BUCKET in body.seen.carried and not is_watered(body.blocks, box) and (hole := water_hole(body, box)):
        _fill(body, hole)

    def planted() -> int:
        return len(plants_in(body.blocks, crop, box)) - before

    def plant(soil: Pos) -> None:
        if crop == FARMING.cane:
            place_block(body, seed, soil.offset(y=1))
        else:
            sow(body, seed, soil)

    def due() -> list[Pos]:
        """With too few seeds for all, those in the middle."""
        return sorted(free_plots(body, crop, box), key=lambda at: math.dist(at, box.middle))[: count - planted()]

    work_through(lambda: by_layers(body, due(), downwards=True), plant)
    body.ledger.deeds.update(f"sown>{name}" for name, plot in body.memory.plots.items() if plot == (box.low, box.high))
    return planted()


def _fill(body: Body, hole: Pos) -> None:
    if body.blocks.name(hole.offset(y=1)) not in BLOCKS.airs:
        break_block(body, hole.offset(y=1))
    if body.blocks.name(hole) not in BLOCKS.airs:
        break_block(body, hole)
    with suppress(Failure):  # from the very edge, so that the bucket's aim meets the bottom
        go_to(body, goals.near(hole.offset(*AHEAD["north"]).offset(y=1)))
    use_on_block(body, WATER_BUCKET, hole)
