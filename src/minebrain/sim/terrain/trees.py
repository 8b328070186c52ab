"""The shapes of trees, and of all else that stands about as they do: huge mushrooms, ice and coral."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from minebrain.rules.knowledge import LANDSCAPE
from minebrain.rules.knowledge.landscape import TreeKind, block_of
from minebrain.sim.terrain.base import REGION
from minebrain.world import AHEAD

Cells = NDArray[np.intp]  # each is (y * REGION + z) * REGION + x, within a region
Spot = tuple[int, int, int]

LAYER = REGION * REGION
VARIANTS = 6
_BEHIND = {"north": "south", "south": "north", "east": "west", "west": "east"}


def reach(kind: TreeKind) -> int:
    """How far from its foot it spreads."""
    return max(*kind.crown, 1) + kind.lean + kind.girth - 1


@cache
def shapes(name: str) -> dict[str, tuple[Cells, NDArray[np.bool_]]]:
    """By block: the cells of each variant, counted from its foot and padded to one length, and which are real."""
    variants = [_grow(name, variant) for variant in range(VARIANTS)]
    shapes = {}
    for block in dict.fromkeys(block for variant in variants for block in variant):
        rows = [[y * LAYER + z * REGION + x for x, y, z in variant.get(block, ())] for variant in variants]
        most = max(map(len, rows))
        real = np.arange(most) < np.array([len(row) for row in rows])[:, None]
        shapes[block] = np.array([row + [0] * (most - len(row)) for row in rows], np.intp), real
    return shapes


def nest_of(name: str, variant: int) -> int:
    """A bee nest hangs on the south of the trunk, under the leaves."""
    kind = LANDSCAPE.trees[name]
    height = max(kind.height + variant % 3 - len(kind.crown), 1)
    return height * LAYER + kind.girth * REGION


def _grow(name: str, variant: int) -> dict[str, list[Spot]]:
    kind, dice = LANDSCAPE.trees[name], random.Random(f"{name} {variant}")
    height = kind.height + (variant % 3 if kind.height > 1 else 0)
    way = list(AHEAD.values())[variant % 4]
    trunk = [
        (x + way.x * (bent := max(y - height + kind.lean + 1, 0)), y, z + way.z * bent)
        for y, x, z in product(range(height), range(kind.girth), range(kind.girth))
    ]
    crown = list(_crown(kind, way.x * kind.lean, height, way.z * kind.lean))
    cells = {cell: kind.blossom if kind.blossom and dice.random() < 0.25 else kind.leaves for cell in crown}
    cells |= dict.fromkeys(trunk, kind.log)
    if kind.heart:
        cells[0, height // 2, 0] = kind.heart
    for (y, root), side in product(enumerate(kind.roots), AHEAD.values()):
        cells[side.x, y, side.z] = root
    extras = [
        ((x + side.x, y, z + side.z), kind.on_trunk, _BEHIND[facing])
        for (x, y, z), (facing, side) in product(trunk, AHEAD.items())
    ]
    extras += [((x, y - 1, z), kind.hanging, "") for x, y, z in crown]
    extras += [((x, y + 1, z), kind.on_top, "") for x, y, z in crown]
    for cell, chances, towards in extras:
        if cell not in cells and (block := _one_of(chances, dice.random())):
            cells[cell] = _turned(block, towards) if towards else block
    blocks = defaultdict(list)
    for cell, block in cells.items():
        blocks[block].append(cell)
    return blocks


def _crown(kind: TreeKind, middle_x: int, top: int, middle_z: int) -> Iterator[Spot]:
    for down, radius in enumerate(kind.crown):
        for x, z in product(range(-radius, radius + kind.girth), repeat=2):
            away = max(-x, x - kind.girth + 1, 0) + max(-z, z - kind.girth + 1, 0)
            if radius == 0 or away < min(2 * radius, radius + 2):
                yield middle_x + x, top - down, middle_z + z


def _one_of(chances: Mapping[str, float], roll: float) -> str | None:
    for block, chance in chances.items():
        if (roll := roll - chance) < 0:
            return block
    return None


def _turned(block: str, towards: str) -> str:
    """A vine names the side that it clings to, and a pod faces its log."""
    name = block_of(block)
    return f"{name}[{towards}=true]" if name == block else f"{block[:-1]},facing={towards}]"
