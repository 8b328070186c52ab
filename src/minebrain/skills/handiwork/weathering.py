"""Setting blocks out on open ground, and taking them up once time has changed them."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import product

from minebrain.body import Body
from minebrain.body.inventory import carried_of, require_tool
from minebrain.body.memory import note
from minebrain.body.preemption import Interrupted
from minebrain.body.waiting import only_waiting
from minebrain.navigation import goals
from minebrain.navigation.protection import objection, off_limits
from minebrain.navigation.terrain import AROUND, UP, NavGrid, surface_height
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import HOURS, ITEMS, REWORKING
from minebrain.rules.reworking import dried, patina, seconds_to_oxidise
from minebrain.skills.handiwork.reworking import take_up
from minebrain.skills.searching.exploring import explore
from minebrain.skills.stations import set_out
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.survival.sheltering import burrow
from minebrain.skills.using import use_on_block
from minebrain.skills.work import bring_into_sight, one_by_one, partly, place_block
from minebrain.world import SIGHT, TICKS_PER_SECOND, Cause, Failure, Pos

APART = REWORKING.copper.apart + 1
YARD = 7  # rows of blocks to each side; the game lets nothing happen far from a player
MAX_SET_OUT = 64
MAX_MISSES = 4
LOOK_EVERY = 200
PATIENCE = 8  # times as long as one block takes on average


def oxidise(body: Body, item: str, count: int) -> None:
    """Each block stands by itself, since copper close by slows it."""
    stages = patina(body.rules, item)
    goal, before = stages.index(item), body.ledger.crafted[item]
    require_tool(body, item)
    seconds = seconds_to_oxidise(item, 0, goal)
    last_change, was = body.seen.tick, dict[Pos, int]()
    while (due := count - (done := body.ledger.crafted[item] - before)) > 0:
        try:
            yard = _stages_of(body, stages)
            if _fill_yard(body, stages[:goal], min(due, MAX_SET_OUT) - len(yard), yard):
                if not yard:
                    body.say(f"That takes about {seconds / 60:.0f} minutes of weathering. I stay near it.")
                continue
            if yard != was:
                last_change, was = body.seen.tick, yard
            if ready := [at for at, stage in yard.items() if stage >= goal]:
                _harvest(body, min(ready, key=lambda at: math.dist(at, body.seen.cell)), item)
            elif body.seen.tick - last_change > PATIENCE * seconds_to_oxidise(item, 0, 1) * TICKS_PER_SECOND:
                raise Failure(Cause.TIMED_OUT, "the copper does not weather here. The world may have no random ticks")
            else:
                _watch(body, yard, stages, goal)
        except Failure as failure:
            raise partly(failure, done, count, item) from None


def _stages_of(body: Body, stages: tuple[str, ...]) -> dict[Pos, int]:
    """The blocks of this kind that are set out, each with its stage. One that is gone is forgotten."""
    yard = {}
    for at in [at for at, item in set_out(body).items() if item in stages]:
        bring_into_sight(body, at)
        if (name := body.blocks.name(at)) in stages:
            body.memory.enter_block(at, name, "kept")
            yard[at] = stages.index(name)
        else:
            body.memory.forget_block(at)
    return yard


def _fill_yard(body: Body, inputs: tuple[str, ...], more: int, yard: Collection[Pos]) -> bool:
    """Set out one more, if one is wanted and held. The furthest gone goes first."""
    held = [name for name in inputs if name in body.seen.carried]
    if more <= 0 or (yard and not held):
        return False
    block = held[-1] if held else carried_of(body, inputs[0])[0]
    try:
        at = _put_out(body, block, next(iter(yard), None))
    except Failure:
        if yard:  # the rest wait for a spot to come free
            return False
        raise
    note(body.memory.loads, at, {block: 1})
    return True


def _harvest(body: Body, at: Pos, item: str) -> None:
    stages, [was] = patina(body.rules, item), body.memory.loads[at]
    for _ in range(stages.index(str(body.blocks.name(at))) - stages.index(item)):  # it has gone too far
        if not body.rules.count(body.seen.carried, "#axes"):
            obtain(body, {ITEMS.hand_tools["axe"][0]: 1})
        use_on_block(body, carried_of(body, "#axes")[0], at)
    if body.blocks.name(at) != item:
        raise Failure(Cause.REFUSED, f"the patina at {at} would not come off. Try again", item)
    require_tool(body, item)
    take_up(body, at, was)


def _watch(body: Body, yard: Collection[Pos], stages: tuple[str, ...], goal: int) -> None:
    """Let some time pass close by: at night, in a hole."""
    if math.dist(middle := next(iter(yard)), body.seen.cell) > SIGHT // 2:
        go_to(body, goals.near(middle, 4))
    with only_waiting(body, 10 * LOOK_EVERY):
        body.wait(LOOK_EVERY)

    def may_come_out() -> bool:
        is_over = all(body.blocks.name(at) not in stages[:goal] for at in yard)
        return is_over or body.seen.time_of_day not in HOURS.unsafe

    if body.seen.difficulty != "peaceful" and not may_come_out():
        with suppress(Failure, Interrupted):
            burrow(body)
            body.wait_until(may_come_out, len(HOURS.unsafe), LOOK_EVERY)


def dry(body: Body, coral: str, count: int) -> None:
    dead = str(dried(body.rules, coral))

    def once() -> None:
        at = _put_out(body, carried_of(body, coral)[0])
        if not body.wait_until(lambda: body.blocks.name(at) == dead, 2 * REWORKING.coral.ticks.stop, 10):
            raise Failure(Cause.TIMED_OUT, f"the {coral} at {at} did not dry. Move away from water", coral)
        take_up(body, at, coral)

    one_by_one(dead, count, once)


def _put_out(body: Body, block: str, middle: Pos | None = None) -> Pos:
    def look() -> Pos | None:
        return next(_spots(body, middle or body.seen.cell), None)

    failure = Failure(Cause.NOT_FOUND, f"there is no open dry ground for the {block}. Move to open land", block)
    for _ in range(MAX_MISSES):
        if (at := look() or (None if middle else explore(body, "open ground", look, sight=YARD * APART))) is None:
            break
        try:
            place_block(body, block, at)
            return at
        except Failure as error:
            failure = error
            note(body.memory.unreachable, at, block)
    raise failure


def _spots(body: Body, middle: Pos) -> Iterator[Pos]:
    """Dry wild ground under the sky with no copper close by, in rows, from the middle outwards."""
    blocks = body.blocks
    copper = [name for name in body.rules.blocks if name in REWORKING.copper.metal]
    for dx, dz in sorted(product(range(-YARD, YARD + 1), repeat=2), key=lambda step: math.hypot(*step)):
        x, z = middle.x + dx * APART, middle.z + dz * APART
        if blocks.at(Pos(x, middle.y, z)) is None:
            continue
        terrain = NavGrid(blocks, at := Pos(x, surface_height(blocks, x, z), z))
        cell = terrain.cell(at)
        is_open = terrain[cell - UP].cube and all(terrain[cell + up].replaceable for up in (0, UP))
        is_dry = not any(terrain[cell + side].water for side in (0, *AROUND))
        if not (is_open and is_dry) or at == body.seen.cell or at in body.memory.unreachable or off_limits(body, at):
            continue
        if not objection(body, terrain, cell - UP) and not any(blocks.find(copper, at, APART - 1)):
            yield at
