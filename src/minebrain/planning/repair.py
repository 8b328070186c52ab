"""Mend a faulty plan: keep its sound tasks, and add, move, raise or drop the rest."""

from dataclasses import replace

from minebrain.planning.check import Defect, PlanningProblem, check, supplier, walk
from minebrain.planning.plan import MAX_TASKS, Plan, Task
from minebrain.planning.routes import is_equipment, solver_plan, tasks_for
from minebrain.planning.trackers import Inventory, Supply
from minebrain.solver import Step

MAX_MENDS = 60


def repair(plan: Plan, problem: PlanningProblem) -> Plan:
    """A plan without defects, with each change labelled. Raises Blocked if the goal is out of reach."""
    tasks, dropped = list(plan.tasks), list(plan.dropped)
    for _ in range(MAX_MENDS):
        if not (defects := check(tasks, problem)[1]):
            return replace(plan, tasks=tuple(tasks), verdict="repaired", dropped=tuple(dropped))
        if len(tasks) > MAX_TASKS:
            break
        # A wrong tracker first: what it seems to lack may not be needed at all.
        defect = next((d for d in defects if not d.lacks and d.index < len(tasks)), defects[0])
        if defect.lacks:
            _provide(defect.lacks, defect.index, tasks, problem)
        elif defect.tracker:
            _put_in(defect, tasks)
        else:
            dropped.append(tasks.pop(defect.index).title)
    return replaced_by_solver(plan, problem)


def replaced_by_solver(plan: Plan, problem: PlanningProblem) -> Plan:
    solved = solver_plan(plan.title, problem.goal, problem.facts, problem.situation)
    return replace(
        solved,
        tasks=tuple(task.changed("added") for task in solved.tasks),
        verdict="repaired",
        defects=plan.defects,
        tries=plan.tries,
        dropped=(*plan.dropped, *(task.title for task in plan.tasks)),
    )


def _put_in(defect: Defect, tasks: list[Task]) -> None:
    assert defect.tracker
    if defect.index < len(tasks):
        tasks[defect.index] = tasks[defect.index].changed("tracker mended", defect.tracker)
    else:
        tasks.append(Task(defect.tracker.title(), defect.tracker, "added"))


def _provide(step: Step, index: int, tasks: list[Task], problem: PlanningProblem) -> None:
    """See that a step's yield is there before the task at `index`."""
    rules = problem.facts.rules
    forecasts = list(walk(tasks[: index + 1], problem))
    later = supplier(step.item, tasks, range(index + 1, len(tasks)), rules)
    earlier = supplier(step.item, tasks, range(index - 1, -1, -1), rules)
    if later is not None and earlier is None and not tasks[later].change:
        tasks.insert(index, tasks.pop(later).changed("moved"))
    elif earlier is not None and not is_equipment(rules, step.item):
        # One bigger trip beats a second one.
        tracker = tasks[earlier].tracker
        assert isinstance(tracker, Supply)
        trip = next(forecast for forecast in forecasts if forecast.index == earlier)
        before = trip.before.have
        if tracker.item != step.item and not trip.gains[step.item]:
            # More of the tag would be more birch, where oak is what lacks.
            tasks[earlier] = tasks[earlier].changed("tracker mended", tracker.model_copy(update={"item": step.item}))
            return
        floor = rules.count(before, tracker.item) if isinstance(tracker, Inventory) else 0
        raised = tracker.model_copy(update={"count": max(tracker.count, floor) + step.count})
        task = tasks[earlier].changed(f"raised from {tracker.count}", raised)
        tasks[earlier] = replace(task, title=raised.title()) if task.change == "added" else task
    else:
        forecast = forecasts[-1]
        added = [
            task
            for own, task in tasks_for(forecast.route.steps, problem.facts, forecast.before.have)
            if own.item == step.item
        ]
        tracker = Inventory.model_construct(item=step.item, count=step.count)
        tasks.insert(index, (added[0] if added else Task(tracker.title(), tracker)).changed("added"))
