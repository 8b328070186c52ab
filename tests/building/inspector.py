"""Judging a house with no knowledge of its blueprint: from the journal's placements and the world's own blocks."""

import math
from itertools import product

from minebrain.journal import Journal
from minebrain.mechanics import MECHANICS
from minebrain.navigation import goals
from minebrain.navigation.trips import Trip, go_to
from minebrain.reflexes import body_with_reflexes
from minebrain.rules import load_rules
from minebrain.world import AHEAD, Pos

LARGEST_ROOM = 12  # blocks from the door
FAR_OUTSIDE = 10


def placed_cells(events):
    """What the bot placed and did not break again."""
    cells = {}
    for event in events:
        if event["type"] == "block_placed":
            cells[Pos(*event["at"])] = event["block"]
        elif event["type"] == "block_broken":
            cells.pop(Pos(*event["at"]), None)
    return cells


def find_room(events, name_at, least_floor=4, rules=None):
    """A door that the bot placed, and the floor cells of the closed room behind it, which is under the bot's roof."""
    blocks, placed = (rules or load_rules()).blocks, placed_cells(events)

    def is_open(at):
        return name_at(at) is None or not blocks[name_at(at)].solid  # the edge of a save is no wall

    def enclosed(start):
        cells, seen = [start], {start}
        for at in cells:
            if math.dist(at, start) > LARGEST_ROOM:
                return None
            beside = [to for to in at.neighbours() if to not in seen and is_open(to)]
            cells += beside
            seen.update(beside)
        return seen

    doors = [at for at, name in placed.items() if name.endswith("_door") and name_at(at) == name]
    assert doors, "no door was placed"
    door = doors[-1]
    sides = [side for step in AHEAD.values() if is_open(side := door.offset(*step))]
    rooms = [room for side in sides if (room := enclosed(side))]
    assert len(sides) == 2 and len(rooms) == 1, "the door does not lie between a closed room and the open air"
    [room] = rooms
    assert all(at.offset(y=1) in room or at.offset(y=1) in placed for at in room), "the roof is not the bot's"
    floor = sorted(at for at in room if at.offset(y=-1) not in room and at.offset(y=1) in room)
    assert len(floor) >= least_floor, "there is too little room to stand in"
    return door, floor


def way_out(door, name_at, rules=None):
    """A cell far from the door that is joined to it by steps of one block, which can be taken both ways."""
    blocks = (rules or load_rules()).blocks

    def is_free(at):
        return (name := name_at(at)) and (name.endswith("_door") or not blocks[name].solid)

    cells = [door]
    for at in cells:
        if max(abs(at.x - door.x), abs(at.z - door.z)) >= FAR_OUTSIDE:
            return at.offset(y=-1) if name_at(at.offset(y=-1)) == "water" else at  # nobody stands on a lake
        for step, rise in product(AHEAD.values(), (0, 1, -1)):
            to = at.offset(step.x, rise, step.z)
            room = [to, to.offset(y=1), *[min(at, to, key=lambda cell: cell.y).offset(y=2)] * abs(rise)]
            under = name_at(to.offset(y=-1))
            if to not in cells and all(map(is_free, room)) and (blocks[under].full_cube or under == "water"):
                cells.append(to)
    raise AssertionError("the door leads nowhere")


def walk_in_and_out(world, door, floor):
    """Without digging or placing: far from the door, to the back of the room, and far out again."""
    body, outside = (
        body_with_reflexes(world, Journal(), mechanics=MECHANICS),
        way_out(door, world.blocks.name, world.rules),
    )
    back = max(floor, key=lambda at: abs(at.x - door.x) + abs(at.z - door.z))
    if body.seen.cell not in floor:  # the bot may have ended in a pit or on a ledge, which is no fault of the house
        go_to(body, goals.near(outside))
    for cell in (outside, back, outside):
        trip = Trip(body, goals.near(cell), digging=False)
        while trip.advance():
            pass


def check_house(events, world, least_floor=4):
    door, floor = find_room(events, world.blocks.name, least_floor, world.rules)
    walk_in_and_out(world, door, floor)
    return door, floor
