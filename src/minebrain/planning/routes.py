"""Between the solver's routes and a plan's tasks."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from minebrain.actions import action_for
from minebrain.planning.plan import Blocked, Plan, Task
from minebrain.planning.tracker import Demand, Facts, Tracker, tallied
from minebrain.planning.trackers import Confirmed, Crafted, Inventory, Supply
from minebrain.rules import Rules
from minebrain.solver import Route, Situation, Step, describe, find_route

STATIONS = frozenset({"crafting_table", "furnace"})
# Steps that a task may take on the side. All else deserves a task of its own.
CHORES = frozenset({"craft", "smelt", "take"})
WOOD_TAGS = ("#logs", "#planks")


def route_for(demand: Demand, rules: Rules, situation: Situation) -> Route:
    """The route that meets a demand, with what the demand spends gone afterwards."""
    wanted = demand.wanted(rules, situation.have)
    if demand.leave:
        stored = {item: count for item, count in situation.stored.items() if item not in demand.leave}
        situation = replace(situation, stored=stored)
    route = find_route(rules, wanted, situation) if wanted else Route(after=situation)
    if not route.possible or not demand.spend:
        return route
    left = Counter(route.after.have)
    for name, count in demand.spend.items():
        for item in rules.members(name):
            taken = min(left[item], count)
            left[item] -= taken
            count -= taken
    stations = route.after.stations | (STATIONS & demand.spend.keys() if not demand.leave else set())
    return replace(route, after=replace(route.after, have=+left, stations=stations))


def is_equipment(rules: Rules, item: str) -> bool:
    return item in STATIONS or rules.items[item].tool is not None


def shortfall(route: Route, demand: Demand, rules: Rules) -> list[Step]:
    """The gathering, tools and stations that a task needs and that no earlier task has provided."""
    own = demand.items(rules)
    return [
        step
        for step in route.steps
        if step.item not in own and (step.kind not in CHORES or is_equipment(rules, step.item))
    ]


def tasks_for(steps: Sequence[Step], facts: Facts, have: Mapping[str, int]) -> Iterator[tuple[Step, Task]]:
    """A task for each step, done when what the step leaves is in the inventory."""
    rules, held = facts.rules, Counter(have)
    for step in steps:
        held.subtract(step.uses)
        held.subtract(step.fuel)
        held[step.item] += step.count
        tracker: Tracker = Inventory.model_construct(item=step.item, count=max(held[step.item], step.count))
        if rules.items[step.item].tool and step.kind == "craft" and held[step.item] > step.count:
            # A spare: the old one may break first, so count the making and not the holding.
            unclaimed = tallied(facts, "crafted", [step.item])
            tracker = Crafted.model_construct(item=step.item, count=step.count + max(unclaimed, 0))
        yield step, Task(describe(step), tracker)


def solver_plan(title: str, goal: Tracker, facts: Facts, situation: Situation) -> Plan:
    """The plan that the rules alone give. Raises Blocked where they have none."""
    rules = facts.rules
    tasks: list[Task] = []
    for stage in goal.stages(facts):
        demand = stage.demand(facts)
        route = route_for(demand, rules, situation)
        if not route.possible:
            raise Blocked(route.reason)
        steps = [task for _, task in tasks_for(route.steps, replace(facts, tally={}), situation.have)]
        steps = _with_any_wood(steps, route, demand, rules, situation.have)
        # A task of its own would be met out of the very chest that is to be stocked.
        in_chests = demand.leave & situation.stored.keys()
        tasks += [task for step, task in zip(route.steps, steps, strict=True) if step.item not in in_chests]
        for part in stage.parts():
            if not isinstance(part, Supply | Confirmed):
                tasks.append(Task(part.title(), part))
        situation = route.after
    return Plan(title, tuple(tasks), by="solver", verdict="sound")


def _with_any_wood(
    tasks: list[Task], route: Route, demand: Demand, rules: Rules, have: Mapping[str, int]
) -> list[Task]:
    """The same tasks for "any logs" and "any planks", if nothing in the route needs one kind of tree."""
    logs, planks = (frozenset(rules.members(tag)) for tag in WOOD_TAGS)
    wood = logs | planks
    gathered = [step for step in route.steps if step.item in logs]
    one_kind = len({item for item in (*have, *(step.item for step in route.steps)) if item in logs}) == 1
    fussy = wood & {*demand.hold, *demand.gain, *demand.spend} or any(
        wood & step.uses.keys() and step.item not in planks and not _takes_any_wood(step, rules, wood)
        for step in route.steps
    )
    if fussy or not one_kind or [step.kind for step in gathered] != ["mine"] or planks & have.keys():
        return tasks
    general = []
    for step, task in zip(route.steps, tasks, strict=True):
        if isinstance(task.tracker, Inventory) and step.item in wood:
            tag = WOOD_TAGS[step.item in planks]
            task = Task(task.title.replace(step.item, tag[1:]), task.tracker.model_copy(update={"item": tag}))
        general.append(task)
    return general


def _takes_any_wood(step: Step, rules: Rules, wood: frozenset[str]) -> bool:
    slots = [slot.options for recipe in rules.recipes.get(step.item, ()) for slot in recipe.ingredients]
    slots += [smelting.inputs for smelting in rules.smeltings.get(step.item, ())]
    kinds = {item.partition("_")[0] for options in slots for item in options if item in wood}
    return {"oak", "birch", "spruce"} <= kinds


def next_action(tracker: Tracker, facts: Facts, route: Route) -> dict[str, Any] | None:
    """An action that would work now and bring the tracker closer."""
    if not route.possible:
        return None
    if not route.steps:
        return tracker.suggest(facts)
    action = action_for(route.steps[0])
    # Where a task takes any wood, so does the action: the next tree may be of another kind.
    if (
        isinstance(tracker, Supply)
        and tracker.item in WOOD_TAGS
        and _alike(route.steps, facts.rules.members(tracker.item))
    ):
        field = {"mine": "block", "craft": "item"}[route.steps[0].kind]
        return {"action_type": action["action_type"], field: tracker.item, "count": sum(s.count for s in route.steps)}
    return action


def _alike(steps: Sequence[Step], items: Collection[str]) -> bool:
    return {step.kind for step in steps} in ({"mine"}, {"craft"}) and all(step.item in items for step in steps)
