"""A plan under way: where each task stands, and what it means for the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from minebrain.body import Body
from minebrain.planning.baseline import Baseline, made_into
from minebrain.planning.check import Forecast, PlanningProblem, walk
from minebrain.planning.plan import OPEN, RESTOCK, STOW, Plan, Task, TaskStatus
from minebrain.planning.routes import is_equipment, route_for, shortfall, taken_by
from minebrain.planning.tracker import Facts
from minebrain.planning.trackers import InChest, Inventory, Supply
from minebrain.rules import Rules
from minebrain.solver import Situation


@dataclass(slots=True, eq=False)
class TaskProgress:
    """A task in a plan that is under way."""

    task: Task
    status: TaskStatus = TaskStatus.PENDING
    marks: frozenset[str] = frozenset()
    calls_for: frozenset[str] = frozenset()  # the items that it takes or makes, by the rules
    packs: frozenset[str] = frozenset()  # of those, what is taken along on an expedition
    takes: Counter[str] = field(default_factory=Counter)  # how many of them it uses up, or ends with
    gaps: frozenset[str] = frozenset()  # what it was known to lack when the plan was accepted
    actions: int = 0
    successes: int = 0
    best: tuple[float, ...] = ()  # the furthest that it has come
    idle_turns: int = 0
    failed_actions: Counter[str] = field(default_factory=Counter)
    last_failure: str = ""
    stowed_at: int = 0  # the slots that were taken when room was last reckoned for it
    old_credit: dict[str, int] = field(default_factory=dict)  # of a restock: what was made up before it was called for


@dataclass(slots=True)
class PlanProgress:
    """Its methods only read. The manager makes every change."""

    plan: Plan
    entries: list[TaskProgress]
    began: Baseline
    goal: TaskProgress  # the goal as a last, hidden task, so that what it needs is never skipped
    claimed: Counter[str] = field(default_factory=Counter)
    restocks: int = 0

    @classmethod
    def begin(cls, plan: Plan, problem: PlanningProblem, body: Body) -> "PlanProgress":
        *entries, goal = everything = [TaskProgress(task) for task in (*plan.tasks, Task("", problem.goal))]
        for forecast in walk([entry.task for entry in everything], problem):
            entry = everything[forecast.index]
            entry.calls_for |= _called_for(forecast, body.rules)
            entry.packs |= frozenset(forecast.route.packed)
            entry.takes += taken_by(forecast.route, forecast.demand, body.rules, forecast.before.have)
            entry.gaps |= {step.item for step in shortfall(forecast.route, forecast.demand, body.rules)}
        facts = problem.facts
        began = replace(Baseline.now(body), origin=facts.origin, speaker=facts.speaker, dimension=facts.dimension)
        return cls(plan, entries, began, goal)

    @property
    def plan_now(self) -> Plan:
        """With the restocks in it."""
        return replace(self.plan, tasks=tuple(entry.task for entry in self.entries))

    @property
    def current(self) -> TaskProgress | None:
        return next((entry for entry in self.entries if entry.status in OPEN), None)

    def facts(self, entry: TaskProgress, body: Body) -> Facts:
        facts = self.began.facts(body, self.claimed, entry.marks)
        if not (credit := self._credit(entry, body)):
            return facts
        return replace(facts, credit=Counter(credit) - Counter(entry.old_credit))

    def needless(self, entry: TaskProgress, body: Body, situation: Situation) -> bool:
        """Whether it only supplies later tasks and none of them needs that any more, or puts away what is gone."""
        tracker = entry.task.tracker
        if entry.task.change == STOW and isinstance(tracker, InChest):  # it may have been dropped to make the chest
            return tracker.item not in body.seen.carried
        if not isinstance(tracker, Supply) or entry.task.change == RESTOCK:
            return False
        items = frozenset(body.rules.members(tracker.item))
        users = [later for later in self._after(entry) if items & later.calls_for]
        may_be_in_a_furnace = users and body.memory.loads and isinstance(tracker, Inventory)
        if may_be_in_a_furnace and body.rules.count(situation.have, tracker.item) >= tracker.count:
            return True
        if items & self.goal.calls_for:
            return False
        return bool(users) and not any(self._needs(user, items, body, situation) for user in reversed(users))

    def beyond_the_goal(self) -> list[TaskProgress]:
        """A model's unfinished tasks that are ends in themselves: all but supplies, and a supply that comes last."""

        def is_an_end(entry: TaskProgress) -> bool:
            tracker = entry.task.tracker
            if isinstance(tracker, Supply):
                return entry is self.entries[-1] and entry.calls_for.isdisjoint(self.goal.calls_for)
            return tracker not in self.goal.task.tracker.parts()

        unfinished = (entry for entry in self.entries if entry.status in (*OPEN, TaskStatus.FAILED))
        return [entry for entry in unfinished if self.plan.by == "model" and not entry.task.change and is_an_end(entry)]

    def _needs(self, user: TaskProgress, items: frozenset[str], body: Body, situation: Situation) -> bool:
        tracker, rules = user.task.tracker, body.rules
        if isinstance(tracker, Inventory) and rules.count(body.seen.inventory, tracker.item) >= tracker.count:
            # Held already, unless a task in between uses it up and this one is there to get it back.
            own = frozenset(rules.members(tracker.item))
            between = self.entries[self.entries.index(self.current or user) : self.entries.index(user)]
            if not any(own & entry.calls_for and entry.task.tracker != tracker for entry in between):
                return False
        if self.needless(user, body, situation):
            return False
        if not all(is_equipment(rules, item) for item in items):
            return True
        # A better tool in hand, or a table close by, serves as well.
        if not _could_stand_in(items, rules, situation):
            return True
        demand = tracker.demand(self.began.facts(body, self.claimed))
        route = route_for(demand, rules, situation)
        as_material = demand.items(rules).union(*(step.uses for step in route.steps))
        return bool(items & as_material) or any(is_equipment(rules, s.item) for s in shortfall(route, demand, rules))

    def _credit(self, entry: TaskProgress, body: Body) -> dict[str, int]:
        """What this task asks for and was already made into things that later tasks call for."""
        asked = [part.item for part in entry.task.tracker.parts() if isinstance(part, Inventory)]
        now, before = body.ledger, self.began.ledger
        spent = [item for name in asked for item in body.rules.members(name) if now.spent[item] > before.spent[item]]
        if not spent:
            return {}
        done = now - before
        called_for = frozenset[str]().union(*(later.calls_for for later in self._after(entry)))
        credit = {}
        for item in spent:
            unclaimed = done.spent[item] - self.claimed[f"gained:{item}"]
            if (count := min(made_into(item, called_for, done, body.seen.inventory), unclaimed)) > 0:
                credit[item] = count
        return credit

    def _after(self, entry: TaskProgress) -> list[TaskProgress]:
        return self.entries[self.entries.index(entry) + 1 :]


def amounts_needed(entries: Sequence[TaskProgress]) -> dict[str, int]:
    """An item that the rules only allow in another's place may be needed in any number."""
    takes = Counter[str]()
    for entry in entries:
        takes.update(entry.takes)
    most = max(takes.values(), default=1)
    return {item: takes[item] or most for entry in entries for item in entry.calls_for}


def _could_stand_in(equipment: frozenset[str], rules: Rules, situation: Situation) -> bool:
    """A quick look for anything that might do its work, which spares most turns a call of the solver."""
    items = rules.items
    kinds = {tool.kind for item in equipment if (tool := items[item].tool)}
    held = {tool.kind for item in situation.have if item in items and (tool := items[item].tool)}
    return bool(kinds & held or situation.stored or equipment & {*situation.have, *situation.stations})


def _called_for(forecast: Forecast, rules: Rules) -> frozenset[str]:
    """With every option of each ingredient, since the bot may come by birch where the walk expected oak."""
    items = {*forecast.demand.items(rules), *forecast.route.packed}
    for step in forecast.route.steps:
        items.update([step.item, *step.fuel, *filter(None, (step.tool, step.station))])
        slots = [slot.options for recipe in rules.recipes.get(step.item, ()) for slot in recipe.ingredients]
        slots += [smelting.inputs for smelting in rules.smeltings.get(step.item, ())]
        items.update(item for options in slots if not step.uses.keys().isdisjoint(options) for item in options)
    return frozenset(items)
