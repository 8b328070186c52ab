"""A run in the terminal: a live view, or plain lines when the output is piped."""

import contextlib
import threading
from collections.abc import Iterable
from typing import Self, TextIO

from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.live import Live
from rich.text import Text

from minebrain.journal import Event, Journal, View
from minebrain.text import counted
from minebrain.ui.catching_up import progress_line
from minebrain.ui.frame import Frame
from minebrain.ui.wording import (
    chat_line,
    cost_so_far,
    dropped_note,
    game_time,
    holdings,
    printable,
    repair_note,
    resume_command,
)

_FRAMES_A_SECOND = 4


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
        self.is_live = stream.isatty() and not (plain or self._console.is_dumb_terminal)

    def __enter__(self) -> Self:
        self._leave.callback(self._summarise)
        if self.is_live:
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

    def make_up_for_enter(self) -> None:
        """A typed line moves the cursor down, and the next frame would leave its top row behind."""
        if self.is_live:
            self._console.control(Control.move(y=-1))

    def _on_event(self, event: Event) -> None:
        with self._lock:
            self._view.apply(event)
            self._is_stale = True
        if not self.is_live:
            for line in self._lines(event):
                if not self._journal.quiet:
                    self._write(f"{game_time(self._view.tick):>7}  {line}")
        elif event["type"] == "notice" and not self._journal.quiet:
            # Above the view, where it stays: it may hold a mend or a login code.
            self._console.print(Text(printable(self._view.notices[-1].text, self._console.encoding), "yellow"))

    def _draw(self, live: Live, over: threading.Event) -> None:
        while not over.wait(1 / _FRAMES_A_SECOND):
            if self._is_stale:  # a still picture leaves alone what the player is typing below it
                live.refresh()

    def _frame(self) -> RenderableType:
        with self._lock:
            self._is_stale = False
            if (share := self._journal.replayed) is not None:
                return Text(progress_line(share))
            return Group(Frame(self._view, self._console).panel(), Text())  # the last row is for typing

    def _lines(self, event: Event) -> list[str]:
        view = self._view
        if event["type"] == "assigned" and (name := str(event.get("member"))) in view.assignments:
            return [f"{name} is assigned: {view.assignments[name]}"]
        if member := view.members.get(str(event.get("bot"))):
            has_a_line = event["type"] not in ("plan", "status")
            return [f"{member.name}: {line.lstrip()}" for line in self._lines_of(member, event)] if has_a_line else []
        return self._lines_of(view, event)

    def _lines_of(self, own: View, event: Event) -> list[str]:
        view = self._view
        match event["type"]:
            case "run_started" | "run_resumed":
                return [f"Brain: {view.brain}. World: {view.world}."]
            case "goal" if goal := own.goals.get(str(event.get("id"))):
                return [f"Goal {_words(goal.state)}: {goal.title}" + (f" ({goal.reason})" if goal.reason else "")]
            case "plan":
                self._finished_tasks.clear()
                by = f" by the {view.plan.by}" if view.plan.by else ""
                tasks = (f"  {n}. {task.title}{repair_note(task)}" for n, task in enumerate(view.plan.tasks, 1))
                return [f"Plan{by}: {view.plan.title}{dropped_note(view.plan)}", *tasks]
            case "status":
                return self._newly_finished()
            case "action_started":
                return [f"> {own.actions[-1].action}"]
            case "action_ended" if own.actions:
                return [f"  {'ok' if own.actions[-1].ok else 'failed'}: {own.actions[-1].message}"]
            case "heard" | "said":
                return [chat_line(view.chat[-1])]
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
            status = _words(result.status).capitalize()
            outcome = (
                result.reason if result.reason.startswith(status) else f"{status}: {result.reason}".removesuffix(": ")
            )
            if self.is_live:
                style = "bold green" if result.status == "completed" else "bold red"
                self._console.print(Text(printable(outcome, self._console.encoding), style), soft_wrap=True)
            else:
                self._write(outcome)
                self._write(f"Inventory: {holdings(result.inventory)}")
            if view.world.startswith("simulator, save"):
                self._write(f"Broken: {holdings(result.broken)}")
                self._write(f"Placed: {holdings(result.placed)}")
                self._write("The save itself is unchanged.")
            self._write(
                f"{counted(result.actions, 'action')} and {counted(result.deaths, 'death')} in "
                f"{game_time(result.ticks)} of game time ({result.wall_s:.1f} s on the clock)."
            )
        if result or view.cost.model_calls:
            self._write(f"Brain: {view.brain}. Cost: {cost_so_far(view)}.")
        if self._journal.directory and view.brain:
            self._write(f"Journal: {self._journal.directory}")
            if result and result.status in ("stopped", "out_of_budget"):
                self._write(f"To go on: {resume_command(self._journal.directory, view)}")

    def _write(self, line: str) -> None:
        with contextlib.suppress(OSError):  # a reader that has left, such as `head`, does not end the run
            self._stream.write(printable(line, self._console.encoding) + "\n")
            self._stream.flush()


def _words(name: str) -> str:
    return name.replace("_", " ")
