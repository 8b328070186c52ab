"""Going to another dimension."""

import math
from contextlib import suppress
from dataclasses import replace

from minebrain.body import Body
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import PORTALS
from minebrain.skills.portals.knowing import best_portal, look_for_portals, remember
from minebrain.skills.portals.making import begin_portal, beside, finish_portal
from minebrain.skills.seeking import find_player, player_in_sight
from minebrain.skills.stations import pack_up
from minebrain.skills.work import bring_into_sight
from minebrain.world import Cause, Entity, Failure, Pos, Walk
from minebrain.world.portals import PortalFrame, frame_about

MAX_TRIES = 8
PATIENCE = 3 * PORTALS.wait
LOADING = 600  # ticks for a server to send the far side
LONGEST_BRIDGE, WAYPOINTS = 48, 12  # blocks of its own that the bot retraces to a portal, and by so many spots
ON_THEIR_HEELS = 24  # blocks from where a player was last seen to a portal that they may have taken


def why_not_there(here: str, there: str) -> str | None:
    """Why the bot cannot get from one dimension to another."""
    if there == here or ((link := PORTALS.links.get(here)) and link.to == there):
        return None
    beyond = there if there not in PORTALS.links else here
    return f"I do not travel to or from {PORTALS.name_of(beyond)}"


def travel(body: Body, dimension: str) -> None:
    """By the best portal that is known, mended if need be, or by a new one of what is carried."""
    if reason := why_not_there(body.seen.dimension, dimension):
        raise Failure(Cause.REFUSED, f"{reason}. Do without", dimension)
    dead = 0
    for _ in range(MAX_TRIES):
        if body.seen.dimension == dimension:
            return
        known = best_portal(body)
        frame = known.frame if known else begin_portal(body)
        if not body.blocks.at(frame.corner):  # it is chosen again once it is seen
            bring_into_sight(body, frame.corner)
            continue
        try:
            if known and known.leads_to and not known.lit:
                _approach(body, frame)
            finish_portal(body, frame)
        except Failure as failure:
            if failure.cause in (Cause.PROTECTED, Cause.BLOCKED, Cause.UNDONE) and dimension != "overworld":
                body.memory.portals.pop(frame.corner, None)  # so that the next try is at another site
            raise
        if not _go_through(body, frame) and (dead := dead + 1) > 1:
            raise Failure(Cause.REFUSED, f"the portal at {frame.corner} leads nowhere. The Nether may be switched off")
    if body.seen.dimension != dimension:
        raise Failure(Cause.TIMED_OUT, "the bot was kept from standing in the portal. Make it safe there first")


def step_out_of_portal(body: Body) -> None:
    """Whoever stays in one is carried off, or is in the way."""
    if body.blocks.name(here := body.seen.cell) == PORTALS.block and (frame := frame_about(body.blocks.name, here)):
        with suppress(Failure), body.errand():
            go_to(body, beside(frame))


def find_player_anywhere(body: Body, name: str) -> Entity:
    """Where they were last seen; and if that is by a portal and they are gone, on its other side."""
    if (last := body.memory.last_saw(name)) and not player_in_sight(body, name):
        travel(body, last.dimension)
    try:
        return find_player(body, name)
    except Failure:
        look_for_portals(body)
        lit = (known.frame for known in body.memory.portals.values() if known.lit)
        frame = next((frame for frame in lit if last and math.dist(frame.corner, last.pos) <= ON_THEIR_HEELS), None)
        if not (frame and last):
            raise
    _go_through(body, frame)
    player = find_player(body, name)
    body.memory.enter_player(name, player.position.cell)
    return player


def _go_through(body: Body, frame: PortalFrame) -> bool:
    """False if the bot stood in it long enough, and nothing happened."""
    memory, dimension = body.memory, body.seen.dimension
    pack_up(body)
    _approach(body, frame)
    body.wait(PORTALS.cooldown)
    if (here := body.seen.cell) not in (fronts := _fronts(frame)):
        return True
    with suppress(Interrupted, Failure):
        body.do(Walk((fronts[here],)))

    def is_over() -> bool:
        return body.seen.dimension != dimension or body.blocks.name(body.seen.cell) != PORTALS.block

    if not body.wait_until(is_over, PATIENCE, every=5):
        step_out_of_portal(body)
        return False
    body.wait_until(lambda: body.seen.dimension != dimension, 4)
    if body.seen.dimension != dimension:
        body.wait_until(lambda: frame_about(body.blocks.name, body.seen.cell) is not None, LOADING)
        if end := frame_about(body.blocks.name, body.seen.cell):
            far = remember(body.memory, body.blocks, end)
            body.memory.portals[end.corner] = replace(far, leads_to=frame.corner)
            memory.portals[frame.corner] = replace(memory.portals[frame.corner], leads_to=end.corner)
        step_out_of_portal(body)
    return True


def _approach(body: Body, frame: PortalFrame) -> None:
    """One that hangs in the air cannot be got at from above, so it is by the bridge on which the bot left it."""
    hangs = not any(body.blocks.state_at(*frame.cell(along, -2)).block.solid for along in range(frame.width))
    own = (at.offset(y=1) for at, (_, purpose) in body.memory.placed.items() if purpose == "scaffold")
    bridge = [at for at in own if at.y == frame.corner.y and math.dist(at, frame.corner) <= LONGEST_BRIDGE]
    if hangs and bridge and abs(body.seen.cell.y - frame.corner.y) > 1:
        with suppress(Failure):
            go_to(body, goals.near(max(bridge, key=lambda at: math.dist(at, frame.corner)), 1))
    try:
        go_to(body, beside(frame))
    except Failure:
        for at in reversed(bridge[:: max(len(bridge) // WAYPOINTS, 1)]):
            with suppress(Failure):
                go_to(body, goals.near(at, 1), setbacks=2)
        go_to(body, beside(frame))


def _fronts(frame: PortalFrame) -> dict[Pos, Pos]:
    """The cell of the portal that each cell beside it leads into."""
    steps = ((along, up, out) for along in range(frame.width) for up in (0, -1) for out in (-1, 1))
    return {frame.cell(along, up, out): frame.cell(along, 0) for along, up, out in steps}
