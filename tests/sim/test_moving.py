import pytest

from minebrain.world import Cause, Death, Dig, Pos, Use, Walk
from tests.sim.scenes import EAST, FEET, UNDER_EAST, cause, do, eastwards, events, lawn, ticks, wait


@pytest.mark.parametrize(("food", "speed"), [(20, 5.612), (6, 4.317)])
def test_a_fed_bot_sprints_and_a_hungry_one_walks(food, speed):
    world = lawn()
    world.stage.set_vitals(food=food)
    assert ticks(world, Walk(eastwards(100))) == pytest.approx(100 / speed * 20, abs=4)
    assert world.observe().position == (100.5, 64, 0.5)


def test_swimming_is_slow():
    world = lawn()
    world.stage.fill((1, 61, 0), (20, 63, 0), "water")
    do(world, Walk((UNDER_EAST,)))
    assert ticks(world, Walk(eastwards(19, UNDER_EAST))) == pytest.approx(19 / 2.2 * 20, abs=4)
    do(world, Walk((Pos(21, 64, 0),)))


@pytest.mark.parametrize(
    ("blocks", "to"),
    [
        ({}, (2, 64, 0)),
        ({}, (0, 65, 0)),
        ({}, (1, 65, 0)),
        ({(1, 65, 0): "stone"}, (1, 64, 0)),
        ({(1, 63, 0): "air"}, (1, 64, 0)),
        ({(1, 64, 0): "stone"}, (1, 64, 1)),
        ({(1, 64, 0): "stone", (0, 66, 0): "stone"}, (1, 65, 0)),
        ({(1, 64, 0): "stone", (1, 65, 0): "stone"}, (1, 66, 0)),
        ({(1, 64, 0): "oak_fence"}, (1, 65, 0)),
        ({(1, 63, 0): "water", (1, 62, 0): "water"}, (1, 62, 0)),
        ({(1, 63, 0): "air", (1, 65, 0): "stone"}, (1, 63, 0)),
    ],
)
def test_a_move_that_no_player_could_make_is_refused(blocks, to):
    world = lawn()
    for at, name in blocks.items():
        world.stage.set_block(at, name)
    assert cause(world, Walk((Pos(*to),))) == Cause.BLOCKED
    assert world.observe().cell == FEET


def test_it_jumps_one_block_and_climbs_a_ladder():
    world = lawn()
    world.stage.set_block(EAST, "stone")
    world.stage.fill((2, 64, 0), (2, 67, 0), "stone")
    world.stage.fill((1, 65, 0), (1, 67, 0), "ladder", facing="west")
    do(world, Walk((Pos(1, 65, 0), Pos(1, 66, 0), Pos(1, 67, 0), Pos(2, 68, 0))))
    assert world.observe().cell == (2, 68, 0)


def test_a_door_is_passed_only_when_open():
    world = lawn()
    world.stage.set_block(EAST, "oak_door", half="lower", facing="east")
    world.stage.set_block(EAST.offset(y=1), "oak_door", half="upper", facing="east")
    assert cause(world, Walk(eastwards(2))) == Cause.BLOCKED
    do(world, Use(EAST))
    do(world, Walk(eastwards(2)))


@pytest.mark.parametrize(("depth", "bottom", "health"), [(3, "air", 20), (8, "air", 15), (30, "water", 20)])
def test_a_fall_hurts_past_three_blocks_unless_into_water(depth, bottom, health):
    world = lawn()
    world.stage.set_vitals(food=10)
    world.stage.fill(UNDER_EAST, EAST.offset(y=-depth), "air")
    world.stage.set_block(EAST.offset(y=-depth), bottom)
    do(world, Walk((EAST.offset(y=-depth),)))
    assert world.observe().health == health


def test_digging_over_a_deep_shaft_kills():
    world = lawn()
    world.stage.fill((0, 30, 0), (0, 62, 0), "air")
    do(world, Dig(FEET.offset(y=-1)))
    assert events(world, Death) == [Death(Pos(0, 30, 0), "fall")]


def test_cancelling_a_walk_gains_no_speed():
    world = lawn()
    for _ in range(20):
        world.stage.chat("Owner", "hurry")  # an event makes the poll short
        world.start(Walk(eastwards(50, world.observe().cell)))
        world.poll()
        world.cancel()
    seen = wait(world, 1)
    assert 0 < seen.cell.x <= seen.tick / 20 * 5.612
