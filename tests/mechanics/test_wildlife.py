"""Bees, eggs, buckets, fishing and hunting, as a player would order them."""

import pytest

from minebrain import ActionFailed
from minebrain.sim import SimWorld
from minebrain.testing import Scene
from minebrain.world import Hurt, Use, Wait
from tests.contract.stages import SimStage, at
from tests.solver.replay import made, route_to, titles


def with_a_nest(held, honey):
    scene = Scene(held)
    scene.tree(8, 0)
    scene.set_block((8, 66, 1), "bee_nest", honey_level=honey)
    scene.set_block((5, 64, 5), "poppy")
    return scene


def with_a_lake(held, depth=3):
    scene = Scene(held)
    scene.fill((6, 64 - depth, -8), (20, 63, 8), "water")
    return scene


def kinds(scene):
    return [kind for kind, _ in scene.mobs()]


def test_combs_are_cut_over_one_campfire_as_the_nest_fills_and_no_bee_is_angered():
    scene = with_a_nest({"shears": 1, "campfire": 1}, honey=3)
    assert scene.run("get 6 honeycomb").completed
    assert (scene.inventory()["honeycomb"], scene.block(8, 64, 1), kinds(scene)) == (6, "campfire", [])
    assert [event["block"] for event in scene.events("block_placed")] == ["campfire"]


def test_an_apiary_with_its_own_smoke_takes_no_campfire():
    scene = Scene({"glass_bottle": 1})
    scene.set_block((5, 64, 0), "campfire")
    scene.set_block((5, 65, 0), "beehive", honey_level=5)
    assert scene.run("get a honey bottle").completed
    assert scene.inventory() == {"honey_bottle": 1}


def test_a_nest_is_not_robbed_without_smoke():
    scene = with_a_nest({"shears": 1}, honey=5)
    with pytest.raises(ActionFailed, match="no campfire"):
        scene.act("craft", item="honeycomb")


def test_eggs_are_waited_for_and_the_chickens_live():
    scene = Scene()
    for z in range(3):
        scene.spawn("chicken", (20, 64, z))
    assert scene.run("get 2 eggs").completed
    assert kinds(scene) == ["chicken"] * 3


def test_five_fish_are_caught_from_the_bank():
    scene = with_a_lake({"fishing_rod": 1})
    scene.add_player("Ann", (0, 64, 3))
    said = scene.say("Ann", "catch 5 fish")
    assert sum(scene.inventory().get(fish, 0) for fish in ("cod", "salmon", "pufferfish", "tropical_fish")) == 5
    assert "caught 5 fish" in said[-1]
    assert scene.position[1] == 64


def test_go_fishing_makes_a_rod_first():
    scene = with_a_lake({"string": 2, "oak_planks": 8})
    assert scene.run("go fishing").completed


@pytest.mark.slow
def test_treasure_takes_open_water_and_enough_rods():
    route = route_to({"name_tag": 1}, have={"string": 9, "stick": 9, "crafting_table": 1})
    assert (titles(route)[-1], made(route, "fishing_rod")) == ("Fish for 1 name_tag", 2)
    assert with_a_lake({"fishing_rod": 12}).run("get a nautilus shell").completed


@pytest.mark.parametrize(
    ("held", "mob", "goal"),
    [
        ("water_bucket", "salmon", "get a salmon bucket"),
        ("stone_sword", "squid", "get an ink sac"),
    ],
)
def test_what_swims_is_got_from_deep_water(held, mob, goal):
    scene = with_a_lake({held: 1}, depth=7)
    scene.spawn(mob, (12, 58, 0))
    assert scene.run(goal).completed
    assert not scene.events("death")


@pytest.mark.parametrize(
    ("held", "mob", "goal"),
    [
        ("bucket", "goat", "get a milk bucket"),
        ("bowl", "mooshroom", "get a mushroom stew"),
        ("brush", "armadillo", "get 3 armadillo scutes"),
    ],
)
def test_an_animal_gives_and_lives(held, mob, goal):
    scene = Scene({held: 1})
    scene.spawn(mob, (9, 64, 0))
    assert scene.run(goal).completed
    assert kinds(scene) == [mob]


def test_powder_snow_is_scooped_from_its_edge():
    scene = Scene({"bucket": 1})
    scene.fill((6, 62, -1), (8, 63, 1), "powder_snow")
    assert scene.run("get a powder snow bucket").completed


def test_the_fish_in_a_garden_pond_are_left_alone():
    scene = Scene({"water_bucket": 1})
    scene.fill((6, 62, -1), (8, 63, 1), "water")
    scene.fill((12, 64, -3), (12, 64, 3), "oak_fence")
    scene.spawn("cod", (7, 63, 0))
    assert not scene.run("get a cod bucket").completed
    assert kinds(scene) == ["cod"]


def test_a_creeper_is_shot_from_afar():
    scene = Scene({"bow": 1, "arrow": 16, "stone_sword": 1, "cooked_beef": 8})
    scene.spawn("creeper", (22, 64, 0))
    assert scene.run("kill a creeper").completed
    assert scene.inventory()["arrow"] <= 14
    assert not scene.events("block_broken")


def test_no_arrow_flies_with_a_player_behind_the_target():
    scene = Scene({"bow": 1, "arrow": 16, "stone_sword": 1, "cooked_beef": 8})
    scene.fill((-3, 67, -9), (30, 67, 9), "glass")
    scene.spawn("husk", (14, 64, 0))
    scene.add_player("Ann", (20, 64, 0))
    assert scene.run("kill a husk").completed
    assert scene.inventory()["arrow"] == 16


def test_an_enderman_is_fought_from_behind_a_shield():
    scene = Scene({"iron_sword": 1, "shield": 1, "iron_chestplate": 1, "cooked_beef": 8})
    scene.spawn("enderman", (12, 64, 0))
    assert scene.run("kill an enderman").completed
    assert min(event["health"] for event in scene.events("state")) > 12


def test_slimes_are_cut_down_to_the_smallest_for_their_balls():
    scene = Scene({"stone_sword": 1, "cooked_beef": 8})
    for z in (-20, 0, 20):
        scene.spawn("slime", (14, 64, z))
    assert scene.run("get 2 slime balls").completed


def test_a_phantom_is_met_as_it_dives_and_no_tower_is_built():
    scene = Scene({"stone_sword": 1, "cooked_beef": 8, "dirt": 64})
    scene.set_time(14_000)
    scene.spawn("phantom", (10, 84, 0))
    assert scene.run("kill a phantom").completed
    assert not scene.events("block_placed")


def test_bees_sting_one_who_takes_honey_without_smoke():
    stage = SimStage(SimWorld(flat=True))
    stage.set_block(at(2, 1, 0), "bee_nest", honey_level=5)
    stage.hold("glass_bottle")
    stage.do(Use(at(2, 1, 0)))
    stage.do(Wait(100))
    assert stage.events(Hurt)


def test_told_to_shoot_it_makes_a_bow_and_steps_aside_from_a_player_in_the_line():
    scene = Scene({"string": 3, "stick": 3, "crafting_table": 1, "arrow": 16, "iron_sword": 1})
    scene.spawn("cow", (9, 64, 0))
    scene.add_player("Ann", (12, 64, 0))
    said = scene.say("Ann", "shoot a cow")
    assert (kinds(scene), said[-1]) == ([], "Done: shot a cow.")
    assert scene.inventory()["arrow"] < 16
