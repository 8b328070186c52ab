"""Setting up an enchanting table with its bookshelves, an anvil or a grindstone. They stay, at home if that is near."""

import math
from collections.abc import Sequence
from itertools import product

from minebrain.body import Body
from minebrain.body.home import home_of
from minebrain.body.memory import note
from minebrain.navigation import goals
from minebrain.navigation.protection import off_limits
from minebrain.navigation.terrain import UP, NavGrid, surface_height
from minebrain.navigation.trips import come_up, go_to
from minebrain.rules.knowledge import ENCHANTING
from minebrain.skills.enchanting.finding import BY_THE_TABLE, IN_SIGHT, nearest, shelves_of, table_with
from minebrain.skills.work import bring_into_sight, place_block, place_nearby
from minebrain.world import SIGHT, Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid
from minebrain.world.stations.enchanting import SHELF_SPOTS, gap_before

SEARCH_RADIUS, MAX_SEARCHES = 24, 6
# A wall to the north, two high, and then its wings: the south stays open.
_SHELVES = sorted((spot for spot in SHELF_SPOTS if spot.z <= 0), key=lambda spot: (spot.z, abs(spot.x), spot.x, spot.y))
_GRINDSTONE = Pos(1, 0, 1)
_FLOOR = list(product(range(-2, 3), range(-2, 2)))
_ABOUT = sorted(product(range(-SEARCH_RADIUS, SEARCH_RADIUS + 1), repeat=2), key=lambda step: math.hypot(*step))


def table_for(body: Body, shelves: int) -> Pos:
    """One with so many bookshelves, made of what is carried as far as need be."""
    blocks, memory = body.blocks, body.memory
    if table := table_with(blocks, memory, body.seen.cell, shelves):
        bring_into_sight(body, table)
    if not table or blocks.name(table) != ENCHANTING.table:
        _require(body, ENCHANTING.table)
        place_block(body, ENCHANTING.table, table := _site(body))
    note(memory.workplaces, table, ENCHANTING.table)
    for spot in _SHELVES:
        at, gap = table.offset(*spot), table.offset(*gap_before(spot))
        if shelves_of(blocks, memory, table) < shelves and all(
            blocks.state_at(*cell).replaceable for cell in (at, gap)
        ):
            _require(body, ENCHANTING.shelf)
            place_block(body, ENCHANTING.shelf, at)
    note(memory.bookshelves, table, found := shelves_of(blocks, memory, table))
    if found < shelves:
        raise Failure(Cause.BLOCKED, f"there is no room for {shelves} bookshelves about {table}. Clear the space there")
    return table


def station_for(body: Body, names: Sequence[str], table: Pos | None = None) -> Pos:
    """An anvil or a grindstone, by that table if one is given."""
    at = nearest(body.blocks, body.memory, names, table or body.seen.cell, BY_THE_TABLE if table else IN_SIGHT)
    if at:
        bring_into_sight(body, at)
    if not at or body.blocks.name(at) not in names:
        _require(body, item := next((name for name in names if name in body.seen.carried), names[0]))
        at = _set_down(body, item, table)
    note(body.memory.workplaces, at, names[0])
    return at


def _set_down(body: Body, item: str, table: Pos | None) -> Pos:
    if table and table in body.memory.placed and body.blocks.state_at(*(at := table.offset(*_GRINDSTONE))).replaceable:
        place_block(body, item, at)
        return at
    if table := table or nearest(body.blocks, body.memory, (ENCHANTING.table,), body.seen.cell, BY_THE_TABLE):
        go_to(body, goals.away_from(table, 5))  # between the table and a shelf it would weaken them
    return place_nearby(body, item)


def _require(body: Body, item: str) -> None:
    if item not in body.seen.carried:
        raise Failure(Cause.MISSING_STATION, f"this needs one more {item}, and none is held or near. Craft one", item)


def _site(body: Body) -> Pos:
    if (home := home_of(body.memory)) and math.dist(home, body.seen.cell) <= SIGHT:
        go_to(body, goals.near(home, 8))
    else:
        come_up(body)
    for _ in range(MAX_SEARCHES):
        here, terrain = body.seen.cell, NavGrid(body.blocks, body.seen.cell)
        for x, z in ((here.x + dx, here.z + dz) for dx, dz in _ABOUT):
            if _is_clear(body, terrain, at := Pos(x, surface_height(body.blocks, x, z), z)):
                return at
        go_to(body, goals.away_from(here, 2 * SEARCH_RADIUS))
        come_up(body)
    raise Failure(Cause.BLOCKED, "there is no level ground for an enchanting table here. Move to open land")


def _is_clear(body: Body, terrain: NavGrid, table: Pos) -> bool:
    """Level, dry and nobody's, with nothing built right beside it."""
    for at in (table.offset(x, 0, z) for x, z in _FLOOR):
        cell = terrain.cell(at)
        room = (terrain[cell], terrain[cell + UP])
        if not (terrain[cell - UP].ground and terrain[cell - UP].floor) or not all(
            voxel.replaceable and not voxel.water for voxel in room
        ):
            return False
    around = [table.offset(*step) for step in product(range(-4, 5), (-1, 0, 1), range(-4, 4))]
    if any(terrain[terrain.cell(at)].crafted or off_limits(body, at) for at in around):
        return False
    return all(Cuboid(*plot).gap(table) > 4 for plot in body.memory.plots.values())
