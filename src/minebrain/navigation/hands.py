"""Breaking and placing a block from where the bot stands. Every dig and every placement passes these checks."""

from minebrain.body import Body
from minebrain.body.inventory import Toolbox, hold, wield
from minebrain.body.memory import Purpose
from minebrain.body.team import ask_for_room
from minebrain.errors import Preempted
from minebrain.navigation.protection import in_protected_area, prohibition
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Cause, Dig, Facing, Failure, Place, Pos, Walk
from minebrain.world.chests import halves

MAX_SLIDE = 24  # blocks
SLIDE_TICKS = 16


def hazard(terrain: NavGrid, cell: int) -> str | None:
    """What makes the block unsafe to break. One under water lets no more in, unless it holds the water back."""
    danger = terrain.danger(cell)
    if danger == "water" and terrain[cell + UP].water:
        around = [terrain[cell + side] for side in (*SIDES, -UP)]
        if not any(voxel.lava or (voxel.free and not voxel.water) for voxel in around):
            return None
    return danger and f"it would let in {danger}"


def refuse_to_break(body: Body, at: Pos, *, on_request: bool, sealing: bool = False) -> None:
    """Fail if the block is protected, or unsafe to break for one who is not `sealing` what it lets in."""
    terrain = NavGrid(body.blocks, at)
    cell, name = terrain.cell(at), body.blocks.name(at)
    if reason := prohibition(body, terrain, cell, on_request=on_request):
        raise Failure(Cause.PROTECTED, f"the {name} at {at} is left alone: {reason}. Choose another block", name)
    if not sealing and (reason := hazard(terrain, cell)):
        raise Failure(Cause.BLOCKED, f"the {name} at {at} is not safe to break: {reason}. Choose another block", name)


def dig(body: Body, at: Pos, *, on_request: bool = False, sealing: bool = False) -> None:
    refuse_to_break(body, at, on_request=on_request, sealing=sealing)
    block = body.blocks.at(at)
    assert block is not None
    wield(body, None if body.seen.creative else Toolbox(body).choose(block)[0])
    if at == body.seen.cell.offset(y=-1):
        _centre(body)
    body.do(Dig(at))


def dig_through(body: Body, at: Pos) -> None:
    """Dig until the cell stays open, however much sand or gravel slides into it."""
    for _ in range(MAX_SLIDE):
        state, above = body.blocks.state(at), body.blocks.at(at.offset(y=1))
        if state is None or (state.replaceable and state.block.name not in BLOCKS.flames):
            return
        block = state.block
        slides = above is not None and above.falls
        if slides and at[::2] == body.seen.cell[::2]:
            raise Failure(Cause.BLOCKED, f"what lies on the {block.name} at {at} would fall on the bot. Dig elsewhere")
        dig(body, at)
        if not slides:
            return
        body.wait(SLIDE_TICKS)


def support_for(body: Body, at: Pos) -> Pos | None:
    """A neighbour that a block at `at` can be placed against: the one below, if it will do."""
    for neighbour in at.neighbours():
        block = body.blocks.at(neighbour)
        if block and block.solid and block.name not in BLOCKS.clickable:
            return neighbour
    return None


def put(
    body: Body,
    item: str,
    at: Pos,
    purpose: Purpose = "kept",
    *,
    against: Pos | None = None,
    looking: Facing | None = None,
    upper: bool = False,
) -> None:
    if in_protected_area(body, at):
        raise Failure(Cause.PROTECTED, f"{at} is in a protected area. Choose another spot", item)
    if (against := against or support_for(body, at)) is None:
        raise Failure(Cause.BLOCKED, f"nothing at {at} can hold {item}. Choose a spot next to a solid block", item)
    ask_for_room(body, at)
    hold(body, item)
    _centre(body)
    was, spent = body.blocks.name(at), body.ledger.spent[item]
    try:
        body.do(Place(at, against, looking, upper))
    except Preempted:  # scaffolding that went down just before a stop is still scaffolding
        if at in body.memory.placed and (placed := body.memory.placed[at][0]) != was:
            body.memory.enter_block(at, placed, purpose)
        raise
    finally:
        if purpose == "scaffold":  # it serves no order, so it is as good as lost until it is picked up again
            body.ledger.spent[item] = spent
    if (name := body.blocks.name(at)) is not None:
        body.memory.enter_block(at, name, purpose)
        if not body.memory.allowed_chests.issuperset(halves(body.blocks.state_at, at)):
            body.memory.allowed_chests.discard(at)  # adding a half to someone's chest does not make it the bot's


def _centre(body: Body) -> None:
    """Off the middle of its cell, the bot rests on the next block too, and is in the way of one placed there."""
    x, _, z = body.seen.position
    if max(abs(x % 1 - 0.5), abs(z % 1 - 0.5)) > 0.19:
        body.do(Walk(()))
