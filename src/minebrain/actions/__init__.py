"""What a model may choose to do. Each action declares its arguments, its text and its skill in one place."""

from minebrain.actions.base import Action, Guide
from minebrain.actions.building import Build
from minebrain.actions.chests import UseChest
from minebrain.actions.crafting import CraftItem
from minebrain.actions.farming import FarmCrop
from minebrain.actions.hunting import KillMob
from minebrain.actions.inventory import EatFood, EquipItem, Give, TossItem
from minebrain.actions.mining import MineAt, MineBlock, Tunnel
from minebrain.actions.moving import FindBlock, Move, SetLocation, SwimToLand
from minebrain.actions.placing import PlaceBlock
from minebrain.actions.smelting import Smelt
from minebrain.actions.talking import Chat
from minebrain.actions.using import UseOn
from minebrain.actions.waiting import Sleep, WaitAWhile

__all__ = [
    "BUILT_IN", "Action", "Build", "CraftItem", "EatFood", "EquipItem", "FarmCrop", "Give", "Guide", "KillMob",
    "MineAt", "MineBlock", "Move", "PlaceBlock", "SetLocation", "Sleep", "Smelt", "UseChest", "UseOn", "WaitAWhile",
]  # fmt: skip

BUILT_IN: tuple[type[Action], ...] = (
    Move,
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
    FarmCrop,
    UseOn,
    Give,
    Sleep,
    WaitAWhile,
    SetLocation,
    Chat,
    SwimToLand,
)
