"""Jobs that fill the inventory: what is dropped, what goes into a chest, and what is said beforehand."""

import pytest

import minebrain
from minebrain.body.room import Worth, worth_of
from minebrain.rules import load_rules
from minebrain.testing import Scene

COLOURS = ["white", "red", "blue", "green", "black", "pink", "gray", "lime", "cyan"]
CLOTH = [f"{colour}_{kind}" for colour in COLOURS for kind in ("wool", "carpet", "terracotta", "stained_glass")]
CHEST = (3, 64, 0)


def with_ore(inventory, ore="gold_ore"):
    scene = Scene(inventory)
    scene.fill((-4, 64, -1), (-4, 65, 1), ore)
    return scene


def stored(scene):
    chests = {tuple(event["at"]) for event in scene.events("block_placed") if event["block"] == "chest"}
    return [scene.contents(at) for at in chests]


def placed(scene, block):
    return sum(event["block"] == block for event in scene.events("block_placed"))


@pytest.mark.parametrize(
    ("worth", "items"),
    [
        (Worth.RUBBLE, ["dirt", "gravel"]),
        (Worth.TRIFLE, ["poppy", "stick", "birch_sapling"]),
        (Worth.ORDINARY, ["oak_planks", "coal", "red_wool", "bread", "arrow"]),
        (
            Worth.PRECIOUS,
            ["diamond", "hopper", "anvil", "beacon", "elytra", "shulker_box", "totem_of_undying", "saddle"],
        ),
    ],
)
def test_what_things_are_worth(worth, items):
    assert {item: worth_of(load_rules(), item) for item in items} == dict.fromkeys(items, worth)


def test_a_flower_goes_before_anything_of_use():
    before = {"iron_pickaxe": 1, "emerald": 1, "poppy": 9, **dict.fromkeys(CLOTH[:33], 1)}
    scene = with_ore(before)
    assert scene.run("get 3 raw gold").completed
    assert before.keys() - scene.inventory().keys() == {"poppy"}


def test_with_no_junk_the_least_stack_goes_and_the_bot_says_so():
    before = {"iron_pickaxe": 1, "diamond": 1, "bread": 1, "red_wool": 2, **dict.fromkeys(CLOTH[:4] + CLOTH[8:], 5)}
    scene = with_ore(before)
    assert scene.run("get 3 raw gold").completed
    assert before.keys() - scene.inventory().keys() == {"red_wool"}
    assert any("dropped 2 red wool" in event["text"] for event in scene.events("said"))


def test_nothing_precious_is_dropped_even_if_the_job_fails():
    before = {"iron_pickaxe": 1, "diamond": 64 * 20, "golden_apple": 64 * 5, "saddle": 10}
    scene = with_ore(before)
    assert not scene.run("get 3 raw gold").completed
    assert scene.inventory() == before


def test_precious_luggage_goes_into_a_chest_that_is_carried():
    scene = with_ore({"iron_pickaxe": 1, "chest": 1, "diamond": 64 * 20, "emerald": 64 * 14})
    assert scene.run("get 3 raw gold").completed
    [chest] = stored(scene)
    assert chest["diamond"] + scene.inventory().get("diamond", 0) == 64 * 20


def test_a_chest_is_made_for_the_luggage_when_a_building_would_not_fit():
    scene = Scene({"iron_ingot": 64 * 32, "iron_axe": 1})
    for z in range(-30, 31, 4):
        scene.tree(-14, z)
        scene.tree(18, z)
    assert scene.run("build a house").completed
    assert sum(chest.get("iron_ingot", 0) for chest in [*stored(scene), scene.inventory()]) == 64 * 32


def test_what_was_dropped_to_make_the_chest_is_not_fetched_again_to_go_into_it():
    scene = Scene({"oak_log": 64, "crafting_table": 1, "iron_ingot": 64, **dict.fromkeys(CLOTH[:33], 1)})
    result = scene.run("make 8 iron swords")
    assert result.completed and stored(scene), result.reason
    assert any("dropped" in event["text"] for event in scene.events("said"))
    assert {event["action"]["action_type"] for event in scene.events("action_started")} <= {
        "craft",
        "use_chest",
        "place_block",
    }


def test_what_came_out_of_a_chest_is_not_dropped():
    scene = with_ore({"iron_pickaxe": 1, "emerald": 64 * 33, "fern": 40})
    scene.add_player("Alex", (3, 64, 2))
    scene.set_block(CHEST, "chest")
    scene.stock(CHEST, {"gravel": 3})
    scene.say("Alex", "take 3 gravel from the chest")
    scene.say("Alex", "get 3 raw gold")
    assert {"gravel": 3, "raw_gold": 3}.items() <= scene.inventory().items()


def test_more_than_fits_is_said_at_once_and_a_yes_puts_it_in_a_chest():
    scene = Scene({"oak_planks": 64 * 3, "crafting_table": 1})
    scene.add_player("Alex", (3, 64, 2))
    scene.set_block(CHEST, "chest", facing="north", type="left")
    scene.set_block((4, 64, 0), "chest", facing="north", type="right")
    [offer] = scene.say("Alex", "make 40 wooden hoes")
    assert "40 slots" in offer and "chest" in offer
    assert not scene.events("action_started")
    scene.say("Alex", "yes")
    assert scene.contents(CHEST) == {"wooden_hoe": 40}


def test_on_the_command_line_it_is_refused_with_the_same_advice():
    result = Scene().run("collect 1500 dirt and 1500 sand")
    assert (result.status, result.ticks < 100) == ("blocked", True)
    assert "48 slots" in result.reason and "chest" in result.reason


def test_ingredients_that_do_not_fit_are_fetched_in_rounds():
    scene = Scene({"oak_log": 64 * 10, "crafting_table": 1})
    assert scene.run("get 300 chests").completed


def test_an_ingredient_that_fills_the_inventory_waits_in_a_chest():
    scene = Scene({"oak_log": 64 * 30})
    assert scene.run("get 1000 planks").completed
    assert sum(chest.get("oak_log", 0) for chest in stored(scene)) > 64 * 20


def test_sand_is_dug_on_dry_land_if_much_is_wanted():
    scene = Scene({"iron_shovel": 1})
    scene.fill((2, 61, -4), (9, 62, 4), "sand")
    scene.fill((2, 63, -4), (9, 63, 4), "water")
    scene.fill((-40, 63, -4), (-34, 63, 4), "sand")
    assert scene.run("get 24 sand").completed
    assert all(event["at"][0] < 0 for event in scene.events("block_broken"))


def test_pickaxes_are_made_as_they_wear_out():
    scene = Scene({"stone_pickaxe": 1, "stick": 16, "crafting_table": 1, "diamond": 64 * 27})
    scene.fill((2, 64, -8), (12, 65, 8), "stone")
    assert scene.run("get 300 cobblestone").completed
    assert not stored(scene)
    assert scene.inventory()["diamond"] == 64 * 27


@pytest.mark.parametrize("in_a_tunnel", [False, True])
def test_a_large_batch_is_shared_among_furnaces_that_are_taken_back(in_a_tunnel):
    scene = Scene({"raw_copper": 96, "coal": 12, "cobblestone": 128, "crafting_table": 1, "iron_pickaxe": 1})
    if in_a_tunnel:
        scene.fill((-8, 48, -4), (8, 56, 4), "stone")
        scene.fill((-6, 52, 0), (6, 53, 0), "air")
        scene.teleport((0, 52, 0))
    result = scene.run("get 96 copper ingots")
    assert result.completed
    assert result.ticks < 3 * 1200
    assert placed(scene, "furnace") == scene.inventory()["furnace"] == 12


def test_stone_that_the_order_wants_is_not_made_into_furnaces():
    scene = Scene({"sand": 24, "coal": 3, "cobblestone": 64, "furnace": 1, "crafting_table": 1})
    assert scene.run("have 24 glass and 64 cobblestone").completed
    assert not scene.events("block_broken")


@pytest.mark.parametrize(
    ("wanted", "tool"), [({"oak_log": 5}, None), ({"oak_log": 200}, "stone_axe"), ({"sand": 400}, "stone_shovel")]
)
def test_a_tool_is_made_where_it_pays(wanted, tool):
    made = [step.item for step in minebrain.solve(wanted).steps if step.item.endswith(("_axe", "_shovel"))]
    assert made == ([tool] if tool else [])


@pytest.mark.slow
@pytest.mark.parametrize(("goal", "minutes"), [("get 200 raw iron", 25), ("get 96 smooth stone", 15)])
def test_a_large_job_from_nothing_takes_a_players_time(goal, minutes):
    config = minebrain.Config(goals=[{"text": goal}], world={"seed": 7}, budget={"game_minutes": minutes})
    assert minebrain.run(config).completed
