"""Where a new portal goes: on level ground close by, and clear of builds unless an order says otherwise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from minebrain.body import Body
from minebrain.navigation.hands import hazard
from minebrain.navigation.protection import objection, off_limits
from minebrain.navigation.terrain import UP, NavGrid
from minebrain.rules.knowledge import PORTALS
from minebrain.skills.portals.knowing import why_not_lit
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid
from minebrain.world.portals import AXES, PortalFrame

RADIUS, RISE = 16, 5
CLEARANCE = 5  # blocks from what is built, and from the lava that is cast
DOORWAY = 3  # blocks that stay free about a door
MOST_WEIGHED = 40
A_DIG = 2  # blocks of distance that one more dig is as bad as


@dataclass(frozen=True, slots=True)
class PortalWish:
    near: Pos
    radius: int = RADIUS
    inside: Cuboid | None = None
    ordered: bool = False  # an owner named the place, so it may be in or by a build
    cast: bool = False


def room_for(frame: PortalFrame) -> list[Pos]:
    """The cells to be cleared, from the top down: its own, and a body's room on each side."""
    sides = [frame.cell(*at) for at in product(range(frame.width), range(frame.height), (-1, 1))]
    return sorted([*frame.rim, *frame.inside, *frame.corners[2:], *sides], key=lambda at: -at.y)


def site_for(body: Body, wish: PortalWish) -> PortalFrame | None:
    terrain = NavGrid(body.blocks, wish.near)
    taken = [Cuboid(*box).grown(2) for box in body.memory.plots.values() if not wish.ordered]
    taken += [known.frame.box.grown(2) for known in body.memory.portals.values()]
    taken += [Cuboid.about([each.position.cell]).grown(1) for each in body.seen.entities if each.kind == "player"]
    doors = () if wish.inside else body.blocks.find(body.rules.block_members("#doors"), wish.near, wish.radius + RISE)
    taken += [Cuboid.about([at]).grown(DOORWAY) for at in doors]
    for buried in (False, True):
        level = (
            each for each in _on_level_ground(terrain, wish, buried) if not any(_meets(each, box) for box in taken)
        )
        digs = ((_digs(body, terrain, frame, wish), frame) for frame in level)
        weighed = list(islice(((count, frame) for count, frame in digs if count is not None), MOST_WEIGHED))
        for _, frame in sorted(weighed, key=lambda pair: A_DIG * pair[0] + math.dist(pair[1].corner, wish.near)):
            if not why_not_lit(body, frame, ordered=wish.ordered):
                return frame
    return None


def _meets(frame: PortalFrame, box: Cuboid) -> bool:
    return all(frame.box.low[axis] <= box.high[axis] and box.low[axis] <= frame.box.high[axis] for axis in range(3))


def _on_level_ground(terrain: NavGrid, wish: PortalWish, buried: bool) -> Iterator[PortalFrame]:
    """The nearest first. Its sill is sunk in the ground, or lies on a floor that someone has laid."""
    span = range(-wish.radius, wish.radius + 1)
    spots = (wish.near.offset(*step) for step in product(span, range(-RISE, RISE + 1), span))
    floored = [at for at in spots if terrain[(cell := terrain.cell(at)) - UP].floor and terrain[cell].free != buried]
    for at, axis in product(sorted(floored, key=lambda at: math.dist(at, wish.near)), AXES):
        frame = PortalFrame(at, axis)
        ground = [terrain[terrain.cell(frame.cell(along, -1, out))] for along in range(-1, 3) for out in (-1, 0, 1)]
        if all(voxel.floor for voxel in ground) and (not wish.inside or all(c in wish.inside for c in frame.rim[2:4])):
            yield PortalFrame(at.offset(y=1), axis) if any(voxel.crafted for voxel in ground) else frame


def _digs(body: Body, terrain: NavGrid, frame: PortalFrame, wish: PortalWish) -> int | None:
    """None where it cannot stand."""
    digs = 0
    for at in (*room_for(frame), *frame.corners):
        voxel = terrain[cell := terrain.cell(at)]
        if voxel.water or voxel.lava or voxel.block is None or off_limits(body, at) or terrain[cell + UP].falls:
            return None
        if not voxel.replaceable:
            if hazard(terrain, cell) or objection(body, terrain, cell):
                return None
            digs += 1
    if wish.ordered and not wish.cast:
        return digs
    about = frame.box.grown(CLEARANCE, 1)
    if wish.cast and any(at in about for at in body.blocks.find(("lava",), frame.corner, CLEARANCE + 4)):
        return None
    return None if any(_is_built(body, terrain, at) for at in about) else digs


def _is_built(body: Body, terrain: NavGrid, at: Pos) -> bool:
    block = terrain[terrain.cell(at)].block
    if block is None or block.name == PORTALS.frame:
        return False
    purpose = body.memory.purpose_of(at, block.name)
    return purpose == "kept" or (terrain[terrain.cell(at)].crafted and purpose is None)
