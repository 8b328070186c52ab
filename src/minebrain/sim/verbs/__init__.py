"""Each primitive, as a generator that yields the ticks that it waits and raises Failure where the game says no."""

from collections.abc import Callable
from typing import Any

from minebrain import world
from minebrain.sim.player import Player
from minebrain.sim.verbs import blocks, brewing, casting, enchanting, hands, moving, rowing, stations, trading, using
from minebrain.sim.verbs.common import Doing

__all__ = ["Doing", "begin"]

_VERBS: dict[type[world.Primitive], Callable[[Player, Any], Doing]] = {
    world.Walk: moving.walk,
    world.Fly: moving.fly,
    world.PickCreative: hands.pick_creative,
    world.RideBoat: rowing.row,
    world.Wait: moving.wait,
    world.Dig: blocks.dig,
    world.Place: blocks.place,
    world.Use: using.use,
    world.Equip: hands.equip,
    world.Eat: hands.eat,
    world.Attack: hands.attack,
    world.RaiseShield: hands.raise_shield,
    world.Shoot: casting.shoot,
    world.Fish: casting.fish,
    world.Toss: hands.toss,
    world.Craft: stations.craft,
    world.Cut: stations.cut,
    world.Furnace: stations.furnace,
    world.Enchant: enchanting.enchant,
    world.Combine: enchanting.combine,
    world.Smith: brewing.smith,
    world.Brew: brewing.brew,
    world.Trade: trading.trade,
    world.Container: stations.container,
}


def begin(player: Player, primitive: world.Primitive) -> Doing:
    return _VERBS[type(primitive)](player, primitive)
