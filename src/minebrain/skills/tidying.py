"""Taking down the pillars and bridges that a job has left standing."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.traces import Traces, groups_of
from minebrain.navigation.trips import arrived, go_to
from minebrain.skills.work import break_block, collect_drops
from minebrain.world import Failure, Pos

CLOSE_BY = 24
STEP_DOWN = 3  # a pillar with its foot farther down than this is the bot's way back


def take_down_scaffolding(body: Body, *, coming_down: bool = False) -> None:
    """All that stands in the open close by. Unless it is `coming_down`, the bot ends where it began."""
    traces, began = body.scratch(Traces), body.seen.cell
    if not traces.props:
        return
    traces.props = dict.fromkeys(traces.standing(body))
    left_alone: set[Pos] = set()
    for group in groups_of(list(traces.props)):
        under_foot = began.offset(y=-1) in group
        needed = not coming_down if under_foot else min(at.y for at in group) < began.y - STEP_DOWN
        if needed or min(math.dist(at, began) for at in group) > CLOSE_BY:
            left_alone.update(group)
    items: set[str] = set()
    with body.errand():
        for _ in range(3 * len(traces.props)):  # it may take a second pillar to reach the top of the first
            if not (props := [at for at in traces.standing(body) if at not in left_alone]):
                break
            here = body.seen.cell
            # The last placed goes first, which keeps the way back whole. What is at hand overhead cannot be on it.
            at_hand = (at for at in reversed(props) if at.y >= here.y and arrived(body, goals.in_reach(at)))
            at = next(at_hand, props[-1])
            sinks = at == here.offset(y=-1) and arrived(body, goals.beside(at))
            items.add(str(body.blocks.name(at)))
            with suppress(Failure):
                break_block(body, at, goals.beside(at) if sinks else None)
            traces.props.pop(at, None)
        if items:
            with suppress(Failure):
                collect_drops(body, items, radius=3)
                if not coming_down:
                    go_to(body, goals.near(began, 1), setbacks=2)
