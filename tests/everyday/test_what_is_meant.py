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
