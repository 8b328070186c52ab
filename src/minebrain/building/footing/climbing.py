"""Building on foot, from the inventory.

The bot stands only where the finished building leaves room and a way out, so no order of work can wall it in. A solid
core is the exception: such a layer is laid from on top, while a pillar grows beside it for the way down. So is
a wide floor.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from minebrain.body import Body
from minebrain.body.inventory import hold, scaffolding
from minebrain.body.reservations import Permit
from minebrain.building.access import access
from minebrain.building.footing.base import Footing
from minebrain.building.layout import FILL, Layout, is_wide
from minebrain.building.pieces import DOWN, SIDES, Click, Piece
from minebrain.navigation import goals
from minebrain.navigation.detours import gets_there
from minebrain.navigation.goals import SURE_REACH, PathGoal, sees
from minebrain.navigation.pathfinding import Movement
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import Trip, arrived
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.work import collect_drops
from minebrain.world import Cause, Failure, Pos, reach_to, standing_in

SAFE_DROP = 3
LAYERS_AT_ONCE = 8
CORE = 16  # hidden blocks in a layer, from which on they cannot all be placed from its edge


class WideSiteTrip(Trip):
    """About a hall, where a search that may climb uses up its budget under the roof before it finds the door."""

    def _detour(self, start: Pos, goal: PathGoal, moves: list[Movement]) -> list[Movement] | None:
        if not gets_there(start, goal, moves):
            return walk if gets_there(start, goal, walk := self._walk(start, goal, 2)) else None
        return super()._detour(start, goal, moves) if any(move.digs for move in moves) else None


class Climbing(Footing):
    def __init__(self, body: Body, plan: Layout) -> None:
        super().__init__(body, plan)
        entry = access(body.rules, plan.blueprint)
        self._closed = frozenset(map(plan.place, entry.closed_cells))
        self._doors = frozenset(map(plan.place, entry.doors))
        self._inner = frozenset(map(plan.place, entry.inner_cells))
        self._cores = {y for y, count in Counter(at.y for at in self._inner).items() if count >= CORE}
        self._landing: Pos | None = None  # on that pillar
        self._is_wide = is_wide(plan.blueprint)
        airs = {at for at, piece in plan.cells.items() if piece.is_air} if self._is_wide else set()
        self._mid_air = {at for at in airs if (at.x, at.y - 1, at.z) in airs and (at.x, at.y - 2, at.z) in airs}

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
        return min([first.y + LAYERS_AT_ONCE, *(y for y in self._cores if y >= first.y)])

    def must_wait(self, at: Pos, left: Mapping[Pos, Piece]) -> bool:
        if not self._inner:
            return False
        covered = (at.offset(*step) for step in ((DOWN,) if at in self._inner else (DOWN, *SIDES)))
        return any(cell in self._inner and cell in left for cell in covered)

    def can_place(self, at: Pos, piece: Piece, click: Click) -> bool:
        near = reach_to(self.body.seen.position, at.offset(*click.step)) <= SURE_REACH + 1
        return near and arrived(self.body, self._stance(at, piece, click))

    def go_to_place(self, at: Pos, piece: Piece, click: Click, keep_free: Pos | None = None) -> None:
        free = {at, keep_free or at}
        if self._is_wide_floor(at):
            self._trip(self._stance(at, piece, click), free)
            return
        if at.y not in self._cores:
            if self._mid_air and self.body.seen.cell not in self._mid_air:
                with suppress(Failure):  # a wide roof is laid from on top: bridges under it are hard to take down
                    self._trip(self._stance(at, piece, click), self._closed.union(free, self._mid_air))
                    return
            self._go(self._stance(at, piece, click), free)
            return
        shunned = {cell for cell in self._closed if cell.y < at.y} | free
        if self._landing is None or self._landing.y < at.y:
            self._landing = self._open_cell_near((self._landing or self.body.seen.cell)._replace(y=at.y))
            self._trip(goals.near(self._landing), shunned)
        self._trip(self._stance(at, piece, click), shunned)

    def _is_wide_floor(self, at: Pos) -> bool:
        """That, and its foundation, are laid from anywhere: the middle is out of reach from outside."""
        return self._is_wide and at.y < self.plan.site.origin.y

    def _open_cell_near(self, spot: Pos) -> Pos:
        """Beside the building, in the same layer."""
        beside = (cell.offset(*side) for cell in self._closed if cell.y == spot.y for side in SIDES)
        return min((at for at in beside if at not in self._closed), key=lambda at: (math.dist(at, spot), at))

    def can_break(self, at: Pos) -> bool:
        return arrived(self.body, goals.in_reach(at)) and at[::2] != self.body.seen.cell[::2]

    def go_to_break(self, at: Pos) -> None:
        self._trip(goals.in_reach(at), ())

    def go_to_unbuild(self, at: Pos) -> None:
        def accepts(terrain: NavGrid, feet: Pos) -> bool:
            base = feet
            while self.is_scaffold(base.offset(y=-1)):
                base = base.offset(y=-1)
            floor = terrain[terrain.cell(base.offset(y=-1))]
            on_top = not floor.ground and base.y > max(at.y, self.plan.site.origin.y + SAFE_DROP)
            underfoot = feet[::2] == at[::2] and base.y <= at.y < feet.y - 1
            in_reach = reach_to(standing_in(feet), at) <= SURE_REACH
            return floor.floor and not (on_top or underfoot) and in_reach and sees(terrain, feet, at)

        self._go(replace(goals.in_reach(at), accepts=accepts))

    def end_round(self) -> None:
        """Pick up what can be used again. What is being gathered is not climbed on, so this adds no scaffolding."""
        body = self.body
        with body.reserving(gathering=ITEMS.scaffolding), suppress(Failure):
            collect_drops(body, {FILL.block, *body.reserved.items}, radius=6)

    def _stance(self, at: Pos, piece: Piece, click: Click) -> PathGoal:
        against, taken, on_top = at.offset(*click.step), (at, piece.second_cell(at)), at.y in self._cores
        anywhere = self._is_wide_floor(at)

        def accepts(terrain: NavGrid, feet: Pos) -> bool:
            if feet in taken or feet.offset(y=1) in taken or feet in self._doors:
                return False
            if feet in self._closed and not (anywhere or (on_top and feet.y >= at.y)):
                return False
            return reach_to(standing_in(feet), against) <= SURE_REACH and sees(terrain, feet, at)

        return replace(goals.in_reach(against), accepts=accepts)

    def _go(self, goal: PathGoal, free: Collection[Pos] = ()) -> None:
        if self.body.seen.cell in self._closed:  # clearing, a fight or the core has led there
            self._trip(PathGoal(goal.towards, lambda x, y, z: 0, lambda _, feet: self._is_open(feet)), ())
        start = self.body.seen.cell
        try:
            if not arrived(self.body, goal):
                self._trip(goal, self._closed.union(free))
        except Failure as failure:
            if failure.cause != Cause.NO_PATH or self.body.seen.cell != start or not self.is_over_the_site(start):
                raise
            # Shut in after all. Whatever of its own it breaks to get out, the next round mends.
            clear = PathGoal(goal.towards, lambda x, y, z: 0, lambda _, feet: not self.is_over_the_site(feet, 1))
            own = Permit(cells=frozenset(self.plan.cells.keys() & self.body.memory.placed.keys()))
            with self.body.reserving(permits=[*self.body.reserved.permits, own]):
                self._trip(clear, ())
            self._trip(goal, self._closed.union(free))

    def _is_open(self, feet: Pos) -> bool:
        return not self.is_over_the_site(feet) or (bool(self._cores) and feet not in self._closed)

    def _trip(self, goal: PathGoal, shunned: Collection[Pos]) -> None:
        trip = (WideSiteTrip if self._is_wide else Trip)(self.body, goal, setbacks=3, shunned=shunned)
        while trip.advance():
            pass
