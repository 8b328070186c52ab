"""Building beside others: each places what it carries, away from where its mates are at work."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import filterfalse

from minebrain.body import Body
from minebrain.building.backlog import Backlog
from minebrain.building.builder import AT_HAND, Builder, RoundOver
from minebrain.building.layout import FILL, Layout
from minebrain.building.pieces import Piece
from minebrain.navigation.traces import Traces
from minebrain.skills.work import bring_into_sight
from minebrain.world import Pos, standing_in

MOST_IN_VIEW = 600  # pieces, from the ground up
AHEAD = 2  # layers above the lowest that is unfinished
APART = 2  # blocks from a mate's spot


class CrewBuilder(Builder):
    """What needs props or is poured is left to the one who finishes the building."""

    def __init__(self, body: Body, plan: Layout, on_progress: Callable[[], None]) -> None:
        super().__init__(body, plan)
        self.done = 0  # blocks placed or cleared
        self._team, self._on_progress = body.team, on_progress
        self._tried: set[Pos] = set()

    def help(self) -> None:
        """Work until nothing more can be done for now."""
        bring_into_sight(self.body, self.plan.site.origin)
        self._come_near()
        try:
            with suppress(RoundOver):
                self._clear_beside_others(self._survey().in_the_way)
                self._lay_beside_others(dict.fromkeys(self._survey().holes, FILL), filling=True)
                found = self._survey()
                if not (found.holes or any(not self._is_scaffold(at) for at in found.in_the_way)):
                    self._lay_beside_others({at: p for at, p in found.missing.items() if self._is_shared(p)})
            self._team.release()
            self._take_scaffolding_down()
        finally:
            self._team.release()

    def _attempt(self, work: Callable[[], None]) -> bool:
        before = self.body.ledger.spent.total() + self.body.ledger.broken.total()
        if (
            worked := super()._attempt(work)
        ) and self.body.ledger.spent.total() + self.body.ledger.broken.total() > before:
            self.done += 1
            self._on_progress()
        return worked

    def _is_shared(self, piece: Piece) -> bool:
        return not (piece.is_poured or (self.body.seen.creative and piece.is_door(self.body.rules)))

    def _take(self, at: Pos) -> None:
        self._team.release()
        self._team.claim(at)
        self._tried.add(at)

    def _clear_beside_others(self, in_the_way: dict[Pos, str]) -> None:
        for at in self._downwards([at for at in in_the_way if not self._is_scaffold(at)], layers=3):
            if self._is_still(at, in_the_way[at]) and not self._team.is_claimed(at, 0):
                self._team.release()
                self._team.claim(at)
                self._attempt(partial(self._break, at, in_the_way[at]))

    def _lay_beside_others(self, pieces: dict[Pos, Piece], filling: bool = False) -> None:
        """The others keep changing what is ready, so it is reckoned afresh for each spot."""
        body, left = self.body, sorted(pieces, key=lambda at: at.y)
        self._filling, self._wanted = filling, Counter(piece.item(body.rules) or "" for piece in pieces.values())
        while left := [at for at in left if self._is_vacant(at)]:
            backlog = Backlog({at: pieces[at] for at in left[:MOST_IN_VIEW]}, self._is_ready)
            stocked = {piece for piece in backlog.kinds if self._is_stocked(piece)}
            top = self._highest(left, pieces)
            ready = [at for at in backlog.ready() if pieces[at] in stocked and at.y <= top]
            if (first := self._choose(ready)) is None:
                break
            self._take(first)
            if not self._do(self._place, first, backlog):
                continue
            for at in backlog.about(body.seen.cell, AT_HAND, min(top, self._footing.highest_along_with(first))):
                if self._is_open_to_me(at) and self._is_stocked(pieces[at]) and self._click_from_here(at, pieces[at]):
                    self._take(at)
                    self._do(self._place, at, backlog)

    def _highest(self, left: list[Pos], pieces: dict[Pos, Piece]) -> int:
        """Walls that ran ahead would shut off the floor, or what another has yet to bring."""
        rules, ground = self.body.rules, self.plan.site.origin.y
        mobs = [mob.position for mob in self.body.seen.entities if mob.kind in rules.mobs]

        def can_wait(at: Pos) -> bool:
            has_a_mob = at.y >= ground and any(math.dist(mob, standing_in(at)) < 1.5 for mob in mobs)
            return has_a_mob or pieces[at].leans(rules) or pieces[at].is_door(rules)

        lowest = next(filterfalse(can_wait, left), left[-1]).y
        return lowest + (AHEAD if lowest >= ground else 0)

    def _is_open_to_me(self, at: Pos) -> bool:
        taken = any(mate.fills(at) or at in mate.spots for mate in self._team.near)
        return not taken and at not in self._tried and self._is_vacant(at)

    def _choose(self, ready: list[Pos]) -> Pos | None:
        """Low, near, and on another side than the others."""
        here = self.body.seen.cell

        def cost(at: Pos) -> tuple[float, Pos]:
            return 4 * at.y + math.dist(at[::2], here[::2]) + 6 * self._team.is_claimed(at, APART), at

        return min(filter(self._is_open_to_me, ready), key=cost, default=None)

    def _scaffolds(self) -> list[Pos]:
        """A mate may need its own to get down."""
        return [at for at in super()._scaffolds() if at in self.body.scratch(Traces).props]
