import math

import pytest

from minebrain.world import Cause, Use, Wait, Walk, standing_in
from tests.contract.stages import ORIGIN, at


def walk(stage, *cells):
    path = tuple(at(*cell) for cell in cells)
    stage.do(Walk(path))
    feet, middle = stage.seen.position, standing_in(path[-1])
    assert stage.seen.cell == path[-1]
    assert math.hypot(feet.x - middle.x, feet.z - middle.z) < 0.1


def test_a_walk_goes_straight_round_corners_and_diagonally_and_stops_in_the_middle(stage):
    walk(stage, (1, 0, 0), (2, 0, 0), (3, 0, 0), (3, 0, 1), (4, 0, 2), (5, 0, 3), (4, 0, 3))


def test_an_empty_walk_stays_in_the_cell(stage):
    stage.do(Walk(()))
    assert stage.seen.position == pytest.approx(standing_in(ORIGIN), abs=0.05)


def test_steps_are_jumped_and_a_drop_of_three_does_no_harm(stage):
    for x in (1, 2, 3):
        stage.fill(at(x, 0, 0), at(x, x - 1, 0), "stone")
    stage.settle()
    health = stage.seen.health
    walk(stage, (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 0, 0))
    assert stage.seen.health >= health


def test_a_winding_stair_one_block_wide_is_walked_down_and_up(stage):
    down = [(1, -1, 0), (2, -2, 0), (2, -3, 1), (2, -4, 2)]
    tunnel = [(1, -4, 2), (0, -4, 2), (0, -4, 3)]
    for cells, headroom in ((down, 2), (tunnel, 1)):
        for cell in cells:
            stage.fill(at(*cell), at(*cell).offset(y=headroom), "air")
    walk(stage, *down, *tunnel)
    walk(stage, *reversed(down + tunnel[:-1]), (0, 0, 0))


def test_a_sprint_ends_in_a_shaft_one_block_wide(stage):
    stage.fill(at(4, -3, 0), at(4, -1, 0), "air")
    walk(stage, (1, 0, 0), (2, 0, 0), (3, 0, 0), (4, -3, 0))


def test_a_ledge_with_turns_and_steps_is_kept_to(stage):
    stage.fill(at(1, -5, -3), at(7, -1, 4), "air")
    ledge = [(1, 0, 0), (2, 0, 0), (3, 0, 0), (3, 0, 1), (4, 1, 1), (4, 1, 2), (5, 0, 2), (5, -2, 1), (6, -2, 1)]
    for cell in ledge:
        stage.set_block(at(*cell).offset(y=-1), "stone")
    walk(stage, *ledge)


def test_a_pond_is_swum_and_climbed_out_of(stage):
    stage.fill(at(1, -3, -1), at(3, -1, 1), "water")
    walk(stage, (1, -1, 0), (2, -1, 0), (3, -1, 0), (4, 0, 0))


def test_the_bot_dives_and_floats_up_again_while_it_waits(stage):
    stage.fill(at(1, -4, -1), at(2, -1, 1), "water")
    walk(stage, (1, -1, 0), (1, -2, 0), (1, -3, 0), (2, -3, 0))
    stage.do(Wait(50))
    stage.until(lambda: stage.seen.cell == at(2, -1, 0))


def test_a_ladder_is_climbed_and_descended(stage):
    stage.fill(at(2, 0, 0), at(2, 2, 0), "stone")
    for y in range(3):
        stage.set_block(at(1, y, 0), "ladder", facing="west")
    walk(stage, (1, 0, 0), (1, 1, 0), (1, 2, 0), (2, 3, 0))
    walk(stage, (1, 2, 0), (1, 1, 0), (1, 0, 0), (0, 0, 0))


def test_a_door_is_opened_and_passed(stage):
    stage.fill(at(1, 0, -2), at(1, 2, 2), "oak_planks")
    stage.door(at(1, 0, 0), "east")
    stage.do(Use(at(1, 0, 0)))
    assert stage.blocks.properties(at(1, 1, 0))["open"] == "true"
    walk(stage, (1, 0, 0), (2, 0, 0))


def test_a_walk_into_a_wall_fails_and_leaves_the_wall(stage):
    stage.fill(at(2, 0, -1), at(2, 1, 1), "dirt")
    assert stage.cause_of(Walk((at(1, 0, 0), at(2, 0, 0), at(3, 0, 0)))) == Cause.BLOCKED
    assert stage.seen.cell == at(1, 0, 0)
    assert stage.blocks.name(at(2, 0, 0)) == "dirt"


def test_a_cancelled_walk_stops(stage):
    stage.settle()
    stage.world.start(Walk(tuple(at(x, 0, 0) for x in range(1, 9))))
    stage.world.cancel()
    cancelled_at = stage.seen.position
    stage.do(Wait(15))
    assert math.dist(stage.seen.position, cancelled_at) < 1
    assert stage.seen.cell != at(8, 0, 0)
