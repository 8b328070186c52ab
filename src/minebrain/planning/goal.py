"""A goal: what a person wants, and the one condition that completes it."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Literal

from minebrain.planning.schedule import TimeWindow
from minebrain.planning.tracker import Tracker

MAX_TITLE = 500

Priority = Literal["low", "normal", "urgent"]
URGENCY: dict[Priority, int] = {"low": 0, "normal": 1, "urgent": 2}


class GoalState(StrEnum):
    QUEUED = "queued"
    ACTIVE = "active"
    PAUSED = "paused"
    COMPLETED = "completed"
    BLOCKED = "blocked"
    CANCELLED = "cancelled"


@dataclass(slots=True, eq=False)
class Goal:
    title: str
    done_when: Tracker | None = None  # None until the model has read the title
    details: str = ""
    priority: Priority = "normal"
    owner: str | None = None  # the player who asked in chat
    group: str | None = None
    when: TimeWindow | None = None
    id: int = 0
    state: GoalState = GoalState.QUEUED
    reason: str = ""
    from_owner: bool = True  # or from whoever runs the bot; only then may it open chests or cut in by its time

    @property
    def is_open(self) -> bool:
        return self.state in (GoalState.QUEUED, GoalState.ACTIVE, GoalState.PAUSED)

    @property
    def brief(self) -> str:
        return f"{self.title} ({self.details})" if self.details else self.title

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__slots__}
        return fields | {
            "done_when": self.done_when and self.done_when.to_json(),
            "when": self.when and asdict(self.when),
        }

    def __str__(self) -> str:
        priority = self.priority if self.priority != "normal" else None
        notes = ", ".join(str(note) for note in (self.state, priority, self.when, self.group) if note)
        return f'#{self.id} "{self.title}" ({notes})'
