"""The lie of the land about a spot, and what of it is free to build on."""

import math
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from minebrain.body import Body
from minebrain.body.home import home_of
from minebrain.navigation.protection import off_limits
from minebrain.navigation.terrain import NavGrid, surface_height
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

RADIUS = 24  # of one look for a site
GAP = 2  # blocks left free about whatever is built
MAX_RELIEF = 3  # from the floor to the ground of a site that the bot chooses; more for a long building
# What the work on a site costs, in ticks.
WALK, FILLING, TREE = 6, 40, 60
PULL = 50  # for each block between a site and where it is wanted
BARREN = 10_000  # for a plot of sand or stone

Grid = NDArray[np.float64]


class Ground:
    """It is good until the next poll."""

    def __init__(self, body: Body, centre: Pos) -> None:
        self.body, self.centre = body, centre
        self.terrain = NavGrid(body.blocks, centre)
        self._heights: dict[tuple[int, int], int] = {}

    def height(self, x: int, z: int) -> int:
        if (x, z) not in self._heights:
            self._heights[x, z] = surface_height(self.body.blocks, x, z)
        return self._heights[x, z]

    def is_clear(self, feet: Pos, height: int) -> bool:
        """Whether there is dry ground under the cell, and so much room."""
        terrain = self.terrain
        room = (terrain[terrain.cell(feet.offset(y=rise))].free for rise in range(height))
        return terrain[terrain.cell(feet.offset(y=-1))].floor and all(room)

    def grids(self, reach: int, headroom: int, spaced: bool = True) -> tuple[Grid, Grid, Grid]:
        """By x and z from the north-west corner: the height, whether it is dry and free, and whether it is clear."""
        corner, terrain = self.centre.offset(-reach, 0, -reach), self.terrain
        heights = np.zeros((2 * reach + 1, 2 * reach + 1))
        dry, clear, taken = heights.astype(bool), heights.astype(bool), self._spoken_for()
        for x, z in product(range(2 * reach + 1), repeat=2):
            heights[x, z] = y = self.height(corner.x + x, corner.z + z)
            feet = Pos(corner.x + x, y, corner.z + z)
            dry[x, z], clear[x, z] = self.is_clear(feet, 0), self.is_clear(feet, headroom)
            below, here = (terrain[terrain.cell(at)] for at in (feet.offset(y=-1), feet))
            if below.block and below.block.name in BLOCKS.melting:
                dry[x, z] = not spaced and dry[x, z]
            if below.crafted or here.crafted or (below.block and below.block.name == FARMING.farmland):
                taken.append(Cuboid(feet, feet).grown(GAP if here.block and here.block.solid else 1))
            if off_limits(self.body, feet):
                dry[x, z], heights[x, z] = False, self.body.blocks.max_y  # neither built on nor bridged
        for box in taken if spaced else ():
            xs = slice(max(box.low.x - corner.x, 0), max(box.high.x - corner.x + 1, 0))
            dry[xs, max(box.low.z - corner.z, 0) : max(box.high.z - corner.z + 1, 0)] = False
        return heights, dry.astype(float), clear.astype(float)

    def _spoken_for(self) -> list[Cuboid]:
        """Plots, the ways to their doors, and where players stand or come home to."""
        memory = self.body.memory
        players = [each.position.cell for each in self.body.seen.entities if each.kind == "player"]
        spots = [*players, *filter(None, [home_of(memory)])]
        ways = [step for building in memory.buildings.values() for step in building.site.way]
        plots = [Cuboid(*box).grown(GAP) for box in memory.plots.values()]
        return [*plots, *(Cuboid(at, at) for at in spots), *(Cuboid(at, at).grown(GAP) for at in ways)]

    def best_plot(self, width: int, length: int) -> Cuboid | None:
        """At the height of the feet: the most level one that is close by, on soil if there is any."""
        reach = RADIUS + max(width, length) // 2
        grids = self.grids(reach, 3)
        levels, costs = plots(*(sliding_window_view(grid, (width, length)) for grid in grids))
        corner = self.centre.offset(-reach, 0, -reach)
        xs, zs = np.indices(costs.shape)
        costs = 2 * costs + PULL * np.hypot(xs + width // 2 - reach, zs + length // 2 - reach)
        costs += PULL * np.abs(levels - self.centre.y)
        costs += BARREN * (1 - sliding_window_view(self._soil(corner, grids[0]), (width, length)).mean(axis=(2, 3)))
        x, z = divmod(int(np.argmin(costs)), costs.shape[1])
        if not math.isfinite(costs[x, z]):
            return None
        low = Pos(corner.x + x, int(levels[x, z]), corner.z + z)
        return Cuboid(low, low.offset(width - 1, 0, length - 1))

    def _soil(self, corner: Pos, heights: Grid) -> Grid:
        tops = (Pos(corner.x + x, int(heights[x, z]) - 1, corner.z + z) for x, z in product(*map(range, heights.shape)))
        return np.reshape([float(self.body.blocks.name(at) in FARMING.soils) for at in tops], heights.shape)


def plots(heights: Grid, dry: Grid, clear: Grid) -> tuple[Grid, Grid]:
    """For each plot, its floor's height and the cost of levelling it. The grids are indexed [x, z, across, along]."""
    levels = np.floor(np.median(heights, axis=(2, 3)))
    off = np.abs(heights - levels[:, :, None, None])
    costs = FILLING * off.sum(axis=(2, 3)) + TREE * np.logical_not(clear).sum(axis=(2, 3))
    fit = dry.all(axis=(2, 3)) & (off.max(axis=(2, 3)) <= MAX_RELIEF + max(heights.shape[2:]) // 16)
    return levels, np.where(fit, costs, np.inf)
