"""A goal: what a person wants, and the one condition that completes it."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Literal

from minebrain.planning.schedule import TimeWindow
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import AtLocation, Kept, Post
from minebrain.world import Pos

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
    at_once: bool = False  # a call to come, which goes before all else
    site: Pos | None = None  # where a standing order was given
    dimension: str | None = None  # its speaker's; without one, wherever the bot takes it up
    by_model: bool = False  # a model wrote the condition, so it may say less than the words do
    not_covered: tuple[str, ...] = ()  # the parts of the words that the condition leaves out

    @property
    def standing(self) -> bool:
        """It is kept true until it is cancelled. Its `reason` says why it cannot be, for now."""
        return self.done_when is not None and self.done_when.type in (Kept.type, Post.type)

    @property
    def post(self) -> Post | None:
        return self.done_when if isinstance(self.done_when, Post) else None

    @property
    def is_a_walk(self) -> bool:
        return isinstance(self.done_when, AtLocation)

    @property
    def is_open(self) -> bool:
        return self.state in (GoalState.QUEUED, GoalState.ACTIVE, GoalState.PAUSED)

    @property
    def brief(self) -> str:
        return f"{self.title} ({self.details})" if self.details else self.title

    @property
    def caveat(self) -> str:
        """To follow the sentence that reads it back."""
        return f" I cannot do this part: {'; '.join(self.not_covered).rstrip('.')}." if self.not_covered else ""

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__slots__}
        return fields | {
            "done_when": self.done_when and self.done_when.to_json(),
            "not_covered": list(self.not_covered),
            "when": self.when and asdict(self.when),
        }

    def __str__(self) -> str:
        state = "standing" if self.standing and self.is_open else self.state
        priority = self.priority if self.priority != "normal" else None
        notes = ", ".join(str(note) for note in (state, priority, self.when, self.group) if note)
        return f'#{self.id} "{self.title}" ({notes})'
