"""Beds and torches."""

from itertools import product

from minebrain.world import Pos
from tests.body.scene import Scene
from tests.play import lawn, play


def test_the_bot_sets_up_its_bed_and_waits_for_the_night():
    scene = Scene({"red_bed": 1})
    scene.act("sleep")
    seen = scene.body.seen
    assert (seen.day, seen.time_of_day // 500) == (2, 0)
    assert 12_542 < seen.tick < 13_000
    assert len(list(scene.world.blocks.find(["red_bed"], seen.cell, 4))) == 2


def test_a_monster_by_the_bed_is_dealt_with_first():
    scene = Scene({"red_bed": 1, "iron_sword": 1})
    scene.stage.set_time(14_000)
    scene.stage.spawn("zombie", (7, 64, 0))
    scene.act("sleep")
    assert scene.body.ledger.kills["zombie"] == scene.body.ledger.deeds["slept"] == 1


def test_the_bed_is_moved_from_a_monster_that_cannot_be_got_at():
    scene = Scene({"red_bed": 1})
    scene.stage.set_time(14_000)
    scene.fill((4, 63, -1), (6, 66, 1), "bedrock")
    scene.fill((5, 64, 0), (5, 65, 0), "air")
    scene.stage.spawn("zombie", (5, 64, 0))
    scene.act("sleep")
    assert scene.body.seen.day == 2
    assert "red_bed" in scene.broken()


def test_a_bed_in_a_house_is_slept_in_and_none_is_made():
    scene = Scene()
    scene.hut(10, 0)
    scene.put((9, 64, 0), "white_bed", part="foot", facing="south")
    scene.put((9, 64, 1), "white_bed", part="head", facing="south")
    played = play("sleep", at=scene.world)
    assert (played.result.status, played.actions()) == ("completed", [{"action_type": "sleep"}])
    assert not played.events("block_broken")


def test_without_a_bed_the_mend_is_named():
    assert "3 wool" in str(Scene().fails("sleep"))


def torches(world):
    return list(world.blocks.find(["torch"], Pos(0, 64, 0), 200))


def test_the_area_is_where_the_goal_began_however_far_the_makings_lay():
    world = lawn(trees=0, inventory={"stick": 8, "wooden_pickaxe": 1})
    world.stage.fill((60, 63, 0), (62, 63, 2), "coal_ore")
    assert play("light up the area", at=world).result.status == "completed"
    placed = torches(world)
    assert len(placed) <= 16
    for x, z in product(range(-8, 9), repeat=2):
        assert min(abs(x - at.x) + abs(z - at.z) for at in placed) <= 9


def test_a_torch_outside_does_not_light_a_room():
    scene = Scene({"torch": 30})
    scene.hut(0, 0)
    scene.put((-3, 64, 0), "torch")
    scene.act("place_block", item="torch", radius=3)
    assert any(abs(at.x) < 2 and abs(at.z) < 2 for at in torches(scene.world))


def test_too_few_torches_say_how_many_are_lacking():
    assert "placed 2 torch, and the area needs" in str(
        Scene({"torch": 2}).fails("place_block", item="torch", radius=16)
    )
