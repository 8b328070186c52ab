"""Crafting from what is carried, with any mix of ingredients."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from minebrain.body import Body
from minebrain.body.room import make_room, room_for
from minebrain.navigation import goals
from minebrain.rules import Recipe, Rules
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.stations import require_station, station
from minebrain.skills.work import work_at
from minebrain.text import listed
from minebrain.world import Cause, Craft, Failure

Grid = tuple[tuple[str | None, ...], ...]


def craft(body: Body, name: str, count: int, using: str | None = None) -> Counter[str]:
    """Make at least `count` of an item or tag, or as many as the ingredients allow, and return what was made."""
    rules = body.rules
    recipes = [recipe for item in rules.members(name) for recipe in rules.recipes.get(item, ())]
    if not recipes:
        source = _other_source(rules, name) or "It has to be found or traded for"
        raise Failure(Cause.REFUSED, f"{name} cannot be crafted. {source}", name)
    if using and not (recipes := list(_with_input(recipes, rules.members(using)))):
        raise Failure(Cause.REFUSED, f"{name} is not made from {using}. Leave using out", name)
    batches = _batches(body, recipes, count)
    if using and not batches:
        raise Failure(Cause.MISSING_ITEM, f"there is too little for {name} from {using}. Get more first", using)
    if not batches:
        raise lacking(body, name, count)
    if any(recipe.needs_table for recipe, _, _ in batches):
        require_station(body, STATIONS.crafting)
    before = Counter(body.ledger.crafted)
    for recipe, grid, times in batches:
        _craft_batch(body, recipe, grid, times)
    return body.ledger.crafted - before


def _with_input(recipes: list[Recipe], items: tuple[str, ...]) -> Iterator[Recipe]:
    """The recipes that take one of the items, each taking nothing else in its place."""

    def only(options: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(item for item in options if item in items) or options

    for recipe in recipes:
        if any(item in items for part in recipe.ingredients for item in part.options):
            ingredients = tuple(replace(part, options=only(part.options)) for part in recipe.ingredients)
            yield replace(recipe, ingredients=ingredients, rows=tuple(tuple(map(only, row)) for row in recipe.rows))


def _craft_batch(body: Body, recipe: Recipe, grid: Grid, times: int) -> None:
    table = station(body, STATIONS.crafting) if recipe.needs_table else None
    ingredients = frozenset(item for row in grid for item in row if item)
    while times > 0:
        with suppress(Failure):  # the ingredients may free a slot, and the world says so if they do not
            make_room(body, recipe.output, recipe.count * times, ingredients)
        job = Craft(grid, min(times, max(room_for(body, recipe.output) // recipe.count, 1)), table)
        before = body.ledger.crafted[recipe.output]
        try:
            if table:
                work_at(body, goals.in_reach(table), partial(body.do, job))
            else:
                body.do(job)
        except Failure as failure:  # what was dropped for room may have been picked up again meanwhile
            if failure.cause != Cause.NO_ROOM or body.ledger.crafted[recipe.output] == before:
                raise
        if not (made := body.ledger.crafted[recipe.output] - before):
            raise Failure(Cause.REFUSED, f"the server gave no {recipe.output} for the craft. Try again", recipe.output)
        times -= made // recipe.count


def _batches(body: Body, recipes: list[Recipe], count: int) -> list[tuple[Recipe, Grid, int]]:
    """The grids to fill, and how often. Ingredients that the plan needs are used last."""
    stock = Counter(body.seen.carried)
    crafts: list[tuple[Recipe, Grid]] = []

    def rank(recipe: Recipe) -> tuple[bool, bool, int]:
        grids = _fillings(body, recipe, stock.copy(), math.ceil(count / recipe.count))
        kept = any(item in body.reserved.items for grid in grids for row in grid for item in row)
        return len(grids) * recipe.count < count, kept, -recipe.count

    for recipe in sorted(recipes, key=rank) if len(recipes) > 1 else recipes:
        grids = _fillings(body, recipe, stock, math.ceil(count / recipe.count))
        crafts += [(recipe, grid) for grid in grids]
        count -= len(grids) * recipe.count
    return [(recipe, grid, len(list(same))) for (recipe, grid), same in groupby(crafts)]


def _fillings(body: Body, recipe: Recipe, stock: Counter[str], times: int) -> list[Grid]:
    """Up to `times` grids for the recipe, taken out of the stock."""
    order = {
        part.options: sorted(
            (item for item in part.options if stock[item]), key=lambda i: (i in body.reserved.items, -stock[i])
        )
        for part in recipe.ingredients
    }
    cells = [(y, x, options) for y, row in enumerate(recipe.rows) for x, options in enumerate(row) if options]
    cells.sort(key=lambda cell: len(cell[2]))  # the choosiest first
    grids: list[Grid] = []
    for _ in range(times):
        rows: list[list[str | None]] = [[None] * len(row) for row in recipe.rows]
        used = Counter[str]()
        for y, x, options in cells:
            if (item := next((item for item in order[options] if stock[item] > used[item]), None)) is None:
                return grids
            rows[y][x] = item
            used[item] += 1
        stock.subtract(used)
        grids.append(tuple(map(tuple, rows)))
    return grids


def lacking(body: Body, name: str, count: int) -> Failure:
    """What is missing for `count` of the item, by the recipe that comes nearest."""
    rules, carried = body.rules, body.seen.carried

    def shortfall(recipe: Recipe) -> dict[tuple[str, ...], int]:
        times = math.ceil(count / recipe.count)
        short = {part.options: part.count * times - _held(part.options) for part in recipe.ingredients}
        return {options: missing for options, missing in short.items() if missing > 0}

    def _held(options: tuple[str, ...]) -> int:
        return sum(carried.get(item, 0) for item in options)

    def remoteness(recipe: Recipe) -> tuple[bool, float]:
        # Unpacking a storage block is no advice to one who has none.
        return recipe.count == 9, sum(shortfall(recipe).values())

    recipes = [recipe for item in rules.members(name) for recipe in rules.recipes.get(item, ())]
    if all(_only_repacks(rules, recipe) for recipe in recipes) and (source := _other_source(rules, name)):
        return Failure(Cause.MISSING_ITEM, f"{name} is crafted only out of what was made from it. {source}", name)
    short = shortfall(min(recipes, key=remoteness))
    parts = [f"{missing} more {name_of(rules, options)}" for options, missing in short.items()]
    subject = next((name_of(rules, options) for options in short), name)
    return Failure(Cause.MISSING_ITEM, f"missing ingredients for {count} {name}: get {listed(parts)} first", subject)


def _only_repacks(rules: Rules, recipe: Recipe) -> bool:
    """As ingots come out of nuggets or a block, which are themselves made of ingots."""
    undoing = (rules.recipes.get(item, ()) for part in recipe.ingredients for item in part.options)
    return all(any(recipe.output in part.options for way in ways for part in way.ingredients) for ways in undoing)


def name_of(rules: Rules, options: tuple[str, ...]) -> str:
    """The options of an ingredient in a word: the item, or their tag."""
    if len(options) > 2:
        for tag, members in rules.tags.items():
            if len(members) == len(options) and set(members) == set(options):
                return f"#{tag}"
    return listed(options[:3], "or")


def _other_source(rules: Rules, name: str) -> str | None:
    for item in rules.members(name):
        blocks = [block for block in rules.blocks_dropping(item) if rules.blocks[block].natural]
        sources = [source for way in rules.smeltings.get(item, ()) for source in way.inputs]
        # What drops from an ore is not smelted out of it, nor is gear melted down for it.
        if sources := [source for source in sources if source not in blocks and not rules.items[source].durability]:
            return f"Smelt {listed(sorted(sources, key=lambda source: source.endswith('_ore'))[:3], 'or')} for it"
        if blocks := blocks or list(rules.blocks_dropping(item)):
            return f"Mine {blocks[0]} for it"
        if mobs := rules.mobs_dropping(item):
            return f"Kill a {mobs[0]} for it"
    return None
