"""Veins of ore and blobs of stone, dirt and gravel, at the heights and rates in the rules."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Deposit, Rules
from minebrain.sim.terrain.base import LAYERS, MIN_Y, REGION
from minebrain.sim.terrain.noise import rolls

_LUCK = rolls(4096, 0) / 65536  # by cell: against it, ore that touches a cave is discarded
_SCATTERED = ("ancient_debris",)
_SCATTERINGS = 1200  # with only a few, their mean size would not be vanilla's


class Deposits:
    """Every attempt at a vein that is made in a region, as arrays."""

    def __init__(self, rules: Rules, kinds: Iterable[Deposit], biomes: Sequence[str]) -> None:
        # The largest go first, so that a blob of granite does not bury a diamond.
        self.kinds = sorted(kinds, key=lambda deposit: -deposit.size)
        self.ids = [rules.blocks[deposit.block].id for deposit in self.kinds]
        attempts = np.array([deposit.attempts_per_chunk * (REGION // 16) ** 2 for deposit in self.kinds])
        tries = np.ceil(attempts).astype(np.intp)
        self.kind = np.repeat(np.arange(len(self.kinds)), tries)
        self.odds = (attempts / tries * 65536)[self.kind]
        self.lowest = np.array([deposit.min_y for deposit in self.kinds])[self.kind]
        self.span = np.array([deposit.max_y - deposit.min_y + 1 for deposit in self.kinds])[self.kind]
        self.triangular = np.array([deposit.triangular for deposit in self.kinds])[self.kind]
        self.allowed = np.array([[not kind.biomes or biome in kind.biomes for biome in biomes] for kind in self.kinds])


class Veins:
    """One region's veins. Each is kept inside one section, so that a section is made without its neighbours."""

    def __init__(self, deposits: Deposits, height: NDArray[Any], biome: NDArray[Any], key: tuple[int, ...]) -> None:
        """By column: the top of the rock, and the index of the biome."""
        self._deposits = deposits
        first, second, place, luck = rolls(4 * len(deposits.kind), *key, 5).astype(np.intp).reshape(4, -1)
        y = deposits.lowest + ((first + np.where(deposits.triangular, second, first)) * deposits.span >> 17)
        column = place & 4095
        made = np.flatnonzero((y >= MIN_Y) & (y <= height.take(column)) & (luck < deposits.odds))
        made = made[deposits.allowed[deposits.kind[made], biome.take(column[made])]]
        y, z, x = y[made], column[made] >> 6, column[made] & 63
        self._slots = (y - MIN_Y >> 4) * 16 + (z >> 4) * 4 + (x >> 4)
        self._table = np.stack([deposits.kind[made], luck[made], y & 15, z & 15, x & 15], axis=1)

    def slots_with(self, block: int) -> NDArray[np.intp]:
        """The sections with a vein of the block, each as `(layer * 4 + z) * 4 + x`."""
        wanted = np.array(self._deposits.ids) == block
        slots: NDArray[np.intp] = self._slots[wanted[self._table[:, 0]]]
        return slots

    def lay(self, rock: NDArray[np.uint16], x: int, y: int, z: int, exposed: NDArray[np.bool_] | None) -> None:
        """Write a section's veins into its flattened cells. `exposed` marks those that touch a cave."""
        slot = (y - LAYERS.start) * 16 + (z & 3) * 4 + (x & 3)
        for kind, luck, at_y, at_z, at_x in self._table[self._slots == slot].tolist():
            deposit = self._deposits.kinds[kind]
            if deposit.block in _SCATTERED:
                cells, (ys, zs, xs) = _scattering(deposit.size, luck % _SCATTERINGS)
            else:
                cells, (ys, zs, xs) = _shape(deposit.size, luck % (32 if deposit.size < 20 else 6))
            corner = ys[at_y] << 8 | zs[at_z] << 4 | xs[at_x]
            if exposed is not None and deposit.discard_on_air:
                cells = cells[exposed[corner:][cells] * _LUCK[corner:][cells] <= 1 - deposit.discard_on_air]
            rock[corner:][cells] = self._deposits.ids[kind]


def _starts(extent: int) -> list[int]:
    """For each place of its middle, where a vein so long must start to stay in the section."""
    return [min(max(middle - extent // 2, 0), 16 - extent) for middle in range(16)]


@cache
def _shape(size: int, variant: int) -> tuple[NDArray[np.intp], list[list[int]]]:
    """A vein as vanilla forms it, from balls along a line: its cells in a section's corner, and its `_starts`."""
    dice = random.Random(size * 100 + variant)
    angle, half = dice.random() * math.pi, size / 8
    dz, dx = math.cos(angle) * half, math.sin(angle) * half
    start, end = np.array([dice.randrange(3) - 2, dz, dx]), np.array([dice.randrange(3) - 2, -dz, -dx])
    bound = size // 5 + 4
    axis = np.arange(-bound, bound) + 0.5
    inside = np.zeros((len(axis),) * 3, bool)
    for step in range(size):
        radius = ((math.sin(math.pi * step / size) + 1) * dice.random() * size / 16 + 1) / 2
        y, z, x = (axis - (start + (end - start) * step / size)[:, None]) ** 2
        rows = y < radius * radius
        inside[rows] |= (y[rows, None] + z)[:, :, None] + x < radius * radius
    cells = np.argwhere(inside)
    cells = (cells - cells.min(axis=0, initial=len(axis))) % 16
    return cells @ (256, 16, 1), [_starts(last + 1) for last in cells.max(axis=0, initial=0).tolist()]


@cache
def _scattering(size: int, variant: int) -> tuple[NDArray[np.intp], list[list[int]]]:
    """From none to `size` single blocks, each a little farther from the first, or on it."""
    dice = random.Random(variant)
    spots = [[round(dice.triangular(-far, far)) + size for _ in "yzx"] for far in range(variant % (size + 1))]
    return np.array(spots, np.intp).reshape(-1, 3) @ (256, 16, 1), [_starts(2 * size + 1)] * 3
