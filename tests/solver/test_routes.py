import json
import os
import subprocess
import sys

import pytest

from minebrain import solve
from minebrain.errors import BadInput
from minebrain.rules import load_rules, shipped_versions
from minebrain.rules.knowledge import OVERWORLD
from minebrain.solver import choose_fuel, find_route
from minebrain.solver.slots import most_slots
from tests.reference import reference
from tests.solver.replay import RULES, made, replay, route_to, situation_with, titles

STONE_AGE = {"crafting_table": 1, "furnace": 1, "stone_pickaxe": 1}


def test_an_iron_pickaxe_from_nothing():
    assert titles(route_to({"iron_pickaxe": 1})) == [
        "Mine 4 oak_log",
        "Craft 16 oak_planks",
        "Craft 1 crafting_table",
        "Craft 8 stick",
        "Craft 1 wooden_pickaxe",
        "Mine stone for 11 cobblestone",
        "Craft 1 stone_pickaxe",
        "Craft 1 furnace",
        "Mine iron_ore for 3 raw_iron",
        "Smelt 3 iron_ingot",
        "Craft 1 iron_pickaxe",
    ]


@pytest.mark.parametrize("version", shipped_versions())
def test_the_tech_tree_is_short_in_every_version(version):
    rules = load_rules(version)
    for material, steps in {"wooden": 5, "stone": 7, "iron": 11, "diamond": 13}.items():
        wanted = {f"{material}_pickaxe": 1}
        route = find_route(rules, wanted, situation_with())
        replay(rules, route, wanted, situation_with())
        assert len(route.steps) == steps


def test_every_overworld_item_follows_from_common_sources():
    for line in reference("overworld_items.jsonl").read_text(encoding="utf-8").splitlines():
        route = route_to({json.loads(line)["item"]: 1})
        assert {step.source for step in route.steps} <= {None, *OVERWORLD.common}


def test_every_item_has_a_route_or_a_reason_that_names_what_is_missing():
    for item in RULES.items:
        route = find_route(RULES, {item: 1}, situation_with())
        if route.possible:
            replay(RULES, route, {item: 1}, situation_with())
        else:
            assert route.reason.partition(":")[0] in RULES.items


def test_what_is_held_takes_no_steps():
    assert route_to({"#logs": 5}, have={"oak_log": 2, "birch_log": 3}).steps == ()


def test_the_nearest_tree_is_felled():
    assert titles(route_to({"stick": 4}, near={"birch_log": 10, "oak_log": 60}))[0] == "Mine 1 birch_log"
    assert titles(route_to({"stick": 4}, near={"acacia_log": 90, "dead_bush": 2}))[0] == "Mine 1 acacia_log"
    assert titles(route_to({"stick": 4}, avoid={"oak_log"}))[0] == "Mine 1 birch_log"


def test_all_wood_comes_from_one_trip_when_one_kind_is_needed_anyway():
    route = route_to({"oak_door": 1, "chest": 1}, near={"birch_log": 3, "oak_log": 50})
    assert [step.item for step in route.steps if step.kind == "mine"] == ["oak_log"]


def test_a_table_is_not_made_of_the_planks_that_the_door_needs():
    route = route_to({"birch_door": 1}, have={"birch_planks": 6, "spruce_log": 1})
    assert titles(route) == ["Craft 4 spruce_planks", "Craft 1 crafting_table", "Craft 3 birch_door"]


def test_stock_in_another_form_is_used_before_digging():
    route = route_to({"iron_chestplate": 1}, have=STONE_AGE | {"iron_nugget": 20, "coal": 1})
    assert made(route, "raw_iron") == 6


def test_gear_is_not_melted_down():
    assert "iron_sword" in route_to({"iron_nugget": 1}, have=STONE_AGE | {"iron_sword": 1}).after.have


def test_held_wool_decides_the_colour_of_the_bed():
    assert made(route_to({"#beds": 1}, have={"black_wool": 3}), "black_bed") == 1


def test_sheep_are_white_unless_seen_otherwise():
    assert made(route_to({"red_wool": 1}), "red_dye") == 1
    assert titles(route_to({"black_wool": 1}, near={"black_sheep": 9})) == ["Kill sheep for 1 black_wool"]
    assert titles(route_to({"#wool": 3}, have={"shears": 1})) == ["Shear sheep for 3 white_wool"]


def test_chance_drops_are_counted_by_expectation():
    [step] = route_to({"flint": 2}).steps
    assert (step.source, step.count, step.times) == ("gravel", 2, 20)


def test_bread_is_farmed_and_buckets_are_filled():
    assert titles(route_to({"bread": 5}))[-3:] == ["Craft 1 wooden_hoe", "Grow 15 wheat", "Craft 5 bread"]
    assert titles(route_to({"water_bucket": 1}, have={"bucket": 1})) == ["Fill 1 water_bucket"]


def test_a_chest_gives_only_what_is_lacking():
    route = route_to({"iron_ingot": 5}, have={"iron_ingot": 2}, stored={"iron_ingot": 9, "dirt": 3})
    assert titles(route) == ["Take 3 iron_ingot from a chest"]
    assert route.after.stored == {"iron_ingot": 6, "dirt": 3}
    assert titles(route_to({"raw_iron": 1}, stored={"iron_pickaxe": 1}))[0] == "Take 1 iron_pickaxe from a chest"


def test_a_table_close_by_serves_until_the_bot_goes_deep():
    assert not made(route_to({"stone_pickaxe": 1}, stations={"crafting_table"}), "crafting_table")
    assert made(route_to({"iron_pickaxe": 1}, stations={"crafting_table"}), "crafting_table") == 1


def test_a_station_that_is_also_an_ingredient():
    assert made(route_to({"smoker": 1, "charcoal": 1}), "furnace") == 1
    assert made(route_to({"crafter": 1}), "crafting_table") == 2


def test_the_first_table_is_not_made_of_bamboo_which_takes_a_table():
    assert made(route_to({"chest": 1}, have={"bamboo": 64}), "oak_log") == 1


def test_the_surface_comes_first_and_then_ever_deeper():
    route = route_to({"enchanting_table": 1, "torch": 8, "clock": 1})
    assert [step.source for step in route.steps if step.source] == [
        *("oak_log", "sugar_cane", "cow"),
        *("stone", "coal_ore", "iron_ore", "gold_ore", "redstone_ore", "diamond_ore", "obsidian"),
    ]


def test_a_pickaxe_that_is_nearly_worn_out_is_replaced_first():
    route = route_to({"raw_iron": 3}, have=STONE_AGE | {"stick": 2}, uses_left={"stone_pickaxe": 12})
    assert titles(route) == ["Mine stone for 3 cobblestone", "Craft 1 stone_pickaxe", "Mine iron_ore for 3 raw_iron"]


def test_ore_close_by_wears_less():
    worn = {"have": STONE_AGE, "uses_left": {"stone_pickaxe": 20}}
    assert len(route_to({"raw_iron": 3}, near={"deepslate_iron_ore": 3}, y=0, **worn).steps) == 1


def test_the_margin_alone_never_sends_the_bot_up_for_wood():
    route = route_to({"diamond": 2}, have={"iron_pickaxe": 1}, uses_left={"iron_pickaxe": 40}, y=-50)
    assert titles(route) == ["Mine diamond_ore for 2 diamond"]


@pytest.mark.parametrize(("wanted", "digs"), [({"cobblestone": 640}, 640), ({"diamond": 24}, 24 + 110 + 12 * 35)])
def test_a_big_job_takes_spare_pickaxes_along(wanted, digs):
    route = route_to(wanted)
    uses = sum(step.count * RULES.items[step.item].durability for step in route.steps if step.item.endswith("_pickaxe"))
    uses += 131 * sum(step.uses.get("stick", 0) for step in route.steps if step.kind == "mine") // 2
    assert 1.2 * digs < uses < 2 * digs
    assert [step.item for step in route.steps].count("oak_log") == 1


@pytest.mark.parametrize("wanted", [{"iron_ingot": 640}, {"cobblestone": 1900}, {"coal": 1000, "torch": 256}])
def test_a_large_job_takes_sticks_in_place_of_pickaxes_and_fits_the_inventory(wanted):
    route = route_to(wanted)
    assert made(route, "stone_pickaxe") <= 4
    assert most_slots(RULES, route, {}) <= 36


def test_a_pickaxe_that_is_wanted_outlasts_the_digging():
    assert made(route_to({"stone_pickaxe": 1, "diamond": 3}), "stone_pickaxe") == 2


def test_held_ingots_skip_the_lesser_pickaxes():
    route = route_to({"diamond": 1}, have={"iron_ingot": 3})
    assert [step.item for step in route.steps if step.item.endswith("_pickaxe")] == ["iron_pickaxe"]


@pytest.mark.parametrize("item", ["stick", "cobblestone", "iron_block", "diamond", "bread", "glass"])
def test_a_huge_count_takes_few_steps(item):
    assert len(route_to({item: 100_000}).steps) < 20


@pytest.mark.parametrize(
    ("have", "count", "fuel"),
    [
        ({"coal": 5, "oak_planks": 9}, 9, {"coal": 2}),
        ({"charcoal": 1, "oak_planks": 9}, 9, {"charcoal": 1, "oak_planks": 1}),
        ({"birch_log": 2}, 3, {"birch_log": 2}),
        ({"wooden_sword": 1, "stick": 9}, 3, {"oak_planks": 2}),
        ({}, 64, {"coal": 8}),
    ],
)
def test_fuel(have, count, fuel):
    assert route_to({"glass": count}, have=STONE_AGE | have | {"sand": count}).steps[-1].fuel == fuel


def test_fuel_underground_is_coal():
    assert route_to({"iron_ingot": 3}, have=STONE_AGE | {"raw_iron": 3}, y=20).steps[-1].fuel == {"coal": 1}


def test_choosing_fuel_from_an_inventory():
    have = {"coal": 1, "oak_planks": 2, "crimson_planks": 9, "wooden_axe": 1, "oak_log": 1}
    assert choose_fuel(RULES, have, 600) == {"coal": 1}
    assert choose_fuel(RULES, have, 800, keep=["#coals"]) == {"oak_planks": 2, "oak_log": 1}
    assert choose_fuel(RULES, have, 2600) is None


@pytest.mark.parametrize(
    ("item", "situation", "reason"),
    [
        ("blaze_powder", {"avoid_beyond": {"blaze"}}, "blaze_rod: no blaze could be found"),
        ("end_stone_bricks", {}, "end_stone: only in the End, where I do not go"),
        ("diamond", {"avoid": {"iron_ore"}}, "raw_iron: no iron_ore could be found"),
        ("bedrock", {}, "bedrock: survival mode gives no way to get it"),
        ("ruby", {}, "ruby: not an item in Minecraft 1.21.4"),
    ],
)
def test_no_route_says_what_is_missing(item, situation, reason):
    assert find_route(RULES, {item: 1}, situation_with(**situation)).reason == reason


def test_something_from_the_nether_that_is_held_opens_the_route():
    assert made(route_to({"ender_eye": 1}, have={"blaze_rod": 1}), "ender_pearl") == 1


def test_solve_reads_names_and_refuses_nonsense():
    assert titles(solve({"Sticks": 4}, {"oak logs": 1, "air": 3})) == ["Craft 4 oak_planks", "Craft 4 stick"]
    for wanted, have in [
        ({"stik": 1}, {}),
        ({"stick": -1}, {}),
        ({"stick": 1.5}, {}),
        ({"stick": 1}, {"wood": 1}),
        ({3: 1}, {}),
    ]:
        with pytest.raises(BadInput):
            solve(wanted, have)


def test_the_route_does_not_depend_on_the_hash_seed():
    script = "from minebrain import solve; print(solve({'piston': 3, '#beds': 1, 'lime_banner': 1}).steps)"
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, timeout=60)
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
