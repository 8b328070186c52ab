"""One block, seen from the south-east and above. Each pixel is a ray along (1, 1, 1), traced through its boxes."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minebrain.rules.looks import Appearance, Colour, appearance
from minebrain.rules.states import CUBE, Box, Shape
from minebrain.ui.pictures.palette import BlockModel
from minebrain.ui.pictures.png import Pixels
from minebrain.world import AHEAD

EAST, TOP, SOUTH = range(3)  # the faces that can be seen, by their axis
LIGHT = np.array([0.62, 1.04, 0.8])
SHADES = (1, 0.76, 0.42)  # of a top: in the sun, in shadow, and where the picture cuts through the ground
GHOST = np.array([130, 215, 255])
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # x and z
_TUFTS = ((0.2, 0.25, 0.8), (0.7, 0.2, 1), (0.45, 0.5, 0.9), (0.2, 0.75, 1), (0.75, 0.7, 0.75))  # x, z and height
_NOISE = np.random.default_rng(0).uniform(-1, 1, (4, 3, 8, 8))

Part = tuple[Shape, Appearance]
Floats = NDArray[np.floating]


class Setting(NamedTuple):
    """What the cells about a block do to its picture."""

    faces: int = 7  # a bit for each that is drawn
    joins: int = 0  # a bit for each of SIDES: a fence reaches there, or the ground drops away there
    shade: int = 0
    indoors: int = 0  # a bit for each face that has a roof over it
    variant: int = 0
    ghost: bool = False  # it is still to be placed


@lru_cache(maxsize=4096)
def block_sprite(model: BlockModel, setting: Setting, turns: int, unit: int) -> Pixels:
    return sprite(_parts(model, setting, turns), unit, setting)


@lru_cache(maxsize=256)
def figure_sprite(colour: Colour, piece: str, unit: int) -> Pixels:
    """The "legs" or the "head" of someone in a shirt of that colour, or a "beast"."""
    shirt, skin, trousers = _plain(colour), Appearance((226, 176, 138), (84, 58, 36)), _plain((58, 62, 130))
    parts: dict[str, list[Part]] = {
        "legs": [((Box(0.28, 0, 0.35, 0.72, 0.7, 0.65),), trousers), ((Box(0.12, 0.7, 0.33, 0.88, 1, 0.67),), shirt)],
        "head": [((Box(0.12, 0, 0.33, 0.88, 0.42, 0.67),), shirt), ((Box(0.25, 0.42, 0.25, 0.75, 0.95, 0.75),), skin)],
        "beast": [((Box(0.2, 0.2, 0.05, 0.8, 0.7, 0.8), Box(0.3, 0.5, 0.7, 0.7, 0.9, 1)), shirt)],
    }
    return sprite(parts[piece], unit, Setting())


def sprite(parts: list[Part], unit: int, setting: Setting) -> Pixels:
    """A square of twice `unit` pixels. Its middle is the cell's lowest corner, and also its highest."""
    pixels, nearest = np.zeros((2 * unit, 2 * unit, 4)), np.full((2 * unit, 2 * unit), -np.inf)
    for shape, look in parts:
        depth, face, across, up = _traced(shape, unit)
        shown = (depth > nearest) & (setting.faces >> face & 1).astype(bool)
        colour, opacity = _surface(look, face, across, up, setting.variant, 8 if unit >= 12 else 4)
        light = LIGHT[face] * np.where(face == TOP, SHADES[setting.shade], 0.93 if setting.shade else 1)
        light = light * np.where(setting.indoors >> face & 1, 0.62, 1)
        if shape == CUBE:  # where a top ends above lower ground of the same colour
            rims = (setting.joins & 4 > 0) & (across < 1.6 / unit) | (setting.joins & 8 > 0) & (up < 1.6 / unit)
            light = np.where(rims & (face == TOP), light * 0.8, light)
        if setting.ghost:
            edge = np.minimum(np.minimum(across, 1 - across), np.minimum(up, 1 - up)) < 0.8 / unit
            colour, opacity = (
                np.where(edge[..., None], GHOST * 1.25, (colour + 2 * GHOST) / 3),
                np.where(edge, 0.8, 0.4),
            )
        pixels[shown] = np.dstack([colour * light[..., None], opacity * 255])[shown]
        nearest = np.where(shown, depth, nearest)
    return pixels.clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=512)
def _traced(shape: Shape, unit: int) -> tuple[Floats, NDArray[np.intp], Floats, Floats]:
    """For each pixel: how near the hit is, on which face, and where on that."""
    down, right = (np.indices((2 * unit, 2 * unit)) + 0.5 - unit) / unit
    start = np.stack([down + right / 2, np.zeros_like(down), down - right / 2], axis=-1)
    depth, face = np.full(down.shape, -np.inf), np.zeros(down.shape, np.intp)
    for box in shape:
        low, high = np.clip(box[:3], 0, 1) - start, np.clip(box[3:], 0, 1) - start
        hit = (high.min(axis=-1) > low.max(axis=-1)) & (high.min(axis=-1) > depth)
        depth, face = np.where(hit, high.min(axis=-1), depth), np.where(hit, high.argmin(axis=-1), face)
    x, y, z = np.moveaxis((start + np.maximum(depth, -9)[..., None]).clip(0, 0.999), -1, 0)
    return depth, face, np.where(face == EAST, z, x), np.where(face == TOP, z, y)


def _surface(
    look: Appearance, face: NDArray[np.intp], across: Floats, up: Floats, variant: int, texels: int
) -> tuple[Floats, Floats]:
    column, row = (across * texels).astype(int), (up * texels).astype(int)
    noise, coarse = _NOISE[variant, face, column, row], _NOISE[variant, face, column // 2, row // 2]
    frame = (np.minimum(column, row) == 0) | (np.maximum(column, row) == texels - 1)
    is_top, tone, opacity = face == TOP, 0.045 * noise, np.ones_like(across)
    match look.grain:
        case "turf":
            is_top = is_top | (up > 0.76 + 0.1 * noise)
        case "foliage":
            tone = 0.17 * noise
        case "rubble":
            tone = 0.14 * coarse + 0.06 * noise
        case "planks":
            tone = 0.025 * noise + 0.04 * _NOISE[0, 0, 0, row // 2] - 0.1 * (row % 2 == 0)
        case "bark":
            tone, is_top = 0.13 * _NOISE[0, face, column, 0] + tone, is_top & ~frame
        case "masonry":
            tone = tone - 0.17 * ((row % 4 == 0) | ((column + row // 4 * 4) % 8 == 0))
        case "framed":
            tone = tone - 0.1 - 0.26 * frame
        case "smooth":
            tone = 0.015 * noise
        case "glass":
            tone, opacity = 0.15 * frame, np.where(frame, 0.85, 0.4)
    colour = np.where(is_top[..., None], look.top, look.side)
    if look.fleck:
        colour = np.where((coarse > 0.35)[..., None], look.fleck, colour)
    return colour * (1 + tone[..., None]), opacity * (0.74 if look.form == "liquid" else 1)


def _parts(model: BlockModel, setting: Setting, turns: int) -> list[Part]:
    look = model.look
    match model.form:
        case "shaped":
            return [(_turned(model.boxes, turns), look)]
        case "liquid":
            return [((Box(0, 0, 0, 1, 0.88 if setting.faces >> TOP & 1 else 1, 1),), appearance("water"))]
        case "flat":
            return [((Box(0, 0, 0, 1, 0.12, 1),), look)]
        case "stalk":
            return [(tuple(_post(x, z, 0.07, 1) for x, z, _ in _TUFTS[1:4]), look)]
        case "torch":
            ahead = next((step for facing, step in AHEAD.items() if facing == model.facing), (0, 0, 0))
            x, z = 0.5 - 0.38 * ahead[0], 0.5 - 0.38 * ahead[2]
            stick, flame = (_turned((box,), turns) for box in (_post(x, z, 0.07, 0.55), _post(x, z, 0.11, 0.8, 0.55)))
            return [(stick, appearance("stick")), (flame, look)]
        case "plant":
            return _plant(model, setting.variant)
        case "fence":
            return [((_post(0.5, 0.5, 0.13, 1), *_arms(setting.joins, 0.06, (0.36, 0.54), (0.72, 0.9))), look)]
        case "pane":
            return [((_post(0.5, 0.5, 0.06, 1), *_arms(setting.joins, 0.06, (0, 1))), look)]
        case "wall":
            return [((_post(0.5, 0.5, 0.25, 1), *_arms(setting.joins, 0.19, (0, 0.85))), look)]
    return [(CUBE, look if model.axis == "y" else replace(look, top=look.side))]


def _plant(model: BlockModel, variant: int) -> list[Part]:
    green, look = appearance("short_grass"), model.look
    if model.is_crop:
        stems = tuple(_post(x, z, 0.09, tall * (0.2 + 0.7 * model.growth)) for x, z, tall in _TUFTS)
        return [(stems, look if model.growth > 0.8 else green)]
    if look.side == green.side:
        return [(tuple(_post(x, z, 0.045, tall * 0.5) for x, z, tall in _TUFTS[variant % 2 :]), look)]
    return [((_post(0.5, 0.5, 0.04, 0.4),), green), ((_post(0.5, 0.5, 0.13, 0.6, 0.4),), look)]


def _post(x: float, z: float, half: float, top: float, bottom: float = 0) -> Box:
    return Box(x - half, bottom, z - half, x + half, top, z + half)


def _arms(joins: int, half: float, *spans: tuple[float, float]) -> list[Box]:
    sides = [side for bit, side in enumerate(SIDES) if joins >> bit & 1]
    return [
        Box(0.5 - half + min(x, 0), bottom, 0.5 - half + min(z, 0), 0.5 + half + max(x, 0), top, 0.5 + half + max(z, 0))
        for x, z in sides
        for bottom, top in spans
    ]


def _turned(shape: Shape, turns: int) -> Shape:
    for _ in range(turns):
        shape = tuple(Box(box.z0, box.y0, 1 - box.x1, box.z1, box.y1, 1 - box.x0) for box in shape)
    return shape


def _plain(colour: Colour) -> Appearance:
    return Appearance(colour, colour, grain="smooth")
