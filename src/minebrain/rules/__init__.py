"""The game's rules for one version: items, blocks, recipes, drops, tools, fuel and food."""

from minebrain.rules.facts import (
    Armor,
    ArmorSlot,
    Block,
    Cutting,
    Deposit,
    Dimension,
    Drop,
    Food,
    Ingredient,
    Item,
    Mob,
    Options,
    Recipe,
    Smelting,
    Tool,
    ToolKind,
)
from minebrain.rules.loading import DEFAULT_VERSION, load_rules, shipped_versions
from minebrain.rules.rulebook import Rules
from minebrain.rules.states import BlockState, Box

__all__ = [
    "DEFAULT_VERSION",
    "Armor",
    "ArmorSlot",
    "Block",
    "BlockState",
    "Box",
    "Cutting",
    "Deposit",
    "Dimension",
    "Drop",
    "Food",
    "Ingredient",
    "Item",
    "Mob",
    "Options",
    "Recipe",
    "Rules",
    "Smelting",
    "Tool",
    "ToolKind",
    "load_rules",
    "shipped_versions",
]
