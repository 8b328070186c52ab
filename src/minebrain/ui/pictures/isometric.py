"""A box of blocks as an isometric picture. Cells are painted from the farthest to the nearest."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minebrain.journal.fields import Cell
from minebrain.rules.looks import Colour
from minebrain.ui.pictures.palette import AIR, BlockPalette, Grid
from minebrain.ui.pictures.png import Pixels
from minebrain.ui.pictures.sprites import SIDES, Setting, block_sprite, figure_sprite

LARGEST_UNIT = 48  # pixels: half the width of a block
CROWN = 2  # blocks from a trunk to its farthest leaves
_FACES = ((0, 0, 1), (1, 0, 0), (0, 1, 0))  # east, top and south, as steps in [y, z, x]

Flags = NDArray[np.bool_]


class Figure(NamedTuple):
    at: Cell  # x, y and z within the box
    colour: Colour
    upright: bool
    pinned: bool = False  # a mark above it shows through whatever hides it


@dataclass(slots=True)
class Diorama:
    palette: BlockPalette
    blocks: Grid
    planned: Grid | None = None  # what is still to be placed, and else air
    cut: Flags | None = None  # [z, x]: where the top layer was cut out of solid ground
    figures: list[Figure] = field(default_factory=list)
    focus: Flags | None = None  # the cells that no tree may hide


def render(scene: Diorama, turns: int = 0, width: int = 1200) -> Pixels:
    """From the south-east, or so many quarter turns further round. It is at most about `width` pixels wide."""
    blocks = np.rot90(scene.blocks, turns, (1, 2))
    if scene.focus is not None:
        blocks = np.where(_trees_before(scene.palette, blocks, np.rot90(scene.focus, turns, (1, 2))), AIR, blocks)
    ghosts = np.zeros_like(blocks) if scene.planned is None else np.rot90(scene.planned, turns, (1, 2))
    height, length, breadth = blocks.shape
    unit = min(max(width // (length + breadth) // 2 * 2, 4), LARGEST_UNIT)
    canvas = _Canvas(blocks.shape, unit)
    grid = np.where(ghosts != AIR, ghosts, blocks)
    cells, settings = _visible(scene, grid, ghosts != AIR, turns)
    models, made = scene.palette.models, {}
    strokes = []
    for (y, z, x), kind, setting in zip(cells.tolist(), grid[tuple(cells.T)].tolist(), settings.tolist(), strict=True):
        if (key := (kind, *setting)) not in made:
            made[key] = _Stamp.of(block_sprite(models[kind], Setting(*setting), turns, unit))
        strokes.append((x + y + z, x, y, z, made[key]))
    figures = [figure._replace(at=_turned(figure.at, scene.blocks.shape, turns)) for figure in scene.figures]
    for (x, y, z), colour, upright, _ in figures:
        for rise, piece in enumerate(("legs", "head") if upright else ("beast",)):
            strokes.append((x + y + rise + z, x, y + rise, z, _Stamp.of(figure_sprite(colour, piece, unit))))
    for _, x, y, z, stamp in sorted(strokes, key=lambda stroke: stroke[0]):
        canvas.paint(x, y, z, stamp)
    for (x, y, z), colour, _, pinned in figures:
        if pinned and y < height:
            canvas.paint(x, y + 2, z, _pin(colour, unit))
    return canvas.cropped()


def _trees_before(palette: BlockPalette, blocks: Grid, focus: Flags) -> Flags:
    """Trees that would hide the focus, and crowns whose trunk is outside the box."""
    before = focus.copy()
    for y in range(1, len(before)):
        before[y, 1:, 1:] |= before[y - 1, :-1, :-1]
    leaves = palette.where(blocks, lambda model: model.look.grain == "foliage")
    trunks = palette.where(blocks, lambda model: model.look.grain == "bark")
    wooded, rim = leaves.max(axis=0, keepdims=True), np.ones_like(leaves[:1])
    rim[:, CROWN:-CROWN, CROWN:-CROWN] = False
    rootless = rim & wooded & ~_spread(trunks, wooded)
    trees: Flags = (_spread(leaves & before, wooded) | rootless) & (leaves | trunks & ~focus)
    return trees


def _spread(cells: Flags, wooded: Flags) -> Flags:
    """Their columns, and the rest of a crown about each."""
    columns: Flags = np.any(cells, axis=0, keepdims=True)
    for _ in range(CROWN):
        columns = np.any([_beside(columns, (0, z, x)) for z in (-1, 0, 1) for x in (-1, 0, 1)], axis=0) & wooded
    return columns


def _visible(scene: Diorama, grid: Grid, ghost: Flags, turns: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The cells that may show, and the fields of each one's `Setting`."""
    where = scene.palette.where
    opaque = where(grid, lambda model: model.is_opaque) & ~ghost
    wet = where(grid, lambda model: model.form == "liquid")
    glass = where(grid, lambda model: model.is_clear and model.form == "cube")
    solid_ghost = ghost & where(grid, lambda model: model.form == "cube")
    faces, exposed = np.zeros(grid.shape, np.intp), np.zeros(grid.shape, bool)
    for bit, step in enumerate(_FACES):
        # Between two cells of water, of glass or of a plan there is no surface.
        within = wet & _beside(wet, step) | glass & _beside(glass, step) | solid_ghost & _beside(solid_ghost, step)
        faces |= ~within << bit
        exposed |= ~within & ~_beside(opaque, step)
    joining = where(grid, lambda model: model.form in ("fence", "pane", "wall"))
    firm = joining | where(grid, lambda model: model.form == "cube" and model.look.grain != "foliage")
    joins = np.zeros(grid.shape, np.intp)
    for bit, (x, z) in enumerate(SIDES):
        drops = opaque & ~_beside(opaque, (0, z, x)) & (bit > 1)
        joins |= (joining & _beside(firm, (0, z, x)) | drops) << bit
    shadow = (opaque | where(grid, lambda model: model.form == "shaped") & ~ghost).copy()
    for y in reversed(range(len(grid) - 1)):  # the sun stands in the picture's upper left
        shadow[y, :, 1:] |= shadow[y + 1, :, :-1]
    shade = _beside(shadow, (1, 0, 0)).astype(np.intp)
    cover = where(grid, lambda model: model.is_cover) & ~ghost
    roofed = _beside(np.logical_or.accumulate(cover[::-1])[::-1], (1, 0, 0)) & ~opaque
    indoors = np.sum([_beside(roofed, step) << bit for bit, step in enumerate(_FACES)], axis=0)
    if scene.cut is not None:
        shade[:] = 0
        shade[-1] = 2 * np.rot90(scene.cut, turns)
    cells = np.argwhere(exposed & where(grid, lambda model: model.form != "nothing"))
    at = tuple(cells.T)
    variants = (cells @ (5, 3, 7)) ** 2 % 11 % 3
    return cells, np.stack([faces[at], joins[at], shade[at], indoors[at], variants, ghost[at]], axis=1)


def _beside(flags: Flags, step: tuple[int, int, int]) -> Flags:
    """For each cell, the flag of the one that is a step away; False outside the box."""
    window = tuple(slice(1 + along, 1 + along + size) for along, size in zip(step, flags.shape, strict=True))
    return np.pad(flags, 1)[window]


def _turned(at: Cell, shape: tuple[int, ...], turns: int) -> Cell:
    (x, y, z), (_, length, breadth) = at, shape
    for _ in range(turns):
        x, z, length, breadth = z, breadth - 1 - x, breadth, length
    return x, y, z


class _Stamp(NamedTuple):
    pixels: Pixels  # their colours multiplied by their opacity
    clearness: NDArray[np.uint16] | None  # of 255; None if each pixel is either solid or empty
    whole: NDArray[np.uint32]  # each pixel as one number
    solid: Flags

    @classmethod
    def of(cls, sprite: Pixels) -> "_Stamp":
        opacity = sprite[..., 3:].astype(np.uint16)
        pixels = np.dstack([sprite[..., :3] * opacity // 255, opacity]).astype(np.uint8)
        clearness = 255 - opacity if (opacity % 255).any() else None
        return cls(pixels, clearness, pixels.view(np.uint32)[..., 0], sprite[..., 3] > 0)


def _pin(colour: Colour, unit: int) -> _Stamp:
    down, right = (np.indices((2 * unit, 2 * unit)) + 0.5 - unit) / unit
    inside = np.minimum(down + 0.85, (0.55 - down) * 0.5 - abs(right) * 0.85)
    pixels = np.where((inside > 0.16)[..., None], (*colour, 255), 255) * (inside > 0)[..., None]
    return _Stamp.of(pixels.astype(np.uint8))


class _Canvas:
    def __init__(self, shape: tuple[int, ...], unit: int) -> None:
        self._height, self._length, self._unit = shape[0] + 2, shape[1], unit  # with room for pins
        across = shape[1] + shape[2]
        self._pixels = np.zeros((across * unit // 2 + (self._height + 1) * unit, across * unit, 4), np.uint8)
        self._whole = self._pixels.view(np.uint32)[..., 0]

    def paint(self, x: int, y: int, z: int, stamp: _Stamp) -> None:
        unit = self._unit
        left, top = (x - z + self._length - 1) * unit, (x + z) * unit // 2 + (self._height - 1 - y) * unit
        window = slice(top, top + 2 * unit), slice(left, left + 2 * unit)
        if stamp.clearness is None:
            np.copyto(self._whole[window], stamp.whole, where=stamp.solid)
        else:
            self._pixels[window] = self._pixels[window] * stamp.clearness // 255 + stamp.pixels

    def cropped(self) -> Pixels:
        rows = np.flatnonzero(self._whole.any(axis=1))
        pixels = self._pixels[rows[0] : rows[-1] + 1] if rows.size else self._pixels[:1]
        faint = (pixels[..., 3] > 0) & (pixels[..., 3] < 255)
        pixels[faint, :3] = np.minimum(pixels[faint, :3].astype(np.uint16) * 255 // pixels[faint, 3:], 255)
        return pixels
