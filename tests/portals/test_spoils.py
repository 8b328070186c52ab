"""Brewing, smithing, bartering and looting, and the potions that the bot drinks."""

import json

import pytest

from minebrain import solve
from minebrain.rules.knowledge import BARTERING, ITEMS, SMITHING
from minebrain.rules.potions import WATER_BOTTLE, Bottle, ingredients
from minebrain.world import Components, Pos
from tests.portals.scene import PACK, PortalScene
from tests.reference import generated

BREWERY = {"brewing_stand": 1, "blaze_powder": 1, "nether_wart": 2, "magma_cream": 2, "glass_bottle": 4}
GEARED = PACK | {"shield": 1, "iron_leggings": 1, "iron_helmet": 1}


def potions(scene):
    return sorted(stack.components.potion for stack in scene.world.player.inventory.stacks if stack.components.potion)


def by_a_pond(inventory):
    scene = PortalScene(inventory)
    scene.fill((3, 63, 3), (4, 63, 4), "water")
    return scene


def test_every_potion_but_luck_can_be_brewed():
    assert [name for name in ITEMS.potions if ingredients(WATER_BOTTLE, Bottle("potion", name)) is None] == ["luck"]
    way = ingredients(WATER_BOTTLE, Bottle("splash_potion", "long_invisibility"))
    assert sorted(way) == ["fermented_spider_eye", "golden_carrot", "gunpowder", "nether_wart", "redstone"]


def test_four_potions_take_two_batches_and_one_blaze_powder():
    scene = by_a_pond(BREWERY)
    said = scene.say("Ann", "brew 4 potions of fire resistance")
    assert potions(scene) == ["fire_resistance"] * 4, said
    assert "4 potions of fire resistance" in said[-1] and scene.body.seen.tick > 4 * 400


def test_called_away_in_the_midst_of_a_brew_it_comes_back_for_the_bottles():
    scene = by_a_pond(BREWERY | {"nether_wart": 1, "magma_cream": 1})
    scene.say_until("brew a fire resistance potion", lambda: not scene.has("nether_wart"))
    scene.add_player("Ann", (-45, 64, 0))
    said = scene.say("Ann", "come")
    assert potions(scene) == ["fire_resistance"], said


def test_a_potion_that_is_asked_for_is_told_from_the_others():
    scene = PortalScene()
    for potion in ("water", "healing", "poison"):
        scene.stage.give("potion", 1, Components(potion=potion))
    assert "drank a potion of healing" in scene.say("Ann", "drink the healing potion")[-1]
    assert potions(scene) == ["poison", "water"] and scene.has("glass_bottle")
    scene.say("Ann", "give me a potion of poison")
    assert potions(scene) == ["water"] and scene.inventory("Ann") == {"potion": 1}
    assert "cannot be brewed" in scene.say("Ann", "brew a potion of luck")[-1]


@pytest.mark.parametrize("drinks", [True, False])
def test_fire_resistance_saves_it_in_lava(drinks):
    scene = PortalScene(safety={"reflexes": {"drink": drinks}})
    scene.stage.give("potion", 1, Components(potion="fire_resistance"))
    scene.fill((-5, 63, -5), (5, 63, 5), "lava")
    scene.play(minutes=0.5)
    assert bool(scene.events("death")) != drinks


def test_it_drinks_healing_only_when_badly_hurt():
    scene = PortalScene()
    scene.stage.give("potion", 1, Components(potion="strong_healing"))
    for health, left in ((15, 1), (4, 0)):
        scene.stage.set_vitals(health, 10)
        scene.play(minutes=0.05)
        assert scene.has("potion") == left
    assert scene.body.seen.health == 12


def test_smithing_keeps_the_enchantments_of_armour_that_is_worn():
    scene = PortalScene({"netherite_ingot": 1, SMITHING.template: 1, "smithing_table": 1})
    scene.stage.give("diamond_boots", 1, Components((("protection", 3),)))
    scene.play(minutes=0.05)
    said = scene.say("Ann", "make netherite boots")
    [boots] = [stack for stack in scene.body.seen.belongings if stack.item.endswith("_boots")]
    assert (boots.item, boots.components.level("protection"), boots.uses_left) == ("netherite_boots", 3, 481), said
    assert not scene.has("netherite_ingot") and not scene.has(SMITHING.template)


def test_one_trip_gets_the_debris_and_the_template():
    kinds = [step.kind for step in solve({"netherite_pickaxe": 1}).steps if step.dimension == "the_nether"]
    assert "loot" in kinds and "mine" in kinds


def bastion(scene):
    """One chest that came with it, and one that a player has put up in it."""
    scene.frame()
    scene.stage.teleport((0, 64, 0), "the_nether")
    scene.fill((20, 63, -10), (30, 63, 10), "polished_blackstone_bricks")
    scene.put((30, 63, 10), "gilded_blackstone")
    scene.put((21, 64, 1), "crafting_table")
    for at in (theirs := Pos(21, 64, 0), wild := Pos(29, 64, 8)):
        scene.put(at, "chest")
        scene.stock(at, {SMITHING.template: 1, "diamond": 3})
    scene.stage.teleport((0, 64, 0), "overworld")
    return lambda: [dict(scene.level("the_nether").chest(at).counts) for at in (theirs, wild)]


@pytest.mark.parametrize("by", ["the setting", "an owner"])
def test_it_loots_only_when_allowed_and_only_what_it_came_for(by):
    scene = PortalScene(GEARED, safety={"loot": by == "the setting"})
    chests = bastion(scene)
    if by == "an owner":
        for line in ("you may loot", "do not loot"):
            assert scene.say("Ann", line)[-1].startswith("OK")
        assert "you may loot" in scene.say("Ann", "get a netherite upgrade smithing template")[-1]
        scene.say("Ann", "you may loot bastions")
    said = scene.say("Ann", "get a netherite upgrade smithing template")
    assert chests() == [{SMITHING.template: 1, "diamond": 3}, {"diamond": 3}], said
    assert scene.dimension == "overworld" and scene.has(SMITHING.template)


def test_it_opens_a_chest_where_no_piglin_sees():
    scene = PortalScene(GEARED, safety={"loot": True})
    bastion(scene)
    scene.stage.teleport((0, 64, 0), "the_nether")
    for z in (2, 4):
        scene.spawn("piglin", (26, 64, z))
    scene.stage.teleport((0, 64, 0), "overworld")
    said = scene.say("Ann", "get a netherite upgrade smithing template")
    assert scene.has(SMITHING.template), said
    assert not (scene.body.recent.attackers or scene.body.ledger.kills)


@pytest.mark.parametrize("order", ["get 1 crying obsidian", "barter 3 gold with piglins"])
def test_it_barters_with_a_piglin(order):
    scene = PortalScene(GEARED | {"gold_ingot": 40})
    scene.frame()
    scene.stage.teleport((0, 64, 0), "the_nether")
    scene.spawn("piglin", (14, 64, 14))
    scene.stage.teleport((0, 64, 0), "overworld")
    said = scene.say("Ann", order)
    assert said[-1].startswith("Done") and scene.dimension == "overworld", said
    assert scene.has("crying_obsidian") if "get" in order else scene.has("gold_ingot") == 37


def test_the_goods_are_vanillas():
    [pool] = json.loads(generated("data/minecraft/loot_table/gameplay/piglin_bartering.json").read_bytes())["pools"]
    theirs = [(entry["name"].removeprefix("minecraft:"), entry["weight"]) for entry in pool["entries"]]
    assert [(goods.item, goods.weight) for goods in BARTERING.goods] == theirs
