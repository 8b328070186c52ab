"""What people left in a region of a save comes to life when a bot first sees it: chests, furnaces, lamps and fields."""

from functools import lru_cache

from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, FARMING, STATIONS
from minebrain.saves import StoredItem
from minebrain.sim.level import Level
from minebrain.sim.mechanics.furnace import FurnaceEntity
from minebrain.sim.slots import fresh, worn_by
from minebrain.world import Components, Pos

_FURNACE_SLOTS = {0: "input", 1: "fuel", 2: "output"}


def furnish(level: Level, region_x: int, region_z: int) -> None:
    terrain = level.grid.terrain
    for at, items in terrain.containers(region_x, region_z).items():
        if at not in level.chests and at not in level.furnaces:  # as an earlier part of the run left them
            _stock(level, at, items)
    level.grid.lamps.update(terrain.built(_lamps(level.rules), region_x, region_z))
    for at in terrain.built([FARMING.farmland, *FARMING.crops_by_block], region_x, region_z):
        level.farming.tend(at)


@lru_cache(maxsize=4)
def _lamps(rules: Rules) -> list[str]:
    return [name for name in rules.blocks if name in BLOCKS.glowing]


def _stock(level: Level, at: Pos, items: list[StoredItem]) -> None:
    name = level.grid.block(*at).name
    if name in STATIONS.containers:
        chest = level.chest_half(at)
        for slot, item, amount, damage, enchantments in items:
            if 0 <= slot < STATIONS.container_slots:
                chest[slot] = worn_by(fresh(level.rules, item, amount, Components(enchantments)), damage)
    elif name in STATIONS.furnaces:
        furnace = level.furnaces[at] = FurnaceEntity(level.rules, level.clock, level.grid.block(*at).name)
        for slot, item, amount, *_ in items:
            if slot in _FURNACE_SLOTS:
                furnace.change(_FURNACE_SLOTS[slot], item, amount)
