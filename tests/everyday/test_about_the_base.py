"""Orders about what stands near the player, judged by the world."""

import math

import pytest

from minebrain.testing import Scene


def with_kim(inventory=None, at=(2, 64, 4)):
    scene = Scene(inventory or {})
    scene.add_player("Kim", at)
    return scene


def tell(scene, text, minutes=2):
    return " ".join(scene.say("Kim", text, minutes=minutes))


@pytest.mark.parametrize("block", ["birch_log", "dirt"])
def test_a_staircase_from_inside_a_hut_does_not_go_through_its_wall(block):
    scene = with_kim({"iron_pickaxe": 1}, at=(10, 64, 0))
    scene.fill((7, 64, -2), (11, 67, 2), block)
    scene.fill((8, 64, -1), (10, 66, 1), "air")
    for y, half in ((64, "lower"), (65, "upper")):
        scene.set_block((7, y, 0), "oak_door", half=half, facing="east")
    assert "Stand on open ground" in tell(scene, "dig down to y 58") and not scene.events("block_broken")


def test_a_staircase_may_leave_a_cellar():
    scene = with_kim({"iron_pickaxe": 1}, at=(0, 55, 0))
    scene.fill((-1, 55, -1), (1, 57, 1), "air")
    scene.set_block((-1, 55, -1), "crafting_table")
    scene.teleport((1, 55, 1))
    assert "Done" in tell(scene, "dig down to y 51") and any(e["at"][1] == 51 for e in scene.events("block_broken"))


def test_logs_that_another_order_stored_meanwhile_are_not_counted_twice():
    scene = with_kim()
    scene.set_block((3, 64, 0), "chest")
    for x in (-8, -14):
        scene.tree(x, 0)
    scene.say("Kim", "chop 5 logs and put them in the chest", minutes=0.02)
    for line in ("hold on", "collect 2 logs", "yes"):
        scene.say("Kim", line, minutes=0.02)
    assert tell(scene, "go on").count("Done") == 2
    assert scene.contents((3, 64, 0)) == {"oak_log": 5} and scene.inventory()["oak_log"] >= 2


def test_a_gift_that_is_in_the_air_at_a_stop_is_not_got_a_second_time():
    scene = with_kim({"oak_log": 7})
    scene.tree(-8, 0)
    scene.say("Kim", "give me all your logs", minutes=0.001)
    while scene.inventory():
        scene.play(minutes=0.001)
    scene.say("Kim", "hold on", minutes=0.004)
    assert "Done" in tell(scene, "go on") and scene.inventory("Kim") == {"oak_log": 7}
    assert not scene.events("block_broken")


def test_next_to_the_chest_is_closer_than_within_reach_of_it():
    scene = with_kim()
    scene.set_block((5, 64, 0), "chest")
    assert "Done" in tell(scene, "go stand next to the chest") and math.dist(scene.position, (5, 64, 0)) <= 3


def hut(scene, block, x):
    scene.fill((x, 64, -2), (x + 4, 65, 2), block)
    scene.fill((x + 1, 64, -1), (x + 3, 65, 1), "air")
    scene.fill((x, 66, -2), (x + 4, 66, 2), "spruce_planks")
    for y, half in ((64, "lower"), (65, "upper")):
        scene.set_block((x + 2, y, 2), "oak_door", half=half, facing="south")


def test_a_hut_that_is_named_by_its_walls_goes_with_its_roof_and_door():
    scene = with_kim({"iron_shovel": 1, "iron_axe": 1})
    hut(scene, "dirt", 5)
    assert "I see no stone house" in tell(scene, "demolish the stone hut")
    assert not scene.events("block_broken")
    tell(scene, "demolish the dirt hut")
    assert {scene.block(5, 64, 0), scene.block(7, 66, 0), scene.block(7, 64, 2)} == {"air"}


def test_the_fence_is_taken_down_whole():
    scene = with_kim({"iron_axe": 1})
    scene.fill((5, 64, -2), (5, 64, 3), "birch_fence")
    tell(scene, "tear down the fence")
    assert scene.inventory()["birch_fence"] == 6


def test_that_tree_is_the_one_by_the_speaker():
    scene = with_kim(at=(11, 64, 2))
    scene.tree(13, 0, "spruce")
    scene.tree(-4, 0)
    tell(scene, "cut down this tree")
    assert scene.block(13, 65, 0) == "air"
    assert scene.block(-4, 65, 0) == "oak_log"


@pytest.mark.parametrize("at", [(8, 63, 0), (5, 63, 0)])
def test_it_gets_out_of_the_water(at):
    scene = with_kim()
    scene.fill((5, 61, -4), (12, 63, 4), "water")
    scene.teleport(at)
    tell(scene, "get out of the lake")
    assert scene.block(scene.position[0], 63, scene.position[2]) == "grass_block"


def test_it_goes_outside_by_the_door():
    scene = with_kim(at=(0, 64, 9))
    hut(scene, "bricks", -2)
    tell(scene, "go outside")
    assert scene.position[2] > 2
    assert not scene.events("block_broken")
    assert "already there" in tell(scene, "leave the house")


def test_what_was_taken_is_put_back_in_the_same_chest():
    scene = with_kim({"furnace": 1, "coal": 1})
    for at in ((3, 64, 0), (12, 64, 0)):
        scene.set_block(at, "chest")
    scene.stock((12, 64, 0), {"cod": 2})
    tell(scene, "take the cod from the chest at 12 64 0, cook it and put it back")
    assert scene.contents((12, 64, 0)) == {"cooked_cod": 2}


def test_a_correction_of_the_wood_is_not_taken_for_a_player():
    scene = with_kim({"spruce_log": 3})
    scene.tree(-9, 0)
    tell(scene, "bring me 3 oak logs", minutes=0.02)
    tell(scene, "no, spruce")
    assert scene.inventory("Kim") == {"spruce_log": 3}


def test_it_says_whom_it_will_not_kill():
    scene = with_kim({"iron_sword": 1})
    scene.spawn("villager", (5, 64, 0))
    assert "I never attack villagers" in tell(scene, "kill all the villagers")


def test_shut_in_it_names_a_block_whose_breaking_frees_it():
    scene = with_kim({"iron_pickaxe": 1}, at=(9, 64, 0))
    scene.fill((-2, 63, -2), (2, 66, 2), "bricks")
    scene.fill((-1, 64, -1), (1, 65, 1), "air")
    for _ in range(2):
        tell(scene, tell(scene, "come").split('can say "')[1].partition('"')[0])
    assert "Here I am" in tell(scene, "come")


def test_a_block_under_someones_carpet_is_refused_with_the_carpet_named():
    scene = with_kim({"iron_pickaxe": 1})
    scene.set_block((4, 63, 0), "iron_block")
    scene.set_block((4, 64, 0), "red_carpet")
    assert "someone's red carpet at 4 64 0" in tell(scene, "break 4 63 0")


def test_a_count_that_is_refused_shows_no_tag():
    assert "The count of planks must" in tell(with_kim(), "get 0 planks")


def test_the_is_the_one_by_the_speaker():
    scene = with_kim({"iron_sword": 1}, at=(18, 64, 0))
    for x in (-3, 20):
        scene.set_block((x, 64, 3), "oak_fence_gate", facing="east")
        scene.set_block((x, 64, -2), "furnace")
        scene.spawn("pig", (x, 64, 0))
    assert "at 20 64 3" in tell(scene, "open the gate")
    scene.teleport((0, 64, 0))
    tell(scene, "go to the furnace")
    assert scene.position[0] > 15
    scene.teleport((0, 64, 0))
    tell(scene, "kill the pig")
    assert [at[0] < 9 for kind, at in scene.mobs() if kind == "pig"] == [True]


def test_a_cell_a_few_steps_away_is_walked_to():
    scene = with_kim()
    tell(scene, "go to -4 64 1")
    assert scene.position == (-4, 64, 1)


@pytest.mark.parametrize("order", ["kill that spider", "kill the spiders", "kill 1 spider"])
def test_a_monster_that_a_reflex_fights_off_counts_for_the_order(order):
    scene = with_kim({"iron_sword": 1})
    scene.set_time(14000)
    scene.spawn("spider", (4, 64, 0))
    assert "Done: killed a spider" in tell(scene, order, minutes=0.5)


def test_iron_to_hand_over_is_the_iron_that_is_held():
    scene = with_kim({"raw_iron": 5})
    tell(scene, "give me 2 iron")
    assert scene.inventory("Kim") == {"raw_iron": 2}


def test_the_seeds_are_all_that_are_held():
    scene = with_kim(seeds := {"wheat_seeds": 2, "pumpkin_seeds": 1})
    tell(scene, "hand me the seeds")
    assert scene.inventory("Kim") == seeds
    assert "I have no emeralds." in tell(scene, "hand me the emeralds")


@pytest.mark.parametrize("order", ["would you mind making 4 sticks", "start crafting 4 sticks"])
def test_an_order_in_ing_is_done_once(order):
    scene = with_kim({"oak_planks": 8})
    tell(scene, order)
    scene.play(minutes=0.5)
    assert scene.inventory() == {"oak_planks": 6, "stick": 4}


def test_a_player_is_told_where_they_are():
    assert "Kim is at 2 64 4" in tell(with_kim(), "where am I?")


def test_when_that_creeper_is_gone_the_bot_does_not_go_looking_for_another():
    scene = Scene({"iron_sword": 1})
    scene.add_player("Kim", (0, 64, 3))
    scene.spawn("creeper", (26, 64, 0))
    scene.say("Kim", "kill that creeper", minutes=0.02)
    scene.fill((18, 62, -6), (32, 67, 6), "lava")
    [answer] = scene.play(minutes=0.6)
    assert answer.startswith("I could not") and "no creeper" in answer
    assert math.dist(scene.position, (0, 64, 0)) < 26
