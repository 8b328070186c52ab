"""The shapes of the model's replies about goals and plans, and how a plan is read from one."""

from typing import Any

from minebrain.actions.registry import Json, Registry
from minebrain.errors import BadInput
from minebrain.planning.plan import MAX_TASKS, Plan, Task
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers.compound import ANY_TRACKER
from minebrain.rules import Rules
from minebrain.text import one_line

TITLE_LENGTH = 100


def object_schema(required: list[str], **properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


_TEXT = {"type": "string"}
MAX_NOT_COVERED = 8
GOAL_REPLY = object_schema(
    [],
    done_when=ANY_TRACKER,
    not_covered={"type": "array", "items": _TEXT, "maxItems": MAX_NOT_COVERED},
    cannot=_TEXT,
    ask=_TEXT,
) | {"minProperties": 1}
PLAN_REPLY = object_schema(
    ["title", "tasks"],
    title=_TEXT,
    tasks={
        "type": "array",
        "items": object_schema(["title", "tracker"], title=_TEXT, tracker=ANY_TRACKER),
        "minItems": 1,
        "maxItems": MAX_TASKS,
    },
)

MAX_ASSIGNMENTS = 32
_ASSIGNMENT = object_schema(
    ["member", "brief", "tracker"],
    member=_TEXT,
    brief=_TEXT,
    tracker=ANY_TRACKER,
    actions={"type": "array", "items": _TEXT, "maxItems": 64},
)
ASSIGN_REPLY = object_schema(
    ["assignments"], assignments={"type": "array", "items": _ASSIGNMENT, "maxItems": MAX_ASSIGNMENTS}
)


def read_plan(reply: dict[str, Any], trackers: Registry[Tracker], rules: Rules, stored: bool = False) -> Plan:
    """The plan in a reply. A task that cannot be read, such as one for an item that does not exist, is a defect."""
    tasks, defects, dropped = [], [], []
    buildings: dict[object, int] = {}  # all the tasks share one limit on them
    for data in reply["tasks"]:
        title = one_line(data["title"], TITLE_LENGTH)
        try:
            tracker = trackers.read(data["tracker"], rules, buildings=buildings, stored=stored)
            tasks.append(Task(title or tracker.title(), tracker, data.get("change", "")))
        except BadInput as error:
            defects.append(f'The task "{title}" cannot be tracked: {error}')
            dropped.append(title)
    return Plan(one_line(reply["title"], TITLE_LENGTH), tuple(tasks), defects=tuple(defects), dropped=tuple(dropped))
