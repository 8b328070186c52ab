"""Goals as players write them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain import BadInput
from minebrain.language.goals import Speaker, Unreadable, read_goal
from minebrain.planning.replies import read_plan
from minebrain.planning.trackers import tracker_registry
from minebrain.rules import load_rules
from minebrain.rules.names import Ambiguous, UnknownName
from tests.play import have, plan_of

COWS = {"type": "kill", "mob": "cow", "count": 2}


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("craft an iron pickaxe", have("iron_pickaxe", 1, "collect")),
        ("Please make 2 Iron Pickaxes!", have("iron_pickaxe", 2, "collect")),
        ("get 10 oak logs", have("oak_log", 10)),
        ("can you get me a dozen minecraft:oak_log?", have("oak_log", 12)),
        ("fetch 2 stacks of torches", have("torch", 128)),
        ("chop 5 more wood", have("#logs", 5, "collect")),
        ("mine 8 stone", have("cobblestone", 8, "collect")),
        ("chop down 3 birch trees", have("birch_log", 15, "collect")),
        ("get 8 stone", have("stone", 8)),
        ("get 3 iron ore", have("raw_iron", 3)),
        ("mine 3 diamonds", have("diamond", 3, "collect")),
        ("iron_pickaxe", have("iron_pickaxe")),
        ("make flint and steel", have("flint_and_steel", 1, "collect")),
        ("get a bed and a chest", {"type": "all", "of": [have("#beds"), have("chest")]}),
        ("get 4 dirt and craft a chest", {"type": "all", "of": [have("dirt", 4), have("chest", 1, "collect")]}),
        ("kill two cows", COWS),
        ("kill 2 cows, then cook 2 steaks", {"type": "sequence", "of": [COWS, have("cooked_beef", 2, "collect")]}),
        ("go to 10, 64, -20", {"type": "location", "position": [10, 64, -20], "within": 5}),
        ("kill 2 cows and a pig", {"type": "all", "of": [COWS, {"type": "kill", "mob": "pig", "count": 1}]}),
        (
            "get 4 dirt and kill 2 cows",
            {"type": "sequence", "of": [have("dirt", 4), {"type": "all", "of": [COWS, have("dirt", 4)]}]},
        ),
        ("smelt 2 logs", {"type": "used", "item": "#logs", "how": "smelted", "count": 2}),
        ("go to Alex", {"type": "location", "player": "Alex", "within": 3}),
        ("go home", {"type": "location", "place": "home", "within": 5}),
        ("come", {"type": "location", "player": "Owner", "within": 3}),
        ("wear iron boots", {"type": "state", "wearing": "iron_boots"}),
    ],
)
def test_a_plain_goal_is_read(text, condition):
    assert read_goal(text, load_rules(), Speaker("Owner")).to_json() == condition


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("craft an iron pikaxe", UnknownName, "iron_pickaxe"),
        ("get some iron", Ambiguous, "iron_ingot"),
        ("be a good neighbour", Unreadable, "Cannot read"),
        ("建造一个简单的木屋", Unreadable, "Cannot read"),
        ("come", BadInput, "--owner"),
        ("get " + "very " * 200 + "dirt", BadInput, "limit of 500"),
    ],
)
def test_any_other_goal_says_why_not(text, error, words):
    with pytest.raises(error, match=words):
        read_goal(text, load_rules())


WORDS = "get craft kill go to then and , 3 -1 0 99999999 more stack of a the oak logs cow me wear # 木 . ( build put in"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join))
def test_no_text_breaks_the_reader(text):
    with suppress(BadInput):
        assert read_goal(text, load_rules(), Speaker("Owner")).describe()


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("get 500000 dirt", "at most 100,000 dirt"),
        (", ".join(f"build a wall {n} long" for n in range(1, 18)), "16 different buildings"),
        (", ".join(f"build a {n}x20x60 tower" for n in (22, 23, 24, 25)), "^That is too much.*100,000 cells in all"),
    ],
    ids=["items", "buildings", "cells"],
)
def test_a_goal_that_asks_too_much_is_told_the_limit(text, limit):
    with pytest.raises(BadInput, match=limit):
        read_goal(text, load_rules())


def test_a_plans_tasks_share_the_limit_on_buildings_and_the_same_one_counts_once():
    walls = [{"type": "structure", "kind": "wall", "length": length} for length in (*[1] * 20, *range(2, 18))]
    plan = read_plan(plan_of(*walls), tracker_registry(), load_rules())
    assert len(plan.tasks) == 35
    assert "16 different buildings" in plan.defects[0]


def test_of_many_misspelt_parts_only_the_first_is_looked_up():
    with pytest.raises(BadInput, match="Did you mean stick") as refusal:
        tracker_registry().read({"type": "all", "of": [have("stik")] * 20}, load_rules())
    assert str(refusal.value).count("stik") == 1


def test_a_building_that_cannot_be_is_not_drawn_for_every_task():
    plan = read_plan(
        plan_of(*[{"type": "structure", "kind": "pen", "width": 1}] * 60), tracker_registry(), load_rules()
    )
    assert sum("needs a width of at least 3" in defect for defect in plan.defects) == 16
