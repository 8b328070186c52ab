"""Sleeping through a night."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.home import dwelling_near, home_of
from minebrain.body.inventory import hold
from minebrain.body.refusals import server_forbids
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import put
from minebrain.navigation.protection import off_limits
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import come_up, go_to
from minebrain.ownership import structure_at, structure_near
from minebrain.rules.knowledge import HOURS
from minebrain.skills.areas.furnishing import Furnishing
from minebrain.skills.survival.fighting import fight
from minebrain.skills.survival.threats import monsters_about
from minebrain.skills.work import break_block, collect_drops, step_out_of_protection, work_at
from minebrain.world import AHEAD, TICKS_PER_DAY, Blocks, Cause, Facing, Failure, Pos, Use, standing_in
from minebrain.world.cuboid import Cuboid

BED_RANGE = 64
AT_HAND = 8  # nearer than this, a standing bed beats a carried one
FALLING_ASLEEP = 90  # ticks: a little under vanilla's
WAKEFUL = 13  # blocks to the corners of the box in which a monster forbids sleep
TRIES = 12


def free_bed(blocks: Blocks, centre: Pos, radius: int = BED_RANGE) -> Pos | None:
    beds = blocks.find(blocks.rules.block_members("#beds"), centre, radius)
    return next((at for at in beds if blocks.properties(at).get("occupied") != "true"), None)


def sleep(body: Body) -> Pos:
    """Wait by a bed for the night, lie in it until morning, and return where it stands."""
    if body.seen.dimension != "overworld":
        raise Failure(Cause.REFUSED, "a bed explodes outside the overworld. Sleep there instead")
    bed = _bed(body)
    failure = Failure(Cause.REFUSED, "the bot was woken again and again. Sleep somewhere safer")
    for _ in range(TRIES):
        if not (body.blocks.name(bed) or "_bed").endswith("_bed") or server_forbids(body.memory, bed):
            bed = _bed(body)
        go_to(body, goals.near(bed, 2))
        while body.seen.time_of_day not in HOURS.bedtime:
            body.wait(min((HOURS.bedtime.start - body.seen.time_of_day) % TICKS_PER_DAY, 200))
        try:
            if _lie_in(body, bed):
                body.ledger.deeds["slept"] += 1
                return bed
        except Failure as error:
            failure = Failure(error.cause, f"{str(error).rstrip('.')}. Try a bed elsewhere", error.subject)
            bed = _make_safe(body, bed)
    raise failure


def _bed(body: Body) -> Pos:
    if indoors := _bed_indoors(body):
        return indoors
    carried = _carried_beds(body)
    bed = free_bed(body.blocks, body.seen.cell, AT_HAND if carried else BED_RANGE)
    if bed and not server_forbids(body.memory, bed):
        return bed
    if not carried:
        raise Failure(Cause.MISSING_ITEM, "no bed is held or near. Craft one from 3 wool and 3 planks", "#beds")
    come_up(body)
    step_out_of_protection(body)
    return _set_up(body, carried[0])


def _carried_beds(body: Body) -> list[str]:
    return [item for item in body.rules.members("#beds") if item in body.seen.carried]


def _bed_indoors(body: Body) -> Pos | None:
    """The one in the house close by. If that has none, the bot's own is brought in."""
    blocks, here = body.blocks, body.seen.cell
    if (room := _house(body)) is None:
        return None
    beds = list(blocks.find(body.rules.block_members("#beds"), here, 2 * BED_RANGE))
    if free := [at for at in beds if at in room and blocks.properties(at).get("occupied") != "true"]:
        return None if server_forbids(body.memory, free[0]) else free[0]
    with suppress(Failure):
        own = (at for at in beds if at not in room and body.memory.purpose_of(at, blocks.name(at)))
        if not _carried_beds(body) and (bed := next((at for at in own if _is_outdoors(body, at)), None)):
            name = blocks.name(bed) or ""
            break_block(body, bed)
            collect_drops(body, (name,))
        if carried := _carried_beds(body):
            return Furnishing(body, room, "in", enclosed=True).put(carried[0])
    return None


def _house(body: Body) -> Cuboid | None:
    """The inside of one that the bot built, or of the one that is home."""
    here, home = body.seen.cell, home_of(body.memory)
    if own := dwelling_near(body.memory, here, BED_RANGE):
        return Cuboid(*own[1].inside)
    if home and math.dist(home, here) <= BED_RANGE and (house := structure_near(body, home, "building", AT_HAND)):
        return Cuboid(house.low, house.high)
    return None


def _is_outdoors(body: Body, bed: Pos) -> bool:
    return structure_at(body, bed.offset(y=1)) is None


def _set_up(body: Body, item: str) -> Pos:
    def room(terrain: NavGrid, feet: Pos) -> Facing | None:
        """The way in which two cells ahead can take a bed."""
        taken = {entity.position.cell for entity in body.seen.entities[:8] if entity.kind != "item"}
        for facing, step in AHEAD.items():
            halves = (foot := feet.offset(*step), foot.offset(*step))
            if all(_takes_bed(terrain, at) and at not in taken and not off_limits(body, at) for at in halves):
                return facing
        return None

    def lay() -> Pos:
        here = body.seen.cell
        if (facing := room(NavGrid(body.blocks, here), here)) is None:
            raise Failure(Cause.BLOCKED, "there is no room for a bed here. Move to open ground", item)
        foot = here.offset(*AHEAD[facing])
        put(body, item, foot, against=foot.offset(y=-1), looking=facing)
        body.memory.enter_block(foot.offset(*AHEAD[facing]), item, "kept")
        return foot

    return work_at(body, PathGoal(body.seen.cell, lambda x, y, z: 0, lambda *spot: room(*spot) is not None), lay)


def _takes_bed(terrain: NavGrid, at: Pos) -> bool:
    cell = terrain.cell(at)
    voxel, ground = terrain[cell], terrain[cell - UP]
    empty = voxel.replaceable and voxel.free and not voxel.water
    in_doorway = any(terrain[cell + side].door for side in SIDES)
    return empty and ground.floor and ground.cube and terrain[cell + UP].free and not in_doorway


def _lie_in(body: Body, bed: Pos) -> bool:
    """Whether the bot lay there until morning."""
    go_to(body, goals.in_view(bed, 2))
    with suppress(Failure):
        hold(body, None)
    lay_down = body.seen.tick  # now, since the bot may learn late that it lies
    body.do(Use(bed))
    if not body.wait_until(lambda: body.seen.sleeping, 20):
        raise Failure(Cause.REFUSED, "the game did not let the bot lie down")
    body.wait_until(lambda: not body.seen.sleeping, len(HOURS.bedtime) + 200, every=20)
    long_enough = body.seen.tick - lay_down >= FALLING_ASLEEP
    # A server tells the time only once a second.
    return long_enough and body.wait_until(lambda: body.seen.time_of_day not in HOURS.bedtime, 40)


def _make_safe(body: Body, bed: Pos) -> Pos:
    """Kill the monsters that keep the bot awake, or move its own bed away from those that cannot be got at."""
    try:
        for monster in monsters_about(body, standing_in(bed), WAKEFUL):
            fight(body, monster, rounds=40)
    except Failure:
        if body.memory.purpose_of(bed, name := body.blocks.name(bed)) and name and _is_outdoors(body, bed):
            break_block(body, bed)
            collect_drops(body, (name,))
            go_to(body, goals.away_from(bed, 3 * AT_HAND))
            return _bed(body)
    body.wait(20)
    return bed
