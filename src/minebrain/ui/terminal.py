"""A run in the terminal: a live view, or plain lines when the output is piped."""

import contextlib
import threading
from collections.abc import Iterable
from typing import NamedTuple, Self, TextIO

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from minebrain.journal import Event, Journal, View
from minebrain.journal.view import Deed, Plan, Remark, Task
from minebrain.world.geometry import TICKS_PER_DAY, TICKS_PER_SECOND

_FRAMES_A_SECOND = 4
_BAR_WIDTH = 10
_STYLES = {"done": "green", "active": "bold cyan", "pending": "dim", "skipped": "dim strike", "failed": "red"}
_OUTCOMES = {True: "done", False: "failed", None: "active"}


class _Marks(NamedTuple):
    goal: str
    status: dict[str, str]
    full: str
    empty: str
    between: str


_EMOJI = _Marks("🎯", {"done": "✅", "active": "🔄", "pending": "⏳", "skipped": "⏩", "failed": "❌"}, "█", "░", " · ")
_PLAIN = _Marks(
    "Goal:", {"done": "[x]", "active": "[>]", "pending": "[ ]", "skipped": "[-]", "failed": "[!]"}, "#", ".", " | "
)


class TerminalView:
    """Shows a journal's events from `with` on, and leaves the last state and a summary behind.

    `history` is what happened before, in a run that is resumed. It is taken in without a word.
    """

    def __init__(self, journal: Journal, stream: TextIO, history: Iterable[Event] = (), plain: bool = False) -> None:
        self._journal = journal
        self._stream = stream
        self._view = View.of(history)
        self._lock = threading.Lock()  # frames are drawn on a thread of their own
        self._is_stale = True
        self._finished_tasks: set[int] = set()
        self._newly_finished()
        self._leave = contextlib.ExitStack()
        self._console = Console(file=stream, markup=False, emoji=False, highlight=False)
        self._is_live = stream.isatty() and not (plain or self._console.is_dumb_terminal)

    def __enter__(self) -> Self:
        self._leave.callback(self._summarise)
        if self._is_live:
            # Standard output may be kept for JSON, so it is left alone.
            live = Live(console=self._console, get_renderable=self._frame, auto_refresh=False, redirect_stdout=False)
            self._leave.enter_context(live)
            over = threading.Event()
            drawer = threading.Thread(target=self._draw, args=(live, over), name="minebrain-terminal", daemon=True)
            drawer.start()
            self._leave.callback(drawer.join)
            self._leave.callback(over.set)
        self._leave.callback(self._journal.subscribe(self._on_event))
        return self

    def __exit__(self, *_: object) -> None:
        self._leave.close()

    def _on_event(self, event: Event) -> None:
        with self._lock:
            self._view.apply(event)
            self._is_stale = True
        if not self._is_live:
            for line in self._lines(event):
                if not self._journal.quiet:
                    self._write(f"{_duration(self._view.tick):>7}  {line}")
        elif event["type"] == "notice" and not self._journal.quiet:
            # Above the view, where it stays: it may hold a mend or a login code.
            self._console.print(Text(_printable(self._view.notices[-1].text, self._console.encoding), "yellow"))

    def _draw(self, live: Live, over: threading.Event) -> None:
        while not over.wait(1 / _FRAMES_A_SECOND):
            if self._is_stale:  # a still picture leaves alone what the player is typing below it
                live.refresh()

    def _frame(self) -> RenderableType:
        with self._lock:
            self._is_stale = False
            return _Frame(self._view, self._console).panel()

    def _lines(self, event: Event) -> list[str]:
        view = self._view
        match event["type"]:
            case "run_started" | "run_resumed":
                return [f"Brain: {view.brain}. World: {view.world}."]
            case "goal" if goal := view.goals.get(str(event.get("id"))):
                return [f"Goal {_words(goal.state)}: {goal.title}" + (f" ({goal.reason})" if goal.reason else "")]
            case "plan":
                self._finished_tasks.clear()
                by = f" by the {view.plan.by}" if view.plan.by else ""
                tasks = (f"  {n}. {task.title}{_repair(task)}" for n, task in enumerate(view.plan.tasks, 1))
                return [f"Plan{by}: {view.plan.title}{_dropped(view.plan)}", *tasks]
            case "status":
                return self._newly_finished()
            case "action_started":
                return [f"> {view.actions[-1].action}"]
            case "action_ended" if view.actions:
                return [f"  {'ok' if view.actions[-1].ok else 'failed'}: {view.actions[-1].message}"]
            case "heard" | "said":
                return [_chat(view.chat[-1])]
            case "notice" | "reflex" | "death":
                return [f"! {view.notices[-1].text}"]
        return []

    def _newly_finished(self) -> list[str]:
        tasks = self._view.plan.tasks
        finished = {index for index, task in enumerate(tasks) if task.status in ("done", "skipped", "failed")}
        fresh, self._finished_tasks = sorted(finished - self._finished_tasks), finished
        return [f"Task {index + 1}/{len(tasks)} {tasks[index].status}: {tasks[index].title}" for index in fresh]

    def _summarise(self) -> None:
        view, result = self._view, self._view.result
        if result:
            outcome = f"{_words(result.status).capitalize()}: {result.reason}".removesuffix(": ")
            if self._is_live:
                style = "bold green" if result.status == "completed" else "bold red"
                self._console.print(Text(_printable(outcome, self._console.encoding), style), soft_wrap=True)
            else:
                self._write(outcome)
                self._write(f"Inventory: {_inventory(result.inventory)}")
            self._write(
                f"{_counted(result.actions, 'action')} and {_counted(result.deaths, 'death')} in "
                f"{_duration(result.ticks)} of game time ({result.wall_s:.1f} s on the clock)."
            )
        if result or view.cost.model_calls:
            self._write(f"Brain: {view.brain}. Cost: {_cost(view)}.")
        if self._journal.directory and view.brain:
            self._write(f"Journal: {self._journal.directory}")

    def _write(self, line: str) -> None:
        with contextlib.suppress(OSError):  # a reader that has left, such as `head`, does not end the run
            self._stream.write(_printable(line, self._console.encoding) + "\n")
            self._stream.flush()


class _Frame:
    """One picture of a view, fitted to a console."""

    def __init__(self, view: View, console: Console) -> None:
        self._view = view
        self._console = console
        self._is_plain = console.legacy_windows or not console.encoding.startswith("utf")
        self._marks = _PLAIN if self._is_plain else _EMOJI

    def panel(self) -> Panel:
        view = self._view
        width = min(self._console.width, 120)
        inventory_rows = len(_inventory(view.state.inventory)) // max(width - 12, 1) if view.state else 0
        room = self._console.height - 13 - inventory_rows  # for tasks, actions and remarks
        remarks = self._remarks(min(max(room // 4, 1), 4))
        actions = list(view.actions)[-min(max(room // 3, 1), 6) :]
        sections: list[list[RenderableType]] = [
            self._goal_and_plan(max(room - len(remarks) - len(actions), 3)),
            self._vitals(),
            [self._action(deed) for deed in actions],
            remarks,
        ]
        rows = [row for section in sections if section for row in (Text(), *section)]
        between = self._marks.between
        return Panel(
            Group(*rows[1:]),
            title=self._line(("minebrain", "bold green"), (f"{between}{view.brain}{between}{view.world}", "default")),
            subtitle=self._line((f"{_duration(view.tick)} of game time{between}{_cost(view)}", "default")),
            title_align="left",
            subtitle_align="right",
            border_style="bright_black",
            box=box.ASCII if self._is_plain else box.ROUNDED,
            width=width,
        )

    def _goal_and_plan(self, most: int) -> list[RenderableType]:
        view, plan = self._view, self._view.plan
        title = view.goal.title if view.goal else plan.goal or "Waiting for a goal"
        waiting = sum(goal.state in ("queued", "paused") for goal in view.goals.values() if goal is not view.goal)
        goal = self._line((f"{self._marks.goal} {title}", "bold"), (f"  +{waiting} waiting" if waiting else "", "dim"))
        if not plan.tasks:
            return [goal]
        finished = sum(task.status in ("done", "skipped") for task in plan.tasks)
        first = max(min(finished - most // 3, len(plan.tasks) - most), 0)
        origin = ", ".join(filter(None, (plan.by and f"planned by the {plan.by}", plan.verdict)))
        heading = self._line(
            (f"{plan.title} ({finished}/{len(plan.tasks)})", ""), (f"  {origin}", "dim"), (_dropped(plan), "yellow")
        )
        return [goal, heading, *(self._task(task) for task in plan.tasks[first : first + most])]

    def _task(self, task: Task) -> Text:
        mark = self._marks.status.get(task.status, "?")
        title = self._line((f"  {mark} ", ""), (task.title, _STYLES.get(task.status, "")))
        if task.status == "active":
            title.truncate(self._console.width // 2)
            title += self._line(("  ", ""), *self._bar(task.progress, "cyan"), (f" {int(task.progress * 100)}%", ""))
            title += self._line((f"  {task.detail}", "dim"))
        return title + self._line((_repair(task), "yellow"))

    def _vitals(self) -> list[RenderableType]:
        if (state := self._view.state) is None:
            return []
        minutes = (state.time_of_day + 6000) % TICKS_PER_DAY * 60 // 1000
        when = f"Day {state.day} {minutes // 60:02}:{minutes % 60:02}"
        vitals = self._line(
            ("Health ", "dim"),
            *self._bar(state.health / 20, "red"),
            (f" {state.health:.0f}", ""),
            ("  Food ", "dim"),
            *self._bar(state.food / 20, "yellow"),
            (f" {state.food}  ", ""),
            (f"{when}  {state.position or ''}", "dim"),
        )
        held = self._line(("Holds  ", "dim"), (_inventory(state.inventory), ""))
        held.no_wrap = False
        return [vitals, held]

    def _action(self, deed: Deed) -> Text:
        said = deed.thinking if deed.ok is None else deed.message
        return self._line(
            (f"{self._marks.status[_OUTCOMES[deed.ok]]} ", ""),
            (deed.action, "bold cyan" if deed.ok is None else ""),
            (f"  {said}", "red" if deed.ok is False else "dim"),
        )

    def _remarks(self, most: int) -> list[RenderableType]:
        view = self._view
        chat = [(remark.tick, _chat(remark), "magenta" if remark.source else "") for remark in view.chat]
        alarms = [(remark.tick, f"! {remark.text}", "yellow") for remark in view.notices if remark.source != "notice"]
        latest = sorted(chat + alarms, key=lambda entry: entry[0])[-most:]
        lines = [self._line((text, style)) for _, text, style in latest]
        if lines:
            lines[-1].no_wrap = False  # it may be a question with answers to choose from
        return [*lines]

    def _bar(self, share: float, colour: str) -> list[tuple[str, str]]:
        full = round(min(max(share, 0), 1) * _BAR_WIDTH)
        return [(self._marks.full * full, colour), (self._marks.empty * (_BAR_WIDTH - full), "bright_black")]

    def _line(self, *parts: tuple[str, str]) -> Text:
        printable = ((_printable(text, self._console.encoding), style) for text, style in parts)
        return Text.assemble(*printable, no_wrap=True, overflow="crop" if self._is_plain else "ellipsis")


def _printable(text: str, encoding: str) -> str:
    return text.encode(encoding, "replace").decode(encoding)


def _repair(task: Task) -> str:
    return f" [solver: {task.change}]" if task.change else ""


def _dropped(plan: Plan) -> str:
    return f" [solver: dropped {', '.join(plan.dropped)}]" if plan.dropped else ""


def _chat(remark: Remark) -> str:
    return f"<{remark.source}> {remark.text}" if remark.source else f"Said: {remark.text}"


def _inventory(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {item}" for item, count in counts.items()) or "nothing"


def _cost(view: View) -> str:
    if not view.cost.model_calls:
        return "no model calls"
    money = f", {view.cost.money:.4f} spent" if view.cost.money else ""
    return f"{_counted(view.cost.model_calls, 'model call')}, {_counted(view.cost.tokens, 'token')}{money}"


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _duration(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def _words(name: str) -> str:
    return name.replace("_", " ")
