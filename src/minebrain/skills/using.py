"""Right clicks: buckets, shears, doors and levers."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import islice, product

from minebrain.body import Body
from minebrain.body.inventory import carried_of, hold
from minebrain.body.memory import note
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.protection import in_protected_area, is_fair_game, off_limits, prohibition, spared
from minebrain.navigation.terrain import AROUND, SIDES, UP, NavGrid
from minebrain.rules.knowledge import BLOCKS, ITEMS, MOBS, REWORKING, WILDLIFE
from minebrain.rules.reworking import click_on
from minebrain.skills.searching.prospecting import not_found, search
from minebrain.skills.seeking import find_mob, go_to_entity
from minebrain.skills.work import bring_into_sight, collect_drops, work_at
from minebrain.world import SIGHT, Cause, Entity, Failure, Pos, Use

MAX_MISSES = 6
MAX_EXAMINED = 20_000  # blocks of a liquid, most of which lie under more of it
FIRE_RANGE = 5


def use_on_block(body: Body, item: str | None, at: Pos) -> None:
    """With the item, or a bare hand."""
    bring_into_sight(body, at)
    if item:
        _refuse_harm(body, item, at)

    def work() -> None:
        if item:
            hold(body, item)
        else:
            with suppress(Failure):  # with no slot free, a door opens to a full hand too
                hold(body, None)
        before = body.seen.carried.get(item or "", 0)
        name = body.blocks.name(at)
        body.do(Use(at, sneaking=name in BLOCKS.hinged and click_on(body.rules, str(name), item) is not None))
        if item and not body.rules.items[item].durability:
            body.ledger.spent[item] += max(before - body.seen.carried.get(item, 0), 0)

    scoops = item == ITEMS.bucket or (item == REWORKING.bottle.empty and body.blocks.name(at) in BLOCKS.liquids)
    stance = goals.above if item and item.endswith("_hoe") else goals.in_reach
    work_at(body, _bank(at) if scoops else stance(at), work)


def _refuse_harm(body: Body, item: str, at: Pos) -> None:
    terrain, block = NavGrid(body.blocks, at), body.blocks.at(at)
    reason = None
    if in_protected_area(body, at):
        reason = "it is in a protected area"
    elif item in ITEMS.kindling and body.safety.breaks == "natural":
        around = (at.offset(*offset) for offset in product(range(-FIRE_RANGE, FIRE_RANGE + 1), repeat=3))
        if any(terrain[terrain.cell(near)].crafted or in_protected_area(body, near) for near in around):
            reason = "something built is close enough to burn"
    elif block and not block.replaceable and item not in ITEMS.harmless:
        reason = prohibition(body, terrain, terrain.cell(at), on_request=True)
    if reason:
        raise Failure(Cause.PROTECTED, f"{item} is not used at {at}: {reason}. Choose another spot", item)


def _bank(at: Pos) -> PathGoal:
    """Close by with a clear view, since the game follows a bucket's aim itself."""

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        across, rise = abs(feet.x - at.x) + abs(feet.z - at.z), feet.y - at.y
        over = (terrain[terrain.cell(at) + up * UP] for up in range(1, rise + 2))
        return across == 1 and 0 <= rise <= 2 and not any(voxel.cube for voxel in over)

    return PathGoal(at, goals.near(at, 3).estimate, accepts)


def fill_bucket(body: Body, liquid: str) -> None:
    _fill(body, ITEMS.bucket, liquid, f"{liquid}_bucket")


def fill_bottle(body: Body) -> None:
    _fill(body, carried_of(body, REWORKING.bottle.empty)[0], BLOCKS.watery[0], REWORKING.bottle.full)


def _fill(body: Body, vessel: str, liquid: str, full: str) -> None:
    """From the nearest source that lies open and is no part of anything built."""

    def look() -> Pos | None:
        terrain = NavGrid(body.blocks, body.seen.cell)
        found = islice(body.blocks.find((liquid,), body.seen.cell, SIGHT), MAX_EXAMINED)
        return next((at for at in found if _can_be_scooped(body, terrain, at)), None)

    make_room(body, full, int(body.seen.carried.get(vessel, 0) > 1))
    before = body.seen.carried.get(full, 0)
    failure = Failure(Cause.REFUSED, f"the {vessel} would not fill with {liquid}. Try elsewhere", liquid)
    for _ in range(MAX_MISSES):
        if (at := look() or search(body, (liquid,), look)) is None:
            raise not_found(body, (liquid,))
        try:
            use_on_block(body, vessel, at)
        except Failure as error:
            failure = error
        if body.seen.carried.get(full, 0) > before:
            return
        for near in body.blocks.find((liquid,), at, 2):
            note(body.memory.unreachable, near, liquid)
    raise failure


def _can_be_scooped(body: Body, terrain: NavGrid, at: Pos) -> bool:
    cell = terrain.cell(at)
    if not terrain[cell + UP].free or terrain[cell + UP].water or terrain[cell + 2 * UP].cube:
        return False
    if at in body.memory.unreachable or off_limits(body, at):
        return False
    has_bank = any(terrain[cell + side].floor or terrain[cell + side].water for side in SIDES)
    wild = not any(terrain[cell + side].crafted for side in AROUND)
    return has_bank and wild and body.blocks.properties(at).get("level", "0") == "0"


def use_on_mob(body: Body, item: str, kind: str, wools: Collection[str] = ()) -> None:
    """Find one that the item works on, and collect what comes of it. `wools` says which sheep will do."""
    shearing = item == ITEMS.shears and kind in MOBS.woolly
    handling, missed = WILDLIFE.handling(item, kind), set[int]()

    def suits(mob: Entity) -> bool:
        woolly = mob.wool is not None and (not wools or mob.wool in wools)
        if handling and handling.caught and not is_fair_game(body, mob):
            return False
        return mob.id not in missed and not spared(mob) and not mob.baby and (woolly or not shearing)

    while True:
        mob = find_mob(body, kind, suits)
        try:
            use_on_entity(body, item, mob)
            break
        except Failure as failure:
            missed.add(mob.id)
            if len(missed) >= MAX_MISSES or failure.cause in (Cause.REFUSED, Cause.MISSING_ITEM):
                raise
    if shearing and mob.wool:
        collect_wool(body, mob)
    elif handling and handling.wear:
        body.recent.last_drop = body.seen.tick
        collect_drops(body, (handling.gives,))


def collect_wool(body: Body, sheep: Entity) -> None:
    """After the shears have been used on it."""
    if not body.wait_until(lambda: (now := body.entity(sheep.id)) is not None and now.wool is None, 20):
        raise Failure(Cause.REFUSED, "the sheep kept its wool. Try another", sheep.kind)
    body.ledger.deeds["sheared"] += 1
    body.recent.last_drop = body.seen.tick
    body.team.claim(sheep.position.cell)  # or it would be left to a mate who works close by
    collect_drops(body, (str(sheep.wool),))
    body.team.release()


def use_on_entity(body: Body, item: str, mob: Entity) -> None:
    for tries_left in reversed(range(MAX_MISSES)):
        go_to_entity(body, mob, 1.5)
        hold(body, item)
        before = Counter(body.seen.carried)
        try:
            body.do(Use(entity=mob.id))
        except Failure as failure:
            if failure.cause not in (Cause.OUT_OF_REACH, Cause.BLOCKED) or not tries_left:
                raise
        else:
            if not body.rules.items[item].durability:
                body.ledger.spent[item] += max(before[item] - body.seen.carried.get(item, 0), 0)
            return
