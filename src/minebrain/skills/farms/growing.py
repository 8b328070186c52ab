"""Growing a crop: till, sow, wait by the field, harvest and sow again. Only the bot's own plants are harvested."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from minebrain.body import Body, Interrupted
from minebrain.body.inventory import uses_left
from minebrain.body.room import make_room
from minebrain.body.waiting import only_waiting
from minebrain.navigation import goals
from minebrain.navigation.hands import put
from minebrain.navigation.trips import come_up, go_to
from minebrain.rules.knowledge import FARMING, HOURS
from minebrain.skills.farms.composting import compost
from minebrain.skills.farms.fertilising import fertilise
from minebrain.skills.farms.ground import FIELD_RANGE, MAX_COVER, Field, dry_field, wet_field
from minebrain.skills.mining import Mining
from minebrain.skills.searching.exploring import explore
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.survival.sheltering import burrow
from minebrain.skills.using import use_on_block
from minebrain.skills.work import break_block, bring_into_sight, collect_drops, work_at
from minebrain.world import SIGHT, TICKS_PER_DAY, Cause, Failure, Pos

# The slowest plant of a field takes twice as long as the middling one, so more are sown than are needed.
SPARE_PLOTS = 1.6
MAX_PLOTS = 64
THIN = 0.6  # of the plots that one harvest needs
MAX_MENDINGS = 3
SPARE_HOE = 6  # untilled cells between the rows, beyond which another hoe pays
MENDING_USES = 3  # of the hoe, kept for trampled plots
WATER_SEARCH = 600  # blocks walked before a dry field is made do with
MORE_BANKS, NEXT_BANK, FEW_PLOTS = 2, 40, 3  # so many, so near, with room for so many
GRASS_RANGE = 64
STAYING = 24  # blocks from the field
PATIENCE = 6 * TICKS_PER_DAY  # without a harvest
LOOK_EVERY = 100
STAGES_A_MEAL = 3.2  # of bone meal: 3.5 on average, and some is lost on the last stage
COMPOSTING = 700  # ticks of daylight that are left for it, after the flowers are picked
MAX_MEALS = 16
GROWING = 6000  # ticks for which a field can be left to itself


class Farm:
    """Until `count` more of the item are held."""

    def __init__(self, body: Body, item: str, count: int) -> None:
        self.body, self.item, self.count, self.crop = body, item, count, FARMING.crops[item]
        self._composted = 0  # the last day on which it did
        self._before = body.seen.carried.get(item, 0)
        self.plots = [
            at.offset(y=-1)
            for at, (name, _) in body.memory.placed.items()
            if name == self.crop.block and math.dist(at, body.seen.cell) <= FIELD_RANGE
        ]

    @property
    def got(self) -> int:
        return max(self.body.seen.carried.get(self.item, 0) - self._before, 0)

    def run(self) -> None:
        body = self.body
        if self.plots:
            bring_into_sight(body, self.plots[0])
        self.plots = self._growing()
        if len(self.plots) < self._needed and _hoe_uses(body) and self.crop.seed in body.seen.carried:
            self._lay_out()
        last_harvest, most, mendings = body.seen.tick, 0, 0
        while self.got < self.count:
            # A thin field would take many harvests, so whatever widening it needs is worth fetching.
            thin = len(self.plots) < self._needed * THIN and mendings < MAX_MENDINGS and not self._ripe()
            if thin and (not self.plots or self.crop.seed in body.seen.carried or self._sees_wild_seed()):
                mendings += 1
                self._lay_out()
            self._tend()
            if self.got > most:
                last_harvest, most = body.seen.tick, self.got
            elif body.seen.tick - last_harvest > PATIENCE:
                raise Failure(Cause.TIMED_OUT, self._why_no_more(most), self.item)

    def _why_no_more(self, most: int) -> str:
        if most and self.body.rules.items[self.item].food:
            return f"the bot eats the {self.item} as fast as it grows. Give it other food"
        return f"the {self.crop.block} does not grow. It needs light"

    @property
    def _needed(self) -> int:
        return min(self.count - self.got, MAX_PLOTS)

    def _sees_wild_seed(self) -> bool:
        wild = self.crop.wild
        return bool(wild and any(self.body.blocks.find((wild,), self.body.seen.cell, GRASS_RANGE)))

    def _is_growing(self, soil: Pos) -> bool:
        return self.body.blocks.name(soil.offset(y=1)) == self.crop.block

    def _growing(self) -> list[Pos]:
        return list(filter(self._is_growing, self.plots))

    def _ripe(self) -> list[Pos]:
        blocks = self.body.blocks
        return [at for at in self._growing() if blocks.properties(at.offset(y=1)).get("age") == str(self.crop.ripe)]

    def _lay_out(self) -> None:
        body, seed, wild = self.body, self.crop.seed, self.crop.wild
        _hoe(body)
        come_up(body)
        wanted = min(math.ceil(self._needed * SPARE_PLOTS), MAX_PLOTS)
        size = min(wanted - len(self.plots), _hoe_uses(body))
        if wild and self._sees_wild_seed() and (short := size - body.seen.carried.get(seed, 0)) > 0:
            with suppress(Failure):
                Mining(body, (wild,), short, seed).run()
        if not (size := min(size, body.seen.carried.get(seed, 0))):
            source = f"Mine {wild} for them" if wild else "Get some first"
            raise Failure(Cause.MISSING_ITEM, f"you have no {seed} to sow. {source}", seed)
        least = math.ceil(size * 0.7)
        field = (
            wet_field(body, size, least)
            or explore(body, "bank", lambda: wet_field(body, size, least), sight=SIGHT, limit=WATER_SEARCH)
            or wet_field(body, size, math.ceil(size / 3))
            or dry_field(body, size)
        )
        if field is None:
            raise Failure(
                Cause.NOT_FOUND, "there is no open grass or dirt to till. Move to grassland", FARMING.farmland
            )
        self._plant(field)
        for _ in range(MORE_BANKS):  # a narrow bank has left seeds over
            size = min(wanted - len(self.plots), body.seen.carried.get(seed, 0))
            if size < FEW_PLOTS or not (field := wet_field(body, size, FEW_PLOTS, NEXT_BANK)):
                break
            self._plant(field)

    def _plant(self, field: Field) -> None:
        body, failure = self.body, None
        if len(field.plots) + len(field.fallow) > _hoe_uses(body) + SPARE_HOE and _hoe_uses(body):
            with suppress(Failure):
                obtain(body, {(hoe := _hoe(body)): body.seen.carried[hoe] + 1})
        for at in self._round(field.plots):
            try:
                self._sow(at)
                self.plots.append(at)
            except Failure as error:
                failure = error
        if failure and not self.plots:
            raise failure
        for at in self._round(field.fallow[: max(_hoe_uses(body) - MENDING_USES, 0)]):
            if _hoe_uses(body) > MENDING_USES:
                with suppress(Failure):
                    _till(body, at)

    def _round(self, cells: Iterable[Pos]) -> Iterator[Pos]:
        """Each time the one that is nearest to the bot."""
        left = list(cells)
        while left:
            left.remove(at := min(left, key=lambda at: math.dist(at, self.body.seen.cell)))
            yield at

    def _sow(self, soil: Pos) -> None:
        sow(self.body, self.crop.seed, soil)

    def _tend(self) -> None:
        """One visit: harvest what is ripe, mend what was trampled, and let some time pass."""
        body = self.body
        if not self.plots:
            raise Failure(Cause.NOT_FOUND, "the field was destroyed. Sow another", self.item)
        if min(math.dist(at, body.seen.cell) for at in self.plots) > STAYING:
            go_to(body, goals.near(self.plots[0], 4))
        self._hasten()
        for soil in self._round(self._ripe()):
            if self.got >= self.count:
                return
            self._harvest(soil)
        for soil in self._round(at for at in self.plots if not self._is_growing(at)):
            try:
                self._sow(soil)
            except Failure:
                self.plots.remove(soil)
        if self.got >= self.count:
            return
        with only_waiting(body, GROWING):
            body.wait(LOOK_EVERY)
        if body.seen.time_of_day in HOURS.unsafe and body.seen.difficulty != "peaceful" and self.plots:
            with suppress(Failure, Interrupted):
                burrow(body)
                body.wait_until(self._may_come_out, len(HOURS.unsafe), LOOK_EVERY)

    def _may_come_out(self) -> bool:
        """The last harvest is short enough to be made by night."""
        spoken_for = FARMING.fertiliser in self.body.reserved.items
        ready = len(self._ripe()) >= self._needed if spoken_for else self._meals_short() <= 0
        return ready or self.body.seen.time_of_day not in HOURS.unsafe

    def _hasten(self) -> None:
        """Bone meal is kept until it would finish the harvest, since only then is it known which plants are ahead."""
        body, seen = self.body, self.body.seen
        day = seen.day + (seen.time_of_day >= HOURS.unsafe.stop)
        daylight = (HOURS.unsafe.start - seen.time_of_day) % TICKS_PER_DAY - COMPOSTING
        if day != self._composted and daylight > 0 and seen.time_of_day not in HOURS.unsafe and not self.crop.slow:
            self._composted = day
            if self._meals_short() > 0:
                with suppress(Failure):
                    compost(body, self.plots[0], lambda: min(self._meals_short(), MAX_MEALS), seen.tick + daylight)
                go_to(body, goals.near(self.plots[0], 4))
        spare = FARMING.fertiliser in body.seen.carried and FARMING.fertiliser not in body.reserved.items
        if spare and (self._meals_short() <= 0 or len(self.plots) < self._needed):
            with suppress(Failure):
                fertilise(body, [at for _, at in self._ahead()], body.seen.carried[FARMING.fertiliser])

    def _ahead(self) -> list[tuple[int, Pos]]:
        """The plants that would make up the harvest, each after the stages that it lacks."""
        plants, blocks = (at.offset(y=1) for at in self._growing()), self.body.blocks
        return sorted((self.crop.ripe - int(blocks.properties(at)["age"]), at) for at in plants)[: self._needed]

    def _meals_short(self) -> int:
        lacking = [stages for stages, _ in self._ahead()]
        lacking += [self.crop.ripe] * (self._needed - len(lacking))  # to be sown again, or out of sight
        meals = sum(max(stages / STAGES_A_MEAL, 1) for stages in lacking if stages)
        return math.ceil(meals) - self.body.seen.carried.get(FARMING.fertiliser, 0)

    def _harvest(self, soil: Pos) -> None:
        body = self.body
        make_room(body, self.item)
        try:
            break_block(body, soil.offset(y=1))
            collect_drops(body, (self.item, self.crop.seed), radius=6)
            self._sow(soil)
        except Failure:
            self.plots.remove(soil)


def sow(body: Body, seed: str, soil: Pos) -> None:
    """Tilling first, if need be."""
    if seed not in body.seen.carried:
        raise Failure(Cause.MISSING_ITEM, f"the {seed} ran out. Get more first", seed)
    _till(body, soil)
    work_at(body, goals.above(soil), lambda: put(body, seed, soil.offset(y=1), against=soil))


def _hoe_uses(body: Body) -> int:
    return sum(left for item, left in uses_left(body).items() if item.endswith("_hoe"))


def _hoe(body: Body) -> str:
    if (hoe := next((item for item in sorted(body.seen.carried) if item.endswith("_hoe")), None)) is None:
        raise Failure(Cause.MISSING_TOOL, "tilling needs a hoe. Craft a wooden_hoe first", "wooden_hoe")
    return hoe


def _till(body: Body, soil: Pos) -> None:
    if body.blocks.name(soil) == FARMING.farmland:
        return
    if (name := body.blocks.name(soil)) not in FARMING.soils:
        raise Failure(Cause.BLOCKED, f"{name} cannot be tilled. Move to grassland", name)
    for up in range(MAX_COVER + 1, 0, -1):
        if body.blocks.name(soil.offset(y=up)) != "air":
            break_block(body, soil.offset(y=up))
    use_on_block(body, _hoe(body), soil)
