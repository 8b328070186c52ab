"""Felling a tree whole, and planting another in its place."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.trips import arrived
from minebrain.ownership.survey import BlockSurvey
from minebrain.ownership.trees import feet_of, joined_logs
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.tidying import take_down_scaffolding
from minebrain.skills.work import break_block, collect_drops, place_block
from minebrain.world import Failure, Pos

MAX_MISSES = 4


def is_tree(body: Body, at: Pos) -> bool:
    """Whether the block is a log that has been found to be a wild tree's."""
    return at in body.memory.trunks and body.memory.trunks[at] == body.blocks.name(at)


def fell(body: Body, at: Pos) -> None:
    """Cut every log of the tree from the bottom up, so that none is left floating. The drops are left lying."""
    wood, survey = str(body.blocks.name(at)), BlockSurvey.of_others(body)
    logs, feet = _one_tree(survey, at)
    misses = 0
    with body.reserving(props=[wood]):  # with no dirt in hand, it climbs on the logs that it has cut
        while logs := [log for log in logs if is_tree(body, log)]:
            here = body.seen.cell
            logs.remove(log := min(logs, key=lambda log: (log.y, math.dist(log, here))))
            if log.y - here.y > 4 and wood not in body.seen.carried:
                collect_drops(body, (wood,), radius=4, enough=lambda: wood in body.seen.carried)
            try:
                break_block(body, log, _stance(body, log))
            except Failure:
                if (misses := misses + 1) >= MAX_MISSES or log in feet:
                    take_down_scaffolding(body, coming_down=True)
                    raise
    take_down_scaffolding(body, coming_down=True)
    _replant(body, wood, feet)


def _one_tree(survey: BlockSurvey, at: Pos) -> tuple[list[Pos], list[Pos]]:
    """The logs that are nearer to this tree's foot than to a neighbour's, and those of its foot."""
    logs = joined_logs(survey, at)
    if not (feet := feet_of(survey, logs)):
        return logs, []

    def foot_of(log: Pos) -> Pos:
        return min(feet, key=lambda foot: (math.dist(foot[::2], log[::2]), foot.y))

    own = [foot for foot in feet if math.dist(foot[::2], foot_of(at)[::2]) < 2]
    return [log for log in logs if foot_of(log) in own], own


def _stance(body: Body, log: Pos) -> PathGoal:
    """From under the trunk if it can, so that the logs fall to it."""
    within = goals.in_reach(log)
    return within if log[::2] == body.seen.cell[::2] and arrived(body, within) else goals.beside(log)


def _replant(body: Body, wood: str, feet: list[Pos]) -> None:
    sapling = BLOCKS.ownership.sapling_of(wood)
    for foot in feet:
        wanted = sapling in body.reserved.items or sapling in body.reserved.gathering
        if sapling in body.seen.carried and not wanted and body.blocks.name(foot.offset(y=-1)) in BLOCKS.support.dirts:
            with suppress(Failure):
                place_block(body, sapling, foot, against=foot.offset(y=-1))
