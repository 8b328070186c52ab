"""Trackers for livestock."""

import math
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, WrapValidator, model_validator

from minebrain.actions import Action, KillMob, Move, UseOn
from minebrain.actions.hunting import within
from minebrain.actions.where import NEARBY, Where
from minebrain.body import Body
from minebrain.body.reservations import Permit
from minebrain.navigation.protection import kept, surplus
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds, tallied
from minebrain.planning.trackers.compound import AllOf
from minebrain.planning.trackers.deeds import AT_HAND
from minebrain.planning.trackers.farms.fields import at_hand
from minebrain.planning.trackers.located import Located, fixed
from minebrain.rules.fields import ItemName, MobName
from minebrain.rules.knowledge import FARMING, ITEMS, MOBS
from minebrain.rules.nouns import plural
from minebrain.skills.farms import herding
from minebrain.skills.farms.husbandry import hungry
from minebrain.text import listed
from minebrain.world import Entity, Pos
from minebrain.world.cuboid import Cuboid

MAX_HEAD = 64
PEN = Where("in", "pen")
ANIMALS = "animals"  # each kind that is there
Head = Annotated[int, Field(ge=1, le=MAX_HEAD)]


def _food(facts: Facts, mob: str) -> str:
    return max(FARMING.feeds[mob], key=lambda item: at_hand(facts, item))


def _eats_nothing(mob: str) -> str | None:
    return None if mob in FARMING.feeds else f"I know no food for a {mob}, only for a {listed(FARMING.feeds)}"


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
    mob: Annotated[MobName, WrapValidator(lambda text, read: text if text == ANIMALS else read(text))]
    count: Head | None = None
    item: ItemName | None = None

    @model_validator(mode="after")
    def _item_is_for_culling(self) -> Self:
        if self.item and self.how != "culled":
            raise ValueError("item is the meat of a cull; leave it out")
        return self

    def flaw(self, facts: Facts) -> str | None:
        if self.mob == ANIMALS:
            return "name the kind of animal, to give a number" if self.count or self.item else None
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
        if self.mob == ANIMALS and not self.flaw(facts):
            return self._each_kind(facts, body)
        where = self._place(facts, body)
        tracker = self if where == self.where else self.model_copy(update={"where": where})
        if tracker._is_far(facts) or self.flaw(facts) or (self.count and self.done(facts) >= self.count):
            return tracker
        if not (possible := tracker._possible(facts, body)):
            raise Blocked(tracker._why_none(facts))
        if self.count:
            return tracker
        if self.how in ("fed", "bred"):  # a few are tended now, rather than all after a harvest
            possible = min(possible, max(at_hand(facts, _food(facts, self.mob)) // self._portions, 1))
        return tracker.model_copy(update={"count": min(possible, MAX_HEAD), "item": None})

    def _each_kind(self, facts: Facts, body: Body) -> Tracker:
        """Those that are kept in pens, or else those that are near."""
        seen = [mob for mob in facts.seen.entities if mob.kind in FARMING.feeds]
        parts, blocked = [], Blocked("I see no farm animals there. Stand by them and tell me again")
        for kind in sorted({mob.kind for mob in [mob for mob in seen if kept(body, mob)] or seen}):
            try:
                if not (part := self.model_copy(update={"mob": kind})).flaw(facts):
                    parts.append(part.taken_up(facts, body))
            except Blocked as reason:
                blocked = reason
        if not parts:
            raise blocked
        return parts[0] if len(parts) == 1 else AllOf.model_construct(of=parts)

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
        if self.how == "culled" or self.mob == ANIMALS or (left := (self.count or 1) - self.done(facts)) <= 0:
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
