"""Crafting, furnaces and chests. Each click in a window takes a tick."""

from collections import Counter

from minebrain.sim.oven import Oven
from minebrain.sim.player import Player
from minebrain.sim.slots import Slots, fresh
from minebrain.sim.verbs.common import CLICK, Doing, check_has, check_reach
from minebrain.world import Cause, Container, Craft, Failure, Furnace, Outcome, Pos

_CHEST_SLOTS = 27


def craft(player: Player, primitive: Craft) -> Doing:
    rules, rows, inventory = player.level.rules, primitive.rows, player.inventory
    if primitive.table is not None:
        _open(player, primitive.table, "crafting_table")
    elif len(rows) > 2 or any(len(row) > 2 for row in rows):
        raise Failure(Cause.MISSING_STATION, "that grid needs a crafting table", "crafting_table")
    recipe = rules.match(rows)
    if recipe is None:
        raise Failure(Cause.REFUSED, "that grid makes nothing")
    cells = Counter(item for row in rows for item in row if item is not None)
    for item, count in cells.items():
        check_has(player, item, count * primitive.times)
    yield 0 if primitive.table is None else CLICK
    for _ in range(primitive.times):
        yield cells.total() + 2
        for item, count in cells.items():
            check_has(player, item, count)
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


def furnace(player: Player, primitive: Furnace) -> Doing:
    level, at, inventory = player.level, primitive.at, player.inventory
    _open(player, at, "furnace")
    loads = {slot: load for slot, load in (("input", primitive.input), ("fuel", primitive.fuel)) if load}
    yield CLICK + 2 * (len(primitive.take) + len(loads))
    _open(player, at, "furnace")
    oven = level.ovens.setdefault(at, Oven(level.rules, level.clock))
    try:
        for taken in primitive.take:
            if taken in oven.slots:
                item, count = oven.slots[taken]
                left = inventory.add(fresh(level.rules, item, count))
                oven.change(taken, item, left - count)
                if left:
                    raise Failure(Cause.NO_ROOM, f"the inventory has no room for {left} {item}", item)
        for slot, (item, count) in loads.items():
            _load(player, oven, slot, item, count)
    except Failure as failure:
        return Outcome(failure, slots=oven.slots)
    return Outcome(slots=oven.slots)


def _load(player: Player, oven: Oven, slot: str, item: str, count: int) -> None:
    check_has(player, item, max(count, 1))
    facts = player.level.rules.items[item]
    if slot == "fuel" and not facts.fuel_ticks:
        raise Failure(Cause.REFUSED, f"{item} does not burn", item)
    there, already = oven.slots.get(slot, (item, 0))
    if there != item or already + count > facts.stack_size:
        raise Failure(
            Cause.NO_ROOM, f"the furnace's {slot} slot, with {already} {there}, cannot take {count} {item}", item
        )
    oven.change(slot, item, sum(stack.count for stack in player.inventory.remove(item, count)))


def container(player: Player, primitive: Container) -> Doing:
    level, at = player.level, primitive.at
    name = _open(player, at, "chest", "barrel", "trapped_chest")
    lid = level.grid.block(at.x, at.y + 1, at.z)
    if name != "barrel" and lid.full_cube and not lid.name.endswith(("glass", "_leaves")):
        raise Failure(Cause.BLOCKED, f"the {lid.name} above the chest keeps it shut", name)
    chest = level.chests.setdefault(at, Slots(level.rules, _CHEST_SLOTS))
    moves = 0
    for source, target, amounts in (
        (player.inventory, chest, primitive.put),
        (chest, player.inventory, primitive.take),
    ):
        for item, count in amounts.items():
            for stack in source.remove(item, min(count, target.room_for(item))) if item in source.counts else ():
                target.add(stack)
                moves += 1
    yield CLICK + 2 * moves
    return Outcome(contents=dict(chest.counts))


def _open(player: Player, at: Pos, *names: str) -> str:
    check_reach(player, at)
    if (name := player.level.grid.block(*at).name) not in names:
        raise Failure(Cause.MISSING_STATION, f"there is {name} at {at}, and no {names[0]}", names[0])
    return name
