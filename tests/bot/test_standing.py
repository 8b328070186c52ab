"""Standing orders: conditions that are kept true."""

import math

import minebrain
from minebrain import Config, ScriptedModel
from minebrain.api.resuming import Resumption
from tests.bot.test_chat import OK, call
from tests.bot.test_company import CHEST, KIM, ask, busy, logs, yard
from tests.play import have, lawn, play

STOCKED = {"type": "kept", "of": [have("#logs", 3, "container") | {"position": [3, 64, 3]}]}


def stock(scene, at=CHEST):
    return sum(scene.contents(at).values())


def test_a_chest_is_restocked_after_a_direct_order_has_led_far_away():
    scene = yard()
    ask(scene, "make sure the chest always has 6 logs", 5)
    assert stock(scene) >= 6
    ask(scene, "go to 260 64 0", 5)
    assert math.dist(scene.position, (260, 64, 0)) < 6
    scene.stock(CHEST, {})
    scene.play(minutes=8)
    assert stock(scene) >= 6
    assert "Cancelled" in ask(scene, "stop stocking the chest")
    scene.stock(CHEST, {})
    scene.play(minutes=2)
    assert not stock(scene)


def test_one_that_never_ends_leaves_time_for_another():
    scene = yard()
    ask(scene, "keep 900 dirt on you", 0.1)
    ask(scene, "keep 4 logs in the chest", 6)
    assert stock(scene) >= 4
    assert scene.inventory()["dirt"] < 900


def test_what_cannot_be_met_is_said_once_and_met_when_it_can_be():
    scene = yard()
    said = [*scene.say("Kim", "keep the chest stocked with 2 end stone"), *scene.play(minutes=5)]
    assert ["End" in line for line in said] == [False, True]
    assert "not possible for now" in ask(scene, "status")
    scene.stock(CHEST, {"end_stone": 2})
    scene.play(minutes=4)
    assert "not possible" not in ask(scene, "status")


def test_a_field_is_harvested_each_time_that_it_is_ripe():
    scene = yard()
    scene.fill((0, 63, 5), (2, 63, 5), "farmland")
    for harvests in (1, 2):
        for x in range(3):
            scene.set_block((x, 64, 5), "carrots", age=7)
        ask(scene, "harvest the carrots when they're ready") if harvests == 1 else scene.play(minutes=1)
        assert len(scene.events("block_broken")) == 3 * harvests
        assert [scene.block(x, 64, 5) for x in range(3)] == ["carrots"] * 3


def test_following_begins_now_yields_to_orders_and_takes_up_again():
    scene = busy()
    assert '"come"' not in ask(scene, "come follow me")
    assert (math.dist(scene.position, KIM) <= 5, logs(scene) < 10) == (True, True)
    scene.add_player("Kim", (-20, 64, 5))
    ask(scene, "chop 2 birch logs")
    assert (math.dist(scene.position, (-20, 64, 5)) <= 5, logs(scene, "birch") >= 2) == (True, True)


def test_it_goes_back_to_where_it_was_told_to_stay_until_it_is_called():
    scene = yard()
    ask(scene, "stay here")
    scene.add_player("Kim", (-20, 64, 5))
    ask(scene, "chop 2 birch logs")
    assert math.dist(scene.position, KIM) <= 5
    ask(scene, "come")
    scene.play(minutes=0.3)
    assert math.dist(scene.position, (-20, 64, 5)) <= 5


def test_a_monster_at_the_base_comes_before_a_chore_and_one_far_off_is_left():
    scene = yard({"iron_sword": 1, "iron_shovel": 1})
    scene.set_time(15000)
    ask(scene, "protect the base")
    ask(scene, "keep 200 dirt on you", 0.1)
    scene.spawn("spider", (24, 64, 12))
    scene.spawn("zombie", (90, 64, 9))
    scene.play(minutes=0.5)
    assert [kind for kind, _ in scene.mobs()] == ["zombie"]


def test_other_orders_are_done_while_crops_grow():
    scene = yard({"iron_hoe": 1, "wheat_seeds": 8})
    scene.fill((3, 63, 3), (3, 63, 6), "water")
    ask(scene, "grow 3 wheat", 1)
    ask(scene, "chop 2 birch logs", 1)
    assert (logs(scene, "birch") >= 2, scene.inventory().get("wheat", 0) < 3) == (True, True)
    ask(scene, "status", 60)
    assert scene.inventory()["wheat"] >= 3


def test_a_configs_standing_order_is_met_once_and_the_run_ends():
    world = lawn()
    world.stage.set_block((3, 64, 3), "chest")
    run = play({"text": "Logs", "done_when": STOCKED}, at=world)
    assert (run.result.status, world.stage.contents((3, 64, 3))) == ("completed", {"oak_log": 3})
    assert play("keep 2 end stone on you", at=lawn()).result.status == "blocked"


def test_a_model_sets_one_and_is_not_asked_again():
    chat = [{"tick": tick, "player": "Player", "text": text} for tick, text in [(5, "logs, always"), (4000, "list")]]
    world = lawn(chat=chat)
    world.stage.set_block((3, 64, 3), "chest")
    model = ScriptedModel({"desk": [call("add_goal", title="Logs", done_when=STOCKED), OK]})
    run = play(model=model, at=world)
    assert world.stage.contents((3, 64, 3)) == {"oak_log": 3}
    assert (run.result.model_calls, run.result.said[-1]) == (2, '#1 "Logs" (standing)')


def test_all_of_a_line_is_done_whenever_a_crop_is_ripe():
    scene = yard({"wheat_seeds": 3})
    scene.fill((0, 63, 5), (2, 63, 5), "farmland")
    scene.set_block((0, 64, 5), "wheat", age=0)
    assert "nothing is ripe" in ask(scene, "harvest the wheat when it's ripe and put it in the chest")
    for x in range(3):
        scene.set_block((x, 64, 5), "wheat", age=7)
    scene.play(minutes=1)
    assert scene.contents(CHEST) == {"wheat": 3}


def test_a_run_goes_on_with_its_standing_order(tmp_path):
    config = Config(goals=[{"text": "keep 12 dirt on you"}], budget={"game_minutes": 0.05})
    assert minebrain.run(config, run_dir=tmp_path).status == "out_of_budget"
    result = Resumption(tmp_path, {}, print, more_minutes=5).run()
    assert (result.status, result.inventory["dirt"] >= 12) == ("completed", True)
