import math

from minebrain.world import Cause, Pos
from tests.body.scene import Scene


def test_a_saved_place_is_found_again_after_a_long_trip():
    scene = Scene()
    scene.act("set_location", name="Home")
    scene.act("move", position=[400, 64, -250])
    assert scene.body.seen.cell == Pos(400, 64, -250)
    scene.act("move", place="home")
    assert scene.body.seen.cell == Pos(0, 64, 0)


def test_going_to_where_it_stands_is_not_reported_as_a_trip():
    scene = Scene()
    assert "arrived" in scene.act("move", position=[5, 64, 0])
    assert "nothing changed" in scene.act("move", position=[5, 64, 0])


def test_an_unknown_place_lists_the_known_ones():
    scene = Scene()
    scene.act("set_location", name="mine", position=[5, 12, 5])
    assert "saved: mine" in str(scene.fails("move", place="farm"))


def test_a_height_guessed_in_the_sky_means_the_ground_below():
    scene = Scene()
    scene.act("move", position=[20, 100, 0])
    assert math.dist(scene.body.seen.cell, (20, 64, 0)) < 2


def test_the_bot_goes_to_a_player_a_mob_and_a_block():
    scene = Scene()
    scene.stage.add_player("Alex", Pos(20, 64, 0))
    pig = scene.stage.spawn("pig", Pos(0, 64, 20))
    scene.put((-20, 64, 0), "furnace")
    scene.act("move", entity="alex")
    assert math.dist(scene.body.seen.cell, (20, 64, 0)) <= 2
    scene.act("move", entity="pigs")
    assert math.dist(scene.body.seen.position, scene.body.entity(pig).position) < 3.5
    scene.act("move", block="furnace")
    assert math.dist(scene.body.seen.cell, (-20, 64, 0)) < 5
    assert scene.fails("move", entity="Steve").cause == Cause.NOT_FOUND


def test_find_block_names_the_nearest_without_walking():
    scene = Scene()
    scene.put((30, 40, 0), "deepslate_gold_ore")
    scene.put((90, 40, 0), "gold_ore")
    assert "deepslate_gold_ore is at (30, 40, 0)" in scene.act("find_block", block="gold_ore")
    assert scene.body.seen.cell == Pos(0, 64, 0)


def test_a_block_that_nature_does_not_make_is_not_searched_for():
    scene = Scene()
    assert scene.fails("find_block", block="anvil").cause == Cause.NOT_FOUND
    assert scene.body.seen.cell == Pos(0, 64, 0)


def test_the_bot_swims_ashore():
    scene = Scene()
    scene.fill((-20, 60, -20), (20, 63, 20), "water")
    scene.stage.teleport(Pos(0, 61, 0))
    scene.act("swim_to_land")
    assert scene.block(*scene.body.seen.cell.offset(y=-1)) == "grass_block"
