"""Enchanting and repairing, as a player asks for them."""

import pytest

from minebrain.testing import ScriptedModel
from minebrain.world import Components
from tests.enchanting.scenes import copies, lawn, library, order
from tests.play import have, plan_of, planning

SILK, FORTUNE = Components([("silk_touch", 1)]), Components([("fortune", 3)])


def test_a_pickaxe_is_enchanted_at_the_players_table_with_the_best_row_that_the_levels_allow():
    scene = lawn({"iron_pickaxe": 1, "lapis_lazuli": 5}, level=30)
    library(scene)
    said = order(scene, "enchant my pickaxe")
    assert copies(scene, "iron_pickaxe")[0].components.enchantments
    assert "Done" in said and "an iron pickaxe (" in said
    assert (scene._world.observe().level, scene.events("block_broken")) == (27, [])


def test_with_no_levels_it_mines_for_them_and_spares_the_tool():
    kit = {"stone_pickaxe": 1, "stick": 4, "crafting_table": 1}
    scene = lawn({"diamond_pickaxe": 1, "lapis_lazuli": 3, "enchanting_table": 1, **kit})
    scene.fill((-6, 64, -12), (6, 65, -11), "coal_ore")
    assert "Done" in order(scene, "enchant your diamond pickaxe")
    [pickaxe] = copies(scene, "diamond_pickaxe")
    assert pickaxe.components.enchantments and pickaxe.uses_left == 1561


def test_a_named_enchantment_is_rolled_for_at_a_table_that_the_bot_sets_up():
    fittings = {"enchanting_table": 1, "bookshelf": 8, "grindstone": 1}
    scene = lawn({"diamond_pickaxe": 1, "lapis_lazuli": 64, **fittings}, level=80)
    assert "Fortune" in order(scene, "get a Fortune pickaxe").partition("Done")[2]
    assert copies(scene, "diamond_pickaxe")[0].components.level("fortune")
    assert len(scene.events("block_placed")) == 8  # six shelves are enough


def test_a_book_goes_on_at_the_anvil_and_what_the_tool_had_stays():
    scene = lawn(level=10)
    scene.set_block((4, 64, 0), "anvil")
    scene.stage.give("diamond_pickaxe", 1, FORTUNE)
    scene.stage.give("enchanted_book", 1, Components([("mending", 1)]))
    assert "which does not go with Silk Touch" in order(scene, "enchant your pickaxe with silk touch")
    assert "(Fortune III, Mending)" in order(scene, "put mending on your pickaxe")
    assert "level 8, and have a diamond pickaxe (Fortune III, Mending)" in order(scene, "what level are you?")


def test_worn_armour_is_taken_off_for_it_and_put_on_again():
    scene = lawn({"iron_boots": 1, "lapis_lazuli": 3}, level=30)
    library(scene)
    order(scene, "wear iron boots")
    assert "Done" in order(scene, "enchant your boots")
    assert scene._world.observe().equipped["feet"].components.enchantments


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("enchant my sword", "I have no sword"),
        ("enchant your stick", "cannot take an enchantment"),
        ("get a sharpness pickaxe", "cannot take Sharpness"),
        ("get a mending pickaxe", "a librarian"),
        ("get a fortune 5 pickaxe", "nothing above Fortune III"),
        ("repair your sword", "I have no sword"),
    ],
)
def test_what_cannot_be_is_refused_at_once(words, why):
    scene = lawn({"stick": 1})
    said = order(scene, words)
    assert why in said and "Done" not in said
    assert scene.events("action_started") == []


def test_an_enchanted_sword_is_mended_on_an_anvil_and_a_plain_one_on_a_grindstone():
    scene = lawn({"diamond": 5, "anvil": 1}, level=10)
    scene.stage.give_worn("diamond_sword", 900, Components([("sharpness", 3)]))
    assert "1561 of 1561" in order(scene, "repair your sword")
    assert (copies(scene, "diamond_sword")[0].components.level("sharpness"), scene.inventory()["diamond"]) == (3, 3)
    assert "no need" in order(scene, "repair your sword")

    scene = lawn({"grindstone": 1})
    for uses in (50, 100):
        scene.stage.give_worn("iron_axe", uses)
    order(scene, "repair your axe")
    assert [axe.uses_left for axe in copies(scene, "iron_axe")] == [162]


def test_an_enchanted_copy_is_handed_over_only_when_it_is_named():
    scene = lawn({"iron_pickaxe": 2})
    scene.stage.give_worn("iron_pickaxe", 50, FORTUNE)
    order(scene, "give me an iron pickaxe")
    assert len(copies(scene, "iron_pickaxe")) == 2
    assert "gave you a pickaxe with Fortune" in order(scene, "give me the fortune pickaxe")
    assert [each.components for each in copies(scene, "iron_pickaxe")] == [Components()]


def test_an_item_can_be_made_enchanted_and_disenchanted_in_one_order():
    scene = lawn({"iron_ingot": 2, "stick": 1, "crafting_table": 1, "lapis_lazuli": 3}, level=30)
    library(scene)
    assert "Done" in order(scene, "craft an iron sword, then enchant it, then disenchant your sword")
    assert scene.inventory().get("lapis_lazuli") is None and copies(scene, "iron_sword")[0].components == Components()


def test_disenchanting_gives_experience_back():
    scene = lawn({"grindstone": 1})
    scene.stage.give("iron_pickaxe", 1, FORTUNE)
    assert "Done" in order(scene, "disenchant your pickaxe")
    assert copies(scene, "iron_pickaxe")[0].components == Components()
    assert scene._world.observe().level >= 2


def test_ore_is_mined_with_fortune_for_its_drop_and_with_silk_touch_only_for_itself():
    scene = lawn({"iron_pickaxe": 1})
    scene.fill((4, 64, -3), (4, 65, 3), "diamond_ore")
    for components in (SILK, FORTUNE):
        scene.stage.give("iron_pickaxe", 1, components)
    scene.act("mine_block", block="diamond_ore", count=8)
    uses = {each.components: each.uses_left for each in copies(scene, "iron_pickaxe")}
    assert (uses[SILK], uses[Components()]) == (250, 250)
    assert scene.inventory()["diamond"] > 8 and "diamond_ore" not in scene.inventory()
    assert scene.run("two ores", done_when={"type": "inventory", "item": "diamond_ore", "count": 2}).completed


def test_with_only_a_silk_touch_pickaxe_another_is_made_for_coal():
    scene = lawn({"oak_log": 4})
    scene.fill((4, 64, -3), (4, 65, 3), "coal_ore")
    scene.stage.give("diamond_pickaxe", 1, SILK)
    assert "Done" in order(scene, "mine 3 coal")
    assert scene.inventory()["coal"] == 3 and "coal_ore" not in scene.inventory()


def test_a_models_plan_that_enchants_a_pickaxe_and_then_mines_with_it_needs_no_repair():
    kit = {"diamond_pickaxe": 1, "stone_pickaxe": 1, "lapis_lazuli": 128}
    scene = lawn(kit, level=200)
    library(scene)
    scene.fill((-4, 64, -4), (-3, 64, -4), "coal_ore")
    silken = {"type": "enchanted", "item": "diamond_pickaxe", "enchantment": "Silk Touch"}
    model = ScriptedModel(planning(plan_of(silken, have("coal_ore", 2))))
    assert scene.run("two ores", done_when=have("coal_ore", 2), model=model).completed
    assert scene.events("plan_refused") == [] and len(scene.events("plan")[0]["tasks"]) == 2
