"""A box of cells."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from minebrain.world.geometry import Pos


@dataclass(frozen=True, slots=True)
class Cuboid:
    """Both corners are part of it."""

    low: Pos
    high: Pos

    @classmethod
    def about(cls, cells: Iterable[Pos]) -> "Cuboid":
        axes = list(zip(*cells, strict=True))
        return cls(Pos(*map(min, axes)), Pos(*map(max, axes)))

    @property
    def middle(self) -> Pos:
        return Pos(*((a + b) // 2 for a, b in zip(self.low, self.high, strict=True)))

    @property
    def volume(self) -> int:
        return math.prod(b - a + 1 for a, b in zip(self.low, self.high, strict=True))

    def grown(self, across: int, up_and_down: int | None = None) -> "Cuboid":
        rise = across if up_and_down is None else up_and_down
        return Cuboid(self.low.offset(-across, -rise, -across), self.high.offset(across, rise, across))

    def gap(self, at: Pos) -> float:
        """From the cell to the nearest of its own; 0 inside."""
        return math.hypot(*(max(a - n, 0, n - b) for n, a, b in zip(at, self.low, self.high, strict=True)))

    def __contains__(self, at: Pos) -> bool:
        low, high = self.low, self.high
        return low.x <= at.x <= high.x and low.y <= at.y <= high.y and low.z <= at.z <= high.z

    def __iter__(self) -> Iterator[Pos]:
        return (Pos(*at) for at in product(*(range(a, b + 1) for a, b in zip(self.low, self.high, strict=True))))

    def __str__(self) -> str:
        return " to ".join(" ".join(map(str, corner)) for corner in dict.fromkeys((self.low, self.high)))
