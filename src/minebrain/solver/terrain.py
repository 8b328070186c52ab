"""What the solver assumes about the overworld until it is told what is near."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, DIMENSIONS

SURFACE_Y = 64
UNDERGROUND_Y = 48  # below this, going up for wood is a trip of its own


class Seam(NamedTuple):
    """How a block lies underground."""

    low: int  # the levels between which one soon turns up
    high: int
    gap: int  # blocks dug to get from one vein to the next
    vein: int  # blocks in a vein

    def level_from(self, y: int) -> int:
        return min(max(y, self.low), self.high)

    def digs_to_find(self, count: int, y: int, distance: float | None) -> int:
        """The rock in the way of `count` blocks: one dig a level down a shaft, and two a step sideways."""
        shaft, sideways = abs(y - self.level_from(y)), self.gap
        if distance is not None:
            shaft = min(shaft, math.ceil(distance))
            sideways = math.ceil(2 * math.sqrt(max(0, distance**2 - shaft**2)))
            if y >= UNDERGROUND_Y:  # most of the way can be walked
                sideways = min(sideways, self.gap)
        return shaft + sideways + (count - 1) // self.vein * self.gap


_SKY = 320
_EVERYWHERE = 1000
_OUTCROP = Seam(8, _SKY, 4, _EVERYWHERE)
_SEAMS = {
    block: Seam(seam.low, seam.high, seam.gap, seam.vein)
    for facts in DIMENSIONS.values()
    for block, seam in facts.seams.items()
}


def seam_of(rules: Rules, block: str) -> Seam | None:
    """None for what is gathered on the surface, without a pickaxe."""
    tools = rules.blocks[block].harvest_tools if block in rules.blocks else ()
    return _SEAMS.get(rules.variants(block)[0], _OUTCROP) if any(tool.endswith("_pickaxe") for tool in tools) else None


def distance_to(source: str, near: Mapping[str, float]) -> float | None:
    names = (source, f"deepslate_{source}") if source.endswith("_ore") else (source,)
    return min((near[name] for name in names if name in near), default=None)


def without_buried(near: Mapping[str, float]) -> dict[str, float]:
    """What is still near after a long climb or descent."""
    return {name: distance for name, distance in near.items() if name not in BLOCKS.rocks and name not in _SEAMS}
