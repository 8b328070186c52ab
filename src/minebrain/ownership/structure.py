"""A building, a pen or a field, as a whole."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from minebrain.world import Pos

StructureKind = Literal["building", "pen", "field"]


@dataclass(frozen=True, eq=False)
class BuiltStructure:
    kind: StructureKind
    inside: frozenset[Pos]  # a building's air; where feet stand in a pen; where the crops of a field grow
    entrances: frozenset[Pos] = frozenset()  # gates, hatches and the lower halves of doors
    whole: bool = True  # false where the search was cut short, so that there is more of it

    @cached_property
    def low(self) -> Pos:
        """The lowest corner of the box about `inside`. Walls and fences stand just outside it."""
        return Pos(*map(min, zip(*self.inside, strict=True)))

    @cached_property
    def high(self) -> Pos:
        return Pos(*map(max, zip(*self.inside, strict=True)))

    @cached_property
    def columns(self) -> dict[tuple[int, int], tuple[int, int]]:
        """By x and z, the lowest and the highest y of `inside`."""
        spans: dict[tuple[int, int], tuple[int, int]] = {}
        for x, y, z in self.inside:
            low, high = spans.get((x, z), (y, y))
            spans[x, z] = min(low, y), max(high, y)
        return spans
