"""Fences, walls, paths, bridges, floors and roofs, ordered in chat."""

import pytest

from minebrain.world import AHEAD, Pos
from tests.earthworks.judging import house, lawn, walks


def laid(scene, ending):
    return [Pos(*event["at"]) for event in scene.events("block_placed") if event["block"].endswith(ending)]


@pytest.mark.parametrize("order", ["put a fence round the house", "build a cobblestone wall around the house"])
def test_a_ring_follows_the_ground_and_has_its_gate_before_the_door(order):
    scene = lawn(oak_log=24, cobblestone=128)
    house(scene)
    scene.fill((14, 64, -6), (20, 64, 9), "dirt")
    scene.fill((16, 65, 0), (20, 65, 9), "dirt")
    scene.fill((8, 63, 6), (10, 63, 9), "air")
    assert "its gate is at 5 64 2" in scene.say("Alex", order)[-1]
    assert not walks(scene, (7, 64, 2), (0, 64, 2))
    assert not walks(scene, (18, 66, 4), (7, 64, 2))
    scene.set_block((5, 64, 2), "air")
    assert walks(scene, (7, 64, 2), (0, 64, 2))


def test_a_wall_with_no_wood_for_a_gate_has_a_gap_and_says_so():
    scene = lawn(cobblestone=128)
    house(scene)
    assert "it has a gap" in scene.say("Alex", "build a wall around the house")[-1]
    assert walks(scene, (7, 64, 2), (0, 64, 2))


def test_a_path_goes_round_a_tree_to_the_door():
    scene = lawn((-8, 64, 2), cobblestone=64)
    house(scene)
    scene.tree(0, 2)
    scene.say("Alex", "lay a path from here to the house")
    assert walks(scene, laid(scene, "cobblestone")[0].offset(y=1), (7, 64, 2), on="cobblestone")
    assert scene.block(0, 64, 2) == "oak_log"


@pytest.mark.parametrize("way", AHEAD)
def test_a_bridge_crosses_the_river_by_the_speaker(way):
    scene, (x, _, z) = lawn((0, 64, 0), oak_planks=96), AHEAD[way]
    scene.fill((4 * x - 40 * z, 61, 4 * z - 40 * x), (10 * x + 40 * z, 63, 10 * z + 40 * x), "water")
    scene.say("Alex", "build a bridge across the river")
    assert walks(scene, (3 * x, 65, 3 * z), (11 * x, 65, 11 * z), on="oak_planks")
    assert len(laid(scene, "fence")) == 18
    assert scene.block(7 * x, 63, 7 * z) == "water"


def test_a_fields_ditch_is_not_taken_for_the_river():
    scene = lawn((0, 64, 0), oak_planks=96)
    scene.fill((3, 63, -9), (3, 63, -4), "water")
    scene.fill((12, 61, -40), (16, 63, 40), "water")
    scene.say("Alex", "build a bridge over the river")
    assert walks(scene, (11, 65, 0), (17, 65, 0), on="oak_planks")


def test_no_bridge_is_built_where_there_is_no_water():
    assert "no water" in lawn(oak_planks=64).say("Alex", "bridge the river")[-1]


def test_a_floor_is_let_into_the_ground():
    scene = lawn(birch_planks=24)
    scene.say("Alex", "make a 4x6 birch floor")
    assert [at.y for at in laid(scene, "planks")] == [63] * 24


def test_four_walls_get_a_roof():
    scene = lawn((10, 64, 2), oak_planks=32)
    house(scene)
    scene.fill((8, 67, 0), (12, 67, 4), "air")
    assert scene.say("Alex", "build a roof")[-1].startswith("Done")
    assert set(scene.snapshot((8, 67, 0), (12, 67, 4))) == {"oak_planks"}
