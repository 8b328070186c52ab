from collections import Counter

import pytest

from minebrain.errors import BadInput
from minebrain.rules import load_rules, shipped_versions

RULES = load_rules()


@pytest.mark.parametrize(
    ("asked", "used"),
    [
        ("1.21.4", "1.21.4"),
        ("1.21.1", "1.21"),
        ("1.20.4", "1.20.3"),
        ("1.21.10", "1.21.9"),
        ("1.16.5", "1.18"),
        ("27.2", "26.1"),
        ("1.21.5-pre1", "1.21.5"),
    ],
)
def test_a_server_gets_the_rules_in_force_in_its_version(asked, used):
    assert load_rules(asked).version == used


@pytest.mark.parametrize("version", ["", "latest", "../1.18", "21"])
def test_something_that_is_no_version_is_refused(version):
    with pytest.raises(BadInput, match="Write it like"):
        load_rules(version)


def test_things_come_and_go_with_their_versions():
    assert "cherry_log" not in load_rules("1.18").items
    assert "copper_pickaxe" not in RULES.items
    assert load_rules("26.1").can_harvest("iron_ore", "copper_pickaxe")
    assert load_rules("1.19").match([["red_dye", "blue_wool"]]) is None
    assert load_rules("1.20").match([["red_dye", "blue_wool"]]).output == "red_wool"


@pytest.mark.parametrize("version", shipped_versions())
def test_each_version_holds_together(version):
    rules = load_rules(version)
    assert [block.id for block in rules.blocks_by_id] == list(range(len(rules.blocks)))
    assert rules.blocks_by_id[0].name == "air"
    named = {drop.item for block in rules.blocks.values() for drop in (*block.drops, *block.shear_drops)}
    named |= {drop.item for mob in rules.mobs.values() for drop in mob.drops}
    named |= {item for ways in rules.smeltings.values() for way in ways for item in (way.output, *way.inputs)}
    assert named - rules.items.keys() == set()
    assert {item.places for item in rules.items.values()} - rules.blocks.keys() == {None}
    assert all(way.inputs for ways in rules.smeltings.values() for way in ways)
    assert rules.dig_ticks("iron_ore", "stone_pickaxe") == 23
    assert (rules.items["stone_pickaxe"].durability, rules.items["bread"].food.saturation) == (131, 6)
    assert rules.blocks["cobbled_deepslate_slab"].hardness == 3.5
    assert rules.match([["charcoal"], ["stick"]]).output == "torch"
    assert rules.match([["oak_planks", "birch_planks"], ["spruce_planks", "oak_planks"]]).output == "crafting_table"
    for recipe in (recipe for recipes in rules.recipes.values() for recipe in recipes):
        assert max(Counter(option for part in recipe.ingredients for option in part.options).values()) == 1, recipe
        grid = [[options[-1] if options else None for options in row] for row in recipe.rows]
        assert rules.match(grid).output == recipe.output


def test_a_grid_may_be_shifted_and_mirrored_but_not_upside_down():
    axe = [["oak_planks", "birch_planks"], ["oak_planks", "stick"], [None, "stick"]]
    assert RULES.match([[None, *row] for row in axe]).output == "wooden_axe"
    assert RULES.match([row[::-1] for row in axe]).output == "wooden_axe"
    assert RULES.match(axe[::-1]) is None


def test_a_shapeless_recipe_takes_its_items_anywhere_and_nothing_else():
    assert RULES.match([["flint", None, None], [None, None, "iron_ingot"]]).output == "flint_and_steel"
    assert RULES.match([["flint", "flint", "iron_ingot"]]) is None
    assert RULES.match([[None, None]]) is None


@pytest.mark.parametrize(
    ("block", "held", "ticks"),
    [
        ("oak_log", None, 60),
        ("oak_log", "wooden_axe", 30),
        ("stone", None, 150),
        ("stone", "wooden_pickaxe", 23),
        ("stone", "diamond_pickaxe", 6),
        ("iron_ore", "wooden_pickaxe", 150),
        ("iron_ore", "iron_pickaxe", 15),
        ("obsidian", "diamond_pickaxe", 188),
        ("dirt", "iron_pickaxe", 15),
        ("poppy", None, 0),
        ("oak_leaves", "shears", 0),
        ("white_wool", "shears", 5),
        ("cobweb", "iron_sword", 8),
        ("bamboo", "wooden_sword", 0),
    ],
)
def test_dig_times(block, held, ticks):
    assert RULES.dig_ticks(block, held) == ticks


def test_digging_is_five_times_slower_under_water_and_again_in_the_air():
    assert RULES.dig_ticks("dirt", None, submerged=True) == 75
    assert RULES.dig_ticks("dirt", None, submerged=True, airborne=True) == 375


def test_the_wrong_tool_gets_nothing():
    assert RULES.drops("iron_ore", "wooden_pickaxe") == ()
    assert [drop.item for drop in RULES.drops("iron_ore", "stone_pickaxe")] == ["raw_iron"]


@pytest.mark.parametrize(
    "name",
    [
        "stone",
        "oak_log",
        "birch_leaves",
        "snow",
        "terracotta",
        "sandstone",
        "deepslate_iron_ore",
        "pumpkin",
        "red_tulip",
    ],
)
def test_natural_blocks(name):
    assert RULES.blocks[name].natural


@pytest.mark.parametrize(
    "name",
    [
        "cobblestone",
        "mossy_cobblestone",
        "oak_planks",
        "stripped_oak_log",
        "oak_wood",
        "farmland",
        "dirt_path",
        "glass",
        "white_wool",
        "torch",
        "chest",
        "wheat",
        "oak_sapling",
        "blue_terracotta",
        "cut_sandstone",
        "potted_red_tulip",
        "cobbled_deepslate",
        "hay_block",
    ],
)
def test_blocks_that_somebody_made(name):
    assert not RULES.blocks[name].natural


def test_what_a_body_can_walk_through():
    passable = ["air", "water", "short_grass", "torch", "white_carpet", "snow", "ladder", "oak_pressure_plate"]
    assert not [name for name in passable if RULES.blocks[name].solid]
    assert all(RULES.blocks[name].solid for name in ("oak_leaves", "glass_pane", "oak_slab", "oak_door", "cactus"))
    assert [RULES.blocks[name].full_cube for name in ("stone", "furnace", "oak_slab", "chest")] == [
        True,
        True,
        False,
        False,
    ]


def test_gear_and_food():
    assert (RULES.items["iron_sword"].attack_damage, RULES.items["iron_sword"].attack_ticks) == (6, 13)
    assert (
        sum(RULES.items[f"iron_{piece}"].armor.points for piece in ("helmet", "chestplate", "leggings", "boots")) == 15
    )
    assert (RULES.items["cooked_beef"].food.points, RULES.items["cooked_beef"].food.saturation) == (8, 12.8)
    assert RULES.items["rotten_flesh"].food.harmful


def test_where_things_come_from():
    assert RULES.blocks_dropping("cobblestone") == ("stone",)
    assert (
        RULES.blocks_dropping("raw_iron") == RULES.variants("deepslate_iron_ore") == ("iron_ore", "deepslate_iron_ore")
    )
    assert RULES.mobs_dropping("mutton") == ("sheep",)
    assert [RULES.best_height(ore) for ore in ("iron_ore", "deepslate_diamond_ore", "oak_log")] == [16, -53, None]


def test_a_tag_counts_all_its_members():
    assert RULES.count({"oak_log": 2, "birch_log": 3, "stick": 9}, "#logs") == 5


def test_an_old_server_narrows_the_rules():
    gone = ("raw_iron", "cherry_planks", "copper_ingot")
    narrow = RULES.narrowed(
        [*(name for name in RULES.items if name not in gone), "ruby"], ["iron_ore", "air", "ruby_ore"]
    )
    assert "cherry_planks" not in narrow.members("#planks")
    assert "lightning_rod" not in narrow.recipes
    assert narrow.match([["cherry_planks"], ["cherry_planks"]]) is None
    assert [drop.item for drop in narrow.drops("iron_ore", "stone_pickaxe")] == ["iron_ore"]
    assert [block.name for block in narrow.blocks_by_id] == ["air", "iron_ore", "ruby_ore"]
    assert narrow.blocks["ruby_ore"].solid
    assert not narrow.blocks["ruby_ore"].natural
    assert narrow.members("ruby") == ("ruby",)
