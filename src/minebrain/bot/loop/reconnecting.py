"""Getting back into the world after the connection is lost."""

import time
from collections.abc import Callable
from contextlib import suppress

from minebrain.body import Body
from minebrain.errors import Unavailable
from minebrain.text import one_line
from minebrain.world import ConnectionLost

WAITS = (0, 1, 2, 4, 8, 15, 30, 30, 60, 60, 60, 120, 120, 120)  # seconds before each try: ten minutes in all
STEADY_TICKS = 1200  # a connection that lasts this long starts the waits afresh


class Reconnector:
    """`meanwhile` is called each second of a wait, and may raise to end it."""

    def __init__(self, body: Body, meanwhile: Callable[[], None]) -> None:
        self._body = body
        self._meanwhile = meanwhile
        self._tries = 0
        self._joined_at = 0

    def rejoin(self, loss: ConnectionLost) -> None:
        journal, world, cause = self._body.journal, self._body.world, one_line(str(loss))
        # The simulator's faults may come as close together as they like.
        if not world.realtime or journal.clock() - self._joined_at > STEADY_TICKS:
            self._tries = 0
        for wait in WAITS[self._tries :]:
            self._tries += 1
            journal.log("notice", message=f"Lost the connection: {cause} Trying again in {wait} s.")
            for _ in range(wait if world.realtime else 0):
                self._meanwhile()
                self._body.scheduler.blocking(lambda: time.sleep(1))
            with suppress(ConnectionLost):
                self._body.scheduler.blocking(world.reconnect)
                self._body.catch_up()
                self._joined_at = journal.clock()
                journal.log("notice", message="Connected again.")
                return
        raise Unavailable(f"Lost the connection for good: {cause} When the server is back, resume the run.")
