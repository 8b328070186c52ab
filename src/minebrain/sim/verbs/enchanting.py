"""The enchanting table, the anvil and the grindstone."""

from dataclasses import replace

from minebrain.rules.enchanting.gear import as_enchanted
from minebrain.rules.enchanting.table import table_offers
from minebrain.rules.knowledge import ENCHANTING
from minebrain.sim.player import Player
from minebrain.sim.verbs.common import CLICK, Doing, open_station
from minebrain.world import Combine, Enchant, Outcome, Pos, Stack
from minebrain.world.preconditions import check_has
from minebrain.world.stations.combining import COMBINING_STATIONS, check_combine
from minebrain.world.stations.enchanting import check_levels, copy_to_enchant, offer_in_row, shelves_about

_CLICKS = 6


def enchant(player: Player, primitive: Enchant) -> Doing:
    at, item, row, inventory, experience = (
        primitive.at,
        primitive.item,
        primitive.row,
        player.inventory,
        player.experience,
    )
    yield CLICK + _CLICKS
    open_station(player, at, ENCHANTING.table)
    stack = replace(copy_to_enchant(inventory.stacks, item), count=1)
    offers = dict(table_offers(experience.enchanting_seed, item, shelves_about(player.level.grid.block_state, at)))
    if row is not None:
        offer = offer_in_row(offers, row)
        if not player.creative:
            check_has(inventory.counts, ENCHANTING.reagent, row + 1)
            check_levels(experience.level, offer.needs)
            inventory.remove(ENCHANTING.reagent, row + 1)
        experience.pay_for_enchanting(row + 1)
        inventory.withdraw(stack)
        components = replace(stack.components, enchantments=offers[offer])
        player.accept(Stack(as_enchanted(item), 1, stack.uses_left, components))
    return Outcome(table_offers=tuple(offers))


def combine(player: Player, primitive: Combine) -> Doing:
    level, inventory, experience = player.level, player.inventory, player.experience
    yield CLICK + _CLICKS
    open_station(player, primitive.at, *COMBINING_STATIONS)
    station = level.grid.block(*primitive.at).name
    levels = ENCHANTING.too_expensive if player.creative else experience.level
    combined = check_combine(level.rules, station, primitive, inventory.stacks, levels)
    inventory.withdraw(primitive.first)
    if primitive.second:
        inventory.withdraw(replace(primitive.second, count=combined.used))
    player.accept(combined.result)
    half = -(-combined.points // 2)
    experience.earn((half, max(2 * half - 1, 0)))
    if combined.levels and not player.creative:
        experience.level -= combined.levels
        if level.loot_dice.random() < ENCHANTING.anvil_wear:
            _wear_anvil(player, primitive.at, station)
    return None


def _wear_anvil(player: Player, at: Pos, name: str) -> None:
    if worse := ENCHANTING.anvils[ENCHANTING.anvils.index(name) + 1 :]:
        player.level.set_block(at, worse[0], player.level.grid.state(*at))
    else:
        player.level.break_block(at, yields=False)
