"""What blocks drop and what the stations make, held against Mojang's generated data."""

import json
import random
from collections import Counter

import pytest

from minebrain.rules import load_rules
from minebrain.rules.enchanting.fortune import with_fortune
from minebrain.rules.knowledge import STATIONS
from tests.reference import generated
from tests.rules.test_reference import means

RULES = load_rules("1.21.4")
# The rules speak of one ripe block. These tables go by its sides, layers or contents, or by a share of the plant.
BY_STATE = {"snow", "glow_lichen", "sculk_vein", "resin_clump", "decorated_pot", "cave_vines", "cave_vines_plant"}


def plain(name):
    return name.removeprefix("minecraft:")


def read(folder):
    return {path.stem: json.loads(path.read_bytes()) for path in generated(f"data/minecraft/{folder}").glob("*.json")}


class Breaking:
    """The mean of what a loot table gives for a block in its default state, but ripe."""

    def __init__(self, block, held, silk, fortune=0):
        self.held, self.silk, self.fortune = held, silk, fortune
        self.state = dict(RULES.states.of(RULES.blocks[block]).properties)
        if "age" in self.state:
            self.state["age"] = RULES.state_layouts()[block].properties["age"][-1]
        if "part" in self.state:
            self.state["part"] = "head"

    def chance(self, entry):
        odds = 1
        for condition in entry.get("conditions", ()):
            odds *= self.holds(condition)
        return odds

    def holds(self, condition):
        match plain(condition["condition"]):
            case "match_tool" if "items" in condition["predicate"]:
                return plain(condition["predicate"]["items"]) == self.held
            case "match_tool":
                return self.silk
            case "block_state_property":
                return condition["properties"].items() <= self.state.items()
            case "inverted":
                return 1 - self.holds(condition["term"])
            case "any_of":
                return max(map(self.holds, condition["terms"]))
            case "random_chance":
                return condition["chance"]
            case "table_bonus":
                return condition["chances"][min(self.fortune, len(condition["chances"]) - 1)]
        return 1

    def count(self, entry, counts=(1,)):
        """Equally likely counts."""
        for function in filter(self.chance, entry.get("functions", ())):
            match plain(function["function"]), function.get("count"):
                case "set_count", {"min": least, "max": most}:
                    counts = range(int(least), int(most) + 1)
                case "set_count", {"n": tries, "p": odds}:
                    counts = [tries * odds]
                case "set_count", count:
                    counts = [count]
                case "limit_count", _:
                    limit = function["limit"]
                    counts = [min(max(count, limit.get("min", 0)), limit.get("max", 64)) for count in counts]
                case "apply_bonus", _ if bonus := function.get("parameters", {}).get("extra"):
                    counts = [
                        count + (bonus + self.fortune) * function["parameters"]["probability"] for count in counts
                    ]
                case "apply_bonus", _ if step := function.get("parameters", {}).get("bonusMultiplier"):
                    counts = [count + more for count in counts for more in range(step * self.fortune + 1)]
                case "apply_bonus", _:
                    counts = [count * max(roll, 1) for count in counts for roll in range(self.fortune + 2)]
        return counts

    def gives(self, entry, pool, odds):
        odds *= self.chance(entry)
        if "children" not in entry:
            counts = self.count(pool, self.count(entry))
            return Counter({plain(entry["name"]): odds * sum(counts) / len(counts)})
        total = Counter()
        for child in entry["children"]:
            total += self.gives(child, pool, odds)
            odds *= 1 - self.chance(child)
        return total

    def drops(self, table):
        pools = table.get("pools", ())
        return sum((self.gives(one, pool, self.chance(pool)) for pool in pools for one in pool["entries"]), Counter())


@pytest.mark.parametrize(("shears", "silk"), [(False, False), (True, False), (False, True)])
def test_block_drops(shears, silk):
    wrong = {}
    for name, table in read("loot_table/blocks").items():
        held = "shears" if shears else min(RULES.blocks[name].harvest_tools - {"shears"}, default=None)
        if name not in BY_STATE and RULES.can_harvest(name, held):
            ours, theirs = means(RULES.drops(name, held, silk=silk)), dict(Breaking(name, held, silk).drops(table))
            if ours != pytest.approx(theirs, abs=1e-3):
                wrong[name] = ours, theirs
    assert wrong == {}


@pytest.mark.parametrize("level", [1, 2, 3])
def test_fortune(level):
    wrong, dice = {}, random.Random(level)
    for name, table in read("loot_table/blocks").items():
        held = min(RULES.blocks[name].harvest_tools - {"shears"}, default=None)
        if name not in BY_STATE and RULES.can_harvest(name, held) and name != "amethyst_cluster":  # it goes by the tool
            drops, digs = RULES.drops(name, held), 1500 if "fortune" in json.dumps(table) else 1
            rolled = sum((Counter(means(with_fortune(name, drops, level, dice))) for _ in range(digs)), Counter())
            ours = {item: count / digs for item, count in rolled.items()}
            if ours != pytest.approx(theirs := dict(Breaking(name, held, False, level).drops(table)), rel=0.05):
                wrong[name] = ours, theirs
    assert wrong == {}


def recipes(kind):
    return [recipe for recipe in read("recipe").values() if plain(recipe["type"]) == kind]


def test_stonecutting():
    theirs = {(plain(r["ingredient"]), plain(r["result"]["id"]), r["result"]["count"]) for r in recipes("stonecutting")}
    assert {(cutting.input, cutting.output, cutting.count) for cutting in RULES.cuttings} == theirs


@pytest.mark.parametrize(("furnace", "kind"), [*zip(STATIONS.quick_furnaces, ("smoking", "blasting"), strict=True)])
def test_the_quick_furnaces(furnace, kind):
    theirs = {
        (plain(item), plain(r["result"]["id"]), r["cookingtime"])
        for r in recipes(kind)
        for item in ([r["ingredient"]] if isinstance(r["ingredient"], str) else r["ingredient"])
    }
    assert {(item, way.output, way.ticks) for item in RULES.items if (way := RULES.smelted(item, furnace))} == theirs
