"""What a model may choose to do. Each action declares its arguments, its text and its skill in one place."""

from minebrain.actions.base import Action, Guide
from minebrain.actions.blocks.building import Build
from minebrain.actions.blocks.farming import FarmCrop
from minebrain.actions.blocks.mining import MineAt, MineBlock, Tunnel
from minebrain.actions.blocks.placing import PlaceBlock
from minebrain.actions.blocks.using import UseOn
from minebrain.actions.guarding import Guard
from minebrain.actions.hunting import KillMob
from minebrain.actions.items.chests import UseChest
from minebrain.actions.items.crafting import CraftItem
from minebrain.actions.items.enchanting import EnchantItem, RepairItem
from minebrain.actions.items.inventory import EatFood, EquipItem, Give, TossItem
from minebrain.actions.items.potions import BrewPotion, DrinkPotion
from minebrain.actions.items.smelting import Smelt
from minebrain.actions.items.trading import TradeItems
from minebrain.actions.looking import Look
from minebrain.actions.moving import FindBlock, Move, SetLocation, SwimToLand
from minebrain.actions.talking import Chat
from minebrain.actions.waiting import Sleep, WaitAWhile

__all__ = [
    "BUILT_IN",
    "Action",
    "Build",
    "CraftItem",
    "EatFood",
    "EnchantItem",
    "EquipItem",
    "FarmCrop",
    "Give",
    "Guard",
    "Guide",
    "KillMob",
    "MineAt",
    "MineBlock",
    "Move",
    "PlaceBlock",
    "RepairItem",
    "SetLocation",
    "Sleep",
    "Smelt",
    "TossItem",
    "TradeItems",
    "UseChest",
    "UseOn",
    "WaitAWhile",
]  # fmt: skip

BUILT_IN: tuple[type[Action], ...] = (
    Move,
    Look,
    FindBlock,
    MineBlock,
    MineAt,
    Tunnel,
    PlaceBlock,
    Build,
    CraftItem,
    Smelt,
    UseChest,
    EatFood,
    EquipItem,
    TossItem,
    KillMob,
    Guard,
    FarmCrop,
    UseOn,
    EnchantItem,
    RepairItem,
    TradeItems,
    BrewPotion,
    DrinkPotion,
    Give,
    Sleep,
    WaitAWhile,
    SetLocation,
    Chat,
    SwimToLand,
)
