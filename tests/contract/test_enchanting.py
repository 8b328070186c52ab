"""The enchanting table, the anvil, the grindstone and villagers."""

from dataclasses import replace

from minebrain.saves import SavedOffer
from minebrain.world import Cause, Combine, Components, Enchant, Equip, Toss, Trade
from tests.contract.stages import at

STATION = at(2, 0, 0)


def copies(stage, item):
    stage.settle()
    return sorted((stack for stack in stage.seen.stacks if stack.item == item), key=lambda stack: stack.uses_left or 0)


def test_a_table_shows_its_offers_and_gives_the_one_that_is_paid_for(stage):
    stage.set_block(STATION, "enchanting_table")
    stage.fill(at(4, 0, -2), at(4, 1, 2), "bookshelf")
    stage.give("iron_pickaxe", 1)
    stage.give("lapis_lazuli", 5)
    stage.set_level(0)
    offers = stage.do(Enchant(STATION, "iron_pickaxe")).table_offers
    assert [offer.row for offer in offers] == [0, 1, 2]
    assert offers[2].needs >= 20  # twice the bookshelves
    assert stage.cause_of(Enchant(STATION, "iron_pickaxe", 2)) == Cause.REFUSED
    stage.set_level(30)
    assert stage.do(Enchant(STATION, "iron_pickaxe", 2)).table_offers == offers
    [pickaxe] = copies(stage, "iron_pickaxe")
    assert pickaxe.components.level(offers[2].enchantment) == offers[2].level
    assert (stage.seen.level, stage.seen.carried["lapis_lazuli"]) == (27, 2)
    assert stage.cause_of(Enchant(STATION, "iron_pickaxe")) == Cause.MISSING_ITEM


def test_an_anvil_mends_the_chosen_copy_for_levels_and_adds_a_book(stage):
    stage.set_block(STATION, "anvil")
    stage.give_worn("iron_sword", 10)
    stage.give_worn("iron_sword", 100, Components([("sharpness", 2)], name="Sting"))
    stage.give("iron_ingot", 5)
    stage.give("enchanted_book", 1, Components([("sharpness", 2)]))
    stage.set_level(2)
    (plain, sting), [ingots] = copies(stage, "iron_sword"), copies(stage, "iron_ingot")
    assert stage.cause_of(Combine(STATION, sting, ingots)) == Cause.REFUSED
    stage.set_level(10)
    stage.do(Combine(STATION, sting, ingots))
    mended = replace(sting, uses_left=250, components=replace(sting.components, repair_cost=1))
    assert (copies(stage, "iron_sword"), stage.seen.carried["iron_ingot"], stage.seen.level) == ([plain, mended], 2, 7)
    stage.do(Combine(STATION, mended, *copies(stage, "enchanted_book")))
    assert copies(stage, "iron_sword")[1].components == Components([("sharpness", 3)], name="Sting", repair_cost=3)
    assert stage.seen.level == 3


def test_a_copy_is_held_by_its_enchantments_and_a_grindstone_takes_them_off_but_for_a_curse(stage):
    stage.set_block(STATION, "grindstone")
    stage.give_worn("iron_pickaxe", 50)
    stage.give_worn("iron_pickaxe", 100, cursed := Components([("silk_touch", 1), ("vanishing_curse", 1)]))
    stage.do(Equip("iron_pickaxe", enchantments=cursed.enchantments))
    assert stage.seen.equipped["hand"].components == cursed
    plain, silken = copies(stage, "iron_pickaxe")
    assert stage.cause_of(Combine(STATION, plain)) == Cause.REFUSED
    stage.do(Combine(STATION, silken))
    assert [each.components.enchantments for each in copies(stage, "iron_pickaxe")] == [(), (("vanishing_curse", 1),)]


def test_a_plain_copy_is_tossed_first_unless_the_enchanted_one_is_named(stage):
    lucky = Components([("fortune", 1)])
    for components in (lucky, Components(), lucky, Components()):
        stage.give_worn("iron_pickaxe", 50, components)
    stage.do(Toss("iron_pickaxe", 1, enchantments=lucky.enchantments))
    assert sum(each.components == lucky for each in copies(stage, "iron_pickaxe")) == 1
    stage.do(Toss("iron_pickaxe", 2))
    assert [each.components for each in copies(stage, "iron_pickaxe")] == [lucky]


def test_a_villager_shows_its_offers_and_deals_until_it_is_sold_out(stage):
    flint = SavedOffer((("emerald", 1), ("gravel", 10)), "flint", 10)
    stage.spawn_villager("fletcher", STATION, [SavedOffer((("stick", 32),), "emerald", 1, uses=2), flint])
    stage.give("stick", 100)
    stage.give("gravel", 12)
    stage.until(lambda: any(villager.profession == "fletcher" for villager in stage.entities("villager")))
    [villager] = stage.entities("villager")
    offers = stage.do(Trade(villager.id)).trade_offers
    assert [(each.price, each.goods.item, each.goods.count, each.left) for each in offers] == [
        ((("stick", 32),), "emerald", 1, 2),
        (flint.price, "flint", 10, 12),
    ]
    assert stage.cause_of(Trade(villager.id, 1)) == Cause.MISSING_ITEM
    outcome = stage.attempt(Trade(villager.id, 0, times=3))
    assert (outcome.failure.cause, outcome.trade_offers[0].left) == (Cause.REFUSED, 0)
    stage.do(Trade(villager.id, 1))
    assert stage.seen.carried == {"stick": 36, "emerald": 1, "gravel": 2, "flint": 10}
