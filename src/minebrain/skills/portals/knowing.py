"""The portals that the bot has seen or made, and which of them to take."""

import math
from dataclasses import replace
from itertools import islice, product

from minebrain.body import Body, Memory
from minebrain.body.memory import KnownPortal, note
from minebrain.navigation.protection import off_limits
from minebrain.navigation.terrain import surface_height
from minebrain.ownership import structure_at
from minebrain.rules.knowledge import PORTALS
from minebrain.world import SIGHT, Blocks, Pos
from minebrain.world.portals import AXES, PortalFrame, frame_about

MAX_PORTALS = 64
MAX_EXAMINED = 500  # blocks
WORTH_THE_WALK = 1000  # blocks, where a new one can be built instead
# What each is as bad as, in blocks to walk.
RELIGHTING, A_GAP, UNKNOWN_END = 50, 100, 200
POOL_RANGE = 40
MOST_GAPS = 4  # of ten, in something that is still taken for a frame


def remember(memory: Memory, blocks: Blocks, frame: PortalFrame) -> KnownPortal:
    """As it stands now, if it is in sight."""
    known = memory.portals.get(frame.corner) or KnownPortal(frame)
    if blocks.at(frame.box.low) and blocks.at(frame.box.high):
        known = replace(known, frame=frame, lit=frame.is_lit(blocks.name), gaps=len(frame.gaps(blocks.name)))
    note(memory.portals, frame.corner, known, MAX_PORTALS)
    return known


def look_for_portals(body: Body) -> None:
    """Enter the lit ones in sight, and what has become of those that are known."""
    blocks, frames = body.blocks, [known.frame for known in body.memory.portals.values()]
    for at in islice(blocks.find((PORTALS.block,), body.seen.cell, SIGHT), MAX_EXAMINED):
        if not any(at in frame.box for frame in frames) and (frame := frame_about(blocks.name, at)):
            frames.append(frame)
    for frame in frames:
        remember(body.memory, blocks, frame)


def best_portal(body: Body) -> KnownPortal | None:
    """The least trouble to go through, of those that are lit or that the bot may light."""
    look_for_portals(body)
    here, at_home = body.seen.cell, body.seen.dimension == "overworld"

    def trouble(known: KnownPortal) -> float:
        strange = UNKNOWN_END * (not at_home and known.leads_to is None)
        return math.dist(known.frame.corner, here) + RELIGHTING * (not known.lit) + A_GAP * known.gaps + strange

    for known in sorted(body.memory.portals.values(), key=trouble):
        if at_home and math.dist(known.frame.corner, here) > WORTH_THE_WALK:
            continue
        if known.lit or not why_not_lit(body, known.frame):
            return known
    return None


class LavaPools:
    """The last one that was seen under the open sky. It is kept, as the iron for buckets may lie far from it."""

    per_dimension = True
    at: Pos | None = None
    looked_from: Pos | None = None

    def nearest(self, body: Body) -> Pos | None:
        here = body.seen.cell
        if body.seen.dimension == "overworld" and not (
            self.looked_from and math.dist(self.looked_from, here) < POOL_RANGE
        ):
            self.looked_from, top = here, here._replace(y=surface_height(body.blocks, here.x, here.z))
            lava = islice(body.blocks.find(("lava",), top, POOL_RANGE), MAX_EXAMINED // 5)
            pool = [at for at in lava if _is_open_source(body, at)]
            self.at = pool[0] if len(pool) >= len(PortalFrame(here, "x").rim) else self.at
        return self.at if self.at and math.dist(self.at, here) < 2 * SIGHT else None


def _is_open_source(body: Body, at: Pos) -> bool:
    blocks = body.blocks
    shallow = surface_height(blocks, at.x, at.z) <= at.y + 1
    return shallow and blocks.properties(at)["level"] == "0" and not off_limits(body, at)


def why_not_lit(body: Body, frame: PortalFrame, *, ordered: bool = False) -> str | None:
    """Why the bot leaves a frame dark."""
    if any(off_limits(body, at) for at in frame.inside):
        return "it is in a protected area"
    sides = (structure_at(body, frame.cell(0, up, out)) for up, out in product((0, -1), (-1, 1)))
    # A ledge in the air, or a cave that a portal was forced into, has the shape of a build but no door.
    wild = body.seen.dimension != "overworld"
    if not ordered and any(build and (build.entrances or not wild) for build in sides):
        return 'it is inside a build, where an owner must say "light the portal"'
    return None


def spare_corners(body: Body, frame: PortalFrame) -> list[Pos]:
    """A portal that the game made has obsidian in its corners, where it needs none."""
    if body.seen.dimension == "overworld" or body.rules.blocks[PORTALS.frame].harvest_tools.isdisjoint(
        body.seen.carried
    ):
        return []
    return [at for at in reversed(frame.corners) if body.blocks.name(at) == PORTALS.frame]


def frame_near(blocks: Blocks, spot: Pos, radius: int) -> PortalFrame | None:
    """The nearest, lit or not, whoever built it. One of the usual size may lack a few blocks."""
    damaged: list[tuple[int, float, int, PortalFrame]] = []
    for at in islice(blocks.find((PORTALS.frame,), spot, radius), MAX_EXAMINED // 5):
        if frame := frame_about(blocks.name, at.offset(y=1)):
            return frame
        for axis, along in product(AXES, (-2, 1)):  # as the lowest, middle or top block of either side
            for up in range(PORTALS.heights.start):
                frame = PortalFrame(PortalFrame(at, axis).cell(along, -up), axis)
                if (gaps := len(frame.gaps(blocks.name))) <= MOST_GAPS and all(
                    blocks.name(cell) != PORTALS.frame for cell in frame.inside
                ):
                    damaged.append((gaps, math.dist(frame.corner, spot), len(damaged), frame))
    return min(damaged)[-1] if damaged else None
