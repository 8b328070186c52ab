"""What the solver assumes about the overworld until it is told what is near."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from minebrain.rules import Rules

SURFACE_Y = 64
UNDERGROUND_Y = 48  # below this, going up for wood is a trip of its own

# Found in most landscapes. Of two sources that are equally good, the earlier is chosen.
COMMON_SOURCES = (
    *("oak_log", "birch_log", "spruce_log", "oak_leaves", "birch_leaves", "spruce_leaves"),
    *("dirt", "grass_block", "sand", "gravel", "clay", "water", "lava", "wheat"),
    *("stone", "granite", "diorite", "andesite", "deepslate", "tuff", "sandstone", "obsidian"),
    *("coal_ore", "iron_ore", "copper_ore", "gold_ore", "redstone_ore", "lapis_ore", "diamond_ore"),
    *("sugar_cane", "cactus", "pumpkin", "dandelion", "poppy", "cornflower", "short_grass", "grass"),
    *("cow", "pig", "sheep", "chicken", "spider", "zombie", "skeleton", "creeper"),
)
# The rest are somebody's, or too dangerous.
HUNTED = frozenset(
    {
        *("cow", "pig", "sheep", "chicken", "rabbit", "mooshroom", "squid", "glow_squid"),
        *("cod", "salmon", "pufferfish", "tropical_fish"),
        *("spider", "zombie", "skeleton", "creeper", "husk", "stray", "slime", "enderman", "phantom"),
    }
)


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


_BEDROCK, _SKY = -64, 320
_EVERYWHERE = 1000
_OUTCROP = Seam(8, _SKY, 4, _EVERYWHERE)
_SEAMS = {
    **dict.fromkeys(("granite", "diorite", "andesite"), Seam(4, 52, 15, 30)),
    "coal_ore": Seam(16, 50, 15, 8),
    "copper_ore": Seam(8, 46, 15, 6),
    "iron_ore": Seam(-24, 32, 20, 4),
    "lapis_ore": Seam(-40, 10, 35, 4),
    "deepslate": Seam(_BEDROCK, -4, 4, _EVERYWHERE),
    "tuff": Seam(_BEDROCK, -6, 15, 30),
    "gold_ore": Seam(-56, -10, 30, 3),
    "redstone_ore": Seam(_BEDROCK, -20, 25, 4),
    "diamond_ore": Seam(_BEDROCK, -45, 35, 2),
    "obsidian": Seam(_BEDROCK, -54, 60, 8),
    "emerald_ore": Seam(60, _SKY, 35, 1),
}


def seam_of(rules: Rules, block: str) -> Seam | None:
    """None for what is gathered on the surface, without a pickaxe."""
    needs_pickaxe = any(tool.endswith("_pickaxe") for tool in rules.blocks[block].harvest_tools)
    return _SEAMS.get(block, _OUTCROP) if needs_pickaxe else None


def distance_to(source: str, near: Mapping[str, float]) -> float | None:
    names = (source, f"deepslate_{source}") if source.endswith("_ore") else (source,)
    return min((near[name] for name in names if name in near), default=None)


def without_buried(near: Mapping[str, float]) -> dict[str, float]:
    """What is still near after a long climb or descent."""
    return {name: distance for name, distance in near.items() if not name.endswith(("_ore", "stone", *_SEAMS))}
