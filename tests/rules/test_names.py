import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

from minebrain.errors import BadInput
from minebrain.rules import load_rules
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.rules.names import (
    MAX_COUNT,
    Ambiguous,
    Amount,
    UnknownName,
    read_amounts,
    read_block,
    read_item,
    read_mob,
)

RULES = load_rules()

ITEMS = {
    "Iron Pickaxes": "iron_pickaxe",
    "minecraft:oak_log": "oak_log",
    "#minecraft:logs": "#logs",
    "OAK-LOGS": "oak_log",
    "wood": "#logs",
    "logs": "#logs",
    "planks": "#planks",
    "wooden planks": "#planks",
    "oak wood planks": "oak_planks",
    "oak plank": "oak_planks",
    "a bed": "#beds",
    "a door": "#wooden_doors",
    "wooden door": "#wooden_doors",
    "a boat": "#boats",
    "cobble": "cobblestone",
    "wood pickaxe": "wooden_pickaxe",
    "stone pick": "stone_pickaxe",
    "iron pick axe": "iron_pickaxe",
    "gold sword": "golden_sword",
    "steak": "cooked_beef",
    "lapis": "lapis_lazuli",
    "workbench": "crafting_table",
    "torches": "torch",
    "glass": "glass",
    "compasses": "compass",
    "potatoes": "potato",
    "cookies": "cookie",
    "sugarcane": "sugar_cane",
    "bookshelves": "bookshelf",
    "bucket of water": "water_bucket",
    "block of iron": "iron_block",
    "blocks of dirt": "dirt",
    "grey wool": "gray_wool",
    "iron chest plate": "iron_chestplate",
    "jack o'lantern": "jack_o_lantern",
    "stone": "stone",
    "brick": "brick",
    "bricks": "bricks",
    "birch trees": "birch_log",
    "wood blocks": "#logs",
    "ｔｏｒｃｈ": "torch",
    "oak logs": "oak_log",
    "shears": "shears",
    "cacti": "cactus",
    "loaves of bread": "bread",
    "sweet berries": "sweet_berries",
}

AMOUNTS = {
    "2 stacks of torches": {"torch": 128},
    "a stack of eggs": {"egg": 16},
    "half a stack of cobble": {"cobblestone": 32},
    "a stack and a half of dirt": {"dirt": 96},
    "two and a half stacks of dirt": {"dirt": 160},
    "1.5 stacks of sand": {"sand": 96},
    "a dozen arrows": {"arrow": 12},
    "half a dozen arrows": {"arrow": 6},
    "twenty-five sticks": {"stick": 25},
    "a hundred and twenty planks": {"#planks": 120},
    "two thousand three hundred and five sticks": {"stick": 2305},
    "1,000 cobblestone, 2 chests": {"cobblestone": 1000, "chest": 2},
    "torch x3": {"torch": 3},
    "3x torch": {"torch": 3},
    "x3 torch": {"torch": 3},
    "torch × 3": {"torch": 3},
    "oak_log=3,stick=4": {"oak_log": 3, "stick": 4},
    "at least 10 oak logs.": {"oak_log": 10},
    "a couple of buckets": {"bucket": 2},
    "a pair of iron boots": {"iron_boots": 1},
    "some wood": {"#logs": 3},
    "10 blocks of wood": {"#logs": 10},
    "a bed and a chest": {"#beds": 1, "chest": 1},
    "a bed, a chest, and a furnace": {"#beds": 1, "chest": 1, "furnace": 1},
    "flint and steel and 3 flint": {"flint_and_steel": 1, "flint": 3},
    "flint & steel": {"flint_and_steel": 1},
    "a bed and half a stack of coal": {"#beds": 1, "coal": 32},
    "a bed and a half stack of coal": {"#beds": 1, "coal": 32},
    "music disc 13": {"music_disc_13": 1},
    "2 sticks and 3 sticks": {"stick": 5},
    "an iron pickaxe and sword": {"iron_pickaxe": 1, "iron_sword": 1},
    "iron horse armour": {"iron_horse_armor": 1},
    "a full set of iron armour": dict.fromkeys(["iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots"], 1),
    "2 sets of stone tools": {f"stone_{tool}": 2 for tool in ("pickaxe", "axe", "shovel", "hoe", "sword")},
}


@pytest.mark.parametrize(("text", "name"), ITEMS.items())
def test_an_item_as_people_write_it(text, name):
    assert read_item(RULES, text) == name


@pytest.mark.parametrize(("text", "counts"), AMOUNTS.items())
def test_amounts_as_people_write_them(text, counts):
    assert {amount.item: amount.count for amount in read_amounts(RULES, text)} == counts


@pytest.mark.parametrize("text", ["5 more logs", "another 5 logs", "five logs more"])
def test_more_is_on_top_of_what_is_held(text):
    assert read_amounts(RULES, text) == [Amount("#logs", 5, more=True)]


@pytest.mark.parametrize("version", ["1.18", "1.21.4", "26.1"])
def test_every_item_is_read_as_itself(version):
    rules = load_rules(version)
    for name in rules.items:
        assert read_amounts(rules, f"2 {name.replace('_', ' ').title()}") == [Amount(name, 2)]


@pytest.mark.parametrize(
    ("text", "option"),
    [("iron", "raw_iron"), ("dye", "red_dye"), ("oak", "oak_log"), ("armour", "iron armour"), ("ingots", "gold_ingot")],
)
def test_a_word_for_several_items_is_not_guessed(text, option):
    with pytest.raises(Ambiguous, match="Say which") as raised:
        read_amounts(RULES, f"3 {text}")
    assert option in raised.value.options


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("iron pickax3", "iron_pickaxe"), ("diamnod", "diamond"), ("coblestone", "cobblestone"), ("tourch", "torch")],
)
def test_a_typo_is_not_corrected_but_gets_the_nearest_name(typo, meant):
    with pytest.raises(UnknownName, match=meant) as raised:
        read_item(RULES, typo)
    assert raised.value.nearest[0] == meant


@pytest.mark.parametrize(
    "text",
    [
        "",
        " , ",
        "0 logs",
        "-5 logs",
        "2.5 logs",
        "logs x-1",
        f"{MAX_COUNT + 1} dirt",
        "9" * 400 + " dirt",
        "dirt, " * 1000,
        "x" * 101,
        "木头",
        "3 4 logs",
        "5",
    ],
    ids=lambda text: text[:12],
)
def test_what_cannot_be_meant_is_refused_in_a_line(text):
    with pytest.raises(BadInput) as raised:
        read_amounts(RULES, text)
    assert len(str(raised.value)) < 250


def test_blocks_and_mobs():
    blocks = {
        "wood": "#logs",
        "Iron": "iron_ore",
        "diamonds": "diamond_ore",
        "raw iron": "iron_ore",
        "water": "water",
        "carrot": "carrots",
    }
    assert {text: read_block(RULES, text) for text in blocks} == blocks
    assert [read_mob(RULES, text) for text in ("Cows", "minecraft:sheep", "zombies", "endermen")] == [
        "cow",
        "sheep",
        "zombie",
        "enderman",
    ]
    for text in ("iron_pickaxe", "#pickaxes"):
        with pytest.raises(UnknownName, match="no block"):
            read_block(RULES, text)


def test_a_renamed_item_is_read_on_either_side_of_the_change():
    assert read_item(load_rules("26.1"), "chain") == "iron_chain"
    assert read_item(RULES, "iron chain") == "chain"


class Order(BaseModel):
    item: ItemName = "stick"
    block: BlockName = "stone"
    mob: MobName = "cow"


def test_fields_read_names_by_the_rules_of_the_world():
    assert Order(item="Cherry Logs", block="coal", mob="pigs") == Order(item="cherry_log", block="coal_ore", mob="pig")
    with pytest.raises(ValidationError, match="no item called"):
        Order.model_validate({"item": "cherry_log"}, context={"rules": load_rules("1.18")})
    assert Order.model_json_schema()["properties"]["item"]["maxLength"] == 100


WORDS = "a and half stack of more x3 0 1/2 1.5 2k , & # - thousand dozen pair set iron armor tools logs ( = é ٣"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(BadInput):
        assert all(RULES.members(amount.item) and amount.count > 0 for amount in read_amounts(RULES, text))
