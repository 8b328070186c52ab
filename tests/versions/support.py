"""A stand-in for a server of any version, and a bot on it."""

import json
import os
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

from minebrain.node_bridge import ServerWorld
from minebrain.node_bridge.link import FACADE
from minebrain.node_bridge.packages import ensure_packages, find_node
from minebrain.world import Heard
from tests.bridge.support import need_node, wait_until
from tests.contract.stages import Stage


class StandIn:
    """Each method that is not defined here is one of the requests in stand_in/main.js."""

    def __init__(self, process):
        self.process = process
        self.address = f"127.0.0.1:{self._reply()}"

    def __getattr__(self, name):
        def ask(*args):
            print(json.dumps([name, *args]), file=self.process.stdin, flush=True)
            return self._reply()

        return ask

    def _reply(self):
        return json.loads(self.process.stdout.readline())


@contextmanager
def stand_in(version, **settings):
    """`accounts` is "lan" or "dedicated" for a server that asks for one; with `pack` it offers a resource pack."""
    need_node()
    env = {**os.environ, "NODE_PATH": str(ensure_packages(FACADE) / "node_modules")}
    settings = {"version": version, "motd": "A Minecraft Server", "seed": 1, **settings}
    command = [find_node(), Path(__file__).with_name("stand_in") / "main.js", json.dumps(settings)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, text=True) as process:
        try:
            yield StandIn(process)
        finally:
            process.kill()


class Visit(Stage):
    def __init__(self, server, world, notices):
        super().__init__(world)
        self.server, self.notices = server, notices
        self._marks = 0

    def settle(self):
        """Packets arrive in order, so once a last line is heard, all before it have. Returns the events till then."""
        self._marks += 1
        mark, events = Heard("Steve", f"mark {self._marks}"), []
        self.server.say(mark.text, False)
        wait_until(self.world, lambda: events.extend(self.world.events()) or mark in events)
        return events[: events.index(mark)]


@contextmanager
def visiting(server, **options):
    notices = []
    with closing(ServerWorld(server.address, notify=notices.append, **options)) as world:
        yield Visit(server, world, notices)
