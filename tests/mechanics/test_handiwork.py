import pytest

from minebrain import ActionFailed, Config, solve
from minebrain.testing import Scene
from minebrain.world import Components
from tests.solver.replay import made, route_to

HOURS_LONG = Config(budget={"game_minutes": 300})


def kinds(wanted, have=None):
    return [step.kind for step in solve(wanted, have).steps]


def left_standing(scene):
    return {scene.block(*event["at"]) for event in scene.events("block_placed")} - {"air"}


@pytest.mark.parametrize(
    ("held", "order", "result"),
    [
        ({"oak_log": 2, "stone_axe": 1}, "make 2 stripped oak logs", {"stripped_oak_log": 2}),
        ({"pumpkin": 1, "shears": 1}, "make a carved pumpkin", {"carved_pumpkin": 1, "pumpkin_seeds": 4}),
        ({"map": 2}, "make 2 filled maps", {"filled_map": 2}),
        ({"gunpowder": 1, "red_dye": 1}, "make a firework star", {"firework_star": 1}),
        (
            {"oxidized_copper_door": 1, "stone_axe": 1, "stone_pickaxe": 1},
            "make a weathered copper door",
            {"weathered_copper_door": 1},
        ),
        ({"stone": 3, "stonecutter": 1}, "make 3 stone stairs", {"stone_stairs": 3}),
    ],
)
def test_what_is_held_is_made_into_what_was_asked_for(held, order, result):
    scene = Scene(held)
    assert scene.run(order).completed
    assert scene.inventory().items() >= result.items()
    assert left_standing(scene) <= {"stonecutter"}


def test_mud_is_made_of_dirt_and_a_bottle_of_water():
    scene = Scene({"glass_bottle": 1, "dirt": 1})
    scene.fill((8, 63, 8), (9, 63, 9), "water")
    assert scene.run("get 1 mud").completed
    assert scene.inventory() == {"glass_bottle": 1, "mud": 1}


def test_a_stonecutter_is_made_only_where_it_pays():
    assert "cut" not in kinds({"cobblestone_stairs": 4})
    assert "cut" in kinds({"cut_copper": 16})
    assert "cut" in kinds({"cobblestone_stairs": 4}, {"stonecutter": 1})


def test_anyones_stonecutter_is_used_and_left_standing():
    scene = Scene({"copper_block": 1})
    scene.fill((6, 64, 0), (6, 64, 0), "stonecutter")
    assert scene.run("make 8 cut copper slabs").completed
    assert (scene.inventory(), scene.block(6, 64, 0)) == ({"cut_copper_slab": 8}, "stonecutter")


def test_cutting_says_what_is_lacking():
    with pytest.raises(ActionFailed, match="needs a stonecutter"):
        Scene({"stone": 1}).act("craft", item="stone_stairs", using="stonecutter")
    with pytest.raises(ActionFailed, match="nothing to cut into stone_stairs: get stone first"):
        Scene({"stonecutter": 1}).act("craft", item="stone_stairs", using="stonecutter")


@pytest.mark.parametrize(
    ("furnace", "raw", "item"), [("smoker", "beef", "cooked_beef"), ("blast_furnace", "raw_iron", "iron_ingot")]
)
def test_a_quick_furnace_is_used_in_place_of_a_plain_one(furnace, raw, item):
    scene = Scene({furnace: 1, raw: 8, "coal": 1, "stone_pickaxe": 1})
    result = scene.run(f"get 8 {item}")
    assert (result.completed, scene.inventory()) == (True, {furnace: 1, item: 8, "stone_pickaxe": 1})
    assert 800 < result.ticks < 1200


def test_a_smoker_is_no_way_to_glass():
    assert {step.station for step in solve({"glass": 1}, {"smoker": 1}).steps if step.fuel} == {"furnace"}


def test_copper_is_set_out_apart_and_taken_up_at_the_stage_that_was_asked_for():
    scene = Scene({"cut_copper": 3, "stone_pickaxe": 1, "stone_axe": 1}, config=HOURS_LONG)
    assert scene.run("make 3 weathered cut copper").completed
    assert scene.inventory() == {"weathered_cut_copper": 3, "stone_pickaxe": 1, "stone_axe": 1}
    a, b, c = (event["at"] for event in scene.events("block_placed") if event["block"] == "cut_copper")
    assert all(sum(abs(p - q) for p, q in zip(*pair, strict=True)) > 4 for pair in ((a, b), (b, c), (a, c)))


def test_copper_that_was_left_out_is_found_again():
    scene = Scene({"copper_block": 1, "stone_pickaxe": 1}, config=HOURS_LONG)
    scene.add_player("Alex", (0, 64, 9))
    assert "about 67 minutes" in " ".join(scene.say("Alex", "make an oxidized copper", minutes=1))
    scene.say("Alex", "cancel")
    assert scene.run("get an oxidized copper").completed
    [at] = [event["at"] for event in scene.events("block_placed") if "copper" in event["block"]]
    assert scene.block(*at) == "air"


def test_flowers_are_composted_for_bone_meal():
    scene = Scene({"composter": 1})
    scene.fill((6, 64, -3), (12, 64, 3), "dandelion")
    assert scene.run("get 2 bone meal").completed
    assert scene.inventory()["bone_meal"] == 2


@pytest.mark.parametrize(
    ("held", "order", "result"),
    [
        (
            {"birch_log": 2, "oak_log": 1, "iron_axe": 1},
            "strip the logs",
            {"stripped_birch_log": 2, "stripped_oak_log": 1},
        ),
        ({"cut_copper": 3, "honeycomb": 2}, "wax 2 cut copper", {"waxed_cut_copper": 2, "cut_copper": 1}),
        ({"white_wool": 3, "light_blue_dye": 3}, "dye the wool light blue", {"light_blue_wool": 3}),
        ({"glass": 8, "red_dye": 1, "crafting_table": 1}, "dye 8 glass red", {"red_stained_glass": 8}),
    ],
)
def test_an_order_may_name_what_goes_in(held, order, result):
    scene = Scene(held)
    scene.add_player("Alex", (0, 64, 9))
    scene.say("Alex", order)
    assert scene.inventory().items() >= result.items()


def test_logs_that_stand_are_not_stripped():
    scene = Scene({"iron_axe": 1})
    scene.tree(3, 3)
    scene.add_player("Alex", (0, 64, 9))
    assert "I carry no logs" in " ".join(scene.say("Alex", "strip the logs"))
    assert scene.block(3, 64, 3) == "oak_log"


def with_silk_touch(held=None):
    scene = Scene(held)
    scene._world.stage.give("iron_pickaxe", 1, Components([("silk_touch", 1)]))
    return scene


def test_coral_is_taken_from_the_water_and_dried_on_land():
    scene = with_silk_touch()
    scene.fill((8, 62, 8), (11, 63, 11), "water")
    scene.set_block((9, 62, 9), "fire_coral_fan")
    assert scene.run("get a dead fire coral fan").completed
    assert left_standing(scene) == set()


def test_a_bee_nest_is_taken_whole():
    scene = with_silk_touch()
    scene.set_block((5, 64, 0), "bee_nest")
    assert scene.run("get a bee nest").completed


def test_silk_touch_is_got_before_a_trip_to_the_nether():
    steps = solve({"nether_quartz_ore": 1}).steps
    assert [(step.kind, step.dimension) for step in steps if step.enchantment] == [
        ("enchant", "overworld"),
        ("mine", "the_nether"),
    ]


def test_the_silk_touch_pickaxe_is_pickaxe_enough_for_a_hard_ore():
    scene = with_silk_touch({"stone_pickaxe": 1})
    scene.set_block((3, 64, 0), "emerald_ore")
    scene.set_block((6, 64, 0), "deepslate_emerald_ore")
    assert scene.run("get 1 deepslate emerald ore with silk touch").completed
    assert scene.block(3, 64, 0) == "emerald_ore"


def test_a_silk_touch_pickaxe_does_not_stand_in_the_way_of_a_plain_one():
    silken = {"uses_left": {"iron_pickaxe": 0}, "enchanted": frozenset({("iron_pickaxe", "silk_touch")})}
    assert made(route_to({"emerald": 1}, have={"iron_pickaxe": 1}, **silken), "iron_pickaxe") == 1
