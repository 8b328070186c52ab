import pytest

from minebrain.body import Abort
from minebrain.skills.stations import pack_up
from minebrain.skills.surroundings import situation_of
from minebrain.world import Cause, Pos
from tests.body.scene import Scene


def test_count_is_items_not_crafts():
    scene = Scene({"oak_planks": 8})
    assert scene.act("craft", item="stick", count=5) == "crafted 8 stick"
    assert scene.has("oak_planks") == 4
    assert scene.body.ledger.used_for == {"oak_planks>stick": 4}


def test_planks_of_any_wood_are_mixed():
    scene = Scene({"oak_planks": 1, "birch_planks": 2, "spruce_planks": 1})
    scene.act("craft", item="crafting_table")
    assert scene.stage.inventory() == {"crafting_table": 1}


def test_a_tag_is_crafted_from_whatever_is_held():
    scene = Scene({"birch_log": 1, "spruce_log": 1})
    scene.act("craft", item="#planks", count=8)
    assert scene.stage.inventory() == {"birch_planks": 4, "spruce_planks": 4}


def test_what_the_plan_needs_is_spared_where_there_is_a_choice():
    scene = Scene({"oak_planks": 6, "birch_planks": 2})
    scene.reserve(items={"oak_planks"})
    scene.act("craft", item="stick", count=4)
    assert scene.has("oak_planks") == 6


def test_the_table_stands_between_crafts_and_is_taken_along_on_leaving():
    scene = Scene({"crafting_table": 1, "oak_planks": 6, "stick": 4})
    scene.act("craft", item="wooden_pickaxe")
    assert "crafting_table" in situation_of(scene.body).stations
    scene.act("craft", item="wooden_axe")
    scene.act("move", position=[40, 64, 0])
    assert len(scene.events("block_placed")) == 1
    assert scene.has("crafting_table") == 1
    assert scene.body.ledger.recovered == {"crafting_table": 1}


def test_someone_elses_table_is_used_and_left():
    scene = Scene({"oak_planks": 8})
    scene.put((9, 64, 0), "crafting_table")
    scene.act("craft", item="chest")
    pack_up(scene.body)
    assert scene.block(9, 64, 0) == "crafting_table"


def test_room_is_dug_for_a_table_at_the_foot_of_a_shaft():
    scene = Scene({"crafting_table": 1, "oak_planks": 8, "stone_pickaxe": 1})
    scene.act("tunnel", direction="down", length=8)
    scene.act("craft", item="chest")
    assert scene.has("chest") == 1


@pytest.mark.parametrize(
    ("item", "cause", "words"),
    [
        ("glass", Cause.REFUSED, "cannot be crafted. Smelt"),
        ("oak_log", Cause.REFUSED, "cannot be crafted. Mine oak_log"),
        ("wooden_pickaxe", Cause.MISSING_ITEM, "missing ingredients for 1 wooden_pickaxe: get 2 more stick"),
        ("chest", Cause.MISSING_STATION, "needs a crafting_table"),
    ],
)
def test_each_kind_of_failed_craft_has_its_own_words(item, cause, words):
    failure = Scene({"oak_planks": 8}).fails("craft", item=item)
    assert failure.cause == cause
    assert words in str(failure)


def test_a_partial_craft_says_how_much_was_made():
    assert "got only 4 of 12" in str(Scene({"oak_planks": 3}).fails("craft", item="stick", count=12))


@pytest.mark.parametrize("item", ["iron_ingot", "raw_iron"])
def test_smelting_understands_the_product_and_the_input(item):
    scene = Scene({"raw_iron": 3, "coal": 2, "furnace": 1, "stone_pickaxe": 1})
    assert scene.act("smelt", item=item, count=3) == "smelted 3 iron_ingot"
    assert scene.stage.inventory() == {"iron_ingot": 3, "coal": 1, "furnace": 1, "stone_pickaxe": 1}
    assert scene.body.ledger.used_for == {"raw_iron>iron_ingot": 3, "coal>iron_ingot": 1}


def test_several_kinds_of_fuel_are_fed_in_turn():
    scene = Scene({"sand": 4, "oak_planks": 1, "birch_planks": 1, "oak_log": 1, "furnace": 1})
    scene.act("smelt", item="glass", count=4)
    assert scene.has("glass") == 4


def test_a_large_batch_is_shared_among_furnaces():
    tools = {"furnace": 1, "crafting_table": 1, "stone_pickaxe": 1}
    scene = Scene({"raw_iron": 24, "coal": 3, "cobblestone": 16, **tools})
    scene.act("smelt", item="iron_ingot", count=24)
    assert (scene.has("iron_ingot"), scene.has("furnace")) == (24, 3)
    assert scene.body.seen.tick < 12 * 200


@pytest.mark.parametrize(
    ("inventory", "words"),
    [
        ({"coal": 1, "furnace": 1}, "get raw_iron"),
        ({"raw_iron": 1, "furnace": 1}, "no fuel"),
        ({"raw_iron": 1, "coal": 1}, "needs a furnace"),
    ],
)
def test_a_failed_smelt_names_what_is_missing(inventory, words):
    assert words in str(Scene(inventory).fails("smelt", item="iron_ingot"))


def cut_off_while_smelting():
    scene = Scene({"raw_iron": 3, "coal": 1, "furnace": 1})

    def stop():
        if scene.body.seen.tick > 100:
            raise Abort

    scene.body.on_poll = stop
    with pytest.raises(Abort):
        scene.act("smelt", item="iron_ingot", count=3)
    scene.body.on_poll = lambda: None
    return scene


def test_what_was_left_in_a_furnace_is_fetched_for_a_craft():
    scene = cut_off_while_smelting()
    scene.act("craft", item="shears")
    assert (scene.has("shears"), scene.has("iron_ingot")) == (1, 1)


def test_a_furnace_left_loaded_is_taken_up_again():
    scene = cut_off_while_smelting()
    assert situation_of(scene.body).have["raw_iron"] == 3
    scene.act("smelt", item="iron_ingot", count=3)
    assert scene.has("iron_ingot") == scene.body.ledger.crafted["iron_ingot"] == 3


@pytest.mark.parametrize("position", [[20, 64, 3], [0, 64, 0]])
def test_a_block_is_placed_where_asked_even_where_the_bot_stands(position):
    scene = Scene({"oak_planks": 1})
    scene.act("place_block", item="#planks", position=position)
    assert scene.block(*position) == "oak_planks"
    assert [Pos(*event["at"]) for event in scene.events("block_placed")] == [Pos(*position)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"item": "dirt", "position": [2, 66, 0]}, "next to a solid block"),
        ({"item": "dirt", "position": [2, 63, 0]}, "taken by grass_block"),
        ({"item": "stick"}, "not a block"),
        ({"item": "chest"}, "you have no chest"),
    ],
)
def test_a_block_that_cannot_be_placed_says_why(arguments, words):
    assert words in str(Scene({"dirt": 1, "stick": 1}).fails("place_block", **arguments))
