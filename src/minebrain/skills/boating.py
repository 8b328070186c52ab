"""Taking a boat where a trip would swim far: one that is held, or one made on the shore from spare wood."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.protection import off_limits
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import go_to
from minebrain.rules import Recipe
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.skills.crafting import craft
from minebrain.skills.stations import pack_up, standing
from minebrain.skills.work import collect_drops
from minebrain.world import SIGHT, TICKS_PER_SECOND, Blocks, Failure, Pos, RideBoat
from minebrain.world.boats import floats, open_water

# Blocks of water. A boat saves about 6.5 ticks on each; launching and recovering it costs 110, and making it 150.
WORTH_ROWING, WORTH_A_NEW_BOAT = 24, 48
LAUNCH_GAP = 4  # cells of the way between the spots that are tried
HEADINGS = (0, 0.2, -0.2, 0.5, -0.5)  # in radians off the straight line, to pass an island
REST = 120 * TICKS_PER_SECOND  # after a boat has failed


@dataclass(slots=True)
class BoatTrouble:
    until: int = 0


def take_boat(body: Body, way: Sequence[Pos], destination: Pos) -> bool:
    """Row in place of swimming the way, if that pays. True if the bot did anything, so that the way is out of date."""
    if body.seen.tick < body.scratch(BoatTrouble).until:
        return False
    boat = next((item for item in body.seen.carried if item in ITEMS.boats), None)
    recipe = None if boat else _affordable(body)
    if not (boat or recipe):
        return False
    row = _crossing(body.blocks, body.seen.cell, way, destination, WORTH_ROWING if boat else WORTH_A_NEW_BOAT)
    if row is None or off_limits(body, row.start) or off_limits(body, row.end):
        return False
    try:
        if recipe:
            with body.errand():
                _make(body, recipe)
            pack_up(body, destination)
        elif boat:
            with body.errand():
                _row(body, boat, row)
    except Failure:
        body.scratch(BoatTrouble).until = body.seen.tick + REST
    return True


def _crossing(blocks: Blocks, here: Pos, way: Sequence[Pos], destination: Pos, worth: int) -> RideBoat | None:
    """From the first spot of the way where a boat would bring the destination so much nearer."""
    # A trip may also lead away from the place that it is named for.
    aim = destination if _apart(way[-1], destination) < _apart(here, destination) else way[-1]
    afloat = [at for at in way if _apart(at, here) >= 2 and floats(blocks.state_at, at)]
    for start in afloat[::LAUNCH_GAP]:
        ends = (open_water(blocks.state_at, start, to) for to in _fan(start, aim))
        end = min(ends, key=lambda end: _apart(end, aim))
        if _apart(start, aim) - _apart(end, aim) >= worth:
            return RideBoat(start, end)
    return None


def _fan(start: Pos, aim: Pos) -> Iterator[Pos]:
    """On each heading, the point that is nearest to the aim."""
    far, bearing = min(_apart(start, aim), SIGHT), math.atan2(aim.z - start.z, aim.x - start.x)
    for turn in HEADINGS:
        length = far * math.cos(turn)
        yield start.offset(round(length * math.cos(bearing + turn)), 0, round(length * math.sin(bearing + turn)))


def _apart(a: Pos, b: Pos) -> float:
    return math.hypot(a.x - b.x, a.z - b.z)


def _row(body: Body, boat: str, row: RideBoat) -> None:
    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        close = 2 <= _apart(feet, row.start) <= 3 and 0 <= feet.y - row.start.y <= 1
        return close and goals.sees(terrain, feet, row.start)

    go_to(body, PathGoal(row.start, goals.near(row.start, 4).estimate, accepts), setbacks=3)
    hold(body, boat)
    before = body.seen.carried[boat]
    try:
        body.do(row)
    except Failure:
        with suppress(Failure):
            _recover(body, boat, before)
        raise
    _recover(body, boat, before)


def _recover(body: Body, boat: str, count: int) -> None:
    body.recent.last_drop = body.seen.tick
    collect_drops(body, (boat,), enough=lambda: body.seen.carried.get(boat, 0) >= count)


def _affordable(body: Body) -> Recipe | None:
    """The recipe of a boat for which there is wood that no plan needs, with a table if none is at hand."""
    rules, reserved = body.rules, body.reserved.items | body.reserved.gathering
    if body.blocks.state_at(*body.seen.cell).fluid:
        return None
    spare = {item: count for item, count in body.seen.carried.items() if item not in reserved}
    for boat in (item for item in rules.recipes if item in ITEMS.boats):
        recipe = rules.recipes[boat][0]
        planks = recipe.ingredients[0].options[0]
        sawing = rules.recipes[planks][0]
        stock = spare.get(planks, 0) + sawing.count * sum(spare.get(log, 0) for log in sawing.ingredients[0].options)
        if stock >= _planks_for(body, recipe):
            return recipe
    return None


def _needs_table(body: Body) -> bool:
    return STATIONS.crafting not in body.seen.carried and not standing(body, STATIONS.crafting)


def _planks_for(body: Body, recipe: Recipe) -> int:
    table = body.rules.recipes[STATIONS.crafting][0]
    return recipe.ingredients[0].count + _needs_table(body) * table.ingredients[0].count


def _make(body: Body, recipe: Recipe) -> None:
    planks = recipe.ingredients[0].options[0]
    spare = 0 if planks in body.reserved.items else body.seen.carried.get(planks, 0)
    if (short := _planks_for(body, recipe) - spare) > 0:
        craft(body, planks, short)
    if _needs_table(body):
        craft(body, STATIONS.crafting, 1)
    craft(body, recipe.output, 1)
