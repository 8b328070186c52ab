"""What a save holds besides blocks: the items in containers, and animals."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from minebrain.rules import Rules
from minebrain.rules.knowledge import MOBS, TRADING
from minebrain.text import one_line
from minebrain.world import Pos, Vec

_LONGEST_NAME = 100
_MOST_OFFERS = 64


class StoredItem(NamedTuple):
    slot: int
    item: str
    amount: int
    damage: int
    enchantments: tuple[tuple[str, int], ...] = ()


class SavedOffer(NamedTuple):
    price: tuple[tuple[str, int], ...]  # before demand raises it
    gives: str
    amount: int
    enchantments: tuple[tuple[str, int], ...] = ()
    uses: int = 12
    xp: int = 1
    markup: float = 0.05
    used: int = 0
    demand: int = 0


class Career(NamedTuple):
    profession: str | None
    rank: int = 1
    points: int = 0
    offers: tuple[SavedOffer, ...] = ()


class Animal(NamedTuple):
    kind: str
    at: Pos
    name: str | None = None
    tamed: bool = False
    baby: bool = False
    colour: str | None = None  # a sheep's
    shorn: bool = False
    profession: str | None = None  # a new villager's; without one, it takes the nearest job site
    career: Career | None = None  # a saved villager's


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
            found.append(StoredItem(int(stack.get("Slot", 0)), item, amount, int(damage), _enchantments(stack)))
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
                career=_career(entity, rules),
            )


def _career(entity: Any, rules: Rules) -> Career | None:
    data = entity.get("VillagerData", {})
    if (profession := bare_name(data.get("profession", "none"))) == "none":
        return None
    offers = (_offer(recipe, rules) for recipe in entity.get("Offers", {}).get("Recipes", ())[:_MOST_OFFERS])
    rank = min(max(int(data.get("level", 1)), 1), len(TRADING.promotions) + 1)
    return Career(profession, rank, int(entity.get("Xp", 0)), tuple(filter(None, offers)))


def _offer(recipe: Any, rules: Rules) -> SavedOffer | None:
    asked = [stack for key in ("buy", "buyB") if bare_name((stack := recipe.get(key, {})).get("id", "air")) != "air"]
    price, goods = stored_items(asked, rules), stored_items([recipe.get("sell", {})], rules)
    if not (price and goods) or len(price) < len(asked):
        return None
    return SavedOffer(
        tuple((stack.item, stack.amount) for stack in price),
        goods[0].item,
        goods[0].amount,
        goods[0].enchantments,
        uses=int(recipe.get("maxUses", 4)),
        xp=int(recipe.get("xp", 1)),
        markup=float(recipe.get("priceMultiplier", 0)),
        used=int(recipe.get("uses", 0)),
        demand=int(recipe.get("demand", 0)),
    )


def _enchantments(stack: Any) -> tuple[tuple[str, int], ...]:
    """Listed in its tag before 1.20.5, and under "levels" in a component until 1.21.5."""
    tag, parts = stack.get("tag", {}), stack.get("components", {})
    levels = {entry["id"]: entry["lvl"] for key in ("Enchantments", "StoredEnchantments") for entry in tag.get(key, ())}
    for part in (parts.get(f"minecraft:{key}", {}) for key in ("enchantments", "stored_enchantments")):
        levels |= part.get("levels", part)
    return tuple((bare_name(name), int(level)) for name, level in levels.items() if ":" in name)


def _plain(text: Any) -> str:
    """A text component: JSON in a string before 1.21.5, and tags since."""
    if isinstance(text, str) and text.startswith(('"', "{")):
        with suppress(ValueError):
            text = json.loads(text)
    words = text.get("text") if isinstance(text, dict) else text
    return (one_line(words, _LONGEST_NAME) if isinstance(words, str) else "") or "?"
