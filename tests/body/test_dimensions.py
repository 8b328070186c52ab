"""What holds in one dimension does not hold in another."""

import json
from dataclasses import replace

from minebrain.body import Memory
from minebrain.world import Cause, Location, Pos
from tests.body.scene import Scene


def in_the_nether(scene, monkeypatch):
    observe = scene.world.observe
    monkeypatch.setattr(scene.world, "observe", lambda: replace(observe(), dimension="the_nether"))
    scene.body.idle()
    return scene


def test_nobody_lies_down_where_beds_explode(monkeypatch):
    scene = in_the_nether(Scene({"white_bed": 1}), monkeypatch)
    assert "explodes" in str(scene.fails("sleep")) and not scene.events("block_placed")


def test_blocks_of_another_dimension_were_put_there_by_someone():
    scene = Scene({"stone_pickaxe": 1})
    scene.put((3, 64, 0), "netherrack")
    assert scene.fails("mine_at", position=[3, 64, 0]).cause == Cause.PROTECTED


def test_no_search_is_made_for_what_lives_or_lies_in_another_dimension():
    scene = Scene({"stone_pickaxe": 1}, safety={"reflexes": {"forage": False, "arm": False}})
    assert scene.fails("kill_mob", mob="blaze").cause == Cause.NOT_FOUND
    assert scene.fails("move", entity="blaze").cause == Cause.NOT_FOUND
    assert scene.fails("mine_block", block="nether_quartz_ore").cause == Cause.NOT_FOUND
    assert scene.position == (0, 64, 0)


def test_a_place_belongs_to_its_dimension_also_after_a_restart(monkeypatch):
    scene = Scene()
    scene.act("set_location", name="home")
    in_the_nether(scene, monkeypatch).act("set_location", name="portal", position=[8, 64, 0])
    assert "a portal takes" in str(scene.fails("move", place="home"))
    again = Memory.from_json(json.loads(json.dumps(scene.body.memory.to_json())))
    assert again.places == {"home": (0, 64, 0)}
    assert again.locate("portal") == Location("the_nether", Pos(8, 64, 0))
