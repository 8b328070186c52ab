"""What a model may choose to do. Each action declares its arguments, its text and its skill in one place."""

from minebrain.actions.base import Action, Guide
from minebrain.actions.belongings import EatFood, EquipItem, TossItem, UseChest
from minebrain.actions.building import Build
from minebrain.actions.everyday import FarmCrop, Give, Sleep, UseOn, WaitAWhile
from minebrain.actions.gathering import KillMob, MineAt, MineBlock, Tunnel
from minebrain.actions.making import CraftItem, PlaceBlock, Smelt
from minebrain.actions.moving import FindBlock, Move, SetLocation, SwimToLand
from minebrain.actions.steps import action_for
from minebrain.actions.talking import Chat

__all__ = ["BUILT_IN", "Action", "Guide", "action_for"]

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
