"""The planning manager: it gets a plan when there is none, and advances it from the state of the world."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from minebrain.body import Body, Ledger
from minebrain.planning.allowance import OutOfRequests, RequestAllowance
from minebrain.planning.baseline import Baseline
from minebrain.planning.check import PlanningProblem
from minebrain.planning.focus import Focus, closeness_of, restock_for, trouble_with
from minebrain.planning.plan import HOMEWARD, OPEN, STOW, Blocked, Plan, Stuck, Task, TaskStatus
from minebrain.planning.progress import PlanProgress, TaskProgress, amounts_needed
from minebrain.planning.routes import demand_of, route_for
from minebrain.planning.stowing import slots_asked_for, still_to_stow, trip_to_a_chest
from minebrain.planning.tracker import Facts, Reading, Tracker
from minebrain.planning.trackers import CONFIRMED, AtLocation, Collect
from minebrain.planning.trackers.farms import SownField
from minebrain.rules.knowledge import PORTALS
from minebrain.skills.passing_over import pass_over_crops, pass_over_stations
from minebrain.skills.searching.exploring import LastSearch
from minebrain.skills.searching.superflat import barrenness
from minebrain.skills.surroundings import situation_of
from minebrain.world import SLOTS, Cause

MAX_FAILED_PLANS = 3  # in a row, without coming closer to the goal
MAX_PLANS = 15
AT_HOME = 8  # blocks from where a goal began


@dataclass(frozen=True, slots=True)
class PlanRequest:
    title: str
    problem: PlanningProblem
    setbacks: Sequence[str]  # why earlier plans were given up
    last_chance: bool
    after_failure: bool = False  # the last plan was at fault
    allowance: RequestAllowance = field(default_factory=RequestAllowance)


class PlanManager:
    """Follows one goal. `advance` is the only method that changes a status; the others note what happened."""

    def __init__(
        self, title: str, goal: Tracker, body: Body, planner: Callable[[PlanRequest], Plan], owner: str | None = None
    ) -> None:
        self.title = title
        self.asked = goal
        self.goal = goal  # as it is taken up, "all" becomes a number and "the house" a box
        self.began = Baseline.now(body)
        if owner:
            self.began = replace(self.began, speaker=self.began.facts(body).where_is(owner))
        self.marks: frozenset[str] = frozenset()
        self.progress: PlanProgress | None = None
        self.focus: Focus | None = None
        self.reached = False
        self.setbacks: list[str] = []
        self.allowance = RequestAllowance()
        self.finishes_plan = False  # for a condition that may say less than was meant
        self._best_progress = 0.0
        self._at_fault = False
        self._body = body
        self._planner = planner
        self._plans = 0
        self._progress_when_planned = 0.0
        self._failed_plans = 0
        self._closest: tuple[float, ...] = ()
        self._stale = False
        self._left_at: Ledger | None = None
        self._planned_abroad = False
        self._been_abroad = False  # and has not set out for home since
        self._failure: tuple[str, Cause | None] | None = None  # the latest of an action or a task
        body.scratch(LastSearch).walked_out.clear()

    @property
    def standing_progress(self) -> PlanProgress | None:
        """None while a new plan is due."""
        return None if self._stale else self.progress

    @property
    def settled_by_owner(self) -> bool:
        return CONFIRMED in self.marks and self.goal_reading().done

    @property
    def left_undone(self) -> list[str]:
        """What the model planned beyond its own condition, and has not done."""
        if not (self.progress and self.finishes_plan) or CONFIRMED in self.marks:
            return []
        return [entry.task.title for entry in self.progress.beyond_the_goal()]

    def advance(self) -> None:
        """Bring every status up to date. Afterwards the goal is reached, a task is in focus, or the owner must confirm.

        Raises Blocked when recovery is used up.
        """
        while True:
            self.focus = None
            self._follow_into_dimension()
            self._take_up_goal()
            progress = self.standing_progress
            entry = progress.current if progress else None
            if progress and entry:
                facts = progress.facts(entry, self._body)
                reading = entry.task.tracker.read(facts)
                entry.marks |= reading.marks
                if reading.done:
                    entry.status = TaskStatus.DONE
                    progress.claimed.update(reading.claims)
                    self._note_progress(entry)
                    continue
            homeward = entry and progress and progress.entries[-1].task.change == HOMEWARD
            if self._goal_is_reached() and not (homeward or (progress and self.left_undone)):
                for rest in progress.entries if progress else ():
                    rest.status = TaskStatus.SKIPPED if rest.status in OPEN else rest.status
                if self._turn_homeward():
                    continue
                self.reached = True
                return
            if progress is None:
                self._get_plan()
            elif entry is None:
                if progress.plan.first_part and self._has_come_further():
                    self._stale, self._plans = True, self._plans - 1
                    continue
                if self._awaits_owner():
                    return
                self.set_back(f"The plan was finished, but the goal was not reached: {self.goal_reading().detail}")
            elif self._take_up_task(entry, facts):
                continue
            elif progress.needless(entry, self._body, situation := situation_of(self._body)):
                entry.status = TaskStatus.SKIPPED
            else:
                demand = demand_of(entry.task.tracker, facts)
                focus = Focus(entry, facts, reading, demand, route_for(demand, facts.rules, situation))
                if closeness_of(reading, focus.route) > entry.best:
                    self._note_progress(entry)
                if trouble := trouble_with(focus, progress):
                    entry.status = TaskStatus.FAILED
                    self.set_back(f'"{entry.task.title}" failed: {trouble}')
                elif restock := self._stowing(focus, progress) or restock_for(focus):
                    entry.status = TaskStatus.PENDING
                    position = progress.entries.index(entry)
                    progress.entries[position:position] = restock
                    progress.restocks += 1
                    for added in restock:
                        added.old_credit = dict(progress.facts(added, self._body).credit)
                    self._log_plan(progress)
                else:
                    entry.status = TaskStatus.ACTIVE
                    self.focus = focus
                    return

    def record(self, action: dict[str, Any], ok: bool, message: str, cause: Cause | None = None) -> None:
        """Note an action's result against the task in focus."""
        if self.focus is None:
            return
        entry = self.focus.entry
        entry.actions += 1
        entry.successes += ok
        entry.idle_turns += 1
        if not ok:
            self._failure = message, cause
            entry.failed_actions[json.dumps(action, sort_keys=True)] += 1
            entry.last_failure = message

    def set_back(self, reason: str, plan_at_fault: bool = True) -> None:
        """Have the next advance plan anew, from what is really held."""
        self.setbacks.append(reason)
        self._failed_plans += plan_at_fault
        self._at_fault = plan_at_fault
        self._stale = True

    def plan_again(self) -> None:
        """After help from others. It does not count as another plan."""
        self._plans -= not self._stale
        self._stale = True

    def put_aside(self) -> None:
        """Another goal has the bot for a while."""
        self._left_at = self._body.ledger + Ledger()

    def take_up_again(self) -> None:
        if self._left_at:
            self.began, self._left_at = self.began.without_use(self._body.ledger - self._left_at), None

    def confirm(self) -> None:
        """Note the owner's own yes."""
        self.marks |= {CONFIRMED}

    def problem(self) -> PlanningProblem:
        return PlanningProblem(self.goal, self.goal_facts(), situation_of(self._body))

    def needed_items(self) -> dict[str, int]:
        """What the goal and the tasks still to come call for, and how many at most."""
        if self.progress is None:
            return {}
        waiting = [self.progress.goal, *(entry for entry in self.progress.entries if entry.status in OPEN)]
        return amounts_needed(waiting)

    def live_reading(self, focus: Focus) -> Reading:
        """How the task in focus stands in the middle of an action."""
        return (
            focus.entry.task.tracker.read(self.progress.facts(focus.entry, self._body))
            if self.progress
            else focus.reading
        )

    def goal_reading(self) -> Reading:
        return self.goal.read(self.goal_facts())

    def accounts(self) -> Iterator[tuple[Tracker, Facts]]:
        return self.goal.accounts(self.goal_facts())

    @property
    def has_worked(self) -> bool:
        return self.progress is not None or any(self.goal_facts().tally.values())

    def give_up(self) -> Blocked:
        """Why no more is tried."""
        if (reason := self.problem().route().reason) or not self._failure:
            stands = f"I got no further than this: {self.goal_reading().detail}. Ask for it in smaller steps"
            return Blocked(reason or stands)
        return Stuck(*self._failure)

    def _note_progress(self, entry: TaskProgress) -> None:
        if entry.actions:
            self.allowance.since_progress = 0

    def _stowing(self, focus: Focus, progress: PlanProgress) -> list[TaskProgress]:
        """Tasks that make room for the one in focus."""
        under_way = any(entry.task.change == STOW and entry.status in OPEN for entry in progress.entries)
        if under_way or focus.entry.stowed_at == len(self._body.seen.stacks):
            return []
        focus.entry.stowed_at = len(self._body.seen.stacks)
        tasks = trip_to_a_chest(self._body, focus.route, focus.demand, self.needed_items())
        return [TaskProgress(task) for task in tasks]

    def _has_come_further(self) -> bool:
        """Since the plan was made: towards the goal, or back into its dimension."""
        came_back = self._planned_abroad and self.began.dimension == self._body.seen.dimension
        return came_back or self.goal_reading().progress > self._progress_when_planned

    def _follow_into_dimension(self) -> None:
        """An order moves with the bot to a dimension that it names, as "go to the nether" and "go home" do."""
        body, progress = self._body, self.standing_progress
        here = body.seen.dimension
        if self.began.dimension != here:
            open_parts = ((part, own) for part, own in self.accounts() if own.path not in self.marks)
            if any(part.dimension(own) == here for part, own in open_parts):
                self.began = self.began.moved(body)
            self._been_abroad = self.began.dimension != here
        if progress and progress.began.dimension != here and (entry := progress.current):
            arrived = entry.task.tracker.dimension(progress.facts(entry, body)) == here
            if arrived or self.began.dimension == here:
                progress.began = progress.began.moved(body)
                if self.began.dimension == here:
                    progress.began = replace(progress.began, origin=self.began.origin, speaker=self.began.speaker)

    def _turn_homeward(self) -> bool:
        """Once its condition holds, a goal that took the bot to another dimension brings it back to where it began."""
        facts = self.goal_facts()
        only_items = all(part.dimension(facts) is None for part in self.goal.leaves())
        if not (facts.abroad or (self._been_abroad and only_items)):
            return False
        if self._failed_plans >= MAX_FAILED_PLANS:
            if facts.abroad:
                raise self.give_up()
            return False
        entries = self.progress.entries if self.progress else []
        if not facts.abroad and any(entry.task.change == HOMEWARD for entry in entries):
            return False  # it has come as close as it can
        back = AtLocation.model_construct(position=list(facts.origin), within=AT_HOME)
        task = Task(f"Come back to {facts.origin} in {PORTALS.name_of(facts.dimension)}", back, HOMEWARD)
        if progress := self.standing_progress:
            progress.entries.append(TaskProgress(task))
            progress.began = replace(progress.began, origin=facts.origin, dimension=facts.dimension)
        else:
            progress = PlanProgress.begin(Plan(self.title, (task,), "solver", "sound"), self.problem(), self._body)
        self.progress, self._stale = progress, False
        self._log_plan(progress)
        return True

    def _take_up_goal(self) -> None:
        """What has just been counted calls for a plan of its own."""
        if _is_fixed(before := self.goal) or _is_elsewhere(before, facts := self.goal_facts()):
            return
        if (goal := before.taken_up(facts, self._body)) is before:
            return
        self.goal = goal
        if _outline(goal) != _outline(before):
            self._stale, self._closest = True, ()
            self._plans -= self.progress is not None

    def _take_up_task(self, entry: TaskProgress, facts: Facts) -> bool:
        """Whether that changed anything."""
        if _is_elsewhere(entry.task.tracker, facts):
            return False
        try:
            tracker = still_to_stow(entry.task, facts).taken_up(facts, self._body)
        except Blocked as reason:
            entry.status, self._failure = TaskStatus.FAILED, (str(reason), Cause.NOT_FOUND)
            self.set_back(f'"{entry.task.title}" failed: {reason}')
            return True
        before, entry.task = entry.task.tracker, replace(entry.task, tracker=tracker)
        return tracker is not before

    def goal_facts(self) -> Facts:
        # Of items that are asked for and no more, those that went into a tool or a furnace meanwhile are owed.
        owed = self.began.used_up(self._body) if isinstance(self.goal, Collect) else None
        return self.began.facts(self._body, owed, self.marks)

    def _goal_is_reached(self) -> bool:
        reading = self.goal_reading()
        self.marks |= reading.marks
        if reading.progress > self._best_progress:
            self._best_progress, self.allowance.since_goal_progress = reading.progress, 0
        return reading.done

    def _awaits_owner(self) -> bool:
        hopeful = self.began.facts(self._body, marks=self.marks | {CONFIRMED})
        return self.goal.read(hopeful).done

    def _get_plan(self) -> None:
        problem = self.problem()
        if flaw := self.goal.flaw(problem.facts):
            raise Blocked(flaw)
        if (slots := slots_asked_for(self.goal, self._body.rules)) > SLOTS:
            raise Blocked(f"that takes {slots} slots, and I have {SLOTS}. Ask me to put it in a chest instead")
        route = problem.route()
        if route.possible and (closeness := closeness_of(self.goal_reading(), route)[:2]) > self._closest:
            self._closest, self._failed_plans = closeness, min(self._failed_plans, 1)
        if self._failed_plans >= MAX_FAILED_PLANS or self._plans >= MAX_PLANS:
            raise self.give_up()
        last_chance = self._failed_plans == MAX_FAILED_PLANS - 1
        try:
            request = PlanRequest(self.title, problem, self.setbacks[-3:], last_chance, self._at_fault, self.allowance)
            plan = self._planner(request)
        except OutOfRequests:
            raise self.give_up() from None
        except Blocked as blocked:
            if self.setbacks and (cause := barrenness(self._body.blocks, self._body.seen.cell)):
                raise Blocked(f"{cause}. Give me the materials, or play in an ordinary world") from None
            if self.setbacks and (search := self._body.scratch(LastSearch)).hopeless:
                raise Blocked(f"{str(blocked).split('. ')[0]}: {search.reason}. Give me the materials") from None
            raise
        self._plans += 1
        self._at_fault = False
        self._progress_when_planned, self._planned_abroad = self.goal_reading().progress, problem.facts.abroad
        self.progress, self._stale = PlanProgress.begin(plan, problem, self._body), False
        # Before any work, while there is still room to make a chest.
        demand = self.goal.demand(problem.facts)
        room = trip_to_a_chest(self._body, route, demand, self.needed_items())
        self.progress.entries[:0] = map(TaskProgress, room)
        self._log_plan(self.progress)
        pass_over_stations(self._body, {*demand.stations, *(step.station for step in route.steps)})
        pass_over_crops(self._body, {step.source for step in route.steps})

    def _log_plan(self, progress: PlanProgress) -> None:
        self._body.journal.log("plan", goal=self.title, restocks=progress.restocks, **progress.plan_now.to_json())


def _outline(goal: Tracker) -> list[tuple[str, bool]]:
    """A task would give a field a second plot, unless it is made from the goal that has the first."""
    return [(leaf.type, isinstance(leaf, SownField) and bool(leaf.box)) for leaf in goal.leaves()]


def _is_elsewhere(tracker: Tracker, facts: Facts) -> bool:
    """What it is about cannot be looked at from this dimension."""
    return facts.abroad or tracker.dimension(facts) not in (None, facts.dimension)


def _is_fixed(goal: Tracker) -> bool:
    return all(type(leaf).taken_up is Tracker.taken_up for leaf in goal.leaves())
