"""A way out of a pit: steps cut into its side, where that takes the least digging."""

from collections.abc import Collection

from minebrain.body import Body
from minebrain.navigation.protection import objection
from minebrain.navigation.terrain import NavGrid
from minebrain.skills.earthworks.digging import player_on
from minebrain.skills.earthworks.worksite import Stretch, above, ahead, is_covered, is_firm, is_liquid, steps
from minebrain.world import AHEAD, Facing, Pos

MAX_STEPS = 48
MAX_TRIED = 80  # places at the foot of its sides


def way_out(body: Body, cells: Collection[Pos], towards: Pos) -> list[Stretch] | None:
    """Empty if one can walk out as it is, by the open land or by a passage. None if no steps can be cut."""
    blocks, inside = body.blocks, set(cells)
    floor = [at for at in inside if at.offset(y=-1) not in inside and is_firm(blocks, at.offset(y=-1))]
    lowest = min((at.y for at in floor), default=0)
    starts = [(at, way) for at in floor if at.y == lowest for way in AHEAD if ahead(at, way) not in inside]
    if not starts or any(_is_passage(body, ahead(at, way)) for at, way in starts):
        return []
    starts.sort(key=lambda start: (steps(ahead(*start), towards), start))
    flights = [flight for at, way in starts[:MAX_TRIED] if (flight := _flight(body, at, way)) is not None]
    best = min(flights, key=lambda flight: sum(len(step.dig) for step in flight), default=None)
    return best if best is None or any(step.dig for step in best) else []


def _is_passage(body: Body, feet: Pos) -> bool:
    """It goes on for some way, so it is no mere niche."""
    terrain = NavGrid(body.blocks, feet)
    roomy = [terrain.has_room(terrain.cell(at)) for at in (feet, *(ahead(feet, way) for way in AHEAD))]
    return roomy[0] and sum(roomy) > 2


def _flight(body: Body, foot: Pos, way: Facing) -> list[Stretch] | None:
    blocks, terrain, flight = body.blocks, NavGrid(body.blocks, foot), list[Stretch]()
    for step in range(1, MAX_STEPS):
        feet, last = ahead(foot, way, step, up=step), ahead(foot, way, step - 1, up=step - 1)
        if not is_firm(blocks, feet.offset(y=-1)):
            level = feet.offset(y=-1)
            return flight if terrain.has_room(terrain.cell(level)) and not is_covered(blocks, level) else None
        room = (last.offset(y=2), *above(feet, 2))
        dig = tuple(at for at in room if not terrain[terrain.cell(at)].free or is_liquid(blocks, at))
        if any(objection(body, terrain, terrain.cell(at)) or terrain.danger(terrain.cell(at)) for at in dig):
            return None
        if any(player_on(body, at) for at in dig):
            return None
        flight.append(Stretch(dig, stand=feet))
        if feet not in dig and not is_covered(blocks, feet):
            return flight
    return None
