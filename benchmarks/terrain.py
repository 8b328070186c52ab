"""Holds the simulator's land against a Minecraft save: blocks a chunk by height, and trees a chunk by biome."""

import argparse
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np

from minebrain.rules import load_rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.terrain import MIN_Y, SavedTerrain, make_terrain
from minebrain.world import Pos

ORES = ("coal", "copper", "iron", "gold", "redstone", "lapis", "diamond")
COUNTED = {ore: (f"{ore}_ore", f"deepslate_{ore}_ore") for ore in ORES} | {
    "amethyst": ("amethyst_block", "budding_amethyst"),
    "air": ("air", "cave_air"),
    "water": ("water",),
}
BANDS = [(-64, -32), (-32, 0), (0, 24), (24, 48)]
FEWEST_CHUNKS = 10  # of a biome, for its trees to be compared


def among(terrain, names):
    blocks = terrain.rules.blocks
    return np.frombuffer(terrain.rules.states.mask(blocks[name] for name in names if name in blocks), bool)


def survey(terrain, columns, counts, trees):
    """Adds each chunk's counts by band, and the trees of those that lie in one biome."""
    masks = [among(terrain, names) for names in COUNTED.values()]
    logs = among(terrain, [name for name in terrain.rules.blocks if name in BLOCKS.logs])
    soil = among(terrain, [*BLOCKS.support.dirts, "snow_block"])
    for x, z in columns:
        chunk = terrain.chunk(x, z)
        counts.append([[mask[chunk[low - MIN_Y : high - MIN_Y]].sum() for low, high in BANDS] for mask in masks])
        biomes = {terrain.biome(x * 16 + dx, z * 16 + dz, 250) for dx, dz in product((0, 15), repeat=2)}
        if len(biomes) == 1:
            feet = (logs[chunk[1:]] & soil[chunk[:-1]]).any(axis=0)
            beside = np.pad(feet, 1)[:-2, 1:-1] | np.pad(feet, 1)[1:-1, :-2]  # a thick trunk counts once
            trees[biomes.pop()].append((feet & ~beside).sum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", type=Path)
    parser.add_argument("--start", type=lambda text: Pos(*map(int, text.split(","))))
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    real, made, real_trees, made_trees = [], [], defaultdict(list), defaultdict(list)
    saved = SavedTerrain(arguments.save, arguments.start)
    about = product(*(range((n >> 4) - 16, (n >> 4) + 17) for n in saved.spawn[::2]))
    survey(saved, [column for column in about if saved.has(*column)], real, real_trees)
    for seed in range(arguments.seeds):
        survey(make_terrain(seed, load_rules()), product(range(-26, 30, 3), repeat=2), made, made_trees)

    print(f"Blocks a chunk, save / simulator ({len(real)} and {len(made)} chunks)\n")
    print("| |", " | ".join(f"y {low} to {high - 1}" for low, high in BANDS), "| all |")
    for name, *rows in zip(COUNTED, np.mean(real, axis=0), np.mean(made, axis=0), strict=True):
        pairs = zip(*([*row, row.sum()] for row in rows), strict=True)
        print(f"| {name} |", " | ".join(f"{one:.0f} / {other:.0f}" for one, other in pairs), "|")
    print("\nTrees a chunk, save / simulator\n")
    for biome, counts in sorted(real_trees.items()):
        if len(counts) >= FEWEST_CHUNKS and made_trees[biome]:
            sample = f"{len(counts)} and {len(made_trees[biome])} chunks"
            print(f"| {biome} | {np.mean(counts):.1f} / {np.mean(made_trees[biome]):.1f} | {sample} |")
