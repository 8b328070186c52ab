"""Putting a building up: clear the site, lay the foundation, place the blocks, take the scaffolding down.

Each round starts from a fresh survey, which is why work goes on after any interruption. A `Footing` gets the bot to
its work: `Climbing`, or in creative mode `Flying`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from minebrain.body import Body
from minebrain.body.memory import Purpose
from minebrain.body.preemption import Interrupted
from minebrain.building.backlog import Backlog
from minebrain.building.footing.climbing import Climbing
from minebrain.building.footing.flying import Flying
from minebrain.building.layout import FILL, Layout, SiteDiff, is_wide, survey
from minebrain.building.pieces import AIR, SIDES, Click, Piece, can_hold
from minebrain.navigation import goals
from minebrain.navigation.goals import SURE_REACH
from minebrain.navigation.hands import dig, put
from minebrain.navigation.protection import objection
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import MAX_INTERRUPTIONS, go_to
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.skills.felling import fell, is_tree
from minebrain.skills.mining import Mining
from minebrain.skills.work import bring_into_sight, collect_drops
from minebrain.world import Cause, Failure, Pos, Use

MAX_IDLE_ROUNDS = 4  # that leave no fewer faults than ever before
MAX_MISHAPS = 8  # in a row
MAX_PROP = 8  # blocks in a chain that gives a lone block something to be placed against
MARGIN = 6  # about the building, within which scaffolding is taken down
SPARE_DIRT = 12  # dug when a block turns out to need scaffolding that the bill did not foresee
PAUSE = 40  # ticks after an idle round, and more each time that an animal has to move out of the way
AT_HAND = SURE_REACH + 3  # from the feet: no cell beyond it is placed from there


class Builder:
    def __init__(self, body: Body, plan: Layout) -> None:
        self.body, self.plan = body, plan
        self._footing = (Flying if body.seen.creative else Climbing)(body, plan)
        self._is_scaffold = self._footing.is_scaffold
        self._mishaps: list[Failure] = []
        self._in_a_row = 0
        self._wanted: Counter[str] = Counter()  # by what is being laid
        self._filling = False
        self._may_fetch_dirt = False  # at the first block that it cannot climb to

    def finish(self) -> None:
        """Work until the world matches the blueprint, or raise Failure."""
        body = self.body
        bring_into_sight(body, self.plan.site.origin)
        self._come_near()
        fewest, idle, self._may_fetch_dirt = math.inf, 0, True
        while faults := (found := self._survey()).faults + len(self._scaffolds()):
            idle = 0 if faults < fewest else idle + 1
            fewest = min(fewest, faults)
            if idle >= MAX_IDLE_ROUNDS:
                raise self._mishaps[-1] if self._mishaps else Failure(Cause.BLOCKED, "the work keeps being undone")
            if idle:
                blocked = all(mishap.cause == Cause.BLOCKED for mishap in self._mishaps)
                body.wait(PAUSE * (4 ** (idle - 1) if blocked else 1))
            if any(mishap.cause == Cause.NO_PATH for mishap in self._mishaps) and not self._footing.spare_block():
                self._may_fetch_dirt = False
                Mining(body, FARMING.soils, max(SPARE_DIRT, 2 * self.plan.blueprint.size.y), FILL.block).run()
            self._mishaps, self._in_a_row = [], 0
            with suppress(RoundOver):
                self._round(found)
        self._footing.leave()

    def _round(self, found: SiteDiff) -> None:
        if self._clear(found.in_the_way):
            found = self._survey()
        self._lay(dict.fromkeys(found.holes, FILL), filling=True)
        # Water would run off through what is not there yet, and a flyer opens no door.
        stages: dict[int, dict[Pos, Piece]] = defaultdict(dict)
        for at, piece in found.missing.items():
            shuts = self.body.seen.creative and piece.is_door(self.body.rules)
            stages[2 if shuts else piece.is_poured][at] = piece
        for stage in sorted(stages):
            self._lay(stages[stage])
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
                self._in_a_row = 0
                return True
            except Interrupted:
                continue
            except Failure as failure:
                if failure.cause in (Cause.PROTECTED, Cause.UNDONE, Cause.MISSING_ITEM, Cause.NO_ROOM):
                    raise
                self._mishaps.append(failure)
                if failure.cause == Cause.NO_PATH and self._may_fetch_dirt and not self._footing.spare_block():
                    raise RoundOver from None
                break
        self._in_a_row += 1
        if self._in_a_row >= MAX_MISHAPS:
            raise RoundOver
        return False

    # Clearing

    def _clear(self, in_the_way: dict[Pos, str]) -> bool:
        """Trees are felled first and their leaves broken last, as most have decayed by then.

        A flyer fells nothing, and starts with the leaves, which hide the logs from it.
        The rest goes from the top down, so that nothing falls into what has been cleared.
        """
        cells = [at for at in in_the_way if not self._is_scaffold(at)]
        self._fell([at for at in cells if in_the_way[at] in BLOCKS.logs])
        leaves = {at for at in cells if in_the_way[at] in BLOCKS.ownership.leaves}
        rest = set(cells) - leaves
        for lot in (leaves, rest) if self.body.seen.creative else (rest, leaves):
            for at in self._downwards((at for at in lot if self._is_still(at, in_the_way[at])), layers=3):
                self._attempt(partial(self._break, at, in_the_way[at]))
        if cells:
            self._footing.end_round()
        return bool(cells)

    def _fell(self, logs: list[Pos]) -> None:
        """Whole trees, so that no crown is left floating over the roof."""
        body = self.body
        while logs and not body.seen.creative:
            logs.remove(at := min(logs, key=lambda at: (math.dist(at, body.seen.cell), at)))
            terrain, wood = NavGrid(body.blocks, at), str(body.blocks.name(at))
            if wood in BLOCKS.logs and not objection(body, terrain, terrain.cell(at)) and is_tree(body, at):
                self._attempt(partial(self._harvest, at, wood))
                logs = [log for log in logs if body.blocks.name(log) in BLOCKS.logs]

    def _harvest(self, at: Pos, wood: str) -> None:
        if is_tree(self.body, at):
            fell(self.body, at, replanting=False)
        collect_drops(self.body, (wood,), radius=4, digging=False)

    def _downwards(self, cells: Iterable[Pos], layers: int) -> Iterator[Pos]:
        """The nearest of the highest so many layers, each time."""
        by_height: dict[int, set[Pos]] = defaultdict(set)
        for at in cells:
            by_height[at.y].add(at)
        while by_height:
            here, top = self.body.seen.cell, max(by_height)
            highest = (at for y in range(top, top - layers, -1) for at in by_height.get(y, ()))
            at = min(highest, key=lambda at: (math.dist(at, here) - 3 * at.y, at))
            by_height[at.y].remove(at)
            if not by_height[at.y]:
                del by_height[at.y]
            yield at

    def _break(self, at: Pos, name: str) -> None:
        if self._is_still(at, name):
            self._footing.go_to_break(at)
        if self._is_still(at, name):
            dig(self.body, at, on_request=True)

    def _is_still(self, at: Pos, name: str) -> bool:
        """Grass grows over the dirt that the work lays bare."""
        now = self.body.blocks.name(at)
        return now == name or (now in FARMING.soils and name in FARMING.soils)

    # Placing

    def _lay(self, pieces: Mapping[Pos, Piece], filling: bool = False) -> None:
        """Go to the lowest block that can be placed, and place all that is in reach from there."""
        body, rules, backlog = self.body, self.body.rules, Backlog(pieces, self._is_ready)
        self._filling, self._wanted = filling, Counter(piece.item(rules) or "" for piece in pieces.values())
        while backlog.left:
            here = body.seen.cell
            if (first := backlog.lowest(here, self._is_stocked)) is not None:
                if self._do(self._place, first, backlog):
                    for at in backlog.about(body.seen.cell, AT_HAND, self._footing.highest_along_with(first)):
                        if self._is_stocked(piece := backlog.left[at]) and self._click_from_here(at, piece):
                            self._do(self._place, at, backlog)
                continue
            lone = backlog.lowest(here, lambda piece: self._is_stocked(piece) and not piece.leans(rules), ready=False)
            lacking = {piece for piece in backlog.kinds if not self._is_stocked(piece)}
            if lacking and (lone is None or any(at.y <= lone.y and p in lacking for at, p in backlog.left.items())):
                if not is_wide(self.plan.blueprint):  # or it would all have to go up again
                    self._take_scaffolding_down()
                self._footing.leave()
                item = min(item for piece in lacking for item in piece.items(rules) if not self._supply(item))
                raise Failure(Cause.MISSING_ITEM, f"the {item} ran out. Get more, and build again", item)
            if lone is None or (self._is_scaffold(lone) and not filling):
                return
            self._do(self._place_with_props, lone, backlog)

    def _do(self, work: Callable[[Pos, Piece], None], at: Pos, backlog: Backlog) -> bool:
        piece = backlog.take(at)
        done = self._attempt(partial(work, at, piece))
        self._wanted[piece.item(self.body.rules) or ""] -= 1
        backlog.look_about(at)
        self._close_breaches()
        return done

    def _close_breaches(self) -> None:
        """The innermost first. Any that this makes are left for the next round."""
        for at in self._footing.breached[::-1]:
            piece = self.plan.cells.get(at, AIR)
            if piece.needs_placing and not piece.is_door(self.body.rules) and self._clicks(at, piece):
                self._attempt(partial(self._place, at, piece))
        self._footing.breached.clear()

    def _is_ready(self, at: Pos, backlog: Backlog) -> bool:
        piece = backlog.left[at]
        return self._is_vacant(at) and bool(self._clicks(at, piece)) and not self._footing.must_wait(at, backlog.left)

    def _place(self, at: Pos, piece: Piece) -> None:
        body, footing = self.body, self._footing
        if not self._is_vacant(at) or (piece.is_poured and piece.is_turned_right(body.blocks, at)):
            return  # scaffolding stands there, or the pool has filled by itself
        if not (click := self._click_from_here(at, piece)):
            if not (clicks := self._clicks(at, piece)):
                raise Failure(Cause.BLOCKED, f"nothing at {at} can hold {piece.block}")
            footing.go_to_place(at, piece, click := clicks[0])
        if not (item := self._item(piece)):
            raise Failure(Cause.BLOCKED, f"the {piece.block} was used up on the way to {at}")
        if piece.is_poured:
            self._use(item, at)
            return
        self._put(item, at, click, "kept")
        if second := piece.second_cell(at):
            body.memory.enter_block(second, body.blocks.name(at) or item, "kept")
        if (plant := piece.plant(body.rules)) or piece.get("open"):
            if not footing.can_break(at):
                footing.go_to_break(at)
            self._use(plant, at)

    def _put(self, item: str, at: Pos, click: Click, purpose: Purpose) -> None:
        self._footing.take_in_hand(item)
        put(self.body, item, at, purpose, against=at.offset(*click.step), looking=click.looking, upper=click.upper)

    def _use(self, item: str | None, at: Pos) -> None:
        body = self.body
        if item:
            self._footing.take_in_hand(item)
        body.do(Use(at))
        if item:
            body.ledger.spent[item] += not body.seen.creative
            body.memory.enter_block(at, body.blocks.name(at) or item, "kept")

    def _place_with_props(self, at: Pos, piece: Piece) -> None:
        """Lead a chain of scaffolding to a block that has nothing to be placed against."""
        if not self._is_vacant(at):
            return
        for prop in (props := [] if self._clicks(at, piece) else self._props(at, piece)):
            if not self._is_vacant(prop):
                continue
            if not (clicks := self._clicks(prop, FILL)):
                break
            self._footing.go_to_place(prop, FILL, clicks[0], keep_free=at)
            if not (spare := self._footing.spare_block()):
                raise Failure(Cause.MISSING_ITEM, "there is no dirt left for scaffolding", FILL.block)
            if self._is_vacant(prop):
                self._put(spare, prop, clicks[0], "scaffold")
        self._place(at, piece)
        for prop in filter(self._is_scaffold, reversed(props)):  # now, before later blocks bury it
            if self.body.seen.creative:
                self._footing.go_to_break(prop)
            if self._footing.can_break(prop):
                dig(self.body, prop)

    def _props(self, at: Pos, piece: Piece) -> list[Pos]:
        chains = [[at.offset(*click.step)] for click in piece.clicks(self.body.rules)]
        seen = {at}
        for chain in chains:
            if (end := chain[0]) not in seen and self._is_vacant(end):
                seen.add(end)
                if self._clicks(end, FILL):
                    return chain
                if len(chain) < MAX_PROP * (1 + 3 * self.body.seen.creative):
                    chains += [[beside, *chain] for beside in end.neighbours()]
        raise Failure(Cause.BLOCKED, f"the {piece.block} at {at} is too far from anything to place it against")

    def _supply(self, item: str) -> str | None:
        return self._footing.spare_block() if self._filling else self._footing.supply(item, self._wanted)

    def _item(self, piece: Piece) -> str | None:
        if self.body.seen.creative and piece.block in FARMING.soils and piece.block in self.body.rules.items:
            return piece.block  # grass need not grow there first
        return self._supply(piece.items(self.body.rules)[0])

    def _is_stocked(self, piece: Piece) -> bool:
        return all(map(self._supply, piece.items(self.body.rules)))

    def _clicks(self, at: Pos, piece: Piece) -> list[Click]:
        """Those for which the block to click is there."""
        return [click for click in piece.clicks(self.body.rules) if self._holds(at.offset(*click.step), piece, click)]

    def _holds(self, at: Pos, piece: Piece, click: Click) -> bool:
        blocks, rules = self.body.blocks, self.body.rules
        if (block := blocks.at(at)) is None or not can_hold(block, piece, rules):
            return False
        if block.name.endswith("_slab") and piece.is_met_by(block, rules):
            # A slab that is put against the empty half of another fills that half instead.
            clicks_top = click.step.y < 0 or (click.upper and not click.step.y)
            return blocks.properties(at).get("type") != ("bottom" if clicks_top else "top")
        return not (piece.leans(rules) and self._is_scaffold(at))

    def _click_from_here(self, at: Pos, piece: Piece) -> Click | None:
        return next((click for click in self._clicks(at, piece) if self._footing.can_place(at, piece, click)), None)

    def _is_vacant(self, at: Pos) -> bool:
        state = self.body.blocks.state(at)
        return state is not None and state.replaceable

    # Scaffolding

    def _scaffolds(self) -> list[Pos]:
        own = (at for at, (_, purpose) in self.body.memory.placed.items() if purpose == "scaffold")
        about = (at for at in own if self._footing.is_over_the_site(at, MARGIN) and self._is_scaffold(at))
        return [at for at in about if at in self.plan.cells or not self._plugs_a_hole(at)]

    def _plugs_a_hole(self, at: Pos) -> bool:
        if self.plan.rests_on(at):
            return True
        if self.body.recent.dug.get(at) in BLOCKS.support.dirts and at.y <= self.plan.low.y:
            return True
        terrain, beside = NavGrid(self.body.blocks, at), (at.offset(*side) for side in SIDES)
        return sum(terrain[terrain.cell(cell)].ground and cell not in self.body.memory.placed for cell in beside) > 2

    def _take_scaffolding_down(self) -> None:
        """The highest first, so that the way down is the last to go."""
        given_up: set[Pos] = set()
        for _ in range(4 * len(self._scaffolds())):
            here = self.body.seen.cell
            if not (standing := set(self._scaffolds()) - given_up):
                break
            age = {at: n for n, at in enumerate(self.body.memory.placed) if at in standing}
            tips = (at for at in standing if all(age.get(at.offset(*side), -1) < age[at] for side in SIDES))
            at = min(tips, key=lambda at: (-at.y, math.dist(at, here), at))
            if not self._attempt(partial(self._unbuild, at)):
                given_up.add(at)
                if not self._footing.spare_block() and is_wide(self.plan.blueprint):
                    break  # the next round fetches some to climb on
        self._footing.end_round()

    def _unbuild(self, at: Pos) -> None:
        self._footing.go_to_unbuild(at)
        if self._is_scaffold(at):
            dig(self.body, at)


class RoundOver(Exception):
    """Too much has gone wrong to go on without a fresh look."""
