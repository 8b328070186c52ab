"""Trading with a villager."""

from minebrain.sim.mobs.villager import Villager
from minebrain.sim.player import Player
from minebrain.sim.verbs.common import CLICK, Doing, creature_in_reach
from minebrain.world import Cause, Failure, Outcome, Trade
from minebrain.world.preconditions import check_has

_A_DEAL = 3  # ticks


def trade(player: Player, primitive: Trade) -> Doing:
    villager = creature_in_reach(player, primitive.entity)
    if not isinstance(villager, Villager) or not (offers := villager.receive_customer()):
        raise Failure(Cause.REFUSED, f"this {villager.kind} has nothing to trade", villager.kind)
    try:
        yield CLICK
        if (index := primitive.offer) is not None:
            if not 0 <= index < len(offers):
                raise Failure(Cause.REFUSED, f"the villager has no offer number {index + 1}", villager.kind)
            for _ in range(primitive.times):
                yield _A_DEAL
                _deal(player, villager, index)
    except Failure as failure:
        return Outcome(failure, trade_offers=villager.offers)
    finally:
        villager.see_off_customer()
    return Outcome(trade_offers=villager.offers)


def _deal(player: Player, villager: Villager, index: int) -> None:
    offer, inventory = villager.offers[index], player.inventory
    goods = offer.goods
    if not offer.left or not villager.present:
        raise Failure(Cause.REFUSED, f"the villager has no more {goods.item} for now", goods.item)
    for item, count in offer.price:
        check_has(inventory.counts, item, count)
    paid = [stack for item, count in offer.price for stack in inventory.remove(item, count)]
    if inventory.room_for(goods.item, goods.components) < goods.count:
        for stack in paid:
            inventory.add(stack)
        raise Failure(Cause.NO_ROOM, f"the inventory has no room for {goods.item}", goods.item)
    player.accept(goods)
    villager.close_deal(index, player)
