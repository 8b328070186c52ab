"""A plan and its tasks."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from minebrain.planning.tracker import Tracker
from minebrain.world import Cause

MAX_TASKS = 60
RESTOCK = "restock"
STOW = "making room"
HOMEWARD = "the way back"


class TaskStatus(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    DONE = "done"
    SKIPPED = "skipped"
    FAILED = "failed"


OPEN = (TaskStatus.PENDING, TaskStatus.ACTIVE)


@dataclass(frozen=True, slots=True)
class Task:
    title: str
    tracker: Tracker
    change: str = ""  # what the solver did to it: "added", "moved", "raised from 3", "restock"

    def changed(self, change: str, tracker: Tracker | None = None) -> "Task":
        """The first label stays: a task that the solver added and then raised is still just "added"."""
        return replace(self, tracker=tracker or self.tracker, change=self.change or change)

    def to_json(self) -> dict[str, Any]:
        return {"title": self.title, "tracker": self.tracker.to_json(), "change": self.change}


@dataclass(frozen=True, slots=True)
class Plan:
    title: str
    tasks: tuple[Task, ...]
    by: str = "model"
    verdict: str = "unchecked"  # sound, beyond the rules, repaired, or unchecked
    defects: tuple[str, ...] = ()  # what the check found before the repair
    dropped: tuple[str, ...] = ()  # titles of the tasks that the repair took out
    tries: int = 0  # how many times the model was asked for it
    first_part: bool = False  # the rest is planned once it is known what this brings

    def to_json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "tasks": [task.to_json() for task in self.tasks],
            "by": self.by,
            "verdict": self.verdict,
            "defects": list(self.defects),
            "dropped": list(self.dropped),
            "tries": self.tries,
        }


class Blocked(Exception):
    """The goal cannot be reached. The message is for the player."""


class Stuck(Blocked):
    """The plans are used up. The message is that of the last failure, as the model was told it."""

    def __init__(self, message: str, cause: Cause | None) -> None:
        super().__init__(message)
        self.cause = cause
