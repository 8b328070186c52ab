"""The queue of goals: which one is due, and what has become of each."""

from collections.abc import Callable
from dataclasses import replace

from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.planning.goal import URGENCY, Goal, State
from minebrain.planning.manager import Manager
from minebrain.planning.schedule import Moment

MAX_OPEN_GOALS = 200


class Agenda:
    def __init__(self, journal: Journal) -> None:
        self.goals: list[Goal] = []
        self.open: list[Goal] = []  # the most urgent first, then the oldest
        self.managers: dict[int, Manager] = {}  # by goal, for those that have been begun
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

    def due(self, now: Moment) -> Goal | None:
        """The goal to work on. An owner's fixed time comes before "any time", at the same priority."""
        if self.held:
            return None
        return next((goal for goal in self.open if not goal.when or goal.when.has_begun(now)), None)

    def take_up(self, goal: Goal | None) -> None:
        """Make this the one active goal."""
        for other in self.open:
            if (other is goal) != (other.state is State.ACTIVE):
                other.state = State.ACTIVE if other is goal else State.PAUSED
                self.note(other)

    def end(self, goal: Goal, state: State, reason: str, now: Moment) -> None:
        goal.state, goal.reason = state, reason
        self.managers.pop(goal.id, None)
        self.note(goal)
        if state is State.CANCELLED:
            return
        self.on_end(goal)
        if goal.when and goal.when.daily:
            following = goal.when.next_after(now)
            self.add(replace(goal, when=following, state=State.QUEUED, reason=""))

    def overdue(self, now: Moment) -> list[Goal]:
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
