"""Putting a building up: clear the site, lay the foundation, place the blocks, take the scaffolding down.

The bot stands only where the finished building leaves room and a way out, so no order of work can wall it in. Each
round starts from a fresh survey, which is why work goes on after any interruption.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.body.memory import Purpose
from minebrain.body.preemption import Interrupted
from minebrain.building.access import access
from minebrain.building.layout import FILL, Layout, SiteDiff, survey
from minebrain.building.pieces import SIDES, Click, Piece
from minebrain.navigation import goals
from minebrain.navigation.goals import SURE_REACH, PathGoal, sees
from minebrain.navigation.hands import dig, put
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import MAX_INTERRUPTIONS, Trip, arrived, go_to
from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS
from minebrain.skills.mining import Mining
from minebrain.skills.work import bring_into_sight, collect_drops
from minebrain.world import AHEAD, Cause, Failure, Pos, reach_to, standing_in

MAX_IDLE_ROUNDS = 4  # that leave no fewer faults than ever before
MAX_MISHAPS = 8  # in a round
MAX_PROP = 8  # blocks in a chain that gives a lone block something to be placed against
MARGIN = 6  # about the building, within which scaffolding is taken down
SAFE_DROP = 3
SPARE_DIRT = 12  # dug when a block turns out to need scaffolding that the bill did not foresee
PAUSE = 40  # ticks after an idle round, and more each time that an animal has to move out of the way
# These swing or break away, so nothing is placed against them.


class Builder:
    def __init__(self, body: Body, plan: Layout) -> None:
        self.body, self.plan = body, plan
        entry = access(body.rules, plan.blueprint)
        self._closed = frozenset(map(plan.place, entry.closed_cells))
        self._doors = frozenset(map(plan.place, entry.doors))
        self._mishaps: list[Failure] = []

    def finish(self) -> None:
        """Work until the world matches the blueprint, or raise Failure."""
        body = self.body
        bring_into_sight(body, self.plan.site.origin)
        self._come_near()
        fewest, idle = math.inf, 0
        while faults := (found := self._survey()).faults + len(self._scaffolds()):
            idle = 0 if faults < fewest else idle + 1
            fewest = min(fewest, faults)
            if idle >= MAX_IDLE_ROUNDS:
                raise self._mishaps[-1] if self._mishaps else Failure(Cause.BLOCKED, "the work keeps being undone")
            if idle:
                blocked = all(mishap.cause == Cause.BLOCKED for mishap in self._mishaps)
                body.wait(PAUSE * (4 ** (idle - 1) if blocked else 1))
            if any(mishap.cause == Cause.NO_PATH for mishap in self._mishaps) and not scaffolding(body):
                Mining(body, FARMING.soils, SPARE_DIRT, FILL.block).run()
            self._mishaps = []
            with suppress(_RoundOver):
                self._round(found)

    def _round(self, found: SiteDiff) -> None:
        self._clear(found.in_the_way)
        found = self._survey()
        self._lay(dict.fromkeys(found.holes, FILL), filling=True)
        self._lay(found.missing)
        self._take_scaffolding_down()

    def _survey(self) -> SiteDiff:
        return survey(self.plan, self.body.blocks, self.body.memory)

    def _come_near(self) -> None:
        low, high, origin = self.plan.low, self.plan.high, self.plan.site.origin
        go_to(self.body, goals.column(self.body.blocks, origin.x, origin.z, max(high.x - low.x, high.z - low.z) + 8))

    def _attempt(self, work: Callable[[], None]) -> bool:
        """A failure that another round may not meet is noted, and the work goes on with the next block."""
        for _ in range(MAX_INTERRUPTIONS):
            try:
                work()
                return True
            except Interrupted:
                continue
            except Failure as failure:
                if failure.cause in (Cause.PROTECTED, Cause.UNDONE, Cause.MISSING_ITEM):
                    raise
                self._mishaps.append(failure)
                break
        if len(self._mishaps) >= MAX_MISHAPS:
            raise _RoundOver
        return False

    def _go(self, goal: PathGoal, shunned: Collection[Pos]) -> None:
        if shunned and self.body.seen.cell in self._closed:  # clearing or a fight has led there
            self._go(PathGoal(goal.towards, lambda x, y, z: 0, lambda _, feet: not self._over_the_site(feet)), ())
        trip = Trip(self.body, goal, setbacks=3, shunned=shunned)
        while trip.advance():
            pass

    # Clearing

    def _clear(self, in_the_way: dict[Pos, str]) -> None:
        """From the top down, so that nothing falls into what has been cleared."""
        left = {at for at in in_the_way if not self._is_scaffold(at)}
        dug = bool(left)
        while left:
            here = self.body.seen.cell
            at = min(left, key=lambda at: (math.dist(at, here) - 3 * at.y, at))
            left.remove(at)
            self._attempt(partial(self._break, at, in_the_way[at]))
        if dug:
            self._gather()

    def _break(self, at: Pos, name: str) -> None:
        body = self.body
        if body.blocks.name(at) == name:
            self._go(goals.in_reach(at), ())
        if body.blocks.name(at) == name:
            dig(body, at, on_request=True)

    def _gather(self) -> None:
        """Pick up what can be used again. What is being gathered is not climbed on, so this adds no scaffolding."""
        body = self.body
        with body.reserving(gathering=ITEMS.scaffolding), suppress(Failure):
            collect_drops(body, {FILL.block, *body.reserved.items}, radius=6)

    # Placing

    def _lay(self, pieces: dict[Pos, Piece], filling: bool = False) -> None:
        """Walk to the lowest block that can be placed, and place all that is in reach from there."""
        body, left = self.body, dict(pieces)
        while left:
            wanted = Counter(piece.item(body.rules) or "" for piece in left.values())
            stocked = {piece for piece in set(left.values()) if self._item(piece, wanted, filling)}
            here = body.seen.cell
            order = sorted((at for at in left if left[at] in stocked), key=lambda at: (at.y, math.dist(at, here), at))
            order = [at for at in order if self._is_vacant(at) or self._is_scaffold(at)]
            first = next((at for at in order if self._is_vacant(at) and self._clicks(at, left[at])), None)
            if first is None:
                lone = next((at for at in order if not left[at].leans(body.rules)), None)
                if len(stocked) < len(set(left.values())):
                    item = next(piece.item(body.rules) for piece in left.values() if piece not in stocked)
                    self._take_scaffolding_down()
                    raise Failure(Cause.MISSING_ITEM, f"the {item} ran out. Get more, and build again", item)
                if lone is None or any(map(self._is_scaffold, order)):
                    return
                self._attempt(partial(self._place_with_props, lone, left.pop(lone), wanted))
                continue
            if self._attempt(partial(self._place, first, left.pop(first), wanted, filling)):
                for at in [at for at in order if at in left and math.dist(at, body.seen.cell) < 2 * SURE_REACH]:
                    if (
                        self._is_vacant(at)
                        and self._click_from_here(at, left[at])
                        and self._item(left[at], wanted, filling)
                    ):
                        self._attempt(partial(self._place, at, left.pop(at), wanted, filling))

    def _place(self, at: Pos, piece: Piece, wanted: Counter[str], filling: bool = False) -> None:
        body = self.body
        if not (click := self._click_from_here(at, piece)):
            if not (clicks := self._clicks(at, piece)):
                raise Failure(Cause.BLOCKED, f"nothing at {at} can hold {piece.block}")
            self._go(self._stance(at, piece, click := clicks[0]), self._closed | {at})
        if not (item := self._item(piece, wanted, filling)):
            raise Failure(Cause.BLOCKED, f"the {piece.block} was used up on the way to {at}")
        self._put(item, at, click, "kept")
        if second := _second_cell(at, piece):
            body.memory.enter_block(second, body.blocks.name(at) or item, "kept")

    def _put(self, item: str, at: Pos, click: Click, purpose: Purpose) -> None:
        put(self.body, item, at, purpose, against=at.offset(*click.step), looking=click.looking, upper=click.upper)

    def _place_with_props(self, at: Pos, piece: Piece, wanted: Counter[str]) -> None:
        """Lead a chain of scaffolding to a block that has nothing to be placed against."""
        body = self.body
        for prop in (props := self._props(at, piece)):
            if not self._is_vacant(prop):
                continue
            if not (clicks := self._clicks(prop, FILL)):
                break
            self._go(self._stance(prop, FILL, clicks[0]), self._closed | {prop, at})
            if not (spare := scaffolding(body)):
                raise Failure(Cause.MISSING_ITEM, "there is no dirt left for scaffolding", FILL.block)
            if self._is_vacant(prop):
                self._put(next(iter(spare)), prop, clicks[0], "scaffold")
        self._place(at, piece, wanted)
        for prop in reversed(props):  # now, before later blocks bury it
            if self._is_scaffold(prop) and arrived(body, goals.in_reach(prop)) and prop[::2] != body.seen.cell[::2]:
                dig(body, prop)

    def _props(self, at: Pos, piece: Piece) -> list[Pos]:
        chains = [[at.offset(*click.step)] for click in piece.clicks(self.body.rules)]
        seen = {at}
        for chain in chains:
            if (end := chain[0]) not in seen and self._is_vacant(end):
                seen.add(end)
                if self._clicks(end, FILL):
                    return chain
                if len(chain) < MAX_PROP:
                    chains += [[beside, *chain] for beside in end.neighbours()]
        raise Failure(Cause.BLOCKED, f"the {piece.block} at {at} is too far from anything to place it against")

    def _item(self, piece: Piece, wanted: Counter[str], filling: bool) -> str | None:
        """For a tag, the member of which most is to spare."""
        body, carried = self.body, self.body.seen.carried
        if filling:
            return next(iter(scaffolding(body)), None)
        held = [item for item in body.rules.members(piece.item(body.rules) or "") if item in carried]
        return max(held, key=lambda item: carried[item] - wanted[item], default=None)

    def _clicks(self, at: Pos, piece: Piece) -> list[Click]:
        """Those for which the block to click is there."""
        return [click for click in piece.clicks(self.body.rules) if self._holds(at.offset(*click.step), piece, click)]

    def _holds(self, at: Pos, piece: Piece, click: Click) -> bool:
        blocks, rules = self.body.blocks, self.body.rules
        if (block := blocks.at(at)) is None or not block.solid or block.name in BLOCKS.placing.no_hold:
            return False
        if block.name.endswith("_slab") and piece.is_met_by(block, rules):
            # A slab that is put against the empty half of another fills that half instead.
            clicks_top = click.step.y < 0 or (click.upper and not click.step.y)
            return blocks.properties(at).get("type") != ("bottom" if clicks_top else "top")
        return not (piece.leans(rules) and self._is_scaffold(at))

    def _click_from_here(self, at: Pos, piece: Piece) -> Click | None:
        return next((c for c in self._clicks(at, piece) if arrived(self.body, self._stance(at, piece, c))), None)

    def _stance(self, at: Pos, piece: Piece, click: Click) -> PathGoal:
        against, taken = at.offset(*click.step), (at, _second_cell(at, piece))

        def accepts(terrain: NavGrid, feet: Pos) -> bool:
            in_the_way = feet in taken or feet.offset(y=1) in taken or feet in self._closed or feet in self._doors
            return not in_the_way and reach_to(standing_in(feet), against) <= SURE_REACH and sees(terrain, feet, at)

        return replace(goals.in_reach(against), accepts=accepts)

    # Scaffolding

    def _scaffolds(self) -> list[Pos]:
        about = (at for at in self.body.memory.placed if self._over_the_site(at, MARGIN) and self._is_scaffold(at))
        return [at for at in about if at in self.plan.cells or not self._plugs_a_hole(at)]

    def _plugs_a_hole(self, at: Pos) -> bool:
        terrain, beside = NavGrid(self.body.blocks, at), (at.offset(*side) for side in SIDES)
        return sum(terrain[terrain.cell(cell)].ground and cell not in self.body.memory.placed for cell in beside) > 2

    def _take_scaffolding_down(self) -> None:
        """The highest first, so that the way down is the last to go."""
        given_up: set[Pos] = set()
        for _ in range(4 * len(self._scaffolds())):
            here = self.body.seen.cell
            if not (standing := set(self._scaffolds()) - given_up):
                self._gather()
                return
            at = min(standing, key=lambda at: (-at.y, math.dist(at, here), at))
            if not self._attempt(partial(self._unbuild, at)):
                given_up.add(at)

    def _unbuild(self, at: Pos) -> None:
        def accepts(terrain: NavGrid, feet: Pos) -> bool:
            base = feet
            while self._is_scaffold(base.offset(y=-1)):
                base = base.offset(y=-1)
            floor = terrain[terrain.cell(base.offset(y=-1))]
            on_top = not floor.ground and base.y > max(at.y, self.plan.site.origin.y + SAFE_DROP)
            underfoot = feet[::2] == at[::2] and base.y <= at.y < feet.y - 1
            in_reach = reach_to(standing_in(feet), at) <= SURE_REACH
            return floor.floor and not (on_top or underfoot) and in_reach and sees(terrain, feet, at)

        self._go(replace(goals.in_reach(at), accepts=accepts), self._closed)
        if self._is_scaffold(at):
            dig(self.body, at)

    def _over_the_site(self, at: Pos, margin: int = 0) -> bool:
        low, high = self.plan.low, self.plan.high
        beside = low.x - margin <= at.x <= high.x + margin and low.z - margin <= at.z <= high.z + margin
        return beside and at.y >= low.y

    def _is_scaffold(self, at: Pos) -> bool:
        return self.body.memory.purpose_of(at, self.body.blocks.name(at)) == "scaffold"

    def _is_vacant(self, at: Pos) -> bool:
        state = self.body.blocks.state(at)
        return state is not None and state.replaceable


class _RoundOver(Exception):
    """Too much has gone wrong to go on without a fresh look."""


def _second_cell(at: Pos, piece: Piece) -> Pos | None:
    if piece.get("half") == "lower":
        return at.offset(y=1)
    return at.offset(*AHEAD[piece.facing]) if piece.facing and piece.get("part") == "foot" else None
