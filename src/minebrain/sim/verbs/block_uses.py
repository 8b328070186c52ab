"""What a right click does to a block. Each function says whether the click was one for it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS, PORTALS, REWORKING, facts_of
from minebrain.rules.reworking import click_on
from minebrain.sim.explosions import explode, scaled
from minebrain.sim.level import Level
from minebrain.sim.mechanics import composter, portals, redstone, support
from minebrain.sim.mechanics.weathering import transform
from minebrain.sim.mobs.bees import rob_hive
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.world import TICKS_PER_DAY, Cause, Components, Failure, Pos, Vec

FILLS = {source: bucket for bucket, source in ITEMS.filled_from.items()}
_FALLING_ASLEEP = 100
_BED_BLAST = 5
_BOTTLE = REWORKING.bottle
_WATER = Components(potion=_BOTTLE.potion)


def swap_held(player: Player, item: str) -> None:
    player.inventory.spend_held()
    player.receive(item, 1)


def _swing(player: Player, at: Pos, name: str, held: str) -> bool:
    level, grid = player.level, player.level.grid
    if "open" not in grid.state(*at) or grid.block(*at).full_cube or name.startswith("iron_"):
        return False
    value = "false" if grid.state(*at)["open"] == "true" else "true"
    for cell in filter(None, (at, support.other_half(grid, at))):
        grid.put(cell, grid.block(*cell).name, {**grid.state(*cell), "open": value})
        level.jostle(cell)
    return True


def _switch(player: Player, at: Pos, name: str, held: str) -> bool:
    if name not in BLOCKS.switches:
        return False
    redstone.click(player.level, at)
    return True


def _compost(player: Player, at: Pos, name: str, held: str) -> bool:
    level, compost = player.level, FARMING.compost
    if (layers := composter.level_of(level, at)) is None:
        return False
    if layers > compost.layers:
        level.grid.put(at, name, {"level": "0"})
        level.drops.scatter(fresh(level.rules, FARMING.fertiliser, 1), Vec(at.x + 0.5, at.y + 1.01, at.z + 0.5))
        return True
    if layers == compost.layers or not (chance := compost.chance_of(held)):
        return False
    player.inventory.spend_held()
    if not layers or level.loot_dice.random() < chance:
        composter.add_layer(level, at, layers)
    return True


def _pick(player: Player, at: Pos, name: str, held: str) -> bool:
    level, fruit = player.level, FARMING.fruits.get(name)
    if not (fruit and fruit.picked and fruit.is_ripe(state := level.grid.state(*at))):
        return False
    level.grid.put(at, name, {**state, **fruit.picked})
    for stack in level.loot(replace(drop, chance=1) for drop in level.rules.blocks[name].drops):
        level.drops.scatter(stack, Vec(at.x + 0.5, at.y + 0.4, at.z + 0.5))
    return True


def _scoop(player: Player, at: Pos, name: str, held: str) -> bool:
    if held != "bucket" or name not in FILLS or player.level.grid.state(*at).get("level", "0") != "0":
        return False
    player.level.set_block(at, "air")
    swap_held(player, FILLS[name])
    return True


def _pour(player: Player, at: Pos, name: str, held: str) -> bool:
    grid = player.level.grid
    if ITEMS.filled_from.get(held) not in BLOCKS.liquids or not grid.block(*at).replaceable:
        return False
    if all(grid.block(*cell).name in BLOCKS.airs + BLOCKS.liquids for cell in at.neighbours()):
        raise Failure(Cause.REFUSED, f"there is no block beside {at} to pour against", held)
    if not (ITEMS.filled_from[held] == "water" and facts_of(player.level.dimension).water_boils):
        player.level.set_block(at, ITEMS.filled_from[held])
    if not player.creative:
        swap_held(player, "bucket")
    return True


def _bottle(player: Player, at: Pos, name: str, held: str) -> bool:
    if held != _BOTTLE.empty or name != "water" or player.level.grid.state(*at)["level"] != "0":
        return False
    player.inventory.spend_held()
    player.receive(_BOTTLE.full, 1, _WATER)
    return True


def _ignite(player: Player, at: Pos, name: str, held: str) -> bool:
    level = player.level
    if held not in PORTALS.igniters or name not in BLOCKS.airs:
        return False
    if not any(level.grid.block(*cell).solid for cell in at.neighbours()):
        raise Failure(Cause.REFUSED, f"there is no block beside {at} to strike fire on", held)
    if level.dimension in PORTALS.links and portals.light(level.grid, at):
        level.jostle(at)
    else:
        level.set_block(at, PORTALS.fire)
    if level.rules.items[held].durability:
        player.inventory.wear_held()
    else:
        player.spend_held()
    return True


def _pot(player: Player, at: Pos, name: str, held: str) -> bool:
    if name != BLOCKS.placing.pot or (potted := BLOCKS.placing.potted(held)) not in player.level.rules.blocks:
        return False
    player.level.set_block(at, potted)
    player.spend_held()
    return True


def _till(player: Player, at: Pos, name: str, held: str) -> bool:
    is_open = player.level.grid.block(*at.offset(y=1)).name in BLOCKS.airs
    if not (held.endswith("_hoe") and name in FARMING.tilled and is_open):
        return False
    player.level.set_block(at, FARMING.tilled[name])
    player.inventory.wear_held()
    return True


def _rework(player: Player, at: Pos, name: str, held: str) -> bool:
    level, stack = player.level, player.inventory[player.inventory.hand]
    if not (stack and (click := click_on(level.rules, name, held))):
        return False
    if held == _BOTTLE.full and stack.components != _WATER:
        return False
    transform(level, at, click.makes)
    if click.leaves:
        swap_held(player, click.leaves)
    elif level.rules.items[held].durability:
        player.inventory.wear_held()
    else:
        player.spend_held()
    if click.spills:
        player.receive(click.spills, click.count)
    return True


def _fertilise(player: Player, at: Pos, name: str, held: str) -> bool:
    if held != FARMING.fertiliser or not player.level.farming.fertilise(at):
        return False
    player.inventory.spend_held()
    return True


def _lie_down(player: Player, bed: Pos, name: str, held: str) -> bool:
    if not name.endswith("_bed"):
        return False
    level = player.level
    if facts_of(level.dimension).beds_explode:
        _blow_up(level, bed)
        return True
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
    return True


def _blow_up(level: Level, bed: Pos) -> None:
    def wound(bot: Player, damage: float) -> None:
        bot.vitals.hurt(scaled(level, damage), "an exploding bed")

    level.break_block(bed, yields=False)
    explode(level, Vec(bed.x + 0.5, bed.y + 0.5, bed.z + 0.5), _BED_BLAST, wound, fiery=True)


def _end_night(level: Level) -> None:
    latest = level.clock.tick - _FALLING_ASLEEP
    if level.bots and all(bot.asleep_since is not None and bot.asleep_since <= latest for bot in level.bots):
        if level.clock.night:
            level.clock.set_time(TICKS_PER_DAY)
        for bot in level.bots:
            bot.asleep_since = None


def _within(a: Pos, b: Pos, sideways: int, upright: int) -> bool:
    return abs(a.x - b.x) <= sideways and abs(a.z - b.z) <= sideways and abs(a.y - b.y) <= upright


Uses = tuple[Callable[[Player, Pos, str, str], bool], ...]
# The block has the first say, unless the player sneaks, and then what is held.
BLOCK_USES: Uses = (
    _swing,
    _switch,
    _lie_down,
    _compost,
    _pick,
    _pot,
)
ITEM_USES: Uses = (
    rob_hive,
    _scoop,
    _pour,
    _bottle,
    _ignite,
    _till,
    _rework,
    _fertilise,
)
