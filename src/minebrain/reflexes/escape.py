"""Getting out of lava, fire, deep water and blocks, and working free when stuck."""

import math
from contextlib import suppress

from minebrain.body import Body, Reflex
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import Trip, go_to
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import EYE_HEIGHT, Cause, Failure, Observation, Pos, Walk

SHORT_OF_AIR = 120
STUCK_AFTER = 3


def _eyes(seen: Observation) -> Pos:
    x, y, z = seen.position
    return Pos(math.floor(x), math.floor(y + EYE_HEIGHT), math.floor(z))


def _peril(body: Body, seen: Observation) -> str | None:
    if seen.air < SHORT_OF_AIR and body.blocks.name(_eyes(seen)) != "air":
        return "water"
    # The blocks are read only when something hurts, since this is asked at every poll.
    if seen.burning or seen.tick - body.recent.last_hurt < 20:
        if body.blocks.name(seen.cell) in BLOCKS.burning:
            return body.blocks.name(seen.cell)
        if (floor := body.blocks.name(seen.cell.offset(y=-1))) in BLOCKS.hot_floors:
            return floor
        if (block := body.blocks.at(_eyes(seen))) and block.full_cube and not block.name.endswith("_leaves"):
            return block.name
    return None


def _escape(body: Body) -> str:
    peril, start = _peril(body, body.seen), body.seen.cell
    if peril == "water":
        breathing = PathGoal(start, lambda x, y, z: 0, lambda terrain, feet: not terrain[terrain.cell(feet) + UP].water)
        try:
            go_to(body, breathing, budget=1500, setbacks=2)
        except Failure:
            return _break_out(body)  # there is no breath for another search
        body.wait_until(lambda: body.seen.air >= 2 * SHORT_OF_AIR, 60, every=10)
        return "came up for air"
    if peril in BLOCKS.burning + BLOCKS.hot_floors:
        _wade_out(body)
    else:
        with suppress(Failure):
            _step_aside(body)
        for at in [_eyes(body.seen), body.seen.cell] * 8:  # more may fall in
            if (block := body.blocks.at(at)) and block.full_cube:
                dig(body, at)
    if _peril(body, body.seen):
        raise Failure(Cause.BLOCKED, f"the bot is still in the {peril}")
    return f"got out of the {peril} at {start}"


def _break_out(body: Body) -> str:
    """Straight up, through whatever is overhead."""
    body.wait(20)  # a swimmer floats up to it
    lid = _eyes(body.seen).offset(y=1)
    if not (block := body.blocks.at(lid)) or not block.solid:
        raise Failure(Cause.NO_PATH, "there is no way out overhead either")
    dig(body, lid)
    return f"found no way out, and broke the {block.name} overhead"


def _wade_out(body: Body) -> None:
    """The shortest way out, through the lava that the pathfinder never enters."""
    terrain = NavGrid(body.blocks, body.seen.cell)
    paths, reached = [[terrain.cell(body.seen.cell)]], set()
    for path in paths:
        cell = path[-1]
        if terrain[cell].free and terrain.holds_up(cell):
            body.do(Walk(tuple(map(terrain.pos, path[1:]))))
            return
        hot = (floor := terrain[cell - UP].block) and floor.name in BLOCKS.hot_floors
        if not (terrain[cell].lava or hot) and len(path) > 1:
            continue
        steps = [UP] if terrain[cell + UP].lava else [side + UP * terrain[cell + side].floor for side in SIDES]
        for to in (cell + step for step in steps):
            if len(path) < 12 and to not in reached and all(terrain[c].free or terrain[c].lava for c in (to, to + UP)):
                reached.add(to)
                paths.append([*path, to])


def _step_aside(body: Body) -> None:
    terrain = NavGrid(body.blocks, body.seen.cell)
    for to in (terrain.cell(body.seen.cell) + side for side in SIDES):
        if terrain[to].free and terrain[to + UP].free and terrain.holds_up(to):
            body.do(Walk((terrain.pos(to),)))
            return


def _unstick(body: Body) -> str:
    start, body.recent.stalls = body.seen.cell, 0
    for at in (start.offset(y=1), start):
        if (block := body.blocks.at(at)) and not block.replaceable:
            with suppress(Failure):
                dig(body, at)
    with suppress(Failure):
        body.do(Walk(()))
    trip = Trip(body, goals.away_from(start, 2), budget=200, setbacks=3)
    while trip.advance():
        body.recent.stalls = 0
    return f"was stuck at {start} and worked free"


ESCAPE = Reflex("escape", _peril, _escape, "getting out of danger", rest=4, instead=_break_out)
UNSTICK = Reflex(
    "unstick",
    lambda body, seen: body.recent.stalls >= STUCK_AFTER,
    _unstick,
    "working free",
    progress=lambda body: body.seen.cell,
)
