"""Trackers that count what the bot has done."""

import math
from collections import Counter
from typing import Annotated, Literal

from pydantic import WrapValidator
from pydantic.json_schema import SkipJsonSchema

from minebrain.actions import Action, KillMob, Move, Sleep, UseOn, WaitAWhile
from minebrain.actions.arguments import PlayerName
from minebrain.actions.hunting import within
from minebrain.actions.waiting import MAX_WAIT
from minebrain.actions.where import HERE, Where, WhereText
from minebrain.body import Body
from minebrain.body.reservations import Permit
from minebrain.mechanics.shearing import COMMON_COLOUR, WOOL_PER_SHEARING
from minebrain.navigation.protection import spared
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds, tallied
from minebrain.planning.trackers.items import Count
from minebrain.planning.trackers.located import fixed
from minebrain.planning.trackers.portions import Countable
from minebrain.rules.fields import MobName
from minebrain.rules.knowledge import ARCHERY, BARTERING, FISHING, ITEMS, MOBS
from minebrain.rules.nouns import plural
from minebrain.skills.passing_over import pass_over_spared
from minebrain.skills.portals.travelling import why_not_there
from minebrain.skills.survival.sleeping import free_bed
from minebrain.world import Entity
from minebrain.world.cuboid import Cuboid

MONSTERS = "monsters"
ARROWS_A_KILL = 4
AT_HAND = 32  # blocks from a place, within which its mobs are surely seen
QuarryName = Annotated[MobName, WrapValidator(lambda text, read: text if text == MONSTERS else read(text))]


class Killed(Countable):
    """The bot killed that many since the plan began; mob may be "monsters"."""

    type = "kill"
    subject = "mob"

    mob: QuarryName
    count: Count = 1
    where: WhereText | None = None
    sighted: SkipJsonSchema[bool | None] = None  # "that creeper": when it is gone, no other is searched for
    bow: SkipJsonSchema[bool | None] = None

    def _kinds(self, facts: Facts) -> list[str]:
        if self.mob != MONSTERS:
            return [self.mob]
        hostile = (mob.name for mob in facts.rules.mobs.values() if mob.hostile)
        return [kind for kind in hostile if kind not in (*MOBS.neutral, *MOBS.too_strong)]

    def dimension(self, facts: Facts) -> str | None:
        return None if self._lives_in(facts) else super().dimension(facts)

    def _lives_in(self, facts: Facts) -> str | None:
        """The dimension that the bot has to go to for it."""
        home = facts.rules.mobs[self.mob].dimension if self.mob != MONSTERS else facts.dimension
        return None if home == facts.dimension or self.where or self._in_sight(facts) else home

    def demand(self, facts: Facts) -> Demand:
        if (left := self._left(facts)) <= 0:
            return Demand()
        arrows = 1 if ARCHERY.arrow in facts.seen.carried else min(ARROWS_A_KILL * left, 64)
        gear = {ARCHERY.bow: 1, ARCHERY.arrow: arrows} if self.bow else {}
        return Demand(hold=gear, dimension=self._lives_in(facts), armed=True)

    def _left(self, facts: Facts) -> int:
        return self.count - tallied(facts, "kills", self._kinds(facts))

    def _in_sight(self, facts: Facts) -> list[Entity]:
        """Pets and young animals are never meant."""
        kinds = self._kinds(facts)
        mobs = (mob for mob in facts.seen.entities if mob.kind in kinds and not spared(mob))
        grown = [mob for mob in mobs if not mob.baby or facts.rules.mobs[mob.kind].hostile]
        return within(grown, self.where) if self.where else grown

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        where = self.where and fixed(self.where, facts, body)
        tracker = self if where == self.where else self.model_copy(update={"where": where})
        at_hand = (
            math.dist(where.box.middle, facts.seen.cell) < AT_HAND if where and where.box else self.mob == MONSTERS
        )
        if at_hand and self._left(facts) > 0 and not tracker._in_sight(facts):
            raise Blocked(self.none_there(facts))
        return tracker

    def stock(self, facts: Facts) -> Counter[str] | None:
        """One that a reflex has killed since the order was given is among them."""
        killed = Counter({kind: tallied(facts, "kills", [kind]) for kind in self._kinds(facts)})
        return None if self._way_there(facts) else Counter(mob.kind for mob in self._in_sight(facts)) + killed

    def lot(self, name: str, count: int, facts: Facts) -> Tracker:
        """ "The cow" is the one by the speaker. A monster does not stay where it was seen."""
        where, mobs = self.where, [mob for mob in self._in_sight(facts) if mob.kind == name]
        if not where and facts.rules.mobs[name].hostile:
            return self.model_copy(update={"mob": name, "count": count, "sighted": True})
        if not where and facts.speaker and count < len(mobs):
            theirs = Where("by", HERE, Cuboid.about([facts.speaker]))
            where = theirs if count <= len(within(mobs, theirs)) < len(mobs) else None
        return self.model_copy(update={"mob": name, "count": count, "where": where})

    def say_what_is_left_out(self, facts: Facts, body: Body) -> None:
        kinds, meant = self._kinds(facts), self._in_sight(facts)
        others = [mob for mob in facts.seen.entities if mob.kind in kinds and mob not in meant]
        pass_over_spared(body, within(others, self.where) if self.where else others)

    def none_there(self, facts: Facts) -> str:
        if (home := self._lives_in(facts)) and (reason := why_not_there(facts.dimension, home)):
            return reason
        return f"I see no {plural(self.mob)} {'there' if self.where else 'about'} that I may kill"

    def _way_there(self, facts: Facts) -> Action | None:
        box = self.where and self.where.box
        far = self.where and (not box or math.dist(box.middle, facts.seen.cell) >= AT_HAND)
        return Move.model_construct(where=self.where) if far else None

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "kills", self._kinds(facts), self.count, f"{self.mob} killed")

    def describe(self) -> str:
        return f"{self.count} {self.mob} killed"

    def title(self) -> str:
        return f"Kill {self.count} {self.mob}"

    def permits(self, facts: Facts) -> list[Permit]:
        if self.where:
            return [Permit(entities=frozenset(mob.id for mob in self._in_sight(facts)))]
        return [Permit(mobs=frozenset([self.mob]))]

    def yields(self, facts: Facts) -> dict[str, int]:
        drops = facts.rules.mobs[self.mob].drops if self.mob != MONSTERS else ()
        return {drop.item: int(drop.mean * self.count) for drop in drops}

    def suggest(self, facts: Facts) -> Action:
        if self.mob == MONSTERS:
            kind, count = next((mob.kind for mob in self._in_sight(facts)), self._kinds(facts)[0]), 1
        else:
            kind, count = self.mob, min(self._left(facts), 64)
        where = self.where
        if self.sighted:
            cells = [mob.position.cell for mob in self._in_sight(facts)]
            where = Where("by", HERE, Cuboid.about([facts.seen.cell, *cells]))
        return self._way_there(facts) or KillMob.model_construct(mob=kind, count=count, where=where, bow=self.bow)


class Deed(Tracker):
    """The bot slept that many nights, sheared that many sheep, caught fish, or bartered gold."""

    type = "deed"

    deed: Literal["slept", "sheared", "fished", "bartered"]
    count: Count = 1

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "deeds", [self.deed], self.count, self._words)

    def dimension(self, facts: Facts) -> str | None:
        return None if self.deed == "bartered" else facts.dimension

    @property
    def _words(self) -> str:
        if self.deed in ("fished", "bartered"):
            return "fish caught" if self.deed == "fished" else "gold ingots bartered"
        return "sheep sheared" if self.deed == "sheared" else f"night{'s' * (self.count > 1)} slept"

    def describe(self) -> str:
        return f"{self.count} {self._words}"

    def title(self) -> str:
        if self.deed == "bartered":
            return f"Barter {self.count} {BARTERING.price} with piglins"
        if self.deed == "fished":
            return f"Catch {self.count} fish"
        return f"Shear {self.count} sheep" if self.deed == "sheared" else "Sleep in a bed"

    def yields(self, facts: Facts) -> dict[str, int]:
        return {f"{COMMON_COLOUR}_wool": WOOL_PER_SHEARING * self.count} if self.deed == "sheared" else {}

    def demand(self, facts: Facts) -> Demand:
        if self.read(facts).done:
            return Demand()
        if self.deed == "bartered":
            gold = {BARTERING.price: self.count - tallied(facts, "deeds", [self.deed])}
            return Demand(hold=gold, dimension=facts.rules.mobs[BARTERING.mob].dimension, armed=True)
        if self.deed != "slept":
            return Demand(hold={ITEMS.shears if self.deed == "sheared" else FISHING.rod: 1})
        return Demand() if free_bed(facts.blocks, facts.seen.cell) else Demand(spend={"#beds": 1})

    def suggest(self, facts: Facts) -> Action:
        if self.deed == "slept":
            return Sleep.model_construct()
        left = self.count - tallied(facts, "deeds", [self.deed])
        if self.deed == "bartered":
            return UseOn.model_construct(item=BARTERING.price, mob=BARTERING.mob, count=min(left, 64))
        if self.deed == "fished":
            return UseOn.model_construct(item=FISHING.rod, block=FISHING.water, count=min(left, 64))
        return UseOn.model_construct(item=ITEMS.shears, mob=MOBS.woolly[0], count=min(left, 64))


class Waited(Tracker):
    """The bot waited so long, or followed the player."""

    type = "waited"

    seconds: Count
    player: PlayerName | None = None

    @property
    def _deed(self) -> str:
        return f"followed>{self.player.casefold()}" if self.player else "waited"

    @property
    def _words(self) -> str:
        return f"seconds with {self.player}" if self.player else "seconds waited"

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "deeds", [self._deed], self.seconds, self._words)

    def describe(self) -> str:
        return f"{self.seconds} {self._words}"

    def title(self) -> str:
        return f"Follow {self.player}" if self.player else f"Wait {self.seconds} seconds"

    def suggest(self, facts: Facts) -> Action:
        left = min(self.seconds - tallied(facts, "deeds", [self._deed]), MAX_WAIT)
        return WaitAWhile.model_construct(seconds=left, follow=self.player)
