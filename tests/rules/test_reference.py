"""The 1.21.4 rules, held against figures from Mojang's data generator."""

import json
from collections import Counter

import pytest

from minebrain.rules import load_rules
from minebrain.sim.terrain.nether.cavern import BIOMES as NETHER_BIOMES
from tests.reference import reference


@pytest.fixture(scope="module")
def vanilla():
    return json.loads(reference("vanilla_1.21.4.json").read_bytes())


@pytest.fixture(scope="module")
def rules():
    return load_rules("1.21.4")


def means(drops):
    mean = Counter()
    for drop in drops:
        mean[drop.item] += drop.mean
        if drop.replaces:
            mean[drop.replaces] -= drop.chance
    return dict(mean)


def differences(ours, theirs):
    return {name: (ours[name], theirs[name]) for name in theirs if ours[name] != pytest.approx(theirs[name], abs=1e-3)}


def test_every_crafting_recipe_has_every_option(vanilla, rules):
    def summary(output, count, shaped, table, slots):
        cells = Counter()
        for options, times in slots:
            cells[frozenset(options) - ({output} if len(options) > 1 else set())] += times
        return output, count, shaped, table, frozenset(cells.items())

    theirs = {
        summary(
            r["output"],
            r["count"],
            r["kind"] != "shapeless" and r["kind"] != "transmute",
            r["needs_table"],
            [(i["options"], i["count"]) for i in r["ingredients"]],
        )
        for r in vanilla["crafting"]
    }
    ours = {
        summary(r.output, r.count, r.shaped, r.needs_table, [(i.options, i.count) for i in r.ingredients])
        for recipes in rules.recipes.values()
        for r in recipes
        if r.output != "firework_star"  # the game has it in code
    }
    assert (theirs - ours, ours - theirs) == (set(), set())


def test_smelting(vanilla, rules):
    theirs = {(r["output"], frozenset(r["input"]), r["ticks"]) for r in vanilla["smelting"]}
    assert {(s.output, frozenset(s.inputs), s.ticks) for ways in rules.smeltings.values() for s in ways} == theirs


def test_fuels(vanilla, rules):
    assert {item.name: item.fuel_ticks for item in rules.items.values() if item.fuel_ticks} == vanilla["fuel_ticks"]


def test_tags(vanilla, rules):
    assert {tag: sorted(rules.tags[tag]) for tag in vanilla["tags"]} == vanilla["tags"]


def test_block_drops(vanilla, rules):
    ours = {name: means(block.drops) for name, block in rules.blocks.items()}
    # The reference does not give the ripe bush or propagule.
    assert differences(ours, vanilla["block_drops"]).keys() == {"sweet_berry_bush", "mangrove_propagule"}


def test_drops_with_shears(vanilla, rules):
    ours = {name: means(rules.drops(name, "shears")) for name in rules.blocks}
    assert differences(ours, vanilla["block_drops_with_shears"]) == {}


def test_mob_drops(vanilla, rules):
    ours = {name: means(mob.drops) for name, mob in rules.mobs.items()}
    assert differences(ours, vanilla["mob_drops"]) == {}


def test_overworld_deposits(vanilla, rules):
    theirs = {
        (
            block,
            d["size"],
            round(d["attempts_per_chunk"], 3),
            d["min_y"],
            d["max_y"],
            d["distribution"] == "trapezoid",
            d["discard_on_air"],
        )
        for block, deposits in vanilla["ores"].items()
        for d in deposits
        if d["dimension"] == "overworld"
    }
    ours = {
        (d.block, d.size, round(d.attempts_per_chunk, 3), d.min_y, d.max_y, d.triangular, d.discard_on_air)
        for d in rules.deposits
        if d.biomes.isdisjoint(NETHER_BIOMES)
    }
    assert ours == theirs


@pytest.mark.parametrize("kind", ["pickaxe", "axe", "shovel", "hoe"])
def test_the_best_tool_for_each_block(vanilla, rules, kind):
    ours = {block.name for block in rules.blocks.values() if block.best_tool == kind}
    assert ours == set(vanilla["block_tags"][f"mineable/{kind}"])


@pytest.mark.parametrize(("tier", "too_weak"), [("stone", "wooden"), ("iron", "stone"), ("diamond", "iron")])
def test_tool_tiers(vanilla, rules, tier, too_weak):
    ours = {
        name
        for name in rules.blocks
        if rules.can_harvest(name, f"{tier}_pickaxe") and not rules.can_harvest(name, f"{too_weak}_pickaxe")
    }
    # The crafter is in a tag, but drops whatever is held.
    assert ours == set(vanilla["block_tags"][f"needs_{tier}_tool"]) - {"crafter"}
