"""One picture of a run, fitted to a console."""

from typing import NamedTuple

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from minebrain.journal import View
from minebrain.journal.parts import ActionView, TaskView
from minebrain.ui.wording import chat_line, cost_so_far, dropped_note, game_time, holdings, printable, repair_note
from minebrain.world import TICKS_PER_DAY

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


class Frame:
    def __init__(self, view: View, console: Console) -> None:
        self._view = view
        self._console = console
        self._is_plain = console.legacy_windows or not console.encoding.startswith("utf")
        self._marks = _PLAIN if self._is_plain else _EMOJI

    def panel(self) -> Panel:
        view = self._view
        width = min(self._console.width, 120)
        inventory_rows = len(holdings(view.state.inventory)) // max(width - 12, 1) if view.state else 0
        room = self._console.height - 14 - inventory_rows - len(view.members)  # for tasks, actions and remarks
        remarks = self._remarks(min(max(room // 4, 1), 4))
        actions = list(view.actions)[-min(max(room // 3, 1), 6) :]
        sections: list[list[RenderableType]] = [
            self._goal_and_plan(max(room - len(remarks) - len(actions), 3)),
            self._vitals(),
            [self._member(member) for member in view.members.values()],
            [self._action(deed) for deed in actions],
            remarks,
        ]
        rows = [row for section in sections if section for row in (Text(), *section)]
        between = self._marks.between
        return Panel(
            Group(*rows[1:]),
            title=self._line(("minebrain", "bold green"), (f"{between}{view.brain}{between}{view.world}", "default")),
            subtitle=self._line((f"{game_time(view.tick)} of game time{between}{cost_so_far(view)}", "default")),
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
            (f"{plan.title} ({finished}/{len(plan.tasks)})", ""), (f"  {origin}", "dim"), (dropped_note(plan), "yellow")
        )
        return [goal, heading, *(self._task(task) for task in plan.tasks[first : first + most])]

    def _task(self, task: TaskView) -> Text:
        mark = self._marks.status.get(task.status, "?")
        title = self._line((f"  {mark} ", ""), (task.title, _STYLES.get(task.status, "")))
        if task.status == "active":
            title.truncate(self._console.width // 2)
            title += self._line(("  ", ""), *self._bar(task.progress, "cyan"), (f" {int(task.progress * 100)}%", ""))
            title += self._line((f"  {task.detail}", "dim"))
        return title + self._line((repair_note(task), "yellow"))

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
        held = self._line(("Holds  ", "dim"), (holdings(state.inventory), ""))
        held.no_wrap = False
        return [vitals, held]

    def _member(self, member: View) -> Text:
        own = member.goal.title if member.goal and member.goal.state == "active" else ""
        work = (
            "reconnecting" if member.activity.state == "reconnecting" else self._view.assignments.get(member.name, own)
        )
        doing = next((deed.action for deed in list(member.actions)[-1:] if deed.ok is None), "")
        health = self._bar(member.state.health / 20 if member.state else 0, "red")
        return self._line((f"{member.name:<16} ", "bold"), *health, (f"  {work or 'free'}", ""), (f"  {doing}", "cyan"))

    def _action(self, deed: ActionView) -> Text:
        said = deed.thinking if deed.ok is None else deed.message
        return self._line(
            (f"{self._marks.status[_OUTCOMES[deed.ok]]} ", ""),
            (deed.action, "bold cyan" if deed.ok is None else ""),
            (f"  {said}", "red" if deed.ok is False else "dim"),
        )

    def _remarks(self, most: int) -> list[RenderableType]:
        view = self._view
        chat = [(remark.tick, chat_line(remark), "magenta" if remark.source else "") for remark in view.chat]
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
        shown = ((printable(text, self._console.encoding), style) for text, style in parts)
        return Text.assemble(*shown, no_wrap=True, overflow="crop" if self._is_plain else "ellipsis")
