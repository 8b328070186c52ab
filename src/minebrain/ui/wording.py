"""The phrases that the live view, plain lines and reports share."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from minebrain.journal import View
from minebrain.journal.parts import MessageView, PlanView, TaskView
from minebrain.text import counted
from minebrain.world import TICKS_PER_SECOND


def printable(text: str, encoding: str) -> str:
    return text.encode(encoding, "replace").decode(encoding)


def repair_note(task: TaskView) -> str:
    return f" [solver: {task.change}]" if task.change else ""


def dropped_note(plan: PlanView) -> str:
    return f" [solver: dropped {', '.join(plan.dropped)}]" if plan.dropped else ""


def chat_line(remark: MessageView) -> str:
    return f"<{remark.source}> {remark.text}" if remark.source else f"Said: {remark.text}"


def holdings(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {item}" for item, count in counts.items()) or "nothing"


def cost_so_far(view: View) -> str:
    if not view.cost.model_calls:
        return "no model calls"
    money = f", {view.cost.money:.4f} spent" if view.cost.money else ""
    return f"{counted(view.cost.model_calls, 'model call')}, {counted(view.cost.tokens, 'token')}{money}"


def resume_command(directory: Path, view: View) -> str:
    """With more of whatever ran out."""
    more = {
        "calls": f"--max-calls {view.cost.model_calls + max(view.cost.model_calls, 100)}",
        "tokens": f"--max-tokens {view.cost.tokens + max(view.cost.tokens, 500_000)}",
        "money": f"--max-money {view.cost.money + max(view.cost.money, 1):.2f}",
    }
    spent = re.search(r"raise the `(\w+)` limit", view.result.reason) if view.result else None
    flag = f" {more.get(spent[1], '--more-minutes 60')}" if spent else ""
    quoted = subprocess.list2cmdline([directory]) if os.name == "nt" else shlex.quote(str(directory))
    return f"minebrain resume {quoted}{flag}"


def game_time(ticks: float) -> str:
    minutes, seconds = divmod(int(ticks) // TICKS_PER_SECOND, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
