"""Taking honey, with a campfire under the hive so that its bees stay calm."""

import math
from itertools import islice

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.body.memory import note
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.protection import is_settled, off_limits
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import HIVES
from minebrain.skills.searching.prospecting import not_found, search
from minebrain.skills.work import collect_drops, place_block, work_at
from minebrain.world import SIGHT, TICKS_PER_DAY, Cause, Failure, Pos, Use
from minebrain.world.wildlife import is_smoked

PATIENCE = TICKS_PER_DAY  # bees rest all night
MAX_HIVES, MAX_MISSES = 16, 4
WALK_TICKS = 5  # a block


def harvest_hive(body: Body, product: str) -> None:
    """Once: from the hive that will be full soonest, after a search if none is in sight."""
    failure = None
    for _ in range(MAX_MISSES):
        if (hive := _choose(body) or search(body, (HIVES.wild,), lambda: _choose(body))) is None:
            break
        try:
            return _harvest(body, hive, product)
        except Failure as error:
            if error.cause in (Cause.MISSING_ITEM, Cause.NO_ROOM):
                raise
            note(body.memory.unreachable, hive, HIVES.wild)
            failure = error
        if HIVES.smoke[0] not in body.seen.carried and _choose(body) is None:
            break  # the campfire is spent, so a search would be in vain
    raise failure or not_found(body, (HIVES.wild,))


def _harvest(body: Body, hive: Pos, product: str) -> None:
    item, before = HIVES.harvests[product].item, body.seen.carried.get(product, 0)
    go_to(body, goals.in_reach(hive))
    if not body.wait_until(lambda: _honey(body, hive) >= HIVES.full, PATIENCE, every=100):
        raise Failure(Cause.TIMED_OUT, f"the hive at {hive} did not fill in a day. Find one with bees", HIVES.wild)
    if not is_smoked(body.blocks.state_at, hive) and (hearth := _hearth(body, hive)):
        place_block(body, HIVES.smoke[0], hearth)
    make_room(body, product)

    def work() -> None:
        if not is_smoked(body.blocks.state_at, hive):
            raise Failure(Cause.REFUSED, f"no smoke reaches the hive at {hive}. Put a campfire under it", HIVES.wild)
        hold(body, item)
        body.do(Use(hive))

    work_at(body, goals.in_reach(hive), work)
    body.recent.last_drop = body.seen.tick
    if body.rules.items[item].durability:
        body.wait(20)  # for the combs to fall
        collect_drops(body, (product,), radius=10)
    else:
        body.ledger.spent[item] += 1
    if body.seen.carried.get(product, 0) <= before:
        raise Failure(Cause.OUT_OF_REACH, f"the {product} fell out of reach. Try another hive", product)


def _choose(body: Body) -> Pos | None:
    def ticks_to(hive: Pos) -> float:
        return math.dist(hive, body.seen.cell) * WALK_TICKS + (HIVES.full - _honey(body, hive)) * HIVES.ticks_a_level

    hives = list(islice(body.blocks.find(HIVES.blocks, body.seen.cell, SIGHT), MAX_HIVES))
    return min((hive for hive in hives if _will_do(body, hive)), key=ticks_to, default=None)


def _will_do(body: Body, hive: Pos) -> bool:
    if hive in body.memory.unreachable or off_limits(body, hive):
        return False
    if not is_smoked(body.blocks.state_at, hive) and not (HIVES.smoke[0] in body.seen.carried and _hearth(body, hive)):
        return False
    honey, flowers = _honey(body, hive), body.rules.block_members("#flowers")
    peopled = honey > 0 or body.blocks.name(hive) == HIVES.wild or is_smoked(body.blocks.state_at, hive)
    return honey >= HIVES.full or (peopled and any(body.blocks.find(flowers, hive, HIVES.flower_range)))


def _hearth(body: Body, hive: Pos) -> Pos | None:
    """The cell on the ground under it, if smoke would rise from there. Nobody's own hive gets a fire unasked."""
    if body.blocks.name(hive) != HIVES.wild and hive not in body.memory.placed and is_settled(body, hive):
        return None
    for down in range(1, HIVES.smoke_rises + 1):
        state, floor = (body.blocks.state_at(*hive.offset(y=-each)) for each in (down, down + 1))
        if state.boxes or state.fluid:
            return None
        if floor.block.full_cube:
            return hive.offset(y=-down)
    return None


def _honey(body: Body, hive: Pos) -> int:
    return int(body.blocks.properties(hive).get("honey_level", 0))
