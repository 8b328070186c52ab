"""Pits, level ground, tunnels, staircases and mines, ordered in chat."""

import math
import random

import pytest

from minebrain.skills.areas.passes import nearest_on_level
from minebrain.world import AHEAD, Pos
from minebrain.world.cuboid import Cuboid
from tests.body.scene import Scene
from tests.earthworks.judging import OPEN, broken, house, lawn, walks


def is_clear(scene, a, b):
    return all(scene.block(*at) in OPEN for at in Cuboid.about([Pos(*a), Pos(*b)]))


def hill(**inventory):
    scene = lawn((0, 64, 0), iron_pickaxe=1, **inventory)
    scene.fill((-24, 64, -24), (24, 70, 24), "stone")
    scene.fill((-1, 64, -1), (1, 70, 1), "air")
    return scene


@pytest.mark.parametrize("way", AHEAD)
def test_a_pit_is_dug_and_no_more_but_for_its_steps(way):
    scene, middle = lawn(iron_shovel=1), Pos(0, 62, 0).offset(*(9 * n for n in AHEAD[way]))
    box = Cuboid(middle.offset(-2, -1, -1), middle.offset(1, 1, 2))
    assert scene.say("Alex", f"excavate {box}")[-1].startswith("Done")
    assert is_clear(scene, box.low, box.high)
    assert len([at for at, _ in broken(scene) if at not in box]) == 3
    assert walks(scene, box.low, (0, 64, 0))


def test_a_pit_that_would_be_wholly_under_a_building_is_not_called_done():
    scene = lawn(iron_shovel=1, oak_fence=15, oak_fence_gate=1)
    scene.say("Alex", "build a 5x5 oak pen at 8 64 8")
    assert "all of it is built on or protected" in scene.say("Alex", "dig out 8 62 8 to 9 63 9")[-1]


def test_later_trips_leave_the_pit_as_it_was_dug():
    scene = lawn(iron_shovel=1, iron_pickaxe=1)
    scene.say("Alex", "dig out 6 59 0 to 8 63 2")
    for goal in ("go to 7 59 1", "go to 14 64 9", "go to 8 59 0", "go to 0 64 0"):
        assert scene.say("Alex", goal)[-1].startswith("Done")
    assert is_clear(scene, (6, 59, 0), (8, 63, 2))


def test_a_pit_by_a_pond_ends_up_dry():
    scene = lawn(iron_shovel=1)
    scene.fill((9, 62, 1), (14, 63, 2), "water")
    scene.say("Alex", "dig out 7 61 0 to 10 63 3")
    scene.play(minutes=0.2)
    assert is_clear(scene, (7, 61, 0), (10, 63, 3))
    assert scene.block(14, 63, 1) == "water"


def test_a_hole_is_dug_beside_the_speaker_and_filled_in_again():
    scene = lawn((20, 64, 20), iron_shovel=1)
    scene.say("Alex", "dig a 4x5 hole 2 deep")
    assert len([at for at, _ in broken(scene) if at.y == 62]) == 20
    assert scene.block(20, 63, 20) == "grass_block"
    scene.say("Alex", "fill in the hole")
    assert all(scene.block(*at) == "dirt" for at, _ in broken(scene))


def test_flattening_fills_hollows_fells_trees_and_spares_a_house():
    scene = lawn(iron_shovel=1)
    house(scene)
    scene.fill((3, 64, -3), (5, 65, -1), "dirt")
    scene.fill((13, 62, 6), (14, 63, 8), "air")
    scene.tree(4, 7)
    before = scene.snapshot((8, 63, 0), (12, 67, 4))
    assert "I left what is built" in scene.say("Alex", "flatten 2 63 -4 to 14 63 8")[-1]
    assert scene.snapshot((8, 63, 0), (12, 67, 4)) == before
    assert is_clear(scene, (2, 64, -4), (7, 67, 8))
    assert set(scene.snapshot((13, 62, 6), (14, 63, 8))) == {"dirt"}


@pytest.mark.parametrize("way", AHEAD)
def test_a_tunnel_is_dug_to_order_and_lit_with_torches_that_are_made_for_it(way):
    scene, step = hill(coal=2, stick=2), AHEAD[way]
    assert "dark" not in scene.say("Alex", f"dig a 20 block tunnel to the {way}")[-1]
    assert is_clear(scene, (0, 64, 0), (20 * step.x, 65, 20 * step.z))
    assert len(broken(scene)) == 2 * 19
    assert [event["block"] for event in scene.events("block_placed")] == ["wall_torch"] * 3


def test_a_tunnel_goes_through_gravel_water_lava_and_a_cave():
    scene = hill()
    scene.fill((0, 65, -4), (0, 68, -4), "gravel")
    scene.fill((-1, 64, -8), (1, 65, -7), "water")
    scene.fill((0, 64, -13), (2, 65, -12), "lava")
    scene.fill((-2, 60, -17), (2, 65, -16), "air")
    assert "I had no torches" in scene.say("Alex", "tunnel north 20 blocks")[-1]
    scene.play(minutes=0.2)
    assert is_clear(scene, (0, 64, 0), (0, 65, -20))
    assert walks(scene, (0, 64, -20), (0, 64, 0))
    assert scene.body.seen.health == 20


def test_a_tunnel_that_meets_a_lake_is_shut_and_says_how_far_it_came():
    scene = hill()
    scene.fill((-8, 58, -20), (8, 68, -9), "water")
    said = scene.say("Alex", "dig a tunnel north 22 blocks")[-1]
    scene.play(minutes=0.2)
    assert "water" in said
    assert "So far I did" in said
    assert is_clear(scene, (0, 64, 0), (0, 65, -7))


def test_a_tunnel_is_not_dug_through_a_house():
    scene = lawn((0, 64, 1), iron_pickaxe=1)
    house(scene)
    assert "not mine to break" in scene.say("Alex", "dig a tunnel east 20 blocks")[-1]
    assert not broken(scene)


def test_a_staircase_leads_down_through_a_cave_and_can_be_climbed():
    scene = lawn((0, 64, 0), iron_pickaxe=1, torch=8)
    scene.fill((6, 50, -3), (11, 58, 3), "air")
    scene.say("Alex", "dig down east to y 44")
    assert scene.position == (20, 44, 0)
    assert walks(scene, scene.position, (0, 64, 0))


def test_a_strip_mine_takes_the_veins_that_it_meets():
    scene = lawn((0, 64, 0), iron_pickaxe=1)
    scene.fill((4, 55, -14), (5, 56, -14), "iron_ore")  # behind the wall of a branch
    assert "4 raw iron" in scene.say("Alex", "strip mine north at y 54 for iron 3 blocks")[-1]
    assert walks(scene, scene.position, (0, 64, 0))


def test_a_model_can_order_it_with_a_tracker():
    scene = Scene({"iron_shovel": 1})
    work = {"type": "earthwork", "kind": "dig", "where": "4 63 4 to 5 63 5"}
    assert scene.run("a pit", done_when=work).completed
    assert is_clear(scene, (4, 63, 4), (5, 63, 5))


def test_the_next_cell_is_the_nearest_however_large_the_area():
    dice = random.Random(1)
    for _ in range(200):
        side, here = dice.choice((3, 12, 40)), Pos(dice.randint(-50, 50), 64, dice.randint(-9, 9))
        cells = {Pos(dice.randint(-side, side), 60, dice.randint(-side, side)) for _ in range(dice.randint(1, 400))}
        assert nearest_on_level(cells, 60, here) == min(cells, key=lambda at: (math.dist(at, here), at))
