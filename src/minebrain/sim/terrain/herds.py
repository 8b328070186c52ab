"""The animals that come with generated land, by `rules/knowledge/spawns.toml`."""

import random

from minebrain.rules import Dimension
from minebrain.rules.knowledge import FARMING, SPAWNS, Spawn
from minebrain.saves import Animal
from minebrain.sim.terrain.base import REGION, SEA_LEVEL, Terrain
from minebrain.world import Pos


def herds(
    terrain: Terrain, seed: int, region_x: int, region_z: int, dimension: Dimension = "overworld"
) -> list[Animal]:
    facts, dice = SPAWNS[dimension], random.Random(f"{seed} herds {region_x} {region_z}")
    states, animals = terrain.rules.states.by_id, []

    def ground(x: int, z: int) -> Pos:
        return Pos(x, terrain.height(x, z) + 1, z)

    for chunk in range(16):
        if dice.random() >= facts.herd_chance:
            continue
        x, y, z = ground(region_x * REGION + chunk % 4 * 16 + 4, region_z * REGION + chunk // 4 * 16 + 4)
        if (row := Spawn.draw(facts.herds, terrain.biome(x, z), y, dice)) and row.mob in terrain.rules.mobs:
            for _ in range(dice.randint(*row.pack)):
                at = ground(x + dice.randrange(8), z + dice.randrange(8))
                if not row.on.globs and at.y <= SEA_LEVEL:  # no pasture lies under water
                    continue
                floor, *above = (states[state] for state in terrain.surface(at.x, at.z))
                room = not any(each.block.solid or each.fluid for each in above)
                if room and floor.block.name in (row.on if row.on.globs else (FARMING.pasture,)):
                    animals.append(Animal(row.mob, at))
    return animals
