"""The task in hand: how far it has come, when it is given up, and what has to be got again for it."""

from dataclasses import dataclass

from minebrain.planning.check import Verdict
from minebrain.planning.plan import RESTOCK
from minebrain.planning.progress import PlanProgress, TaskProgress
from minebrain.planning.routes import shortfall, tasks_for
from minebrain.planning.tracker import Demand, Facts, Reading
from minebrain.solver import Route

MAX_REPEATS = 3  # of one failing action in a task
MAX_IDLE_TURNS = 6  # without progress on a task
MAX_RESTOCKS = 40  # in a plan


@dataclass(frozen=True, slots=True)
class Focus:
    """The current task as of the last advance."""

    entry: TaskProgress
    facts: Facts
    reading: Reading
    demand: Demand
    route: Route


def closeness_of(reading: Reading, route: Route) -> tuple[float, ...]:
    return round(reading.progress, 2), -len(route.steps), -sum(step.times for step in route.steps)


def trouble_with(focus: Focus, progress: PlanProgress) -> str | None:
    """Why the task should be given up, if it should. Progress wipes its slate."""
    entry = focus.entry
    if (closeness := closeness_of(focus.reading, focus.route)) > entry.best:
        entry.best, entry.idle_turns = closeness, 0
        entry.failed_actions.clear()
    if max(entry.failed_actions.values(), default=0) >= MAX_REPEATS:
        return f"the same action failed {MAX_REPEATS} times. {entry.last_failure}"
    if entry.idle_turns >= MAX_IDLE_TURNS:
        return f"no progress in {MAX_IDLE_TURNS} actions ({focus.reading.detail}). {entry.last_failure}".rstrip()
    if not focus.route.possible and entry.last_failure and progress.plan.verdict != Verdict.BEYOND:
        return entry.last_failure
    if progress.restocks >= MAX_RESTOCKS:
        return "its supplies keep running out"
    return None


def restock_for(focus: Focus) -> list[TaskProgress]:
    """Tasks for what has been lost or worn out since the plan was accepted."""
    facts, entry = focus.facts, focus.entry
    short = shortfall(focus.route, focus.demand, facts.rules)
    if facts.abroad and focus.demand.dimension == facts.dimension:  # from afar, more seems to lack than does
        short = [step for step in short if step.dimension != facts.dimension]
    if all(step.item in entry.gaps for step in short):
        return []
    tasks = tasks_for(focus.route.steps, facts, facts.seen.inventory)
    return [TaskProgress(task.changed(RESTOCK)) for step, task in tasks if step in short]
