"""Crops whose seed does not grow wild are multiplied from the first."""

import pytest

from minebrain import solve
from minebrain.testing import Scene
from tests.solver.replay import route_to, titles

HOE = {"wooden_hoe": 1}


def by_a_stream(inventory):
    scene = Scene({"bread": 16, "stone_sword": 1} | inventory)
    scene.fill((10, 63, -8), (10, 63, 8), "water")
    scene.tree(-5, 5)
    return scene


@pytest.mark.parametrize(("item", "seed"), [("carrot", "carrot"), ("potato", "potato"), ("beetroot", "beetroot_seeds")])
def test_one_seed_is_enough_for_a_harvest(item, seed):
    assert [step.kind for step in solve({item: 5}).steps] == ["glean"]
    scene = by_a_stream({seed: 1})
    assert scene.run(f"get 5 {item}").completed
    assert scene.inventory()[item] >= 5


def test_the_seed_is_fetched_from_a_chest():
    route = route_to({"beetroot": 6}, have=HOE, stored={"beetroot_seeds": 20})
    assert titles(route) == ["Take 1 beetroot_seeds from a chest", "Grow 6 beetroot"]


def test_the_only_carrot_is_planted_before_it_is_used_up():
    route = route_to({"carrot_on_a_stick": 1, "carrot": 2}, have={"carrot": 1, "fishing_rod": 1, "oak_log": 3})
    assert titles(route)[-2:] == ["Grow 2 carrot", "Craft 1 carrot_on_a_stick"]


def test_a_field_that_was_sown_serves_when_no_seed_is_left():
    scene = by_a_stream({"carrot": 1, **HOE})
    scene.act("farm", item="carrot")
    scene.act("toss_item", item="carrot", count=64)
    scene.act("move", position=[-40, 64, 0])
    scene.act("wait", seconds=400)  # until what was tossed is gone
    assert "carrot" not in scene.inventory()
    assert scene.run("get 2 carrots").completed


def test_a_flower_is_still_the_way_to_red_dye():
    assert titles(route_to({"red_dye": 1}, have={"beetroot_seeds": 3, **HOE})) == ["Mine 1 poppy", "Craft 1 red_dye"]


def ripe_field(villagers):
    scene = Scene()
    for x in range(6, 10):
        scene.set_block((x, 63, 0), "farmland", moisture=7)
        scene.set_block((x, 64, 0), "carrots", age=7)
    for z in range(villagers):
        scene.spawn("villager", (14, 64, z))
    return scene


def test_the_first_carrot_comes_from_a_villages_field_which_is_sown_again():
    scene = ripe_field(villagers=2)
    assert scene.run("get a carrot").completed
    assert len(scene.events("block_broken")) == 1
    assert {scene.block(x, 64, 0) for x in range(6, 10)} == {"carrots"}


def test_a_field_with_no_villagers_about_is_a_players():
    scene = ripe_field(villagers=0)
    result = scene.run("get a carrot")
    assert (result.status, scene.events("block_broken")) == ("blocked", [])
    assert "carrots" in result.reason


def test_ripe_berries_are_picked_and_the_bushes_stay():
    scene = Scene()
    scene.set_block((3, 64, 0), "sweet_berry_bush", age=1)
    scene.set_block((7, 64, 4), "sweet_berry_bush", age=3)
    assert scene.run("get 2 sweet berries").completed
    assert (scene.block(7, 64, 4), scene.events("block_broken")) == ("sweet_berry_bush", [])


def test_unripe_cocoa_is_left_to_grow():
    scene = Scene()
    scene.tree(5, 0, "jungle")
    scene.set_block((4, 65, 0), "cocoa", age=0, facing="east")
    scene.set_block((6, 65, 0), "cocoa", age=2, facing="west")
    assert scene.run("get 3 cocoa beans").completed
    assert scene.block(4, 65, 0) == "cocoa"
