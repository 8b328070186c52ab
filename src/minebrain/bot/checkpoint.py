"""What a run on a server needs to go on after a stop: its goals, their plans, and what it has done."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field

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
from minebrain.planning.schedule import DAY_MINUTES, TimeWindow
from minebrain.planning.tracker import Tracker
from minebrain.rules import Rules

_Minute = Annotated[int, Field(ge=0, le=DAY_MINUTES)]


class _When(Stored):
    day: Whole
    start: _Minute
    end: _Minute
    daily: bool


class _Goal(Stored):
    id: Whole
    title: str
    details: str
    reason: str
    priority: Priority
    owner: str | None
    group: str | None
    when: _When | None
    done_when: Json | None
    from_owner: bool


class _Baseline(Stored):
    ledger: dict[str, dict[str, Signed]]
    inventory: dict[str, Whole]
    origin: Annotated[list[Signed], Field(min_length=3, max_length=3)]


class _Task(Stored):
    title: str
    change: str


class _Plan(Stored):
    title: str
    by: str
    verdict: str
    tasks: list[_Task]


class _Course(Stored):
    plan: _Plan
    marks: list[list[str]]
    began: _Baseline
    claimed: dict[str, Signed]


class _Pursuit(Stored):
    began: _Baseline
    marks: list[str]
    progress: _Course | None


class _Checkpoint(Stored):
    held: bool
    ledger: dict[str, dict[str, Signed]]
    pursuits: dict[str, _Pursuit]


def checkpoint(loop: AgentLoop) -> Json:
    """The goals themselves are in the journal's `goal` events."""
    return {
        "held": loop.agenda.held,
        "ledger": loop.body.ledger.to_json(),
        "pursuits": {str(number): _pursuit(manager) for number, manager in loop.agenda.managers.items()},
    }


def restore(loop: AgentLoop, goals: list[Json], saved: Json, trackers: Registry[Tracker]) -> None:
    body = loop.body
    loop.agenda.goals += [read_saved_goal(goal, trackers, body.rules) for goal in goals]
    loop.agenda.sort()
    if not saved:
        return
    _Checkpoint.check(saved, "the last checkpoint")
    loop.agenda.held = saved["held"]
    body.ledger = Ledger.from_json(saved["ledger"])
    for goal in loop.agenda.open:
        if goal.done_when and (pursuit := saved["pursuits"].get(str(goal.id))):
            loop.agenda.managers[goal.id] = manager = PlanManager(goal.brief, goal.done_when, body, loop.brain.plan)
            manager.began, manager.marks = Baseline.from_json(pursuit["began"]), frozenset(pursuit["marks"])
            manager.progress = pursuit["course"] and _course(pursuit["course"], manager, body, trackers)


def read_saved_goal(data: Json, trackers: Registry[Tracker], rules: Rules) -> Goal:
    _Goal.check(data, "a goal")
    fields = {name: data[name] for name in Goal.__slots__}
    fields["done_when"] = data["done_when"] and trackers.read(data["done_when"], rules)
    fields |= {"when": data["when"] and TimeWindow(**data["when"]), "state": GoalState(data["state"])}
    return Goal(**fields)


def _pursuit(manager: PlanManager) -> Json:
    progress = manager.standing_progress
    return {
        "began": manager.began.to_json(),
        "marks": sorted(manager.marks),
        "course": progress
        and {
            "plan": progress.plan_now.to_json(),
            "statuses": [entry.status for entry in progress.entries],
            "marks": [sorted(entry.marks) for entry in progress.entries],
            "began": progress.began.to_json(),
            "claimed": dict(progress.claimed),
        },
    }


def _course(data: Json, manager: PlanManager, body: Body, trackers: Registry[Tracker]) -> PlanProgress | None:
    """The same plan, walked again from what is really held. What has gone missing is then restocked."""
    plan = read_plan(data["plan"], trackers, body.rules)
    if plan.dropped:
        return None
    saved = zip(plan.tasks, data["statuses"], data["marks"], strict=True)
    entries = [TaskProgress(task, TaskStatus(status), frozenset(marks)) for task, status, marks in saved]
    waiting = [entry for entry in entries if entry.status in OPEN]
    plan = replace(plan, by=data["plan"]["by"], verdict=data["plan"]["verdict"])
    progress = PlanProgress.begin(replace(plan, tasks=tuple(entry.task for entry in waiting)), manager.aim(), body)
    for entry, walked in zip(waiting, progress.entries, strict=True):
        entry.calls_for = walked.calls_for
    return replace(progress, entries=entries, began=Baseline.from_json(data["began"]), claimed=Counter(data["claimed"]))
