"""The queue of goals: which one is due, and what has become of each."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from minebrain.actions.base import Action
from minebrain.body.memory import note
from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.language.wording import read_back
from minebrain.planning.baseline import Baseline
from minebrain.planning.goal import URGENCY, Goal, GoalState
from minebrain.planning.manager import PlanManager
from minebrain.planning.schedule import GameTime
from minebrain.planning.trackers import Killed, Portion
from minebrain.planning.trackers.standing import standing_parts
from minebrain.rules import Rules

MAX_OPEN_GOALS = 200
BASELINES_KEPT = 20


@dataclass(frozen=True, slots=True, eq=False)
class Errand:
    """One action that comes before every goal, such as going to look for an answer."""

    action: Action
    then: Callable[[bool, str], None]  # given whether it worked, and what came of it


class Agenda:
    """First errands, then a call to come, then direct orders, then the standing order whose turn it is."""

    def __init__(self, journal: Journal, rules: Rules) -> None:
        self.goals: list[Goal] = []
        self.open: list[Goal] = []  # the most urgent first, then the oldest
        self.managers: dict[int, PlanManager] = {}  # by goal, for those that have been begun
        self.errands: deque[Errand] = deque()
        self.held = False  # a player said "stop"
        self.put_off: set[int] = set()  # goals that wait for "go on", while later ones are done
        self.standing_turn: Goal | None = None  # set by StandingOrders
        self.earlier_start: dict[int, Baseline] = {}  # by goal, from where a correction of it counts
        self.on_end: Callable[[Goal], None] = lambda goal: None
        self._aside: dict[int, int] = {}  # goals that only wait, and until which tick
        self._journal = journal
        self._rules = rules

    def add(self, goal: Goal) -> Goal:
        """The bot can be at only one post, and come to only one player, so a new such order ends the last."""
        if len(self.open) >= MAX_OPEN_GOALS:
            raise BadInput(f"{MAX_OPEN_GOALS} goals are waiting already. Cancel some first.")
        goal.id = max((other.id for other in self.goals), default=0) + 1
        for other in self.replaced_by(goal):
            self._close(other, GoalState.CANCELLED, f"replaced by #{goal.id}")
        self.goals.append(goal)
        self.note(goal)
        return goal

    def replaced_by(self, goal: Goal) -> list[Goal]:
        """Whoever calls or sends the bot away no longer wants it to stay on its spot."""

        def gives_way(other: Goal) -> bool:
            stays = other.post is not None and not (other.post.player or other.post.guard)
            return bool((goal.post and other.post) or (goal.at_once and other.at_once) or (stays and goal.is_a_walk))

        rivals = (other for other in self.open if other is not goal and not (goal.when or other.when))
        return [other for other in rivals if gives_way(other) and (goal.from_owner or other.owner == goal.owner)]

    def may_run(self, goal: Goal, now: GameTime) -> bool:
        return not (self.held or goal.id in self.put_off) and (not goal.when or goal.when.has_begun(now))

    def due(self, now: GameTime) -> Goal | None:
        """The goal to work on. An owner's fixed time comes before "any time", at the same priority."""
        return self.direct(now) or self._standing(now) or self._waiting(now)

    def direct(self, now: GameTime) -> Goal | None:
        """The first order that is not a standing one, and that does not only wait."""
        ahead: list[Goal] = []
        for goal in self.open:
            if goal.standing or not self.may_run(goal, now):
                continue
            if not self.stands_aside(goal) and (not ahead or all(self._may_pass(goal, other) for other in ahead)):
                return goal
            ahead.append(goal)
        return None

    def stand_aside(self, goal: Goal, ticks: int) -> None:
        """Let other goals run for so long, since this one would only wait."""
        self._aside[goal.id] = self._journal.clock() + ticks

    def stands_aside(self, goal: Goal) -> bool:
        return goal.id in self._aside and self._journal.clock() < self._aside[goal.id]

    @property
    def waits_for_go_on(self) -> list[Goal]:
        return [goal for goal in self.open if self.held or goal.id in self.put_off]

    def take_up(self, goal: Goal | None) -> None:
        """Make this the one active goal. A standing order that rests stays so until another takes over."""
        for other in self.open:
            if goal is None and other.standing and not self.held:
                continue
            if (other is goal) != (other.state is GoalState.ACTIVE):
                other.state = GoalState.ACTIVE if other is goal else GoalState.PAUSED
                self.note(other)

    def end(self, goal: Goal, state: GoalState, reason: str, now: GameTime) -> None:
        self._close(goal, state, reason)
        if state is GoalState.CANCELLED:
            return
        self.on_end(goal)
        if goal.when and goal.when.daily:
            following = goal.when.next_after(now)
            self.add(replace(goal, when=following, state=GoalState.QUEUED, reason=""))
        elif state is GoalState.COMPLETED and goal.done_when and not goal.standing:
            for part in standing_parts(goal.done_when):  # as in "get 10 logs, then follow me"
                self.add(replace(goal, title=read_back(part), done_when=part, state=GoalState.QUEUED, reason=""))

    def drop_plan(self, goal: Goal) -> None:
        self._aside.pop(goal.id, None)
        if (manager := self.managers.pop(goal.id, None)) and not goal.standing:
            note(self.earlier_start, goal.id, manager.began, BASELINES_KEPT)

    def count_kills_from(self, start: Baseline, goal: Goal) -> None:
        """A monster that is pointed out may be fought off by a reflex before the order is taken up."""
        wanted = goal.done_when.part if isinstance(goal.done_when, Portion) else goal.done_when
        if isinstance(wanted, Killed) and self.open == [goal] and not goal.when:
            note(self.earlier_start, goal.id, start, BASELINES_KEPT)

    def share_items(self, goal: Goal, other: Goal) -> bool:
        def items(goal: Goal) -> set[str]:
            names = (getattr(part, "item", None) for part in (goal.done_when.parts() if goal.done_when else ()))
            return {item for name in names if isinstance(name, str) for item in self._rules.members(name)}

        return not items(goal).isdisjoint(items(other))

    def overdue(self, now: GameTime) -> list[Goal]:
        return [goal for goal in self.open if goal.when and goal.when.is_over(now)]

    def note(self, goal: Goal) -> None:
        """Take in a change to a goal."""
        self.sort()
        self._journal.log("goal", **goal.to_json())

    def sort(self) -> None:
        def rank(goal: Goal) -> tuple[int, ...]:
            return (
                not goal.at_once,
                goal.standing,
                -URGENCY[goal.priority],
                not (goal.when and goal.from_owner),
                goal.id,
            )

        self.open = sorted((goal for goal in self.goals if goal.is_open), key=rank)

    def _close(self, goal: Goal, state: GoalState, reason: str) -> None:
        goal.state, goal.reason = state, reason
        self.drop_plan(goal)
        self.put_off.discard(goal.id)
        self.note(goal)

    def _standing(self, now: GameTime) -> Goal | None:
        goal = self.standing_turn
        return goal if goal and goal.is_open and self.may_run(goal, now) else None

    def _waiting(self, now: GameTime) -> Goal | None:
        return next((goal for goal in self.open if self.stands_aside(goal) and self.may_run(goal, now)), None)

    def _may_pass(self, goal: Goal, other: Goal) -> bool:
        """A config's goals keep their order, and so does an order that may be about what the other will yield."""
        if not (goal.owner and goal.done_when) or goal.is_a_walk:
            return False
        if any(isinstance(part, Portion) for part in goal.done_when.leaves()):
            return False
        return not self.share_items(goal, other)
