"""What a run on a server needs to go on after a stop: its goals, their plans, and what it has done."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from minebrain.actions.registry import Json, Registry
from minebrain.body import Body, Ledger
from minebrain.bot.loop import Loop
from minebrain.journal.shapes import Shape, Signed, Whole
from minebrain.planning.baseline import Baseline
from minebrain.planning.course import Course, Entry
from minebrain.planning.drafts import read_plan
from minebrain.planning.goal import Goal, Priority, State
from minebrain.planning.manager import Manager
from minebrain.planning.plan import OPEN, Status
from minebrain.planning.schedule import DAY_MINUTES, When
from minebrain.planning.tracker import Tracker
from minebrain.rules import Rules

_Minute = Annotated[int, Field(ge=0, le=DAY_MINUTES)]


class _When(Shape):
    day: Whole
    start: _Minute
    end: _Minute
    daily: bool


class _Goal(Shape):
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


class _Baseline(Shape):
    ledger: dict[str, dict[str, Signed]]
    inventory: dict[str, Whole]
    origin: Annotated[list[Signed], Field(min_length=3, max_length=3)]


class _Task(Shape):
    title: str
    change: str


class _Plan(Shape):
    title: str
    by: str
    verdict: str
    tasks: list[_Task]


class _Course(Shape):
    plan: _Plan
    marks: list[list[str]]
    began: _Baseline
    claimed: dict[str, Signed]


class _Pursuit(Shape):
    began: _Baseline
    marks: list[str]
    course: _Course | None


class _Checkpoint(Shape):
    held: bool
    ledger: dict[str, dict[str, Signed]]
    pursuits: dict[str, _Pursuit]


def checkpoint(loop: Loop) -> Json:
    """The goals themselves are in the journal's `goal` events."""
    return {
        "held": loop.agenda.held,
        "ledger": loop.body.ledger.to_json(),
        "pursuits": {str(number): _pursuit(manager) for number, manager in loop.agenda.managers.items()},
    }


def restore(loop: Loop, goals: list[Json], saved: Json, trackers: Registry[Tracker]) -> None:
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
            loop.agenda.managers[goal.id] = manager = Manager(goal.brief, goal.done_when, body, loop.brain.plan)
            manager.began, manager.marks = Baseline.from_json(pursuit["began"]), frozenset(pursuit["marks"])
            manager.course = pursuit["course"] and _course(pursuit["course"], manager, body, trackers)


def read_saved_goal(data: Json, trackers: Registry[Tracker], rules: Rules) -> Goal:
    _Goal.check(data, "a goal")
    fields = {name: data[name] for name in Goal.__slots__}
    fields["done_when"] = data["done_when"] and trackers.read(data["done_when"], rules)
    fields |= {"when": data["when"] and When(**data["when"]), "state": State(data["state"])}
    return Goal(**fields)


def _pursuit(manager: Manager) -> Json:
    course = manager.standing_course
    return {
        "began": manager.began.to_json(),
        "marks": sorted(manager.marks),
        "course": course
        and {
            "plan": course.plan_now.to_json(),
            "statuses": [entry.status for entry in course.entries],
            "marks": [sorted(entry.marks) for entry in course.entries],
            "began": course.began.to_json(),
            "claimed": dict(course.claimed),
        },
    }


def _course(data: Json, manager: Manager, body: Body, trackers: Registry[Tracker]) -> Course | None:
    """The same plan, walked again from what is really held. What has gone missing is then restocked."""
    plan = read_plan(data["plan"], trackers, body.rules)
    if plan.dropped:
        return None
    saved = zip(plan.tasks, data["statuses"], data["marks"], strict=True)
    entries = [Entry(task, Status(status), frozenset(marks)) for task, status, marks in saved]
    waiting = [entry for entry in entries if entry.status in OPEN]
    plan = replace(plan, by=data["plan"]["by"], verdict=data["plan"]["verdict"])
    course = Course.begin(replace(plan, tasks=tuple(entry.task for entry in waiting)), manager.aim(), body)
    for entry, walked in zip(waiting, course.entries, strict=True):
        entry.calls_for = walked.calls_for
    return replace(course, entries=entries, began=Baseline.from_json(data["began"]), claimed=Counter(data["claimed"]))
