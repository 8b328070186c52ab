"""Felling a tree whole, and planting another in its place."""

import math
from contextlib import suppress
from typing import NamedTuple

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.body.memory import note
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.trips import arrived, go_to
from minebrain.ownership.survey import BlockSurvey
from minebrain.ownership.trees import feet_of, joined_logs
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.tidying import CLOSE_BY, take_down_scaffolding
from minebrain.skills.work import break_block, collect_drops, place_block
from minebrain.world import Failure, Pos

MAX_MISSES = 4
OVERHEAD = 5  # the highest block in reach, from the feet
MAX_HALF_CUT = 32


class _Trunk(NamedTuple):
    wood: str
    logs: list[Pos]
    feet: list[Pos]
    replanting: bool


class HalfCutTrees:
    """Those at which the bot was called away, by the log that it cut first."""

    per_dimension = True

    def __init__(self) -> None:
        self.trunks: dict[Pos, _Trunk] = {}


class Stump:
    """Where the tree that was last felled stood."""

    per_dimension = True

    def __init__(self) -> None:
        self.at: Pos | None = None


def is_tree(body: Body, at: Pos) -> bool:
    """Whether the block is a log that has been found to be a wild tree's."""
    return at in body.memory.trunks and body.memory.trunks[at] == body.blocks.name(at)


def fell(body: Body, at: Pos, *, replanting: bool = True) -> None:
    """Cut every log of the tree from the bottom up, so that none is left floating. The drops are left lying."""
    wood, survey = str(body.blocks.name(at)), BlockSurvey.of_others(body)
    logs, feet = _one_tree(survey, at)
    first = min(logs, key=lambda log: (log.y, math.dist(log, body.seen.cell)))
    half_cut = body.scratch(HalfCutTrees).trunks
    # A tree that is taken up again has lost its foot, where the sapling goes.
    earlier = [half_cut.pop(cut) for cut, trunk in list(half_cut.items()) if first in trunk.logs]
    trunk = earlier[0] if earlier else _Trunk(wood, logs, feet, replanting)
    note(half_cut, first, trunk, MAX_HALF_CUT)
    break_block(body, first, goals.beside(first))
    _finish(body, first, trunk)


def finish_half_cut_trees(body: Body) -> None:
    """Fell what is left of those close by, pick up the logs, and go back."""
    half_cut, began = body.scratch(HalfCutTrees).trunks, body.seen.cell
    for first, trunk in list(half_cut.items()):
        if math.dist(first, began) > CLOSE_BY:
            continue
        standing = [is_tree(body, log) for log in trunk.logs]
        if all(standing) or not any(standing):
            half_cut.pop(first, None)
            continue
        with body.errand(), suppress(Failure):
            _finish(body, first, trunk)
            collect_drops(body, (trunk.wood,), radius=6)
            go_to(body, goals.near(began, 1), setbacks=2)


def _finish(body: Body, first: Pos, trunk: _Trunk) -> None:
    wood, logs, feet, replanting = trunk
    # With no dirt in hand, it climbs on the logs that it has cut.
    with body.errand(), body.reserving(props=[wood]):
        _cut_the_rest(body, wood, logs, {foot[::2] for foot in feet})
    body.scratch(HalfCutTrees).trunks.pop(first, None)
    take_down_scaffolding(body, coming_down=True)
    body.scratch(Stump).at = next(iter(feet), first)
    if replanting:
        _replant(body, wood, feet)


def _cut_the_rest(body: Body, wood: str, logs: list[Pos], trunk: set[tuple[int, ...]]) -> None:
    misses, ground = 0, min(log.y for log in logs)
    while misses < MAX_MISSES and (logs := [log for log in logs if is_tree(body, log)]):
        here = body.seen.cell
        logs.remove(log := min(logs, key=lambda log: (log.y, math.dist(log, here))))
        stance = goals.in_reach(log)
        if not arrived(body, stance) and log[::2] in trunk:
            stance = _under(log) if log.y - ground > 1 else goals.beside(log)
        try:
            if log.y - here.y > OVERHEAD and not scaffolding(body):
                collect_drops(body, (wood,), radius=4)
            break_block(body, log, stance)
        except Failure:
            misses += 1
            note(body.memory.unreachable, log, wood)


def _one_tree(survey: BlockSurvey, at: Pos) -> tuple[list[Pos], list[Pos]]:
    """The logs that are nearer to this tree's foot than to a neighbour's, and those of its foot."""
    logs = joined_logs(survey, at)
    if not (feet := feet_of(survey, logs)):
        return logs, []

    def foot_of(log: Pos) -> Pos:
        return min(feet, key=lambda foot: (math.dist(foot[::2], log[::2]), foot.y))

    own = [foot for foot in feet if math.dist(foot[::2], foot_of(at)[::2]) < 2]
    return [log for log in logs if foot_of(log) in own], own


def _under(log: Pos) -> PathGoal:
    """Where the trunk stood: the way up is clear of leaves there, and the logs fall to the bot."""

    def estimate(x: int, y: int, z: int) -> float:
        rise = log.y - y
        return (abs(x - log.x) + abs(z - log.z)) * goals.ACROSS + max(rise - OVERHEAD, 2 - rise, 0) * goals.UPWARD

    return PathGoal(log, estimate, goals.in_reach(log).accepts)


def _replant(body: Body, wood: str, feet: list[Pos]) -> None:
    sapling = BLOCKS.ownership.sapling_of(wood)
    for foot in feet:
        wanted = sapling in body.reserved.items or sapling in body.reserved.gathering
        if sapling in body.seen.carried and not wanted and body.blocks.name(foot.offset(y=-1)) in BLOCKS.support.dirts:
            with suppress(Failure):
                place_block(body, sapling, foot, against=foot.offset(y=-1))
