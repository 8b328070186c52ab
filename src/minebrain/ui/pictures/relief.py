"""The land from above, a pixel for each block, lit from the north-west."""

import numpy as np
from numpy.typing import NDArray

from minebrain.ui.pictures.land import TILE, RecordedLand
from minebrain.ui.pictures.palette import UNSEEN
from minebrain.ui.pictures.png import Pixels

RIM = 3  # blocks of the neighbouring tiles, whose shadows fall on this one
CANOPY = 0.82  # of the colour of leaves, so that woods stand out from grass
DEEP = 9  # blocks of water, through which the bed no longer shows


def tile(land: RecordedLand, dimension: str, tile_x: int, tile_z: int, at: int) -> Pixels:
    x, z, chunks = tile_x * TILE, tile_z * TILE, range(-1, TILE // 16)
    layers = {y for dx in chunks for dz in chunks for y in land.layers(dimension, (x >> 4) + dx, (z >> 4) + dz)} or {0}
    box = (x - RIM, min(layers) * 16, z - RIM), (x + TILE - 1, max(layers) * 16 + 16, z + TILE - 1)
    grid, palette = land.blocks(dimension, box, at), land.palette
    wet = palette.where(grid, lambda model: model.form == "liquid")
    shown = palette.where(grid, lambda model: model.form not in ("nothing", "liquid", "plant") or model.is_crop)
    shown &= grid != UNSEEN
    if dimension == "the_nether":  # under its roof
        shown[:-1] &= ~shown[1:] & (grid[1:] != UNSEEN)
    floor, surface = (len(grid) - 1 - cells[::-1].argmax(axis=0) for cells in (shown, shown | wet))
    colours = np.array(
        [np.multiply(model.look.top, CANOPY if model.look.grain == "foliage" else 1) for model in palette.models], float
    )
    bed, top = (colours[np.take_along_axis(grid, level[None], 0)[0]] for level in (floor, surface))
    depth = np.where(shown.any(axis=0), surface - floor, DEEP)[..., None]
    murk = np.where(depth > 0, np.minimum(0.55 + 0.45 * depth / DEEP, 1), 0)
    known = (shown | wet).max(axis=0)

    heights = np.where(known, surface, np.nan)
    own: NDArray[np.floating] = heights[RIM:, RIM:]

    def above(dz: int, dx: int) -> NDArray[np.floating]:
        rise: NDArray[np.floating] = np.nan_to_num(
            own - heights[RIM - dz : RIM - dz + TILE, RIM - dx : RIM - dx + TILE]
        )
        return rise

    slope = np.clip(above(1, 0), -2, 2) + np.clip(above(0, 1), -2, 2)
    shadow = np.max([-above(step, step) > step for step in range(1, RIM + 1)], axis=0)
    grain = np.random.default_rng(0).uniform(-0.018, 0.018, (TILE, TILE))
    altitude = np.clip((np.nan_to_num(own) + box[0][1] - 66) / 220, -0.08, 0.16)
    light = 1 + 0.055 * slope - 0.14 * shadow + altitude + grain
    colour = (bed * (1 - murk) + top * murk * (1 - np.minimum(depth, 24) / 80))[RIM:, RIM:] * light[..., None]
    return np.dstack([colour.clip(0, 255), known[RIM:, RIM:] * 255]).astype(np.uint8)
