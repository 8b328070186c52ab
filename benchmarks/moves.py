"""Every move that the planner allows from seeded cells of a Minecraft save, put to prismarine-physics.

python -m benchmarks.moves DIR
"""

import argparse
import random
from collections import Counter
from itertools import product
from pathlib import Path

from minebrain.navigation.terrain import UP, NavGrid
from minebrain.sim.terrain import SavedTerrain
from minebrain.world import Pos
from tests.body.scene import Scene
from tests.physics.trials import physics, trials_from

PLAIN, ODD = 1, 4  # cells taken from each patch: anywhere, and at water or a block that is no cube


def starts_about(blocks, middle, dice):
    """From a patch of 8 by 8 columns, at any depth."""
    terrain = NavGrid(blocks, middle)
    box = product(range(-4, 4), range(blocks.min_y + 1 - middle.y, 12), range(-4, 4))
    cells = [feet for offset in box if terrain.has_room(terrain.cell(feet := middle.offset(*offset)))]
    odd = {}
    for feet in dice.sample(cells, len(cells)):
        here, below = terrain[terrain.cell(feet)], terrain[terrain.cell(feet) - UP]
        if here.water or not (here.plain and below.plain):
            odd[here.block, below.block] = feet
    return dice.sample(cells, min(PLAIN, len(cells))) + list(odd.values())[:ODD]


def kind_of(start, step):
    across, rise = abs(step.to.x - start.x) + abs(step.to.z - start.z), step.to.y - start.y
    return ("climb", "up" if rise > 0 else "down" if rise else "level", "diagonal")[across]


def lively_columns(terrain):
    """Without the empty chunks of a superflat world: those that have more kinds of block than its poorest."""
    columns = sorted(terrain.save.finished_columns())
    kinds = {column: len(terrain.save.chunk(*column).layers_with) for column in columns}
    return [column for column in columns if kinds[column] > min(kinds.values()) + 2]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--moves", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    terrain, dice = SavedTerrain(arguments.folder), random.Random(arguments.seed)
    scene = Scene({"dirt": 4, "iron_pickaxe": 1}, flat=False, terrains={"overworld": terrain}, difficulty="peaceful")
    columns, tried, failed, met = lively_columns(terrain), Counter(), 0, set()
    with physics(terrain.rules.version) as attempt:
        while tried.total() < arguments.moves:
            x, z = (chunk * 16 + dice.randrange(4, 13) for chunk in dice.choice(columns))
            scene.teleport(middle := Pos(x, terrain.height(x, z) + 1, z))
            for start in starts_about(scene.body.blocks, middle, dice):
                for step, case in trials_from(scene.body, start):
                    tried[kind_of(start, step)] += 1
                    names = [scene.block(*feet.offset(y=y)) for feet in (start, step.to) for y in (-1, 0)]
                    met.update(names)
                    if fault := attempt(case):
                        failed += 1
                        print(f"{start} to {step.to}, {names}: {fault}", flush=True)
    print(f"{tried.total() - failed} of {tried.total()} were made: {dict(tried)}, at {len(met)} kinds of block.")
