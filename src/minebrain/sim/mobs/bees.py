"""Hives fill with honey, and their bees come out only to sting one who robs them without smoke."""

import math
from functools import partial

from minebrain.rules.knowledge import HIVES
from minebrain.sim.level import Level
from minebrain.sim.mobs.monsters import Monster
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.terrain import REGION
from minebrain.world import SIGHT, Pos, SectionKey, Vec, standing_in
from minebrain.world.blocks import ids_of, states_of
from minebrain.world.wildlife import is_smoked

_SWARM = 3
_POISON = {"normal": 200, "hard": 360}  # ticks
_POISON_EVERY = 25


class Bee(Monster):
    """It stings once, and dies of it."""

    def strike(self, bot: Player) -> None:
        super().strike(bot)
        for ticks in range(_POISON_EVERY, _POISON.get(self.level.difficulty, 0), _POISON_EVERY):
            self.level.clock.after(ticks, partial(self._poison, bot, bot.deaths))
        self.hurt(self.health)

    def _poison(self, bot: Player, deaths: int) -> None:
        if bot.deaths == deaths and bot.vitals.health > 1:
            bot.vitals.hurt(1, "poison", magic=True)


class Apiary:
    """The nests of a level. Those within sight of a bot gain honey by day, if flowers grow near them."""

    def __init__(self, level: Level) -> None:
        self._level = level
        level.clock.after(HIVES.ticks_a_level, self._round)

    def _round(self) -> None:
        level, grid = self._level, self._level.grid
        level.clock.after(HIVES.ticks_a_level, self._round)
        if level.clock.night or not grid.may_have(nests := ids_of(level.rules, (HIVES.wild,))):
            return
        regions = {
            (x, z)
            for bot in level.bots
            for x in range((bot.cell.x - SIGHT // 2) // REGION, (bot.cell.x + SIGHT // 2) // REGION + 1)
            for z in range((bot.cell.z - SIGHT // 2) // REGION, (bot.cell.z + SIGHT // 2) // REGION + 1)
        }
        for key in sorted(key for region in regions for key in grid.sections_with(nests, *region)):
            for at in self._cells(key, nests):
                state = grid.state(*at)
                if (honey := int(state["honey_level"])) < HIVES.full and self._has_flowers(at):
                    grid.put(at, HIVES.wild, {**state, "honey_level": str(honey + 1)})

    def _has_flowers(self, nest: Pos) -> bool:
        steps, flowers = (0, -1, 1), ids_of(self._level.rules, self._level.rules.block_members("#flowers"))
        keys = (((nest.x >> 4) + x, (nest.y >> 4) + y, (nest.z >> 4) + z) for y in steps for x in steps for z in steps)
        return any(math.dist(at, nest) <= HIVES.flower_range for key in keys for at in self._cells(key, flowers))

    def _cells(self, key: SectionKey, ids: frozenset[int]) -> list[Pos]:
        states = states_of(self._level.rules, ids)
        found = states.take(self._level.grid.section(key).ravel()).nonzero()[0].tolist()
        return [Pos(key[0] * 16 + (at & 15), key[1] * 16 + (at >> 8), key[2] * 16 + (at >> 4 & 15)) for at in found]


def rob_hive(player: Player, at: Pos, name: str, held: str) -> bool:
    """Whether what the player holds took honey from the block."""
    level, inventory = player.level, player.inventory
    state = level.grid.state(*at)
    gives = next((gives for gives, harvest in HIVES.harvests.items() if harvest.item == held), None)
    if name not in HIVES.blocks or gives is None or int(state["honey_level"]) < HIVES.full:
        return False
    level.grid.put(at, name, {**state, "honey_level": "0"})
    harvest = HIVES.harvests[gives]
    if level.rules.items[harvest.item].durability:
        inventory.wear_held()
        level.drops.scatter(fresh(level.rules, gives, harvest.count), Vec(at.x + 0.5, at.y + 0.4, at.z + 0.5))
    else:
        inventory.spend_held()
        player.receive(gives, harvest.count)
    door = next((cell for cell in at.neighbours() if level.grid.passable(*cell)), None)
    for _ in range(0 if is_smoked(level.grid.block_state, at) else _SWARM):
        if door:
            Bee(level, HIVES.bee, standing_in(door)).provoke()
    return True
