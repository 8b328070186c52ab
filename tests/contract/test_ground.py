"""Blocks that are no plain cubes."""

import pytest

from minebrain.body import Body
from minebrain.journal import Journal
from minebrain.navigation import goals
from minebrain.navigation.trips import go_to
from minebrain.world import Cause, Dig, Place, Use, Wait, Walk
from tests.contract.stages import at
from tests.contract.test_walking import walk


def cells(*offsets):
    return tuple(at(*offset) for offset in offsets)


def test_feet_rest_on_the_shape_of_each_block(stage):
    course = [
        ("white_carpet", {}, 0.0625),
        ("oak_slab", {}, 0.5),
        ("stone_stairs", {"facing": "east"}, 1),
        ("dirt_path", {}, 0.9375),
        ("snow", {"layers": 6}, 0.625),
        ("oak_trapdoor", {}, 0.1875),
        ("packed_ice", {}, 1),
    ]
    for x, (block, properties, _) in enumerate(course, 1):
        stage.set_block(at(x, 0, 0), block, **properties)
    for x, (_, _, height) in enumerate(course, 1):
        walk(stage, (x, int(height + 0.2), 0))
        stage.until(lambda height=height: stage.seen.position.y == pytest.approx(at(0, 0, 0).y + height, abs=0.001))


@pytest.mark.parametrize("barrier", ["oak_fence", "cobblestone_wall"])
def test_a_fence_or_a_wall_is_too_high_to_jump(stage, barrier):
    stage.set_block(at(1, 0, 0), barrier)
    assert stage.cause_of(Walk(cells((1, 1, 0)))) == Cause.BLOCKED


def test_from_a_slab_a_block_and_a_half_is_too_high_to_jump(stage):
    stage.set_block(at(1, 0, 0), "oak_slab")
    stage.fill(at(2, 0, 0), at(2, 1, 0), "stone")
    assert stage.cause_of(Walk(cells((1, 0, 0), (2, 2, 0)))) == Cause.BLOCKED


def test_a_block_replaces_one_layer_of_snow_and_no_more(stage):
    stage.set_block(at(2, 0, 0), "snow", layers=1)
    stage.set_block(at(2, 0, 1), "snow", layers=2)
    stage.hold("dirt", 2)
    stage.do(Place(at(2, 0, 0), at(2, -1, 0)))
    assert stage.cause_of(Place(at(2, 0, 1), at(2, -1, 1))) == Cause.BLOCKED


def test_vines_and_scaffolding_are_climbed_and_descended(stage):
    stage.fill(at(2, 0, 0), at(2, 1, 0), "stone")
    for y in range(2):
        stage.set_block(at(1, y, 0), "vine", east="true")
        stage.set_block(at(3, y, 0), "scaffolding", distance=0)
    way = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (2, 2, 0), (3, 2, 0), (3, 1, 0), (3, 0, 0), (4, 0, 0)]
    walk(stage, *way[1:])
    walk(stage, *reversed(way[:-1]))


def test_an_open_hatch_continues_its_ladder(stage):
    for y in (-3, -2):
        stage.set_block(at(1, y, 0), "ladder", facing="west")
    stage.set_block(at(1, -1, 0), "oak_trapdoor", facing="west", half="top")
    walk(stage, (1, 0, 0), (0, 0, 0))
    stage.do(Use(at(1, -1, 0)))
    walk(stage, (1, -2, 0), (1, -3, 0))
    walk(stage, (1, -2, 0), (1, -1, 0), (2, 0, 0))


def test_an_iron_door_opens_by_a_button_or_a_plate_and_shuts_again(stage):
    stage.fill(at(1, 0, -2), at(1, 2, 2), "stone")
    for y, half in enumerate(["lower", "upper"]):
        stage.set_block(at(1, y, 0), "iron_door", half=half, facing="east")
    stage.set_block(at(0, 1, 1), "oak_button", face="wall", facing="west")
    stage.set_block(at(2, 0, 0), "stone_pressure_plate")
    stage.do(Use(at(0, 1, 1)))
    walk(stage, (1, 0, 0), (2, 0, 0), (3, 0, 0))
    stage.until(lambda: stage.blocks.properties(at(1, 0, 0))["open"] == "false")
    walk(stage, (2, 0, 0))
    stage.until(lambda: stage.blocks.properties(at(1, 0, 0))["open"] == "true")
    walk(stage, (1, 0, 0), (0, 0, 0))


def test_a_trip_is_through_an_iron_door_before_a_stone_button_springs_back(stage):
    stage.fill(at(-1, 0, -1), at(4, 2, 2), "bricks")
    for a, b in [((0, 0, 0), (3, 1, 0)), ((0, 0, 1), (0, 1, 1))]:
        stage.fill(at(*a), at(*b), "air")
    for y, half in enumerate(["lower", "upper"]):
        stage.set_block(at(1, y, 0), "iron_door", half=half, facing="west")
    stage.set_block(at(0, 1, 1), "stone_button", face="wall", facing="west")
    stage.teleport(at(0, 0, 0))
    stage.settle()
    go_to(Body(stage.world, Journal()), goals.near(at(3, 0, 0)))
    assert stage.seen.cell == at(3, 0, 0)


def test_a_waterlogged_block_takes_the_breath_away(stage):
    stage.fill(at(2, 0, -1), at(4, 2, 1), "stone")
    for y in (0, 1):
        stage.set_block(at(3, y, 0), "glow_lichen", waterlogged="true", east="true")
    stage.teleport(at(3, 0, 0))
    stage.until(lambda: stage.seen.air < 290)


def test_broken_ice_leaves_water_and_a_sword_cuts_a_cobweb(stage):
    stage.set_block(at(1, -1, 0), "ice")
    stage.set_block(at(-1, 0, 0), "cobweb")
    stage.hold("iron_sword")
    stage.do(Dig(at(-1, 0, 0)))
    stage.do(Dig(at(1, -1, 0)))
    assert [stage.blocks.name(cell) for cell in cells((1, -1, 0), (-1, 0, 0))] == ["water", "air"]


def test_powder_snow_bears_nobody(stage):
    stage.set_block(at(2, -1, 0), "powder_snow")
    stage.teleport(at(2, 0, 0))
    stage.until(lambda: stage.seen.cell == at(2, -1, 0))


def test_farmland_bears_a_step_but_not_a_fall(stage):
    for x in (1, 3):
        stage.set_block(at(x, -1, 0), "farmland", moisture=7)
    walk(stage, (1, 0, 0), (2, 0, 0))
    stage.teleport(at(3, 2, 0))
    stage.until(lambda: stage.blocks.name(at(3, -1, 0)) == "dirt")
    stage.do(Wait(1))
    assert stage.blocks.name(at(1, -1, 0)) == "farmland"
