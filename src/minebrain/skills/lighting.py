"""Lighting an area. Light is followed along the ground, so walls cast shadows, and it is never overrated."""

import math
from dataclasses import dataclass

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.terrain import SIDES, UP, NavGrid, surface_height
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.work import bring_into_sight, place_block, work_at
from minebrain.world import Blocks, Cause, Failure, Pos

MAX_RADIUS = 32
GLOW = 9  # steps from a torch that count as lit: light 5 or more, where monsters need 0
LEVELS = 6  # above and below the centre
MAX_MISSES = 4


@dataclass(frozen=True, slots=True)
class Survey:
    spots: int  # where a monster could stand
    dark: int
    torches: list[Pos]  # where torches would light them all


def survey(blocks: Blocks, centre: Pos, radius: int, shunned: frozenset[Pos] = frozenset()) -> Survey | None:
    """Of the ground that can be walked to from the centre. None while it is out of sight."""
    if any(blocks.at(centre.offset(x, 0, z)) is None for x in (-radius, radius) for z in (-radius, radius)):
        return None
    terrain = NavGrid(blocks, centre)
    ground = _ground(terrain, centre, radius)
    light: dict[int, int] = {}

    def shine(start: int, strength: int) -> None:
        front = [(start, strength)]
        for cell, left in front:
            if left > light.get(cell, -1):
                light[cell] = left
                front += [(other, left - cost) for other, cost in ground[cell]]

    for lamp in blocks.find(BLOCKS.lamps, centre, radius + LEVELS):
        for down in range(-1, 4):
            if (cell := terrain.cell(lamp) - down * UP) in ground:
                shine(cell, GLOW - abs(down))
    spots = [cell for cell in ground if _takes_torch(terrain, cell)]
    dark, torches = [cell for cell in spots if cell not in light], []
    for cell in dark:
        if cell not in light and terrain.pos(cell) not in shunned:
            torches.append(terrain.pos(cell))
            shine(cell, GLOW)
    return Survey(len(spots), len(dark), torches)


def _ground(terrain: NavGrid, centre: Pos, radius: int) -> dict[int, list[tuple[int, int]]]:
    """Each cell, the nearest first, with its neighbours and the light that is lost on the way to each."""

    def is_ground(cell: int) -> bool:
        voxel = terrain[cell]
        return ((voxel.free and not voxel.water) or voxel.door) and terrain[cell - UP].floor

    about = [terrain.cell(centre) + side + rise * UP for rise in (0, -1, 1, -2, 2, -3, 3) for side in (0, *SIDES)]
    about.append(terrain.cell(centre._replace(y=surface_height(terrain.blocks, centre.x, centre.z))))
    cells = [cell for cell in about if is_ground(cell)][:1]
    ground: dict[int, list[tuple[int, int]]] = {cell: [] for cell in cells}
    for cell in cells:
        for other, rise in ((cell + side + rise * UP, rise) for side in SIDES for rise in (0, 1, -1)):
            if not is_ground(other) or (rise and terrain[(cell if rise > 0 else other) + UP].cube):
                continue
            at = terrain.pos(other)
            if math.dist(at[::2], centre[::2]) <= radius and abs(at.y - terrain.pos(cells[0]).y) <= LEVELS:
                ground[cell].append((other, 1 + abs(rise)))
                if other not in ground:
                    ground[other] = []
                    cells.append(other)
    return ground


def _takes_torch(terrain: NavGrid, cell: int) -> bool:
    block, below = terrain[cell].block, terrain[cell - UP].block
    if block is None or below is None or not below.full_cube or below.name in BLOCKS.no_torch_on:
        return False
    return terrain[cell].replaceable and terrain[cell + UP].free


def light_up(body: Body, item: str, centre: Pos, radius: int) -> int:
    """Place torches until no spot is dark, and return how many that took."""
    bring_into_sight(body, centre)
    placed, missed = 0, frozenset[Pos]()
    failure = Failure(Cause.BLOCKED, f"there is no ground to light at {centre}. Choose another spot")
    while True:
        if (area := survey(body.blocks, centre, radius, missed)) is None:
            work_at(body, goals.column(body.blocks, centre.x, centre.z, 4), lambda: body.wait(40))
            area = survey(body.blocks, centre, radius, missed)
        if area and area.spots and not area.dark:
            return placed
        if not area or not area.torches or len(missed) >= MAX_MISSES or placed > radius * radius:
            raise failure
        if item not in body.seen.carried:
            message = f"placed {placed} {item}, and the area needs {len(area.torches)} more. Make them first"
            raise Failure(Cause.MISSING_ITEM, message, item)
        at = min(area.torches, key=lambda at: math.dist(at, body.seen.cell))
        try:
            place_block(body, item, at, against=at.offset(y=-1))
            placed += 1
        except Failure as error:
            failure, missed = error, missed | {at}
