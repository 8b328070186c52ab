"""A weighted A* over the blocks, which walks, swims, climbs, opens doors, digs and builds.

Costs are ticks. A move is priced when it is queued and checked for safety only when its turn comes, as most never get
one. The search grows greedier the longer it runs, so easy paths are near the shortest and hard ones are still found.
"""

import heapq
import math
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from minebrain.body import Body
from minebrain.body.inventory import Toolbox, scaffolding
from minebrain.body.refusals import server_forbids
from minebrain.navigation.goals import ACROSS, PathGoal
from minebrain.navigation.protection import bears_a_building, off_limits, prohibition
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.world import Pos

DIAGONAL, JUMP, FALL, CLIMB, SWIM, DIVE, DOOR, PLACE, DIG_PAUSE = 5.1, 8.0, 2.5, 8.0, 10.0, 30.0, 12.0, 16.0, 5.0
# Where the server has undone digs, and under the bot's own buildings. Barred from these, it could be walled in.
LAST_RESORT = 2000.0
SAFE_FALL, FALL_INTO_WATER = 3, 16
HEALTH_KEPT = 12  # by a bot that is marooned and has to jump
LEG = 64  # blocks; a longer trip is planned a leg at a time
MAX_WEIGHT = 24.0
NEVER = math.inf
_CORNERS = ((0, 2), (0, 3), (1, 2), (1, 3))  # pairs of SIDES

Digs = tuple[int, ...]
# The cell reached, the cost, the cells that must be free, and the cell to fill first or 0.
Option = tuple[int, float, Digs, int]


class Movement(NamedTuple):
    to: Pos
    digs: tuple[Pos, ...] = ()
    fill: Pos | None = None


class _MoveCosts(dict[int, float]):
    """What it costs to make each cell free."""

    def __init__(self, body: Body, terrain: NavGrid, tools: Toolbox | None) -> None:
        self._body, self._terrain, self._tools = body, terrain, tools

    def __missing__(self, cell: int) -> float:
        voxel = self._terrain[cell]
        if voxel.free:
            price = 0.0
        elif self._tools is None or voxel.block is None or voxel.block.hardness is None:
            price = NEVER
        else:
            price = self._tools.choose(voxel.block)[1] + DIG_PAUSE
            if self._body.memory.undone or self._body.memory.grounds:
                at = self._terrain.pos(cell)
                price += LAST_RESORT * (server_forbids(self._body.memory, at) or bears_a_building(self._body, at))
        self[cell] = price
        return price


class PathFinder:
    """With `undermining`, sand and gravel may be let down from the side: the way out from under a desert."""

    def __init__(
        self, body: Body, start: Pos, shunned: Collection[Pos] = (), *, digging: bool = True, undermining: bool = False
    ) -> None:
        self._undermining = undermining
        self.body = body
        self.start = start
        self.terrain = NavGrid(body.blocks, start)
        self._shunned = {self.terrain.cell(at) for at in shunned if math.dist(at, start) < 4 * LEG}
        self._blocks_to_spare = sum(scaffolding(body).values()) if digging else 0
        self._prices = _MoveCosts(body, self.terrain, Toolbox(body) if digging else None)
        self._diggable: dict[int, bool] = {}
        self._dug: set[int] = set()  # on any of the paths so far
        self._fall = SAFE_FALL
        self._worst_fall = SAFE_FALL + max(int(body.seen.health) - HEALTH_KEPT, 0) * digging

    def path(self, goal: PathGoal, weight: float, budget: int) -> list[Movement]:
        """The way to the goal; or, if that is far or not found, to the most promising cell."""
        terrain, estimate = self.terrain, goal.estimate
        ox, oy, oz = terrain.origin
        sx, _, sz = self.start
        left = estimate(*self.start)
        # Priority, order, cell, cost so far, estimate, blocks placed, digs, fill, and the node before.
        best: tuple[Any, ...] = (0.0, 0, terrain.cell(self.start), 0.0, left, 0, (), 0, None)
        queue, done, order = [best], set(self._shunned) - {best[2]}, 0
        dug = self._dug
        patience = 60 + int(min(left / ACROSS, LEG))
        for expanded in range(1, budget):
            while queue:
                node = heapq.heappop(queue)
                if node[2] not in done and (not (node[6] or node[7] or node[2] - UP in dug) or self._allowed(node)):
                    break
            else:
                if self._fall < self._worst_fall:  # every safe move is used up, as on a treetop
                    self._fall = self._worst_fall
                    return self.path(goal, weight, budget)
                break
            _, _, cell, cost, left, placed, digs, fill, _ = node
            done.add(cell)
            dug.update(digs)
            if left == 0 and not terrain[cell].door and goal.accepts(terrain, terrain.pos(cell)):
                return self._moves(node)
            if left < best[4] and not terrain[cell].door and not terrain[cell + UP].water:
                best = node
                if left and max(abs(ox + (cell & 1023) - sx), abs(oz + (cell >> 10 & 1023) - sz)) >= LEG:
                    break
            if expanded % patience == 0 and weight < MAX_WEIGHT:
                weight *= 1.6
                queue = [(entry[3] + weight * entry[4], *entry[1:]) for entry in queue if entry[2] not in done]
                heapq.heapify(queue)
            for to, price, digs, fills in self._options(cell, bool(fill), placed < self._blocks_to_spare):
                if to not in done:
                    order -= 1
                    price += cost
                    rest = estimate(ox + (to & 1023), oy + (to >> 20), oz + (to >> 10 & 1023))
                    entry = (price + weight * rest, order, to, price, rest, placed + bool(fills), digs, fills, node)
                    heapq.heappush(queue, entry)
        return self._moves(best)

    def _moves(self, node: tuple[Any, ...]) -> list[Movement]:
        pos, moves = self.terrain.pos, []
        while node[8] is not None:
            digs = tuple(pos(cell) for cell in node[6] if self._prices[cell])
            moves.append(Movement(pos(node[2]), digs, pos(node[7]) if node[7] else None))
            node = node[8]
        return moves[::-1]

    def _options(self, cell: int, on_own_block: bool, can_build: bool) -> Iterator[Option]:
        terrain, prices = self.terrain, self._prices
        feet, below, head = terrain[cell], terrain[cell - UP], terrain[cell + UP]
        standing = below.floor or on_own_block
        pace = (DIVE if head.water else SWIM) if feet.water else ACROSS
        slowness = (1 if standing else 5) * (5 if head.water else 1)
        over = cell + 2 * UP
        overhead = prices[over]
        level = []
        for side in SIDES:
            to = cell + side
            low, up = terrain[to], to + UP
            level.append(not (price := prices[to] + prices[up]))
            if low.door and (terrain[up].door or terrain[up].free):
                yield to, pace + DOOR, (), 0
                continue
            if low.floor and not feet.door and (climb := overhead + prices[up] + prices[over + side]) < NEVER:
                yield up, JUMP + pace - ACROSS + climb * slowness, (over, over + side, up) if climb else (), 0
            if price == NEVER:
                continue
            digs = (up, to) if price else ()
            price = pace + price * slowness
            under = terrain[to - UP]
            if under.floor or low.water or low.ladder:
                yield to, price, digs, 0
                continue
            if landing := self._landing(to - UP):
                yield landing, price + FALL * ((to - landing) >> 20), digs, 0
            if can_build and standing and under.free and under.block and under.block.replaceable:
                yield to, price + PLACE * 2, digs, to - UP
        for first, second in _CORNERS:
            if level[first] and level[second] and not feet.door:
                to = cell + SIDES[first] + SIDES[second]
                if terrain[to].free and terrain[to + UP].free and (terrain[to - UP].floor or terrain[to].water):
                    corners = terrain[cell + SIDES[first] - UP], terrain[cell + SIDES[second] - UP]
                    if all(corner.floor or corner.free for corner in corners):
                        yield to, pace * DIAGONAL / ACROSS, (), 0
        if (feet.water and head.water) or (feet.ladder and head.ladder):
            if overhead < NEVER:
                yield cell + UP, CLIMB + overhead * slowness, (over,) if overhead else (), 0
        elif can_build and standing and overhead < NEVER and not (feet.water or feet.ladder or feet.door):
            yield cell + UP, PLACE + overhead, (over,) if overhead else (), cell
        if on_own_block:
            return
        if below.ladder or (below.water and feet.water):
            yield cell - UP, CLIMB if below.ladder else DIVE, (), 0
        elif below.floor and not feet.water:
            price = prices[cell - UP]
            if price < NEVER and (landing := self._landing(cell - 2 * UP, 2, dug=True)):
                yield landing, price + FALL * ((cell - landing) >> 20), (cell - UP,), 0

    def _landing(self, cell: int, depth: int = 1, *, dug: bool = False) -> int:
        """Where the feet come to rest after falling into the cell, `depth` below where they were; 0 if that hurts."""
        terrain = self.terrain
        for fallen in range(depth, FALL_INTO_WATER):
            voxel = terrain[cell]
            if voxel.water:
                return 0 if dug else cell
            if voxel.ladder:
                return cell if fallen == 1 else 0
            if not voxel.free:
                return cell + UP if voxel.floor and fallen - 1 <= self._fall else 0
            cell -= UP
        return 0

    def _allowed(self, node: tuple[Any, ...]) -> bool:
        terrain, (to, _, _, _, digs, fill, before) = self.terrain, node[2:]
        for cell in digs:
            if terrain[cell].free:
                continue
            if (diggable := self._diggable.get(cell)) is None:
                diggable = self._diggable[cell] = not (
                    cell in self._shunned or terrain.danger(cell) or prohibition(self.body, terrain, cell)
                )
            if not diggable:
                return False
            if terrain[cell + UP].falls and cell + UP not in digs and cell + UP != before[2]:
                # Overhead, it is safe only where the move before has let the whole column down.
                overhead = cell == before[2] + 2 * UP and not (
                    terrain[cell].falls and terrain[cell - UP].floor and cell - UP in before[6]
                )
                if overhead or not self._undermining:
                    return False
        if fill and (fill in self._shunned or off_limits(self.body, terrain.pos(fill))):
            return False
        # The blocks are read as they are now, so a floor that this very path digs away has to be ruled out here.
        while before and not fill and to - UP in self._dug:
            if to - UP in before[6] and not terrain[to - UP].free:
                return False
            before = before[8]
        return True
