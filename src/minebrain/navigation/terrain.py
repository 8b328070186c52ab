"""A quick view of the blocks about one spot, as they matter to a body. It is good until the next poll.

A cell is one integer, so that a neighbour is an addition away: `cell + UP`.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Block, BlockState, Rules
from minebrain.rules.knowledge import BLOCKS, FARMING, OVERWORLD
from minebrain.rules.states import CUBE
from minebrain.world import Blocks, Pos
from minebrain.world.geometry import KNEE

EAST, SOUTH, UP = 1, 1 << 10, 1 << 20
SIDES = (EAST, -EAST, SOUTH, -SOUTH)
AROUND = (*SIDES, UP, -UP)
_HALF = 512
_IN_SECTION = 15 * (EAST + SOUTH + UP)
RING_SAMPLES = 24
A_LEAP = 2  # blocks
CAVERN = 4  # blocks of headroom: anything lower is a tunnel

BROAD = 0.75  # a block that is narrower, such as a pane or a flower pot, is not walked on
THIN = 0.2  # on a carpet or shallow snow, a body still fits into two cells


@dataclass(frozen=True, slots=True, eq=False)
class Voxel:
    """What fills a cell."""

    block: Block | None = None  # None where nothing is loaded
    free: bool = False  # a body can be in it unharmed: air, plants, water, ladders, a carpet
    floor: bool = False  # it can be stood on, with the feet in the cell above
    low: bool = False  # it can be stood on, with the feet in its own cell: a slab, a carpet, deep snow
    passable: bool = False  # a path may lead through it without digging, though a door may need opening
    cube: bool = True
    plain: bool = True  # it is a whole cube or no obstacle at all, so its shape needs no closer look
    water: bool = False  # also in a waterlogged block
    lava: bool = False
    ladder: bool = False  # or anything else that is climbed
    door: bool = False  # or a gate
    hinged: bool = False  # a door, a gate or a trapdoor
    locked: bool = False  # a shut door that only a switch opens
    replaceable: bool = False
    tilled: bool = False
    melts: bool = False
    falls: bool = False
    crafted: bool = False
    ground: bool = False  # it is part of the land or the sea, as trees and buildings are not


UNLOADED = Voxel()
DUG = Voxel(free=True, passable=True, cube=False, replaceable=True)


def _voxel(state: BlockState) -> Voxel:
    block, name, top = state.block, state.block.name, state.top
    hinged, by_hand = name in BLOCKS.hinged, name in BLOCKS.hand_hinged
    firm = _is_platform(state) and not (state.harmful or name in BLOCKS.unsteady)
    low = firm and top < KNEE
    hollow = not state.harmful and (top == 0 or not state.barriers)
    locked = name in BLOCKS.doors and not by_hand and state.properties["open"] != "true"
    return Voxel(
        block,
        free=not hinged and (hollow or (low and top < THIN and not block.solid)),
        floor=firm and not low,
        low=low,
        passable=by_hand or (hollow and not locked),
        cube=block.full_cube,
        plain=state.boxes == CUBE or not (state.boxes or hinged or state.climbable),
        water=state.fluid == "water",
        lava=state.fluid == "lava",
        ladder=state.climbable,
        door=name in BLOCKS.doors,
        hinged=hinged,
        locked=locked,
        replaceable=state.replaceable,
        tilled=name == FARMING.farmland,
        melts=name in BLOCKS.melting,
        falls=block.falls,
        crafted=not (block.natural or block.replaceable),
        ground=_is_ground(block),
    )


def _is_platform(state: BlockState) -> bool:
    """Broad, with no rim and no higher than a block."""
    if not 0 < state.top <= 1:
        return False
    x0, _, z0, x1, y1, z1 = zip(*state.boxes, strict=True)
    breadth: float = min(max(x1) - min(x0), max(z1) - min(z0))
    return breadth >= BROAD and max(y1) == state.top


def _is_ground(block: Block) -> bool:
    return block.name in BLOCKS.watery or (block.natural and block.full_cube and block.name not in BLOCKS.trees)


@lru_cache(maxsize=4)
def _tables(rules: Rules) -> tuple[Mapping[int, Voxel], NDArray[np.bool_]]:
    ground = rules.states.mask(filter(_is_ground, rules.blocks_by_id))
    return rules.states.table(_voxel), np.frombuffer(ground, bool)


class NavGrid(dict[int, Voxel]):
    """The voxel in each cell within 500 blocks of `centre`, read when it is first asked for."""

    def __init__(self, blocks: Blocks, centre: Pos) -> None:
        self.blocks, self.state_at = blocks, blocks.state_at
        self.origin = Pos((centre.x & ~15) - _HALF, (centre.y & ~15) - _HALF, (centre.z & ~15) - _HALF)
        self._voxels = _tables(blocks.rules)[0]
        self._sections: dict[int, memoryview | None] = {}
        self._shaped: set[int] = set()  # the cells where a body touches a block that is not plain, of those read
        self.has_shapes = self.has_doors = False  # among the cells read so far

    def cell(self, at: Pos) -> int:
        x, y, z = self.origin
        return (at[0] - x) + ((at[2] - z) << 10) + ((at[1] - y) << 20)

    def pos(self, cell: int) -> Pos:
        return self.origin.offset(cell & 1023, cell >> 20, cell >> 10 & 1023)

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
        if not voxel.plain:
            self._shaped.update((cell + UP, cell, cell - UP, cell - 2 * UP))
            self.has_shapes, self.has_doors = True, self.has_doors or voxel.hinged
        return voxel

    def is_plain(self, start: int, to: int) -> bool:
        """Whether a move that has been priced meets only whole cubes and open cells."""
        east = (to & 1023) - (start & 1023)
        level = to + ((start >> 20) - (to >> 20) << 20)
        return self._shaped.isdisjoint((start, to, level, start + east, level - east))

    def holds_up(self, cell: int) -> bool:
        """Whether a body with its feet in the cell stays there. It slips off the end of a hanging vine."""
        voxel, below = self[cell], self[cell - UP]
        return below.floor or voxel.low or voxel.water or (voxel.ladder and (below.ladder or self[cell - 2 * UP].floor))

    def has_room(self, cell: int) -> bool:
        """Whether a body can stay with its feet in the cell, as it is."""
        feet = self[cell]
        fits = self[cell + UP].free and (feet.free or (feet.low and self[cell + 2 * UP].free))
        return fits and self.holds_up(cell)

    def open_to_air(self, cell: int) -> bool:
        return any(not self[cell + side].cube for side in AROUND)

    def danger(self, cell: int) -> str | None:
        """What breaking the block would let in, also once the sand or gravel on it has come down."""
        voxel = self[cell]
        if voxel.water and not voxel.free and not self[cell + UP].water:
            return "water"
        if voxel.melts and self[cell - UP].floor:
            return "water"
        for side in (*SIDES, UP):
            beside = self[cell + side]
            if beside.lava or beside.water or beside.block is None:
                return "lava" if beside.lava else "water" if beside.water else "whatever lies in the unloaded chunk"
        return self.danger(cell + UP) if self[cell + UP].falls else None


def surface_height(blocks: Blocks, x: int, z: int) -> int:
    """The height of the feet of one who stands on the land or the sea here. Under a roof, on the lowest open floor."""
    ground = _tables(blocks.rules)[1]
    if (roof := blocks.facts.roof) is not None:
        return _cavern_floor(blocks, x, z, roof)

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


def _cavern_floor(blocks: Blocks, x: int, z: int, roof: int) -> int:
    """In a column that is all rock, no height counts as under the surface but those under the sea's."""
    ground, sea, column = _tables(blocks.rules)[1], blocks.facts.sea_level, b""
    for level in range(sea >> 4, (roof >> 4) + 1):
        if (section := blocks.section((x >> 4, level, z >> 4))) is None:
            break
        column += ground.take(section[:, z & 15, x & 15]).tobytes()
        if (index := column.find(bytes(CAVERN), sea & 15)) >= 0:
            return (sea & ~15) + index
    return sea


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
