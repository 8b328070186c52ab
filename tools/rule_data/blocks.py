"""Blocks. Hardness, shapes and harvest tools come from `minecraft-data`; what is natural is our table."""

from tools.rule_data.drops import drops, shear_drops, silk_drops
from tools.rule_data.source import COLOURS, TREES, Json, Source, is_like, look_up, present
from tools.rule_data.tags import SMALL_FLOWERS

# What terrain generation makes outside structures, by dimension. Blocks that it makes only rarely and that
# players build with (mossy cobblestone, bone blocks, raw metal blocks) are left out, so that the bot spares them.
NATURAL = {
    "the_nether": (
        "netherrack|nether_(gold|quartz)_ore|ancient_debris|soul_(sand|soil|fire)|basalt|blackstone|glowstone|shroomlight"
        "|(crimson|warped)_(stem|nylium|fungus|roots)|(nether|warped)_wart_block|nether_sprouts"
        "|(weeping|twisting)_vines(_plant)?|magma_block"
    ),
    "the_end": "end_stone|chorus_(plant|flower)",
    "overworld": "|".join(
        (
            "(cave_|void_)?air|water|lava|bubble_column|fire|bedrock|obsidian|.*_ore",
            "stone|granite|diorite|andesite|deepslate|tuff|calcite|smooth_basalt|infested_(stone|deepslate)",
            "dripstone_block|pointed_dripstone|amethyst_(block|cluster)|budding_amethyst|.*_amethyst_bud",
            "((coarse|rooted)_)?dirt|grass_block|podzol|mycelium|mud|clay|gravel|(red_)?sand(stone)?",
            "((white|orange|yellow|brown|red|light_gray)_)?terracotta",
            "snow(_block)?|powder_snow|((packed|blue)_)?ice",
            f"({TREES})_log|.*_leaves|(muddy_)?mangrove_roots|mangrove_propagule|bee_nest|cocoa|creaking_heart",
            "(brown|red)_mushroom(_block)?|mushroom_stem|(pale_)?moss_(block|carpet)|pale_hanging_moss",
            "(short_|tall_)?(dry_)?grass|(large_)?fern|((dead|firefly|sweet_berry)_)?bush|leaf_litter|(flowering_)?azalea",
            "vine|cave_vines(_plant)?|glow_lichen|hanging_roots|spore_blossom|(big|small)_dripleaf(_stem)?",
            "sugar_cane|cactus(_flower)?|bamboo(_sapling)?|pumpkin|melon|lily_pad",
            f"(?!potted|wither|torch|open)({SMALL_FLOWERS})|sunflower|lilac|rose_bush|peony|pink_petals|wildflowers",
            "kelp(_plant)?|(tall_)?seagrass|sea_pickle|(tube|brain|bubble|fire|horn)_coral(_block|_fan|_wall_fan)?",
            "sculk(_(vein|sensor|shrieker|catalyst))?",
        )
    ),
}
REPLACEABLE = (
    "(cave_|void_)?air|water|lava|bubble_column|(soul_)?fire|snow|light|structure_void|(short_|tall_)?(dry_)?grass"
    "|(large_)?fern|(dead_)?bush|(tall_)?seagrass|vine|glow_lichen|hanging_roots|(crimson|warped)_roots|nether_sprouts"
    "|leaf_litter|resin_clump"
)
FALLS = "((red|suspicious)_)?(sand|gravel)|.*_concrete_powder|(.*_)?anvil|dragon_egg"
TALL = ".*_(fence|fence_gate|wall)"
# These have a collision box, but a walking body shares their cell.
WALKED_THROUGH = f"({COLOURS}|moss|pale_moss)_carpet|snow|ladder"
UNBREAKABLE = "(cave_|void_)?air|water|lava|bubble_column"

TOOL_BY_MATERIAL = {
    ".*mineable/hoe": "hoe",
    ".*mineable/axe": "axe",
    ".*mineable/shovel": "shovel",
    # The data files every block that needs a stone pickaxe or better under the second name.
    ".*mineable/pickaxe|incorrect_for_wooden_tool": "pickaxe",
    "wool": "shears",
    "coweb": "sword",
}
FULL_CUBE = [[0, 0, 0, 1, 1, 1]]


def blocks(source: Source) -> dict[str, Json]:
    shapes = source.table("blockCollisionShapes")
    return {name: _block(source, name, _shape(shapes, name)) for name in source.blocks}


def _shape(shapes: Json, name: str) -> list[list[float]]:
    """The block's collision boxes where every state has the same, or else none."""
    ids = shapes["blocks"].get(name, [])
    distinct = set(ids) if isinstance(ids, list) else {ids}
    return list(shapes["shapes"][str(distinct.pop())]) if len(distinct) == 1 else []


def _block(source: Source, name: str, shape: list[list[float]]) -> Json:
    block = source.blocks[name]
    hardness = source.trusted_for("hardness").blocks[name]["hardness"]
    breakable = hardness is not None and hardness >= 0 and not is_like(UNBREAKABLE, name)
    dimension = next((dimension for dimension, pattern in NATURAL.items() if is_like(pattern, name)), None)
    solid = block["boundingBox"] == "block" and not is_like(WALKED_THROUGH, name)
    return {"hardness": float(hardness) if breakable else None} | present(
        solid=solid,
        full_cube=solid and shape == FULL_CUBE,
        natural=dimension is not None,
        dimension=dimension != "overworld" and dimension,
        replaceable=is_like(REPLACEABLE, name),
        falls=is_like(FALLS, name),
        tall=is_like(TALL, name),
        best_tool="hoe" if name == "pink_petals" else look_up(TOOL_BY_MATERIAL, block.get("material", "")),
        harvest_tools=" ".join(sorted(source.name_by_id[int(tool)] for tool in block.get("harvestTools", {}))),
        drops=breakable and drops(source, name),
        shear_drops=shear_drops(source, name),
        silk_drops=silk_drops(source, name),
    )
