"""The offline brain, in the simulator."""

import pytest

import minebrain
from tests.play import have, lawn, play


@pytest.mark.parametrize("seed", range(10))
def test_an_iron_pickaxe_from_nothing(seed):
    run = play("craft an iron pickaxe", world={"seed": seed})
    assert run.result.completed
    assert run.bot.body.world.stage.inventory()["iron_pickaxe"] == 1
    assert (run.result.brain, run.result.model_calls) == ("offline brain", 0)
    assert {"iron_ore", "deepslate_iron_ore"} & {event["block"] for event in run.events("block_broken")}
    assert "furnace" in {event["block"] for event in run.events("block_placed")}


def test_three_lines_of_python():
    result = minebrain.run("craft 4 sticks", have={"Birch Log": 1})
    assert (result.status, result.inventory) == ("completed", {"birch_planks": 2, "stick": 4})


def test_goals_run_in_order_and_one_that_cannot_be_met_says_why():
    run = play("get 2 logs", "get 1 end stone", {"text": "Sticks", "done_when": have("stick", 4)}, at=lawn())
    assert [goal["state"] for goal in run.result.goals] == ["completed", "blocked", "completed"]
    assert run.result.status == "blocked"
    assert "only in the End" in run.result.reason


def test_more_than_an_inventory_holds_is_refused_before_any_work():
    result = play("get 5000 dirt", at=lawn()).result
    assert (result.status, result.actions) == ("blocked", 0)
    assert "holds at most 2304 dirt" in result.reason


def test_a_pickaxe_lost_midway_is_restocked():
    faults = [{"tick": 500, "kind": "lose", "item": "wooden_pickaxe"}]
    run = play("get 20 cobblestone", at=lawn(faults=faults))
    assert run.result.completed
    assert "restock" in {task["change"] for task in run.events("plan")[-1]["tasks"]}


def test_a_job_that_wears_out_pickaxes_is_finished():
    run = play("get 200 cobblestone", at=lawn(inventory={"wooden_pickaxe": 1}))
    assert run.result.inventory["cobblestone"] >= 200


def test_a_full_inventory_does_not_stop_the_work():
    assert play("get 3 logs", at=lawn(inventory={"dirt": 36 * 64})).result.completed


def test_when_the_trees_run_out_it_says_so():
    result = play("get 8 oak logs", at=lawn(trees=1)).result
    assert (result.status, result.inventory["oak_log"]) == ("blocked", 5)
    assert "no oak logs could be found" in result.reason


def test_a_lost_connection_is_mended_and_the_plan_goes_on():
    run = play("craft a wooden pickaxe", at=lawn(faults=[{"tick": 100, "kind": "disconnect"}]))
    assert run.result.completed
    assert len(run.events("plan")) == 1
    assert run.events("notice")[-1]["message"] == "Connected again."


def test_the_same_seed_gives_the_same_run():
    first, second = (play("craft a stone pickaxe", world={"seed": 5}).journal.events[:-1] for _ in range(2))
    assert first == second


def test_a_spot_in_mid_air_is_gone_under_and_named_as_such():
    run = play("go to 20 80 0", at=lawn())
    assert run.result.status == "blocked"
    assert "in mid-air: the ground there is at y 64" in run.result.reason
    assert run.bot.body.seen.cell.x >= 19
