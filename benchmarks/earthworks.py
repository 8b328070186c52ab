"""Earthworks ordered in chat on rough land, and judged from the blocks. Simulator, offline brain, peaceful.

python -m benchmarks.earthworks [--seeds N] [--world DIR] [--only WORD]
"""

import argparse
import time
from itertools import islice
from pathlib import Path

from benchmarks.saves import starts
from minebrain.navigation.terrain import surface_height
from minebrain.sim.terrain import SavedTerrain
from minebrain.world import AHEAD, Pos
from minebrain.world.cuboid import Cuboid
from tests.body.scene import Scene
from tests.earthworks.judging import OPEN, broken, walks

KIT = {"iron_pickaxe": 2, "iron_shovel": 1, "iron_axe": 1, "torch": 16, "oak_planks": 192, "cobblestone": 192}


def ground(scene, at):
    return at._replace(y=surface_height(scene.body.blocks, at.x, at.z))


def dig_out(scene, at, way):
    corner = ground(scene, at.offset(*(4 * n for n in AHEAD[way])))
    box = Cuboid(corner.offset(-2, -4, -2), corner.offset(2, -1, 2))
    yield f"dig out {box}"
    beyond = [cell for cell, name in broken(scene) if cell not in box and scene.block(*cell) in OPEN]
    yield all(scene.block(*cell) in OPEN for cell in box) and len(beyond) <= 16 and walks(scene, box.low, at)


def stairs(scene, at, way):
    yield f"dig a staircase {way} down to y {at.y - 24}"
    foot = at.offset(*(24 * n for n in AHEAD[way]))._replace(y=at.y - 24)
    yield walks(scene, foot, at)


def tunnel(scene, at, way):
    deep = at.offset(y=-20)
    scene.fill(deep.offset(y=-1), deep.offset(y=-1), "stone")
    scene.fill(deep, deep.offset(y=1), "air")
    scene.teleport(deep)
    scene.add_player("Alex", deep)
    yield f"dig a tunnel {way} 30 blocks"
    end = deep.offset(*(30 * n for n in AHEAD[way]))
    box = Cuboid.about([deep, end.offset(y=1)])
    yield all(scene.block(*cell) in OPEN for cell in box) and walks(scene, end, deep)


def flatten(scene, at, way):
    corner = at.offset(*(7 * n for n in AHEAD[way])).offset(y=-1)
    box = Cuboid(corner.offset(-4, 0, -4), corner.offset(4, 0, 4))
    yield f"flatten {box}"
    level = all(scene.body.blocks.at(cell).solid for cell in box)
    yield level and all(scene.block(*cell.offset(y=up)) in OPEN for cell in box for up in range(1, 5))


def fence(scene, at, way):
    yield "build a fence around here"
    yield not walks(scene, at, ground(scene, at.offset(*(9 * n for n in AHEAD[way]))))


def path(scene, at, way):
    end = ground(scene, at.offset(*(20 * n for n in AHEAD[way])).offset(3, 0, 3))
    yield f"build a path from here to {end.x} {end.y} {end.z}"
    laid = [Pos(*event["at"]) for event in scene.events("block_placed") if event["block"] == "cobblestone"]
    yield len(laid) >= 15 and walks(scene, laid[0].offset(y=1), laid[-1].offset(y=1), on="cobblestone")


WORKS = (dig_out, stairs, tunnel, flatten, fence, path)


def worlds(options):
    if not options.world:
        return [lambda seed=seed: {"seed": seed} for seed in range(1, options.seeds + 1)]
    terrain = SavedTerrain(options.world)
    spots = islice(starts(terrain, sorted(terrain.save.finished_columns()), 1), options.seeds)
    return [lambda spot=spot: {"terrains": {"overworld": SavedTerrain(options.world, spot)}} for spot in spots]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--world", type=Path)
    parser.add_argument("--only", default="")
    options, passed, count = parser.parse_args(), 0, 0
    for number, world in enumerate(worlds(options)):
        for work in (work for work in WORKS if options.only in work.__name__):
            scene, began = Scene(KIT, flat=False, difficulty="peaceful", **world()), time.process_time()
            scene.teleport(at := ground(scene, Pos(*scene.position)))  # not on a treetop
            scene.fill(at, at.offset(y=2), "air")  # nor in its boughs
            scene.add_player("Alex", at)
            script = work(scene, at, list(AHEAD)[number % 4])
            order = next(script)
            said = scene.say("Alex", order)
            good = next(script) and said[-1].startswith("Done")
            passed, count = passed + good, count + 1
            took = f"{scene.body.seen.tick / 1200:.1f} game min, {time.process_time() - began:.1f} CPU s"
            print(number, "ok    " if good else "FAILED", order, f"({took})", "" if good else said[1:], flush=True)
    print(f"{passed} of {count}")


if __name__ == "__main__":
    main()
