"""Enchantments and experience, held against Mojang's generated data and the game's well-known figures."""

import json

import pytest

from minebrain.rules import load_rules
from minebrain.rules.enchanting.experience import points_at, points_for_smelting
from minebrain.rules.enchanting.gear import clash, enchantability, fits, is_offered_for, material_of
from minebrain.rules.enchanting.table import JavaRandom, shelves_for, table_offers
from minebrain.rules.knowledge import ENCHANTING, TRADING
from tests.reference import generated
from tests.rules.test_loot_tables import plain, read, recipes

RULES = load_rules("1.21.4")


def members(kind, name):
    if not name.startswith("#"):
        return [plain(name)]
    tag = json.loads(generated(f"data/minecraft/tags/{kind}/{plain(name[1:])}.json").read_bytes())
    return [member for value in tag["values"] for member in members(kind, value)]


def test_every_enchantment_is_as_the_game_has_it():
    theirs = read("enchantment")
    assert theirs.keys() == ENCHANTING.enchantments.keys()
    rivals = {
        name: members("enchantment", data["exclusive_set"]) for name, data in theirs.items() if "exclusive_set" in data
    }
    items = RULES.items.keys() - {"book", "enchanted_book"}
    for name, data in theirs.items():
        ours = ENCHANTING.enchantments[name]
        assert (ours.weight, ours.levels, ours.anvil) == (data["weight"], data["max_level"], data["anvil_cost"])
        assert (ours.least, ours.most) == (tuple(data["min_cost"].values()), tuple(data["max_cost"].values()))
        assert {item for item in items if fits(name, item)} == set(members("item", data["supported_items"]))
        primary = members("item", data.get("primary_items", data["supported_items"]))
        offered = {item for item in primary if enchantability(item) and not ours.treasure}
        assert {item for item in items if is_offered_for(name, item)} == offered
        clashing = {other for other in theirs if other in rivals.get(name, ()) or name in rivals.get(other, ())}
        assert {other for other in theirs if clash(name, other)} == clashing - {name}
    listed = ENCHANTING.enchantments.items()
    assert [name for name, facts in listed if not facts.treasure] == members("enchantment", "#in_enchanting_table")
    assert {name for name, facts in listed if facts.traded} == set(members("enchantment", "#tradeable"))


def test_every_item_is_enchanted_and_mended_as_in_the_game():
    for name, data in json.loads(generated("reports/items.json").read_bytes()).items():
        item, parts = plain(name), data["components"]
        assert enchantability(item) == parts.get("minecraft:enchantable", {}).get("value", 0), item
        theirs = members("item", parts["minecraft:repairable"]["items"]) if "minecraft:repairable" in parts else ()
        assert set(RULES.members(material_of(item).mended_by or "")) == set(theirs), item


def test_smelting_brings_the_experience_of_its_recipe():
    for recipe in recipes("smelting"):
        assert points_for_smelting(plain(recipe["result"]["id"])) == recipe["experience"]


def test_every_name_in_the_offers_is_the_games():
    offers = [offer for profession in TRADING.professions.values() for offer in profession.offers]
    names = {name.replace("*", "red") for offer in offers for name in (offer.gives, *offer.price)}
    assert names | {profession.job_site for profession in TRADING.professions.values()} <= RULES.items.keys()


def test_the_well_known_figures():
    assert [points_at(level) for level in (16, 30, 40)] == [352, 1395, 2920]
    dice = JavaRandom(42)
    assert [dice.below(10) for _ in range(5)] == [0, 3, 8, 4, 0]  # as new Random(42) has them
    assert RULES.dig_ticks("obsidian", "diamond_pickaxe", efficiency=5) == 45
    assert RULES.dig_ticks("stone", "diamond_shovel", efficiency=5) == RULES.dig_ticks("stone", None)


def test_a_full_table_asks_level_30_and_gives_nothing_that_clashes():
    rows = [table_offers(seed, "diamond_pickaxe", 15)[2] for seed in range(0, 2**31, 2**31 // 400)]
    assert {offer.needs for offer, _ in rows} == {30}
    assert all((offer.enchantment, offer.level) in given for offer, given in rows)
    assert not any({"fortune", "silk_touch"} <= dict(given).keys() for _, given in rows)
    assert 0.08 < sum("silk_touch" in dict(given) for _, given in rows) / len(rows) < 0.2


@pytest.mark.parametrize("item", ["diamond_pickaxe", "bow"])
def test_what_the_bot_will_roll_for_comes_up_with_the_shelves_that_it_builds(item):
    shown = {}
    for name, facts in ENCHANTING.enchantments.items():
        for level in range(1, facts.levels + 1):
            if (shelves := shelves_for(item, name, level)) is not None:
                if shelves not in shown:
                    seeds = range(0, 2**31, 2**31 // 500)
                    shown[shelves] = [offer for seed in seeds for offer, _ in table_offers(seed, item, shelves)]
                assert sum(offer.enchantment == name and offer.level >= level for offer in shown[shelves]) >= 10, (
                    name,
                    level,
                )
