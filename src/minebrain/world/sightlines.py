"""Lines of sight, traced cell by cell against collision shapes. What has none, such as grass, hides nothing."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from minebrain.rules.states import CUBE, Shape
from minebrain.world.collision import StateAt
from minebrain.world.geometry import EYE_HEIGHT, FACES, Pos, Vec

Point = tuple[float, float, float]
Spots = tuple[tuple[float, float], ...]

_MOB_EYES = 0.85  # of its height
_SHINS = 0.2
_SKIN = 1e-3  # a line ends so far before a face, so that it never enters the cells that only touch it


def _corners(inset: float) -> Spots:
    return ((inset, inset), (inset, 1 - inset), (1 - inset, inset), (1 - inset, 1 - inset))


# Where a face is looked at. A stance is chosen by the plain ones, so that it also does for a body a little off it.
PLAIN_SPOTS: Spots = ((0.5, 0.5), *_corners(0.2))
ALL_SPOTS: Spots = (*PLAIN_SPOTS, *_corners(0.03))


class Aim(NamedTuple):
    point: Point
    face: Pos  # it points out of the block


def is_clear(state_at: StateAt, start: Point, end: Point, ignored: Collection[tuple[int, int, int]] = ()) -> bool:
    """Whether the line meets no block. It crosses one face at a time, so it never slips through a diagonal seam."""
    (sx, sy, sz), (ex, ey, ez) = start, end
    x, y, z = math.floor(sx), math.floor(sy), math.floor(sz)
    last_x, last_y, last_z = math.floor(ex), math.floor(ey), math.floor(ez)
    dx, dy, dz = ex - sx, ey - sy, ez - sz
    while True:
        boxes = state_at(x, y, z).boxes
        if (
            boxes
            and (x, y, z) not in ignored
            and (boxes == CUBE or _meets(boxes, (sx - x, sy - y, sz - z), (dx, dy, dz)))
        ):
            return False
        # How far along the line it leaves the cell, by each axis.
        by_x = (x + (dx > 0) - sx) / dx if x != last_x else 2.0
        by_y = (y + (dy > 0) - sy) / dy if y != last_y else 2.0
        by_z = (z + (dz > 0) - sz) / dz if z != last_z else 2.0
        if by_x < by_y and by_x < by_z:
            x += 1 if dx > 0 else -1
        elif by_y < by_z:
            y += 1 if dy > 0 else -1
        elif z != last_z:
            z += 1 if dz > 0 else -1
        else:
            return True


def _meets(boxes: Shape, start: Point, way: Point) -> bool:
    for box in boxes:
        enters, leaves = 0.0, 1.0
        for origin, step, low, high in zip(start, way, box[:3], box[3:], strict=True):
            if step:
                a, b = (low - origin) / step, (high - origin) / step
                enters, leaves = max(enters, min(a, b)), min(leaves, max(a, b))
            elif not low <= origin <= high:
                leaves = -1.0
        if enters <= leaves:
            return True
    return False


def aim_at_mob(state_at: StateAt, feet: Vec, mob: Vec, height: float) -> Point | None:
    """Its eyes, or else its legs; None if both are hidden."""
    eyes = (feet.x, feet.y + EYE_HEIGHT, feet.z)
    points = ((mob.x, mob.y + up, mob.z) for up in (height * _MOB_EYES, min(_SHINS, height / 2)))
    return next((point for point in points if is_clear(state_at, eyes, point)), None)


def aim_at(state_at: StateAt, feet: Vec, at: Pos, spots: Spots = ALL_SPOTS) -> Aim | None:
    """A point of the block that can be seen. Where there is no shape, the whole cell is looked at."""
    eyes, own = _viewpoint(feet)
    x, y, z = at
    if own[1] == at:
        return Aim((x + 0.5, y + 0.5, z + 0.5), FACES[0])
    for box in state_at(x, y, z).boxes or CUBE:
        low, high = (x + box.x0, y + box.y0, z + box.z0), (x + box.x1, y + min(box.y1, 1), z + box.z1)
        for face in _faces_towards(eyes, low, high):
            beyond = (x + face.x, y + face.y, z + face.z)
            if box == CUBE[0] and beyond not in own and state_at(*beyond).boxes == CUBE:
                continue
            for point in _points(low, high, face, spots):
                if is_clear(state_at, eyes, point, own):
                    return Aim(point, face)
    return None


def aim_to_place(state_at: StateAt, feet: Vec, at: Pos, against: Pos) -> Point | None:
    """On the face that is clicked. One that is turned away, as when bridging, needs a view into the cell to fill."""
    eyes, own = _viewpoint(feet)
    face = Pos(at.x - against.x, at.y - against.y, at.z - against.z)
    points = _points(against, (against.x + 1, against.y + 1, against.z + 1), face, PLAIN_SPOTS)
    on_face = next((point for point in points if is_clear(state_at, eyes, point, own)), None)
    return on_face or ((aim := aim_at(state_at, feet, at)) and aim.point)


def _viewpoint(feet: Vec) -> tuple[Point, tuple[tuple[int, int, int], ...]]:
    """The eyes, and the cells of the body. These hide nothing: a planned stance may still have to be dug out."""
    x, z, eyes = math.floor(feet.x), math.floor(feet.z), feet.y + EYE_HEIGHT
    return (feet.x, eyes, feet.z), ((x, math.floor(feet.y + 0.2), z), (x, math.floor(eyes), z))


_OUTWARDS = ((Pos(-1, 0, 0), Pos(1, 0, 0)), (Pos(0, -1, 0), Pos(0, 1, 0)), (Pos(0, 0, -1), Pos(0, 0, 1)))


def _faces_towards(eyes: Point, low: Point, high: Point) -> list[Pos]:
    """The top first, which is where a hoe or a flint is used; then the best turned."""
    turned = [
        (start - eye, faces[0]) if eye < start else (math.inf if faces[1].y else eye - end, faces[1])
        for eye, start, end, faces in zip(eyes, low, high, _OUTWARDS, strict=True)
        if not start <= eye <= end
    ]
    return [face for _, face in sorted(turned, reverse=True)]


def _points(low: Point, high: Point, face: Pos, spots: Spots) -> Iterator[Point]:
    (x0, y0, z0), (x1, y1, z1) = low, high
    for u, v in spots:
        if face.x:
            yield x1 + _SKIN if face.x > 0 else x0 - _SKIN, y0 + (y1 - y0) * u, z0 + (z1 - z0) * v
        elif face.y:
            yield x0 + (x1 - x0) * u, y1 + _SKIN if face.y > 0 else y0 - _SKIN, z0 + (z1 - z0) * v
        else:
            yield x0 + (x1 - x0) * u, y0 + (y1 - y0) * v, z1 + _SKIN if face.z > 0 else z0 - _SKIN
