"""The one fold from events to what a person wants to see of a run.

It takes constant time an event and bounded memory. Unknown events are passed over, and a field that is missing or of
the wrong kind counts as empty, so any journal can be viewed. All text in a view is one printable line.
"""

from collections import deque
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from typing import Any, Self, TypeVar

from pydantic_core import to_jsonable_python

from minebrain.journal.fields import (
    MAX_ENTRIES,
    Box,
    Cell,
    as_box,
    as_cell,
    as_counts,
    as_entries,
    as_list,
    as_number,
    as_text,
    as_texts,
)
from minebrain.journal.parts import (
    ActionView,
    ActivityView,
    CostView,
    DecisionView,
    GoalView,
    MessageView,
    PlanView,
    ResultView,
    StateView,
    TaskView,
)
from minebrain.journal.reader import Event
from minebrain.text import counted

MAX_RECENT = 50  # actions and decisions
MAX_LINES = 200  # of chat, and of notices
MAX_MEMBERS = 32
MAX_TRAIL = 2000
MAX_BUILT = 20_000
MAX_BROKEN = 5000
MAX_CALLS = 20  # for one decision
PUT_ASIDE = "put aside"  # how an action ends that gave way to a pause or to another goal
ENDED = ("completed", "blocked", "cancelled")

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(slots=True)
class View:
    events: int = 0
    tick: int = 0
    brain: str = ""
    world: str = ""
    name: str = ""  # the bot's
    activity: ActivityView = field(default_factory=ActivityView)
    members: dict[str, "View"] = field(default_factory=dict)  # the rest of a crew: each one's own state and plan
    assignments: dict[str, str] = field(default_factory=dict)  # by member
    goals: dict[str, GoalView] = field(default_factory=dict)
    goal: GoalView | None = None  # the one that is, or was last, worked on
    plan: PlanView = field(default_factory=PlanView)
    state: StateView | None = None
    trail: list[Cell] = field(default_factory=list)
    mobs: list[tuple[str, Cell]] = field(default_factory=list)
    players: dict[str, Cell] = field(default_factory=dict)
    places: dict[str, Cell] = field(default_factory=dict)
    plots: dict[str, Box] = field(default_factory=dict)  # buildings, fields and pens
    protected: list[Box] = field(default_factory=list)
    built: dict[Cell, str] = field(default_factory=dict)  # placed by the bot, and not broken by it since
    broken: dict[Cell, str] = field(default_factory=dict)  # and not built on since
    decisions: deque[DecisionView] = field(default_factory=lambda: deque(maxlen=MAX_RECENT))
    decisions_dropped: bool = False  # there are earlier ones
    fixed_prompts: dict[str, int] = field(default_factory=dict)  # by request: the last event that held one
    actions: deque[ActionView] = field(default_factory=lambda: deque(maxlen=MAX_RECENT))
    chat: deque[MessageView] = field(default_factory=lambda: deque(maxlen=MAX_LINES))
    notices: deque[MessageView] = field(default_factory=lambda: deque(maxlen=MAX_LINES))
    last_line_dropped: int = 0  # the event of the latest line of either that is no longer kept
    deaths: int = 0
    cost: CostView = field(default_factory=CostView)
    result: ResultView | None = None

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        view = cls()
        for event in events:
            view.apply(event)
        return view

    def copy(self) -> Self:
        """One that later events leave as it is."""
        twin = replace(self, **{part.name: copy(getattr(self, part.name)) for part in fields(self)})
        twin.members = {name: member.copy() for name, member in self.members.items()}
        return twin

    def apply(self, event: Event) -> None:
        self.events += 1
        self.tick = int(as_number(event.get("tick")))
        bot = as_text(event.get("bot"))
        if own := self._member(bot) if bot else self:
            own.tick = self.tick
            own._apply_own(event)
            self._apply_shared(event, bot, own)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = to_jsonable_python(replace(self, built={}, broken={}, members={}))
        return data | {
            "members": {name: member.to_json() for name, member in self.members.items()},
            "goals": list(data["goals"].values()),
            "mobs": [{"kind": kind, "position": list(at)} for kind, at in self.mobs],
            "built": [{"block": block, "at": list(at)} for at, block in self.built.items()],
            "broken": [{"block": block, "at": list(at)} for at, block in self.broken.items()],
        }

    @property
    def dimension(self) -> str:
        return self.state.dimension if self.state else "overworld"

    def _member(self, name: str) -> "View | None":
        if name not in self.members and len(self.members) < MAX_MEMBERS:
            self.members[name] = View(name=name)
        return self.members.get(name)

    def _apply_own(self, event: Event) -> None:
        """What each member of a crew has for itself."""
        match event.get("type"):
            case "activity":
                state, until = as_texts(event, "state", "until")
                self.activity = ActivityView(state, until, tuple(map(as_text, as_list(event.get("model")))))
            case "goal":
                self._goal(event)
            case "plan":
                self._plan(event)
            case "status":
                goal_title, title = as_texts(event, "goal", "plan")
                self.plan = replace(self.plan, goal=goal_title, title=title, tasks=_tasks(event))
            case "state":
                self._state(event)
            case "places":
                self.places = {name: at for name, value in as_entries(event.get("places")) if (at := as_cell(value))}
                self.plots = {name: box for name, value in as_entries(event.get("plots")) if (box := as_box(value))}
                self.protected = [box for value in as_list(event.get("protected")) if (box := as_box(value))]
            case "action_started":
                action, (thinking, by) = _action(event.get("action")), as_texts(event, "thinking", "by")
                self.actions.append(ActionView(self.tick, action, thinking, by))
            case "action_ended" if self.actions and self.actions[-1].ok is None:
                ok, message = event.get("ok") is True, as_text(event.get("message"))
                self.actions[-1] = replace(self.actions[-1], ok=ok, message=message)

    def _apply_shared(self, event: Event, bot: str, own: "View") -> None:
        match event.get("type"):
            case "run_started":
                self._start(event)
            case "run_resumed":
                self.result, self.activity = None, replace(self.activity, model=())
            case "assigned":
                _keep(self.assignments, as_text(event.get("member")), as_text(event.get("brief")), MAX_MEMBERS)
            case "assignment_ended":
                self.assignments.pop(as_text(event.get("member")), None)
            case "model_call":
                self._model_call(event, bot)
            case "plan_refused":
                defects = " ".join(map(as_text, as_list(event.get("defects"))))
                self._decide("plan", bot, title=as_text(event.get("title")), ok=False, result=defects, settled=True)
            case "plan":
                plan, tasks = own.plan, tuple(task.title for task in own.plan.tasks)
                result = " ".join(
                    (f"{counted(len(tasks), 'task')}{plan.verdict and f', {plan.verdict}'}.", *plan.defects)
                )
                self._decide(
                    "plan", bot, title=plan.title, by=plan.by, ok=True, result=result, tasks=tasks, settled=True
                )
            case "action_started":
                self._end_action(bot, ok=False, interrupted=True)  # if the last was cut off by the end of a run
                begun = own.actions[-1]
                told = {"title": begun.action, "by": begun.by, "thinking": begun.thinking}
                self._decide("action", bot, **told, ok=None, result="", settled=True)
            case "action_ended":
                ok, message = event.get("ok") is True, as_text(event.get("message"))
                interrupted = event.get("interrupted") is True or message == PUT_ASIDE  # as format 1 says it
                self._end_action(bot, ok=ok, result=message, interrupted=interrupted)
            case "block_placed" if at := as_cell(event.get("at")):
                _keep(self.built, at, as_text(event.get("block")), MAX_BUILT)
                self.broken.pop(at, None)
            case "block_broken" if at := as_cell(event.get("at")):
                if self.built.pop(at, None) is None:
                    _keep(self.broken, at, as_text(event.get("block")), MAX_BROKEN)
            case "place_saved" if at := as_cell(event.get("at")):
                _keep(self.places, as_text(event.get("name")), at, MAX_ENTRIES)
            case "heard":
                self._line(self.chat, as_text(event.get("player")) or "?", as_text(event.get("text")), bot)
            case "said":
                self._line(self.chat, "", as_text(event.get("text")), bot)
            case "notice" | "reflex":
                self._line(self.notices, event["type"], as_text(event.get("message"), 1000), bot)
            case "death":
                self.deaths += 1
                where = f" at {at}" if (at := as_cell(event.get("at"))) else ""
                self._line(self.notices, "death", f"Died{where}: {as_text(event.get('cause')) or 'unknown'}", bot)
            case "cost":
                self._cost(event)
            case "run_ended" if isinstance(totals := event.get("result"), dict):
                self._cost(totals)
                self.result = _result(totals)

    def _start(self, event: Event) -> None:
        self.brain, self.world, self.result = as_text(event.get("brain")), as_text(event.get("world")), None
        self.name, *others = [as_text(name) for name in as_list(event.get("crew"))] or [""]
        for name in others:
            self._member(name)

    def _line(self, lines: deque[MessageView], source: str, text: str, bot: str) -> None:
        if len(lines) == MAX_LINES:
            self.last_line_dropped = max(self.last_line_dropped, lines[0].event)
        lines.append(MessageView(self.tick, source, text, self.events, bot))

    def _model_call(self, event: Event, bot: str) -> None:
        name, verdict, reason = as_texts(event, "name", "verdict", "reason")
        if "fixed" in event:
            _keep(self.fixed_prompts, bot + name, self.events, MAX_ENTRIES)
        ok, unwanted = verdict == "ok", not verdict and event.get("ending") == "finished"
        # A usable action or plan is settled by its own event, which follows.
        settled = unwanted or (ok and name not in ("action", "plan"))
        call = (self.events, self.fixed_prompts.get(bot + name, self.events))
        result = "The answer came too late." if unwanted else reason or ("" if ok else as_text(event.get("reply")))
        self._decide(name, bot, call, ok=ok, result=result, settled=settled, interrupted=unwanted)

    def _decide(self, kind: str, bot: str, *calls: tuple[int, int], **told: Any) -> None:
        """Add to the decision of this kind that is being made, or begin one."""
        if (index := self._last(kind, bot)) is None or self.decisions[index].settled:
            self.decisions_dropped = len(self.decisions) == MAX_RECENT
            self.decisions.append(DecisionView(self.events, self.tick, kind, calls=calls, bot=bot, **told))
        else:
            so_far = self.decisions[index]
            self.decisions[index] = replace(so_far, calls=(*so_far.calls, *calls)[-MAX_CALLS:], **told)

    def _end_action(self, bot: str, **told: Any) -> None:
        for index, made in enumerate(self.decisions):
            if made.ok is None and made.bot == bot:
                self.decisions[index] = replace(made, **told)
                return

    def _last(self, kind: str, bot: str) -> int | None:
        latest_first = enumerate(reversed(self.decisions))
        return next((~back for back, made in latest_first if made.kind == kind and made.bot == bot), None)

    def _goal(self, event: Event) -> None:
        key, names = as_text(event.get("id")), ("title", "state", "priority", "owner", "reason")
        told: dict[str, Any] = {name: as_text(event[name], 1000) for name in names if name in event}
        goal = replace(self.goals.get(key) or GoalView(key, "", "", "", "", "", added=self.tick), **told)
        goal = replace(goal, when=_window(event.get("when")), ended=self.tick if goal.state in ENDED else None)
        _keep(self.goals, key, goal, MAX_ENTRIES)
        if self.goal and self.goal.id == key:
            self.goal = goal
        elif goal.state == "active":
            self.goal, self.plan = goal, PlanView(goal.title)

    def _plan(self, event: Event) -> None:
        goal, title, by, verdict = as_texts(event, "goal", "title", "by", "verdict")
        defects, dropped = (tuple(map(as_text, as_list(event.get(name)))) for name in ("defects", "dropped"))
        goal_title = self.goals[goal].title if goal in self.goals else goal
        self.plan = PlanView(goal_title, title, by, verdict, defects, dropped, _tasks(event))

    def _state(self, event: Event) -> None:
        at = as_cell(event.get("position"))
        health, food, day, time = (as_number(event.get(name)) for name in ("health", "food", "day", "time_of_day"))
        if (dimension := as_text(event.get("dimension")) or "overworld") != self.dimension:
            self.trail = []
        self.state = StateView(at, health, int(food), int(day), int(time), as_counts(event.get("inventory")), dimension)
        entities = [entity for entity in as_list(event.get("entities")) if isinstance(entity, dict)]
        people = (entity for entity in entities if entity.get("kind") == "player")
        self.players = {as_text(each.get("name")): cell for each in people if (cell := as_cell(each.get("position")))}
        self.mobs = [(as_text(mob.get("kind")), cell) for mob in entities if (cell := as_cell(mob.get("position")))]
        if at and self.trail[-1:] != [at]:
            if len(self.trail) >= MAX_TRAIL:
                del self.trail[1::2]  # the whole way stays, the older parts in less detail
            self.trail.append(at)

    def _cost(self, totals: dict[str, Any]) -> None:
        calls = as_number(totals.get("model_calls", self.cost.model_calls))
        tokens = as_number(totals.get("tokens", self.cost.tokens))
        self.cost = CostView(int(calls), int(tokens), as_number(totals.get("money", self.cost.money)))


def _tasks(event: Event) -> tuple[TaskView, ...]:
    return tuple(
        TaskView(title, status or "pending", min(max(as_number(task.get("progress")), 0), 1), detail, change)
        for task in as_list(event.get("tasks"))
        if isinstance(task, dict)
        for title, status, detail, change in [as_texts(task, "title", "status", "detail", "change")]
    )


def _result(result: dict[str, Any]) -> ResultView:
    actions, ticks, deaths = (int(as_number(result.get(name))) for name in ("actions", "ticks", "deaths"))
    status, reason = as_text(result.get("status")), as_text(result.get("reason"), 1000)
    counts = (as_counts(result.get(name)) for name in ("inventory", "broken", "placed"))
    return ResultView(status, reason, actions, ticks, deaths, as_number(result.get("wall_s")), *counts)


def _action(action: object) -> str:
    if not isinstance(action, dict):
        return ""
    given = {name: value for name, value in action.items() if name != "action_type" and value not in (None, "", [], {})}
    words = (
        value if isinstance(value, str) and place == 0 else f"{name}={value}"
        for place, (name, value) in enumerate(given.items())
    )
    return as_text(" ".join([as_text(action.get("action_type")), *words]))


def _window(when: object) -> str:
    if not isinstance(when, dict):
        return ""
    day, start, end = (int(as_number(when.get(name))) for name in ("day", "start", "end"))
    hours = "" if end - start >= 24 * 60 else f", {start // 60:02}:{start % 60:02}-{end // 60:02}:{end % 60:02}"
    return f"{'daily from ' if when.get('daily') else ''}day {day}{hours}"


def _keep(entries: dict[Key, Value], key: Key, value: Value, most: int) -> None:
    entries[key] = value
    if len(entries) > most:
        for oldest in list(islice(entries, most // 10)):
            del entries[oldest]
