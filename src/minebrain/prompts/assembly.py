"""Prompts from templates. The fixed part is made once, so it is the same to the byte on every turn."""

import json
from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from rapidfuzz import fuzz, utils

from minebrain.actions.base import Action
from minebrain.actions.registry import Registry, is_built_in
from minebrain.actions.where import FORMS
from minebrain.body import Body
from minebrain.llm.tokens import estimate_tokens
from minebrain.planning import focus, manager
from minebrain.planning.schedule import GameTime
from minebrain.planning.summary import SUGGESTION
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import ASSIGNABLE
from minebrain.prompts.notes import PromptPart, PromptSettings, project_notes, read_part
from minebrain.rules.enchanting.gear import spoken
from minebrain.skills.looking import lie_of_the_land, surroundings
from minebrain.skills.seeking import player_in_sight
from minebrain.text import one_line, path_from

CHANGING_TOKENS = {"full": 880, "compact": 480}


class Detail(NamedTuple):
    lines: int  # of results, notes, outcomes and the like
    items: int
    sights: int
    width: int  # of a line, in bytes
    newest: int  # of the line that matters most


DETAIL_LEVELS = (
    Detail(5, 41, 14, 600, 1400),
    Detail(4, 30, 10, 300, 1200),
    Detail(3, 24, 8, 240, 900),
    Detail(2, 18, 8, 200, 600),
    Detail(1, 12, 6, 140, 450),
    Detail(1, 8, 4, 100, 300),
    Detail(1, 6, 2, 80, 200),
    Detail(1, 4, 0, 50, 120),
)


class Prompts:
    def __init__(
        self, actions: Registry[Action], trackers: Registry[Tracker], settings: PromptSettings, folder: Path
    ) -> None:
        self._actions = actions
        self._trackers = trackers
        self._full = settings.size == "full"
        self._most_tokens = CHANGING_TOKENS[settings.size]
        self._notes = project_notes(settings, folder)
        self._replacement = settings.replace and read_part(path_from(folder, settings.replace), folder)

    @cached_property
    def acting(self) -> list[PromptPart]:
        """The fixed part of the action prompt, in its layers."""
        if self._replacement:
            return [self._replacement, *self._notes]
        values = {
            "actions": [entry for entry in entries(self._actions) if self._full or entry["in_compact_prompt"]],
            "repeats": focus.MAX_REPEATS,
            "idle_turns": focus.MAX_IDLE_TURNS,
            "failed_plans": manager.MAX_FAILED_PLANS,
        }
        return self.fixed("role", "rules", "tracking", "actions", **values)

    @cached_property
    def planning(self) -> list[PromptPart]:
        return self.fixed("planner", "trackers")

    @cached_property
    def goal_reading(self) -> list[PromptPart]:
        return self.fixed("goal_reader", "trackers")

    @cached_property
    def assigning(self) -> list[PromptPart]:
        theirs = [
            entry
            for entry in entries(self._trackers)
            if entry["name"] in ASSIGNABLE or not is_built_in(self._trackers.classes[entry["name"]])
        ]
        return self.fixed("assigner", "trackers", trackers=theirs)

    def for_member(self, actions: Registry[Action]) -> "Prompts":
        """For a bot that works on one assignment: a shorter action prompt, with just these actions."""
        own = copy(self)
        own.acting = self.fixed("member", "rules", "actions", actions=entries(actions), full=False)
        return own

    def fixed(self, *templates: str, **values: Any) -> list[PromptPart]:
        """Packaged layers, followed by the project's notes."""
        values = {"full": self._full, "trackers": entries(self._trackers)} | values
        return [*(PromptPart(f"preset: {name}", render(name, **values)) for name in templates), *self._notes]

    def turn(self, body: Body, summary: str, results: Sequence[str], has_failed: bool = False) -> str:
        """`has_failed` says that the suggested action was tried already."""
        values: dict[str, Any] = {
            "summary": summary.split("\n"),
            "suggestion": SUGGESTION,
            "next_step": _next_step(summary),
        }
        return self.changing("turn", body, summary, results=[*map(one_line, results)], has_failed=has_failed, **values)

    def changing(self, template: str, body: Body, topic: str, speaker: str | None = None, **values: Any) -> str:
        """With as much detail as fits. What the plan needs, the speaker has by them or the topic names comes first."""
        seen, memory = body.seen, body.memory
        player = player_in_sight(body, speaker) if speaker else None
        near = surroundings(body, player.position.cell if player else None)
        land = lie_of_the_land(body.blocks, seen.cell)
        items = sorted(seen.inventory.items(), key=lambda entry: (entry[0] not in body.reserved.items, entry[0]))
        enchanted = {s.item: f" ({spoken(held)})" for s in seen.belongings if (held := s.components.enchantments[:4])}
        places = list(reversed(memory.places.items()))
        places.sort(key=lambda place: place[0] not in topic.casefold())
        notes = [(author, note) for note, author in reversed(memory.of("overworld").notes.items())]
        notes.sort(key=lambda note: -fuzz.token_set_ratio(topic, note[1], processor=utils.default_process))
        for level in DETAIL_LEVELS:
            inventory = [f"{count} {item}{enchanted.get(item, '')}" for item, count in items[: level.items]]
            inventory += [f"and {len(items) - level.items} other kinds"] * (len(items) > level.items)
            state = {
                "seen": seen,
                "time": GameTime.of(seen),
                "inventory": inventory,
                "near": near[: level.sights],
                "land": _clipped(land, level.width) if level.sights else "",
                "places": [f"{_json(one_line(name, 30))} {_json(at)}" for name, at in places[: level.items // 4]],
                "notes": notes[: level.lines * 2 - 1],
            }
            text = render(template, **state, **values, lines=level.lines, width=level.width, newest=level.newest)
            if estimate_tokens(text) <= self._most_tokens:
                break
        return text


def entries(registry: Registry[Any]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "signature": registry.signature(name),
            "description": registry.schemas[name]["description"],
            "in_compact_prompt": getattr(choice, "in_compact_prompt", True),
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
    templates.filters["clip"] = _clipped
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
