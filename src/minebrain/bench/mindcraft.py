"""Mindcraft's task files: one JSON object, with a task under each name."""

from typing import Any

from minebrain.bench.task import (
    SuiteTask,
    read_count,
    read_duration,
    read_inventory,
    read_label,
    read_wanted,
    with_plain_keys,
)
from minebrain.errors import BadInput

GROUP = "techtree"  # of a task that names no type


class Unplayable(Exception):
    """A sound task of a kind that a bench does not play."""


def is_task_file(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    fields = with_plain_keys(value)
    if isinstance(fields.get("item"), str):
        return False
    return any(isinstance(task, dict) for name, task in fields.items() if name not in ("inventory", "item"))


def read_task(name: str, given: object) -> SuiteTask:
    """The task's `goal` is not read: Mindcraft judges by the target, and the two can disagree."""
    if not isinstance(given, dict):
        raise Unplayable("it is not a task")
    fields = with_plain_keys(given)
    if (bots := read_count(fields.get("agent_count", 1), "agent_count", least=0)) > 1:
        raise Unplayable(f"it needs {bots} bots")
    if read_count(fields.get("human_count", 0), "human_count", least=0):
        raise Unplayable("it needs a human player")
    if "target" not in fields or "blueprint" in fields:
        raise Unplayable("it has no item as its target")
    seconds = read_duration(fields["timeout"], "timeout", "seconds") if "timeout" in fields else None
    return SuiteTask(
        id=read_label(name, "name"),
        wanted=read_wanted(_counts(_first_bots(fields["target"]), _first_bots(fields.get("number_of_target", 1)))),
        inventory=read_inventory(_first_bots(fields.get("initial_inventory")), "initial_inventory"),
        max_minutes=seconds and seconds / 60,
        group=read_label(fields.get("type", GROUP), "type"),
    )


def _first_bots(value: Any) -> Any:
    """A field may be given for each bot, under "0", "1" and so on."""
    by_bot = isinstance(value, dict) and value and all(key.isdecimal() for key in value)
    return value.get("0") if by_bot else value


def _counts(target: Any, number: object) -> dict[str, int]:
    if isinstance(target, dict):
        return {item: read_count(count, "target") for item, count in target.items()}
    items = target if isinstance(target, list) else [target]
    if not all(isinstance(item, str) for item in items):
        raise BadInput('"target" is no item. Give a name, a list of names, or counts such as {"stick": 4}.')
    return {
        item: read_count(number.get(item, 1) if isinstance(number, dict) else number, "number_of_target")
        for item in items
    }
