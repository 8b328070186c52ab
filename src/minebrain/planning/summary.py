"""The status summary, as the model and the person both see it. Rendering it changes nothing."""

import json
from typing import Any

from minebrain.planning.focus import Focus
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import TaskStatus
from minebrain.planning.progress import TaskProgress
from minebrain.planning.routes import next_action
from minebrain.text import one_line

MARKS = {
    TaskStatus.DONE: "✅",
    TaskStatus.ACTIVE: "🔄",
    TaskStatus.PENDING: "⏳",
    TaskStatus.SKIPPED: "⏭",
    TaskStatus.FAILED: "❌",
}
# A window on the plan keeps the prompt the same size however long the plan is.
SHOWN_BEFORE, SHOWN_AFTER = 1, 3
TITLE_LENGTH = 60
SUGGESTION = "   Would work now: "


def summary(manager: PlanManager, suggest: bool = True) -> str:
    lines = [f"🎯 Goal: {one_line(manager.title, 200)}"]
    if progress := manager.progress:
        entries, focus = progress.entries, manager.focus
        finished = sum(entry.status in (TaskStatus.DONE, TaskStatus.SKIPPED) for entry in entries)
        first, last = max(finished - SHOWN_BEFORE, 0), finished + SHOWN_AFTER + 1
        lines += ["", f"📋 {one_line(progress.plan.title, TITLE_LENGTH)} ({finished}/{len(entries)})"]
        lines += ["  ..."] * (first > 0)
        lines += [_task_line(entry, focus) for entry in entries[first:last]]
        lines += ["  ..."] * (last < len(entries))
        if progress.plan.dropped:
            lines.append(f"  [solver: dropped {one_line(', '.join(progress.plan.dropped), TITLE_LENGTH)}]")
        if focus:
            lines += ["", *_current(focus, suggest)]
    return "\n".join(lines)


def task_states(manager: PlanManager) -> list[dict[str, Any]]:
    """Each task's state at this moment, for the journal."""
    states = []
    for entry in manager.progress.entries if manager.progress else []:
        progress, detail = float(entry.status is TaskStatus.DONE), ""
        if manager.focus and entry is manager.focus.entry:
            reading = manager.live_reading(manager.focus)
            progress, detail = round(reading.progress, 3), reading.detail
        task = entry.task
        states.append(
            {"title": task.title, "status": entry.status, "progress": progress, "detail": detail, "change": task.change}
        )
    return states


def _task_line(entry: TaskProgress, focus: Focus | None) -> str:
    line = f"  {MARKS[entry.status]} {one_line(entry.task.title, TITLE_LENGTH)}"
    if focus and entry is focus.entry:
        line += f" ({int(focus.reading.progress * 100)}%)"
    return f"{line} [solver: {entry.task.change}]" if entry.task.change else line


def _current(focus: Focus, suggest: bool) -> list[str]:
    entry, route = focus.entry, focus.route
    lines = [
        f"🔄 Current task: {one_line(entry.task.title, TITLE_LENGTH)}",
        f"   Progress: {one_line(focus.reading.detail, 120)}",
        f"   Done when: {one_line(entry.task.tracker.describe(), 160)}",
    ]
    if lacking := route.reason or ", ".join(f"{step.count} {step.item}" for step in route.steps):
        lines.append(f"   Still lacks: {one_line(lacking, 120)}")
    if entry.actions:
        share = round(100 * entry.successes / entry.actions)
        lines.append(f"   📊 Actions: {entry.successes}/{entry.actions} succeeded ({share}%)")
    if suggest and (action := next_action(entry.task.tracker, focus.facts, route)):
        lines.append(SUGGESTION + json.dumps(action, ensure_ascii=False))
    return lines
