"""Which things, and how many, an order is about."""

import pytest

from minebrain.bot.chat.answers import help_with
from tests.enchanting.scenes import lawn, library, order
from tests.enchanting.test_trading import village

CHEST = (-5, 64, 8)


def with_chest(scene, **stock):
    scene.set_block(CHEST, "chest")
    scene.stock(CHEST, stock)
    return scene


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("bring me the bread from the chest", 6),
        ("bring me half the bread from the chest", 3),
        ("bring me all but two bread from the chest", 4),
        ("take everything out of the chest and give it to me", 6),
    ],
)
def test_only_what_came_from_the_chest_is_handed_over(text, given):
    scene = with_chest(lawn({"bread": 5, "iron_axe": 1}), bread=6)
    order(scene, text)
    assert scene.inventory("Kim") == {"bread": given} and scene.inventory() == {"bread": 5, "iron_axe": 1}


def test_only_what_was_smelted_is_put_away():
    scene = with_chest(lawn({"raw_iron": 2, "coal": 1, "furnace": 1, "iron_ingot": 5}))
    order(scene, "smelt the iron and put it in the chest")
    assert scene.contents(CHEST) == {"iron_ingot": 2}


@pytest.mark.parametrize("text", ["put all but 2 logs in the chest", "put the logs in the chest but keep two"])
def test_a_number_is_kept_back(text):
    scene = with_chest(lawn({"oak_log": 4, "birch_log": 1}))
    order(scene, text)
    assert sum(scene.inventory().values()) == 2 and sum(scene.contents(CHEST).values()) == 3


def test_all_but_one_is_never_read_as_all():
    scene = lawn({"shears": 1, "bow": 1, "arrow": 16})
    for x in range(3):
        scene.spawn("sheep", (x, 64, 4))
    assert "OK" not in order(scene, "shear all but one sheep")
    order(scene, "shoot all the sheep but one")
    assert len(scene.mobs()) == 1


def test_of_two_chests_that_are_as_near_neither_is_guessed():
    scene = with_chest(lawn({"dirt": 4}))
    scene.set_block((-11, 64, 8), "chest")
    assert "two chests" in order(scene, "put the dirt in the chest")
    assert "cannot tell which" in order(scene, "put the dirt in the other chest")
    order(scene, "put the dirt in the chest at -5 64 8")
    assert scene.contents(CHEST) == {"dirt": 4}


def test_it_is_what_was_bought_or_enchanted_unless_there_is_another():
    scene = village({"emerald": 1, "bread": 2, "iron_axe": 1, "iron_hoe": 2, "lapis_lazuli": 9}, level=9)
    library(scene, shelves=0)
    order(scene, "buy 6 bread and give it to me")
    order(scene, "enchant the axe and bring it to me")
    assert "Cannot tell" in order(scene, "enchant the hoe and bring it to me")
    assert scene.inventory("Kim") == {"bread": 6, "iron_axe": 1}


def test_stone_is_cut_into_slabs_and_none_is_broken():
    scene = lawn({"stone": 3, "crafting_table": 1})
    order(scene, "cut the stone into slabs")
    assert scene.inventory()["stone_slab"] == 6


def test_again_is_called_by_the_order_that_it_repeats():
    scene = lawn({"dirt": 1})
    order(scene, "drop the dirt")
    assert 'could not do "drop the dirt"' in order(scene, "again")


def test_times_are_said_to_need_a_model():
    scene = lawn()
    assert "need a language model" in order(scene, "get 10 logs tomorrow morning")
    assert "small hours" in help_with("time", has_model=True)


def test_a_full_hive_is_harvested():
    scene = lawn({"shears": 1, "campfire": 1})
    scene.tree(6, 0)
    scene.set_block((5, 65, 0), "bee_nest", honey_level=5)
    order(scene, "shear the beehive")
    assert scene.inventory()["honeycomb"] == 3


def test_one_of_the_potions_that_were_brewed_is_handed_over():
    scene = lawn({"glass_bottle": 3, "nether_wart": 1, "blaze_powder": 1, "sugar": 1, "brewing_stand": 1})
    scene.set_block((3, 63, 0), "water")
    assert "I have 3" not in order(scene, "brew 3 speed potions and give me one")
    assert scene.inventory("Kim") == {"potion": 1} and scene.inventory()["potion"] == 2


def test_what_an_earlier_step_parted_with_does_not_shrink_what_is_brought():
    scene = with_chest(lawn({"bread": 3}), bread=5)
    order(scene, "put the bread in the chest, then bring me the bread from the chest")
    assert scene.inventory("Kim") == {"bread": 8}


def test_what_was_taken_is_put_back_and_no_more_is_fetched():
    scene = with_chest(lawn({"coal": 4}), coal=20)
    assert "Done" in order(scene, "take the coal from the chest and put half of it back")
    assert scene.contents(CHEST) == {"coal": 10}


def test_a_village_is_found_by_its_villagers():
    scene = lawn()
    scene.stage.spawn_villager("farmer", (30, 64, 0))
    assert "Done" in order(scene, "find a village") and scene.position[0] > 15


@pytest.mark.parametrize(("answer", "left"), [("yes", 0), ("no", 5)])
def test_the_nearest_order_is_done_only_after_a_yes(answer, left):
    scene = with_chest(lawn({"dirt": 5}))
    assert scene.say("Kim", "this place is a mess, put the dirt in the chest")[0].endswith("Shall I? (yes/no)")
    assert scene.inventory() == {"dirt": 5}
    scene.say("Kim", answer)
    assert scene.inventory().get("dirt", 0) == left


def test_the_iron_is_all_of_it_once_its_kind_is_settled():
    scene = with_chest(lawn({}), iron_ingot=6)
    scene.say("Kim", "take the iron from the chest")
    scene.say("Kim", "iron ingot")
    assert scene.inventory() == {"iron_ingot": 6}


def test_logs_but_not_oak_are_of_the_kind_that_is_answered():
    scene = lawn({})
    scene.tree(6, 0, "oak")
    scene.tree(12, 0, "birch")
    assert "oak log /" not in scene.say("Kim", "get 3 logs but not oak")[0].replace("dark oak", "")
    scene.say("Kim", "birch")
    assert scene.inventory()["birch_log"] >= 3 and "oak_log" not in scene.inventory()


def test_a_sapling_stands_where_the_tree_stood():
    scene = lawn({})
    scene.tree(9, 0, "oak")
    order(scene, "chop that tree and replant it")
    assert scene.block(9, 64, 0) == "oak_sapling"


def test_a_sword_is_not_made_of_diamonds_while_there_is_iron():
    scene = lawn({"diamond": 2, "iron_ingot": 2, "stick": 1, "crafting_table": 1})
    order(scene, "make a sword")
    assert scene.inventory()["diamond"] == 2 and scene.inventory()["iron_sword"] == 1


def test_then_come_back_waits_for_the_work():
    scene = lawn({})
    scene.tree(25, 0, "oak")
    scene.say("Kim", "get 4 logs", minutes=0.02)
    scene.say("Kim", "then come back")
    assert scene.inventory()["oak_log"] >= 4 and scene.read({"type": "location", "player": "Kim", "within": 3}).done
