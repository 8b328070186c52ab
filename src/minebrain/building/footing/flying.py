"""Building in creative mode: from the air, with blocks from the creative inventory.

The bot places a block only where it can still fly out afterwards. To get at a cell that is shut in, it breaks through
its own blocks, which the builder puts back behind it.
"""

import heapq
import math
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.building.footing.base import Footing
from minebrain.building.layout import FILL, Layout
from minebrain.building.pieces import Click, Piece
from minebrain.navigation.goals import SURE_REACH
from minebrain.navigation.hands import dig
from minebrain.navigation.terrain import surface_height
from minebrain.world import Cause, Failure, Fly, PickCreative, Pos, Walk, reach_to, standing_in
from minebrain.world.collision import has_airspace
from minebrain.world.sightlines import PLAIN_SPOTS, aim_at

BUDGET = 30_000  # cells that one search may expand
BREACH = 25  # cells of flight that breaking one block is worth
GREED = 2.0
CLOSE = 2.5  # the search aims to come so near

Accepts = Callable[[Pos, Collection[Pos]], bool]  # the feet, and the cells that the way there breaks


class Flying(Footing):
    def __init__(self, body: Body, plan: Layout) -> None:
        super().__init__(body, plan)
        self._picked: str | None = None  # the one item that is not the bot's own

    def supply(self, item: str, wanted: Mapping[str, int]) -> str | None:
        members = self.body.rules.members(item)
        return next((member for member in members if member.startswith("oak_")), members[0] if members else None)

    def spare_block(self) -> str:
        return FILL.block

    def take_in_hand(self, item: str | None) -> None:
        body = self.body
        if item in body.seen.carried:
            hold(body, item)
            return
        hold(body, self._picked if self._picked in body.seen.carried else None)
        if body.seen.held != item:
            body.do(PickCreative(item))
        self._picked = item

    def can_place(self, at: Pos, piece: Piece, click: Click) -> bool:
        return self._stance(at, piece, click)(self.body.seen.cell, ())

    def go_to_place(self, at: Pos, piece: Piece, click: Click, keep_free: Pos | None = None) -> None:
        self._fly(at.offset(y=1), self._stance(at, piece, click), spared=(at.offset(*click.step),))

    def can_break(self, at: Pos) -> bool:
        return self._reaches(self.body.seen.cell, at, at)

    def go_to_break(self, at: Pos) -> None:
        self._fly(at.offset(y=1), lambda feet, _: self._reaches(feet, at, at), spared=(at,))

    def go_to_unbuild(self, at: Pos) -> None:
        self.go_to_break(at)

    def end_round(self) -> None:
        """Land outside, by the way to the door if there is one."""
        plan, here = self.plan, self.body.seen.cell
        x, _, z = plan.site.way[-1] if plan.site.way else Pos(plan.low.x - 2, 0, here.z)
        with suppress(Failure):
            spot = Pos(x, surface_height(self.body.blocks, x, z), z)
            self._fly(spot, lambda feet, _: math.dist(feet, spot) < CLOSE and not self.is_over_the_site(feet))
        self.take_in_hand(None)
        self.body.do(Walk(()))

    def _stance(self, at: Pos, piece: Piece, click: Click) -> Accepts:
        against, taken = at.offset(*click.step), {at, piece.second_cell(at) or at}
        if piece.like(self.body.rules).tall:
            taken.add(at.offset(y=1))
        shut_in: set[Pos] = set()

        def accepts(feet: Pos, broken: Collection[Pos]) -> bool:
            if feet in taken or feet.offset(y=1) in taken or not self._reaches(feet, against, at):
                return False
            return self._gets_out(feet, taken, broken, set() if broken else shut_in)

        return accepts

    def _reaches(self, feet: Pos, clicked: Pos, seen: Pos) -> bool:
        here = self.body.seen
        stance = here.position if feet == here.cell else standing_in(feet)
        if reach_to(stance, clicked) > SURE_REACH:
            return False
        return aim_at(self.body.blocks.state_at, stance, seen, PLAIN_SPOTS) is not None

    def _gets_out(self, feet: Pos, taken: Collection[Pos], broken: Collection[Pos], shut_in: set[Pos]) -> bool:
        """Whether there is a way to the open air, with the cells `taken`. If not, `shut_in` gains all that it tried."""
        low, high, state_at = self.plan.low, self.plan.high, self.body.blocks.state_at

        def is_free(at: Pos) -> bool:
            return at not in taken and (at in broken or not state_at(*at).boxes)

        def depth(at: Pos) -> int:
            return min(at.x - low.x, high.x - at.x, at.z - low.z, high.z - at.z, high.y - at.y)

        if feet in shut_in:
            return False
        queue, seen = [(depth(feet), feet)], {feet}
        while queue:
            deep, at = heapq.heappop(queue)
            if deep < 0 or all(is_free(at.offset(y=up)) for up in range(2, high.y - at.y + 3)):
                return True
            for to in at.neighbours():
                if to not in seen and is_free(to) and is_free(to.offset(y=1)) and not self._is_fenced(to, broken):
                    seen.add(to)
                    heapq.heappush(queue, (depth(to), to))
        shut_in |= seen
        return False

    def _is_fenced(self, feet: Pos, broken: Collection[Pos]) -> bool:
        return (below := feet.offset(y=-1)) not in broken and self.body.blocks.state_at(*below).top > 1

    def _fly(self, towards: Pos, accepts: Accepts, spared: Collection[Pos] = ()) -> None:
        body, run = self.body, list[Pos]()
        for feet in self._way(towards, accepts, spared):
            if obstacles := self._obstacles(feet):
                body.do(Fly(tuple(run)))
                run.clear()
            for at in obstacles:
                if body.blocks.state_at(*at).boxes:
                    dig(body, at, on_request=True)
                    self.breached.append(at)
            run.append(feet)
        if run:
            body.do(Fly(tuple(run)))

    def _obstacles(self, feet: Pos) -> list[Pos]:
        state_at = self.body.blocks.state_at
        if has_airspace(state_at, *feet):
            return []
        cells = [at for at in (feet.offset(y=1), feet) if state_at(*at).boxes]
        return cells + [feet.offset(y=-1)] * self._is_fenced(feet, ())

    def _may_break(self, at: Pos) -> bool:
        blocks = self.body.blocks
        own = at in self.plan.cells and at in self.body.memory.placed and at not in self.body.memory.chests
        return (own or self.is_scaffold(at)) and not blocks.state_at(*at.offset(y=1)).block.falls

    def _way(self, towards: Pos, accepts: Accepts, spared: Collection[Pos]) -> list[Pos]:
        start = self.body.seen.cell
        before: dict[Pos, Pos] = {}
        queue: list[tuple[float, float, Pos, Pos, tuple[Pos, ...]]] = [(0, 0, start, start, ())]
        while queue and len(before) < BUDGET:
            _, cost, at, earlier, broken = heapq.heappop(queue)
            if at in before:
                continue
            before[at] = earlier
            if math.dist(at, towards) < 3 * CLOSE and accepts(at, broken):
                way = [at]
                while way[-1] != start:
                    way.append(before[way[-1]])
                return way[-2::-1]
            for to in at.neighbours():
                if to in before:
                    continue
                new = tuple(cell for cell in self._obstacles(to) if cell not in broken)
                if all(cell not in spared and self._may_break(cell) for cell in new):
                    so_far = cost + 1 + BREACH * len(new)
                    rest = GREED * max(math.dist(to, towards) - CLOSE, 0)
                    heapq.heappush(queue, (so_far + rest, so_far, to, at, broken + new))
        raise Failure(Cause.NO_PATH, f"found no way to fly from {start} to {towards}. Clear a way")
