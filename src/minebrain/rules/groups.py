"""Kinds of item that players speak of and that the game has no tag for."""

from collections.abc import Mapping

from minebrain.rules.facts import Item
from minebrain.rules.knowledge import FARMING, ITEMS

EVERYTHING = "#everything"
# As plain words these ask for a set or need a question, so only the tag itself means "any one of them".
ONLY_AS_TAGS = (EVERYTHING, "#tools", "#armor", "#crops")


def groups(items: Mapping[str, Item], tags: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """By name, as tags are."""
    wholesome = [name for name, item in items.items() if item.food and not item.food.harmful]
    meat = tags.get("meat", ())
    return {
        "everything": tuple(name for name in items if name != "air"),
        "food": tuple(name for name in wholesome if name not in ITEMS.precious_food),
        "raw_meat": tuple(name for name in meat if f"cooked_{name}" in meat),
        "crops": tuple(name for name in FARMING.produce if name in items),
        "tools": tuple(name for name, item in items.items() if item.tool),
        "armor": tuple(name for name, item in items.items() if item.armor),
    }
