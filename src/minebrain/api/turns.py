"""The bots of a crew take turns on one thread: each runs until it waits for its world."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from greenlet import getcurrent, greenlet

from minebrain.body.scheduling import Scheduler
from minebrain.sim.client import SimClient
from minebrain.world import Outcome, World

ROUND_SECONDS = 0.03  # on a server, at least


class Turns(Scheduler):
    """The lead runs on its caller's stack, so whatever ends another bot, such as a spent budget, is raised there."""

    def __init__(self, realtime: bool) -> None:
        self._realtime = realtime
        self._others: list[greenlet] = []
        self._round_began = 0.0

    def add(self, play: Callable[[], None]) -> None:
        self._others.append(greenlet(play))

    def stop(self) -> None:
        others, self._others = self._others, []
        for other in filter(None, others):
            other.parent = getcurrent()
            other.throw()

    def poll(self, world: World) -> Outcome | None:
        if not isinstance(world, SimClient):
            self._pass()
            return world.poll()
        clients = world.universe.clients.values()
        if not all(client.connected for client in clients):  # nobody waits for such a bot, which needs a turn to rejoin
            self._pass()
        while (outcome := world.poll()) is None and world.waiting:
            self._pass()
        for client in clients:  # so that the others are seen where they are now
            if client is not world:
                client.refresh()
        return outcome

    def blocking(self, call: Callable[[], object]) -> None:
        if not self._realtime:
            call()
            return
        done: Future[object] = Future()

        def run() -> None:
            try:
                done.set_result(call())
            except BaseException as error:
                done.set_exception(error)

        threading.Thread(target=run, name="minebrain-joining", daemon=True).start()
        while not done.done():
            self._pass()
        done.result()

    def _pass(self) -> None:
        if (me := getcurrent()) in self._others:
            assert me.parent is not None
            me.parent.switch()
            return
        if self._realtime:
            time.sleep(max(self._round_began + ROUND_SECONDS - time.monotonic(), 0))
            self._round_began = time.monotonic()
        for other in self._others:
            if not other.dead:
                other.parent = me
                other.switch()
