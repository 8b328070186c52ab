"""The queue of goals: which one is due, and what has become of each."""

from collections.abc import Callable
from dataclasses import replace

from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.planning.goal import URGENCY, Goal, GoalState
from minebrain.planning.manager import PlanManager
from minebrain.planning.schedule import GameTime

MAX_OPEN_GOALS = 200


class Agenda:
    def __init__(self, journal: Journal) -> None:
        self.goals: list[Goal] = []
        self.open: list[Goal] = []  # the most urgent first, then the oldest
        self.managers: dict[int, PlanManager] = {}  # by goal, for those that have been begun
        self.held = False  # a player said "stop"
        self.on_end: Callable[[Goal], None] = lambda goal: None
        self._journal = journal

    def add(self, goal: Goal) -> Goal:
        if len(self.open) >= MAX_OPEN_GOALS:
            raise BadInput(f"{MAX_OPEN_GOALS} goals are waiting already. Cancel some first.")
        goal.id = max((other.id for other in self.goals), default=0) + 1
        self.goals.append(goal)
        self.note(goal)
        return goal

    def due(self, now: GameTime) -> Goal | None:
        """The goal to work on. An owner's fixed time comes before "any time", at the same priority."""
        if self.held:
            return None
        return next((goal for goal in self.open if not goal.when or goal.when.has_begun(now)), None)

    def take_up(self, goal: Goal | None) -> None:
        """Make this the one active goal."""
        for other in self.open:
            if (other is goal) != (other.state is GoalState.ACTIVE):
                other.state = GoalState.ACTIVE if other is goal else GoalState.PAUSED
                self.note(other)

    def end(self, goal: Goal, state: GoalState, reason: str, now: GameTime) -> None:
        goal.state, goal.reason = state, reason
        self.managers.pop(goal.id, None)
        self.note(goal)
        if state is GoalState.CANCELLED:
            return
        self.on_end(goal)
        if goal.when and goal.when.daily:
            following = goal.when.next_after(now)
            self.add(replace(goal, when=following, state=GoalState.QUEUED, reason=""))

    def overdue(self, now: GameTime) -> list[Goal]:
        return [goal for goal in self.open if goal.when and goal.when.is_over(now)]

    def note(self, goal: Goal) -> None:
        """Take in a change to a goal."""
        self.sort()
        self._journal.log("goal", **goal.to_json())

    def sort(self) -> None:
        waiting = (goal for goal in self.goals if goal.is_open)
        self.open = sorted(
            waiting, key=lambda goal: (-URGENCY[goal.priority], not (goal.when and goal.from_owner), goal.id)
        )
