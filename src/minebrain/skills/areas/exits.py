"""Where "out of the water" and "outside" are, for the bot as it stands."""

import math
from collections.abc import Callable

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.terrain import NavGrid, nearest_land
from minebrain.navigation.trips import arrived
from minebrain.ownership import structure_at
from minebrain.world import SIGHT, Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid

DRY_LAND, OPEN_GROUND = "dry land", "open ground"
CLEAR_OF_THE_WALL = 3  # blocks from a building's inside
DOORSTEP = 4  # blocks about a door in which open ground is looked for


def _dry_land(body: Body) -> Pos:
    if arrived(body, goals.dry_land(here := body.seen.cell)):
        return here
    if land := nearest_land(body.blocks, here, SIGHT):
        return land
    raise Failure(Cause.NOT_FOUND, 'I see no land. Tell me which way to swim, as in "go north 100 blocks"')


def _open_ground(body: Body) -> Pos:
    if (about := structure_at(body, here := body.seen.cell)) is None:
        return here
    terrain, inside = NavGrid(body.blocks, here), Cuboid(about.low, about.high)
    for door in sorted(about.entrances or about.inside, key=lambda at: (at.y, math.dist(at, here))):
        beyond = (at for at in Cuboid(door, door).grown(DOORSTEP, 1) if inside.gap(at) >= CLEAR_OF_THE_WALL)
        if free := [at for at in beyond if terrain.has_room(terrain.cell(at))]:
            return min(free, key=lambda at: math.dist(at, door))
    raise Failure(Cause.NOT_FOUND, 'I see no open ground by the door. Stand outside and say "come"')


EXITS: dict[str, Callable[[Body], Pos]] = {DRY_LAND: _dry_land, OPEN_GROUND: _open_ground}
