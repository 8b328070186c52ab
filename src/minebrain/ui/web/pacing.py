"""Slowing the simulator down to a speed that a person can follow."""

import time
from collections.abc import Callable

from minebrain.bot.inbox import Inbox
from minebrain.journal import Journal
from minebrain.world import TICKS_PER_SECOND

LONGEST_NAP = 0.1  # seconds: a stop is heeded after each


class Pacer:
    """Called between polls. It only sleeps, so the run's events are the same at any speed."""

    def __init__(
        self,
        journal: Journal,
        inbox: Inbox,
        speed: float,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._journal, self._inbox, self._clock, self._sleep = journal, inbox, clock, sleep
        self._tick_seconds = 1 / (TICKS_PER_SECOND * speed)
        self._tick, self._due = 0, clock()

    def __call__(self) -> None:
        before, self._tick = self._tick, self._journal.clock()
        if self._journal.quiet:  # a resumed run is going over its past
            return
        # Time spent waiting for a model or a person is not made up for by racing afterwards.
        self._due = max(self._due + (self._tick - before) * self._tick_seconds, self._clock() - LONGEST_NAP)
        while (early := self._due - self._clock()) > 0.001:
            if self._inbox.waiting:  # the next look takes it
                return
            self._inbox.raise_if_quit()
            self._sleep(min(early, LONGEST_NAP))
