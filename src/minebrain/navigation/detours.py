"""The door, the gate or the way round, where the quickest path would dig or climb."""

import math
from collections.abc import Callable

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.pathfinding import LEG, Movement
from minebrain.navigation.protection import is_settled
from minebrain.navigation.terrain import NavGrid, in_mid_air, surface_height
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Pos

TUNNEL = 4  # blocks dug; in the wild, fewer are only a step cut into a slope
STEPS_PER_DIG = 10  # that are worth walking in the wild
STEPS_NEAR_HOMES = 400
CELLAR = 12  # deeper than this, a path is no walk


def way_round(
    body: Body, start: Pos, goal: PathGoal, moves: list[Movement], walk: Callable[[PathGoal], list[Movement]]
) -> list[Movement] | None:
    """What to do in place of the moves, if anything. `walk` searches for a way that changes nothing."""
    rough = [index for index, move in enumerate(moves) if move.fill or _digs_ground(body, move)]
    short = not gets_there(start, goal, moves)
    if not (rough or short) or _under(body, start) > CELLAR:
        return None
    settled = is_settled(body, moves[rough[0]].to if rough else start)
    digs = sum(len(moves[index].digs) for index in rough)
    if not settled and (digs < TUNNEL or _under(body, start) > 1):
        return None
    on_foot = _is_walked_to(body, goal.towards, CELLAR if settled else 1)
    if not (on_foot or settled):
        return None
    if not on_foot:  # it has to dig or climb in the end, but perhaps not yet
        later = (move.to for move in reversed(moves[rough[0] + 1 :] if rough else []))
        if (past := next((at for at in later if _under(body, at) == 0), None)) is None:
            return None
        goal = goals.near(past, 1)
        if goal.estimate(*start) == 0:
            return None
    detour = walk(goal)
    allowance = STEPS_NEAR_HOMES if settled else digs * STEPS_PER_DIG
    if detour and gets_there(start, goal, detour) and len(detour) <= len(moves) + allowance:
        return detour
    # A hole that leads nowhere is not worth digging beside someone's home.
    return moves[: rough[0]] if settled and on_foot and short and rough and _under(body, start) <= 0 else None


def _under(body: Body, at: Pos) -> int:
    return surface_height(body.blocks, at.x, at.z) - at.y


def _digs_ground(body: Body, move: Movement) -> bool:
    return any(body.blocks.name(at) not in BLOCKS.ownership.leaves for at in move.digs)


def _is_walked_to(body: Body, at: Pos, deepest: int) -> bool:
    grid = NavGrid(body.blocks, at)
    if (block := grid[grid.cell(at)].block) is None:
        return True
    if block.full_cube:
        return -4 <= _under(body, at) <= deepest and grid.open_to_air(grid.cell(at))
    return _under(body, at) <= deepest and not in_mid_air(body.blocks, at)


def gets_there(start: Pos, goal: PathGoal, moves: list[Movement]) -> bool:
    """To the goal, or as far as one leg goes."""
    end = moves[-1].to if moves else start
    return goal.estimate(*end) == 0 or math.dist(end[::2], start[::2]) >= LEG
