"""A scene in which a player talks to the bot, and time passes."""

import gc
import weakref

import pytest

from minebrain import BadInput, Config
from minebrain.testing import Scene


def woods(**options):
    scene = Scene(**options)
    scene.add_player("Alex", (3, 64, 3))
    for z in range(-12, 13, 6):
        scene.tree(-8, z)
    return scene


def now(scene):
    return scene._world.observe().tick


def test_an_order_is_played_to_its_end_and_answered():
    scene = woods()
    said = scene.say("Alex", "get 3 oak logs")
    assert scene.inventory()["oak_log"] >= 3 and said[-1].startswith("Done")
    assert now(scene) < 1200


def test_just_so_much_time_passes_and_the_work_goes_on_where_it_stood():
    whole, stepped = woods(), woods()
    whole.say("Alex", "get 12 oak logs")
    stepped.say("Alex", "get 12 oak logs", minutes=0.01)
    for step in range(2, 100):
        stepped.play(minutes=0.01)
        assert now(stepped) == 12 * step
    stepped.play(minutes=1)
    assert stepped.events("block_broken") == whole.events("block_broken")


def test_an_action_in_between_leaves_the_goal_open():
    scene = woods()
    scene.say("Alex", "get 12 oak logs", minutes=0.1)
    scene.act("move", position=[10, 64, 0])
    scene.teleport((12, 64, 0))
    assert scene.position == (12, 64, 0)
    scene.play(minutes=3)
    assert scene.inventory()["oak_log"] >= 12


def test_where_the_config_names_owners_other_players_are_strangers():
    scene = woods(config=Config(players={"owners": ["Sam"]}))
    assert scene.say("Alex", "get 3 oak logs") == [] and not scene.inventory()


def test_chests_are_stocked_and_read_and_mobs_are_listed():
    scene = woods()
    scene.set_block((2, 64, 0), "chest")
    scene.stock((2, 64, 0), {"coal": 70})
    scene.spawn("cow", (5, 64, 5))
    assert scene.contents((2, 64, 0)) == {"coal": 70} and scene.mobs() == [("cow", (5, 64, 5))]
    with pytest.raises(BadInput, match="do not fit"):
        scene.stock((2, 64, 0), {"coal": 5000})
    with pytest.raises(BadInput, match="no chest"):
        scene.contents((9, 64, 0))
    with pytest.raises(BadInput, match="add_player"):
        scene.say("Nobody", "come")


def test_staged_crops_grow():
    scene = woods()
    scene.set_block((5, 63, 1), "water")
    scene.set_block((5, 63, 0), "farmland", moisture=7)
    scene.set_block((5, 64, 0), "wheat")
    scene.play(minutes=60)
    assert scene._world.blocks.properties((5, 64, 0))["age"] != "0"


def test_a_scene_that_is_dropped_in_the_midst_of_work_frees_its_world():
    scene = woods()
    scene.say("Alex", "get 12 oak logs", minutes=0.1)
    world = weakref.ref(scene._world)
    del scene
    gc.collect()
    gc.collect()
    assert world() is None
