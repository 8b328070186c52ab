"""Reading the land: where its surface is, what is hollow, and what on it is someone's."""

from collections.abc import Iterable
from statistics import median_high

from minebrain.body import Body
from minebrain.navigation.protection import (
    IN_BUILDING,
    IN_PEN,
    PROTECTED_AREA,
    ROOT,
    TOUCHES,
    bears_a_building,
    in_protected_area,
    prohibition,
)
from minebrain.navigation.terrain import NavGrid, surface_height
from minebrain.navigation.traces import groups_of
from minebrain.ownership.finding import Neighbourhood
from minebrain.ownership.survey import BlockSurvey
from minebrain.rules.knowledge import BLOCKS, FARMING, STATIONS
from minebrain.skills.earthworks.worksite import EARTH, Stretch, Worksite, ahead, is_firm, is_liquid, is_open, steps
from minebrain.world import AHEAD, Blocks, Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid

ABOUT_LEVEL = 8  # blocks up or down, within which the ground is looked for first
MAX_HOLLOW = 8  # deep, that flattening fills; a deeper one is capped
MAX_HILL = 48
LOW_BOUGHS = 4  # leaves that are higher wither once their tree is gone
HOLE_REACH = 12  # from whoever speaks of it
MAX_HOLE = 400  # columns
GRID_REACH = 256


def ground_level(blocks: Blocks, near: Pos) -> Pos:
    """Where feet stand in the column, on the land, on water or on paving."""
    feet = near._replace(y=surface_height(blocks, near.x, near.z))
    if feet.y > near.y + ABOUT_LEVEL and not is_firm(blocks, near) and is_firm(blocks, near.offset(y=-1)):
        return near  # under ground
    there = blocks.at(feet)
    paved = there and there.solid and not there.tall and feet.y < near.y + 1 and not is_firm(blocks, feet.offset(y=1))
    sunk = there and (there.name in BLOCKS.low_floors or not there.natural) and paved
    return feet.offset(y=1) if sunk else feet


def pit(box: Cuboid) -> Worksite:
    floor = tuple(Cuboid(box.low, box.high._replace(y=box.low.y)))
    return Worksite((Stretch(tuple(box)),), floor, pit=True)


def height_of_land(blocks: Blocks, level: Cuboid) -> int:
    """Of the highest block that flattening takes away."""
    tops = (at.y + up for at in level for up in range(1, MAX_HILL) if _is_in_the_way(blocks, at.offset(y=up), up))
    return max(tops, default=level.low.y)


def levelled(blocks: Blocks, box: Cuboid) -> Worksite:
    """The box's lowest layer is the top of the ground."""
    y = box.low.y
    dig = tuple(at for at in box if at.y > y and _is_in_the_way(blocks, at, at.y - y))
    fill: dict[Pos, str] = {}
    for top in Cuboid(box.low, box.high._replace(y=y)):
        hollow = [top]
        while len(hollow) <= MAX_HOLLOW and not is_firm(blocks, hollow[-1]):
            hollow.append(hollow[-1].offset(y=-1))
        fill |= dict.fromkeys(hollow[:-1] if 1 < len(hollow) <= MAX_HOLLOW else [top], EARTH)
    trees = {at: None for at in dig if blocks.name(at) in BLOCKS.trees}
    ground = tuple(at for at in dig if at not in trees)
    return Worksite((Stretch(tuple(trees), felled=True), Stretch(ground, fill)))


def _is_in_the_way(blocks: Blocks, at: Pos, up: int) -> bool:
    return not is_open(blocks, at) and (up <= LOW_BOUGHS or is_firm(blocks, at) or is_liquid(blocks, at))


def hollow_by(blocks: Blocks, near: Pos) -> list[Pos]:
    """The cells of the nearest hole or pond, up to the level of the land about it."""
    about = sorted(Cuboid.about([near]).grown(HOLE_REACH, 0), key=lambda at: steps(at, near))
    usual = median_high(surface_height(blocks, at.x, at.z) for at in about) - 1
    for level in dict.fromkeys((near.y - 1, usual)):
        passed: set[Pos] = set()
        for start in (at._replace(y=level) for at in about):
            if start not in passed and not is_firm(blocks, start):
                columns = _joined_hollow(blocks, start)
                passed.update(columns)
                if len(columns) <= MAX_HOLE:
                    return [at for top in columns for at in _down_to_ground(blocks, top)]
    raise Failure(Cause.NOT_FOUND, "I see no hole nearby. Stand at its edge and tell me again")


def _joined_hollow(blocks: Blocks, start: Pos) -> list[Pos]:
    found, seen = [start], {start}
    for at in found:
        for side in (ahead(at, way) for way in AHEAD):
            if side not in seen and len(found) <= MAX_HOLE and not is_firm(blocks, side):
                seen.add(side)
                found += [side] * (surface_height(blocks, side.x, side.z) <= side.y + 1)  # no cave
    return found


def _down_to_ground(blocks: Blocks, top: Pos) -> Iterable[Pos]:
    for down in range(MAX_HILL):
        if is_firm(blocks, at := top.offset(y=-down)):
            return
        yield at


def someones(body: Body, cells: Iterable[Pos], *, named: bool = False, beside: bool = False) -> list[Pos]:
    """The cells that must stay as they are.

    Where the order has `named` the very cells, loose blocks go, and only buildings, pens, fields and chests stay.
    With `beside`, ground that merely touches what was built may go.
    """
    blocks, origin, reasons = body.blocks, body.seen.cell, dict[Pos, str]()
    terrain = NavGrid(blocks, origin)
    for at in cells:
        if steps(at, origin) > GRID_REACH:
            terrain, origin = NavGrid(blocks, at), at
        if in_protected_area(body, at):
            reasons[at] = PROTECTED_AREA
        elif is_open(blocks, at) or is_liquid(blocks, at) or blocks.at(at) is None:
            continue
        elif bears_a_building(body, at) and not beside:
            reasons[at] = IN_BUILDING
        elif (reason := prohibition(body, terrain, terrain.cell(at))) and reason != ROOT:
            only_near = reason == TOUCHES and (beside or not _bears_something(blocks, at))
            if not only_near or _is_housed(body, at):
                reasons[at] = reason
    if not named:
        return list(reasons)
    kept = {at for at, why in reasons.items() if why in (PROTECTED_AREA, IN_BUILDING, IN_PEN) or _is_fixture(body, at)}
    return [at for group in groups_of(list(reasons)) if not kept.isdisjoint(group) for at in group]


def _bears_something(blocks: Blocks, at: Pos) -> bool:
    over = blocks.at(at.offset(y=1))
    return bool(over and not over.natural and not over.replaceable)


def _is_housed(body: Body, at: Pos) -> bool:
    return bool(Neighbourhood.of(body).building_with(BlockSurvey(body.blocks), at))


def _is_fixture(body: Body, at: Pos) -> bool:
    if (block := body.blocks.at(at)) is None or block.hardness is None:
        return True
    if block.tall or block.name in (*STATIONS.containers, *STATIONS.workstations, FARMING.farmland):
        return True
    around, survey = Neighbourhood.of(body), BlockSurvey(body.blocks)
    return block.name in BLOCKS.clickable or bool(around.building_with(survey, at) or around.hut_with(survey, at))
