"""Paths, bridges and roofs: where their blocks go."""

import heapq
from collections.abc import Callable
from functools import cache
from itertools import count

from minebrain.body import Body
from minebrain.navigation.protection import in_protected_area
from minebrain.navigation.terrain import surface_height
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.skills.earthworks.land import ground_level
from minebrain.skills.earthworks.worksite import (
    HEADROOM,
    Stretch,
    Worksite,
    above,
    across,
    ahead,
    is_firm,
    is_liquid,
    steps,
)
from minebrain.world import AHEAD, Blocks, Cause, Facing, Failure, Pos
from minebrain.world.cuboid import Cuboid

MAX_SEARCHED = 40_000
TURN, STEP, WADE, BOUGH = 2, 1, 6, 2  # what they add to the price of a path, in blocks
WATER_REACH = 32  # from whoever speaks of it
MAX_SPAN = 96
GORGE = 2  # a dry one is deeper than this
MAX_ROOM = 16  # blocks from the middle of a room to its walls


def survey_path(body: Body, start: Pos, end: Pos) -> list[Pos]:
    """Where feet go, round trees and buildings, with few bends and no step higher than one block."""
    blocks = body.blocks

    @cache
    def footing(x: int, z: int, y: int) -> tuple[Pos, int] | None:
        feet = ground_level(blocks, Pos(x, y, z))
        under = blocks.name(feet.offset(y=-1))
        barred = under in (None, FARMING.farmland) or under in BLOCKS.harmful or in_protected_area(body, feet)
        if barred or any(is_firm(blocks, at) for at in above(feet, HEADROOM)):
            return None
        boughs = sum(blocks.name(at) in BLOCKS.ownership.leaves for at in above(feet, HEADROOM))
        return feet, 1 + WADE * is_liquid(blocks, feet.offset(y=-1)) + BOUGH * boughs

    def gap(at: Pos) -> int:
        return steps(at, end._replace(y=at.y))

    slack = 0 if footing(end.x, end.z, end.y) else 2  # a chest or a wall stands there
    order = count()
    queue: list[tuple[float, int, int, Pos, str, tuple[Pos, str] | None]] = []
    queue.append((0, next(order), 0, ground_level(blocks, start), "", None))
    came: dict[tuple[Pos, str], tuple[Pos, str] | None] = {}
    while queue and len(came) < MAX_SEARCHED:
        _, _, price, at, facing, before = heapq.heappop(queue)
        if (node := (at, facing)) in came:
            continue
        came[node] = before
        if gap(at) <= slack:
            way = [at]
            while before:
                way.insert(0, before[0])
                before = came[before]
            return way
        for turn in AHEAD:
            beside = ahead(at, turn)
            if (found := footing(beside.x, beside.z, at.y)) and (rise := abs(found[0].y - at.y)) <= 1:
                more = price + found[1] + STEP * rise + TURN * (facing not in ("", turn))
                heapq.heappush(queue, (more + 1.2 * gap(beside), next(order), more, found[0], turn, node))
    raise Failure(Cause.NO_PATH, "a cliff or a wall is in the way of any path between them. Choose other ends")


def widened(blocks: Blocks, way: list[Pos], width: int) -> list[Pos]:
    cells: dict[Pos, None] = {}
    for at in way:
        for beside in (ground_level(blocks, at.offset(x, 0, z)) for x in across(width) for z in across(width)):
            if abs(beside.y - at.y) <= 1 and not is_firm(blocks, beside):
                cells[beside] = None
    return list(cells)


def paved(way: list[Pos], block: str) -> Worksite:
    """The paving takes the place of the ground."""
    cells, stretches = set(way), []
    for feet in way:
        climbs = any(ahead(feet, side, up=1) in cells for side in AHEAD)
        stretches.append(Stretch(above(feet, HEADROOM + climbs), {feet.offset(y=-1): block}))
    return Worksite(tuple(stretches))


def survey_crossing(blocks: Blocks, near: Pos, way: Facing | None) -> tuple[list[Pos], Facing]:
    """The middle line of a deck over the nearest water or gorge, from bank to bank."""
    about = sorted(Cuboid.about([near]).grown(WATER_REACH, 0), key=lambda at: (_squared(at, near), at))
    trouble = "I see no water nearby to bridge. Stand on its bank and tell me again"

    def is_wet(at: Pos) -> bool:
        top = at._replace(y=surface_height(blocks, at.x, at.z) - 1)
        return is_liquid(blocks, top) or is_liquid(blocks, top.offset(y=1))

    def is_deep(at: Pos) -> bool:
        return surface_height(blocks, at.x, at.z) < near.y - GORGE

    for is_gap in (is_wet, is_deep):
        for shore in filter(is_gap, about):
            spans = {to: span for to in ([way] if way else _ways_to(near, shore)) if (span := _span(shore, to, is_gap))}
            if not spans:
                trouble = f"I see no other bank within {MAX_SPAN} blocks. Stand where the water is narrower"
                raise Failure(Cause.NOT_FOUND, trouble)
            to, span = min(spans.items(), key=lambda pair: (len(pair[1]) < 2, len(pair[1])))
            is_ditch = any(not (is_gap(ahead(shore, to, 0, 1)) or is_gap(ahead(shore, to, 0, -1))) for to in AHEAD)
            if not is_ditch or steps(shore, near) <= 2:  # nor a puddle, unless one stands at it
                return _deck(blocks, span, to), to
    raise Failure(Cause.NOT_FOUND, trouble)


def _squared(a: Pos, b: Pos) -> int:
    return (a.x - b.x) ** 2 + (a.z - b.z) ** 2


def _ways_to(start: Pos, at: Pos) -> list[Facing]:
    """Those that lead well towards it."""
    gains = {way: step.x * (at.x - start.x) + step.z * (at.z - start.z) for way, step in AHEAD.items()}
    return [way for way, gain in gains.items() if 2 * gain >= max(gains.values())]


def _span(shore: Pos, way: Facing, is_gap: Callable[[Pos], bool]) -> list[Pos]:
    cells = [shore]
    while len(cells) <= MAX_SPAN and is_gap(before := ahead(cells[0], way, -1)):
        cells.insert(0, before)
    while len(cells) <= MAX_SPAN and is_gap(after := ahead(cells[-1], way)):
        cells.append(after)
    return cells if len(cells) <= MAX_SPAN else []


def _deck(blocks: Blocks, span: list[Pos], way: Facing) -> list[Pos]:
    """Clear of the water, which flows on under it. It begins on each bank, and rises in steps to a high one."""
    line = [ahead(span[0], way, -1), *span, ahead(span[-1], way)]
    tops = [surface_height(blocks, at.x, at.z) - 1 for at in line]
    level = max(max(tops[1:-1]) + 1, min(tops[0], tops[-1]))
    heights = [max(level, tops[0] - step, tops[-1] - (len(line) - 1 - step)) for step in range(len(line))]
    return [at._replace(y=y) for at, y in zip(line, heights, strict=True)]


def bridge(line: list[Pos], way: Facing, width: int, block: str, rail: str | None) -> Worksite:
    stretches = []
    for middle in line:
        row = [ahead(middle, way, 0, side) for side in across(width)]
        railed = row[-2:] if rail and width > 2 else []
        room = tuple(at for deck in row if deck not in railed for at in above(deck.offset(y=1), HEADROOM))
        stretches.append(Stretch(room, dict.fromkeys(row, block), middle.offset(y=1)))
        stretches.append(Stretch(lay={deck.offset(y=1): rail or block for deck in railed}))
    return Worksite(tuple(stretches))


def survey_roof(blocks: Blocks, feet: Pos) -> Cuboid:
    """Over the four walls about the cell, on top of the highest."""
    walls = []
    for way in AHEAD:
        lines = (ahead(feet, way, far, side, 1) for far in range(1, MAX_ROOM) for side in (0, 1, -1))
        if (wall := next((at for at in lines if is_firm(blocks, at) and _is_broad(blocks, at, way)), None)) is None:
            raise Failure(Cause.NOT_FOUND, "I see no four walls to roof. Stand between them, or give me two corners")
        while is_firm(blocks, wall.offset(y=1)) and wall.y < feet.y + MAX_ROOM:
            wall = wall.offset(y=1)
        walls.append(wall)
    top = sorted(wall.y for wall in walls)[-2] + 1
    return Cuboid.about(wall._replace(y=top) for wall in walls)


def _is_broad(blocks: Blocks, at: Pos, way: Facing) -> bool:
    """It faces the one who looks, and is not the wall that they stand beside."""
    return not is_firm(blocks, ahead(at, way, -1)) and not is_firm(blocks, ahead(at, way, 1))
