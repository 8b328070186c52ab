"""Building, casting, mending and lighting a portal. All of them finish a frame, whatever stands of it."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product

from minebrain.body import Body
from minebrain.body.inventory import hold, scaffolding
from minebrain.body.memory import Purpose
from minebrain.body.reservations import Permit
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import support_for
from minebrain.navigation.terrain import UP, NavGrid
from minebrain.navigation.trips import come_up, go_to
from minebrain.rules.knowledge import ITEMS, PORTALS
from minebrain.skills.portals.knowing import MOST_GAPS, LavaPools, remember, spare_corners, why_not_lit
from minebrain.skills.portals.siting import RADIUS, PortalWish, room_for, site_for
from minebrain.skills.searching.exploring import explore
from minebrain.skills.using import fill_bucket
from minebrain.skills.work import break_block, bring_into_sight, collect_drops, place_block, work_at
from minebrain.world import Cause, Failure, Pos, Use
from minebrain.world.portals import PortalFrame

WATER, LAVA = ITEMS.made_with["water"], ITEMS.made_with["lava"]
FARTHEST = 400  # blocks walked in search of a site
SETTLING, DRAINING = 20, 120  # ticks


def can_cast(body: Body) -> bool:
    carried = body.seen.carried
    buckets = sum(carried.get(item, 0) for item in (ITEMS.bucket, WATER, LAVA))
    return body.seen.dimension == "overworld" and WATER in carried and buckets >= sum(PORTALS.casting_kit.values())


def begin_portal(body: Body, wish: PortalWish | None = None) -> PortalFrame:
    """Choose a site and remember it. With too little obsidian, that is beside lava."""
    size = len(PortalFrame(body.seen.cell, "x").rim)
    cast = bool(wish and wish.cast) or body.seen.carried.get(PORTALS.frame, 0) < size
    if cast and not can_cast(body):
        casting = f", or a {WATER} and a {ITEMS.bucket} to cast it" * (body.seen.dimension == "overworld")
        raise _lacks(f"a portal takes {size} {PORTALS.frame}{casting}")
    _igniter(body)
    if cast and not (wish and wish.ordered):
        if pool := body.scratch(LavaPools).nearest(body):
            go_to(body, goals.column(body.blocks, pool.x, pool.z, RADIUS))
        if LAVA not in body.seen.carried:
            fill_bucket(body, "lava")
        wish = None
    elif wish:
        bring_into_sight(body, wish.near)
        if math.dist(wish.near, body.seen.cell) > 2 * RADIUS:
            go_to(body, goals.near(wish.near, RADIUS))
    else:
        come_up(body)

    def look() -> PortalFrame | None:
        return site_for(body, PortalWish(body.seen.cell, cast=cast))

    frame = site_for(body, replace(wish, cast=cast)) if wish else look()
    if not (frame or (wish and wish.ordered)):
        frame = explore(body, "a site", look, sight=RADIUS, limit=FARTHEST)
    if frame is None:
        raise Failure(Cause.NOT_FOUND, "there is no level, dry and free room for a portal there. Name another place")
    remember(body.memory, body.blocks, frame)
    return frame


def finish_portal(body: Body, frame: PortalFrame, *, ordered: bool = False, cast: bool = False) -> None:
    """Fill its gaps, and light it. Only if that is `ordered` may it be inside a build."""
    bring_into_sight(body, frame.corner)
    if frame.is_lit(body.blocks.name):
        return
    if reason := why_not_lit(body, frame, ordered=ordered):
        raise Failure(Cause.PROTECTED, f"the portal at {frame.corner} stays dark: {reason}. Use another", PORTALS.block)
    igniter, gaps = _igniter(body), frame.gaps(body.blocks.name)
    try:
        for at in room_for(frame) if len(gaps) > MOST_GAPS else (*gaps, *frame.inside):
            if at not in frame.rim or at in gaps:
                _clear(body, at)
        for at in spare_corners(body, frame)[: max(len(gaps) - body.seen.carried.get(PORTALS.frame, 0), 0)]:
            with body.reserving(gathering=[PORTALS.frame], permits=[Permit(frozenset([at]))]):
                break_block(body, at)
                collect_drops(body, [PORTALS.frame])
        if gaps and not cast and body.seen.carried.get(PORTALS.frame, 0) >= len(gaps):
            _lay(body, frame, gaps, lambda at: place_block(body, PORTALS.frame, at))
        elif gaps and can_cast(body):
            _cast(body, frame, gaps)
        elif gaps:
            raise _lacks(f"the portal at {frame.corner} lacks {len(gaps)} {PORTALS.frame}")
        _light(body, frame, igniter)
    finally:
        if frame.corner in body.memory.portals or ordered:
            remember(body.memory, body.blocks, frame)


def beside(frame: PortalFrame, sides: tuple[int, ...] = (-1, 1)) -> PathGoal:
    """One step from the inside."""
    spots = {frame.cell(*at) for at in product(range(frame.width), (0, -1), sides)}
    estimates = [goals.near(at).estimate for at in sorted(spots)]

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        return feet.y == frame.corner.y or terrain[terrain.cell(feet) + 2 * UP].free

    return PathGoal(frame.corner, lambda x, y, z: min(estimate(x, y, z) for estimate in estimates), accepts)


def _lacks(message: str) -> Failure:
    return Failure(Cause.MISSING_ITEM, f"{message}. Get that first", PORTALS.frame)


def _igniter(body: Body) -> str:
    if item := next((item for item in PORTALS.igniters if item in body.seen.carried), None):
        return item
    raise Failure(
        Cause.MISSING_ITEM, f"you have no {PORTALS.igniters[0]} to light a portal. Craft it", PORTALS.igniters[0]
    )


def _clear(body: Body, at: Pos) -> None:
    state = body.blocks.state(at)
    if state and state.block.name not in PORTALS.hollow and not (state.fluid and state.replaceable):
        break_block(body, at)


def _fill(body: Body, at: Pos, purpose: Purpose) -> None:
    """With any common block, unless one is there."""
    if not body.blocks.state_at(*at).block.solid:
        kinds = [*scaffolding(body), *(item for item in ITEMS.scaffolding if item in body.seen.carried)]
        if not kinds:
            raise Failure(Cause.MISSING_ITEM, f"a portal takes a few common blocks. Get some {ITEMS.scaffolding[0]}")
        place_block(body, kinds[0], at, purpose)


def _lay(body: Body, frame: PortalFrame, gaps: list[Pos], set_block: Callable[[Pos], None]) -> None:
    """From the bottom up. A corner is filled in a new frame, or where a block has nothing else to rest against."""
    for at in gaps:
        for corner in set(at.neighbours()) & set(frame.corners):
            if support_for(body, corner) and (len(gaps) > MOST_GAPS or not support_for(body, at)) and corner.y <= at.y:
                _fill(body, corner, "kept")
        set_block(at)


def _cast(body: Body, frame: PortalFrame, gaps: list[Pos]) -> None:
    """Against a wall behind it. The water is poured first, so that the lava is never loose."""
    mould = [frame.cell(along, up, -1) for up in range(-1, frame.height + 1) for along in range(-1, frame.width + 1)]
    for at in mould:
        _fill(body, at, "scaffold")
    for at in gaps:
        if LAVA not in body.seen.carried:
            fill_bucket(body, "lava")
        wet = next(cell for cell in (*frame.corners[2:], *frame.inside) if cell in at.neighbours() and cell.y >= at.y)
        for cell in (at, wet):
            _clear(body, cell)
        work_at(body, _pouring_stance(body, frame, at), partial(_pour, body, at, wet))
        body.memory.enter_block(at, PORTALS.frame, "kept")
    body.wait_until(lambda: "water" not in map(body.blocks.name, frame.inside), DRAINING, every=5)
    for at in reversed(mould):
        if at.y >= frame.corner.y and body.memory.purpose_of(at, body.blocks.name(at)) == "scaffold":
            with suppress(Failure):
                break_block(body, at)
    collect_drops(body, ITEMS.scaffolding)


def _pouring_stance(body: Body, frame: PortalFrame, at: Pos) -> PathGoal:
    """From close by, the sides hide the wall behind the top row."""
    terrain, out = NavGrid(body.blocks, at), 2 if at.y >= frame.corner.y + frame.height else 1
    spots = sorted((frame.cell(along, 0, out) for along in range(frame.width)), key=partial(math.dist, at))
    return goals.near(spots[0]) if terrain.has_room(terrain.cell(spots[0])) else beside(frame, (1,))


def _pour(body: Body, at: Pos, wet: Pos) -> None:
    if WATER in body.seen.carried:
        hold(body, WATER)
        body.do(Use(wet))
    try:
        if body.blocks.name(at) != PORTALS.frame:
            hold(body, LAVA)
            body.do(Use(at))
    finally:
        _scoop(body, wet)
    if not body.wait_until(lambda: body.blocks.name(at) == PORTALS.frame, SETTLING):
        raise Failure(Cause.REFUSED, f"the lava at {at} did not turn to {PORTALS.frame}. Mine some instead")


def _scoop(body: Body, at: Pos) -> None:
    """Left there, the water would flood the land. Its current may have pushed the bot out of sight of it."""

    def scoop() -> None:
        hold(body, ITEMS.bucket)
        body.do(Use(at))

    try:
        scoop()
    except Failure:
        work_at(body, goals.in_reach(at), scoop)


def _light(body: Body, frame: PortalFrame, igniter: str) -> None:
    def strike() -> None:
        hold(body, igniter)
        body.do(Use(frame.corner))

    for at in frame.inside:  # the way here may have left a block in it
        _clear(body, at)
    work_at(body, beside(frame), strike)
    if not body.wait_until(lambda: frame.is_lit(body.blocks.name), SETTLING):
        raise Failure(Cause.REFUSED, f"the portal at {frame.corner} would not light. The server may not allow it")
    body.ledger.deeds[f"lit>{frame.corner}"] += 1
