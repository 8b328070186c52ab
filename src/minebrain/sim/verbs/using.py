"""Right clicks."""

from functools import partial

from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS
from minebrain.sim.level import Level
from minebrain.sim.mechanics import composter, redstone, support
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.verbs.common import CLICK, Doing, check_seen, check_unprotected, creature_in_reach
from minebrain.world import TICKS_PER_DAY, Cause, Failure, Pos, Use, Vec
from minebrain.world.preconditions import check_reach

_FILLS = {source: bucket for bucket, source in ITEMS.filled_from.items()}
_FALLING_ASLEEP = 100


def use(player: Player, primitive: Use) -> Doing:
    if primitive.entity is not None:
        _use_on_creature(player, primitive.entity)
    elif primitive.at is not None:
        check_reach(player.position, primitive.at)
        check_seen(player, primitive.at)
        check_unprotected(player, primitive.at)
        _use_on_block(player, primitive.at)
    else:
        raise Failure(Cause.REFUSED, "there is nothing to use it on")
    yield CLICK
    return None


def _use_on_creature(player: Player, entity: int) -> None:
    creature, held = creature_in_reach(player, entity), player.inventory.held
    if held == "shears" and creature.wool is not None:
        creature.shear()
        player.inventory.wear_held()
    elif held == "bucket" and creature.kind in _FILLS:
        _swap_held(player, _FILLS[creature.kind])
    elif creature.feed(held):
        player.inventory.spend_held()
    else:
        raise Failure(Cause.REFUSED, f"{held or 'a bare hand'} does nothing to this {creature.kind}", creature.kind)


def _use_on_block(player: Player, at: Pos) -> None:
    level, grid, held = player.level, player.level.grid, player.inventory.held or "a bare hand"
    block, state = grid.block(*at), grid.state(*at)
    name = block.name
    if "open" in state and not block.full_cube and not name.startswith("iron_"):
        _swing(level, at)
    elif name in BLOCKS.switches:
        redstone.click(level, at)
    elif name.endswith("_bed"):
        _lie_down(player, at)
    elif (layers := composter.level_of(level, at)) is not None and layers > FARMING.compost.layers:
        grid.put(at, name, {"level": "0"})
        level.drops.scatter(fresh(level.rules, FARMING.fertiliser, 1), Vec(at.x + 0.5, at.y + 1.01, at.z + 0.5))
    elif layers is not None and layers < FARMING.compost.layers and held in FARMING.compost.flowers:
        player.inventory.spend_held()
        if not layers or level.loot_dice.random() < FARMING.compost.chance:
            composter.add_layer(level, at, layers)
    elif held == "bucket" and name in BLOCKS.liquids and state["level"] == "0":
        level.set_block(at, "air")
        _swap_held(player, _FILLS[name])
    elif ITEMS.filled_from.get(held) in BLOCKS.liquids and block.replaceable:
        if all(grid.block(*cell).name in BLOCKS.airs + BLOCKS.liquids for cell in at.neighbours()):
            raise Failure(Cause.REFUSED, f"there is no block beside {at} to pour against", held)
        level.set_block(at, ITEMS.filled_from[held])
        if not player.creative:
            _swap_held(player, "bucket")
    elif name == BLOCKS.placing.pot and (potted := BLOCKS.placing.potted(held)) in level.rules.blocks:
        level.set_block(at, potted)
        player.spend_held()
    elif held.endswith("_hoe") and name in FARMING.tilled and grid.block(at.x, at.y + 1, at.z).name in BLOCKS.airs:
        level.set_block(at, FARMING.tilled[name])
        player.inventory.wear_held()
    elif held.endswith("_axe") and f"stripped_{name}" in level.rules.blocks:
        level.set_block(at, f"stripped_{name}", state)
        player.inventory.wear_held()
    elif held == "shears" and (carving := BLOCKS.carved.get(name)):
        level.set_block(at, carving.block)
        player.inventory.wear_held()
        player.receive(carving.drops, carving.count)
    elif held == FARMING.fertiliser and level.farming.fertilise(at):
        player.inventory.spend_held()
    else:
        raise Failure(Cause.REFUSED, f"{held} does nothing to the {name} at {at}", name)


def _swap_held(player: Player, item: str) -> None:
    player.inventory.spend_held()
    player.receive(item, 1)


def _swing(level: Level, at: Pos) -> None:
    grid = level.grid
    value = "false" if grid.state(*at)["open"] == "true" else "true"
    for cell in filter(None, (at, support.other_half(grid, at))):
        grid.put(cell, grid.block(*cell).name, {**grid.state(*cell), "open": value})
        level.jostle(cell)


def _lie_down(player: Player, bed: Pos) -> None:
    level = player.level
    halves = filter(None, (bed, support.other_half(level.grid, bed)))
    if not any(_within(player.cell, half, 3, 2) for half in halves):
        raise Failure(Cause.OUT_OF_REACH, "the bed is too far away to lie down in")
    if level.grid.block(bed.x, bed.y + 1, bed.z).full_cube:
        raise Failure(Cause.BLOCKED, "the bed is obstructed")
    if level is not player.home:
        raise Failure(Cause.REFUSED, f"a bed does not work in {level.dimension}")
    player.bed = bed
    if not level.clock.night:
        raise Failure(Cause.REFUSED, "a bed can be slept in only at night")
    if any(mob.hostile and _within(mob.cell, bed, 8, 5) for mob in level.creatures.values()):
        raise Failure(Cause.REFUSED, "there are monsters near the bed")
    player.asleep_since = level.clock.tick
    level.clock.after(_FALLING_ASLEEP, partial(_end_night, level))


def _end_night(level: Level) -> None:
    latest = level.clock.tick - _FALLING_ASLEEP
    if level.bots and all(bot.asleep_since is not None and bot.asleep_since <= latest for bot in level.bots):
        if level.clock.night:
            level.clock.set_time(TICKS_PER_DAY)
        for bot in level.bots:
            bot.asleep_since = None


def _within(a: Pos, b: Pos, sideways: int, upright: int) -> bool:
    return abs(a.x - b.x) <= sideways and abs(a.z - b.z) <= sideways and abs(a.y - b.y) <= upright
