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
from minebrain.actions.items.inventory import EatFood, EquipItem, Give, TossItem
from minebrain.actions.items.smelting import Smelt
from minebrain.actions.looking import Look
from minebrain.actions.moving import FindBlock, Move, SetLocation, SwimToLand
from minebrain.actions.talking import Chat
from minebrain.actions.waiting import Sleep, WaitAWhile

__all__ = [
    "BUILT_IN", "Action", "Build", "CraftItem", "EatFood", "EquipItem", "FarmCrop", "Give", "Guard", "Guide",
    "KillMob", "MineAt", "MineBlock", "Move", "PlaceBlock", "SetLocation", "Sleep", "Smelt",
    "TossItem", "UseChest", "UseOn", "WaitAWhile",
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
    Give,
    Sleep,
    WaitAWhile,
    SetLocation,
    Chat,
    SwimToLand,
)
