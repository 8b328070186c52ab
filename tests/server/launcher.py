"""Running the test server, staging scenes on it, and reading its own record."""

import json
import tempfile
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from minebrain.rules import load_rules
from minebrain.sim.terrain import SavedTerrain, make_terrain
from minebrain.world.geometry import Pos, Vec
from tests.server.link import Link
from tests.server.tables import VERSION, rule_tables


class PlayerRecord(NamedTuple):
    position: Vec
    health: float
    food: int


class LocalServer:
    """A context manager. Port 0 means any free one. `ops` may send the staging commands by chat."""

    def __init__(
        self, seed=0, *, flat=False, world=None, start=None, difficulty="normal", port=0, world_dir=None, ops=(),
        view_distance=6,
    ):  # fmt: skip
        """`world` is a Minecraft save, which is only read. `world_dir` keeps what is changed."""
        self.port = port
        self._world_dir = world_dir
        # A save holds only the edits, which fit no other terrain.
        self._world_name = "flat.json" if flat else f"seed-{seed}.json"
        self._settings = {
            "version": VERSION,
            "flat": flat,
            "difficulty": difficulty,
            "ops": list(ops),
            "viewDistance": view_distance,
        }
        self._nether = cache(partial(make_terrain, seed, load_rules(VERSION), "the_nether", flat=flat))
        if world:
            self._terrain = SavedTerrain(Path(world), start and Pos(*start))
            self._world_name = f"save-{self._terrain.save.fingerprint}.json"
        else:
            self._terrain = make_terrain(seed, load_rules(VERSION) if flat else load_rules(), flat=flat)

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(self._world_dir or stack.enter_context(tempfile.TemporaryDirectory(prefix="minebrain-")))
            folder.mkdir(parents=True, exist_ok=True)
            self._world_file = folder / self._world_name
            self.start()
            stack.callback(self.stop)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._cleanup.close()

    def start(self):
        self._link = Link(self._terrain, self._nether)
        try:
            settings = self._settings | {
                "port": self.port,
                "rules": rule_tables(),
                "spawn": self._terrain.spawn,
                "worldFile": str(self._world_file),
                "saved": json.loads(self._world_file.read_bytes()) if self._world_file.exists() else None,
            }
            self.port = self._link.ask("start", settings)
        except BaseException:
            self.stop()
            raise

    def stop(self):
        """Kick everyone, save and exit. `start` brings the same world back on the same port."""
        self._link.close()

    def restart(self):
        self.stop()
        self.start()

    def wait(self):
        """Block until the server ends, and return its exit status."""
        return self._link.process.wait()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self._link.process.pid

    @property
    def spawn(self):
        return self._terrain.spawn

    def command(self, line):
        """Run one of the commands in plugins/commands.js. Its packets are on their way when this returns."""
        self._link.ask("command", line)

    @property
    def commands_sent(self):
        """(player, command without its slash) since the last start, whispers and refused commands included."""
        return [tuple(sent) for sent in self._link.ask("commands_sent")]

    def inventory(self, player):
        """Counts by item, worn ones included, whether or not the player is online."""
        return self._link.ask("inventory", player)

    def contents(self, at):
        """Counts by item in a chest or furnace."""
        return self._link.ask("contents", at)

    def block(self, at):
        [(name, _)] = self.blocks(at, at).values()
        return name

    def blocks(self, a, b):
        """(name, properties) by cell."""
        return {Pos(*at): (name, properties) for at, name, properties in self._link.ask("blocks", a, b)}

    def player(self, name):
        """None when they are offline."""
        found = self._link.ask("player", name)
        return found and PlayerRecord(Vec(*found["position"]), found["health"], found["food"])

    def entities(self):
        """(kind, position) of the living mobs, players and items in the loaded chunks."""
        return [(kind, Vec(*position)) for kind, position in self._link.ask("entities")]
