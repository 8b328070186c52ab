"""Reading a suite: JSON Lines of our own, or a Mindcraft task file."""

import difflib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from minebrain.bench.mindcraft import tasks as mindcraft
from minebrain.bench.orders import read_order, read_scene
from minebrain.bench.task import (
    MAX_LABEL,
    NO_GROUP,
    SuiteTask,
    read_count,
    read_duration,
    read_inventory,
    read_label,
    read_wanted,
    with_plain_keys,
)
from minebrain.errors import BadInput
from minebrain.text import MAX_BRACKETS, is_crowded, listed, one_line, read_text

MAX_BYTES = 20_000_000
MAX_TASKS = 20_000
MAX_OWN_FIELDS = 200  # different ones, which are ignored
FIELDS = ("id", "item", "count", "inventory", "max_minutes", "group")
ORDER_FIELDS = ("id", "say", "scene", "expect", "inventory", "max_minutes", "group")
EXAMPLE = '{"id": "sticks", "item": "stick", "count": 4}'
SHIPPED = Path(__file__).with_name("suites")

_BETWEEN_ROWS = re.compile(r"(?:[\s,\[\]\ufeff]+|(?:#|//|```).*)*+")  # an array's brackets, comments, fences
_BEFORE_KEY = re.compile(r"[\s,{]*")
_BEFORE_VALUE = re.compile(r"[\s:]*")
_decode = json.JSONDecoder().raw_decode


@dataclass(slots=True)
class Suite:
    name: str
    tasks: dict[str, SuiteTask] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)  # what was skipped or ignored, each said once
    scenes: dict[str, list[Any]] = field(default_factory=dict)  # those that rows may name

    def add(self, task: SuiteTask) -> None:
        if task.id in self.tasks:
            raise BadInput(f'The id "{task.id}" is used twice. Give each task its own.')
        if len(self.tasks) >= MAX_TASKS:
            raise BadInput(f"A suite holds at most {MAX_TASKS:,} tasks. Split it.")
        self.tasks[task.id] = task


def load_suite(name: str) -> Suite:
    """A file, or a shipped suite by its name. Raises BadInput with the line, the cause and the mend."""
    path = _find(name)
    text = read_text(path, MAX_BYTES)
    if is_crowded(text.encode()):
        raise BadInput(f"{path} has more than {MAX_BRACKETS:,} lists and objects. Split it.")
    suite = Suite(one_line(path.stem))
    offset = 0
    try:
        while (offset := _skip(_BETWEEN_ROWS, text, offset)) < len(text):
            value, end = _decode(text, offset)
            if mindcraft.is_task_file(value):
                for offset, key, task in _members(text, offset):  # noqa: B007, B020 - an error names its line
                    _add_mindcraft_task(suite, key, task)
            else:
                _add_row(suite, value)
            offset = end
    except BadInput as error:
        raise BadInput(f"{path}, line {_line(text, offset)}: {error}") from None
    except json.JSONDecodeError as error:
        raise BadInput(_json_fault(path, text, offset, error)) from None
    except (RecursionError, ValueError):
        line = _line(text, offset)
        raise BadInput(f"{path}, line {line}: It is nested too deep, or holds a huge number. Simplify it.") from None
    if not suite.tasks:
        raise BadInput("\n".join([*suite.notes, f"{path} has no task that can be played. Write lines like {EXAMPLE}."]))
    return suite


def _find(name: str) -> Path:
    shipped = {path.stem: path for path in SHIPPED.glob("*.jsonl")}
    path = Path(name)
    if path.name == name and not path.suffix and not path.is_file():
        if found := shipped.get(name.lower().replace("_", "-")):
            return found
        raise BadInput(f'There is no suite "{one_line(name, 80)}". Name a file, or {listed(sorted(shipped), "or")}.')
    return path


def _add_row(suite: Suite, value: object) -> None:
    if not isinstance(value, dict):
        raise BadInput(f"This is no task. Write lines like {EXAMPLE}.")
    row = with_plain_keys(value)
    if "item" not in row and "define" in row:
        suite.scenes[read_label(row["define"], "define")] = read_scene(row.get("scene", []), suite.scenes)
        return
    known = ORDER_FIELDS if "say" in row and "item" not in row else FIELDS
    absent = tuple(name for name in known if name not in row)
    for key in row:
        if key not in known:
            suite.notes[_note_on(key, absent, known)] = None
            if len(suite.notes) > MAX_OWN_FIELDS:
                raise BadInput(f"The suite has over {MAX_OWN_FIELDS} unknown fields. Keep to {listed(known)}.")
    order = read_order(row, suite.scenes) if known is ORDER_FIELDS else None
    if not isinstance(item := one_line(order.say[-1], MAX_LABEL) if order else row.get("item"), str):
        raise BadInput(f'"item" is missing, or is not a name in quotes. Write lines like {EXAMPLE}.')
    minutes = read_duration(row["max_minutes"], "max_minutes", "minutes") if "max_minutes" in row else None
    task = SuiteTask(
        id=read_label(row.get("id", item), "id"),
        wanted={} if order else read_wanted({item: read_count(row.get("count", 1), "count")}),
        inventory=read_inventory(row.get("inventory"), "inventory"),
        max_minutes=minutes,
        group=read_label(row.get("group", NO_GROUP), "group"),
        order=order,
    )
    suite.add(task)


@lru_cache(maxsize=MAX_OWN_FIELDS)
def _note_on(unknown: str, absent: tuple[str, ...], known: tuple[str, ...]) -> str:
    """A field of the user's own is ignored, unless it looks like a typo for one that is absent."""
    key = one_line(unknown, 60)
    if close := difflib.get_close_matches(key, absent, n=1, cutoff=0.7):
        raise BadInput(f'"{key}" is not known. Did you mean {close[0]}?')
    return f'Ignored "{key}": a task has only {listed(known)}.'


def _add_mindcraft_task(suite: Suite, name: str, given: object) -> None:
    try:
        task = mindcraft.read_task(name, given)
    except BadInput as reason:
        suite.notes[f"Skipped {one_line(name, MAX_LABEL)}: {reason}"] = None
    else:
        if suite.tasks.pop(task.id, None):
            suite.notes[f"{task.id} is there twice. As in Mindcraft, the last one counts."] = None
        suite.add(task)


def _members(text: str, offset: int) -> Iterator[tuple[int, str, Any]]:
    """The place, key and value of each member of the well-formed object at `offset`."""
    while text[start := _skip(_BEFORE_KEY, text, offset)] != "}":
        key, offset = _decode(text, start)
        value, offset = _decode(text, _skip(_BEFORE_VALUE, text, offset))
        yield start, key, value


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    return found.end() if (found := pattern.match(text, offset)) else offset


def _line(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _json_fault(path: Path, text: str, start: int, error: json.JSONDecodeError) -> str:
    # A row that lacks its closing brace is found out only where the next one begins.
    ran_on = text[error.pos : error.pos + 1] in ("{", "") and _line(text, start) + 1 >= error.lineno
    number = _line(text, start) if ran_on else error.lineno
    if re.search("[“”‘’']", text.split("\n")[number - 1]):
        mend = 'Use straight double quotes (").'
    else:
        mend = f"Check its commas and brackets. A task is written like {EXAMPLE}."
    return f"{path}, line {number}: This is not JSON ({error.msg}). {mend}"
