"""Crafting, furnaces and chests. Each click in a window takes a tick."""

from collections import Counter

from minebrain.rules.enchanting.experience import points_for_smelting
from minebrain.rules.knowledge import STATIONS
from minebrain.sim.mechanics.furnace import FurnaceEntity
from minebrain.sim.mobs.nether import Piglin
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.verbs.common import CLICK, Doing, open_station
from minebrain.world import Cause, Container, Craft, Cut, Failure, Furnace, Outcome
from minebrain.world.preconditions import check_has, check_lid, cutting_for, recipe_for


def craft(player: Player, primitive: Craft) -> Doing:
    rules, rows, inventory = player.level.rules, primitive.rows, player.inventory
    if primitive.table is not None:
        open_station(player, primitive.table, STATIONS.crafting)
    recipe = recipe_for(rules, primitive, inventory.counts)
    cells = Counter(item for row in rows for item in row if item is not None)
    yield 0 if primitive.table is None else CLICK
    for _ in range(primitive.times):
        yield cells.total() + 2
        for item, count in cells.items():
            check_has(player.inventory.counts, item, count)
        used = [stack for item, count in cells.items() for stack in inventory.remove(item, count)]
        if inventory.room_for(recipe.output) < recipe.count:
            for stack in used:
                inventory.add(stack)
            raise Failure(Cause.NO_ROOM, f"the inventory has no room for {recipe.output}", recipe.output)
        player.receive(recipe.output, recipe.count)
        for stack in used:
            if (remainder := rules.items[stack.item].remainder) is not None:
                player.receive(remainder, stack.count)
    return None


def cut(player: Player, primitive: Cut) -> Doing:
    open_station(player, primitive.at, STATIONS.cutting)
    cutting, inventory = cutting_for(player.level.rules, primitive, player.inventory.counts), player.inventory
    yield CLICK + 3
    for _ in range(primitive.times):
        yield 2
        check_has(inventory.counts, cutting.input, 1)
        [used] = inventory.remove(cutting.input, 1)
        if inventory.room_for(cutting.output) < cutting.count:
            inventory.add(used)
            raise Failure(Cause.NO_ROOM, f"the inventory has no room for {cutting.output}", cutting.output)
        player.receive(cutting.output, cutting.count)
    return None


def furnace(player: Player, primitive: Furnace) -> Doing:
    level, at, inventory = player.level, primitive.at, player.inventory
    open_station(player, at, *STATIONS.furnaces)
    loads = {slot: load for slot, load in (("input", primitive.input), ("fuel", primitive.fuel)) if load}
    yield CLICK + 2 * (len(primitive.take) + len(loads))
    open_station(player, at, *STATIONS.furnaces)
    entity = level.furnaces.setdefault(at, FurnaceEntity(level.rules, level.clock, level.grid.block(*at).name))
    try:
        for taken in primitive.take:
            if taken in entity.slots:
                item, count = entity.slots[taken]
                left = inventory.add(fresh(level.rules, item, count))
                entity.change(taken, item, left - count)
                if taken == "output":
                    player.experience.add((count - left) * points_for_smelting(item))
                if left:
                    raise Failure(Cause.NO_ROOM, f"the inventory has no room for {left} {item}", item)
        for slot, (item, count) in loads.items():
            _load(player, entity, slot, item, count)
    except Failure as failure:
        return Outcome(failure, slots=entity.slots)
    return Outcome(slots=entity.slots)


def _load(player: Player, entity: FurnaceEntity, slot: str, item: str, count: int) -> None:
    check_has(player.inventory.counts, item, max(count, 1))
    facts = player.level.rules.items[item]
    if slot == "fuel" and not facts.fuel_ticks:
        raise Failure(Cause.REFUSED, f"{item} does not burn", item)
    there, already = entity.slots.get(slot, (item, 0))
    if there != item or already + count > facts.stack_size:
        raise Failure(
            Cause.NO_ROOM, f"the furnace's {slot} slot, with {already} {there}, cannot take {count} {item}", item
        )
    entity.change(slot, item, sum(stack.count for stack in player.inventory.remove(item, count)))


def container(player: Player, primitive: Container) -> Doing:
    level, at = player.level, primitive.at
    open_station(player, at, *STATIONS.containers)
    check_lid(level.grid.block_state, at, level.entities.values())
    chest = level.chest(at)
    for piglin in [mob for mob in level.creatures.values() if isinstance(mob, Piglin)]:
        piglin.sees_a_chest_opened(player)
    moves = sum(player.inventory.move(item, count, chest) for item, count in primitive.put.items())
    moves += sum(chest.move(item, count, player.inventory) for item, count in primitive.take.items())
    yield CLICK + 2 * moves
    return Outcome(contents=dict(chest.counts))
