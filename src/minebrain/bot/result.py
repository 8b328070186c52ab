"""How a run ended."""

from collections import Counter, deque
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from minebrain.bot.agenda import Agenda
from minebrain.journal import Event
from minebrain.planning.goal import GoalState
from minebrain.text import listed

Status = Literal["completed", "blocked", "out_of_budget", "stopped"]
MAX_SAID = 1000
FIGURES_OF_A_BOT = {  # and the events that they count
    "actions": "action_started",
    "deaths": "death",
    "model_calls": "model_call",
    "assignments": "assigned",
    "broken": "block_broken",
    "placed": "block_placed",
}


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    reason: str
    brain: str
    world: str
    inventory: dict[str, int]  # worn items included
    actions: int
    ticks: int
    deaths: int
    model_calls: int  # requests sent, retries included
    tokens: int
    money: float
    wall_s: float
    goals: list[dict[str, Any]] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    replies: dict[str, dict[str, int]] = field(default_factory=dict)  # by request: how many were ok, or had each fault
    plans: dict[str, int] = field(default_factory=dict)  # asked, sound_at_first, repaired, needless_give_ups
    run_dir: str | None = None
    broken: dict[str, int] = field(default_factory=dict)  # how many of each block; the journal says where
    placed: dict[str, int] = field(default_factory=dict)
    # The lead first: name, actions, deaths, model_calls, assignments, broken, placed and inventory.
    bots: list[dict[str, Any]] = field(default_factory=list)

    @property
    def completed(self) -> bool:
        return self.status == "completed"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def outcome(agenda: Agenda) -> tuple[Status, str]:
    """Of a run that ended by itself. A cancelled goal is no failure."""
    if blocked := [goal for goal in agenda.goals if goal.state is GoalState.BLOCKED or (goal.is_open and goal.reason)]:
        return "blocked", " ".join(f'Could not do "{goal.title}": {goal.reason.rstrip(".")}.' for goal in blocked[:3])
    if agenda.waits_for_go_on:
        return "stopped", "A player said stop."
    reached = [goal for goal in agenda.goals if goal.state is GoalState.COMPLETED]
    if kept := [f'"{goal.title}"' for goal in agenda.open if goal.standing and not reached]:
        return "completed", f"Kept to {listed(kept)} until the run ended."
    if len(reached) == 1:
        return "completed", f'Reached "{reached[0].title}": {reached[0].reason}.'
    return "completed", f"Reached {len(reached)} goals." if reached else "There was no goal to reach."


class Totals:
    """What a result counts from the journal, so that a resumed run counts its earlier part the same way."""

    def __init__(self) -> None:
        self.events: Counter[str] = Counter()
        self.plans: Counter[str] = Counter()
        self.blocks: dict[str, Counter[str]] = {"block_broken": Counter(), "block_placed": Counter()}
        self.said: deque[str] = deque(maxlen=MAX_SAID)
        self._by_bot: Counter[tuple[str, str]] = Counter()

    def of(self, bot: str | None) -> dict[str, int]:
        """Of one member of a crew. The lead's events name none."""
        return {figure: self._by_bot[str(bot), kind] for figure, kind in FIGURES_OF_A_BOT.items()}

    def to_json(self) -> dict[str, Any]:
        """Those fields of a result."""
        return {
            "actions": self.events["action_started"],
            "deaths": self.events["death"],
            "broken": dict(self.blocks["block_broken"].most_common()),
            "placed": dict(self.blocks["block_placed"].most_common()),
            "said": list(self.said),
            "plans": dict(self.plans),
        }

    def add(self, event: Event) -> None:
        self.events[event["type"]] += 1
        self._by_bot[str(event.get("bot")), event["type"]] += 1
        match event:
            case {"type": "said", "text": str(text)}:
                self.said.append(text)
            case {"type": "block_broken" | "block_placed" as change, "block": str(block)}:
                self.blocks[change][block] += 1
            case {"type": "plan_refused"}:
                self.plans["asked"] += 1
            case {"type": "plan", "restocks": 0, "tries": int(tries), "verdict": verdict} if tries:
                self.plans["asked"] += 1
                self.plans["repaired"] += verdict == "repaired"
                self.plans["sound_at_first"] += tries == 1 and verdict not in ("repaired", "unchecked")
            case {"type": "assignments", "named": int(named), "with_real_names": int(real)}:
                self.plans.update(assignments=named, assignments_with_real_names=real)
            case {"type": "gave_up", "needless": True}:
                self.plans["needless_give_ups"] += 1
