"""Carrying out a worksite: dig, lay, take the ore, light it, and leave a way out."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.protection import objection
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.traces import Traces
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.skills.areas.passes import MAX_MISHAPS, WANTS, by_layers, work_through
from minebrain.skills.earthworks.digging import lay, open_cell, spoil, walk_to
from minebrain.skills.earthworks.exits import way_out
from minebrain.skills.earthworks.worksite import (
    EARTH,
    Stretch,
    Worksite,
    ahead,
    dark_spots,
    is_laid,
    is_open,
    steps,
)
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.tidying import take_down_scaffolding
from minebrain.skills.work import collect_drops, place_block
from minebrain.world import AHEAD, Cause, Failure, Pos

SWEEP_EVERY = 24  # blocks broken between two rounds of picking up
MAX_VEIN = 24
TORCHES_AT_ONCE = 8
NO_WAY_OUT = "I found no safe place for steps out of it, so mind the drop."


class Digger:
    def __init__(self, body: Body) -> None:
        self.body, self.broken, self.laid = body, 0, 0
        self._loot: set[str] = set()
        self._unlit_with: set[str] | None = None  # what was carried when no torches could be made of it

    def finish(self, site: Worksite) -> None:
        body, blocks, began = self.body, self.body.blocks, self.body.seen.cell
        mishaps = 0
        for stretch in site.stretches:
            try:
                self.advance(stretch, site)
            except Failure as failure:  # the rest goes on, unless the way to it leads through here
                if stretch.stand or failure.cause in WANTS or (mishaps := mishaps + 1) > MAX_MISHAPS:
                    raise
        self.sweep()
        self._light(site.walked)
        if site.pit:
            self.leave([at for stretch in site.stretches for at in stretch.dig], began)
        take_down_scaffolding(body, coming_down=True)
        for stretch in site.stretches:  # what the bot stood on, or dug through on its way
            self._do(stretch, site)
        if (end := site.stretches[-1].stand if site.stretches else None) and is_open(blocks, end):
            walk_to(body, goals.near(end))

    def clear(
        self,
        due: Callable[[], Iterable[Pos]],
        each: Callable[[Pos, str], object] | None = None,
        *,
        downwards: bool = True,
    ) -> None:
        def work(at: Pos) -> None:
            name = self.body.blocks.name(at)
            self._open(at)
            if each and name and name not in BLOCKS.airs:
                each(at, name)

        for at in due():  # now, since the way to one may lead through another
            self.body.scratch(Traces).leave_open(at)
        with self.body.errand():
            work_through(lambda: by_layers(self.body, due(), downwards=downwards), work)

    def advance(self, stretch: Stretch, site: Worksite) -> None:
        if self._do(stretch, site) and stretch.stand and site.walked:
            self._light([stretch.stand])

    def sweep(self) -> None:
        if self._loot:
            with self.body.errand(), suppress(Failure):
                collect_drops(self.body, self._loot)
            self._loot = set()

    def leave(self, pit: list[Pos], towards: Pos) -> None:
        """Cut steps out of it, if it has no way out, and climb them."""
        if (flight := way_out(self.body, pit, towards)) is None:
            self.body.say(NO_WAY_OUT)
        for step in flight or ():
            self._do(step, Worksite(()))

    def _do(self, stretch: Stretch, site: Worksite) -> bool:
        """False if there was nothing to do."""
        body, blocks = self.body, self.body.blocks

        def unlaid() -> Iterable[Pos]:
            cells = [at for at, name in stretch.lay.items() if not is_laid(blocks, at, name)]
            return by_layers(body, cells, downwards=False)

        self._keep(stretch)
        if all(is_open(blocks, at) for at in stretch.dig) and not list(unlaid()):
            return False
        with body.reserving(props=body.rules.members("#logs") if stretch.felled else None):
            self.clear(lambda: [at for at in stretch.dig if not is_open(blocks, at)], downwards=not stretch.felled)
        with body.errand():
            if not stretch.stand:
                self.sweep()
            work_through(unlaid, lambda at: self._lay(at, stretch.lay[at], site))
            if stretch.stand and not walk_to(body, goals.near(stretch.stand)):
                go_to(body, goals.near(stretch.stand), budget=400, setbacks=2)
            if site.veins and self._take_veins(stretch.dig):
                work_through(unlaid, lambda at: self._lay(at, stretch.lay[at], site))
        self._keep(stretch)
        return True

    def _keep(self, stretch: Stretch) -> None:
        """A block that the bot put down to stand on may be part of the work, and is then not to be tidied away."""
        for at in stretch.lay:
            self.body.scratch(Traces).props.pop(at, None)

    def _open(self, at: Pos) -> None:
        block = self.body.blocks.at(at)
        if block and block.name in BLOCKS.airs:
            return
        open_cell(self.body, at)
        self._loot.update(drop.item for drop in (block.drops if block else ()))
        self.broken += 1
        if not self.broken % SWEEP_EVERY:
            self.sweep()

    def _lay(self, at: Pos, name: str, site: Worksite) -> None:
        body = self.body
        if is_laid(body.blocks, at, name):  # the bot came to stand on one
            return
        if name == EARTH:
            lay(body, spoil(body), at, "scaffold")
        elif items := [item for item in body.rules.members(name) if item in body.seen.carried]:
            item = max(items, key=body.seen.carried.__getitem__)
            lay(body, item, at, looking=site.gate if item in BLOCKS.doors else None)
        else:
            raise Failure(Cause.MISSING_ITEM, f"you have no more {name}. Get more first", name)
        self.laid += 1

    def _take_veins(self, opened: Iterable[Pos]) -> bool:
        front, taken = list(opened), 0
        for cell in front:
            for at in cell.neighbours():
                if taken < MAX_VEIN and self._is_ore_to_take(at):
                    with suppress(Failure):
                        self._open(at)
                        front.append(at)
                        taken += 1
        if taken:
            self.sweep()
        return bool(taken)

    def _is_ore_to_take(self, at: Pos) -> bool:
        block = self.body.blocks.at(at)
        if block is None or block.name not in BLOCKS.ores or block.harvest_tools.isdisjoint(self.body.seen.carried):
            return False
        terrain = NavGrid(self.body.blocks, at)
        return not objection(self.body, terrain, terrain.cell(at))

    def _light(self, cells: Iterable[Pos]) -> None:
        """On a wall where there is one, out of the way of water and feet."""
        body = self.body
        for feet in sorted(dark_spots(body.blocks, cells), key=lambda at: steps(at, body.seen.cell)):
            if not self._has_torch():
                return
            head = feet.offset(y=1)
            walls = [side for way in AHEAD if (b := body.blocks.at(side := ahead(head, way))) and b.full_cube]
            # The wall across a passage is dug next, and has no fellow behind the bot.
            facing = [wall for wall in walls if Pos(2 * head.x - wall.x, head.y, 2 * head.z - wall.z) in walls]
            with body.errand(), suppress(Failure):
                at, against = (head, facing[0]) if facing else (feet, feet.offset(y=-1))
                walk_to(body, goals.placing(at, against))
                place_block(body, ITEMS.torch, at, against=against)

    def _has_torch(self) -> bool:
        """They are made of what is carried: nothing else is dug for them."""
        body = self.body
        if ITEMS.torch not in body.seen.carried and set(body.seen.carried) != self._unlit_with:
            if not self._make_torches():
                with suppress(Failure):
                    obtain(body, {ITEMS.burnt_fuel: TORCHES_AT_ONCE // 4}, within=0)
                    self._make_torches()
            self._unlit_with = None if ITEMS.torch in body.seen.carried else set(body.seen.carried)
        return ITEMS.torch in body.seen.carried

    def _make_torches(self) -> bool:
        for count in (TORCHES_AT_ONCE, 1):
            with suppress(Failure):
                obtain(self.body, {ITEMS.torch: count}, within=0)
                return True
        return False
