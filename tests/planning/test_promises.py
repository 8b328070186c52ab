"""What trackers and the manager promise."""

import pytest

from minebrain.bot.checkpoint import SavedManager
from minebrain.planning.focus import MAX_IDLE_TURNS, MAX_REPEATS
from minebrain.planning.plan import Blocked
from minebrain.planning.summary import summary
from minebrain.testing import Scene
from minebrain.world import Pos
from tests.planning.following import Following
from tests.play import WOODEN_PICKAXE, have

FAR = {"type": "location", "position": [40, 64, 0]}
HOME = {"type": "location", "position": [0, 64, 0]}


def test_the_goals_own_condition_completes_it_however_early():
    bot = Following(have("wooden_pickaxe"), WOODEN_PICKAXE)
    bot.advance()
    bot.stage.give("wooden_pickaxe")
    assert "active" not in bot.advance()
    assert bot.manager.reached


def test_a_goal_that_already_holds_needs_no_plan():
    bot = Following(have("stick"), [have("#logs")], inventory={"stick": 1})
    bot.advance()
    assert bot.manager.reached
    assert not bot.requests


def test_a_finished_plan_with_a_false_condition_is_replanned():
    bot = Following(have("stick", 4), [have("oak_log")], [have("stick", 4)], inventory={"oak_log": 1})
    assert bot.advance() == ["active"]
    assert not bot.manager.reached
    assert "goal was not reached" in bot.requests[1].setbacks[0]


def test_a_plan_of_failed_tasks_ends_blocked_with_the_reason():
    bot = Following(have("oak_log"), [have("oak_log")])
    with pytest.raises(Blocked, match="no tree"):
        for _ in range(10 * MAX_REPEATS):
            bot.advance()
            bot.manager.record({"action_type": "mine_block"}, False, "no tree")
    assert [entry.status for entry in bot.manager.progress.entries] == ["failed"]
    assert not bot.manager.reached
    assert "no tree" in bot.requests[1].setbacks[0]


def test_actions_that_work_but_bring_nothing_fail_the_task():
    bot = Following(have("oak_log"), [have("oak_log")])
    for turn in range(MAX_IDLE_TURNS):
        bot.advance()
        bot.manager.record({"action_type": "chat", "message": str(turn)}, True, "said")
    bot.advance()
    assert "no progress" in bot.requests[1].setbacks[0]


def test_slow_progress_is_not_a_stall():
    bot = Following(have("oak_log", 30), [have("oak_log", 30)])
    for _ in range(20):
        bot.advance()
        bot.manager.record({"action_type": "mine_block"}, False, "got only 1")
        bot.stage.give("oak_log")
    assert len(bot.requests) == 1


def test_only_the_owners_yes_completes_a_confirmed_goal():
    bot = Following({"type": "confirmed"}, [HOME])
    assert bot.advance() == ["done"]
    assert (bot.manager.reached, bot.manager.focus) == (False, None)
    bot.manager.confirm()
    bot.advance()
    assert bot.manager.reached


def test_reading_and_rendering_change_nothing():
    bot = Following(have("wooden_pickaxe"), [{"type": "sequence", "of": [have("dirt"), FAR]}, *WOODEN_PICKAXE])
    bot.advance()
    bot.stage.give("dirt")
    before = repr(bot.manager.progress)
    first = summary(bot.manager), bot.manager.live_reading(bot.manager.focus), bot.manager.goal_reading()
    assert (summary(bot.manager), bot.manager.live_reading(bot.manager.focus), bot.manager.goal_reading()) == first
    assert repr(bot.manager.progress) == before


def test_satisfied_tasks_fall_through_in_order():
    bot = Following(
        have("stone"), [have("dirt"), have("sand"), have("gravel"), have("dirt")], inventory={"dirt": 1, "sand": 1}
    )
    assert bot.advance() == ["done", "done", "active", "pending"]


def test_return_home_does_not_complete_at_the_start():
    bot = Following({"type": "sequence", "of": [FAR, HOME]}, [FAR, HOME])
    assert bot.advance() == ["active", "pending"]
    bot.stage.teleport((40, 64, 0))
    assert bot.advance() == ["done", "active"]
    assert not bot.manager.reached
    bot.stage.teleport((0, 64, 0))
    bot.advance()
    assert bot.manager.reached


def logs_for_planks():
    bot = Following(have("oak_planks", 40), [have("oak_log", 10), have("oak_planks", 40)], inventory={"oak_log": 4})
    bot.advance()
    bot.act("craft", item="oak_planks", count=16)
    return bot


def test_logs_made_into_planks_that_the_plan_calls_for_still_count():
    bot = logs_for_planks()
    bot.stage.give("oak_log", 5)
    assert (bot.advance()[0], bot.progress) == ("active", "9/10 oak_log")
    bot.stage.give("oak_log")
    assert bot.advance() == ["done", "active"]


def test_tossed_planks_earn_nothing():
    bot = logs_for_planks()
    bot.act("toss_item", item="oak_planks", count=8)
    bot.advance()
    assert bot.progress == "2/10 oak_log"


def test_planks_that_the_plan_does_not_call_for_earn_nothing():
    bot = Following(have("oak_log", 10), [have("oak_log", 10), FAR], inventory={"oak_log": 4})
    bot.advance()
    bot.act("craft", item="oak_planks", count=4)
    bot.advance()
    assert bot.progress == "3/10 oak_log"


def test_a_goals_condition_is_literal():
    bot = Following(have("oak_log", 10), [have("oak_log", 10), have("oak_planks", 16), FAR], inventory={"oak_log": 4})
    bot.advance()
    bot.act("craft", item="oak_planks", count=16)
    bot.stage.give("oak_log", 6)
    assert bot.advance()[0] == "done"
    assert not bot.manager.reached


def test_a_supply_that_nothing_needs_any_more_is_skipped():
    bot = Following(have("stone_pickaxe"), [have("#logs"), have("#planks", 4), have("stick", 4), have("stone_pickaxe")],
                    inventory={"cobblestone": 3, "crafting_table": 1})  # fmt: skip
    assert bot.advance()[0] == "active"
    bot.stage.give("stick", 4)
    assert bot.advance() == ["skipped", "skipped", "done", "active"]


def test_a_better_pickaxe_makes_the_wooden_one_needless():
    bot = Following(have("cobblestone", 5), [*WOODEN_PICKAXE, have("cobblestone", 5)])
    bot.advance()
    bot.stage.give("iron_pickaxe")
    assert bot.advance() == [*["skipped"] * 5, "active"]


def test_collect_counts_only_what_was_gained_and_each_item_once():
    five = have("dirt", 5, "collect")
    bot = Following(have("dirt", 99), [five, five], inventory={"dirt": 20})
    assert (bot.advance(), bot.progress) == (["active", "pending"], "0/5 dirt gained")
    bot.stage.give("dirt", 7)
    assert (bot.advance(), bot.progress) == (["done", "active"], "2/5 dirt gained")


def test_dropping_and_picking_up_collects_nothing():
    bot = Following(have("dirt", 99), [have("dirt", 5, "collect")], inventory={"dirt": 20})
    bot.advance()
    bot.act("toss_item", item="dirt", count=10)
    bot.act("place_block", item="dirt", position=[0, 64, 2])
    bot.act("mine_at", position=[0, 64, 2])
    bot.stage.give("dirt", 20 - bot.has("dirt"))
    bot.advance()
    assert bot.progress == "0/5 dirt gained"


def test_craft_counts_crafts_and_never_pickups():
    bot = Following(have("stick", 99), [have("stick", 8, "craft")], inventory={"oak_planks": 4})
    bot.advance()
    bot.stage.give("stick", 16)
    bot.act("craft", item="stick", count=4)
    bot.advance()
    assert bot.progress == "4/8 stick made"


def test_done_never_reverts_and_a_lost_stack_is_restocked():
    bot = Following(have("oak_planks", 12), [have("oak_log", 3), have("oak_planks", 12)])
    bot.advance()
    bot.stage.give("oak_log", 3)
    assert bot.advance() == ["done", "active"]
    bot.act("toss_item", item="oak_log", count=2)
    assert bot.advance() == ["done", "active", "pending"]
    assert "Mine 2 oak_log (33%) [solver: restock]" in summary(bot.manager)


def test_kills_and_blocks_and_the_body_are_read_from_the_world():
    tasks = [
        {"type": "kill", "mob": "pig"},
        {"type": "block", "block": "dirt", "position": [2, 64, 2]},
        {"type": "state", "wearing": "iron_helmet", "time": "night"},
        {"type": "any", "of": [have("diamond"), {"type": "location", "place": "camp"}]},
    ]
    bot = Following({"type": "confirmed"}, tasks, inventory={"dirt": 1, "iron_helmet": 1})
    steps = [
        lambda: (bot.stage.spawn("pig", Pos(3, 64, 0)), bot.act("kill_mob", mob="pig")),
        lambda: bot.act("place_block", item="dirt", position=[2, 64, 2]),
        lambda: (bot.act("equip", item="iron_helmet"), bot.stage.set_time(14_000)),
        lambda: bot.act("set_location", name="camp"),
    ]
    for done, step in enumerate(steps):
        assert bot.advance().count("done") == done
        step()
    assert bot.advance() == ["done"] * 4


def test_the_summary_reads_as_a_player_expects():
    bot = Following(
        have("oak_planks", 40), [HOME, have("oak_log", 10), have("oak_planks", 40)], inventory={"oak_log": 6}
    )
    bot.advance()
    for ok in (True, True, True, False):
        bot.manager.record({}, ok, "")
    assert summary(bot.manager) == (
        "🎯 Goal: The goal\n\n"
        "📋 The plan (1/3)\n"
        "  ✅ Task for location\n"
        "  🔄 Task for oak_log (60%)\n"
        "  ⏳ Task for oak_planks\n\n"
        "🔄 Current task: Task for oak_log\n"
        "   Progress: 6/10 oak_log\n"
        "   Done when: at least 10 oak_log in the inventory\n"
        "   Still lacks: 4 oak_log\n"
        "   📊 Actions: 3/4 succeeded (75%)\n"
        '   Would work now: {"action_type": "mine_block", "block": "oak_log", "count": 4}'
    )
    assert "Would work" not in summary(bot.manager, suggest=False)


def test_an_amount_is_fixed_when_it_is_taken_up_and_outlasts_a_checkpoint():
    dropping = {"type": "portion", "share": "half", "of": [{"type": "used", "item": "flint", "how": "dropped"}]}
    bot = Following(dropping, [dropping], inventory={"flint": 4})
    bot.world.stage.give("flint", 6)  # between hearing it and taking it up
    bot.body.wait(1)
    bot.advance()
    bot.world.stage.give("flint", 30)
    bot.body.wait(1)
    bot.advance()
    saved = SavedManager.read(SavedManager.of(bot.manager).model_dump(mode="json"), "the checkpoint")
    assert saved.condition == {"type": "used", "item": "flint", "how": "dropped", "count": 5}


def test_ore_that_was_left_in_a_furnace_counts_towards_a_task_to_mine_more():
    scene = Scene({"raw_iron": 2, "coal": 2, "furnace": 1, "stone_pickaxe": 1, "stick": 2, "crafting_table": 1})
    scene.add_player("Alex", (-3, 64, 0))
    scene.set_block((3, 64, 0), "iron_ore")
    scene.say("Alex", "smelt 2 iron ingots", minutes=0.05)
    scene.say("Alex", "stop")
    scene.say("Alex", "craft an iron pickaxe")
    assert "iron_pickaxe" in scene.inventory()
