"""Game time. Nothing is ticked: whatever will happen is booked here, and time jumps from one booking to the next."""

import heapq
from collections.abc import Callable
from itertools import count

from minebrain.rules.knowledge import HOURS
from minebrain.world import TICKS_PER_DAY


class Clock:
    def __init__(self) -> None:
        self.tick = 0
        self._skipped = 0
        self._booked: list[tuple[int, int, Callable[[], object]]] = []
        self._order = count()

    @property
    def day(self) -> int:
        return (self.tick + self._skipped) // TICKS_PER_DAY + 1

    @property
    def time_of_day(self) -> int:
        return (self.tick + self._skipped) % TICKS_PER_DAY

    @property
    def night(self) -> bool:
        """Beds work, and the undead do not burn."""
        return self.time_of_day in HOURS.bedtime

    @property
    def dark(self) -> bool:
        """Monsters spawn under the open sky."""
        return self.time_of_day in HOURS.dark

    def set_time(self, time_of_day: int) -> None:
        self._skipped += time_of_day - self.time_of_day

    def after(self, ticks: int, happen: Callable[[], object]) -> None:
        heapq.heappush(self._booked, (self.tick + ticks, next(self._order), happen))

    def advance(self, limit: int) -> None:
        """Go to the next booking, or to `limit` if that is sooner, and let all that is due happen."""
        booked = self._booked
        self.tick = min(booked[0][0], limit) if booked else limit
        while booked and booked[0][0] <= self.tick:
            heapq.heappop(booked)[2]()
