"""Seeded randomness that comes out the same on every machine and with every NumPy."""

import hashlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.sim.terrain.base import REGION

Field = NDArray[np.float32]

_PERIOD = 128
_MARGIN = 16  # enough lattice points for a region at the shortest wavelength


def rolls(count: int, *key: int) -> NDArray[np.uint16]:
    """Even draws from 0 to 65535. A hash is quicker to start than a generator, and no release will change it."""
    return np.frombuffer(hashlib.shake_128(repr(key).encode()).digest(2 * count), "<u2")


class Noise:
    """Smooth value noise from -1 to 1, a region at a time. Each wavelength is an independent field."""

    def __init__(self, seed: int) -> None:
        lattice = (rolls(_PERIOD**2, seed) >> 8).astype(np.float32).reshape(_PERIOD, _PERIOD) - 127.5
        self._lattice = np.pad(lattice / 128, (0, _MARGIN), mode="wrap")

    def field(self, wavelength: int, region_x: int, region_z: int) -> Field:
        """Indexed [z, x]."""
        x, across = _weights(wavelength, region_x)
        z, along = _weights(wavelength, region_z)
        field: Field = along.T.dot(self._lattice[z : z + len(along), x : x + len(across)].dot(across))
        return field


@lru_cache(maxsize=1024)
def _weights(wavelength: int, region: int) -> tuple[int, Field]:
    """The first lattice point under a region, and each point's share in each of its rows."""
    cell, rest = np.divmod(np.arange(REGION) + region * REGION + wavelength**2 + wavelength // 3, wavelength)
    t = rest / wavelength
    # In 256ths every sum of products is exact, in whatever order a machine's BLAS adds them.
    share = np.round(t * t * (3 - 2 * t) * 256) / 256
    weights = np.zeros((cell[-1] - cell[0] + 2, REGION), np.float32)
    weights[cell - cell[0], np.arange(REGION)] = 1 - share
    weights[cell - cell[0] + 1, np.arange(REGION)] = share
    return int(cell[0]) % _PERIOD, weights
