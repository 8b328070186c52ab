"""What the bot keeps of a server between runs: its memory, and the goals that players gave it."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from minebrain.actions.registry import Registry
from minebrain.body import Memory
from minebrain.bot.checkpoint import checkpoint, read_saved_goal
from minebrain.bot.loop import AgentLoop
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.files import write_whole
from minebrain.journal.stored import LARGEST
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.tracker import Tracker
from minebrain.text import is_crowded, path_from, read_text

FORMAT = 2  # 1 has fewer kinds of goal, and reads as it is
MAX_BYTES = 16_000_000  # a few times a memory that is full
SAVE_TICKS = 40


class MemoryFile:
    _world: str | None  # the LAN world that the file belongs to

    def __init__(self, config: Config) -> None:
        self._username = config.world.username
        self._open(self._path_for(_usual_spelling(config.world.server or "")))

    def enter(self, lan_world: str) -> None:
        """A LAN world has a file of its own. One that is named for the address goes to the first world to ask."""
        own = self._path_for(f"lan-{lan_world}")
        if own.exists() or not self.path.exists() or self._world not in (None, lan_world):
            self._open(own)
        self._world = lan_world

    def _path_for(self, place: str) -> Path:
        home = Path(os.environ.get("MINEBRAIN_HOME") or user_data_path("minebrain"))
        name = re.sub(r"[^\w.-]", "_", f"{place}-{self._username}".lower())
        return path_from(home / "servers", f"{name}.json")

    def _open(self, path: Path) -> None:
        self.path = path
        self.memory = Memory()
        self.goals: list[dict[str, Any]] = []  # from an earlier run, until a run with no goals of its own takes them
        self._world = None
        self._written = ""
        if path.exists():
            self._read()

    def save(self, goals: list[dict[str, Any]]) -> None:
        data = {"format": FORMAT, "memory": self.memory.to_json(), "goals": [*self.goals, *goals]}
        text = json.dumps(data | ({"world": self._world} if self._world else {}))
        if text == self._written:
            return
        try:
            write_whole(self.path, text.encode())
        except OSError as error:
            raise BadInput(
                f"Cannot write {self.path}: {error.strerror}. Set MINEBRAIN_HOME to another folder."
            ) from None
        self._written = text

    def _read(self) -> None:
        try:
            if is_crowded((text := read_text(self.path, MAX_BYTES)).encode()):
                raise ValueError
            data = json.loads(text, parse_int=_number, parse_float=_number, parse_constant=_number)
            if data["format"] not in range(1, FORMAT + 1):
                raise BadInput(
                    f"It is in format {data['format']:d}, which is newer than this minebrain. Update minebrain."
                )
            self.memory, self.goals = Memory.from_json(data["memory"]), list(data["goals"])
            self._world = data.get("world")
        except BadInput as error:
            raise BadInput(f"{self.path}: {error}") from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise BadInput(f"{self.path} is damaged. Move it away, and the bot starts with no memory.") from None


def _number(written: str) -> float:
    """A place at 1e300 would be taken in, and overflow when the way to it is reckoned."""
    if not abs(number := float(written)) <= LARGEST:
        raise ValueError
    return int(written) if written.lstrip("-").isdigit() else number


class Autosave:
    """Saves what a run on a server must not lose: the store as it goes, and a checkpoint in the journal."""

    def __init__(self, store: MemoryFile, loop: AgentLoop) -> None:
        self._store = store
        self._loop = loop
        self._checkpoint: dict[str, Any] = {}
        self._saved_at = 0
        loop.after_turn.append(lambda: self.save() if loop.agenda.managers else self._now_and_then())
        loop.between_polls.append(self._now_and_then)

    def waiting_goals(self, trackers: Registry[Tracker]) -> list[Goal]:
        """The goals that players had left in the queue."""
        try:
            goals = [read_saved_goal(data, trackers, self._loop.body.rules) for data in self._store.goals]
        except (BadInput, KeyError, TypeError, ValueError) as error:
            raise BadInput(
                f"A goal in {self._store.path} cannot be read ({error}). Mend it, or move the file away."
            ) from None
        self._store.goals = []
        return [replace(goal, state=GoalState.QUEUED) for goal in goals]

    def save(self) -> None:
        loop = self._loop
        self._saved_at = loop.body.journal.clock()
        self._store.save([goal.to_json() for goal in loop.agenda.open if goal.owner])
        if (now := checkpoint(loop)) != self._checkpoint:
            self._checkpoint = now
            loop.body.journal.log("checkpoint", **now)

    def _now_and_then(self) -> None:
        if self._loop.body.journal.clock() - self._saved_at >= SAVE_TICKS:
            self.save()


def _usual_spelling(server: str) -> str:
    """One server has one memory, whether or not its port is written out."""
    from minebrain.node_bridge.address import read_address

    host, port = read_address(server)
    return f"{'localhost' if host in ('127.0.0.1', '::1') else host}:{port}"
