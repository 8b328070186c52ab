"""Getting somewhere: plan a leg, follow it, and plan again when the world turns out otherwise."""

import math
from contextlib import suppress
from functools import partial
from itertools import product

from minebrain.body import Body
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.cavern import AHEAD, SQUARE, way_across, way_down
from minebrain.navigation.detours import way_round
from minebrain.navigation.following import PathFollower, footing
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.pathfinding import LEG, Movement, PathFinder, StepRule
from minebrain.navigation.protection import SOMEONES, prohibition
from minebrain.navigation.terrain import NavGrid, surface_height
from minebrain.navigation.traces import Traces
from minebrain.world import Cause, Failure, Pos

BUDGET = 2000  # cells that one search may expand
MAX_SETBACKS = 6  # legs in a row that bring the goal no nearer
MAX_INTERRUPTIONS = 60
MAX_ASCENTS = 4  # in a row that bring the goal no nearer
ROUNDABOUT = 4  # times the budget, for a way that digs nothing
A_STOREY = 4
PIT = 8  # blocks from its foot to its rim
A_FEW_STROKES = 8  # for which no boat is thought of
SHALLOW = 2  # no deeper than this counts as the surface
# How greedy the search starts: an open way costs about its estimate, and a tunnel ten times as much.
OPEN_WEIGHT, BURIED_WEIGHT = 1.8, 9.0
# Ticks that a block of the way usually takes.
WALKING, TUNNELLING, SINKING, RISING = 4.5, 36.0, 22.0, 36.0


def depth(body: Body, at: Pos) -> int:
    """How far the cell lies under the surface."""
    return max(surface_height(body.blocks, at.x, at.z) - at.y, 0)


def effort(here: Pos, here_depth: int, there: Pos, there_depth: int) -> tuple[float, bool]:
    """The ticks that a trip is likely to take, and whether that is by way of the surface."""
    across, rise = abs(here.x - there.x) + abs(here.z - there.z), there.y - here.y
    direct = across * TUNNELLING + (rise * RISING if rise > 0 else -rise * SINKING)
    overland = here_depth * RISING + (across + abs(rise + there_depth - here_depth)) * WALKING + there_depth * SINKING
    return min(direct, overland), overland < direct


def arrived(body: Body, goal: PathGoal) -> bool:
    terrain = NavGrid(body.blocks, body.seen.cell)
    return goal.reached(terrain, footing(body, terrain))


def go_to(
    body: Body,
    goal: PathGoal,
    *,
    budget: int = BUDGET,
    setbacks: int = MAX_SETBACKS,
    digging: bool = True,
    allows: StepRule | None = None,
) -> None:
    """Arrive or fail. A small `budget` and few `setbacks` suit a goal that is not worth much."""
    trip = Trip(body, goal, budget, setbacks, digging=digging, allows=allows)
    while trip.advance():
        pass


def come_up(body: Body) -> None:
    """Get to the surface, if the bot is under it."""
    if depth(body, body.seen.cell) > SHALLOW:
        _ascend(body, goals.surface(body.blocks, body.seen.cell))


def _ascend(body: Body, goal: PathGoal) -> None:
    trip = Trip(body, goal, setbacks=4)
    trip.ascents = 0
    while trip.advance():
        pass


def _rim_above(body: Body, at: Pos) -> Pos | None:
    """The foot of an open shaft or a ravine is under the sky, but as deep as any mine."""
    rims = []
    for x, z in product((at.x - 3, at.x + 3), (at.z - 3, at.z + 3)):
        rims.append(Pos(x, surface_height(body.blocks, x, z), z))
        if rims[-1].y - at.y < PIT:
            return None
    return min(rims, key=lambda rim: rim.y)


def _cover_of(body: Body, at: Pos) -> tuple[Pos, str] | None:
    """If blocks that may not be broken shut the cell in on every side: the one on top, and why."""
    terrain, covers = NavGrid(body.blocks, at), []
    for side in at.neighbours():
        voxel = terrain[cell := terrain.cell(side)]
        shuts = voxel.cube or (voxel.low and side.y > at.y)
        if not (shuts and (reason := prohibition(body, terrain, cell))):
            return None
        covers.append((side, reason))
    return max(covers, key=lambda cover: cover[0].y)


class Trip:
    """A way to a goal, a leg at a time, for callers that look about between legs."""

    def __init__(
        self,
        body: Body,
        goal: PathGoal,
        budget: int = BUDGET,
        setbacks: int = MAX_SETBACKS,
        *,
        digging: bool = True,
        allows: StepRule | None = None,
    ) -> None:
        self.body, self.goal, self._budget, self._allowance, self._digging = body, goal, budget, setbacks, digging
        self._nearest = self._record = math.inf  # the least estimates: since the last detour, and at an interruption
        self._setbacks = self._interruptions = 0
        self.ascents = MAX_ASCENTS * digging  # that are left to try, where the way overland is the quicker
        self._surfaced_at = math.inf  # how far from the goal the last was made
        self._shaft: Pos | None = None  # the foot of the wall by which it is leaving a ledge
        self._by_shore, self._surprises, self._descents = math.inf, 0, 2 * MAX_SETBACKS
        self._allows = allows
        self._shunned: set[Pos] = set()  # where the way turned out to be barred
        self._trouble = "protected blocks, lava, water or a drop are in the way"

    def advance(self, steps: int | None = None) -> bool:
        """Go one leg, or only so many steps of it. False once the goal is reached."""
        body, goal = self.body, self.goal
        with suppress(Interrupted):
            body.scratch(Traces).put_right(body, goal.towards)
        if arrived(body, goal):
            return False
        if self._setbacks >= self._allowance or self._interruptions > MAX_INTERRUPTIONS:
            message = f"found no way from {body.seen.cell} to {goal.towards}: {self._trouble}. Try another place"
            raise Failure(Cause.NO_PATH, message)
        self._nearest = min(self._nearest, goal.estimate(*body.seen.cell))
        body.before_leaving_for(goal.towards)
        try:
            self._leg(steps)
        except Interrupted as interruption:
            left = goal.estimate(*body.seen.cell)
            self._interruptions = 0 if left < self._record else self._interruptions + 1
            self._record = min(self._record, left)
            self._trouble, self._nearest = str(interruption), math.inf
            return True
        except Failure as failure:
            self._trouble = str(failure)
        self._setbacks = 0 if goal.estimate(*body.seen.cell) < self._nearest else self._setbacks + 1
        return True

    def _leg(self, steps: int | None) -> None:
        body, goal = self.body, self.goal
        start = footing(body, NavGrid(body.blocks, body.seen.cell))
        here, there = depth(body, start), depth(body, goal.towards)
        across = abs(start.x - goal.towards.x) + abs(start.z - goal.towards.z)
        rim = _rim_above(body, start) if across > LEG // 2 and here <= SHALLOW and self.ascents else None
        here = rim.y - start.y if rim else here
        overland = across > 8 and effort(start, here, goal.towards, there)[1]
        if overland and self.ascents and here > SHALLOW:
            # A cave or a fall may take it under again, so each stretch of the way earns another ascent.
            self.ascents -= across > self._surfaced_at - LEG // 2
            self._surfaced_at, self._nearest = across, math.inf
            _ascend(body, goals.near(rim, 2) if rim else goals.surface(body.blocks, start))
            return
        if across > LEG // 2 and body.blocks.facts.roof and (stage := self._next_stage(start)):
            goal, there, overland = stage, 0, False
        # Aimed at the goal's height from afar, the search would tunnel through hills and bridge over valleys.
        approach, on_its_level = goals.approaching(goal), max(there, abs(goal.towards.y - start.y)) <= SHALLOW
        if overland and here <= SHALLOW and approach.estimate(*start) and not (on_its_level or self._setbacks):
            goal, there = approach, 0
        weight = BURIED_WEIGHT if max(here, there) > 3 else OPEN_WEIGHT
        search = PathFinder(
            body, start, self._shunned, digging=self._digging, undermining=self._setbacks > 0, allows=self._allows
        )
        # A second search from the same spot looks harder; where it finds nothing either, the chunks may be late.
        moves = search.path(goal, weight, self._budget * (2 if self._setbacks else 1))
        if self._digging and (detour := self._detour(start, goal, moves)) is not None:
            moves, steps = detour, None  # broken off, a way round would look like a setback
        if not moves:
            self._name_obstacle(search)
            self._setbacks += 1
            body.wait(10)
            return
        strokes = [move.to for move in moves if search.terrain[search.terrain.cell(move.to)].water]
        if len(strokes) > A_FEW_STROKES and body.takes_a_boat(strokes, self.goal.towards):
            self._nearest = math.inf
            return
        if start[::2] != body.seen.cell[::2]:
            moves.insert(0, Movement(start))
        self._follow(start, moves[:steps])

    def _next_stage(self, start: Pos) -> PathGoal | None:
        """The way round a sea may lead away from the goal, and is no setback for that."""
        if self._descents and not self._shaft and (wall := way_down(self.body, start, self.goal.towards)):
            self._descents, self._nearest = self._descents - 1, math.inf
            self._shaft = wall
        if shaft := self._shaft:
            if start[::2] != shaft[::2]:
                self._shaft = shaft if self._descents and not self._setbacks else None
                return goals.column(self.body.blocks, shaft.x, shaft.z)
            self._shaft, self._nearest = None, math.inf
            return goals.near(shaft)
        if len(way := way_across(self.body, start, self.goal.towards)) <= AHEAD + 1:
            return None
        if (left := way[-1].cost) < self._by_shore:
            self._by_shore, self._nearest = left, math.inf
        elif left > self._by_shore + LEG // 2 and self._surprises < MAX_SETBACKS:  # more of the sea came into sight
            self._by_shore, self._surprises = left, self._surprises + 1
        return goals.about(way[AHEAD].at, SQUARE // 2)

    def _name_obstacle(self, search: PathFinder) -> None:
        body, target = self.body, self.goal.towards
        if cover := _cover_of(body, target):
            self._setbacks = self._allowance  # no other way in will be found
        if found := cover or search.obstacle(target):
            at, reason = found
            block, remedy = f"{body.blocks.name(at)} at {at}", f'an owner can say "break {at.x} {at.y} {at.z}"'
            what = f"someone's {block} ({remedy})" if reason in SOMEONES else f"the {block}, and {reason}"
            self._trouble = f"the way is barred by {what}"

    def _detour(self, start: Pos, goal: PathGoal, moves: list[Movement]) -> list[Movement] | None:
        """Stairs to a high place are close by, or there are none."""
        climbs = goal.towards.y - start.y > A_STOREY and not any(move.digs for move in moves)
        return way_round(self.body, start, goal, moves, partial(self._walk, start, budgets=1 if climbs else ROUNDABOUT))

    def _walk(self, start: Pos, goal: PathGoal, budgets: int) -> list[Movement]:
        search = PathFinder(self.body, start, self._shunned, digging=False, allows=self._allows)
        return search.path(goal, OPEN_WEIGHT, self._budget * budgets)

    def _follow(self, start: Pos, moves: list[Movement]) -> None:
        body, traces = self.body, self.body.scratch(Traces)
        follower = PathFollower(body, self._shunned, retrying=self._setbacks > 0)
        traces.enter(body, moves)
        while moves:
            count = len(moves) if body.on_errand else traces.next_stop(start, moves)
            follower.follow(start, moves[:count])
            start, moves = moves[count - 1].to, moves[count:]
            if body.seen.cell != start:
                return
            if moves:
                traces.put_right(body, self.goal.towards, [move.to for move in moves])
