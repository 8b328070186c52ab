"""Where ores and rocks are placed, which `minecraft-data` lacks."""

from typing import Any

from tools.rule_data.source import Source

BADLANDS = ["badlands", "eroded_badlands", "wooded_badlands"]
MOUNTAINS = [
    *("cherry_grove", "frozen_peaks", "grove", "jagged_peaks", "meadow", "snowy_slopes", "stony_peaks"),
    *("windswept_forest", "windswept_gravelly_hills", "windswept_hills"),
]
DELTAS = ["basalt_deltas"]
NETHERRACK = ["crimson_forest", "nether_wastes", "soul_sand_valley", "warped_forest"]
NETHER = DELTAS + NETHERRACK
TRIANGLE, EVEN = True, False

# Size, attempts a chunk, lowest and highest y, shape, the share that is discarded beside air, and biomes.
DEPOSITS: dict[str, list[list[Any]]] = {
    "coal_ore": [[17, 20, 0, 192, TRIANGLE, 0.5], [17, 30, 136, 319, EVEN, 0]],
    "iron_ore": [[9, 10, -24, 56, TRIANGLE, 0], [4, 10, -64, 72, EVEN, 0], [9, 90, 80, 384, TRIANGLE, 0]],
    "copper_ore": [[10, 16, -16, 112, TRIANGLE, 0], [20, 16, -16, 112, TRIANGLE, 0, ["dripstone_caves"]]],
    "gold_ore": [[9, 4, -64, 32, TRIANGLE, 0.5], [9, 0.5, -64, -48, EVEN, 0.5], [9, 50, 32, 256, EVEN, 0, BADLANDS]],
    "redstone_ore": [[8, 4, -64, 15, EVEN, 0], [8, 8, -96, -32, TRIANGLE, 0]],
    "lapis_ore": [[7, 2, -32, 32, TRIANGLE, 0], [7, 4, -64, 64, EVEN, 1]],
    "diamond_ore": [
        [4, 7, -144, 16, TRIANGLE, 0.5],
        [8, 4, -144, 16, TRIANGLE, 1],
        [12, 1 / 9, -144, 16, TRIANGLE, 0.7],
    ],
    "emerald_ore": [[3, 100, -16, 480, TRIANGLE, 0, MOUNTAINS]],
    "infested_stone": [[9, 14, -64, 63, EVEN, 0, MOUNTAINS]],
    "clay": [[33, 46, -64, 256, EVEN, 0, ["lush_caves"]]],
    "dirt": [[33, 7, 0, 160, EVEN, 0]],
    "gravel": [[33, 14, -64, 319, EVEN, 0], [33, 2, 5, 41, EVEN, 0, NETHERRACK]],
    "tuff": [[64, 2, -64, 0, EVEN, 0]],
    **{rock: [[64, 2, 0, 60, EVEN, 0], [64, 1 / 6, 64, 128, EVEN, 0]] for rock in ("granite", "diorite", "andesite")},
    "nether_quartz_ore": [[14, 16, 10, 117, EVEN, 0, NETHERRACK], [14, 32, 10, 117, EVEN, 0, DELTAS]],
    "nether_gold_ore": [[10, 10, 10, 117, EVEN, 0, NETHERRACK], [10, 20, 10, 117, EVEN, 0, DELTAS]],
    "ancient_debris": [[3, 1, 8, 24, TRIANGLE, 1, NETHER], [2, 1, 8, 119, EVEN, 1, NETHER]],
    "magma_block": [[33, 4, 27, 36, EVEN, 0, NETHER]],
    "blackstone": [[33, 2, 5, 31, EVEN, 0, NETHERRACK]],
    "soul_sand": [[12, 12, 0, 31, EVEN, 0, ["soul_sand_valley"]]],
}
MORE_DIAMONDS = [8, 2, -64, -4, EVEN, 0.5]


def deposits(source: Source) -> dict[str, list[list[Any]]]:
    if source.since("1.20.2"):
        return DEPOSITS | {"diamond_ore": [*DEPOSITS["diamond_ore"], MORE_DIAMONDS]}
    return DEPOSITS
