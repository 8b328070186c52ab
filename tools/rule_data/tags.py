"""Vanilla's common item tags, which `minecraft-data` lacks."""

from tools.rule_data.source import COLOURS, TREES, WOODS, Source

SMALL_FLOWERS = (
    "dandelion|poppy|blue_orchid|allium|azure_bluet|.*_tulip|oxeye_daisy|cornflower|lily_of_the_valley|wither_rose"
    "|torchflower|(open|closed)_eyeblossom"
)
TALL_FLOWERS = "sunflower|lilac|rose_bush|peony|pitcher_plant"

TAGS = {
    "logs": "(stripped_)?.*_(log|wood|hyphae)|(stripped_)?(crimson|warped)_stem",
    "logs_that_burn": ".*_(log|wood)",
    **{f"{tree}_logs": f"(stripped_)?{tree}_(log|wood)" for tree in TREES.split("|")},
    **{f"{fungus}_stems": f"(stripped_)?{fungus}_(stem|hyphae)" for fungus in ("crimson", "warped")},
    "bamboo_blocks": "(stripped_)?bamboo_block",
    **{
        f"wooden_{part}s": f"({WOODS})_{part}s?"
        for part in ("door", "trapdoor", "stair", "slab", "fence", "button", "pressure_plate")
    },
    **{
        f"{kind}s": f".*_{kind}s?"
        for kind in (
            *("plank", "bed", "door", "trapdoor", "stair", "slab", "wall", "fence", "fence_gate", "button"),
            *("pickaxe", "axe", "shovel", "hoe", "sword", "banner", "hanging_sign"),
        )
    },
    "signs": f"({WOODS})_sign",
    "boats": ".*_(boat|raft)",
    "chest_boats": ".*_chest_(boat|raft)",
    "wool": ".*_wool",
    "wool_carpets": f"({COLOURS})_carpet",
    "candles": "(.*_)?candle",
    "shulker_boxes": "(.*_)?shulker_box",
    "bundles": "(.*_)?bundle",
    "terracotta": f"(({COLOURS})_)?terracotta",
    "saplings": ".*_sapling|(flowering_)?azalea|mangrove_propagule",
    "leaves": ".*_leaves",
    "small_flowers": SMALL_FLOWERS,
    "flowers": f"{SMALL_FLOWERS}|{TALL_FLOWERS}|pink_petals|spore_blossom|wildflowers|cactus_flower",
    "coals": "coal|charcoal",
    "stone_tool_materials": "cobblestone|blackstone|cobbled_deepslate",
    "stone_crafting_materials": "cobblestone|blackstone|cobbled_deepslate",
    "soul_fire_base_blocks": "soul_(sand|soil)",
    "sand": "((red|suspicious)_)?sand",
    "smelts_to_glass": "(red_)?sand",
    "eggs": "((blue|brown)_)?egg",
    "rails": "(.*_)?rail",
    "fishes": "(cooked_)?(cod|salmon)|pufferfish|tropical_fish",
    "meat": "(cooked_)?(beef|chicken|mutton|porkchop|rabbit)|rotten_flesh",
    "head_armor": ".*_helmet",
    "chest_armor": ".*_chestplate",
    "leg_armor": ".*_leggings",
    "foot_armor": ".*_boots",
    **{
        f"{ore}_ores": f"((deepslate|nether)_)?{ore}_ore"
        for ore in ("coal", "iron", "copper", "gold", "redstone", "lapis", "diamond", "emerald")
    },
}


def tags(source: Source) -> dict[str, list[str]]:
    return {tag: members for tag, pattern in TAGS.items() if (members := source.items_like(pattern))}
