"""Holding, wearing, eating, hitting, blocking and throwing."""

from minebrain.rules.enchanting.gear import SHARPNESS
from minebrain.rules.knowledge import BREWING, ITEMS, REWORKING, SHIELD
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.verbs.common import Doing, creature_in_reach, creature_of
from minebrain.world import Attack, Cause, Eat, Equip, Failure, PickCreative, RaiseShield, Toss, preconditions

_EATING = 32


def equip(player: Player, primitive: Equip) -> Doing:
    inventory, item, slot = player.inventory, primitive.item, primitive.slot
    worn = inventory.worn.get(slot)
    is_right_copy = not worn or primitive.enchantments in (None, worn.components.enchantments)
    if slot != "hand" and (worn.item if worn else None) == item and is_right_copy:
        return None
    index = inventory.find(item, primitive.enchantments, primitive.potion)
    if index is None:
        if item is None:
            raise Failure(Cause.NO_ROOM, "the inventory has no empty slot")
        raise Failure(Cause.MISSING_ITEM, f"there is no {item} in the inventory", item)
    if slot == "hand":
        if inventory.held != item:
            player.last_swing = player.level.clock.tick  # a new weapon has to charge
        inventory.hand = index
        return None
    if item:
        preconditions.check_wearable(player.level.rules.items[item], slot)
    stack, inventory[index] = inventory[index], worn
    if stack is None:
        del inventory.worn[slot]
    else:
        inventory.worn[slot] = stack
    yield 2
    return None


def pick_creative(player: Player, primitive: PickCreative) -> Doing:
    rules, inventory = player.level.rules, player.inventory
    preconditions.check_creative(player.creative)
    preconditions.check_pick(rules, primitive)
    inventory[inventory.hand] = fresh(rules, primitive.item, primitive.count) if primitive.item else None
    yield 1
    return None


def eat(player: Player, primitive: Eat) -> Doing:
    item = preconditions.item_to_eat(player.level.rules, player.inventory.held, player.vitals.food)
    held = item.name
    yield _EATING
    if player.inventory.held != held:
        raise Failure(Cause.MISSING_ITEM, f"the {held} is gone", held)
    if dose := BREWING.doses.get(player.inventory.held_components.potion or ""):
        player.vitals.drink(dose)
    player.inventory.spend_held()
    if item.food:
        player.vitals.eat(item.food)
    if (
        left := "bowl"
        if held in ITEMS.in_bowls
        else REWORKING.bottle.empty
        if held == BREWING.plain
        else item.remainder
    ):
        player.receive(left, 1)
    return None


def attack(player: Player, primitive: Attack) -> Doing:
    level, held = player.level, player.inventory.held
    creature_of(player, primitive.entity)
    weapon = level.rules.items[held] if held else None
    yield max(player.last_swing + (weapon.attack_ticks if weapon else 5) - level.clock.tick, 0)
    creature = creature_in_reach(player, primitive.entity)
    player.last_swing = level.clock.tick
    sharpness = player.inventory.held_components.level(SHARPNESS)
    creature.struck((weapon.attack_damage if weapon else 1) + (sharpness and (sharpness + 1) / 2), player)
    player.vitals.exert(0.1)
    if weapon and weapon.tool and weapon.tool.kind != "shears":
        player.inventory.wear_held(1 if weapon.tool.kind == "sword" else 2)
    return None


def raise_shield(player: Player, primitive: RaiseShield) -> Doing:
    preconditions.check_shield({slot: stack.item for slot, stack in player.inventory.worn.items()})
    feet, toward = player.position, primitive.toward
    try:
        yield min(SHIELD.delay, primitive.ticks)
        if primitive.ticks > SHIELD.delay:
            player.shield_faces = toward.x - feet.x, toward.z - feet.z
            yield primitive.ticks - SHIELD.delay
    finally:
        player.shield_faces = None
    return None


def toss(player: Player, primitive: Toss) -> Doing:
    preconditions.check_has(player.inventory.counts, primitive.item, primitive.count)
    feet, toward = player.position, primitive.toward
    dx, dz = (toward.x - feet.x, toward.z - feet.z) if toward else (0, 0)
    only = preconditions.copy_to_toss(player.inventory.stacks, primitive)
    stacks = player.inventory.remove(primitive.item, primitive.count, only.components if only else None)
    for stack in stacks:
        player.level.drops.throw(stack, feet, dx, dz if dx or dz else 1)
    yield 2 * len(stacks)
    return None
