"""The chores that most skills are made of: break a block, place a block, collect what was dropped."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeVar

from minebrain.body import Body
from minebrain.body.memory import Purpose
from minebrain.body.preemption import Interrupted
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig, put, refuse_to_break, support_for
from minebrain.navigation.protection import objection, off_limits
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import MAX_INTERRUPTIONS, Trip, go_to
from minebrain.rules.knowledge import FARMING, STATIONS, Crop
from minebrain.skills.searching.exploring import go_ashore
from minebrain.world import Cause, Entity, Facing, Failure, Pos, Use, Walk
from minebrain.world.chests import is_weighed_down
from minebrain.world.cuboid import Cuboid

Result = TypeVar("Result")

TRIES = 3
ELBOW_ROOM = 3
DROP_DELAY = 14  # ticks until a drop has appeared and can be picked up
MAX_PICKUPS = 200
_WORTH_ANOTHER_TRY = (Cause.OUT_OF_REACH, Cause.TIMED_OUT, Cause.BLOCKED)
_SPOTS = sorted(
    ((x, y, z) for x in range(-2, 3) for y in (0, 1, -1) for z in range(-2, 3) if x or z),
    key=lambda spot: abs(spot[0]) + abs(spot[2]) + abs(spot[1]) * 1.5,
)


def work_at(body: Body, goal: PathGoal, work: Callable[[], Result]) -> Result:
    """Go there and do it; again after a reflex or a slip, within bounds."""
    slips = interruptions = 0
    while True:
        go_to(body, goal)
        try:
            return work()
        except Interrupted as interruption:
            if (interruptions := interruptions + 1) > MAX_INTERRUPTIONS:
                raise interruption.as_failure() from None
        except Failure as failure:
            if (slips := slips + 1) >= TRIES or failure.cause not in _WORTH_ANOTHER_TRY:
                raise
            with suppress(Failure, Interrupted):
                body.do(Walk(()))
            body.wait(5)


def bring_into_sight(body: Body, at: Pos) -> None:
    """Travel until the cell's chunk is loaded."""
    if not body.blocks.min_y <= at.y <= body.blocks.max_y:
        limits = f"{body.blocks.min_y} to {body.blocks.max_y}"
        raise Failure(Cause.OUT_OF_REACH, f"{at} is outside the world, whose heights run from {limits}")
    trip = Trip(body, goals.column(body.blocks, at.x, at.z, 16))
    while body.blocks.at(at) is None and trip.advance():
        pass
    if not body.wait_until(lambda: body.blocks.at(at) is not None, 200):
        raise Failure(Cause.TIMED_OUT, f"the server has not sent the chunk at {at}. Try again")


def break_block(body: Body, at: Pos, goal: PathGoal | None = None) -> None:
    """Go and break the block with the right tool, if it is neither protected nor unsafe. Its drop is left lying."""
    bring_into_sight(body, at)
    name = body.blocks.name(at)
    refuse_to_break(body, at, on_request=True)

    def work() -> None:
        if body.blocks.name(at) == name:  # the way there may have led through it
            dig(body, at, on_request=True)

    work_at(body, goal or goals.in_reach(at), work)


def is_ripe(body: Body, at: Pos, crop: Crop) -> bool:
    return body.blocks.properties(at).get("age") == str(crop.ripe)


def reap(body: Body, at: Pos) -> None:
    """Harvest a crop and sow it again, with a seed that it dropped if need be. The new plant is whose the old was."""
    crop = FARMING.crops_by_block[str(body.blocks.name(at))]
    own, soil = at in body.memory.placed, at.offset(y=-1)
    break_block(body, at)
    collect_drops(body, [drop.item for drop in body.rules.blocks[crop.block].drops], radius=6)
    if crop.seed in body.seen.carried and body.blocks.name(soil) == FARMING.farmland:
        work_at(body, goals.above(soil), lambda: put(body, crop.seed, at, against=soil))
        if not own:
            body.memory.forget_block(at)


def pick(body: Body, at: Pos) -> None:
    """Take the berries, and leave the plant to bear again. They are left lying."""
    work_at(body, goals.in_reach(at), lambda: body.do(Use(at)))
    body.recent.last_drop = body.seen.tick


def place_block(
    body: Body,
    item: str,
    at: Pos,
    purpose: Purpose = "kept",
    *,
    against: Pos | None = None,
    looking: Facing | None = None,
) -> None:
    """Go and place the item in a cell that is empty, or holds only a plant."""
    if item not in body.seen.carried:
        raise Failure(Cause.MISSING_ITEM, f"you have no {item} to place. Get one first", item)
    bring_into_sight(body, at)
    if (state := body.blocks.state(at)) and not state.replaceable:
        if (block := state.block).solid:
            raise Failure(Cause.BLOCKED, f"{at} is taken by {block.name}. Break it, or choose another spot", item)
        break_block(body, at)
    stance = goals.placing(at, against or support_for(body, at) or at)
    work_at(body, stance, lambda: put(body, item, at, purpose, against=against, looking=looking))


def place_nearby(body: Body, item: str, purpose: Purpose = "kept") -> Pos:
    """Place the item on the ground close by, digging a niche for it if there is no room."""
    failure = Failure(Cause.BLOCKED, f"there is no room for {item} here. Move to open ground", item)
    tried: list[Pos] = []
    for _ in range(2 * TRIES):
        try:
            step_out_of_protection(body)
            if (at := _spot(body, tried, lidded=item in STATIONS.lidded)) is None:
                if body.blocks.name(body.seen.cell) == "water":
                    go_ashore(body)
                elif site := _site_under(body.seen.cell, _unfinished_sites(body)):
                    half = max(site.high.x - site.low.x, site.high.z - site.low.z) // 2
                    go_to(body, goals.outside(body.seen.cell, {site.middle: half + 1}))
                else:
                    go_to(body, goals.away_from(body.seen.cell, 8))
                continue
            tried.append(at)
            if (block := body.blocks.at(at)) and block.solid:
                break_block(body, at)
            place_block(body, item, at, purpose)
            return at
        except Failure as error:
            if error.cause == Cause.MISSING_ITEM:
                raise
            failure = error
    raise failure


def step_out_of_protection(body: Body) -> None:
    """Go where there is room to put something down, if the server or the settings allow that nowhere about the bot."""
    if off_limits(body, here := body.seen.cell):
        squares = dict(body.memory.undone)
        for area in body.safety.protected:
            if area.dimension == body.seen.dimension and area.holds(here):
                (x, _, z), (to_x, _, to_z) = area.corner, area.opposite
                middle = Pos((x + to_x) // 2, here.y, (z + to_z) // 2)
                squares[middle] = max(abs(x - to_x), abs(z - to_z)) // 2 + 1
        go_to(body, goals.outside(here, {at: half + ELBOW_ROOM for at, half in squares.items()}))


def suits_a_chest(body: Body, at: Pos) -> bool:
    """Nothing would keep it shut, and it would not become half of a chest that is shut or someone's."""
    blocks = body.blocks
    beside = (cell for cell in at.neighbours() if cell.y == at.y and blocks.name(cell) in STATIONS.lidded)
    own = all(cell in body.memory.allowed_chests and not is_weighed_down(blocks.state_at, cell) for cell in beside)
    return own and not blocks.state_at(*at.offset(y=1)).conducts


def spot_for_a_chest(body: Body) -> Pos | None:
    """Close by, but not where the table goes at which the chest may have to be made."""
    table = _spot(body, [], lidded=False)
    return _spot(body, [table] if table else [], lidded=True)


def _spot(body: Body, tried: list[Pos], lidded: bool) -> Pos | None:
    here = body.seen.cell
    terrain = NavGrid(body.blocks, here)
    taken = {entity.position.cell for entity in body.seen.entities if entity.kind != "item"}
    niche, sites = None, _unfinished_sites(body)
    for offset in _SPOTS:
        at = here.offset(*offset)
        cell = terrain.cell(at)
        voxel = terrain[cell]
        if not terrain[cell - UP].floor or at in tried or at in taken or off_limits(body, at):
            continue
        if _site_under(at, sites) or (lidded and not suits_a_chest(body, at)):
            continue
        if not goals.in_reach(at).accepts(terrain, here) or support_for(body, at) is None:
            continue
        if voxel.free and voxel.replaceable and not voxel.water:
            if not any(terrain[cell + side].door for side in SIDES):
                return at
        elif niche is None and (voxel.cube or voxel.low) and not terrain[cell + UP].falls:
            niche = None if terrain.danger(cell) or objection(body, terrain, cell) else at
    return niche


def _unfinished_sites(body: Body) -> list[Cuboid]:
    """Their ground. What is put down over it would be in the way of the building, or end up on its roof."""
    middles = [site.origin.offset(y=-1) for site in body.memory.sites.values() if not site.finished]
    grounds = (Cuboid(*box) for box in body.memory.grounds.items() if middles)
    return [ground for ground in grounds if any(middle in ground for middle in middles)]


def _site_under(at: Pos, sites: list[Cuboid]) -> Cuboid | None:
    return next((site for site in sites if at._replace(y=min(at.y, site.high.y)) in site), None)


def drops_about(body: Body, items: Collection[str] | None, around: Pos, radius: float) -> list[Entity]:
    """The dropped items that are, or may be, of these kinds: not every server tells what a drop is."""
    return [
        entity
        for entity in body.seen.entities
        if entity.kind == "item"
        and (items is None or entity.stack is None or entity.stack.item in items)
        and math.dist(entity.position, around) <= radius
    ]


def collect_drops(
    body: Body,
    items: Collection[str] | None = None,
    *,
    radius: float = 8,
    enough: Callable[[], bool] = lambda: False,
    digging: bool = True,
) -> None:
    """Pick up these items, or all, from about the bot. Those that cannot be got at are left."""
    around = body.seen.cell
    tries: dict[int, int] = {}

    def lying() -> list[Entity]:
        drops = (drop for drop in drops_about(body, items, around, radius) if tries.get(drop.id, 0) < TRIES)
        return [drop for drop in drops if not body.team.is_their_drop(drop.position.cell)]

    body.wait_until(lambda: enough() or bool(lying()), body.recent.last_drop + DROP_DELAY // 2 - body.seen.tick)
    for _ in range(MAX_PICKUPS):
        if enough() or not (drops := lying()):
            return
        drop = drops[0]
        tries[drop.id] = tries.get(drop.id, 0) + 1
        if not _pick_up(body, drop, exactly=tries[drop.id] > 1, needed=items is not None, digging=digging):
            tries[drop.id] += 1


def _pick_up(body: Body, drop: Entity, *, exactly: bool, needed: bool, digging: bool) -> bool:
    def gone() -> bool:
        return body.entity(drop.id) is None

    terrain = NavGrid(body.blocks, drop.position.cell)
    if not terrain.holds_up(terrain.cell(drop.position.cell)):  # it is still falling
        body.wait_until(gone, 6)
        drop = body.entity(drop.id) or drop
    try:
        if not gone():
            goal = goals.near(drop.position.cell) if exactly else goals.picking_up(drop.position)
            go_to(body, goal, budget=250, setbacks=1, digging=digging)
    except Failure:
        return False
    if drop.stack and not gone():
        try:
            make_room(body, drop.stack.item)
        except Failure:
            if needed:
                raise
            return False
    body.wait_until(gone, max(body.recent.last_drop + DROP_DELAY - body.seen.tick, 4))
    return True


def partly(failure: Failure, got: int, count: int, what: str) -> Failure:
    """The failure, saying how much was done before it."""
    return Failure(failure.cause, f"got only {got} of {count} {what}: {failure}", failure.subject) if got else failure


def one_by_one(item: str, count: int, once: Callable[[], object]) -> None:
    for done in range(count):
        try:
            once()
        except Failure as failure:
            raise partly(failure, done, count, item) from None
