"""About how many ticks a route takes: good enough to share out work, and no more."""

import math

from minebrain.rules import Rules
from minebrain.solver.investing import FURNACE_AT_HAND, SMELT_TICKS, WOOD_SHARE, furnaces_that_pay
from minebrain.solver.prices import COMMON_DISTANCE
from minebrain.solver.route import Route, Situation, Step
from minebrain.solver.terrain import distance_to, seam_of

WALK = 5  # ticks a block
_CRAFT, _FETCH_A_DROP, _TUNNEL, _KILL, _OTHER = 12, 16, 16, 150, 100


def ticks_for(rules: Rules, route: Route, situation: Situation) -> float:
    if not route.possible:
        return math.inf
    held, ticks = set(situation.have), 0.0
    for step in route.steps:
        ticks += _ticks_of(rules, step, situation, held)
        held.add(step.item)
    return ticks


def _ticks_of(rules: Rules, step: Step, situation: Situation, held: set[str]) -> float:
    if step.fuel:
        furnaces = furnaces_that_pay(step.count, FURNACE_AT_HAND, WOOD_SHARE)
        return math.ceil(step.count / furnaces) * SMELT_TICKS + furnaces * FURNACE_AT_HAND
    if not step.source:
        return _CRAFT if step.uses else _OTHER
    distance = distance_to(step.source, situation.near)
    seam = seam_of(rules, step.source)
    if seam:
        trip = seam.digs_to_find(step.times, situation.y, distance) * _TUNNEL
    else:
        trip = round((COMMON_DISTANCE if distance is None else distance) * WALK)
    if step.source not in rules.blocks:
        return trip + step.times * _KILL
    if rules.blocks[step.source].hardness is None:  # water is scooped
        return trip + step.times * _FETCH_A_DROP
    dig = min(rules.dig_ticks(step.source, tool) for tool in (None, *(item for item in held if item in rules.items)))
    return trip + step.times * (dig + _FETCH_A_DROP)
