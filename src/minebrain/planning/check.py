"""Walk a plan against the rules before it runs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from minebrain.building.layout import FILL
from minebrain.planning.plan import Task
from minebrain.planning.routes import demand_of, route_for, shortfall
from minebrain.planning.tracker import Demand, Facts, Tracker
from minebrain.planning.trackers import Confirmed, Crafted, Inventory, Supply
from minebrain.planning.trackers.compound import alternatives
from minebrain.planning.trackers.structure import Structure
from minebrain.rules import Rules
from minebrain.rules.knowledge import STATIONS
from minebrain.solver import Route, Situation, Step

# Wear depends on the way that the bot will dig, which the rules cannot judge. A restock mends it when it comes.
UNWORN = 1_000_000


class Verdict(StrEnum):
    SOUND = "sound"
    FAULTY = "faulty"
    BEYOND = "beyond the rules"


@dataclass(frozen=True, slots=True)
class PlanningProblem:
    """What a plan is made for and checked against."""

    goal: Tracker
    facts: Facts  # counted from when the goal was accepted
    situation: Situation

    def route(self) -> Route:
        return route_for(demand_of(self.goal, self.facts), self.facts.rules, self.situation)


@dataclass(frozen=True, slots=True)
class Forecast:
    """One task, or one stage of it, as the rules expect it to go."""

    index: int
    demand: Demand
    before: Situation
    route: Route
    after: Situation
    gains: Counter[str]


@dataclass(frozen=True, slots=True)
class Defect:
    """A fault in words, and its mend: a step to provide first, a tracker to put in, or else dropping the task."""

    message: str
    index: int  # of the task; past the last for a plan that stops short
    lacks: Step | None = None
    tracker: Tracker | None = None


def walk(tasks: Sequence[Task], problem: PlanningProblem) -> Iterator[Forecast]:
    rules, situation = problem.facts.rules, problem.situation
    fresh = replace(problem.facts, tally={}, marks=frozenset())
    for index, task in enumerate(tasks):
        for stage in task.tracker.stages(fresh):
            unworn = {item: UNWORN for item in situation.have if item in rules.items and rules.items[item].tool}
            situation = replace(situation, uses_left=unworn)
            demand = demand_of(stage, fresh)
            route = route_for(demand, rules, situation)
            gains = Counter[str]()
            for part in stage.parts():
                gains.update(part.yields(fresh))
            if not route.possible:  # Take the task's word for it, so that one doubt does not spoil the rest.
                for name, count in demand.wanted(rules, situation.have).items():
                    gains[rules.members(name)[0]] += max(count - rules.count(situation.have, name), 0)
            after = route.after if route.possible else situation
            after = replace(after, have=Counter(after.have) + gains)
            for step in route.steps:
                gains[step.item] += step.count
            yield Forecast(index, demand, situation, route, after, gains)
            situation = after


def check(tasks: Sequence[Task], problem: PlanningProblem) -> tuple[Verdict, list[Defect]]:
    rules = problem.facts.rules
    forecasts = list(walk(tasks, problem))
    goal_demand = problem.goal.demand(problem.facts)
    goal_route = problem.route()
    judged = goal_route.possible and bool(goal_demand.items(rules))
    useful = goal_demand.items(rules) | {step.item for step in goal_route.steps}
    defects = [defect for forecast in forecasts for defect in _defects(forecast, tasks, problem, judged, useful)]
    ways = (replace(problem, goal=way) for way in alternatives(problem.goal))
    if (unreached := list(_unreached(forecasts, tasks, problem))) and all(
        any(_unreached(forecasts, tasks, way)) for way in ways
    ):
        defects += unreached
    if defects:
        return Verdict.FAULTY, defects
    certain = judged and all(forecast.route.possible and forecast.demand.items(rules) for forecast in forecasts)
    return (Verdict.SOUND if certain else Verdict.BEYOND), []


def supplier(item: str, tasks: Sequence[Task], indexes: range, rules: Rules) -> int | None:
    """The first of these tasks that is there to get the item."""
    trackers = ((index, tasks[index].tracker) for index in indexes)
    return next((i for i, t in trackers if isinstance(t, Supply) and item in rules.members(t.item)), None)


def _defects(
    forecast: Forecast, tasks: Sequence[Task], problem: PlanningProblem, judged: bool, useful: frozenset[str]
) -> Iterator[Defect]:
    rules, task = problem.facts.rules, tasks[forecast.index]
    tracker, name = task.tracker, f'Task {forecast.index + 1} "{task.title}"'
    short = shortfall(forecast.route, forecast.demand, rules)
    if isinstance(tracker, Structure):  # it gathers none of its own materials, as a task for an item would
        short = [step for step in forecast.route.steps if step in short or (step.source and step.item != FILL.block)]
    if any(isinstance(part, Confirmed) for part in tracker.parts()):
        yield Defect(f"{name} can never be done: only a goal can be confirmed, not a task.", forecast.index)
    elif flaw := tracker.flaw(problem.facts):
        held = (
            Inventory.model_construct(item=tracker.item, count=tracker.count) if isinstance(tracker, Crafted) else None
        )
        yield Defect(f"{name} can never be done: {flaw}.", forecast.index, tracker=held)
    elif (
        isinstance(tracker, Supply)
        and (short or not forecast.route.possible)
        and (drop := _meant(tracker, useful, rules))
    ):
        message = f"{name} waits for {tracker.item}, but mining that gives {drop}. Track {drop}."
        yield Defect(message, forecast.index, tracker=Inventory.model_construct(item=drop, count=tracker.count))
    elif not forecast.route.possible and judged:
        yield Defect(f"{name} can never be done: {forecast.route.reason}.", forecast.index)
    else:
        for step in short:
            yield Defect(f"{name} {_lack(step, forecast, tasks, rules)}.", forecast.index, lacks=step)


def _meant(tracker: Supply, useful: frozenset[str], rules: Rules) -> str | None:
    """The drop, where a task names a block that the goal has no use for and that drops something else."""
    if tracker.item in useful or (block := rules.blocks.get(tracker.item)) is None or not block.natural:
        return None
    drops = [drop.item for drop in block.drops]
    return drops[0] if drops and tracker.item not in drops else None


def _lack(step: Step, forecast: Forecast, tasks: Sequence[Task], rules: Rules) -> str:
    if (later := supplier(step.item, tasks, range(forecast.index + 1, len(tasks)), rules)) is not None:
        return f"needs {step.item}, which task {later + 1} gets only afterwards: the order is wrong"
    if step.item in STATIONS.workstations:
        return f"needs a {step.item}, and no earlier task makes one"
    if rules.items[step.item].tool:
        return f"needs a {step.item} or better, and no earlier task makes one"
    return f"needs {step.count} more {step.item} than the earlier tasks leave"


def _unreached(forecasts: list[Forecast], tasks: Sequence[Task], problem: PlanningProblem) -> Iterator[Defect]:
    rules = problem.facts.rules
    inventories = [problem.situation.have, *(forecast.after.have for forecast in forecasts)]
    gained = sum((forecast.gains for forecast in forecasts), Counter[str]())
    tracked = [part for task in tasks for part in task.tracker.parts()]
    for stage in problem.goal.stages(problem.facts):
        holdings = [part for part in stage.parts() if isinstance(part, Inventory)]
        ever_held = any(all(rules.count(have, part.item) >= part.count for part in holdings) for have in inventories)
        for part in stage.parts():
            missing: Tracker | None = part
            if isinstance(part, Inventory):
                missing = None if ever_held or rules.count(inventories[-1], part.item) >= part.count else part
            elif isinstance(part, Supply):
                due = part.demand(problem.facts).gain[part.item] - rules.count(gained, part.item)
                missing = part.model_copy(update={"count": due}) if due > 0 else None
            elif isinstance(part, Confirmed) or _covered(part, tracked, problem) or part.read(problem.facts).done:
                missing = None
            if missing:
                message = f"The plan does not reach the goal: no task ends with {part.describe()}."
                yield Defect(message, len(tasks), tracker=missing)


def _covered(part: Tracker, tracked: Sequence[Tracker], problem: PlanningProblem) -> bool:
    """Whether tasks do what this part of the goal asks: the same thing, and between them enough of it."""
    rules, asked = problem.facts.rules, dict(part)
    items = set(rules.members(asked.pop("item"))) if isinstance(asked.get("item"), str) else None
    amount = next((name for name in ("count", "seconds") if name in asked), "")
    same = [
        task
        for task in tracked
        if task.type == part.type
        and (items is None or items.issuperset(rules.members(dict(task)["item"])))
        and all(dict(task)[name] == value for name, value in asked.items() if name not in (amount, "within", "where"))
    ]
    if not same or not amount:
        return bool(same)
    return bool(
        sum(dict(task)[amount] for task in same) >= asked[amount] * (1 - part.read(problem.facts).progress) - 1e-9
    )
