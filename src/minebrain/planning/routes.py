"""Between the solver's routes and a plan's tasks."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from minebrain.actions import Move
from minebrain.actions.base import as_written
from minebrain.actions.where import Where
from minebrain.building.finishes import grows_in_plenty
from minebrain.mechanics import action_for, describe, mechanic_of
from minebrain.planning.plan import Blocked, Plan, Task
from minebrain.planning.tracker import Demand, Facts, Tracker, tallied
from minebrain.planning.trackers import (
    AllOf,
    AreaState,
    AtLocation,
    Confirmed,
    Crafted,
    Homework,
    Inventory,
    Portion,
    Supply,
)
from minebrain.planning.trackers.crafts import Enchanted
from minebrain.planning.trackers.earthworks import Surveyed
from minebrain.planning.trackers.portions import Countable
from minebrain.rules import Dimension, Rules
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.solver import Route, Situation, Step, choose_fuel, find_route
from minebrain.solver.slots import most_slots, slots_for
from minebrain.world import SLOTS

WOOD_TAGS = ("#logs", "#planks")
CAPACITY = SLOTS - 3  # the other slots are for a sword, food, and blocks to stand on
GEAR_SLOTS = 6  # tools, stations, and the wood that is left over
ROUNDS = (2, 3, 4, 6, 8, 12, 16, 32, 64)
WOOD_FIRE = 6400  # ticks: for a longer one, coal is worth the trip


def route_for(demand: Demand, rules: Rules, situation: Situation, *, invest: bool = False) -> Route:
    """The route that meets a demand, with what the demand spends gone afterwards."""
    if demand.stations or demand.fuel_ticks:
        demand = _fitted_out(demand, rules, situation)
    wanted = demand.wanted(rules, situation.have)
    if demand.leave:
        stored = {item: count for item, count in situation.stored.items() if item not in demand.leave}
        situation = replace(situation, stored=stored)
    ends_in = cast(Dimension | None, demand.dimension)
    route = find_route(rules, wanted, situation, invest=invest, ends_in=ends_in, armed=demand.armed)
    if demand.enchants:
        route = replace(route, after=replace(route.after, enchanted=route.after.enchanted | demand.enchants))
    if not route.possible or not demand.spend:
        return route
    left = Counter(route.after.have)
    for name, count in demand.spend.items():
        for item in rules.members(name):
            taken = min(left[item], count)
            left[item] -= taken
            count -= taken
    stations = route.after.stations | (demand.spend.keys() & STATIONS.workstations if not demand.leave else set())
    return replace(route, after=replace(route.after, have=+left, stations=stations))


def demand_of(tracker: Tracker, facts: Facts) -> Demand:
    """With the dimension in which it is done."""
    return tracker.demand(facts) + Demand(dimension=tracker.dimension(facts))


def _fitted_out(demand: Demand, rules: Rules, situation: Situation) -> Demand:
    """With its stations and its fuel as items."""
    demand += Demand(hold=dict.fromkeys(demand.stations - situation.stations, 1))
    spare = Counter(situation.have)
    for name, count in demand.spend.items():
        spare.subtract(dict.fromkeys(rules.members(name), count))
    if not demand.fuel_ticks or choose_fuel(rules, +spare, demand.fuel_ticks):
        return demand
    has_coal = ITEMS.mined_fuel in situation.have or demand.fuel_ticks > WOOD_FIRE
    fuel, like = (ITEMS.mined_fuel,) * 2 if has_coal else (WOOD_TAGS[1], ITEMS.plain_planks)
    return demand + Demand(spend={fuel: math.ceil(demand.fuel_ticks / rules.items[like].fuel_ticks)})


def is_equipment(rules: Rules, item: str) -> bool:
    return item in STATIONS.usable or rules.items[item].tool is not None


def shortfall(route: Route, demand: Demand, rules: Rules) -> list[Step]:
    """The gathering, tools and stations that a task needs and that no earlier task has provided.

    Work that takes no trip, such as crafting, is left for the task to do on the side.
    """
    own = demand.items(rules)
    return [step for step in route.steps if step.item not in own and (step.source or is_equipment(rules, step.item))]


def tasks_for(steps: Sequence[Step], facts: Facts, have: Mapping[str, int]) -> Iterator[tuple[Step, Task]]:
    """A task for each step, done when what the step leaves is in the inventory."""
    rules, held = facts.rules, Counter(have)
    for step in steps:
        held.subtract(step.uses)
        held.subtract(step.fuel)
        if step.enchantment and not step.tool:
            enchanted = Enchanted.model_construct(item=step.item, enchantment=step.enchantment)
            yield step, Task(describe(step, facts.mechanics), enchanted)
            continue
        held[step.item] += step.count
        tracker: Tracker = Inventory.model_construct(item=step.item, count=max(held[step.item], step.count))
        if rules.items[step.item].tool and _is_crafted(step, facts) and held[step.item] > step.count:
            # A spare: the old one may break first, so count the making and not the holding.
            unclaimed = tallied(facts, "crafted", [step.item])
            tracker = Crafted.model_construct(item=step.item, count=step.count + max(unclaimed, 0))
        yield step, Task(describe(step, facts.mechanics), tracker)


def _is_crafted(step: Step, facts: Facts) -> bool:
    return bool(step.uses) and mechanic_of(step, facts.mechanics).crafting_only


def solver_plan(title: str, goal: Tracker, facts: Facts, situation: Situation) -> Plan:
    """The plan that the rules alone give. Raises Blocked where they have none."""
    rules = facts.rules
    tasks: list[Task] = []
    begun = {id(part): part.read(own).progress for part, own in goal.accounts(facts) if _counts_deeds(part)}
    stages = goal.stages(facts)
    for number, whole in enumerate(stages, start=1):
        stage, *rest = _fetching_first(whole, facts)
        demand, route = _first_round(whole_demand := demand_of(stage, facts), rules, situation)
        if not route.possible:
            raise Blocked(route.reason)
        steps = [task for _, task in tasks_for(route.steps, replace(facts, tally={}), situation.have)]
        if facts.abroad and stage.dimension(facts) == facts.dimension:  # what else it takes shows only once it is seen
            tasks += [task for step, task in zip(route.steps, steps, strict=True) if step.dimension != facts.dimension]
            back = AtLocation.model_construct(where=_where(facts.dimension))
            return Plan(title, (*tasks, Task(back.title(), back)), by="solver", verdict="sound", first_part=True)
        steps = _with_any_wood(steps, route, demand, rules, situation.have)
        # A task of its own would be met out of the very chest that is to be stocked.
        in_chests = demand.leave & situation.stored.keys()
        pairs = [(step, task) for step, task in zip(route.steps, steps, strict=True) if step.item not in in_chests]
        tasks += _with_mixed_wood(pairs, demand, facts, situation) or _with_the_way_back(pairs, facts.dimension)
        if demand is not whole_demand:
            return Plan(title, tuple(tasks), by="solver", verdict="sound", first_part=True)
        for part in stage.parts():
            if progress := begun.get(id(part)):  # a task counts from its plan's beginning, so it asks for the rest
                if left := round(dict(part)["count"] * (1 - progress)):
                    tasks.append(Task(part.title(), part.model_copy(update={"count": left})))
            elif not isinstance(part, Supply | Confirmed):
                tasks.append(Task(part.title(), part))
        situation = route.after
        moves_on = stage.dimension(facts) not in (None, facts.dimension)
        if rest or (number < len(stages) and (moves_on or any(_brings_items(part, facts) for part in stage.parts()))):
            return Plan(title, tuple(tasks), by="solver", verdict="sound", first_part=True)
    return Plan(title, tuple(tasks), by="solver", verdict="sound")


def _with_the_way_back(pairs: Sequence[tuple[Step, Task]], home: str) -> list[Task]:
    """What can be made anywhere would else be made where the last errand ended."""
    tasks, away = [], False
    for step, task in pairs:
        if away and step.dimension == home:
            back = AtLocation.model_construct(where=_where(home))
            tasks.append(Task(back.title(), back))
        away = step.dimension != home
        tasks.append(task)
    return tasks


def _where(dimension: str) -> Where:
    return Where(name=dimension.removeprefix("the_"))


def _first_round(demand: Demand, rules: Rules, situation: Situation) -> tuple[Demand, Route]:
    """All of the demand; or, where its ingredients would not fit in the inventory, as much as they do fit for."""

    def slots(demand: Demand, route: Route) -> int:
        return most_slots(rules, route, in_use(route, demand, rules, situation.have))

    route = route_for(demand, rules, situation, invest=True)
    wanted = demand.wanted(rules, situation.have)
    most = max(CAPACITY, slots_for(rules, wanted) + GEAR_SLOTS)  # no round makes the result itself any smaller
    if demand.spend or slots(demand, route) <= most:
        return demand, route
    held = {name: rules.count(situation.have, name) for name in wanted}
    for rounds in ROUNDS:
        part = Demand(hold={name: min(n, held[name] - (held[name] - n) // rounds) for name, n in wanted.items()})
        if (first := route_for(part, rules, situation, invest=True)).steps and slots(part, first) <= most:
            return part, first
    return demand, route


def taken_by(route: Route, demand: Demand, rules: Rules, have: Mapping[str, int]) -> Counter[str]:
    """The most of each item that a route uses up, or that its demand wants at the end."""
    wanted = demand.wanted(rules, have)
    taken = Counter({item: count for name, count in wanted.items() for item in rules.members(name)})
    taken += Counter(route.packed)
    for step in route.steps:
        taken += Counter(step.uses) + Counter(step.fuel)
    return taken


def in_use(route: Route, demand: Demand, rules: Rules, have: Mapping[str, int]) -> Counter[str]:
    """The part of an inventory that a route and its demand take."""
    gear = {item: have.get(item, 0) for step in route.steps for item in (step.tool, step.station) if item}
    return Counter(have) & (taken_by(route, demand, rules, have) + Counter(gear))


def _brings_items(part: Tracker, facts: Facts) -> bool:
    return isinstance(part, Portion | AreaState | Surveyed | Homework) or bool(part.yields(facts))


def _fetching_first(stage: Tracker, facts: Facts) -> list[Tracker]:
    """The stage; or the parts that bring items, and then the whole, if its other parts take items."""
    parts = [part for part, own in stage.accounts(facts) if not part.read(own).done]
    fetching = [part for part in parts if part.yields(facts)]
    if fetching and any(part.demand(facts).items(facts.rules) for part in parts if part not in fetching):
        return [AllOf.model_construct(of=fetching), stage]
    return [stage]


def _counts_deeds(part: Tracker) -> bool:
    return isinstance(part, Countable) and dict(part).get("mode") != "holds"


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
    if fussy or not (one_kind and gathered and all(step.source for step in gathered)) or planks & have.keys():
        return tasks
    general = []
    for step, task in zip(route.steps, tasks, strict=True):
        if isinstance(task.tracker, Inventory) and step.item in wood:
            tag = WOOD_TAGS[step.item in planks]
            task = Task(task.title.replace(step.item, tag[1:]), task.tracker.model_copy(update={"item": tag}))
        general.append(task)
    return general


def _with_mixed_wood(
    pairs: Sequence[tuple[Step, Task]], demand: Demand, facts: Facts, situation: Situation
) -> list[Task] | None:
    """Where trees of one kind are too few for a building that could be of any, the tasks take whichever are met."""
    rules, tag = facts.rules, WOOD_TAGS[0]
    felled = [step for step, _ in pairs if step.source and step.item in rules.members(tag)]
    if not demand.spend or demand.leave or len(kinds := {step.item for step in felled}) != 1:
        return None
    if grows_in_plenty(facts.blocks, facts.seen.cell, felled[0].item, sum(step.count for step in felled)):
        return None
    other = route_for(demand, rules, replace(situation, avoid=situation.avoid | kinds), invest=True)
    if not other.possible:
        return None
    in_both, tasks = {each.item for each in other.steps}, []
    for each, task in pairs:
        name = next((name for name in (*WOOD_TAGS, *demand.spend) if each.item in rules.members(name)), None)
        if name and name != each.item and isinstance(task.tracker, Inventory):
            of_other_kinds = rules.count(situation.have, name) - situation.have.get(each.item, 0)
            tracker = task.tracker.model_copy(update={"item": name, "count": task.tracker.count + of_other_kinds})
            tasks.append(Task(task.title.replace(each.item, name[1:]), tracker))
        elif each.item in in_both:
            tasks.append(task)
    return tasks


def _takes_any_wood(step: Step, rules: Rules, wood: frozenset[str]) -> bool:
    slots = [slot.options for recipe in rules.recipes.get(step.item, ()) for slot in recipe.ingredients]
    slots += [smelting.inputs for smelting in rules.smeltings.get(step.item, ())]
    kinds = {item.partition("_")[0] for options in slots for item in options if item in wood}
    return {"oak", "birch", "spruce"} <= kinds


def next_action(tracker: Tracker, facts: Facts, route: Route) -> dict[str, Any] | None:
    """An action that would work now and bring the tracker closer."""
    if not route.possible:
        return None
    if (dimension := route.steps[0].dimension if route.steps else route.after.dimension) != facts.seen.dimension:
        return as_written(Move.model_construct(where=_where(dimension)))
    if not route.steps:
        return as_written(action) if (action := tracker.suggest(facts)) else None
    step = route.steps[0]
    # Where a task takes any wood, so does the action: the next tree may be of another kind.
    if isinstance(tracker, Supply) and (tag := tracker.item) in WOOD_TAGS and _alike(route.steps, tag, facts):
        step = replace(step, item=tag, source=step.source and tag, count=sum(each.count for each in route.steps))
    return action_for(step, facts.mechanics)


def _alike(steps: Sequence[Step], tag: str, facts: Facts) -> bool:
    """Whether one action that is asked for the tag can do all the steps."""
    items = facts.rules.members(tag)
    same = all(step.kind == steps[0].kind and step.item in items for step in steps)
    return same and mechanic_of(steps[0], facts.mechanics).takes_tags
