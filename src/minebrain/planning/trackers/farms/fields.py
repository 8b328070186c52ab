"""Trackers for laying out a field, and for bone meal."""

import math
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from minebrain.actions import Action, FarmCrop, Move, UseOn
from minebrain.actions.sites import choose_plot, wanted_at
from minebrain.actions.where import OutOfSight, Where, WhereText
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds, tallied
from minebrain.planning.trackers.located import Located
from minebrain.rules.fields import BlockName, ItemName
from minebrain.rules.knowledge import FARMING, ITEMS
from minebrain.skills.farms import fields
from minebrain.skills.farms.fertilising import unripe
from minebrain.text import listed
from minebrain.world import Failure, Pos
from minebrain.world.cuboid import Cuboid

MAX_SIDE = 24
SIDES = (9, 7, 5)  # of a field: the largest that the seeds at hand fill, or else the last
WATER_RANGE, NAMED_RANGE = 48, 12  # blocks to water: from home, and from a place that the order names
FIRST_PLANTS = 4  # of cane or stems, where there are no seeds yet
FIELD = "field"
HOES = ITEMS.made_with[FARMING.farmland]


def at_hand(facts: Facts, item: str) -> int:
    """Held, or in a chest that the bot uses."""
    chests = (facts.memory.chests.get(at, {}) for at in facts.memory.allowed_chests)
    return facts.seen.carried.get(item, 0) + sum(chest.get(item, 0) for chest in chests)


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
        crop, held = FARMING.crops.get(self.crop), at_hand(facts, FARMING.seeds[self.crop])
        wild = [crop.wild] if crop and crop.wild else []
        fills = wild and (self.size or self._corners or held < SIDES[-1] ** 2 // 2)
        if fills and (not held or any(facts.blocks.find(wild, facts.seen.cell, WATER_RANGE))):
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
        plants = self.count or at_hand(facts, FARMING.seeds[self.crop])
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
        if at_hand(facts, fields.WATER_BUCKET):
            return True
        slots = facts.rules.recipes[ITEMS.bucket][0].ingredients
        bucket = at_hand(facts, ITEMS.bucket) or all(at_hand(facts, slot.options[0]) >= slot.count for slot in slots)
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
        count = at_hand(facts, FARMING.fertiliser) or sum(
            at_hand(facts, recipe.ingredients[0].options[0]) * recipe.count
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
