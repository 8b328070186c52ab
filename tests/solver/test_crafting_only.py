import json
import random
from collections import Counter

import pytest

from minebrain import solve
from tests.reference import reference
from tests.solver.replay import RULES, replay, route_to, situation_with, titles


def from_stock(wanted, **have):
    return route_to(wanted, have=have, crafting_only=True)


def test_two_kinds_of_planks_make_one_pickaxe():
    [step] = from_stock({"wooden_pickaxe": 1}, oak_planks=2, birch_planks=1, stick=2).steps
    assert step.uses == {"oak_planks": 2, "birch_planks": 1, "stick": 2}


def test_the_only_planks_that_can_make_slabs_are_kept_for_them():
    route = from_stock({"barrel": 1}, acacia_planks=1, birch_planks=5, oak_planks=2, spruce_planks=1)
    assert titles(route) == ["Craft 6 birch_slab", "Craft 1 barrel"]


def test_the_fewest_crafts_win():
    assert titles(from_stock({"iron_ingot": 2}, raw_iron=2, iron_nugget=18, iron_block=1)) == ["Craft 9 iron_ingot"]


def test_a_recipe_cycle_makes_nothing_from_nothing():
    assert not solve({"iron_ingot": 10}, {"iron_block": 1, "iron_nugget": 8}, crafting_only=True).possible


def test_gear_may_be_melted_down():
    assert titles(from_stock({"gold_nugget": 2}, golden_helmet=1, golden_hoe=1)) == ["Smelt 2 gold_nugget"]


def test_a_cake_leaves_its_buckets():
    assert from_stock({"cake": 1}, milk_bucket=3, sugar_cane=2, egg=1, hay_block=1).after.have == {
        "cake": 1,
        "bucket": 3,
        "wheat": 6,
    }


def test_a_large_count_is_exact_to_the_last_log():
    logs = dict.fromkeys(["oak_log", "birch_log", "spruce_log", "cherry_log", "acacia_log"], 27_500)
    assert from_stock({"wooden_pickaxe": 137_500}, **logs).after.have == {"wooden_pickaxe": 137_500}
    assert not solve({"wooden_pickaxe": 137_501}, logs, crafting_only=True).possible


def test_the_reason_says_what_is_lacking():
    assert solve({"chest": 1}, {"oak_log": 1}, crafting_only=True).reason.endswith("it lacks 1 oak_log")


@pytest.mark.parametrize("possible", [True, False])
def test_plancraft(possible):
    for case in map(json.loads, reference("plancraft_val.jsonl").read_text(encoding="utf-8").splitlines()):
        if (case["fewest_steps"] is not None) == possible:
            route = solve({case["item"]: 1}, case["inventory"], crafting_only=True)
            assert route.possible == possible, case["id"]
            if possible:
                case["inventory"].pop("air", None)
                replay(RULES, route, {case["item"]: 1}, situation_with(have=case["inventory"], crafting_only=True))
                assert sum(step.times for step in route.steps) <= case["fewest_steps"], case["id"]


def unmade(item, chance):
    """A stock that leads to the item, got by undoing recipes at random, and the number of recipes undone."""
    stock, undone, seen = Counter({item: 1}), 0, set()
    for _ in range(chance.randint(1, 4)):
        name = chance.choice(sorted(stock))
        ways = [
            (recipe.count, [(part.options, part.count) for part in recipe.ingredients])
            for recipe in RULES.recipes.get(name, ())
        ]
        ways += [(1, [(smelting.inputs, 1)]) for smelting in RULES.smeltings.get(name, ())]
        ways = [way for way in ways if all(set(options) - seen - {name} for options, _ in way[1])]
        if ways:
            seen.add(name)
            yields, parts = chance.choice(ways)
            times = -(-stock.pop(name) // yields)
            undone += times
            for options, count in parts:
                stock.update(chance.choices(sorted(set(options) - seen), k=count * times))
    return stock, undone


def test_whatever_was_taken_apart_is_put_together_in_no_more_steps():
    chance = random.Random(0)
    for item in sorted(RULES.recipes):
        stock, undone = unmade(item, chance)
        stock.update(chance.choices(sorted(RULES.items), k=5))
        assert sum(step.times for step in from_stock({item: 1}, **stock).steps) <= undone, (item, stock)
