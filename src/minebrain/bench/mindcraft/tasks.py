"""Mindcraft's task files: one JSON object, with a task under each name."""

from collections import Counter
from typing import Any

from minebrain.bench.mindcraft.construction import read_construction
from minebrain.bench.mindcraft.cooking import CookingFarm
from minebrain.bench.task import (
    SuiteTask,
    TaskScene,
    read_count,
    read_duration,
    read_inventory,
    read_label,
    read_wanted,
    with_plain_keys,
)
from minebrain.config.settings import MAX_BOTS
from minebrain.errors import BadInput

GROUP = "techtree"  # of a task that names no type
TIMEOUT = 300  # seconds, where a task names none
ONE_DISH_EACH = "hells_kitchen"  # how the name of such a task ends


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
        raise BadInput("it is not a task.")
    fields = with_plain_keys(given)
    if read_count(fields.get("human_count", 0), "human_count", least=0):
        raise BadInput("it needs a human player.")
    group = read_label(fields.get("type", GROUP), "type")
    inventory, *others = _inventories(fields)
    scene: TaskScene | None = CookingFarm() if group.lower() == "cooking" else None
    wanted, for_second = dict[str, int](), dict[str, int]()
    if "blueprint" in fields:
        scene = read_construction(fields["blueprint"], sum(map(Counter, others), Counter(inventory)))
    elif "target" not in fields:
        raise BadInput("it has neither a target nor a blueprint.")
    else:
        target, number = _first_bots(fields["target"]), _first_bots(fields.get("number_of_target", 1))
        if name.endswith(ONE_DISH_EACH) and others and isinstance(target, list) and len(target) == 2:
            target, for_second = target[0], read_wanted(_counts(target[1], number))
        wanted = read_wanted(_counts(target, number))
    return SuiteTask(
        id=read_label(name, "name"),
        wanted=wanted,
        inventory=inventory,
        max_minutes=read_duration(fields.get("timeout", TIMEOUT), "timeout", "seconds") / 60,
        group=group,
        others=tuple(others),
        for_second=for_second,
        scene=scene,
    )


def _inventories(fields: dict[str, Any]) -> list[dict[str, int]]:
    """One for each bot. Some tasks give things to more bots than they count."""
    given: Any = fields.get("initial_inventory")
    by_bot = {read_count(key, "initial_inventory", 0): given[key] for key in given} if _is_by_bot(given) else {0: given}
    bots = max(read_count(fields.get("agent_count", 1), "agent_count", least=0), max(by_bot) + 1)
    if bots > MAX_BOTS:
        raise BadInput(f"it needs {bots} bots, and a crew has at most {MAX_BOTS}.")
    return [read_inventory(by_bot.get(bot), "initial_inventory") for bot in range(bots)]


def _is_by_bot(value: Any) -> bool:
    """A field may be given for each bot, under "0", "1" and so on."""
    return isinstance(value, dict) and bool(value) and all(key.isdecimal() for key in value)


def _first_bots(value: Any) -> Any:
    return value.get("0") if _is_by_bot(value) else value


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
