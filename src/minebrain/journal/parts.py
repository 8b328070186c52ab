"""The parts of a view."""

from dataclasses import dataclass, field

from minebrain.journal.fields import Cell


@dataclass(frozen=True, slots=True)
class GoalView:
    id: str
    title: str
    state: str
    priority: str
    owner: str
    reason: str
    when: str = ""  # the time that it is set for
    added: int = 0  # a tick
    ended: int | None = None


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
    dimension: str = "overworld"


@dataclass(frozen=True, slots=True)
class ActivityView:
    state: str = ""  # working, paused, waiting, standing_by, idle, asking or reconnecting; older journals have none
    until: str = ""  # of a wait
    model: tuple[str, ...] = ()  # the requests that a model has yet to answer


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
    interrupted: bool = False  # by a pause or another goal, which is no failure
    tasks: tuple[str, ...] = ()  # of a plan
    bot: str = ""  # a member of the crew other than its lead


@dataclass(frozen=True, slots=True)
class MessageView:
    tick: int
    source: str  # in chat a player, or "" for the bot; in notices "notice", "reflex" or "death"
    text: str
    event: int = field(default=0, compare=False)
    bot: str = ""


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
