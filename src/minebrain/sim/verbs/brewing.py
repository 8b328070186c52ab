"""The brewing stand and the smithing table."""

from dataclasses import replace

from minebrain.rules.knowledge import BREWING, SMITHING
from minebrain.sim.mechanics.brewing import BrewingStand
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.verbs.common import CLICK, Doing, open_station
from minebrain.world import Brew, Cause, Failure, Outcome, Smith
from minebrain.world.stations.brewing import check_brew, check_smith


def brew(player: Player, job: Brew) -> Doing:
    level, inventory = player.level, player.inventory
    open_station(player, job.at, BREWING.stand)
    yield CLICK + 2 * (len(job.bottles) + bool(job.ingredient) + job.fuel + job.take * BREWING.bottles)
    open_station(player, job.at, BREWING.stand)
    check_brew(job, inventory.stacks, inventory.counts)
    stand = level.stands.setdefault(job.at, BrewingStand(level.rules, level.clock))
    try:
        if job.take:
            _unload(player, stand)
        _load(player, stand, job)
    finally:
        stand.changed()
    return Outcome(slots=dict(stand.slots))


def _unload(player: Player, stand: BrewingStand) -> None:
    stand.bottles = [stack for stack in stand.bottles if player.inventory.add(stack)]
    if (load := stand.slots.get("ingredient")) and player.inventory.room_for(load[0]) >= load[1]:
        player.inventory.add(fresh(player.level.rules, *stand.slots.pop("ingredient")))
    if stand.bottles or "ingredient" in stand.slots:
        raise Failure(Cause.NO_ROOM, "the inventory has no room for what is in the brewing stand", BREWING.plain)


def _load(player: Player, stand: BrewingStand, job: Brew) -> None:
    inventory = player.inventory
    if len(stand.bottles) + len(job.bottles) > BREWING.bottles or (job.ingredient and "ingredient" in stand.slots):
        raise Failure(Cause.NO_ROOM, "the brewing stand is in use", BREWING.stand)
    for bottle in job.bottles:
        stack = next(stack for stack in inventory.stacks if (stack.item, stack.components.potion) == bottle)
        stand.bottles += inventory.remove(stack.item, 1, stack.components)
    for slot, item in (("ingredient", job.ingredient), ("fuel", BREWING.fuel * job.fuel)):
        if item:
            inventory.remove(item, 1)
            stand.slots[slot] = item, stand.slots.get(slot, (item, 0))[1] + 1


def smith(player: Player, job: Smith) -> Doing:
    """The result keeps the wear, the name and the enchantments."""
    rules, inventory, base = player.level.rules, player.inventory, job.base
    open_station(player, job.at, SMITHING.table)
    yield CLICK + 8
    inputs = check_smith(rules, job, inventory.counts)
    if base not in inventory.stacks:
        raise Failure(Cause.MISSING_ITEM, f"there is no such {base.item} in the inventory", base.item)
    inventory.withdraw(base)
    for item in set(inputs) - {base.item}:
        inventory.remove(item, 1)
    gained = rules.items[job.output].durability - rules.items[base.item].durability
    inventory.add(replace(base, item=job.output, uses_left=base.uses_left and base.uses_left + gained))
    return None
