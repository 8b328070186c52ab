"""Trackers for fields and livestock."""

import math
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from minebrain.actions import Action, FarmCrop, KillMob, Move, UseOn
from minebrain.actions.hunting import within
from minebrain.actions.sites import choose_plot, wanted_at
from minebrain.actions.where import NEARBY, OutOfSight, Where, WhereText
from minebrain.body import Body
from minebrain.body.reservations import Permit
from minebrain.navigation.protection import kept, surplus
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds, tallied
from minebrain.planning.trackers.deeds import AT_HAND
from minebrain.planning.trackers.located import Located, fixed
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.rules.knowledge import FARMING, ITEMS, MOBS
from minebrain.rules.nouns import plural
from minebrain.skills.farms import fields, herding
from minebrain.skills.farms.fertilising import unripe
from minebrain.skills.farms.husbandry import hungry
from minebrain.text import listed
from minebrain.world import Entity, Failure, Pos
from minebrain.world.cuboid import Cuboid

MAX_SIDE, MAX_HEAD = 24, 64
SIDES = (9, 7, 5)  # of a field: the largest that the seeds at hand fill, or else the last
WATER_RANGE, NAMED_RANGE = 48, 12  # blocks to water: from home, and from a place that the order names
FIRST_PLANTS = 4  # of cane or stems, where there are no seeds yet
FIELD, PEN = "field", Where("in", "pen")
HOES = ITEMS.made_with[FARMING.farmland]
Head = Annotated[int, Field(ge=1, le=MAX_HEAD)]


def _at_hand(facts: Facts, item: str) -> int:
    """Held, or in a chest that the bot uses."""
    chests = (facts.memory.chests.get(at, {}) for at in facts.memory.allowed_chests)
    return facts.seen.carried.get(item, 0) + sum(chest.get(item, 0) for chest in chests)


def _food(facts: Facts, mob: str) -> str:
    return max(FARMING.feeds[mob], key=lambda item: _at_hand(facts, item))


def _eats_nothing(mob: str) -> str | None:
    return None if mob in FARMING.feeds else f"I know no food for a {mob}, only for a {listed(FARMING.feeds)}"


class SownField(Tracker):
    """A new field by water is sown with the crop; size is [width, length]."""

    type = "field"

    crop: ItemName = next(iter(FARMING.crops))
    size: list[Annotated[int, Field(ge=1, le=MAX_SIDE)]] | None = Field(None, min_length=2, max_length=2)
    count: Annotated[int, Field(ge=1, le=MAX_SIDE**2)] | None = None
    where: WhereText | None = None

    @property
    def box(self) -> Cuboid | None:
        """Once it is sited."""
        sited = self.where and self.count and (self.where.relation, self.where.name) == ("in", FIELD)
        return self.where.box if self.where and sited else None

    def flaw(self, facts: Facts) -> str | None:
        if self.crop not in FARMING.produce:
            return f"{self.crop} is no crop of a field; those are {listed(FARMING.produce)}"
        return None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.box or self.flaw(facts):
            return self
        try:
            box = self._site(facts, body)
        except OutOfSight:
            return self
        except Failure as failure:
            raise Blocked(str(failure)) from None
        plots = len(fields.free_plots(body, self.crop, box))
        if self._digs_a_hole(facts, box) and fields.water_hole(body, box):
            plots = FIRST_PLANTS if self.crop == FARMING.cane else plots - 1
        if plots < 1:
            raise Blocked(f"there is no ground for {self.crop} there. Name a place on grass, by water")
        body.memory.claim(FIELD, box)
        count = min(plots, self.count or self._seeds(facts)) + len(fields.plants_in(facts.blocks, self.crop, box))
        return self.model_copy(update={"where": Where("in", FIELD, box), "count": count})

    def _seeds(self, facts: Facts) -> int:
        """How many plants there can be. Seeds that grow wild are gathered, for a field of the least size."""
        crop, held = FARMING.crops.get(self.crop), _at_hand(facts, FARMING.seeds[self.crop])
        if crop and crop.wild and (self.size or self._corners or held < SIDES[-1] ** 2 // 2):
            return MAX_SIDE**2
        return held or (1 if crop else FIRST_PLANTS)

    @property
    def _corners(self) -> Cuboid | None:
        return self.where.box if self.where and self.where.box and self.where.box.volume > 1 else None

    def _site(self, facts: Facts, body: Body) -> Cuboid:
        if (box := self._corners) and self.where and not self.where.name:
            if (block := facts.blocks.at(box.middle._replace(y=box.low.y))) is None:
                raise OutOfSight(box.middle)
            if max(box.high.x - box.low.x, box.high.z - box.low.z) >= MAX_SIDE:
                raise Blocked(f"a field is at most {MAX_SIDE} by {MAX_SIDE}. Split it up")
            y = box.low.y + block.solid
            return Cuboid(box.low._replace(y=y), box.high._replace(y=y))
        plants = self.count or _at_hand(facts, FARMING.seeds[self.crop])
        side = next((side for side in SIDES if side**2 - 1 <= plants), SIDES[-1])
        width, length = self.size or [max(side, math.isqrt(self.count or 0) + 1)] * 2
        centre = wanted_at(body, self.where, facts.speaker) or facts.seen.cell
        if facts.blocks.at(centre) is None:
            raise OutOfSight(centre)
        near = self.where is not None or self._has_water(facts)
        wet = fields.site_by_water(body, self.crop, (width, length), centre, NAMED_RANGE if near else WATER_RANGE)
        if wet:
            return wet
        plot = choose_plot(body, width + 2, length + 2, self.where, facts.speaker)
        return plot.grown(-1, 0)

    def _has_water(self, facts: Facts) -> bool:
        """A bucket of it, or all that one takes."""
        if _at_hand(facts, fields.WATER_BUCKET):
            return True
        slots = facts.rules.recipes[ITEMS.bucket][0].ingredients
        bucket = _at_hand(facts, ITEMS.bucket) or all(_at_hand(facts, slot.options[0]) >= slot.count for slot in slots)
        return bool(bucket) and any(facts.blocks.find([fields.WATER], facts.seen.cell, 2 * WATER_RANGE))

    def _digs_a_hole(self, facts: Facts, box: Cuboid) -> bool:
        return not fields.is_watered(facts.blocks, box) and self._has_water(facts)

    def _left(self, facts: Facts) -> int:
        return (self.count or 1) - (len(fields.plants_in(facts.blocks, self.crop, self.box)) if self.box else 0)

    def read(self, facts: Facts) -> Reading:
        return Reading.counted((count := self.count or 1) - self._left(facts), count, f"{self.crop} planted")

    def describe(self) -> str:
        return f"a field of {self.crop} is sown{f' {self.where}' if self.where else ''}"

    def title(self) -> str:
        return f"Lay out a field of {self.crop}"

    def demand(self, facts: Facts) -> Demand:
        if not self.box or (left := self._left(facts)) <= 0:
            return Demand()
        spend = {FARMING.seeds[self.crop]: left}
        if self._digs_a_hole(facts, self.box):
            spend[fields.WATER_BUCKET] = 1
        return Demand(spend=spend, hold={} if self.crop == FARMING.cane else {HOES: 1})

    def suggest(self, facts: Facts) -> Action:
        if not self.box:
            return Move.model_construct(where=self.where or Where("by", "home"))
        return FarmCrop.model_construct(item=self.crop, count=self._left(facts), where=self.where, sow=True)


class Penned(Located):
    """The shut pen holds that many, or with more so many more; no count brings all that are near."""

    type = "penned"

    mob: MobName
    count: Head | None = None
    more: bool = False

    def flaw(self, facts: Facts) -> str | None:
        return _eats_nothing(self.mob)

    def _state(self, facts: Facts) -> tuple[int, bool] | None:
        """How many are in it, and whether it is shut."""
        if (box := self.bounds(facts)) and (pen := herding.pen_in(facts.blocks, box)):
            return len(herding.penned(facts.seen.entities, self.mob, pen)), not herding.open_gates(facts.blocks, pen)
        return None

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        own = f"{self.mob} pen"
        usual = Where("in", own) if own in facts.memory.plots else PEN
        where = fixed(self.where if self.where and self.where != PEN else usual, facts, body)
        tracker = self if where == self.where else self.model_copy(update={"where": where})
        if not tracker.bounds(facts) or (self.count and not self.more and tracker is self):
            return tracker
        if (state := tracker._state(facts)) is None:
            raise Blocked("that is no pen that would hold an animal. Close its fence first")
        if self.count and not self.more:
            return tracker
        near = [mob for mob in within(facts.seen.entities, fixed(NEARBY, facts, body)) if mob.kind == self.mob]
        coming = self.count or sum(not (mob.tamed or kept(body, mob)) for mob in near)
        if not coming and not state[0]:
            raise Blocked(f"I see no {plural(self.mob)} about. Tell me how many to look for")
        return tracker.model_copy(update={"count": min(state[0] + coming, MAX_HEAD), "more": False})

    def read(self, facts: Facts) -> Reading:
        if self.more or not self.count or (state := self._state(facts)) is None:
            return Reading(False, 0, "the pen has not been looked at")
        reading = Reading.counted(state[0], self.count, f"{self.mob} in the pen")
        return reading if state[1] else replace(reading, done=False, detail=f"{reading.detail}, which is open")

    def describe(self) -> str:
        return f"{self.count or 'all'} {'more ' * self.more}{self.mob} shut in the pen"

    def title(self) -> str:
        return f"Lead {self.mob} into the pen"

    def demand(self, facts: Facts) -> Demand:
        return Demand() if self.read(facts).done else Demand(hold={_food(facts, self.mob): 1})

    def suggest(self, facts: Facts) -> Action:
        if not (state := self._state(facts)):
            return Move.model_construct(where=self.where or PEN)
        count, food = max((self.count or 1) - state[0], 0), _food(facts, self.mob)
        return UseOn.model_construct(item=food, mob=self.mob, count=count, where=self.where, to="lead")


class Tended(Located):
    """That many (default all) were fed, born or sheared; culled gets count of item, sparing a pair."""

    type = "tended"

    how: Literal["fed", "bred", "sheared", "culled"]
    mob: MobName
    count: Head | None = None
    item: ItemName | None = None

    @model_validator(mode="after")
    def _item_is_for_culling(self) -> Self:
        if self.item and self.how != "culled":
            raise ValueError("item is the meat of a cull; leave it out")
        return self

    def flaw(self, facts: Facts) -> str | None:
        if self.how == "sheared":
            return None if self.mob in MOBS.woolly else f"a {self.mob} has no wool"
        if self.item and self.item not in (drop.item for drop in facts.rules.mobs[self.mob].drops):
            return f"a {self.mob} gives no {self.item}"
        return _eats_nothing(self.mob)

    def _flock(self, facts: Facts) -> list[Entity]:
        return [mob for mob in within(facts.seen.entities, self.where or NEARBY) if mob.kind == self.mob]

    def _entry(self) -> tuple[str, list[str]]:
        if self.how == "culled":
            return ("gained", [self.item]) if self.item else ("kills", [self.mob])
        return "deeds", [self.how if self.how == "sheared" else f"{self.how}>{self.mob}"]

    def done(self, facts: Facts) -> int:
        return tallied(facts, *self._entry())

    def _place(self, facts: Facts, body: Body) -> Where:
        """With none named: the pen that has such animals, or else about the speaker."""
        if self.where:
            return fixed(self.where, facts, body)
        near = fixed(NEARBY, facts, body)
        mobs = [mob for mob in facts.seen.entities if mob.kind == self.mob and kept(body, mob)]
        start = facts.speaker or facts.seen.cell
        if mobs:
            return fixed(Where("in", "", Cuboid.about(_pen_of(facts, mobs, start))), facts, body)
        return near

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        where = self._place(facts, body)
        tracker = self if where == self.where else self.model_copy(update={"where": where})
        if tracker._is_far(facts) or self.flaw(facts) or (self.count and self.done(facts) >= self.count):
            return tracker
        if not (possible := tracker._possible(facts, body)):
            raise Blocked(tracker._why_none(facts))
        if self.count:
            return tracker
        if self.how in ("fed", "bred"):  # a few are tended now, rather than all after a harvest
            possible = min(possible, max(_at_hand(facts, _food(facts, self.mob)) // self._portions, 1))
        return tracker.model_copy(update={"count": min(possible, MAX_HEAD), "item": None})

    @property
    def _portions(self) -> int:
        return 2 if self.how == "bred" else 1

    def _possible(self, facts: Facts, body: Body) -> int:
        flock = self._flock(facts)
        if self.how == "culled":
            return len(surplus(flock))
        if self.how == "sheared":
            return sum(bool(mob.wool) and not mob.baby for mob in flock)
        return sum(self.how == "fed" or not mob.baby for mob in hungry(body, flock)) // self._portions

    def _why_none(self, facts: Facts) -> str:
        flock, name = self._flock(facts), plural(self.mob)
        if not flock:
            return f"I see no {name} there. Stand by them and tell me again"
        if self.how == "culled":
            return f"the last two grown {name} are kept for breeding. Have me breed them first"
        if self.how == "sheared":
            return f"the {name} have no wool now. Ask again when it has grown"
        if self.how == "bred" and sum(not mob.baby for mob in flock) < 2:
            return f"breeding takes two grown {name}. Have me bring another"
        return f"the {name} will not eat now: they rest for five minutes after breeding. Ask again later"

    def _is_far(self, facts: Facts) -> bool:
        box = self.where and self.where.box
        return not box or box.gap(facts.seen.cell) >= AT_HAND

    def read(self, facts: Facts) -> Reading:
        if not self.count:
            return Reading(False, 0, "not counted yet")
        return read_deeds(facts, *self._entry(), self.count, f"{self.item or self.mob} {self.how}")

    def describe(self) -> str:
        return f"{self.count or 'all'} {self.item or self.mob} {self.how}{self._there}"

    def demand(self, facts: Facts) -> Demand:
        if self.how == "culled" or (left := (self.count or 1) - self.done(facts)) <= 0:
            return Demand()
        if self.how == "sheared":
            return Demand(hold={ITEMS.shears: 1})
        return Demand(spend={_food(facts, self.mob): left * self._portions})

    def yields(self, facts: Facts) -> dict[str, int]:
        return {self.item: self.count} if self.item and self.count else {}

    def permits(self, facts: Facts) -> list[Permit]:
        spare = surplus(self._flock(facts)) if self.how == "culled" else []
        return [Permit(entities=frozenset(mob.id for mob in spare))]

    def suggest(self, facts: Facts) -> Action:
        if self._is_far(facts):
            return Move.model_construct(where=self.where or NEARBY)
        left = (self.count or 1) - self.done(facts)
        if self.how == "culled":
            return KillMob.model_construct(mob=self.mob, count=left, item=self.item, where=self.where)
        item = ITEMS.shears if self.how == "sheared" else _food(facts, self.mob)
        to: Literal["breed"] | None = "breed" if self.how == "bred" else None
        return UseOn.model_construct(item=item, mob=self.mob, count=left, where=self.where, to=to)


def _pen_of(facts: Facts, mobs: list[Entity], start: Pos) -> list[Pos]:
    """The inside of the pen that the nearest of them is in."""
    at = min((mob.position.cell for mob in mobs), key=lambda at: math.dist(at, start))
    pen = herding.pen_in(facts.blocks, Cuboid.about([at]))
    return list(pen.inside) if pen else [mob.position.cell for mob in mobs]


class Fertilized(Located):
    """That much bone meal (default all) was used on the plants, or they are all grown."""

    type = "fertilized"

    block: BlockName | None = None
    count: Annotated[int, Field(ge=1, le=MAX_SIDE**2)] | None = None

    def _unripe(self, facts: Facts) -> list[Pos]:
        names = facts.rules.block_members(self.block) if self.block else FARMING.ripe_ages
        return unripe(facts.blocks, names, box) if (box := self.bounds(facts)) else []

    def done(self, facts: Facts) -> int:
        return tallied(facts, "deeds", [self.type])

    def is_missing(self, facts: Facts) -> str | None:
        if self.done(facts) or self._unripe(facts):
            return None
        return f"I see no {self.block or 'crops'} there that bone meal would help. Stand by them and tell me again"

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        tracker = super().taken_up(facts, body)
        if self.count:
            return tracker
        count = _at_hand(facts, FARMING.fertiliser) or sum(
            _at_hand(facts, recipe.ingredients[0].options[0]) * recipe.count
            for recipe in facts.rules.recipes[FARMING.fertiliser]
        )
        if not count:
            raise Blocked("I have no bone meal and no bones. Give me some, or say how much to use")
        return tracker.model_copy(update={"count": min(count, MAX_SIDE**2)})

    def read(self, facts: Facts) -> Reading:
        reading = read_deeds(facts, "deeds", [self.type], self.count or 1, "bone meal used")
        grown = self.done(facts) > 0 and self.bounds(facts) and not self._unripe(facts)
        return replace(reading, done=True, progress=1) if grown else reading

    def describe(self) -> str:
        return f"{self.count or 'all'} bone meal used on {self.block or 'crops'}{self._there}"

    def title(self) -> str:
        return "Use bone meal"

    def demand(self, facts: Facts) -> Demand:
        done = self.read(facts).done
        return Demand() if done else Demand(spend={FARMING.fertiliser: (self.count or 1) - self.done(facts)})

    def suggest(self, facts: Facts) -> Action:
        plants, left = self._unripe(facts), (self.count or 1) - self.done(facts)
        block = self.block or (facts.blocks.name(plants[0]) if plants else None)
        using = UseOn.model_construct(item=FARMING.fertiliser, block=block, count=left, where=self.where)
        return self.way_there(facts) or using
