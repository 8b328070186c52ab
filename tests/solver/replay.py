"""Carries a route out by the rules alone, knowing nothing of how the solver works."""

from collections import Counter
from functools import partial

from minebrain.mechanics import MECHANICS, describe
from minebrain.rules import load_rules
from minebrain.rules.knowledge import STRUCTURES
from minebrain.solver import Situation, find_route

RULES = load_rules()
BUILT_BY_THE_GAME = {name for name in RULES.blocks if any(name in each.made_of for each in STRUCTURES.values())}
situation_with = partial(Situation, mechanics=MECHANICS)


def route_to(wanted, **situation):
    """A route that is known to hold."""
    situation = situation_with(**situation)
    route = find_route(RULES, wanted, situation)
    assert route.possible, route.reason
    replay(RULES, route, wanted, situation)
    return route


def titles(route):
    return [describe(step, MECHANICS) for step in route.steps]


def made(route, item):
    return sum(step.count for step in route.steps if step.item == item)


def replay(rules, route, wanted, situation):
    held, stored = Counter(situation.have), Counter(situation.stored)
    for step in route.steps:
        assert step.count > 0
        assert step.source not in situation.avoid
        _check_yield(rules, step)
        spent = Counter(step.uses) + Counter(step.fuel)
        assert not spent - held, f"{describe(step, MECHANICS)} lacks {spent - held}"
        held -= spent
        assert not step.tool or held[step.tool], f"{describe(step, MECHANICS)} lacks {step.tool}"
        if situation.crafting_only:
            assert step.kind in ("craft", "smelt", "take")
        else:
            assert not step.station or held[step.station] or step.station in situation.stations
            burnt = sum(rules.items[item].fuel_ticks * count for item, count in step.fuel.items())
            assert burnt >= 200 * step.count if step.kind == "smelt" else not burnt
        if step.kind == "take":
            stored[step.item] -= step.count
            assert stored[step.item] >= 0
        for item, count in step.uses.items():
            if remainder := rules.items[item].remainder:
                held[remainder] += count
        held[step.item] += step.count
    for name, count in wanted.items():
        assert rules.count(route.after.have, name) >= count
    worn_out = held - Counter(route.after.have)
    if any(step.dimension != situation.dimension for step in route.steps) and not situation.portal_lit:
        assert worn_out.pop("obsidian", 0) == 10 or held["water_bucket"], "no portal leads there"
    assert all(rules.items[item].durability for item in worn_out)
    renewed = sum(step.uses.get("stick", 0) for step in route.steps if step.kind == "mine") // 2
    assert not Counter(route.after.have) - held - Counter(stone_pickaxe=renewed)


def _check_yield(rules, step):
    if step.kind == "craft":
        assert any(_fits(recipe, step) for recipe in rules.recipes[step.item]), step
    elif step.kind == "smelt":
        assert {rules.smelted(item, step.station).output for item in step.uses} == {step.item}
        assert sum(step.uses.values()) == step.count
    elif step.kind == "mine" or (step.kind == "kill" and not step.item.endswith("_wool")):
        assert step.kind == "kill" or rules.blocks[step.source].natural or step.source in BUILT_BY_THE_GAME
        silk = step.enchantment == "silk_touch"
        drops = rules.mobs[step.source].drops if step.kind == "kill" else rules.drops(step.source, step.tool, silk=silk)
        assert step.times * sum(drop.mean for drop in drops if drop.item == step.item) >= step.count * 0.9999


def _fits(recipe, step):
    return (
        step.count == recipe.count * step.times
        and step.station == ("crafting_table" if recipe.needs_table else None)
        and sum(step.uses.values()) == sum(part.count for part in recipe.ingredients) * step.times
        and all(
            sum(step.uses.get(option, 0) for option in part.options) == part.count * step.times
            for part in recipe.ingredients
        )
    )
