"""What a save holds besides blocks: the items in containers, and animals."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from minebrain.rules import Rules
from minebrain.rules.knowledge import MOBS
from minebrain.text import one_line
from minebrain.world import Pos, Vec

_LONGEST_NAME = 100


class StoredItem(NamedTuple):
    slot: int
    item: str
    amount: int
    damage: int


class Animal(NamedTuple):
    kind: str
    at: Pos
    name: str | None = None
    tamed: bool = False
    baby: bool = False
    colour: str | None = None  # a sheep's
    shorn: bool = False


def bare_name(written: str) -> str:
    return one_line(written.removeprefix("minecraft:"), _LONGEST_NAME)


def stored_items(stacks: Any, rules: Rules) -> list[StoredItem]:
    """Those that the rules know. Stacks were written another way before 1.20.5."""
    found = []
    for stack in stacks:
        item = rules.current_name(bare_name(stack.get("id", "")))
        amount = int(stack.get("count", stack.get("Count", 1)))
        damage = stack.get("components", {}).get("minecraft:damage", stack.get("tag", {}).get("Damage", 0))
        if item in rules.items and amount > 0:
            amount = min(amount, rules.items[item].stack_size)
            found.append(StoredItem(int(stack.get("Slot", 0)), item, amount, int(damage)))
    return found


def animals(entities: Any, rules: Rules) -> Iterator[Animal]:
    """The peaceful mobs that walk. Monsters come and go with the dark."""
    for entity in entities:
        kind = bare_name(entity.get("id", ""))
        if kind in rules.mobs and not rules.mobs[kind].hostile and kind not in MOBS.swimming + MOBS.flying:
            x, y, z = map(float, entity["Pos"])
            yield Animal(
                kind,
                Vec(x, math.ceil(y - 0.4), z).cell,  # on a slab, it is in the cell above
                name=_plain(entity["CustomName"]) if "CustomName" in entity else None,
                tamed="Owner" in entity or bool(entity.get("Tame")),
                baby=entity.get("Age", 0) < 0,
                colour=MOBS.dye_colours[entity.get("Color", 0) & 15] if kind in MOBS.woolly else None,
                shorn=bool(entity.get("Sheared")),
            )


def _plain(text: Any) -> str:
    """A text component: JSON in a string before 1.21.5, and tags since."""
    if isinstance(text, str) and text.startswith(('"', "{")):
        with suppress(ValueError):
            text = json.loads(text)
    words = text.get("text") if isinstance(text, dict) else text
    return (one_line(words, _LONGEST_NAME) if isinstance(words, str) else "") or "?"
