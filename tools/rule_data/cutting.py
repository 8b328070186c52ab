"""What a stonecutter makes, which `minecraft-data` lacks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tools.rule_data.source import Source

SHAPES = {"slab": 2, "stairs": 1, "wall": 1}
PLAIN = (
    "bricks cobblestone mossy_cobblestone mossy_stone_bricks mud_bricks red_nether_bricks prismarine prismarine_bricks"
    " dark_prismarine smooth_quartz smooth_sandstone smooth_red_sandstone smooth_stone"
)
COPPERS = [f"{wax}{age}" for wax in ("", "waxed_") for age in ("", "exposed_", "weathered_", "oxidized_")]
CUT_FROM_A_COPPER_BLOCK = 4

# A block is cut into its shapes, into these, and into all that these are cut into.
FINER: dict[str, list[str]] = {
    **{block: [] for block in PLAIN.split()},
    **{rock: [f"polished_{rock}"] for rock in ("andesite", "diorite", "granite", "basalt", "blackstone")},
    **{rock: [f"cut_{rock}", f"chiseled_{rock}"] for rock in ("sandstone", "red_sandstone")},
    **{f"{rock}_bricks": [f"chiseled_{rock}_bricks"] for rock in ("stone", "nether", "resin", "tuff")},
    "stone": ["stone_bricks"],
    "end_stone": ["end_stone_bricks"],
    "cobbled_deepslate": ["polished_deepslate", "chiseled_deepslate"],
    "polished_deepslate": ["deepslate_bricks"],
    "deepslate_bricks": ["deepslate_tiles"],
    "polished_blackstone": ["polished_blackstone_bricks", "chiseled_polished_blackstone"],
    "tuff": ["polished_tuff", "chiseled_tuff"],
    "polished_tuff": ["tuff_bricks"],
    "quartz_block": ["chiseled_quartz_block", "quartz_bricks", "quartz_pillar"],
    "purpur_block": ["purpur_pillar"],
    **{f"{kind}cut_copper": [f"{kind}chiseled_copper"] for kind in COPPERS},
}


def cuttings(source: Source) -> dict[str, list[list[Any]]]:
    """By input: each output with its count."""
    cut: dict[str, dict[str, int]] = defaultdict(dict)
    for block in {*FINER, *(finer for blocks in FINER.values() for finer in blocks)}:
        cut[block].update(_cut(block))
    for kind in COPPERS:
        block = f"{kind}copper_block" if kind in ("", "waxed_") else f"{kind}copper"
        outputs = {f"{kind}cut_copper": 1, f"{kind}copper_grate": 1, **cut[f"{kind}cut_copper"]}
        cut[block] = {output: count * CUT_FROM_A_COPPER_BLOCK for output, count in outputs.items()}
    listed = {
        block: [[output, count] for output, count in sorted(outputs.items()) if output in source.items]
        for block, outputs in cut.items()
        if block in source.items
    }
    return {block: outputs for block, outputs in listed.items() if outputs}


def _cut(block: str) -> Iterator[tuple[str, int]]:
    """With names that the game may not have."""
    stem = block.removesuffix("s").removesuffix("_block")
    yield from ((f"{stem}_{shape}", count) for shape, count in SHAPES.items())
    for finer in FINER.get(block, ()):
        yield finer, 1
        yield from _cut(finer)
