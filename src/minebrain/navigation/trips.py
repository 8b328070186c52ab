"""Getting somewhere: plan a leg, follow it, and plan again when the world turns out otherwise."""

import math
from collections.abc import Collection
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig_through, put
from minebrain.navigation.pathfinding import Move, PathFinder
from minebrain.navigation.terrain import SIDES, UP, Terrain, surface_height
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import REACH, Cause, Failure, Pos, Use, Walk, reach_to

BUDGET = 2000  # cells that one search may expand
MAX_SETBACKS = 6  # legs in a row that bring the goal no nearer
MAX_INTERRUPTIONS = 60
SHALLOW = 2  # no deeper than this counts as the surface
# How greedy the search starts: an open way costs about its estimate, and a tunnel ten times as much.
OPEN_WEIGHT, BURIED_WEIGHT = 1.8, 9.0
# Ticks that a block of the way usually takes.
WALKING, TUNNELLING, SINKING, RISING = 4.5, 36.0, 22.0, 36.0


class DoorsToShut(list[Pos]):
    """Those that the bot opened. They outlast a trip, which may be interrupted in a doorway."""


def depth(body: Body, at: Pos) -> int:
    """How far the cell lies under the surface."""
    return max(surface_height(body.blocks, at.x, at.z) - at.y, 0)


def effort(here: Pos, here_depth: int, there: Pos, there_depth: int) -> tuple[float, bool]:
    """The ticks that a trip is likely to take, and whether that is by way of the surface."""
    across, rise = abs(here.x - there.x) + abs(here.z - there.z), there.y - here.y
    direct = across * TUNNELLING + (rise * RISING if rise > 0 else -rise * SINKING)
    overland = here_depth * RISING + (across + abs(rise + there_depth - here_depth)) * WALKING + there_depth * SINKING
    return min(direct, overland), overland < direct


def footing(body: Body, terrain: Terrain) -> Pos:
    """The cell that the bot stands in, also when it is on a slab or hangs over an edge."""
    position, here = body.seen.position, body.seen.cell
    cell = terrain.cell(here)
    if terrain[cell].floor and not terrain[cell].cube:
        return here.offset(y=1)
    if not terrain.holds_up(cell):
        for side in SIDES:
            at = terrain.pos(cell + side)
            overlaps = max(abs(at.x + 0.5 - position.x), abs(at.z + 0.5 - position.z)) < 0.81
            if overlaps and terrain[cell + side].free and terrain[cell + side - UP].floor:
                return at
    return here


def arrived(body: Body, goal: PathGoal) -> bool:
    terrain = Terrain(body.blocks, body.seen.cell)
    return goal.reached(terrain, footing(body, terrain))


def go_to(body: Body, goal: PathGoal, *, budget: int = BUDGET, setbacks: int = MAX_SETBACKS) -> None:
    """Arrive or fail. A small `budget` and few `setbacks` suit a goal that is not worth much."""
    trip = Trip(body, goal, budget, setbacks)
    while trip.advance():
        pass


def come_up(body: Body) -> None:
    """Get to the surface, if the bot is under it."""
    if depth(body, body.seen.cell) > SHALLOW:
        trip = Trip(body, goals.surface(body.blocks, body.seen.cell), setbacks=4)
        trip.may_surface = False
        while trip.advance():
            pass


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
        shunned: Collection[Pos] = (),
    ) -> None:
        self.body, self.goal, self._budget, self._allowance, self._digging = body, goal, budget, setbacks, digging
        self._nearest = self._record = math.inf  # the least estimates: since the last detour, and at an interruption
        self._setbacks = self._interruptions = 0
        self.may_surface = digging  # once, where the way overland is the quicker
        self._shunned = set(shunned)  # cells to keep out of
        self._trouble = "protected blocks, lava, water or a drop are in the way"

    def advance(self, steps: int | None = None) -> bool:
        """Go one leg, or only so many steps of it. False once the goal is reached."""
        body, goal = self.body, self.goal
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
        start = footing(body, Terrain(body.blocks, body.seen.cell))
        here, there = depth(body, start), depth(body, goal.towards)
        across = abs(start.x - goal.towards.x) + abs(start.z - goal.towards.z)
        overland = across > 8 and effort(start, here, goal.towards, there)[1]
        if overland and self.may_surface and here > SHALLOW:
            self.may_surface = False
            come_up(body)
            self._nearest = math.inf
            return
        # Aimed at the goal's height from afar, the search would tunnel through hills and bridge over valleys.
        approach, on_its_level = goals.approaching(goal), max(there, abs(goal.towards.y - start.y)) <= SHALLOW
        if overland and here <= SHALLOW and approach.estimate(*start) and not (on_its_level or self._setbacks):
            goal, there = approach, 0
        weight = BURIED_WEIGHT if max(here, there) > 3 else OPEN_WEIGHT
        search = PathFinder(body, start, self._shunned, digging=self._digging, undermining=self._setbacks > 0)
        # A second search from the same spot looks harder; where it finds nothing either, the chunks may be late.
        moves = search.path(goal, weight, self._budget * (2 if self._setbacks else 1))
        if not moves:
            self._setbacks += 1
            body.wait(10)
            return
        if start[::2] != body.seen.cell[::2]:
            moves.insert(0, Move(start))
        self._follow(start, moves[:steps])

    def _follow(self, start: Pos, moves: list[Move]) -> None:
        body = self.body
        run: list[Pos] = []
        for before, move in zip([start, *(move.to for move in moves)], moves, strict=False):
            door = _is_shut(body, move.to)
            if move.digs or move.fill or door:
                self._walk(run)
                self._prepare(move, door)
            if move.to[::2] != before[::2] or not (move.fill or (move.digs and move.to.y < before.y)):
                run.append(move.to)
            elif body.seen.cell != move.to:
                body.wait(4)
                if body.seen.cell != move.to:
                    return
            if body.scratch(DoorsToShut) and not door:
                self._walk(run)
                _shut_doors(body)
        self._walk(run)

    def _prepare(self, move: Move, door: bool) -> None:
        body, at = self.body, move.to
        try:
            for at in move.digs:
                dig_through(body, at)
            if move.fill:
                at = move.fill
                if not (blocks := scaffolding(body)):
                    raise Failure(Cause.MISSING_ITEM, "there are no spare blocks left to stand on")
                put(body, next(iter(blocks)), at, "scaffold")
            if door:
                body.do(Use(at))
                body.scratch(DoorsToShut).append(at)
        except Failure as failure:
            if failure.cause not in (Cause.OUT_OF_REACH, Cause.MISSING_ITEM):
                self._shunned.add(at)
            raise

    def _walk(self, run: list[Pos]) -> None:
        if not run:
            return
        path = tuple(run)
        run.clear()
        try:
            self.body.do(Walk(path))
        except Failure:
            if self._setbacks:  # the second time, try another way
                here = self.body.seen.cell
                self._shunned.add(path[min(path.index(here) + 1, len(path) - 1)] if here in path else path[0])
            raise


def _is_shut(body: Body, at: Pos) -> bool:
    name = body.blocks.name(at) or ""
    return name in BLOCKS.doors and body.blocks.properties(at).get("open") != "true"


def _shut_doors(body: Body) -> None:
    ajar = body.scratch(DoorsToShut)
    for door in [door for door in ajar if door != body.seen.cell]:
        ajar.remove(door)
        if reach_to(body.seen.position, door) <= REACH and body.blocks.properties(door).get("open") == "true":
            with suppress(Failure):
                body.do(Use(door))
