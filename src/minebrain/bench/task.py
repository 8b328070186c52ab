"""One goal of a suite, and reading its parts."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from minebrain.bench.orders import SpokenOrder
from minebrain.body.safety import Area
from minebrain.config import Config
from minebrain.config.loading import validated
from minebrain.errors import BadInput
from minebrain.planning.trackers.compound import MAX_PARTS
from minebrain.rules import load_rules
from minebrain.rules.names import MAX_COUNT, read_item
from minebrain.sim import SimWorld
from minebrain.sim.terrain.base import Lawn
from minebrain.text import listed, one_line
from minebrain.world import Pos

MAX_LABEL = 200
NO_GROUP = "other"


class TaskScene(ABC):
    """The world that a task brings along, and perhaps its goal."""

    @abstractmethod
    def world(self, config: Config) -> SimWorld: ...

    @property
    def shared(self) -> list[Area]:
        """As in the safety settings."""
        return []

    @property
    def done_when(self) -> dict[str, Any] | None:
        return None

    def unmet(self, world: SimWorld) -> str | None:
        return None

    @staticmethod
    def lawn(config: Config, spawn: Pos | None = None) -> SimWorld:
        given = config.world
        return SimWorld(
            given.seed,
            flat=True,
            terrains={"overworld": Lawn(load_rules(), spawn=spawn)},
            difficulty=given.difficulty,
            inventory=Counter(given.inventory) + Counter(config.lead.inventory),
            username=given.username,
        )


@dataclass(frozen=True, slots=True)
class SuiteTask:
    id: str
    wanted: dict[str, int]  # by item or #tag
    inventory: dict[str, int] = field(default_factory=dict)
    max_minutes: float | None = None  # of game time
    group: str = NO_GROUP
    order: SpokenOrder | None = None  # instead of items
    others: tuple[dict[str, int], ...] = ()  # the inventories of further bots
    for_second: dict[str, int] = field(default_factory=dict)  # what the second bot must hold
    scene: TaskScene | None = None

    @property
    def fingerprint(self) -> str:
        """Stored benches hold a digest of this text, so it must stay as it is."""
        rare = (name for name in ("order", "others", "for_second", "scene") if getattr(self, name))
        named = ("id", "wanted", "inventory", "max_minutes", "group", *rare)
        return f"Task({', '.join(f'{name}={getattr(self, name)!r}' for name in named)})"

    @property
    def title(self) -> str:
        items = Counter(self.wanted) + Counter(self.for_second)
        return f"Get {listed(f'{count} {item}' for item, count in items.items())}" if items else "Build the blueprint"

    def done_when(self, bots: Sequence[str]) -> dict[str, Any]:
        """The bots are named with their lead first."""
        if self.scene and self.scene.done_when:
            return self.scene.done_when
        parts = [{"type": "delivered", "player": bots[1], "item": i, "count": n} for i, n in self.for_second.items()]
        parts += [{"type": "inventory", "item": item, "count": count} for item, count in self.wanted.items()]
        return parts[0] if len(parts) == 1 else {"type": "all", "of": parts}

    def unmet(self, world: SimWorld, bots: Sequence[str]) -> str | None:
        """What the world itself has against the task's being done."""
        for bot, wanted in zip(bots, (self.wanted, self.for_second), strict=False):
            if any(load_rules().count(world.stage.inventory(bot), item) < count for item, count in wanted.items()):
                return "the world's own inventory lacks the items"
        return self.scene.unmet(world) if self.scene else None


def with_plain_keys(row: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that have a value, with "Max Minutes" as max_minutes."""
    return {
        "_".join(key.lower().replace("-", " ").split()): value for key, value in row.items() if value not in (None, "")
    }


def read_label(value: object, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or not one_line(str(value)):
        raise BadInput(f'"{name}" is {_shown(value)}. Write it as text in quotes.')
    if len(label := one_line(str(value))) > MAX_LABEL:
        raise BadInput(f'"{name}" is longer than the limit of {MAX_LABEL} characters. Shorten it.')
    return label


def read_count(value: object, name: str, least: int = 1) -> int:
    number = _number(value)
    # In quotes, "1.000" may be a thousand.
    if not (least <= number <= MAX_COUNT and number.is_integer()) or (isinstance(value, str) and "." in value):
        raise BadInput(f'"{name}" is {_shown(value)}. Give a whole number from {least} to {MAX_COUNT:,}.')
    return int(number)


def read_duration(value: object, name: str, unit: str) -> float:
    if not 0 < (number := _number(value)) < math.inf:
        raise BadInput(f'"{name}" is {_shown(value)}. Give a number of {unit} above 0, such as 30 or 2.5.')
    return number


def read_wanted(counts: Mapping[str, int]) -> dict[str, int]:
    if not 0 < len(counts) <= MAX_PARTS:
        raise BadInput(f"The task asks for {len(counts)} items. Ask for 1 to {MAX_PARTS}.")
    wanted: dict[str, int] = {}
    for name, count in counts.items():
        item = read_item(load_rules(), name)
        wanted[item] = read_count(wanted.get(item, 0) + count, item)
    return wanted


def read_inventory(value: object, name: str) -> dict[str, int]:
    if not value:
        return {}
    if not isinstance(value, dict):
        raise BadInput(f'"{name}" is {_shown(value)}. Write it like {{"oak_log": 3}}.')
    counts = {item: read_count(count, one_line(item, 60), least=0) for item, count in value.items()}
    try:
        return validated({"world": {"inventory": counts}}).world.inventory
    except BadInput as error:
        raise BadInput(str(error).replace("world.inventory", f'"{name}"', 1)) from None


def _number(value: object) -> float:
    """NaN for what is no number, which fails every comparison."""
    try:
        return math.nan if isinstance(value, bool) or not isinstance(value, str | int | float) else float(value)
    except (ValueError, OverflowError):
        return math.nan


def _shown(value: object) -> str:
    return (
        "a list" if isinstance(value, list) else "an object" if isinstance(value, dict) else one_line(repr(value), 60)
    )
