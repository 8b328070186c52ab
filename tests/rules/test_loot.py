"""Mobs' drops, fishing and spawning against Mojang's generated data."""

import json
from collections import Counter

import pytest

from minebrain.rules import load_rules
from minebrain.rules.knowledge import FISHING, SPAWNS, WILDLIFE
from tests.reference import generated

RULES = load_rules()


def read(path):
    return json.loads(generated(f"data/minecraft/{path}.json").read_text())


def name_of(text):
    return text.removeprefix("minecraft:")


def mean(number):
    if not isinstance(number, dict):
        return number
    counts = range(int(number["min"]), int(number["max"]) + 1)
    return sum(max(count, 0) for count in counts) / len(counts)


def chance(part):
    """For a grown mob of the common kind, killed by a player with a plain weapon; or in open water."""
    odds = 1
    for condition in part.get("conditions", ()):
        match name_of(condition["condition"]):
            case "killed_by_player" | "inverted":
                pass
            case "random_chance":
                odds *= condition["chance"]
            case "random_chance_with_enchanted_bonus":
                odds *= condition["unenchanted_chance"]
            case _:
                facts = condition.get("predicate", {}).get("type_specific", {})
                odds *= "size" in facts or "in_open_water" in facts or facts.get("color") == "white"
    return odds


def yields(table):
    """The mean number of each item."""
    found = Counter()
    for pool in read(f"loot_table/{table}").get("pools", ()):
        entries = [child for entry in pool["entries"] for child in entry.get("children", [entry]) if chance(child)]
        for entry in entries:
            share = chance(pool) * mean(pool["rolls"]) * entry.get("weight", 1)
            share /= sum(each.get("weight", 1) for each in entries)
            for function in entry.get("functions", ()):
                share *= mean(function["count"]) if name_of(function["function"]) == "set_count" else 1
            if name_of(entry["type"]) == "loot_table":
                found.update({item: count * share for item, count in yields(name_of(entry["value"])).items()})
            elif name_of(entry["type"]) == "item":
                found[name_of(entry["name"])] += share
    return dict(+found)


def test_every_mob_drops_what_its_loot_table_says():
    theirs = {name: yields(f"entities/{name}") for name in RULES.mobs}
    theirs["wither"] = {"nether_star": 1}  # the game's code drops it
    wrong = {}
    for name, mob in RULES.mobs.items():
        ours = Counter()
        for drop in mob.drops:
            ours[drop.item] += drop.mean
        if dict(ours) != pytest.approx(theirs[name], rel=0.02):
            wrong[name] = dict(ours), theirs[name]
    assert wrong == {}


def test_fishing_brings_what_its_loot_table_says():
    theirs = yields("gameplay/fishing")
    theirs["enchanted_book"] = theirs.pop("book")
    ours = {
        item: FISHING.chance_of(item) * pool.counts.get(item, 1)
        for pool in FISHING.pools.values()
        for item in pool.catches
    }
    assert ours == pytest.approx(theirs)


def test_a_chicken_lays_what_its_loot_table_says():
    assert yields("gameplay/chicken_lay") == {WILDLIFE.laid["chicken"]: 1}


def test_no_mob_spawns_in_a_biome_where_vanilla_has_none():
    facts, strays = SPAWNS["overworld"], []
    overworld = read("tags/worldgen/biome/is_overworld")["values"]
    for biome in map(name_of, overworld):
        theirs = {name_of(row["type"]) for rows in read(f"worldgen/biome/{biome}")["spawners"].values() for row in rows}
        rows = (*facts.herds, *facts.monsters, *facts.swimmers, *facts.cave_swimmers)
        strays += [(row.mob, biome) for row in rows if biome in row.biomes and row.mob not in theirs]
    assert strays == []
