"""Tunnels where two noises are both near zero, and caverns where a third is high."""

import math
from itertools import product
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.sim.terrain.base import LAYERS
from minebrain.sim.terrain.noise import Field, rolls

LAVA_LEVEL = -55  # caves are full of lava up to here

_CAVE_LAYERS = 12  # no cave lies above these sections
_PERIODS = (29, 31, 37)  # in sections; having no common factor, the three together do not repeat for 500 km
_BORE, _CAVERN = 7, 50
_ALONG = [(cell + 0.5) / 16 for cell in range(16)]
_SHARES = np.array([_ALONG[::-1], _ALONG], np.float32)
# Each corner's share in each cell of a section. With whole numbers at the corners, the products are exact.
_BLEND = np.einsum("ay,bz,cx->abcyzx", _SHARES, _SHARES, _SHARES).reshape(8, 4096)


class Caves:
    def __init__(self, seed: int) -> None:
        noises = [_smooth_noise(seed, period) for period in _PERIODS]
        # Caverns grow rare towards the surface.
        noises[2] -= np.maximum(np.arange(_CAVE_LAYERS + 1) - 5, 0).astype(np.float32)[:, None, None] * 20
        self._noises = [
            (noise.ravel().data, period, _cube(period + 1)) for noise, period in zip(noises, _PERIODS, strict=True)
        ]

    def hollow(self, x: int, y: int, z: int) -> NDArray[np.bool_] | None:
        """Which cells of a section are cave, or None if none can be."""
        if (corners := self.corners(x, y, z)) is None:
            return None
        hollow: NDArray[np.bool_] = _is_hollow(*np.array(corners, np.float32).dot(_BLEND))
        return hollow.reshape(16, 16, 16) if hollow.any() else None

    def lowest_in(self, x: int, layer: int, z: int) -> int | None:
        """The y of a column's lowest cave cell within one section."""
        if (corners := self.corners(x >> 4, layer, z >> 4)) is None:
            return None
        # The same sums as in `hollow`. For one column, NumPy takes longer to start than Python to finish.
        east, south = _ALONG[x & 15], _ALONG[z & 15]
        a, a_top, b, b_top, c, c_top = [
            (nw + (ne - nw) * east) * (1 - south) + (sw + (se - sw) * east) * south
            for noise in corners
            for nw, ne, sw, se in (noise[:4], noise[4:])
        ]
        for y, up in enumerate(_ALONG):
            if _is_hollow(a + (a_top - a) * up, b + (b_top - b) * up, c + (c_top - c) * up):
                return layer * 16 + y
        return None

    def corners(self, x: int, y: int, z: int) -> list[tuple[float, ...]] | None:
        """The noises at a section's corners, which bound them within it. None where that rules out a cave."""
        layer = y - LAYERS.start
        if layer >= _CAVE_LAYERS:
            return None
        first, second, third = corners = [
            cube(noise[(layer * (period + 1) + z % period) * (period + 1) + x % period :])
            for noise, period, cube in self._noises
        ]
        tunnel = min(first) < _BORE and max(first) > -_BORE and min(second) < _BORE and max(second) > -_BORE
        return corners if tunnel or max(third) > _CAVERN else None


def _is_hollow(first: Any, second: Any, third: Any) -> Any:
    """Of three numbers, or three arrays."""
    return (first * first + second * second < _BORE * _BORE) | (third > _CAVERN)


def touching(box: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """These cells and those that share a face with one, flattened. At the box's edges a few more are named."""
    cells = box.ravel()
    near = cells.copy()
    for stride in (1, box.shape[2], box.shape[1] * box.shape[2]):
        near[stride:] |= cells[:-stride]
        near[:-stride] |= cells[stride:]
    return near


def _cube(side: int) -> "itemgetter[tuple[int, ...]]":
    """Picks a cell's eight corners out of a flattened lattice that begins at the first of them."""
    return itemgetter(*((y * side + z) * side + x for y, z, x in product((0, 1), repeat=3)))


def _smooth_noise(seed: int, period: int) -> Field:
    """Whole numbers at the corners of sections, indexed [y, z, x], with a deviation of about 50."""
    shape = (_CAVE_LAYERS + 1, period, period)
    noise = (rolls(math.prod(shape), seed, period) >> 8).astype(np.float32).reshape(shape) - 127.5
    for axis in (1, 2):
        noise = noise + np.roll(noise, 1, axis)
    return np.pad(np.round(noise / 3), ((0, 0), (0, 1), (0, 1)), mode="wrap")
