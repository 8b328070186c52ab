"""Building on foot, from the inventory.

The bot stands only where the finished building leaves room and a way out, so no order of work can wall it in. The
exceptions are a solid core, and all of a wide building that is out of reach from the ground. Those are laid layer by
layer from on top, while a pillar grows beside them for the way down.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from minebrain.body import Body
from minebrain.body.inventory import hold, scaffolding
from minebrain.body.reservations import Permit
from minebrain.building.access import access
from minebrain.building.footing.base import Footing
from minebrain.building.layout import ARMS_LENGTH, FILL, Layout, is_wide
from minebrain.building.pieces import AIR, DOWN, SIDES, Click, Piece
from minebrain.navigation import goals
from minebrain.navigation.detours import gets_there
from minebrain.navigation.goals import ACROSS, SURE_REACH, UPWARD, PathGoal, sees
from minebrain.navigation.pathfinding import Movement, StepRule
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import Trip, arrived
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.work import collect_drops
from minebrain.world import Cause, Failure, Pos, reach_to, standing_in

SAFE_DROP = 3
LAYERS_AT_ONCE = 8
CLEAR_OF_THE_SITE = 5  # blocks: there is room for a table or a chest
DETOUR = 10  # blocks that are worth walking for a pillar one block lower
CORE = 16  # hidden blocks in a layer, from which on they cannot all be placed from its edge

Barred = Callable[[Pos], bool]


def _keeps_out(barred: Barred, start: Pos, step: Movement) -> bool:
    """The step enters, fills and digs no barred cell."""
    return not (barred(step.to) or (step.fill and barred(step.fill)) or any(map(barred, step.digs)))


class WideSiteTrip(Trip):
    """About a hall, where a search that may climb uses up its budget under the roof before it finds the door."""

    def _detour(self, start: Pos, goal: PathGoal, moves: list[Movement]) -> list[Movement] | None:
        if not gets_there(start, goal, moves):
            return walk if gets_there(start, goal, walk := self._walk(start, goal, 2)) else None
        if any(move.digs for move in moves):
            return super()._detour(start, goal, moves)
        if start.offset(y=-1) in self.body.memory.placed and any(move.fill for move in moves[:-1]):
            return walk if (walk := self._walk(start, goal, 1)) and goal.estimate(*walk[-1].to) == 0 else None
        return None


class Climbing(Footing):
    def __init__(self, body: Body, plan: Layout) -> None:
        super().__init__(body, plan)
        entry = access(body.rules, plan.blueprint)
        self._closed = frozenset(map(plan.place, entry.closed_cells))
        self._doors = frozenset(map(plan.place, entry.doors))
        self._entrance = entry.entrance
        self._way = {step[::2] for step in plan.site.way}
        self._inner = frozenset(map(plan.place, entry.inner_cells))
        self._cores = {y for y, count in Counter(at.y for at in self._inner).items() if count >= CORE}
        self._is_wide = is_wide(plan.blueprint)
        aloft = range(plan.site.origin.y + SAFE_DROP, plan.high.y + 1) if self._is_wide else ()
        self._from_on_top = self._cores.union(aloft)
        self._landing: Pos | None = None  # on that pillar

    def supply(self, item: str, wanted: Mapping[str, int]) -> str | None:
        """For a tag, the member of which most is to spare."""
        carried = self.body.seen.carried
        held = [member for member in self.body.rules.members(item) if member in carried]
        return max(held, key=lambda member: carried[member] - wanted.get(member, 0), default=None)

    def spare_block(self) -> str | None:
        return next(iter(scaffolding(self.body)), None)

    def take_in_hand(self, item: str) -> None:
        hold(self.body, item)

    def highest_along_with(self, first: Pos) -> int:
        return min([first.y + LAYERS_AT_ONCE, *(y for y in self._from_on_top if y >= first.y)])

    def must_wait(self, at: Pos, left: Mapping[Pos, Piece]) -> bool:
        if not self._inner:
            return False
        covered = (at.offset(*step) for step in ((DOWN,) if at in self._inner else (DOWN, *SIDES)))
        return any(cell in self._inner and cell in left for cell in covered)

    def can_place(self, at: Pos, piece: Piece, click: Click) -> bool:
        near = reach_to(self.body.seen.position, at.offset(*click.step)) <= SURE_REACH + 1
        return near and arrived(self.body, self._stance(at, piece, click))

    def go_to_place(self, at: Pos, piece: Piece, click: Click, keep_free: Pos | None = None) -> None:
        free, stance = {at, keep_free or at}, self._stance(at, piece, click)
        if self._is_wide_floor(at):
            if self._is_walled():
                self._get_to_its_side(at, stance)
            self._trip(stance, free.__contains__)
        elif at.y in self._from_on_top:
            with self.body.errand():  # so that the pillar is not tidied away in passing
                if self._cores or not self.plan.site.finished:
                    self._use_the_door(inwards=False)
                    self._keep_a_way_down(at.y)
                self._go_on_top(at.y, stance, free)
        else:
            self._go(at, stance, free)

    def _go_on_top(self, y: int, stance: PathGoal, free: Collection[Pos] = ()) -> None:
        def barred(cell: Pos) -> bool:
            return cell in free or (cell.y < y and cell in self._closed)

        def stays_outside(start: Pos, step: Movement) -> bool:
            """Scaffolding in the rooms would be hard to find again under the roof."""
            return not (step.fill in self.plan.cells or self._bridges(start, step)) and _keeps_out(barred, start, step)

        def estimate(x: int, feet: int, z: int) -> float:
            return stance.estimate(x, max(feet, y), z) + max(y - feet, 0) * UPWARD

        if self._is_wide and not self.plan.site.finished:
            with suppress(Failure):
                self._travel(replace(stance, estimate=estimate), stays_outside)
                return
        self._trip(stance, barred)

    def _keep_a_way_down(self, y: int) -> None:
        """Raise the pillar to this layer, unless the building has steps of its own, as a gable roof has."""
        for layer in range(self._landing.y + 1 if self._landing else min(self._from_on_top), y + 1):
            landing = self._landing = self._next_landing(layer)
            if not self._is_a_step(landing) and (layer == y or layer > self.body.seen.cell.y):
                with suppress(Failure):  # then the path to the work makes a pillar of its own
                    self._go_on_top(layer, goals.near(landing))

    def _next_landing(self, y: int) -> Pos:
        """Beside the layer: a step up from the last, or else as near as there is open sky."""
        last = (self._landing or self.body.seen.cell)._replace(y=y)

        def distaste(at: Pos) -> tuple[bool, bool, float, Pos]:
            far = math.dist(at, last)
            is_next_step = far <= 1 and self._is_a_step(at)
            if self._landing is None:  # where the building is lowest, so is the pillar
                far += DETOUR * max(self._tops.get((at.x + x, at.z + z), y) for x, _, z in SIDES)
            return not is_next_step, self._tops.get(at[::2], -math.inf) >= y, far, at

        beside = {cell.offset(*side) for cell in self._closed if cell.y == y for side in SIDES}
        return min(beside - self._closed, key=distaste, default=last)

    @cached_property
    def _tops(self) -> dict[tuple[int, ...], int]:
        return {at[::2]: at.y for at in sorted(self.plan.cells)}

    def _is_a_step(self, feet: Pos) -> bool:
        return self.plan.cells.get(feet.offset(y=-1), AIR).needs_placing

    def _is_wide_floor(self, at: Pos) -> bool:
        """That, and its foundation, are laid from anywhere: the middle is out of reach from outside."""
        return self._is_wide and at.y < self.plan.site.origin.y

    def can_break(self, at: Pos) -> bool:
        return arrived(self.body, goals.in_reach(at)) and at[::2] != self.body.seen.cell[::2]

    def go_to_break(self, at: Pos) -> None:
        if self._is_walled():
            self._get_to_its_side(at, goals.in_reach(at))
        self._trip(goals.in_reach(at))

    def go_to_unbuild(self, at: Pos) -> None:
        def accepts(terrain: NavGrid, feet: Pos) -> bool:
            base = feet
            while self.is_scaffold(base.offset(y=-1)):
                base = base.offset(y=-1)
            floor = terrain[terrain.cell(base.offset(y=-1))]
            on_top = not floor.ground and base.y > max(at.y, self.plan.site.origin.y + SAFE_DROP)
            underfoot = feet[::2] == at[::2] and base.y <= at.y < feet.y - 1
            in_reach = reach_to(standing_in(feet), at) <= SURE_REACH
            firm = floor.floor or is_older(base)  # a bridge is taken back from its tip
            return firm and not (underfoot or (on_top and floor.floor)) and in_reach and sees(terrain, feet, at)

        def is_older(block: Pos) -> bool:
            scaffolds = (cell for cell in reversed(self.body.memory.placed) if cell in (block, at))
            return block != at and self.is_scaffold(block) and next(scaffolds) == at

        self._go(at, replace(goals.in_reach(at), accepts=accepts))

    def end_round(self) -> None:
        """Pick up what can be used again. What is being gathered is not climbed on, so this adds no scaffolding."""
        body = self.body
        with body.reserving(gathering=ITEMS.scaffolding), suppress(Failure):
            collect_drops(body, {FILL.block, *body.reserved.items}, radius=6, digging=False)

    def leave(self) -> None:
        """Come down and step off the site, since other work does not know the way off a wide roof."""
        low, high, placed = self.plan.low, self.plan.high, self.body.memory.placed

        def estimate(x: int, y: int, z: int) -> float:
            return max(min(x - low.x, high.x - x, z - low.z, high.z - z) + CLEAR_OF_THE_SITE, 0) * ACROSS

        if self._is_wide and self.is_over_the_site(self.body.seen.cell, CLEAR_OF_THE_SITE):
            down = PathGoal(self.body.seen.cell, estimate, lambda _, feet: feet.offset(y=-1) not in placed)
            if self._is_walled():
                self._use_the_door(inwards=False)
            with suppress(Failure):
                self._travel(down, lambda start, step: not step.fill)

    def _stance(self, at: Pos, piece: Piece, click: Click) -> PathGoal:
        against, taken, on_top = at.offset(*click.step), (at, piece.second_cell(at)), at.y in self._from_on_top
        anywhere = self._is_wide_floor(at)

        def accepts(terrain: NavGrid, feet: Pos) -> bool:
            if feet in taken or feet.offset(y=1) in taken or feet in self._doors:
                return False
            if feet in self._closed and not (anywhere or (on_top and feet.y >= at.y)):
                return False
            return reach_to(standing_in(feet), against) <= SURE_REACH and sees(terrain, feet, at)

        return replace(goals.in_reach(against), accepts=accepts)

    def _is_indoors(self, at: Pos) -> bool:
        """In, under or over a room of the ground floor, but not on the roof."""
        room = at._replace(y=self.plan.site.origin.y + 1)
        return at[::2] not in self._way and self.plan.cells.get(room) == AIR and at.y <= self._tops[at[::2]]

    def _get_to_its_side(self, at: Pos, goal: PathGoal) -> None:
        """A wall is worked on from either, unless it is sunk in a hill. The way to the back is not through the door."""
        if not self._is_wide or arrived(self.body, goal):
            return
        beside = [at.offset(*side) for side in SIDES]
        is_wall = at in self.plan.cells and any(map(self._is_indoors, beside))
        outside = (self.body.blocks.at(cell) for cell in beside if cell not in self.plan.cells)
        if self._is_indoors(at) or (is_wall and any(block and block.solid for block in outside)):
            self._use_the_door(inwards=True)
        elif not is_wall:
            self._use_the_door(inwards=False)
            if self.body.seen.cell.offset(y=-1) not in self.body.memory.placed and not self.plan.hides(at):
                near = goals.column(self.body.blocks, at.x, at.z, ARMS_LENGTH + 1)
                with suppress(Failure):
                    self._travel(near, lambda start, step: not (step.fill or self._is_indoors(step.to)))

    def _is_walled(self) -> bool:
        lintel = self._is_wide and self._entrance and self.plan.place(self._entrance[0].offset(y=2))
        return lintel in self.body.memory.placed

    def _use_the_door(self, inwards: bool) -> None:
        """A search would spend its budget on the wrong side of a long wall, built or only kept clear of."""
        here, plan = self.body.seen.cell, self.plan
        if not (self._is_wide and self._entrance) or self._is_indoors(here) == inwards:
            return
        door, out = self._entrance
        if inwards or here.y < plan.site.origin.y + 2:
            outside, inside = plan.place(door.offset(*out)), plan.place(door.offset(-out.x, 0, -out.z))
            with suppress(Failure):
                for cell in (outside, inside) if inwards else (outside,):
                    self._trip(goals.near(cell))

    def _go(self, at: Pos, goal: PathGoal, free: Collection[Pos] = ()) -> None:
        self._get_to_its_side(at, goal)
        if self.body.seen.cell in self._closed:  # clearing, a fight or the core has led there
            self._trip(PathGoal(goal.towards, lambda x, y, z: 0, lambda _, feet: self._is_open(feet)))
        start = self.body.seen.cell

        def barred(cell: Pos) -> bool:
            return cell in self._closed or cell in free

        try:
            self._trip(goal, barred)
        except Failure as failure:
            if failure.cause != Cause.NO_PATH or self.body.seen.cell != start or not self.is_over_the_site(start):
                raise
            # Shut in after all. Whatever of its own it breaks to get out, the next round mends.
            clear = PathGoal(goal.towards, lambda x, y, z: 0, lambda _, feet: not self.is_over_the_site(feet, 1))
            own = Permit(cells=frozenset(self.plan.cells.keys() & self.body.memory.placed.keys()))
            with self.body.reserving(permits=[*self.body.reserved.permits, own]):
                self._trip(clear)
            self._trip(goal, barred)

    def _is_open(self, feet: Pos) -> bool:
        return not self.is_over_the_site(feet) or (bool(self._from_on_top) and feet not in self._closed)

    def _trip(self, goal: PathGoal, barred: Barred = lambda cell: False) -> None:
        keeps_out = partial(_keeps_out, barred)
        if self._is_wide:
            with suppress(Failure):  # long bridges are hard to take down
                self._travel(goal, lambda start, step: not self._bridges(start, step) and keeps_out(start, step))
                return
        self._travel(goal, keeps_out)

    def _bridges(self, start: Pos, step: Movement) -> bool:
        return step.fill is not None and step.fill != start and step.fill.y >= self.plan.site.origin.y

    def _travel(self, goal: PathGoal, allows: StepRule) -> None:
        trip = (WideSiteTrip if self._is_wide else Trip)(self.body, goal, setbacks=3, allows=allows)
        while trip.advance():
            pass
