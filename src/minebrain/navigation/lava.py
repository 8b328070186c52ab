"""Where one blow or slip would be deadly."""

from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.world import Blocks, Pos
from minebrain.world.collision import SAFE_FALL

BRINK = 8.0  # ticks that a path is charged for each such cell, where the sea is lava


def has_lava_sea(blocks: Blocks) -> bool:
    return blocks.facts.sea == "lava"


def is_brink(terrain: NavGrid, feet: int) -> bool:
    """Whether a step to some side ends in lava, or in a fall that hurts."""
    for side in SIDES:
        cell = feet + side
        for _ in range(SAFE_FALL + 2):
            if terrain[cell].lava:
                return True
            if terrain[cell].water or not terrain[cell].free:
                break
            cell -= UP
        else:
            return True
    return False


def is_at_brink(blocks: Blocks, feet: Pos) -> bool:
    terrain = NavGrid(blocks, feet)
    return is_brink(terrain, terrain.cell(feet))
