"""Farm animals follow held food, breed when they are fed, and grow up."""

import heapq
import math
from collections.abc import Iterator
from typing import Self

from minebrain.rules.knowledge import ENCHANTING, FARMING
from minebrain.saves import Animal
from minebrain.sim.level import Level
from minebrain.sim.mobs.creature import DIRECTIONS, Creature
from minebrain.sim.player import Player
from minebrain.world import Pos

TEMPT_RANGE = 10
_AT_HEEL, _MATE_RANGE, _MATING_GAP = 2.5, 8, 3  # blocks
_CALMING, _COURTING, _IN_LOVE, _BARREN, _YOUTH = 100, 60, 600, 6_000, 24_000  # ticks
_GLANCE = 6
_ORB_RANGE = 8  # blocks
_SEARCHED = 80  # cells, for a way round what stands between


class Livestock(Creature):
    _following = False
    _calm_at = _loves_until = _fertile_at = _adult_at = 0
    _courting_since: int | None = None

    @classmethod
    def of(cls, level: Level, animal: Animal) -> Self:
        creature = super().of(level, animal)
        if animal.baby:
            creature._grow_up_in(_YOUTH)
        return creature

    def notice(self, bot: Player) -> None:
        """Cut a rest short for one who holds its food."""
        if not self._following and self._is_tempted_by(bot):
            self._following = True
            self.wake(1)

    def feed(self, item: str | None) -> bool:
        now = self.level.clock.tick
        if item not in FARMING.feeds[self.kind]:
            return False
        if self.baby:
            self._grow_up_in((self._adult_at - now) * 9 // 10)
            return True
        if now < max(self._fertile_at, self._loves_until):
            return False
        self._loves_until = now + _IN_LOVE
        self.wake(1)
        return True

    def act(self, bot: Player, distance: float) -> int | None:
        now = self.level.clock.tick
        if now < self._loves_until and (mate := min(self._mates(), key=self._gap, default=None)):
            return self._court(mate, bot)
        self._courting_since = None
        if self._following:
            if self._is_tempted_by(bot):
                speed = self.habits.follows or self.speed
                return _GLANCE if distance < _AT_HEEL else self._make_for(bot.cell, speed)
            self._following, self._calm_at = False, now + _CALMING
        ticks = super().act(bot, distance)
        return ticks and min(ticks, _COURTING) if now < self._loves_until else ticks

    def _is_tempted_by(self, bot: Player) -> bool:
        return (
            bot.inventory.held in FARMING.feeds[self.kind]
            and self.level.clock.tick >= max(self._calm_at, self._afraid_until)
            and math.dist(bot.position, self.position) <= TEMPT_RANGE
        )

    def _gap(self, other: Creature) -> float:
        return math.dist(self.position, other.position)

    def _mates(self) -> Iterator["Livestock"]:
        for other in self.level.creatures.values():
            alike = other is not self and other.kind == self.kind and self._gap(other) <= _MATE_RANGE
            if alike and isinstance(other, Livestock) and self.level.clock.tick < other._loves_until:
                yield other

    def _court(self, mate: "Livestock", bot: Player) -> int:
        now = self.level.clock.tick
        self._courting_since = self._courting_since or now
        if self._gap(mate) >= _MATING_GAP:
            return self._make_for(mate.cell, self.speed)
        if now - self._courting_since >= _COURTING:
            for parent in (self, mate):
                parent._loves_until, parent._fertile_at = 0, now + _BARREN
            if math.dist(bot.position, self.position) <= _ORB_RANGE:
                bot.experience.earn(ENCHANTING.experience.breeding)
            colour = self._dice.choice((self, mate))._colour
            Livestock.of(self.level, Animal(self.kind, self.cell, baby=True, colour=colour)).wake()
        return _GLANCE

    def _grow_up_in(self, ticks: int) -> None:
        self._adult_at = self.level.clock.tick + ticks
        self.level.clock.after(ticks, self._grow_up)

    def _grow_up(self) -> None:
        self.baby = False
        if self.present:
            self.appear()

    def _make_for(self, goal: Pos, speed: float) -> int:
        """One step of the way there, or to the nearest cell that it finds."""
        best = (math.dist(self.cell, goal), self.cell)
        frontier, first = [best], {self.cell: self.cell}
        for _ in range(_SEARCHED):
            if not frontier or best[0] < _AT_HEEL - 1:
                break
            _, here = heapq.heappop(frontier)
            for heading in DIRECTIONS:
                if (to := self.step(here, *heading)) and to not in first:
                    first[to] = to if here == self.cell else first[here]
                    heapq.heappush(frontier, entry := (math.dist(to, goal), to))
                    best = min(best, entry)
        return 4 * _GLANCE if best[1] == self.cell else self.walk_to(first[best[1]], speed)
