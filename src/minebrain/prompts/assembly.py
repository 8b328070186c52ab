"""Prompts from templates. The fixed part is made once, so it is the same to the byte on every turn."""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from minebrain.actions.base import Action
from minebrain.actions.registry import Registry
from minebrain.actions.where import FORMS
from minebrain.body import Body
from minebrain.llm.tokens import estimate_tokens
from minebrain.planning import manager
from minebrain.planning.schedule import GameTime
from minebrain.planning.summary import SUGGESTION
from minebrain.planning.tracker import Tracker
from minebrain.prompts.notes import PromptPart, PromptSettings, project_notes, read_part
from minebrain.skills.surroundings import surroundings
from minebrain.text import one_line, path_from

CHANGING_TOKENS = 480
# From the most to the least: how many results, kinds of item and sights to show, and the bytes of a line.
DETAIL_LEVELS = ((4, 41, 8, 600), (3, 24, 6, 300), (2, 18, 4, 220), (1, 14, 3, 160), (1, 8, 2, 100), (1, 4, 0, 50))


class Prompts:
    def __init__(
        self, actions: Registry[Action], trackers: Registry[Tracker], settings: PromptSettings, folder: Path
    ) -> None:
        self._actions = actions
        self._trackers = trackers
        self._full = settings.size == "full"
        self._notes = project_notes(settings, folder)
        self._replacement = settings.replace and read_part(path_from(folder, settings.replace), folder)

    @cached_property
    def acting(self) -> list[PromptPart]:
        """The fixed part of the action prompt, in its layers."""
        if self._replacement:
            return [self._replacement, *self._notes]
        values = {
            "actions": entries(self._actions),
            "repeats": manager.MAX_REPEATS,
            "idle_turns": manager.MAX_IDLE_TURNS,
            "failed_plans": manager.MAX_FAILED_PLANS,
        }
        return self.fixed("role", "rules", "tracking", "actions", **values)

    @cached_property
    def planning(self) -> list[PromptPart]:
        return self.fixed("planner", "trackers")

    @cached_property
    def goal_reading(self) -> list[PromptPart]:
        return self.fixed("goal_reader", "trackers")

    def fixed(self, *templates: str, **values: Any) -> list[PromptPart]:
        """Packaged layers, followed by the project's notes."""
        values |= {"full": self._full, "trackers": entries(self._trackers)}
        return [*(PromptPart(f"preset: {name}", render(name, **values)) for name in templates), *self._notes]


def turn(body: Body, summary: str, results: Sequence[str]) -> str:
    """The changing part of the action prompt, with as much detail as fits its allowance."""
    near, next_step = surroundings(body), _next_step(summary)
    for most_results, most_items, most_near, width in DETAIL_LEVELS:
        recent = [_clipped(one_line(result), width) for result in results[-most_results:]]
        lines = (line if line.startswith(SUGGESTION) else _clipped(line, width) for line in summary.split("\n"))
        values = state(body, most_items, near[:most_near])
        text = render("turn", **values, results=recent, summary="\n".join(lines), next_step=next_step)
        if estimate_tokens(text) <= CHANGING_TOKENS:
            break
    return text


def state(body: Body, most_items: int = 41, near: Sequence[str] | None = None) -> dict[str, Any]:
    """What the state template shows. What the plan needs comes first in the inventory."""
    seen = body.seen
    near = surroundings(body) if near is None else near
    items = sorted(seen.inventory.items(), key=lambda entry: (entry[0] not in body.reserved.items, entry[0]))
    inventory = [f"{count} {item}" for item, count in items[:most_items]]
    if len(items) > most_items:
        inventory.append(f"and {len(items) - most_items} other kinds")
    places = [f"{_json(one_line(name, 30))} {_json(at)}" for name, at in body.memory.places.items()]
    return {
        "seen": seen,
        "time": GameTime.of(seen),
        "inventory": inventory,
        "near": near,
        "places": places[-max(most_items // 6, 1) :],
    }


def entries(registry: Registry[Any]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "signature": registry.signature(name),
            "description": registry.schemas[name]["description"],
            "guide": getattr(choice, "guide", None),
        }
        for name, choice in registry.classes.items()
    ]


def joined(parts: Sequence[PromptPart]) -> str:
    return "\n\n".join(part.text for part in parts)


def render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.j2").render(values).strip()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("minebrain.prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    templates.filters["json"] = _json
    templates.globals["where_forms"] = FORMS
    return templates


def _next_step(summary: str) -> str:
    """The suggested action in a few words. A small model overlooks it unless the prompt ends by naming it."""
    line = summary.rpartition("\n")[2]
    if not line.startswith(SUGGESTION):
        return ""
    words = [value for value in json.loads(line.removeprefix(SUGGESTION)).values() if isinstance(value, str)]
    return one_line(" ".join(words[:2]), 60)


def _clipped(line: str, width: int) -> str:
    """By bytes, which follow tokens more closely than characters do outside English."""
    data = line.encode()
    return line if len(data) <= width else data[:width].decode(errors="ignore") + "…"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
