"""A weighted A* over the blocks, by the moves in `moves.py`.

Costs are ticks. A move is priced when it is queued and checked for safety only when its turn comes, as most never get
one. The search grows greedier the longer it runs, so easy paths are near the shortest and hard ones are still found.
"""

import heapq
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from minebrain.body import Body
from minebrain.body.inventory import Toolbox, scaffolding
from minebrain.navigation.clearance import Preview
from minebrain.navigation.goals import ACROSS, PathGoal
from minebrain.navigation.lava import BRINK, has_lava_sea, is_brink
from minebrain.navigation.moves import ALL_MOVES, COMMON_MOVES, DOOR, NEVER, Cells, PathMove, Stance, Toggle
from minebrain.navigation.protection import off_limits, prohibition, reluctance
from minebrain.navigation.terrain import UP, NavGrid, Voxel
from minebrain.world import Pos
from minebrain.world.collision import SAFE_FALL, SOFT_LANDING

DIG_PAUSE = 5.0
HEALTH_KEPT = 12  # by a bot that is marooned and has to jump
LEG = 64  # blocks; a longer trip is planned a leg at a time
MAX_WEIGHT = 24.0
MAX_DIVE = 16  # moves on one breath, with enough of it left that no reflex turns the bot back
REMEMBERED = 4  # the steps before a step whose digging and opening can matter to it
_CLOSED = -1.0  # the bound of a cell that is expanded or shunned


class Movement(NamedTuple):
    """A step of a path, and what has to be done before it."""

    to: Pos
    digs: tuple[Pos, ...] = ()
    fill: Pos | None = None
    toggles: tuple[Toggle, ...] = ()


StepRule = Callable[[Pos, Movement], bool]  # whether a path may make this step from that cell


@dataclass(slots=True)
class PathNode:
    cell: int
    cost: float  # from the start
    left: float  # the goal's estimate
    digs: Cells = ()
    fill: int = 0
    before: "PathNode | None" = None
    placed: int = 0  # blocks, from the start
    dive: int = 0  # moves since the last breath
    toggles: tuple[Toggle, ...] = ()


# Priority, order, cell, cost so far, estimate, digs, fill, the move, and the node that it starts from.
_Queued = tuple[float, int, int, float, float, Cells, int, PathMove, PathNode]


class _ClearingCosts(dict[Voxel, float]):
    """What it costs to get each kind of block out of the way."""

    def __init__(self, tools: Toolbox | None) -> None:
        self._tools = tools

    def __missing__(self, voxel: Voxel) -> float:
        if voxel.passable:
            price = DOOR / 2 if voxel.hinged else 0.0
        elif self._tools is None or voxel.block is None or voxel.block.hardness is None:
            price = NEVER
        else:
            price = self._tools.choose(voxel.block)[1] + DIG_PAUSE
        self[voxel] = price
        return price


class PathFinder:
    """With `undermining`, sand and gravel may be let down from the side: the way out from under a desert."""

    def __init__(
        self,
        body: Body,
        start: Pos,
        shunned: Collection[Pos] = (),
        *,
        digging: bool = True,
        undermining: bool = False,
        allows: StepRule | None = None,
    ) -> None:
        self._undermining, self._allows = undermining, allows
        self.body = body
        self.start = start
        self.terrain = NavGrid(body.blocks, start)
        self._shunned = {self.terrain.cell(at) for at in shunned if math.dist(at, start) < 4 * LEG}
        self._blocks_to_spare = sum(scaffolding(body).values()) if digging else 0
        prices = _ClearingCosts(Toolbox(body) if digging else None)
        self._stance = Stance(self.terrain, prices, SAFE_FALL)
        self._diggable: dict[int, bool] = {}
        self._dug: set[int] = set()  # on any of the paths so far
        self._marooned, self._may_leap = False, digging

    def path(self, goal: PathGoal, weight: float, budget: int) -> list[Movement]:
        """The way to the goal; or, if that is far or not found, to the most promising cell."""
        terrain, estimate, stance, push = self.terrain, goal.estimate, self._stance, heapq.heappush
        ox, oy, oz = terrain.origin
        sx, _, sz = self.start
        best = PathNode(terrain.cell(self.start), 0.0, estimate(*self.start))
        if terrain[best.cell + UP].water:
            best.dive = -budget  # a bot that is under water already has no choice
        if estimate(*goal.towards) == 0 and all(estimate(*cell) for cell in goal.towards.neighbours()):
            self._diggable[terrain.cell(goal.towards) - UP] = False  # the only floor that will do
        node: PathNode | None = best
        queue: list[_Queued] = []
        # The cost above which a way to a cell is not worth queueing.
        bounds, order = dict.fromkeys(self._shunned, _CLOSED), 0
        wary = has_lava_sea(self.body.blocks)
        patience = 60 + int(min(best.left / ACROSS, LEG))
        for expanded in range(1, budget):
            if node is None:
                if self._may_leap and not self._marooned:  # every safe move is used up, as on a treetop
                    self._marooned = True
                    stance.max_fall += max(int(self.body.seen.health) - HEALTH_KEPT, 0)
                    return self.path(goal, weight, budget)
                break
            cell, left = node.cell, node.left
            bounds[cell] = _CLOSED
            if left == 0 and not terrain[cell].door and goal.accepts(terrain, terrain.pos(cell)):
                return self._movements(node)
            if left < best.left and not terrain[cell].hinged and not terrain[cell + UP].water:
                best = node
                if left and max(abs(ox + (cell & 1023) - sx), abs(oz + (cell >> 10 & 1023) - sz)) >= LEG:
                    break
            if expanded % patience == 0 and weight < MAX_WEIGHT:
                weight *= 1.6
                queue = list(_reweighted(queue, weight, bounds))
                heapq.heapify(queue)
            stance.enter(cell, node.digs, on_own_block=node.fill > 0, can_build=node.placed < self._blocks_to_spare)
            so_far, dry = node.cost, not stance.feet.water
            if wary and not node.fill and is_brink(terrain, cell):
                so_far += BRINK
            for move in COMMON_MOVES if not terrain.has_doors and node.before else ALL_MOVES:
                for to, cost, digs, fill in move.options(stance):
                    if (cost := cost + so_far) <= bounds.get(to, NEVER):
                        if dry and not (digs or fill or terrain.has_shapes or to - UP in self._dug):
                            bounds[to] = cost  # no closer look will refuse this way
                        order -= 1
                        rest = estimate(ox + (to & 1023), oy + (to >> 20), oz + (to >> 10 & 1023))
                        push(queue, (cost + weight * rest, order, to, cost, rest, digs, fill, move, node))
            node = self._next(queue, bounds)
        return self._movements(best)

    def obstacle(self, towards: Pos) -> tuple[Pos, str] | None:
        """After a search: of the blocks that it may not break, the nearest to the goal, and why it may not."""
        terrain, left = self.terrain, math.inf if self._marooned else math.dist(self.start, towards)
        gaps = {cell: math.dist(terrain.pos(cell), towards) for cell, may in self._diggable.items() if not may}
        for cell in sorted(gaps, key=lambda cell: (not terrain[cell].locked, gaps[cell])):
            if gaps[cell] < left and (reason := prohibition(self.body, terrain, cell)):
                return terrain.pos(cell), reason
        return None

    def first_steps(self) -> list[Movement]:
        """Every walk that a path may begin with."""
        start, steps = PathNode(self.terrain.cell(self.start), 0.0, 0.0), []
        self._stance.enter(start.cell, (), on_own_block=False, can_build=self._blocks_to_spare > 0)
        for move in ALL_MOVES:
            for to, cost, digs, fill in move.options(self._stance) if move.walked else ():
                if node := self._next([(0.0, 0, to, cost, 0.0, digs, fill, move, start)], {}):
                    steps += self._movements(node)
        return steps

    def _next(self, queue: list[_Queued], bounds: dict[int, float]) -> PathNode | None:
        """The most promising option that stands up to a closer look."""
        terrain = self.terrain
        while queue:
            priority, order, cell, cost, left, digs, fill, move, before = heapq.heappop(queue)
            if cost > bounds.get(cell, NEVER):
                continue
            if digs:
                digs = tuple([dig for dig in digs if not terrain[dig].passable])
            node = PathNode(cell, cost, left, digs, fill, before, before.placed + (fill > 0))
            if self._allows and not self._allows(terrain.pos(before.cell), self._movement(node)):
                continue
            if (digs or fill or cell - UP in self._dug) and not self._allowed(node, before):
                continue
            # The extra price of a dig is asked only now, and sends it back into the queue: once, marked by its order.
            if digs and order < 0 and (extra := sum(reluctance(self.body, terrain, dig) for dig in digs)):
                heapq.heappush(queue, (priority + extra, -order, cell, cost + extra, left, digs, fill, move, before))
                continue
            if terrain[cell + UP].water:
                node.dive = before.dive + 1
                if node.dive > MAX_DIVE:
                    continue
            if terrain.has_shapes and not self._fits(node, before, move):
                continue
            self._dug.update(digs)
            return node
        return None

    def _movements(self, node: PathNode) -> list[Movement]:
        movements = []
        while node.before:
            movements.append(self._movement(node))
            node = node.before
        return movements[::-1]

    def _movement(self, node: PathNode) -> Movement:
        pos = self.terrain.pos
        return Movement(pos(node.cell), tuple(map(pos, node.digs)), pos(node.fill) if node.fill else None, node.toggles)

    def _allowed(self, node: PathNode, before: PathNode) -> bool:
        """Whether the step's digging and building are safe, and the bot's to do."""
        terrain, digs, fill = self.terrain, node.digs, node.fill
        for cell in digs:
            if (diggable := self._diggable.get(cell)) is None:
                diggable = self._diggable[cell] = not (
                    cell in self._shunned or terrain.danger(cell) or prohibition(self.body, terrain, cell)
                )
            if not diggable:
                return False
            if terrain[cell + UP].falls and cell + UP not in digs and cell + UP != before.cell:
                # Overhead, it is safe only where the move before has let the whole column down.
                overhead = cell == before.cell + 2 * UP and not (
                    terrain[cell].falls and terrain[cell - UP].floor and cell - UP in before.digs
                )
                if overhead or not self._undermining:
                    return False
        if fill:
            return not (fill in self._shunned or off_limits(self.body, terrain.pos(fill)) or terrain[fill - UP].tilled)
        # The blocks are read as they are now, so a floor that this very path digs away has to be ruled out here.
        floor, earlier = node.cell - UP, node.before
        while earlier and floor in self._dug:
            if floor in earlier.digs:
                return False
            earlier = earlier.before
        return True

    def _fits(self, node: PathNode, before: PathNode, move: PathMove) -> bool:
        """Whether the body gets there by the exact shapes, unhurt and trampling nothing. Notes the doors to work."""
        terrain = self.terrain
        if terrain.is_plain(before.cell, node.cell):
            return True
        recent = [node]
        while len(recent) <= REMEMBERED and (earlier := recent[-1].before):
            recent.append(earlier)
        node.toggles = move.toggles(terrain, before.cell, node.cell)
        preview, start, to = Preview(terrain), terrain.pos(before.cell), terrain.pos(node.cell)
        for step in reversed(recent):
            preview.change(step.digs, step.fill, step.toggles)
        # Whatever the bot stands on now, however narrow, it can leave.
        height = start.y if before.before is None and preview.height(start) is None else None
        if move.walked:
            if (by_hand := preview.clear_way(start, to, height)) is None:
                return False
            node.toggles += by_hand
        above, below = preview.height(start), preview.height(to)
        drop = (start.y if above is None else above) - (to.y if below is None else below)
        if terrain[node.cell].water:
            return True
        if terrain[node.cell - UP].tilled and drop > SOFT_LANDING and not self._marooned:
            return False
        return drop <= self._stance.max_fall


def _reweighted(queue: list[_Queued], weight: float, bounds: dict[int, float]) -> Iterator[_Queued]:
    for _, order, cell, cost, left, digs, fill, move, before in queue:
        if cost <= bounds.get(cell, NEVER):
            yield cost + weight * left, order, cell, cost, left, digs, fill, move, before
