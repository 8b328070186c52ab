"""Crafting recipes.

`minecraft-data` spells a recipe out once for each wood or stone, so it cannot mix them, and it lacks many options and
a few whole recipes. Here the copies are folded back into one, and what is lacking is added.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from tools.rule_data.source import COLOURS, Json, Source, is_like
from tools.rule_data.tags import tags

Cell = frozenset[str]

# Items that stand in for each other in some recipe, besides those of a tag.
FAMILIES = (
    "((chiseled|cut)_)?sandstone",
    "((chiseled|cut)_)?red_sandstone",
    "(chiseled_)?quartz_block|quartz_pillar",
    "purpur_(block|pillar)",
)
FAMILY_TAGS = (
    *("planks", "wooden_slabs", "logs", "wool", "coals", "stone_crafting_materials", "soul_fire_base_blocks"),
    *("smelts_to_glass", "eggs", "bamboo_blocks"),
)


class Recipe(NamedTuple):
    output: str
    yields: int
    shaped: bool
    rows: tuple[tuple[Cell, ...], ...]  # a shapeless recipe has one row


def recipes(source: Source) -> dict[str, list[Any]]:
    by_tag = {tag: frozenset(members) for tag, members in tags(source).items()}
    families = [by_tag[tag] for tag in FAMILY_TAGS if tag in by_tag]
    families += [frozenset(source.items_like(pattern)) for pattern in FAMILIES]
    families += [members for tag, members in by_tag.items() if tag.endswith(("_logs", "_stems"))]
    craftable = {recipe.output for recipe in _listed(source)}
    listed = (recipe for recipe in _listed(source.trusted_for("recipes")) if recipe.output in craftable)
    found = [_widened(recipe, by_tag) for recipe in _folded(listed, families) if not _is_dyeing(recipe)]
    if source.version == "1.21.4":
        found += _lacking()
    found += _dyeings(source)
    # The game has this one in code. Its plainest form has one dye.
    star = (frozenset({"gunpowder"}), frozenset(source.items_like(f"({COLOURS})_dye")))
    found.append(Recipe("firework_star", 1, False, (star,)))
    tag_of = {members: f"#{tag}" for tag, members in reversed(by_tag.items()) if len(members) > 1}
    by_output = defaultdict(list)
    for recipe in set(found):
        rows = [" ".join(tag_of.get(cell) or "|".join(sorted(cell)) or "." for cell in row) for row in recipe.rows]
        by_output[recipe.output].append([recipe.yields, rows if recipe.shaped else rows[0]])
    return {output: sorted(entries, key=str) for output, entries in by_output.items()}


def _listed(source: Source) -> Iterator[Recipe]:
    def cell(item_id: int | None) -> Cell:
        return frozenset() if item_id is None else frozenset({source.name_by_id[item_id]})

    entries: list[Json] = [entry for entries in source.table("recipes").values() for entry in entries]
    for entry in entries:
        output = source.name_by_id.get(entry["result"]["id"])
        rows = tuple(tuple(map(cell, row)) for row in entry.get("inShape") or [entry["ingredients"]])
        # Some shapes are listed with empty columns at their sides.
        while not any(row[0] for row in rows):
            rows = tuple(row[1:] for row in rows)
        while not any(row[-1] for row in rows):
            rows = tuple(row[:-1] for row in rows)
        # Enlarging a map is listed as making air, or an empty map.
        if output in source.items and not any({"filled_map"} in row for row in rows):
            yield Recipe(output, entry["result"]["count"], "inShape" in entry, rows)


def _folded(listed: Iterator[Recipe], families: list[Cell]) -> Iterator[Recipe]:
    """Recipes of one shape become one where they differ only within families."""
    alike = defaultdict(list)
    for recipe in listed:
        shape = tuple(tuple(map(bool, row)) for row in recipe.rows)
        alike[recipe.output, recipe.yields, recipe.shaped, shape].append(recipe)
    for copies in alike.values():
        rows = tuple(
            tuple(frozenset().union(*cells) for cells in zip(*same_rows, strict=True))
            for same_rows in zip(*(copy.rows for copy in copies), strict=True)
        )
        if all(len(cell) < 2 or any(cell <= family for family in families) for row in rows for cell in row):
            yield copies[0]._replace(rows=rows)
        else:
            yield from copies


def _widened(recipe: Recipe, by_tag: dict[str, Cell]) -> Recipe:
    """The recipe with the options that the data leaves out."""

    def widen(cell: Cell) -> Cell:
        if recipe.output.endswith("_planks"):
            wood = recipe.output.removesuffix("_planks")
            return next(by_tag[tag] for kind in ("logs", "stems", "blocks") if (tag := f"{wood}_{kind}") in by_tag)
        if recipe.output == "fire_charge" and cell <= by_tag["coals"]:
            return by_tag["coals"]
        if recipe.output == "bolt_armor_trim_smithing_template" and any("copper" in name for name in cell):
            return frozenset({"copper_block", "waxed_copper_block"})
        return cell

    return recipe._replace(rows=tuple(tuple(cell and widen(cell) for cell in row) for row in recipe.rows))


def _is_dyeing(recipe: Recipe) -> bool:
    return not recipe.shaped and is_like(f"({COLOURS})_(wool|bed|carpet|harness|shulker_box|bundle)", recipe.output)


def _dyeings(source: Source) -> Iterator[Recipe]:
    for kind in ("wool", "bed", "carpet", "harness", "shulker_box", "bundle"):
        family = frozenset(source.items_like(f"(({COLOURS})_)?{kind}"))
        for colour in COLOURS.split("|"):
            output = f"{colour}_{kind}"
            if output not in family:
                continue
            # Until 1.20 only white things took dye, but for shulker boxes.
            any_colour = source.since("1.20") or kind == "shulker_box"
            undyed = (family if any_colour else frozenset({f"white_{kind}"})) - {output}
            if undyed and (any_colour or kind != "carpet"):
                yield Recipe(output, 1, False, ((frozenset({f"{colour}_dye"}), undyed),))


def _lacking() -> Iterator[Recipe]:
    """What came with 1.21.4, and is listed only from the next version on."""

    def make(output: str, yields: int, *rows: str, shaped: bool = True) -> Recipe:
        grid = tuple(tuple(frozenset({name} - {"."}) for name in row.split()) for row in rows)
        return Recipe(output, yields, shaped, grid)

    bricks = "resin_bricks resin_bricks resin_bricks"
    yield make("resin_block", 1, *["resin_clump resin_clump resin_clump"] * 3)
    yield make("resin_clump", 9, "resin_block", shaped=False)
    yield make("resin_bricks", 1, *["resin_brick resin_brick"] * 2)
    yield make("resin_brick_slab", 6, bricks)
    yield make("resin_brick_wall", 6, bricks, bricks)
    yield make("resin_brick_stairs", 4, "resin_bricks . .", "resin_bricks resin_bricks .", bricks)
    yield make("chiseled_resin_bricks", 1, "resin_brick_slab", "resin_brick_slab")
    yield make("gray_dye", 1, "closed_eyeblossom", shaped=False)
    yield make("orange_dye", 1, "open_eyeblossom", shaped=False)
    yield make("suspicious_stew", 1, "bowl brown_mushroom red_mushroom closed_eyeblossom", shaped=False)
    yield make("suspicious_stew", 1, "bowl brown_mushroom red_mushroom open_eyeblossom", shaped=False)
    yield make("creaking_heart", 1, "pale_oak_log", "resin_block", "pale_oak_log")
