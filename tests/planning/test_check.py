"""A model's plan is walked against the rules before it runs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain import ScriptedModel
from minebrain.planning.check import Verdict, check
from minebrain.planning.repair import repair
from minebrain.world import Pos
from tests.planning.following import Following
from tests.play import STONE_PICKAXE, WOODEN_PICKAXE, have, lawn, plan_of, planning, play

IRON_PICKAXE = [
    have("#logs", 5),
    have("#planks", 20),
    have("stick", 8),
    have("crafting_table"),
    have("wooden_pickaxe"),
    have("cobblestone", 11),
    have("stone_pickaxe"),
    have("furnace"),
    have("raw_iron", 3),
    have("iron_ingot", 3),
    have("iron_pickaxe"),
]


def checked(goal, tasks):
    bot = Following(goal, tasks)
    return check(bot.plans[0].tasks, bot.manager.problem())


def without(tasks, item):
    return [task for task in tasks if task["item"] != item]


def with_(tasks, item, tracker):
    return [tracker if task["item"] == item else task for task in tasks]


@pytest.mark.parametrize(
    "tasks",
    [WOODEN_PICKAXE, STONE_PICKAXE, IRON_PICKAXE, [have("#logs", 3), have("crafting_table"), have("wooden_pickaxe")]],
)
def test_a_plan_that_can_work_is_sound(tasks):
    assert checked(tasks[-1], tasks) == (Verdict.SOUND, [])


@pytest.mark.parametrize(
    ("goal", "tasks"),
    [
        ({"type": "confirmed"}, [{"type": "location", "block": "poppy"}]),
        (have("end_stone"), [have("end_stone")]),
        (have("#logs"), [{"type": "location", "block": "#logs"}, have("#logs")]),
    ],
)
def test_what_the_rules_cannot_judge_passes(goal, tasks):
    assert checked(goal, tasks) == (Verdict.BEYOND, [])


TO_A_FURNACE = [*IRON_PICKAXE[:6], have("furnace")]
TAKE = {"type": "container", "mode": "take", "item": "iron_ingot", "count": 3}


@pytest.mark.parametrize(
    "tasks",
    [
        [*TO_A_FURNACE, {"type": "kill", "mob": "cow", "count": 3}, have("cooked_beef", 3, "craft")],
        [*WOODEN_PICKAXE[:4], TAKE, have("iron_pickaxe")],
        [
            *WOODEN_PICKAXE[:4],
            {"type": "block", "block": "crafting_table", "position": [1, 64, 1]},
            have("wooden_pickaxe"),
        ],
    ],
    ids=["drops", "a chest", "a placed table"],
)
def test_what_other_tasks_bring_is_counted_on(tasks):
    assert checked(tasks[-1], tasks)[1] == []


@pytest.mark.parametrize(("block", "held"), [("farmland", {}), ("water", {"water_bucket": 1})])
def test_a_block_that_is_made_on_the_spot_is_within_reach(block, held):
    world, made = lawn(inventory=held), {"type": "block", "block": block, "position": [2, 63, 2]}
    assert play({"text": "A field", "done_when": made}, at=world).result.completed
    assert world.blocks.name(Pos(2, 63, 2)) == block


@pytest.mark.parametrize(
    ("mob", "counts", "reaches"), [("cow", [2, 3], True), ("cow", [4], False), ("pig", [5], False)]
)
def test_the_tasks_must_do_what_the_goal_asks_and_enough_of_it(mob, counts, reaches):
    tasks = [{"type": "kill", "mob": mob, "count": count} for count in counts]
    assert (checked({"type": "kill", "mob": "cow", "count": 5}, tasks)[1] == []) == reaches


def test_any_logs_become_oak_where_the_plan_needs_oak_and_birch_is_nearer():
    bot = Following(have("wooden_pickaxe"), with_(WOODEN_PICKAXE, "#planks", have("oak_planks", 12)))
    bot.tree(5, 5, "birch")
    first = repair(bot.plans[0], bot.manager.problem()).tasks[0]
    assert (first.tracker.item, first.tracker.count, first.change) == ("oak_log", 3, "tracker mended")


FAULTY = [
    (without(IRON_PICKAXE, "stone_pickaxe"), "needs a stone_pickaxe or better"),
    (without(IRON_PICKAXE, "furnace"), "needs a furnace"),
    (without(IRON_PICKAXE, "crafting_table"), "needs a crafting_table"),
    (with_(IRON_PICKAXE, "raw_iron", have("raw_iron", 1)), "needs 2 more raw_iron"),
    (with_(IRON_PICKAXE, "cobblestone", have("stone", 11)), "mining that gives cobblestone"),
    (with_(IRON_PICKAXE, "raw_iron", have("iron_ore", 3)), "mining that gives raw_iron"),
    ([have("dirt", 1, "craft"), *IRON_PICKAXE], "dirt has no recipe"),
    ([have("bedrock"), *IRON_PICKAXE], "can never be done"),
    ([have("dirt", 5000), *IRON_PICKAXE], "holds at most 2304"),
    ([{"type": "confirmed"}, *IRON_PICKAXE], "only a goal can be confirmed"),
    ([{"type": "location", "position": [0, 900, 0]}, *IRON_PICKAXE], "heights are -64 to 319"),
    ([{"type": "block", "block": "farmland", "position": [1, 66, 1]}, *IRON_PICKAXE], "only dirt and grass"),
    ([IRON_PICKAXE[5], *without(IRON_PICKAXE, "cobblestone")], "the order is wrong"),
    (IRON_PICKAXE[:-1], "does not reach the goal"),
    ([have("poppy")], "does not reach the goal"),
]


@pytest.mark.parametrize(("tasks", "words"), FAULTY, ids=[words for _, words in FAULTY])
def test_a_defect_is_named_and_repaired(tasks, words):
    bot = Following(have("iron_pickaxe"), tasks)
    problem = bot.manager.problem()
    verdict, defects = check(bot.plans[0].tasks, problem)
    assert verdict is Verdict.FAULTY
    assert any(words in defect.message for defect in defects)
    repaired = repair(bot.plans[0], problem)
    assert check(repaired.tasks, problem) == (Verdict.SOUND, [])
    assert repaired.by == "model"
    assert repaired.dropped or any(task.change for task in repaired.tasks)


def test_a_repair_keeps_the_models_sound_tasks_and_labels_its_own():
    bot = Following(
        have("stone_pickaxe"), without(with_(STONE_PICKAXE, "cobblestone", have("stone", 2)), "wooden_pickaxe")
    )
    tasks = repair(bot.plans[0], bot.manager.problem()).tasks
    assert [(task.tracker.item, task.tracker.count, task.change) for task in tasks] == [
        ("#logs", 3, ""),
        ("#planks", 12, ""),
        ("stick", 4, ""),
        ("crafting_table", 1, ""),
        ("wooden_pickaxe", 1, "added"),
        ("cobblestone", 3, "tracker mended"),
        ("stone_pickaxe", 1, ""),
    ]


def test_defects_go_back_to_the_model_which_mends_them():
    faulty = plan_of(have("wood_logz", 3), *WOODEN_PICKAXE[1:])
    run = play("craft a wooden pickaxe", model=ScriptedModel(planning(faulty, plan_of(*WOODEN_PICKAXE))), at=lawn())
    assert "There is no item called 'wood_logz'" in run.requests("plan")[1]["changing"]
    assert [(plan["verdict"], plan["tries"]) for plan in run.events("plan")] == [("sound", 2)]
    assert run.result.completed


def test_after_two_returns_the_plan_is_repaired_in_plain_sight():
    run = play("craft a wooden pickaxe", model=ScriptedModel(planning(plan_of(have("wooden_pickaxe")))), at=lawn())
    assert len(run.requests("plan")) == 3
    assert [task["change"] for task in run.events("plan")[0]["tasks"]] == ["added", "added", ""]
    assert "[solver: added]" in run.requests("action")[0]["changing"]
    assert run.result.completed


@pytest.mark.parametrize(("mode", "asked", "status"), [("check", 3, "blocked"), ("off", 1, "completed")])
def test_the_check_can_refuse_without_repair_or_be_off(mode, asked, status):
    model = ScriptedModel(planning(plan_of(have("wooden_pickaxe"))))
    run = play("craft a wooden pickaxe", model=model, at=lawn(), planning={"check": mode})
    assert (len(run.requests("plan")), run.result.status) == (asked, status)
    assert not any(task["change"] for plan in run.events("plan") for task in plan["tasks"])


@st.composite
def spoilt_plans(draw):
    sound = draw(st.sampled_from([WOODEN_PICKAXE, STONE_PICKAXE, IRON_PICKAXE]))
    tasks = list(sound)
    for way in draw(st.lists(st.sampled_from(["drop", "swap", "shrink", "stone"]), min_size=1, max_size=2)):
        one, other = (draw(st.integers(0, len(tasks) - 1)) for _ in range(2))
        if way == "drop":
            del tasks[one]
        elif way == "swap":
            tasks[one], tasks[other] = tasks[other], tasks[one]
        elif way == "shrink":
            tasks[one] = tasks[one] | {"count": draw(st.integers(1, tasks[one]["count"]))}
        else:
            tasks = [task | {"item": "stone"} if task["item"] == "cobblestone" else task for task in tasks]
    return sound[-1], tasks


@settings(max_examples=40, derandomize=True, deadline=None)
@given(spoilt_plans(), st.integers(0, 20))
def test_a_spoilt_plan_is_caught_or_still_works_and_each_repair_completes(spoilt, seed):
    goal, tasks = spoilt
    model = ScriptedModel(planning(plan_of(*tasks)))
    run = play({"text": "the pickaxe", "done_when": goal}, model=model, world={"seed": seed, "difficulty": "peaceful"})
    first, *later = run.events("plan")
    assert run.result.completed
    assert all(plan["restocks"] for plan in later), "the first plan was carried out to its end"
    assert first["verdict"] == ("repaired" if first["defects"] else "sound")


def test_any_option_of_a_goal_may_be_planned_for():
    goal = {"type": "any", "of": [have("cooked_beef"), have("cooked_porkchop")]}
    for meat in ("beef", "porkchop"):
        bot = Following(goal, [have(meat), have(f"cooked_{meat}")], inventory={"furnace": 1, "coal": 1})
        assert check(bot.plans[0].tasks, bot.manager.problem())[1] == []
    assert "does not reach the goal" in checked(goal, [have("beef")])[1][0].message


def test_a_building_plan_that_is_short_of_logs_is_faulty_and_mended():
    house = {"type": "structure", "kind": "house", "material": "oak_planks"}
    bot = Following(house, [have("oak_log", 12), have("crafting_table"), house])
    verdict, defects = check(bot.plans[0].tasks, bot.manager.problem())
    assert verdict == Verdict.FAULTY and "more oak_log" in defects[0].message
    mended = repair(bot.plans[0], bot.manager.problem())
    assert mended.tasks[0].tracker.count > 30


def test_a_restock_is_not_ticked_off_by_what_was_used_up_before():
    goal = {"type": "delivered", "player": "Kim", "item": "oak_planks", "count": 8}
    bot = Following(goal, [goal], inventory={"oak_planks": 8})
    bot.advance()
    bot.body.ledger.enter_craft("oak_planks", 80, {"oak_log": 20})
    bot.world.stage.clear()
    bot.world.stage.give("oak_planks", 4)
    bot.body.wait(1)
    assert bot.advance() == ["active", "pending"]
    assert bot.progress == "0/1 oak_log"
