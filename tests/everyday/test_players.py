"""Giving, following and waiting."""

from minebrain.planning.baseline import Baseline
from tests.body.scene import Scene
from tests.planning.following import TRACKERS
from tests.play import lawn, play


def with_alex(inventory, at=(9, 64, 4)):
    scene = Scene(inventory)
    scene.stage.add_player("Alex", at)
    return scene


def test_a_gift_reaches_the_player_and_the_bot_steps_back():
    scene = with_alex({"oak_log": 2, "birch_log": 3})
    assert "picked up" in scene.act("give", player="alex", item="#logs", count=4)
    assert sum(scene.stage.inventory("Alex").values()) == 4
    assert scene.body.ledger.delivered.total() == scene.body.ledger.spent.total() == 4
    assert abs(scene.body.seen.cell.x - 9) + abs(scene.body.seen.cell.z - 4) >= 5


def test_what_a_player_leaves_lying_is_taken_back_and_does_not_count():
    scene = with_alex({"wooden_hoe": 36})
    scene.act("give", player="Alex", item="wooden_hoe", count=36)
    scene.stage.give("apple", 3)
    tracker = TRACKERS.read({"type": "delivered", "player": "Alex", "item": "apple", "count": 3}, scene.body.rules)
    began = Baseline.now(scene.body)
    assert "did not pick up" in str(scene.fails("give", player="Alex", item="apple", count=3))
    assert scene.has("apple") == 3
    assert tracker.read(began.facts(scene.body)).progress == 0


def test_what_a_bystander_snatches_is_not_delivered():
    scene = Scene({"apple": 3})
    scene.stage.add_player("Thief", (9, 64, 4))
    scene.stage.add_player("Alex", (9, 64, 4))
    scene.fails("give", player="Alex", item="apple", count=3)
    assert scene.body.ledger.delivered == {"apple>thief": 3}


def test_a_player_out_of_sight_is_sought_where_they_last_were():
    scene = with_alex({"apple": 1})
    scene.act("move", position=[200, 64, 0])
    assert not scene.body.seen.entities
    scene.act("give", player="Alex", item="apple")
    assert scene.stage.inventory("Alex") == {"apple": 1}


def test_nothing_is_thrown_for_a_player_who_is_not_there():
    scene = Scene({"apple": 1})
    assert "not in sight" in str(scene.fails("give", player="Alex", item="apple"))
    assert scene.has("apple") == 1


def test_a_delivery_is_made_from_scratch():
    world = lawn()
    world.stage.add_player("Alex", (-6, 64, 0))
    played = play("give alex 4 sticks", at=world)
    assert played.result.status == "completed"
    assert world.stage.inventory("Alex") == {"stick": 4}


def test_the_bot_keeps_up_with_a_player_who_walks_off():
    scene = with_alex({}, at=(3, 64, 0))
    scene.body.on_poll = lambda: scene.stage.add_player("Alex", (3 + scene.body.seen.tick // 10, 64, 0))
    scene.act("wait", seconds=30, follow="Alex")
    assert scene.body.seen.cell.x > 50
    assert scene.body.ledger.deeds["followed>alex"] == 30


def test_waiting_is_done_when_the_time_has_passed():
    played = play("wait 30 seconds", at=lawn())
    assert played.result.status == "completed"
    assert 600 <= played.result.ticks < 640


def test_the_bot_waits_for_the_night():
    world = lawn()
    assert play("wait until night", at=world).result.status == "completed"
    assert 13_000 <= world.observe().time_of_day < 13_100
