"""A quick view of the blocks about one spot, as they matter to a body. It is good until the next poll.

A cell is one integer, so that a neighbour is an addition away: `cell + UP`.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Block, Rules
from minebrain.rules.knowledge import BLOCKS, OVERWORLD
from minebrain.world import Blocks, Pos

EAST, SOUTH, UP = 1, 1 << 10, 1 << 20
SIDES = (EAST, -EAST, SOUTH, -SOUTH)
AROUND = (*SIDES, UP, -UP)
_HALF = 512
_IN_SECTION = 15 * (EAST + SOUTH + UP)
RING_SAMPLES = 24
A_LEAP = 2  # blocks


@dataclass(frozen=True, slots=True)
class Voxel:
    """What fills a cell."""

    block: Block | None = None  # None where nothing is loaded
    free: bool = False  # a body can be in it unharmed: air, plants, water, ladders
    floor: bool = False  # it can be stood on
    cube: bool = True
    water: bool = False
    lava: bool = False
    ladder: bool = False
    door: bool = False  # or a gate, which opens by hand
    falls: bool = False
    crafted: bool = False
    ground: bool = False  # it is part of the land or the sea, as trees and buildings are not


UNLOADED = Voxel()


def _voxel(block: Block) -> Voxel:
    name = block.name
    harmful, water, ladder = name in BLOCKS.harmful, name in BLOCKS.watery, name == "ladder"
    plant = name in BLOCKS.trees
    return Voxel(
        block,
        free=not harmful and (not block.solid or ladder or name.endswith("_carpet")),
        floor=not harmful and block.solid and (block.full_cube or name in BLOCKS.low_floors),
        cube=block.full_cube,
        water=water,
        lava=name == "lava",
        ladder=ladder,
        door=name.endswith(("_door", "_fence_gate")) and name != "iron_door",
        falls=block.falls,
        crafted=not (block.natural or block.replaceable),
        ground=water or (block.natural and block.full_cube and not plant),
    )


@lru_cache(maxsize=4)
def _tables(rules: Rules) -> tuple[Mapping[int, Voxel], NDArray[np.bool_]]:
    voxels = [_voxel(block) for block in rules.blocks_by_id]
    ground = rules.states.mask(block for block in rules.blocks_by_id if voxels[block.id].ground)
    return rules.states.table(lambda state: voxels[state.block.id]), np.frombuffer(ground, bool)


class NavGrid(dict[int, Voxel]):
    """The voxel in each cell within 500 blocks of `centre`, read when it is first asked for."""

    def __init__(self, blocks: Blocks, centre: Pos) -> None:
        self.blocks = blocks
        self.origin = Pos((centre.x & ~15) - _HALF, (centre.y & ~15) - _HALF, (centre.z & ~15) - _HALF)
        self._voxels = _tables(blocks.rules)[0]
        self._sections: dict[int, memoryview | None] = {}

    def cell(self, at: Pos) -> int:
        x, y, z = self.origin
        return (at[0] - x) + ((at[2] - z) << 10) + ((at[1] - y) << 20)

    def pos(self, cell: int) -> Pos:
        x, y, z = self.origin
        return Pos(x + (cell & 1023), y + (cell >> 20), z + (cell >> 10 & 1023))

    def __missing__(self, cell: int) -> Voxel:
        corner = cell & ~_IN_SECTION
        try:
            ids = self._sections[corner]
        except KeyError:
            x, y, z = self.pos(corner)
            section = self.blocks.section((x >> 4, y >> 4, z >> 4))
            ids = self._sections[corner] = None if section is None else section.reshape(-1).data
        voxel = UNLOADED if ids is None else self._voxels[ids[cell & 15 | cell >> 6 & 240 | cell >> 12 & 3840]]
        self[cell] = voxel
        return voxel

    def holds_up(self, cell: int) -> bool:
        """Whether a body with its feet in the cell stays there."""
        return self[cell - UP].floor or self[cell].water or self[cell].ladder

    def open_to_air(self, cell: int) -> bool:
        return any(not self[cell + side].cube for side in AROUND)

    def danger(self, cell: int) -> str | None:
        """What breaking the block would let in, also once the sand or gravel on it has come down."""
        for side in (*SIDES, UP):
            beside = self[cell + side]
            if beside.lava or beside.water or beside.block is None:
                return "lava" if beside.lava else "water" if beside.water else "whatever lies in the unloaded chunk"
        return self.danger(cell + UP) if self[cell + UP].falls else None


def surface_height(blocks: Blocks, x: int, z: int) -> int:
    """The height of the feet of one who stands on the land or the sea here."""
    ground = _tables(blocks.rules)[1]

    def top(level: int) -> int | None:
        section = blocks.section((x >> 4, level, z >> 4))
        if section is None or (index := ground.take(section[:, z & 15, x & 15]).tobytes().rfind(1)) < 0:
            return None
        return level * 16 + index + 1

    level = OVERWORLD.sea_level >> 4
    height = top(level)
    while (higher := top(level + 1)) is not None:
        level, height = level + 1, higher
    while height is None and level > blocks.min_y >> 4:
        level -= 1
        height = top(level)
    return OVERWORLD.sea_level + 1 if height is None else height


def in_mid_air(blocks: Blocks, at: Pos) -> bool:
    """Well above the land, with nothing to stand on."""
    terrain = NavGrid(blocks, at)
    cell = terrain.cell(at)
    return terrain[cell].free and not terrain.holds_up(cell) and at.y > surface_height(blocks, at.x, at.z) + A_LEAP


def nearest_land(blocks: Blocks, here: Pos, radius: int) -> Pos | None:
    """About the nearest cell on the surface that is not water, from rings of samples."""
    far = 0
    while far <= radius:
        for step in range(RING_SAMPLES if far else 1):
            angle = step * math.tau / RING_SAMPLES
            x, z = here.x + round(far * math.cos(angle)), here.z + round(far * math.sin(angle))
            feet = Pos(x, surface_height(blocks, x, z), z)
            if (ground := blocks.at(feet.offset(y=-1))) and ground.full_cube:
                return feet
        far += 1 + far // 8
    return None
