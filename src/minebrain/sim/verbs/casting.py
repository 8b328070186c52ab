"""The bow and the fishing rod."""

import math
from functools import partial

from minebrain.rules.enchanting.table import JavaRandom, roll_enchantments
from minebrain.rules.knowledge import ARCHERY, ENCHANTING, FISHING, REWORKING
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh, worn_by
from minebrain.sim.verbs.common import CLICK, Doing, creature_of
from minebrain.world import PLAIN, Components, Fish, Shoot, Stack, Vec
from minebrain.world.preconditions import check_sight_of_mob
from minebrain.world.sightlines import Point
from minebrain.world.wildlife import check_bow, check_cast, is_open_water, off_line

_SCATTER = 0.0172  # blocks aside for each block of an arrow's way, at most
_ARROW_WIDTH = 0.3
_CASTING, _REELING = 10, 10  # ticks


def shoot(player: Player, primitive: Shoot) -> Doing:
    level, inventory = player.level, player.inventory

    def aim() -> Point:
        mob = creature_of(player, primitive.entity)
        check_bow(
            inventory.held, inventory.counts.get(ARCHERY.arrow, 0) + player.creative, player.position, mob.position
        )
        return check_sight_of_mob(level.grid.block_state, player.position, mob.kind, mob.position)

    aim()
    yield ARCHERY.draw
    x, y, z = aim()
    far = math.dist(player.eyes, (x, y, z))
    x, y, z = (part + level.mob_dice.triangular(-1, 1) * _SCATTER * far for part in (x, y, z))
    inventory.remove(ARCHERY.arrow, int(not player.creative))
    inventory.wear_held()
    level.clock.after(flight := math.ceil(far / ARCHERY.speed), partial(_arrow_arrives, player, player.eyes, (x, y, z)))
    yield flight + 1
    return None


def _arrow_arrives(player: Player, start: Vec, through: Point) -> None:
    """It strikes the first mob that is on its line by now, whichever was meant."""
    level, struck = player.level, []
    for mob in level.creatures.values():
        x, y, z = mob.position
        points = [(x, y + mob.height * share, z) for share in (0.15, 0.5, 0.85)]
        point = min(points, key=lambda point: off_line(start, through, point)[1])
        along, aside = off_line(start, through, point)
        if 0 < along <= ARCHERY.range and aside <= mob.width / 2 + _ARROW_WIDTH and level.grid.in_view(start, point):
            struck.append((along, mob.id))
    if struck:
        level.creatures[min(struck)[1]].shot_at(level.mob_dice.randint(*ARCHERY.damage), player)


def fish(player: Player, primitive: Fish) -> Doing:
    level, at, dice = player.level, primitive.at, player.level.loot_dice
    check_cast(level.grid.block_state, player.position, player.inventory.held, at)
    shade = 1 if level.grid.sees_sky(*at) else 2
    yield _CASTING + dice.choice(FISHING.bite) * shade + dice.choice(FISHING.approach)
    catch = _catch(player, is_open_water(level.grid.block_state, at))
    player.inventory.wear_held()
    player.experience.earn(ENCHANTING.experience.fishing)
    yield _REELING - CLICK
    level.drops.scatter(catch, Vec(player.position.x, player.position.y + 0.5, player.position.z))
    yield CLICK
    return None


def _catch(player: Player, open_water: bool) -> Stack:
    dice = player.level.loot_dice
    pools = [pool for pool in FISHING.pools.values() if open_water or not pool.open_water]
    [pool] = dice.choices(pools, [pool.weight for pool in pools])
    [item] = dice.choices(list(pool.catches), list(pool.catches.values()))
    components = Components(potion=REWORKING.bottle.potion) if item == REWORKING.bottle.full else PLAIN
    if plain := pool.enchanted.get(item):
        components = Components(tuple(roll_enchantments(JavaRandom(dice.getrandbits(48)), plain, FISHING.enchanted_at)))
    stack = fresh(player.level.rules, item, pool.counts.get(item, 1), components)
    return worn_by(stack, int(((stack.uses_left or 1) - 1) * dice.uniform(*pool.worn))) or stack
