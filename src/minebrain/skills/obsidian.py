"""Mining what lies on lava: water is poured over it first, and turns the lava to stone as the block gives way."""

from contextlib import suppress
from itertools import product

from minebrain.body import Body
from minebrain.body.inventory import Toolbox, hold, scaffolding, wield
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig, put
from minebrain.navigation.protection import in_protected_area
from minebrain.navigation.terrain import AROUND, SIDES, UP, NavGrid
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.work import work_at
from minebrain.world import Cause, Dig, Failure, Pos, Use

WATER_BUCKET = ITEMS.made_with["water"]
SPREAD = 7  # blocks that water runs
FLOW = 12  # ticks until it has run into the hole
DRAIN = 60


def needs_water(terrain: NavGrid, at: Pos) -> bool:
    cell = terrain.cell(at)
    block = terrain[cell].block
    return block is not None and block.name in BLOCKS.crusts and any(terrain[cell + side].lava for side in AROUND)


def can_be_doused(body: Body, terrain: NavGrid, at: Pos) -> bool:
    """It is open from above, and the water would wash away nothing that somebody put there."""
    top = terrain.cell(at) + UP
    if not all(terrain[cell].free and not terrain[cell].water for cell in (top, top + UP, top + 2 * UP)):
        return False
    if not any(terrain[top + side].floor or terrain[top + side - UP].floor for side in SIDES):
        return False
    wetted = (at.offset(x, 1, z) for x, z in product(range(-SPREAD, SPREAD + 1), repeat=2) if abs(x) + abs(z) <= SPREAD)
    return not any(
        in_protected_area(body, spot) or ((voxel := terrain[terrain.cell(spot)]).crafted and voxel.free)
        for spot in wetted
    )


def fetch_water(body: Body, name: str) -> None:
    try:
        obtain(body, {WATER_BUCKET: 1})
    except Failure:
        message = f"the {name} lies on lava, and is safe to mine only under water: get a {WATER_BUCKET} first"
        raise Failure(Cause.MISSING_ITEM, message, WATER_BUCKET) from None


def mine_under_water(body: Body, at: Pos) -> None:
    """Break the block, and leave its drop in a dry hole."""
    top = at.offset(y=1)

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        cell = terrain.cell(feet)
        beside = abs(feet.x - at.x) + abs(feet.z - at.z) == 1 and feet.y - at.y in (1, 2)
        return beside and terrain[cell - UP].floor and not terrain[cell].water

    def work() -> None:
        step = body.seen.cell
        # A block higher, the bot stands clear of the current.
        raised = step.y == top.y and (spare := scaffolding(body)) and _has_headroom(body, step)
        if raised:
            put(body, next(iter(spare)), step, "scaffold")
        try:
            _pour_and_dig(body, at)
        finally:
            if raised and body.seen.cell == step.offset(y=1):
                with suppress(Failure, Interrupted):
                    dig(body, step)

    work_at(body, PathGoal(at, goals.near(at, 3).estimate, accepts), work)


def _has_headroom(body: Body, feet: Pos) -> bool:
    return body.blocks.name(feet.offset(y=2)) in BLOCKS.airs


def _pour_and_dig(body: Body, at: Pos) -> None:
    top, block = at.offset(y=1), body.blocks.at(at)
    assert block is not None
    if body.blocks.name(top) != "water":  # it is still there after an interruption
        hold(body, WATER_BUCKET)
        body.do(Use(top))
    if block.name in BLOCKS.crusts:
        wield(body, Toolbox(body).choose(block)[0])
        body.do(Dig(at))
        body.wait(FLOW)
    hold(body, ITEMS.bucket)
    body.do(Use(top))
    body.wait_until(lambda: "water" not in map(body.blocks.name, (at, *top.neighbours())), DRAIN, every=5)
