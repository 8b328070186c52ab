"""Trackers that count what the bot has done."""

from typing import Literal

from minebrain.actions import Action, KillMob, Sleep, UseOn, WaitAWhile
from minebrain.actions.arguments import PlayerName
from minebrain.actions.waiting import MAX_WAIT
from minebrain.body.reservations import Permit
from minebrain.mechanics.shearing import COMMON_COLOUR, WOOL_PER_SHEARING
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds, tallied
from minebrain.planning.trackers.items import Count
from minebrain.rules.fields import MobName
from minebrain.rules.knowledge import ITEMS, MOBS
from minebrain.skills.survival.sleeping import free_bed


class Killed(Tracker):
    """The bot killed that many since the plan began."""

    type = "kill"

    mob: MobName
    count: Count = 1

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "kills", [self.mob], self.count, f"{self.mob} killed")

    def describe(self) -> str:
        return f"{self.count} {self.mob} killed"

    def title(self) -> str:
        return f"Kill {self.count} {self.mob}"

    def permits(self, facts: Facts) -> list[Permit]:
        return [Permit(mobs=frozenset([self.mob]))]

    def yields(self, facts: Facts) -> dict[str, int]:
        return {drop.item: int(drop.mean * self.count) for drop in facts.rules.mobs[self.mob].drops}

    def suggest(self, facts: Facts) -> Action:
        left = self.count - tallied(facts, "kills", [self.mob])
        return KillMob.model_construct(mob=self.mob, count=min(left, 64))


class Deed(Tracker):
    """The bot slept that many nights, or sheared that many sheep."""

    type = "deed"

    deed: Literal["slept", "sheared"]
    count: Count = 1

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "deeds", [self.deed], self.count, self._words)

    @property
    def _words(self) -> str:
        return "sheep sheared" if self.deed == "sheared" else f"night{'s' * (self.count > 1)} slept"

    def describe(self) -> str:
        return f"{self.count} {self._words}"

    def title(self) -> str:
        return f"Shear {self.count} sheep" if self.deed == "sheared" else "Sleep in a bed"

    def yields(self, facts: Facts) -> dict[str, int]:
        return {f"{COMMON_COLOUR}_wool": WOOL_PER_SHEARING * self.count} if self.deed == "sheared" else {}

    def demand(self, facts: Facts) -> Demand:
        if self.read(facts).done:
            return Demand()
        if self.deed == "sheared":
            return Demand(hold={ITEMS.shears: 1})
        return Demand() if free_bed(facts.blocks, facts.seen.cell) else Demand(spend={"#beds": 1})

    def suggest(self, facts: Facts) -> Action:
        if self.deed == "slept":
            return Sleep.model_construct()
        left = self.count - tallied(facts, "deeds", [self.deed])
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
