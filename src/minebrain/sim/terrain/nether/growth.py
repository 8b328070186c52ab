"""What stands on the Nether's floor or hangs from its ceiling: fungi, roots, vines, fire and glowstone."""

import random
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Rules
from minebrain.sim.terrain.base import REGION
from minebrain.sim.terrain.nether.cavern import LAVA_LEVEL, Cavern

# By soil: what grows on it, and on how many of 1,000 columns. A stem stands for its whole huge fungus.
_GROWS_ON = {
    "crimson_nylium": {"crimson_stem": 16, "crimson_roots": 150, "crimson_fungus": 20, "warped_fungus": 2},
    "warped_nylium": {
        "warped_stem": 16, "warped_roots": 110, "nether_sprouts": 90, "warped_fungus": 18, "crimson_fungus": 2,
        "twisting_vines": 12,
    },
    "netherrack": {"fire": 6, "brown_mushroom": 1, "red_mushroom": 1},
    "soul_soil": {"soul_fire": 12, "crimson_roots": 3, "bone_block": 1},
}  # fmt: skip
_HATS = {"crimson_stem": "nether_wart_block", "warped_stem": "warped_wart_block"}
_VARIANTS = 4
_MARGIN = 2  # so that nothing reaches into the next region
_TALLEST = 11
_CLUSTERS = 2  # of glowstone, in 1,000 columns
GROWTH_BLOCKS = (
    *dict.fromkeys(name for plants in _GROWS_ON.values() for name in plants), *_HATS.values(),
    "shroomlight", "glowstone", "weeping_vines", "weeping_vines_plant", "twisting_vines_plant",
)  # fmt: skip


class Growth:
    """One region's cells, each with its block. They take the place of air only."""

    def __init__(self, cavern: Cavern, rules: Rules) -> None:
        luck, parts = cavern.luck % 1000, list[NDArray[np.intp]]()
        inside = np.pad(np.ones((REGION - 2 * _MARGIN,) * 2, bool), _MARGIN)

        def plant(name: str, where: NDArray[np.bool_], heights: NDArray[np.int16]) -> None:
            columns = np.flatnonzero(where)
            roots, variants = heights.take(columns).astype(np.intp) << 12 | columns, cavern.luck.take(columns) >> 14
            for variant in range(_VARIANTS if columns.size else 0):
                offsets, ids = _shape(name, variant, rules)
                cells = roots[variants == variant, None] + offsets
                parts.append((cells << 16 | ids).ravel())

        for soil, plants in _GROWS_ON.items():
            if (ground := cavern.covered_by(soil) & (cavern.headroom > 1)).any():
                least = 0
                for name, share in plants.items():
                    room = inside & (cavern.headroom > _TALLEST) if name in _HATS else ground
                    plant(name, ground & room & (luck >= least) & (luck < least + share), cavern.floor + 1)
                    least += share
        under = np.where((cavern.ledge_foot > cavern.floor + 8) & (cavern.ledge > 0), cavern.ledge_foot, cavern.ceiling)
        hung = inside & (under > np.maximum(cavern.floor, LAVA_LEVEL) + 8) & (luck >= 1000 - _CLUSTERS)
        plant("glowstone", hung, under - 1)
        packed = np.concatenate([np.zeros(0, np.intp), *parts])
        y, z, x = packed >> 28, packed >> 22 & 63, packed >> 16 & 63
        self._ids = (packed & 0xFFFF).astype(np.uint16)
        self._slots = ((y >> 4) * 16 + (z >> 4) * 4 + (x >> 4)).astype(np.uint8)
        self._cells = ((y & 15) << 8 | (z & 15) << 4 | x & 15).astype(np.uint16)
        self._stems = np.isin(self._ids, [rules.blocks[name].id for name in _HATS])

    def slots_with(self, block: int) -> list[int]:
        """The sections with the block, each as `(layer * 4 + z) * 4 + x`."""
        slots: list[int] = np.unique(self._slots[self._ids == block]).tolist()
        return slots

    def lay(self, cells: NDArray[np.uint16], slot: int) -> None:
        """Write into a section's flattened cells. A stem goes through its neighbour's hat."""
        here = np.flatnonzero(self._slots == slot)
        here = here[cells[self._cells[here]] == 0]
        for part in (here, here[self._stems[here]]):
            # Where two plants claim a cell, NumPy does not promise which is written last.
            places, first = np.unique(self._cells[part], return_index=True)
            cells[places] = self._ids[part[first]]


@cache
def _shape(name: str, variant: int, rules: Rules) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Its cells from its root, as offsets in a region, and their blocks."""
    dice = random.Random(f"{name} {variant}")
    if name in _HATS:
        blocks = _huge_fungus(name, 5 + variant * 3 // 2, dice)
    elif name == "glowstone":
        spread = product(range(-2, 3), range(-4, 1), range(-2, 3))
        blocks = {(x, y, z): name for x, y, z in spread if abs(x) + abs(z) - y * 0.6 < dice.uniform(1.5, 3.5)}
    elif name == "twisting_vines":
        blocks = {(0, y, 0): f"{name}_plant" for y in range(variant)} | {(0, variant, 0): name}
    elif name == "bone_block":
        blocks = {(0, y, 0): name for y in range(variant + 2)}
    else:
        blocks = {(0, 0, 0): name}
    offsets = [(y << 12) + (z << 6) + x for x, y, z in blocks]
    return np.array(offsets), np.array([rules.blocks[block].id for block in blocks.values()])


def _huge_fungus(stem: str, height: int, dice: random.Random) -> dict[tuple[int, int, int], str]:
    blocks = {}
    for y in range(height - 2, height + 1):
        radius = 1 if y == height else 2
        for x, z in product(range(-radius, radius + 1), repeat=2):
            rim = max(abs(x), abs(z)) == radius
            if y > height - 2 or rim:
                blocks[x, y, z] = "shroomlight" if dice.random() < (0.02 if rim else 0.15) else _HATS[stem]
            if y == height - 2 and rim and stem == "crimson_stem" and dice.random() < 0.12:
                blocks |= {(x, y - 1, z): "weeping_vines_plant", (x, y - 2, z): "weeping_vines"}
    return blocks | {(0, y, 0): stem for y in range(height)}
