"""A player has the bot make portals, and go through them."""

import json

import pytest

from minebrain.body import Memory
from minebrain.world import Pos
from minebrain.world.portals import PortalFrame
from tests.portals.scene import FRAME, KIT, PortalScene


def test_it_builds_and_lights_one():
    scene = PortalScene(KIT)
    said = scene.say("Ann", "build a nether portal")
    [frame] = scene.portals()
    assert scene.is_lit(frame) and scene.dimension == "overworld"
    assert "built a nether portal at {} {} {}".format(*frame.corner) in said[-1]


def test_it_casts_one_at_a_pool_of_lava_and_leaves_no_water_behind():
    scene = PortalScene({"water_bucket": 1, "bucket": 1, "flint_and_steel": 1, "dirt": 30})
    scene.fill((10, 63, 0), (13, 63, 3), "lava")
    said = scene.say("Ann", "build a nether portal")
    [frame] = scene.portals()
    assert scene.is_lit(frame), said
    assert scene.has("water_bucket") and not next(scene.body.blocks.find(["water"], frame.corner, 16), None)


def test_it_makes_its_way_to_the_nether_and_remembers_both_ends_after_a_restart():
    scene = PortalScene(KIT)
    assert "went to the Nether" in scene.say("Ann", "go to the nether")[-1]
    assert scene.dimension == "the_nether" and scene.block(*scene.position) == "air"
    again = Memory.from_json(json.loads(json.dumps(scene.body.memory.to_json())))
    [near], [far] = again.portals.values(), again.of("the_nether").portals.values()
    assert (near.leads_to, far.leads_to) == (far.frame.corner, near.frame.corner)


@pytest.mark.parametrize("call", ["come", "go home", "go back to the overworld", "go through the portal"])
def test_it_takes_a_players_portal_with_empty_hands_and_is_called_back(call):
    scene = PortalScene()
    scene.frame()
    scene.say("Ann", "this is home")
    scene.say("Ann", "go through the portal")
    assert scene.dimension == "the_nether"
    said = scene.say("Ann", call)
    assert scene.dimension == "overworld", said
    assert call not in ("come", "go home") or abs(scene.position[0] + 3) <= 5
    assert not scene.broken()


@pytest.mark.parametrize("call", ["come", "follow me"])
def test_it_goes_after_a_player_who_went_through(call):
    scene = PortalScene()
    scene.frame()
    scene.add_player("Ann", (5, 64, 0))
    scene.play(minutes=0.1)
    scene.stage.teleport((0, 64, 0), "the_nether")
    scene.add_player("Ann", (20, 64, 20))
    scene.stage.teleport((0, 64, 0), "overworld")
    said = scene.say("Ann", call, minutes=1)
    assert scene.dimension == "the_nether" and min(scene.position[::2]) > 14, said


def test_it_mends_and_lights_a_players_frame_on_order():
    scene = PortalScene({"obsidian": 2, "flint_and_steel": 1})
    scene.frame(lit=False)
    for at in (FRAME.rim[3], FRAME.rim[-1]):
        scene.put(at, "air")
    assert "lit the portal at 6 65 0" in scene.say("Ann", "fix the portal")[-1]
    assert scene.is_lit(FRAME)


def test_a_frame_indoors_is_lit_only_on_order():
    scene = PortalScene(KIT)
    scene.fill((2, 63, -4), (10, 70, 5), "oak_planks")
    scene.fill((3, 64, -3), (9, 69, 4), "air")
    for y, half in ((64, "lower"), (65, "upper")):
        scene.put((2, y, 0), "oak_door", half=half, facing="east")
    scene.frame()
    scene.say("Ann", "get 1 dirt", minutes=0.5)  # it sees the portal lit
    assert scene.portals() == [FRAME]
    scene.level("overworld").set_block(FRAME.corner, "air")
    scene.say("Ann", "go to the nether")
    own = scene.portals("overworld")[-1]
    assert scene.dimension == "the_nether" and not scene.is_lit(FRAME) and own.box.gap(Pos(2, 64, 0)) > 4
    scene.add_player("Ann", (0, 64, 9))  # she has come along
    scene.say("Ann", "go back to the overworld")
    scene.add_player("Ann", (4, 64, 2))
    scene.say("Ann", "light the portal")
    assert scene.is_lit(FRAME)


def test_an_order_from_the_overworld_is_carried_out_there():
    scene = PortalScene({"chest": 1})
    scene.frame()
    scene.say("Ann", "go to the nether")
    scene.say("Ann", "place a chest at 0 64 8")
    assert [scene.level(each).grid.block(0, 64, 8).name for each in ("overworld", "the_nether")] == ["chest", "air"]


def test_what_follows_the_way_there_is_done_there():
    scene = PortalScene({"chest": 1})
    scene.frame()
    scene.say("Ann", "go to the nether, then place a chest at 0 64 8")
    assert [scene.level(each).grid.block(0, 64, 8).name for each in ("overworld", "the_nether")] == ["air", "chest"]


@pytest.mark.parametrize(("dimension", "breaks"), [("overworld", True), ("the_nether", False)])
def test_a_protected_area_lies_in_one_dimension(dimension, breaks):
    area = {"corner": [-9, 0, -9], "opposite": [9, 99, 9], "dimension": dimension}
    scene = PortalScene({"stone_pickaxe": 1}, safety={"protected": [area]})
    scene.stage.teleport((0, 64, 0), "the_nether")
    scene.body.idle()
    (scene.act if breaks else scene.fails)("mine_at", position=[1, 63, 0])
    assert bool(scene.broken()) == breaks


def test_no_portal_is_lit_in_a_protected_area():
    scene = PortalScene(KIT, safety={"protected": [{"corner": [4, 0, -9], "opposite": [9, 99, 9]}]})
    scene.frame(lit=False)
    assert "protected area" in scene.say("Ann", "light the portal")[-1] and not scene.is_lit(FRAME)


def test_a_position_is_where_it_stands():
    scene = PortalScene(KIT)
    scene.say("Ann", "build a portal at 20 64 20")
    assert scene.is_lit(PortalFrame(Pos(20, 64, 20), "x"))


@pytest.mark.parametrize("order", ["go to the end", "kill the ender dragon", "build an end portal", "get 1 end stone"])
def test_the_end_is_refused(order):
    scene = PortalScene(KIT)
    assert "the End" in scene.say("Ann", order)[-1] and scene.position == (0, 64, 0)


def test_a_fortress_is_found_by_its_bricks():
    scene = PortalScene()
    scene.frame()
    scene.level("the_nether").grid.put(Pos(20, 63, 8), "nether_bricks")
    assert "Done" in scene.say("Ann", "find a fortress")[-1]
    assert scene.dimension == "the_nether" and scene.position[0] >= 15


def test_a_portal_that_is_lit_and_used_is_not_reported_at_its_far_end():
    scene = PortalScene({"flint_and_steel": 1})
    scene.frame(lit=False)
    assert "lit the portal and went" in scene.say("Ann", "light the portal and go through it")[-1]
    assert scene.dimension == "the_nether"


def test_a_portal_by_the_house_is_not_put_before_its_door():
    scene = PortalScene(KIT)
    scene.fill((5, 64, -2), (9, 66, 2), "oak_planks")
    scene.fill((6, 64, -1), (8, 65, 1), "air")
    for y, half in ((64, "lower"), (65, "upper")):
        scene.put(Pos(5, y, 0), "oak_door", half=half, facing="east")
    scene.say("Ann", "build a portal next to the house")
    (frame,) = scene.portals()
    assert scene.is_lit(frame) and frame.box.gap(Pos(5, 64, 0)) > 3
