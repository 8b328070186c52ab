"""What a run needs to go on after a stop: its goals, their plans, and what it has done."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from minebrain.actions.registry import Json, Registry
from minebrain.body import Body, Ledger
from minebrain.bot.loop import AgentLoop
from minebrain.journal.stored import Signed, Stored, Whole
from minebrain.planning.baseline import Baseline
from minebrain.planning.goal import Goal, GoalState, Priority
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import OPEN, TaskStatus
from minebrain.planning.progress import PlanProgress, TaskProgress
from minebrain.planning.replies import read_plan
from minebrain.planning.schedule import TimeWindow
from minebrain.planning.tracker import Tracker
from minebrain.rules import Rules
from minebrain.world import Pos

LedgerPages = dict[str, dict[str, Signed]]


class SavedGoal(Stored):
    """As in the journal's `goal` events, and in a server's memory file."""

    id: Whole
    title: str
    details: str
    state: GoalState
    reason: str
    priority: Priority
    owner: str | None
    group: str | None
    when: TimeWindow | None
    done_when: Json | None
    from_owner: bool
    at_once: bool = False
    site: tuple[Signed, Signed, Signed] | None = None
    dimension: str | None = None
    by_model: bool = False
    not_covered: tuple[str, ...] = ()


class Sparse(Stored):
    """Optional fields are written only when they hold something."""

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: SerializerFunctionWrapHandler) -> Json:
        fields = type(self).model_fields
        return {name: value for name, value in dump(self).items() if value is not None or fields[name].is_required()}


class SavedBaseline(Sparse):
    ledger: LedgerPages
    inventory: dict[str, Whole]
    origin: tuple[Signed, Signed, Signed]
    speaker: tuple[Signed, Signed, Signed] | None = None
    dimension: str | None = None  # None is the overworld

    @classmethod
    def of(cls, began: Baseline) -> Self:
        return cls(
            ledger=began.ledger.to_json(),
            inventory=dict(began.inventory),
            origin=began.origin,
            speaker=began.speaker,
            dimension=None if began.dimension == "overworld" else began.dimension,
        )

    def restored(self) -> Baseline:
        return Baseline(
            Ledger.from_json(self.ledger),
            self.inventory,
            Pos(*self.origin),
            self.speaker and Pos(*self.speaker),
            self.dimension or "overworld",
        )


class SavedTask(Stored):
    title: str
    tracker: Json
    change: str


class SavedPlan(Stored, extra="allow"):
    title: str
    by: str
    verdict: str
    tasks: list[SavedTask]


class SavedProgress(Stored):
    plan: SavedPlan
    statuses: list[TaskStatus]
    marks: list[list[str]]
    began: SavedBaseline
    claimed: dict[str, Signed]

    @classmethod
    def of(cls, progress: PlanProgress) -> Self:
        return cls(
            plan=SavedPlan.read(progress.plan_now.to_json(), "the plan"),
            statuses=[entry.status for entry in progress.entries],
            marks=[sorted(entry.marks) for entry in progress.entries],
            began=SavedBaseline.of(progress.began),
            claimed=progress.claimed,
        )

    def restored(self, manager: PlanManager, body: Body, trackers: Registry[Tracker]) -> PlanProgress | None:
        """The same plan, walked again from what is really held. What has gone missing is then restocked."""
        plan = read_plan(self.plan.model_dump(), trackers, body.rules, stored=True)
        if plan.dropped:
            return None
        saved = zip(plan.tasks, self.statuses, self.marks, strict=True)
        entries = [TaskProgress(task, status, frozenset(marks)) for task, status, marks in saved]
        waiting = [entry for entry in entries if entry.status in OPEN]
        plan = replace(plan, by=self.plan.by, verdict=self.plan.verdict, tasks=tuple(entry.task for entry in waiting))
        progress = PlanProgress.begin(plan, manager.problem(), body)
        for entry, walked in zip(waiting, progress.entries, strict=True):
            entry.calls_for, entry.takes = walked.calls_for, walked.takes
        return replace(progress, entries=entries, began=self.began.restored(), claimed=Counter(self.claimed))


class SavedManager(Sparse):
    began: SavedBaseline
    marks: list[str]
    course: SavedProgress | None  # None while a new plan is due
    condition: Json | None = None  # with its amounts and places as they were fixed

    @classmethod
    def of(cls, manager: PlanManager) -> Self:
        progress = manager.standing_progress
        return cls(
            began=SavedBaseline.of(manager.began),
            marks=sorted(manager.marks),
            condition=None if manager.goal is manager.asked else manager.goal.to_json(),
            course=SavedProgress.of(progress) if progress else None,
        )


class Checkpoint(Stored):
    """The goals themselves are in the journal's `goal` events."""

    held: bool
    put_off: list[Whole] = Field([])
    ledger: LedgerPages
    pursuits: dict[int, SavedManager]  # by goal


def checkpoint(loop: AgentLoop) -> Json:
    pursuits = {number: SavedManager.of(manager) for number, manager in loop.agenda.managers.items()}
    held, put_off = loop.agenda.held, sorted(loop.agenda.put_off)
    saved = Checkpoint(held=held, put_off=put_off, ledger=loop.body.ledger.to_json(), pursuits=pursuits)
    return saved.model_dump(mode="json", exclude=None if put_off else {"put_off"})


def restore(loop: AgentLoop, goals: Iterable[Json], event: Json, trackers: Registry[Tracker]) -> None:
    """Put back the goals, and the plans of a `checkpoint` event if there is one."""
    body, agenda = loop.body, loop.agenda
    agenda.goals += [read_saved_goal(goal, trackers, body.rules) for goal in goals]
    agenda.sort()
    if not event:
        return
    saved = Checkpoint.read(event, "the last checkpoint")
    agenda.held, body.ledger = saved.held, Ledger.from_json(saved.ledger)
    agenda.put_off = set(saved.put_off)
    for goal in agenda.open:
        if goal.done_when and not goal.standing and (pursuit := saved.pursuits.get(goal.id)):
            agenda.managers[goal.id] = manager = PlanManager(
                goal.brief, goal.done_when, body, loop.brain_for(goal).plan
            )
            manager.began, manager.marks = pursuit.began.restored(), frozenset(pursuit.marks)
            if pursuit.condition:
                manager.goal = trackers.read(pursuit.condition, body.rules, stored=True)
            manager.progress = pursuit.course.restored(manager, body, trackers) if pursuit.course else None


def read_saved_goal(data: Json, trackers: Registry[Tracker], rules: Rules) -> Goal:
    fields = dict(SavedGoal.read(data, "a goal"))
    fields["done_when"] = fields["done_when"] and trackers.read(fields["done_when"], rules, stored=True)
    fields["site"] = fields["site"] and Pos(*fields["site"])
    return Goal(**fields)
