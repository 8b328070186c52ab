"""The one fold from events to what a person wants to see of a run.

It takes constant time an event and bounded memory. Unknown events are passed over, and a field that is missing or of
the wrong kind counts as empty, so any journal can be viewed. All text in a view is one printable line.
"""

import math
from collections import deque
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, fields, replace
from itertools import islice
from typing import Any, Self, TypeVar

from pydantic_core import to_jsonable_python

from minebrain.journal.reader import Event
from minebrain.text import one_line

MAX_RECENT = 50  # actions, decisions, chat lines and notices
MAX_ENTRIES = 200  # goals, tasks, mobs, places and kinds of item
MAX_TRAIL = 2000
MAX_BUILT = 20_000
MAX_BROKEN = 5000
MAX_CALLS = 20  # for one decision

Cell = tuple[int, int, int]
Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class GoalView:
    id: str
    title: str
    state: str
    priority: str
    owner: str
    reason: str


@dataclass(frozen=True, slots=True)
class TaskView:
    title: str
    status: str
    progress: float
    detail: str
    change: str  # what the solver did to it


@dataclass(frozen=True, slots=True)
class PlanView:
    goal: str = ""
    title: str = ""
    by: str = ""
    verdict: str = ""
    defects: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()  # tasks that the solver took out
    tasks: tuple[TaskView, ...] = ()


@dataclass(frozen=True, slots=True)
class StateView:
    position: Cell | None
    health: float
    food: int
    day: int
    time_of_day: int
    inventory: dict[str, int]


@dataclass(frozen=True, slots=True)
class ActionView:
    tick: int
    action: str  # as in "craft stick count=4"
    thinking: str
    by: str
    ok: bool | None = None  # None while it runs
    message: str = ""


@dataclass(frozen=True, slots=True)
class DecisionView:
    """An action, a plan, or anything else that a model was asked. Events are named by their number, from 1."""

    event: int  # its first
    tick: int
    kind: str  # "action", "plan", or the name of the request
    title: str = ""
    by: str = "model"
    thinking: str = ""
    ok: bool | None = None
    result: str = ""
    calls: tuple[tuple[int, int], ...] = ()  # each model_call, and the one that holds its fixed prompt
    settled: bool = False


@dataclass(frozen=True, slots=True)
class MessageView:
    tick: int
    source: str  # in chat a player, or "" for the bot; in notices "notice", "reflex" or "death"
    text: str


@dataclass(frozen=True, slots=True)
class CostView:
    model_calls: int = 0
    tokens: int = 0
    money: float = 0.0


@dataclass(frozen=True, slots=True)
class ResultView:
    status: str
    reason: str
    actions: int
    ticks: int
    deaths: int
    wall_s: float
    inventory: dict[str, int]
    broken: dict[str, int]
    placed: dict[str, int]


@dataclass(slots=True)
class View:
    events: int = 0
    tick: int = 0
    brain: str = ""
    world: str = ""
    goals: dict[str, GoalView] = field(default_factory=dict)
    goal: GoalView | None = None  # the one that is, or was last, worked on
    plan: PlanView = PlanView()
    state: StateView | None = None
    trail: list[Cell] = field(default_factory=list)
    mobs: list[tuple[str, Cell]] = field(default_factory=list)
    places: dict[str, Cell] = field(default_factory=dict)
    built: dict[Cell, str] = field(default_factory=dict)  # placed by the bot, and not broken by it since
    broken: dict[Cell, str] = field(default_factory=dict)  # and not built on since
    decisions: deque[DecisionView] = field(default_factory=lambda: deque(maxlen=MAX_RECENT))
    decisions_dropped: bool = False  # there are earlier ones
    fixed_prompts: dict[str, int] = field(default_factory=dict)  # by request: the last event that held one
    actions: deque[ActionView] = field(default_factory=lambda: deque(maxlen=MAX_RECENT))
    chat: deque[MessageView] = field(default_factory=lambda: deque(maxlen=MAX_RECENT))
    notices: deque[MessageView] = field(default_factory=lambda: deque(maxlen=MAX_RECENT))
    deaths: int = 0
    cost: CostView = CostView()
    result: ResultView | None = None

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        view = cls()
        for event in events:
            view.apply(event)
        return view

    def copy(self) -> Self:
        """One that later events leave as it is."""
        return replace(self, **{part.name: copy(getattr(self, part.name)) for part in fields(self)})

    def apply(self, event: Event) -> None:
        self.events += 1
        self.tick = int(_number(event.get("tick")))
        match event.get("type"):
            case "run_started":
                self.brain, self.world, self.result = _text(event.get("brain")), _text(event.get("world")), None
            case "run_resumed":
                self.result = None
            case "model_call":
                self._model_call(event)
            case "plan_refused":
                defects = " ".join(map(_text, _list(event.get("defects"))))
                self._decide("plan", title=_text(event.get("title")), ok=False, result=defects, settled=True)
            case "goal":
                self._goal(event)
            case "plan":
                self._plan(event)
            case "status":
                goal_title, title = _texts(event, "goal", "plan")
                self.plan = replace(self.plan, goal=goal_title, title=title, tasks=_tasks(event))
            case "state":
                self._state(event)
            case "action_started":
                action, (thinking, by) = _action(event.get("action")), _texts(event, "thinking", "by")
                self.actions.append(ActionView(self.tick, action, thinking, by))
                self._decide("action", title=action, by=by, thinking=thinking, ok=None, result="", settled=True)
            case "action_ended" if self.actions and self.actions[-1].ok is None:
                ok, message = event.get("ok") is True, _text(event.get("message"))
                self.actions[-1] = replace(self.actions[-1], ok=ok, message=message)
                if (index := self._last("action")) is not None:
                    self.decisions[index] = replace(self.decisions[index], ok=ok, result=message)
            case "block_placed" if at := _cell(event.get("at")):
                _keep(self.built, at, _text(event.get("block")), MAX_BUILT)
                self.broken.pop(at, None)
            case "block_broken" if at := _cell(event.get("at")):
                if self.built.pop(at, None) is None:
                    _keep(self.broken, at, _text(event.get("block")), MAX_BROKEN)
            case "place_saved" if at := _cell(event.get("at")):
                _keep(self.places, _text(event.get("name")), at, MAX_ENTRIES)
            case "heard":
                self.chat.append(MessageView(self.tick, _text(event.get("player")) or "?", _text(event.get("text"))))
            case "said":
                self.chat.append(MessageView(self.tick, "", _text(event.get("text"))))
            case "notice" | "reflex":
                self.notices.append(MessageView(self.tick, event["type"], _text(event.get("message"), 1000)))
            case "death":
                self.deaths += 1
                where = f" at {at}" if (at := _cell(event.get("at"))) else ""
                self.notices.append(
                    MessageView(self.tick, "death", f"Died{where}: {_text(event.get('cause')) or 'unknown'}")
                )
            case "cost":
                self._cost(event)
            case "run_ended" if isinstance(result := event.get("result"), dict):
                self._cost(result)
                self.result = _result(result)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = to_jsonable_python(replace(self, built={}, broken={}))
        return data | {
            "goals": list(data["goals"].values()),
            "mobs": [{"kind": kind, "position": list(at)} for kind, at in self.mobs],
            "built": [{"block": block, "at": list(at)} for at, block in self.built.items()],
            "broken": [{"block": block, "at": list(at)} for at, block in self.broken.items()],
        }

    def _model_call(self, event: Event) -> None:
        name, verdict, reason = _texts(event, "name", "verdict", "reason")
        if "fixed" in event:
            _keep(self.fixed_prompts, name, self.events, MAX_ENTRIES)
        ok = verdict == "ok"
        # A usable action or plan is settled by its own event, which follows.
        settled = ok and name not in ("action", "plan")
        call = (self.events, self.fixed_prompts.get(name, self.events))
        self._decide(name, call, ok=ok, result=reason or ("" if ok else _text(event.get("reply"))), settled=settled)

    def _decide(self, kind: str, *calls: tuple[int, int], **told: Any) -> None:
        """Add to the decision of this kind that is being made, or begin one."""
        if (index := self._last(kind)) is None or self.decisions[index].settled:
            self.decisions_dropped = len(self.decisions) == MAX_RECENT
            self.decisions.append(DecisionView(self.events, self.tick, kind, calls=calls, **told))
        else:
            so_far = self.decisions[index]
            self.decisions[index] = replace(so_far, calls=(*so_far.calls, *calls)[-MAX_CALLS:], **told)

    def _last(self, kind: str) -> int | None:
        return next((~back for back, made in enumerate(reversed(self.decisions)) if made.kind == kind), None)

    def _goal(self, event: Event) -> None:
        key, names = _text(event.get("id")), ("title", "state", "priority", "owner", "reason")
        told = {name: _text(event[name], 1000) for name in names if name in event}
        goal = replace(self.goals.get(key) or GoalView(key, "", "", "", "", ""), **told)
        _keep(self.goals, key, goal, MAX_ENTRIES)
        if self.goal and self.goal.id == key:
            self.goal = goal
        elif goal.state == "active":
            self.goal, self.plan = goal, PlanView(goal.title)

    def _plan(self, event: Event) -> None:
        goal, title, by, verdict = _texts(event, "goal", "title", "by", "verdict")
        defects, dropped = (tuple(map(_text, _list(event.get(name)))) for name in ("defects", "dropped"))
        goal_title = self.goals[goal].title if goal in self.goals else goal
        self.plan = PlanView(goal_title, title, by, verdict, defects, dropped, _tasks(event))
        result = " ".join((f"{len(self.plan.tasks)} tasks{verdict and f', {verdict}'}.", *defects))
        self._decide("plan", title=title, by=by, ok=True, result=result, settled=True)

    def _state(self, event: Event) -> None:
        at = _cell(event.get("position"))
        health, food, day, time = (_number(event.get(name)) for name in ("health", "food", "day", "time_of_day"))
        self.state = StateView(at, health, int(food), int(day), int(time), _counts(event.get("inventory")))
        entities = (entity for entity in _list(event.get("entities")) if isinstance(entity, dict))
        self.mobs = [(_text(mob.get("kind")), cell) for mob in entities if (cell := _cell(mob.get("position")))]
        if at and self.trail[-1:] != [at]:
            if len(self.trail) >= MAX_TRAIL:
                del self.trail[1::2]  # the whole way stays, the older parts in less detail
            self.trail.append(at)

    def _cost(self, totals: dict[str, Any]) -> None:
        calls = _number(totals.get("model_calls", self.cost.model_calls))
        tokens = _number(totals.get("tokens", self.cost.tokens))
        self.cost = CostView(int(calls), int(tokens), _number(totals.get("money", self.cost.money)))


def _tasks(event: Event) -> tuple[TaskView, ...]:
    return tuple(
        TaskView(title, status or "pending", min(max(_number(task.get("progress")), 0), 1), detail, change)
        for task in _list(event.get("tasks"))
        if isinstance(task, dict)
        for title, status, detail, change in [_texts(task, "title", "status", "detail", "change")]
    )


def _result(result: dict[str, Any]) -> ResultView:
    actions, ticks, deaths = (int(_number(result.get(name))) for name in ("actions", "ticks", "deaths"))
    status, reason = _text(result.get("status")), _text(result.get("reason"), 1000)
    counts = (_counts(result.get(name)) for name in ("inventory", "broken", "placed"))
    return ResultView(status, reason, actions, ticks, deaths, _number(result.get("wall_s")), *counts)


def _action(action: object) -> str:
    if not isinstance(action, dict):
        return ""
    given = {name: value for name, value in action.items() if name != "action_type" and value not in (None, "", [], {})}
    words = (
        value if isinstance(value, str) and place == 0 else f"{name}={value}"
        for place, (name, value) in enumerate(given.items())
    )
    return _text(" ".join([_text(action.get("action_type")), *words]))


def _keep(entries: dict[Key, Value], key: Key, value: Value, most: int) -> None:
    entries[key] = value
    if len(entries) > most:
        for oldest in list(islice(entries, most // 10)):
            del entries[oldest]


def _text(value: object, limit: int = 500) -> str:
    if not isinstance(value, str):
        return str(value) if type(value) is int else ""
    # Nearly all text is fit to show as it is, and this test is much the quicker.
    return value if len(value) <= limit and value.isprintable() else one_line(value[: limit * 2], limit)


def _texts(given: dict[str, Any], *names: str) -> list[str]:
    return [_text(given.get(name)) for name in names]


def _number(value: object) -> float:
    return value if isinstance(value, int | float) and abs(value) < 1e15 else 0


def _list(value: object) -> list[Any]:
    return value[:MAX_ENTRIES] if isinstance(value, list) else []


def _counts(value: object) -> dict[str, int]:
    entries = islice(value.items(), MAX_ENTRIES) if isinstance(value, dict) else ()
    return {_text(item): int(_number(count)) for item, count in entries}


def _cell(value: object) -> Cell | None:
    if not isinstance(value, list) or len(value) != 3:
        return None
    x, y, z = value
    return math.floor(_number(x)), math.floor(_number(y)), math.floor(_number(z))
