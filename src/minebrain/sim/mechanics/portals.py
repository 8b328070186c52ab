"""Nether portals within one level: lighting, going out, and finding or making the far end of one."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from minebrain.rules.knowledge import BLOCKS, PORTALS
from minebrain.rules.knowledge.portals import PortalLink
from minebrain.sim.grid import Grid
from minebrain.sim.terrain import MIN_Y, REGION
from minebrain.world import Pos
from minebrain.world.portals import AXES, Axis, NameAt, PortalFrame, frame_about

_SITE_RANGE = 16  # blocks about its target in which a new portal may stand
_LOWEST_FORCED, _UNDER_THE_TOP = 70, 9


def names_in(grid: Grid) -> NameAt:
    return lambda at: grid.block(*at).name


def light(grid: Grid, at: Pos) -> bool:
    """Fire in this cell. Returns whether that made a portal."""
    if frame := frame_about(names_in(grid), at):
        _fill(grid, frame)
    return frame is not None


def put_out_if_broken(grid: Grid, at: Pos) -> None:
    """A neighbour of this block of a portal has changed."""
    name_at = names_in(grid)
    if (frame := frame_about(name_at, at)) and frame.is_lit(name_at):
        return
    axis, burning = grid.state(*at)["axis"], [at]
    while burning:
        if name_at(cell := burning.pop()) == PORTALS.block:
            grid.put(cell, "air")
            burning += (each for each in cell.neighbours() if (each.z == at.z if axis == "x" else each.x == at.x))


def far_end(grid: Grid, start: Pos, axis: Axis, link: PortalLink) -> Pos:
    """Where one comes out who went in at `start`: in the nearest portal, or else in a new one."""
    target = Pos(math.floor((start.x + 0.5) * link.scale), start.y, math.floor((start.z + 0.5) * link.scale))
    if (at := _nearest(grid, target, link.search)) is None:
        return _make(grid, target, axis, link.top).corner
    while grid.block(at.x, at.y - 1, at.z).name == PORTALS.block:
        at = at.offset(y=-1)
    return at


def _nearest(grid: Grid, target: Pos, reach: int) -> Pos | None:
    rules = grid.terrain.rules
    block = rules.blocks[PORTALS.block]
    regions = (range((middle - reach) // REGION, (middle + reach) // REGION + 1) for middle in target[::2])
    states = [state.id for state in (rules.states.of(block, {"axis": axis}) for axis in AXES)]
    found = [
        Pos(key[0] * 16 + x, key[1] * 16 + y, key[2] * 16 + z)
        for region in product(*regions)
        for key in grid.sections_with(frozenset([block.id]), *region)
        for state in states
        for y, z, x in zip(*(part.tolist() for part in (grid.section(key) == state).nonzero()), strict=True)
    ]
    near = (at for at in found if max(abs(at.x - target.x), abs(at.z - target.z)) <= reach)
    return min(near, key=lambda at: (math.dist(at, target), at.y, at), default=None)


def _make(grid: Grid, target: Pos, axis: Axis, top: int) -> PortalFrame:
    if (frame := _site(grid, target, axis, top)) is None:  # it is forced into whatever is there, with a ledge each side
        frame = PortalFrame(target._replace(y=min(max(target.y, _LOWEST_FORCED), top - _UNDER_THE_TOP)), axis)
        for along, up, out in product(range(frame.width), range(-1, frame.height), (-1, 1)):
            grid.put(frame.cell(along, up, out), PORTALS.frame if up < 0 else "air")
    for at in frame.rim + frame.corners:
        grid.put(at, PORTALS.frame)
    _fill(grid, frame)
    return frame


def _site(grid: Grid, target: Pos, axis: Axis, top: int) -> PortalFrame | None:
    """The nearest level ground with room on both sides of the frame, or failing that with room for the frame."""

    def is_open(at: Pos) -> bool:
        return (block := grid.block(*at)).replaceable and block.name not in BLOCKS.liquids

    def has_room(frame: PortalFrame, out: int) -> bool:
        feet = [frame.cell(along, 0, out) for along in range(-1, frame.width + 1)]
        return all(grid.block(at.x, at.y - 1, at.z).solid for at in feet) and all(
            is_open(at.offset(y=up)) for at in feet for up in range(frame.height + 1)
        )

    floors = [at for at in _floors(grid, target, top) if max(abs(at.x - target.x), abs(at.z - target.z)) <= _SITE_RANGE]
    frames = (PortalFrame(at, axis) for at in sorted(floors, key=lambda at: (math.dist(at, target), at)))
    cramped = None
    for frame in frames:
        if has_room(frame, 0):
            if has_room(frame, -1) and has_room(frame, 1):
                return frame
            cramped = cramped or frame
    return cramped


def _floors(grid: Grid, target: Pos, top: int) -> Iterator[Pos]:
    """The open cells over solid ones, in the chunks about the target."""
    rules = grid.terrain.rules
    solid = np.frombuffer(rules.states.mask(block for block in rules.blocks_by_id if block.solid), bool)
    chunks = (range(middle - _SITE_RANGE >> 4, (middle + _SITE_RANGE >> 4) + 1) for middle in target[::2])
    for x, z in product(*chunks):
        cells = solid.take(np.concatenate([grid.section((x, y, z)) for y in range(MIN_Y >> 4, (top >> 4) + 1)]))
        for up, south, east in np.argwhere(cells[:-1] & ~cells[1:]).tolist():
            if (y := MIN_Y + up + 1) + PORTALS.heights.start <= top:
                yield Pos(x * 16 + east, y, z * 16 + south)


def _fill(grid: Grid, frame: PortalFrame) -> None:
    for at in frame.inside:
        grid.put(at, PORTALS.block, {"axis": frame.axis})
