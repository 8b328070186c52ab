"""Trading with villagers, as a player asks for it."""

from collections import Counter

import minebrain
from minebrain.body import Memory
from minebrain.mechanics import MECHANICS
from minebrain.rules import load_rules
from minebrain.rules.knowledge import TRADING
from minebrain.saves import Career, SavedOffer
from minebrain.saves.contents import animals
from minebrain.solver import Situation, find_route
from minebrain.solver.ways import Deal
from minebrain.world import Trade
from tests.bridge.support import finish
from tests.enchanting.scenes import copies, lawn, order
from tests.reference import reference

WHEAT = SavedOffer((("wheat", 20),), "emerald", 1, uses=16, xp=2)
BREAD = SavedOffer((("emerald", 1),), "bread", 6, uses=2)
STICKS = SavedOffer((("stick", 32),), "emerald", 1, uses=16)
MENDING = SavedOffer((("emerald", 12), ("book", 1)), "enchanted_book", 1, (("mending", 1),))


def village(inventory=None, level=0):
    scene = lawn(inventory, level)
    scene.stage.spawn_villager("fletcher", (6, 64, 6), [STICKS])
    scene.farmer = scene.stage.spawn_villager("farmer", (14, 64, 0), [WHEAT, BREAD])
    scene.stage.spawn_villager("librarian", (-9, 64, -9), [MENDING])
    return scene


def test_wheat_is_sold_in_whole_lots_and_bread_is_bought():
    scene = village({"wheat": 50})
    assert "sold 40 wheat for 2 emeralds (it takes only whole lots)" in order(scene, "sell 45 wheat")
    assert "bought 6 bread for an emerald" in order(scene, "buy 3 bread")
    assert scene.inventory() == {"wheat": 10, "emerald": 1, "bread": 6}


def test_trading_with_the_farmer_sells_what_it_takes_or_else_tells_its_offers():
    scene = village({"wheat": 25, "stick": 40, "emerald": 3})
    assert "sold 20 wheat for an emerald" in order(scene, "trade with the farmer")
    said = order(scene, "trade with the farmer")
    assert "buys 20 wheat for an emerald, and sells 6 bread for an emerald" in said and "Done" not in said
    assert scene.inventory() == {"wheat": 5, "stick": 40, "emerald": 4}


def test_what_is_sold_out_or_never_sold_is_said_so():
    scene = village({"emerald": 9})
    assert "no villager sells dirt" in order(scene, "buy 3 dirt").lower()
    said = order(scene, "buy 20 bread")
    assert "no more bread today" in said and "Done" not in said
    assert scene.inventory() == {"emerald": 7, "bread": 12}


def test_offers_are_remembered_and_the_solver_pays_for_bread_with_sticks():
    scene = village({"oak_log": 4})
    assert "the fletcher buys 32 sticks for an emerald" in order(scene, "check the villagers offers")
    memory = scene._body.memory
    assert len(memory.merchants) == 3 and Memory.from_json(memory.to_json()).merchants == memory.merchants
    assert "Done" in order(scene, "get 6 bread")
    assert scene.inventory() == {"bread": 6}


def test_a_book_that_no_table_gives_is_bought_from_the_librarian():
    scene = village({"emerald": 12, "book": 1, "diamond_sword": 1, "anvil": 1}, level=10)
    assert "not asked" in order(scene, "what does the librarian sell?")
    order(scene, "check the librarian offers")
    assert "(Mending) for 12 emeralds plus a book" in order(scene, "what does the librarian sell?")
    assert "Done" in order(scene, "enchant your sword with mending")
    assert copies(scene, "diamond_sword")[0].components.level("mending")


def test_a_villager_rises_in_rank_restocks_and_asks_more_for_what_is_in_demand():
    scene = lawn({"wheat": 400})
    world, farmer = scene._world, scene.stage.spawn_villager("farmer", (1, 64, 0), [WHEAT])
    assert finish(world, Trade(farmer, 0, 16)).trade_offers[0].left == 0
    assert world.observe().level >= 4
    scene.play(minutes=0.1)
    assert len(world.player.level.creatures[farmer].offers) == 3
    world.universe.clock.set_time(3000)
    assert world.player.level.creatures[farmer].receive_customer()[0].left == 0
    scene.play(minutes=10)
    [(_, price)] = world.player.level.creatures[farmer].receive_customer()[0].price
    assert price == 36  # 20, and a twentieth more for each point of demand


def test_each_part_of_an_order_is_credited_with_its_own_deals():
    scene = village({"wheat": 20, "stick": 70, "diamond": 1})
    scene.stage.spawn_villager("armorer", (3, 64, -3), [SavedOffer((("diamond", 1),), "emerald", 1)])
    said = order(scene, "trade with the farmer, then buy 3 bread, then sell 64 sticks")
    assert "sold 20 wheat for an emerald, bought 6 bread for an emerald and sold 64 sticks for 2 emeralds" in said
    assert "Done" not in order(scene, "trade with the armorer")  # what is precious is sold only by name


def test_the_farmer_of_a_real_save_deals_at_the_offers_that_it_was_saved_with():
    world = {"save": str(reference("worlds/villages")), "start": [150, -60, 335], "inventory": {"carrot": 30}}
    result = minebrain.run(minebrain.Config(goals=[{"text": "sell 22 carrots, then buy 3 bread"}], world=world))
    assert result.completed and result.inventory == {"carrot": 8, "bread": 6}


def test_a_saved_villager_is_read_in_the_old_form_and_the_new():
    old = {
        "id": "minecraft:enchanted_book",
        "Count": 1,
        "tag": {"StoredEnchantments": [{"id": "minecraft:mending", "lvl": 1}]},
    }
    new = {"id": "minecraft:enchanted_book", "components": {"minecraft:stored_enchantments": {"minecraft:mending": 1}}}
    price = {"buy": {"id": "minecraft:emerald", "count": 12}, "buyB": {"id": "minecraft:book"}}
    recipes = [
        {**price, "sell": sold, "maxUses": 12, "priceMultiplier": 0.05} for sold in (old, new, {"id": "mod:odd"})
    ]
    saved = {"id": "minecraft:villager", "Pos": [0, 64, 0], "Offers": {"Recipes": recipes}}
    [villager] = animals([saved | {"VillagerData": {"profession": "minecraft:librarian", "level": 2}}], load_rules())
    assert villager.career == Career("librarian", 2, 0, (MENDING, MENDING))


def test_no_villager_is_hunted():
    scene = village({"iron_sword": 1})
    assert "Done" not in order(scene, "kill 2 villagers")
    assert len(scene.mobs()) == 3


def test_with_every_offer_of_the_game_on_hand_no_route_goes_in_a_circle():
    rules, offers = load_rules(), [offer for each in TRADING.professions.values() for offer in each.offers]
    deals = tuple(Deal(o.gives.replace("*", "red"), o.count, tuple(o.price.items())) for o in offers if not o.enchanted)
    mechanics = tuple(mechanic.offered(deals) for mechanic in MECHANICS)
    for item in ("emerald", "glass_pane", "bookshelf", "compass", "bell", "arrow", "iron_chestplate", "red_bed"):
        for have in ({}, {"emerald": 3, "wheat": 30}):
            route, held = find_route(rules, {item: 1}, Situation(have, mechanics=mechanics)), Counter(have)
            for step in route.steps:
                assert all(held[each] >= count for each, count in step.uses.items()), (item, step)
                held.subtract(step.uses)
                held[step.item] += step.count
            assert route.possible and held[item], (item, route.reason)
