"""Opening a chest, and putting up another when those at hand are full."""

import math
from collections.abc import Mapping
from dataclasses import replace

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.terrain import NavGrid
from minebrain.ownership import structure_near
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.areas.furnishing import Furnishing
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.work import bring_into_sight, work_at
from minebrain.world import Cause, Container, Failure, Pos
from minebrain.world.chests import halves
from minebrain.world.cuboid import Cuboid
from minebrain.world.preconditions import check_lid

SAME_ROOM = 12  # blocks from a chest to the door of the building that it stands in


def open_chest(body: Body, job: Container) -> Mapping[str, int]:
    """What it holds afterwards."""
    bring_into_sight(body, job.at)
    if (name := body.blocks.name(job.at)) not in STATIONS.containers:
        body.memory.chests.pop(job.at, None)
        raise Failure(
            Cause.NOT_FOUND, f"there is {name} at {job.at}, not a chest. Use find_block first", STATIONS.storage
        )
    check_lid(body.blocks.state_at, job.at)
    terrain, here = NavGrid(body.blocks, job.at), body.seen.cell
    cells = halves(body.blocks.state_at, job.at)
    half = min(cells, key=lambda at: (not terrain.open_to_air(terrain.cell(at)), math.dist(at, here)))
    contents = work_at(body, goals.in_reach(half), lambda: body.do(replace(job, at=half))).contents
    body.ledger.deeds[f"opened>{job.at}"] += 1
    return contents


def add_chest(body: Body, beside: Pos) -> Pos:
    """In the same room, while that has space."""
    try:
        with body.reserving(body.reserved.storing):
            obtain(body, {STATIONS.storage: 1})
    except Failure:
        message = "the chest is full, and I have no wood to spare for another. Give me a chest, or make room"
        raise Failure(Cause.NO_ROOM, message, STATIONS.storage) from None
    bring_into_sight(body, beside)
    room = structure_near(body, beside, "building", SAME_ROOM)
    if room and beside in (box := Cuboid(room.low, room.high)):
        try:
            return Furnishing(body, box, "in", enclosed=True).put(STATIONS.storage)
        except Failure:
            return Furnishing(body, box, "by", enclosed=True).put(STATIONS.storage)
    return Furnishing(body, Cuboid(beside, beside), "by", enclosed=False).put(STATIONS.storage)
