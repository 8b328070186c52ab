"""What a creeper, a ghast's fireball or a bed in the wrong dimension does to all that is about it."""

import math
from collections.abc import Callable
from itertools import product

from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.sim.level import Level
from minebrain.sim.player import Player
from minebrain.world import Vec

_FIRE_CHANCE = 1 / 3


def scaled(level: Level, damage: float) -> float:
    return {"peaceful": 0, "easy": min(damage / 2 + 1, damage), "normal": damage, "hard": damage * 1.5}[
        level.difficulty
    ]


def explode(
    level: Level, at: Vec, power: int, wound: Callable[[Player, float], object], *, fiery: bool = False
) -> None:
    """`wound` is given each bot, and its damage on normal."""
    grid, dice, middle = level.grid, level.mob_dice, at.cell

    def damage(feet: Vec, eyes: Vec) -> float:
        impact = 1 - math.dist(feet, at) / (2 * power)
        if impact <= 0:
            return 0
        impact *= grid.in_view((at.x, middle.y + 0.9, at.z), eyes)
        return (impact * impact + impact) * 7 * power + 1

    for bot in level.bots:
        wound(bot, damage(bot.position, bot.eyes))
    for creature in list(level.creatures.values()):
        creature.hurt(damage(creature.position, creature.eyes))
    if grid.block(*middle).name in BLOCKS.liquids:
        return
    for offset in product(range(-power, power + 1), repeat=3):
        block = grid.block(*(cell := middle.offset(*offset)))
        away = math.hypot(offset[0], offset[1] + 0.5, offset[2])
        if block.hardness is not None and block.name not in BLOCKS.airs:
            # The rules have no blast resistance. Vanilla's is 6 for most stone, and near the hardness otherwise.
            resistance = max(block.hardness, 6 if block.harvest_tools and block.hardness > 1 else 0) + 0.3
            if power * dice.uniform(0.7, 1.3) > 0.75 * away + resistance * (0.3 + 0.6 * max(away - 1.5, 0)):
                level.break_block(cell, ITEMS.pickaxes[-1], yields=dice.random() < 1 / power)
        scorched = fiery and away <= power + 0.5 and grid.block(*cell).name in BLOCKS.airs
        if scorched and grid.block(*cell.offset(y=-1)).full_cube and dice.random() < _FIRE_CHANCE:
            level.set_block(cell, "fire")
