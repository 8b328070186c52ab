"""Spawn protection, claims and false ores: a server does not announce them, so the bot learns them."""

import pytest

from minebrain.body.refusals import server_forbids
from minebrain.world import Cause, Failure, Outcome, Place, Pos
from tests.body.scene import Scene


def at_spawn(inventory, radius=16):
    scene = Scene(inventory)
    scene.stage.protect(Pos(-radius, -64, -radius), Pos(radius, 319, radius))
    return scene


def refusals(scene):
    return [event for event in scene.events("notice") if "protects" in event["message"]]


def test_with_logs_in_hand_at_spawn_the_bot_steps_out_to_put_its_table_down():
    scene = at_spawn({"oak_log": 4})
    assert scene.run("craft a wooden pickaxe").completed
    assert len(refusals(scene)) == 1


def test_a_wider_spawn_protection_is_learnt_in_a_few_steps():
    scene = at_spawn({"oak_log": 4}, radius=60)
    assert scene.run("craft a wooden pickaxe").completed
    assert len(refusals(scene)) == 3


def test_a_table_at_spawn_that_will_not_open_is_given_up_for_one_of_its_own():
    scene = at_spawn({"oak_planks": 12, "stick": 2})
    scene.put((2, 64, 0), "crafting_table")
    assert scene.run("craft a wooden pickaxe").completed


def test_a_bed_is_put_down_outside():
    scene = at_spawn({"white_bed": 1})
    scene.put((2, 64, 0), "red_bed", facing="east", part="foot")
    scene.put((3, 64, 0), "red_bed", facing="east", part="head")
    scene.stage.set_time(13000)
    scene.act("sleep")
    assert scene.body.ledger.deeds["slept"] == 1


def test_a_chest_that_will_not_open_is_explained():
    scene = at_spawn({"coal": 1})
    scene.put((2, 64, 0), "chest")
    assert "server protects the 16 blocks about the spawn" in str(
        scene.fails("use_chest", mode="put", item="coal", count=1, position=[2, 64, 0])
    )


def test_a_claim_far_from_spawn_is_not_taken_for_spawn_protection():
    scene = Scene({"dirt": 1})
    scene.stage.protect(Pos(50, -64, -2), Pos(54, 319, 2))
    assert scene.fails("place_block", item="dirt", position=[52, 64, 0]).cause == Cause.UNDONE
    assert server_forbids(scene.body.memory, Pos(53, 20, 0)) and not server_forbids(scene.body.memory, Pos(9, 64, 0))


def test_the_bot_leaves_a_protected_area_to_put_its_table_down():
    area = {"corner": [-10, 0, -30], "opposite": [10, 100, 10]}
    assert Scene({"oak_log": 4}, safety={"protected": [area]}).run("craft a wooden pickaxe").completed


def test_a_placing_that_a_creature_may_have_spoilt_is_not_remembered(monkeypatch):
    scene = Scene({"dirt": 1})
    scene.stage.spawn("cow", (3, 64, 1))
    monkeypatch.setattr(scene.world, "poll", lambda: Outcome(Failure(Cause.UNDONE, "refused")))
    with pytest.raises(Failure, match="cow is in the way"):
        scene.body.do(Place(Pos(2, 64, 0), Pos(2, 63, 0)))
    assert not scene.body.memory.undone


def test_a_zone_that_was_lifted_is_forgotten():
    scene = Scene({"dirt": 1})
    scene.body.memory.undone[Pos(0, 64, 0)] = 16
    scene.act("place_block", item="dirt", position=[2, 64, 0])
    assert not scene.body.memory.undone


@pytest.mark.parametrize("lag", [True, False])
def test_an_order_to_place_something_tries_a_zone_again(lag):
    scene = Scene({"barrel": 1}) if lag else at_spawn({"barrel": 1})
    scene.body.memory.undone[Pos(0, 64, 0)] = 16
    result = scene.run("place a barrel")
    assert result.completed if lag else "server protects" in result.reason


def test_false_ores_switch_the_bot_to_exposed_sight_and_it_says_so():
    scene = Scene({"stone_pickaxe": 2})
    false = {Pos(x, 55, z) for x in range(-30, 31, 5) for z in range(-30, 31, 5)}
    for at in false:
        scene.put(at, "coal_ore")
    scene.put((14, 63, 0), "coal_ore")

    def reveal():
        here = scene.body.seen.cell
        for at in [at for at in false if max(abs(a - b) for a, b in zip(at, here, strict=True)) <= 2]:
            false.remove(at)
            scene.put(at, "stone")

    scene.body.on_poll = reveal
    scene.stage.teleport((0, 55, 2))
    scene.fill((0, 55, 2), (0, 56, 2), "air")
    scene.act("mine_block", block="coal_ore")
    assert scene.block(14, 63, 0) != "coal_ore" and scene.body.safety.sight == "exposed"
    assert "false ores" in scene.events("said")[0]["text"]
