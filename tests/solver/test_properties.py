from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain.solver import find_route
from tests.solver.replay import RULES, replay, route_to, situation_with, titles

GOALS = [
    *(
        "wooden_pickaxe",
        "stone_axe",
        "iron_pickaxe",
        "diamond_pickaxe",
        "golden_chestplate",
        "torch",
        "charcoal",
        "shield",
    ),
    *(
        "piston",
        "blast_furnace",
        "lantern",
        "#beds",
        "#wooden_doors",
        "birch_fence",
        "barrel",
        "bread",
        "lava_bucket",
        "bow",
    ),
    *(
        "arrow",
        "blue_carpet",
        "lime_stained_glass_pane",
        "chiseled_sandstone",
        "deepslate_tiles",
        "bookshelf",
        "crafter",
    ),
]
STOCK = [
    *(
        "oak_log",
        "birch_log",
        "spruce_planks",
        "stick",
        "cobblestone",
        "cobbled_deepslate",
        "coal",
        "raw_iron",
        "iron_ingot",
    ),
    *(
        "iron_block",
        "bamboo",
        "diamond",
        "string",
        "crafting_table",
        "furnace",
        "wooden_pickaxe",
        "stone_pickaxe",
        "iron_pickaxe",
    ),
]
SOURCES = ["oak_log", "birch_log", "jungle_log", "stone", "deepslate", "iron_ore", "coal_ore", "sheep"]

stocks = st.dictionaries(st.sampled_from(STOCK), st.integers(1, 9), max_size=6)
orders = st.dictionaries(st.sampled_from(GOALS), st.sampled_from([1, 2, 5, 30]), min_size=1, max_size=3)
situations = st.builds(
    situation_with,
    have=stocks,
    stored=stocks,
    uses_left=st.dictionaries(st.sampled_from(STOCK[-3:]), st.integers(1, 59)),
    near=st.dictionaries(st.sampled_from(SOURCES), st.integers(1, 90)),
    stations=st.frozensets(st.sampled_from(["crafting_table", "furnace"])),
    avoid=st.frozensets(st.sampled_from(["oak_log", "coal_ore", "sheep"])),
    y=st.sampled_from([64, 110, 20, -50]),
)


def after_first_step(situation, route):
    """The inventory once the step is done. Tools do not wear here."""
    step = route.steps[0]
    have = Counter(situation.have) + Counter({step.item: step.count}) - Counter(step.uses) - Counter(step.fuel)
    stored = Counter(situation.stored) - Counter({step.item: step.count} if step.kind == "take" else {})
    uses_left = dict(situation.uses_left)
    if step.item in uses_left:
        uses_left[step.item] = (
            uses_left[step.item] * bool(situation.have.get(step.item)) + step.count * RULES.items[step.item].durability
        )
    return replace(situation, have=have, stored=stored, uses_left=uses_left)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(orders, situations)
def test_a_route_can_be_carried_out_and_leaves_nothing_to_do(wanted, situation):
    route = find_route(RULES, wanted, situation)
    assert route.possible, route.reason
    replay(RULES, route, wanted, situation)
    assert find_route(RULES, wanted, route.after).steps == ()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(orders, situations)
def test_solving_again_after_every_step_gets_there(wanted, situation):
    route = find_route(RULES, wanted, situation)
    for _ in range(2 * len(route.steps) + 5):
        if route.steps:
            situation = after_first_step(situation, route)
            route = find_route(RULES, wanted, situation)
    assert route.possible
    assert not route.steps


@settings(derandomize=True, deadline=None, max_examples=100)
@given(orders)
def test_what_a_route_gathers_is_enough_to_craft_from(wanted):
    gathered = Counter()
    for step in route_to(wanted).steps:
        gathered[step.item] += step.count if step.kind not in ("craft", "smelt") else 0
    route_to(wanted, have=+gathered, crafting_only=True)


@pytest.mark.parametrize("goal", GOALS)
def test_solving_again_midway_gives_the_rest_of_the_route(goal):
    situation = situation_with(near={"birch_log": 8, "oak_log": 30})
    route = find_route(RULES, {goal: 1}, situation)
    while route.steps:
        situation = after_first_step(situation, route)
        rest, route = titles(route)[1:], find_route(RULES, {goal: 1}, situation)
        assert titles(route) == rest
