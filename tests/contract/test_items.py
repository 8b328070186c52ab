from minebrain.world import (
    Cause,
    Components,
    Container,
    Craft,
    Dig,
    Eat,
    Equip,
    Furnace,
    Stack,
    Toss,
    Wait,
    standing_in,
)
from tests.contract.stages import ORIGIN, at

STATION = at(2, 0, 0)
PICKAXE = (("oak_planks", "birch_planks", "oak_planks"), (None, "stick", None), (None, "stick", None))


def test_an_item_from_beyond_the_hotbar_is_held_and_the_hand_is_emptied(stage):
    stage.give("dirt", 9 * 64)
    stage.hold("iron_sword")
    assert stage.seen.held == "iron_sword"
    stage.do(Equip(None))
    assert stage.seen.held is None
    assert stage.seen.carried == {"dirt": 9 * 64, "iron_sword": 1}
    assert stage.cause_of(Equip("diamond")) == Cause.MISSING_ITEM


def test_enchantments_potions_and_names_are_seen_and_survive_a_chest(stage):
    given = {
        "iron_pickaxe": Components([("unbreaking", 1), ("fortune", 3)], name="Digger"),
        "enchanted_book": Components([("mending", 1)]),
        "potion": Components(potion="long_fire_resistance"),
        "stick": Components(name="Wand"),
    }
    for item, components in given.items():
        stage.give(item, 1, components)
    stage.give("stick", 5)
    stage.set_block(STATION, "chest")
    everything = dict.fromkeys(given, 1) | {"stick": 6}
    assert stage.do(Container(STATION, put=everything)).contents == everything
    stage.do(Container(STATION, take=everything))
    assert stage.seen.inventory == everything
    found = {(stack.item, stack.components): stack.count for stack in stage.seen.stacks}
    assert found == dict.fromkeys(given.items(), 1) | {("stick", Components()): 5}


def test_the_most_worn_tool_is_used_up_first(stage):
    stage.hold("diamond_pickaxe", 2)
    for z in (1, -1):
        stage.do(Dig(at(3, -1, z)))
        stage.do(Equip(None))
        stage.do(Equip("diamond_pickaxe"))
    assert sorted(stack.uses_left for stack in stage.seen.stacks if stack.uses_left) == [1559, 1561]


def test_armour_is_put_on_changed_and_taken_off(stage):
    stage.give("leather_helmet", 1)
    stage.give("iron_helmet", 1)
    stage.do(Equip("leather_helmet", "head"))
    stage.do(Equip("iron_helmet", "head"))
    assert (stage.seen.worn, stage.seen.carried) == ({"head": "iron_helmet"}, {"leather_helmet": 1})
    assert stage.cause_of(Equip("leather_helmet", "feet")) == Cause.REFUSED
    stage.do(Equip(None, "head"))
    assert (stage.seen.worn, stage.seen.carried) == ({}, {"leather_helmet": 1, "iron_helmet": 1})


def test_planks_and_sticks_are_crafted_in_hand(stage):
    stage.give("birch_log", 5)
    stage.do(Craft((("birch_log",),), times=3))
    assert stage.seen.carried == {"birch_log": 2, "birch_planks": 12}
    stage.do(Craft((("birch_planks",), ("birch_planks",))))
    assert stage.seen.carried == {"birch_log": 2, "birch_planks": 10, "stick": 4}


def test_two_kinds_of_planks_make_one_pickaxe_at_a_table(stage):
    stage.set_block(STATION, "crafting_table")
    for item, count in {"oak_planks": 5, "birch_planks": 2, "stick": 4}.items():
        stage.give(item, count)
    assert stage.cause_of(Craft(PICKAXE)) == Cause.MISSING_STATION
    assert stage.cause_of(Craft(PICKAXE, times=3, table=STATION)) == Cause.MISSING_ITEM
    assert stage.cause_of(Craft((("stick", "stick"),))) == Cause.REFUSED
    stage.do(Craft(PICKAXE, times=2, table=STATION))
    assert stage.seen.carried == {"oak_planks": 1, "wooden_pickaxe": 2}


def test_a_cake_leaves_its_buckets(stage):
    stage.set_block(STATION, "crafting_table")
    for item, count in {"milk_bucket": 3, "sugar": 2, "egg": 1, "wheat": 3}.items():
        stage.give(item, count)
    stage.do(Craft((("milk_bucket",) * 3, ("sugar", "egg", "sugar"), ("wheat",) * 3), table=STATION))
    assert stage.seen.carried == {"cake": 1, "bucket": 3}


def test_a_craft_with_no_room_for_its_result_loses_nothing(stage):
    stage.give("oak_log", 2)
    stage.give("dirt", 35 * 64)
    assert stage.cause_of(Craft((("oak_log",),))) == Cause.NO_ROOM
    assert stage.seen.carried == {"oak_log": 2, "dirt": 35 * 64}


def test_a_furnace_smelts_and_gives_back_what_is_left(stage):
    stage.set_block(STATION, "furnace")
    stage.give("raw_iron", 5)
    stage.give("coal", 3)
    outcome = stage.do(Furnace(STATION, input=("raw_iron", 3), fuel=("coal", 2)))
    assert outcome.slots["input"] == ("raw_iron", 3)
    assert stage.seen.carried == {"raw_iron": 2, "coal": 1}
    while "output" not in stage.do(Furnace(STATION)).slots:
        stage.do(Wait(50))
    assert stage.do(Furnace(STATION, take=("input", "fuel", "output"))).slots == {}
    assert stage.seen.carried == {"raw_iron": 4, "coal": 2, "iron_ingot": 1}


def test_a_chest_takes_and_gives_as_much_as_there_is(stage):
    stage.set_block(STATION, "chest")
    stage.give("cobblestone", 100)
    stage.give("stick", 3)
    outcome = stage.do(Container(STATION, put={"cobblestone": 70, "stick": 9}))
    assert (outcome.contents, stage.seen.carried) == ({"cobblestone": 70, "stick": 3}, {"cobblestone": 30})
    outcome = stage.do(Container(STATION, take={"cobblestone": 5, "stick": 9, "diamond": 1}))
    assert (outcome.contents, stage.seen.carried) == ({"cobblestone": 65}, {"cobblestone": 35, "stick": 3})


def test_a_station_must_be_there_and_in_reach(stage):
    stage.set_block(at(7, 0, 0), "chest")
    assert stage.cause_of(Container(at(7, 0, 0))) == Cause.OUT_OF_REACH
    assert stage.cause_of(Furnace(at(1, -1, 0))) == Cause.MISSING_STATION


def test_tossed_items_land_ahead(stage):
    stage.give("stick", 10)
    stage.do(Toss("stick", 3, toward=standing_in(at(0, 0, 5))))
    assert stage.seen.carried == {"stick": 7}
    [item] = stage.until(lambda: [item for item in stage.entities("item") if item.position.y < ORIGIN.y + 0.1])
    assert item.stack == Stack("stick", 3)
    assert 1 < item.position.z - standing_in(ORIGIN).z < 4
    assert stage.cause_of(Toss("stick", 8)) == Cause.MISSING_ITEM


def test_only_a_hungry_bot_eats(stage):
    stage.set_vitals(food=20)
    stage.hold("bread", 2)
    assert stage.cause_of(Eat()) == Cause.REFUSED
    stage.set_vitals(food=10)
    stage.do(Eat())
    assert (stage.seen.food, stage.seen.carried) == (15, {"bread": 1})
