"""What a furnace makes, which `minecraft-data` lacks."""

from tools.rule_data.source import COLOURS, Source

# An output, and a pattern for the inputs of each of its recipes.
SMELTING = {
    **{f"cooked_{meat}": [meat] for meat in ("beef", "chicken", "cod", "mutton", "porkchop", "rabbit", "salmon")},
    **{f"{metal}_ingot": [f"raw_{metal}", f"{metal}_ore", f"deepslate_{metal}_ore"] for metal in ("iron", "copper")},
    "gold_ingot": ["raw_gold", "gold_ore", "deepslate_gold_ore", "nether_gold_ore"],
    **{gem: [f"{gem}_ore", f"deepslate_{gem}_ore"] for gem in ("coal", "diamond", "emerald", "redstone")},
    "lapis_lazuli": ["lapis_ore", "deepslate_lapis_ore"],
    "quartz": ["nether_quartz_ore"],
    "netherite_scrap": ["ancient_debris"],
    **{
        f"{metal}_nugget": [
            f"({made_of})_(pickaxe|axe|shovel|hoe|sword|spear|helmet|chestplate|leggings|boots|.*_armor)"
        ]
        for metal, made_of in (("iron", "iron|chainmail"), ("gold", "golden"), ("copper", "copper"))
    },
    **{f"{colour}_glazed_terracotta": [f"{colour}_terracotta"] for colour in COLOURS.split("|")},
    **{
        f"cracked_{block}": [block]
        for block in (
            "stone_bricks",
            "nether_bricks",
            "deepslate_bricks",
            "deepslate_tiles",
            "polished_blackstone_bricks",
        )
    },
    **{f"smooth_{block}": [block] for block in ("stone", "sandstone", "red_sandstone", "basalt")},
    "smooth_quartz": ["quartz_block"],
    "stone": ["cobblestone"],
    "deepslate": ["cobbled_deepslate"],
    "glass": ["(red_)?sand"],
    "brick": ["clay_ball"],
    "terracotta": ["clay"],
    "nether_brick": ["netherrack"],
    "resin_brick": ["resin_clump"],
    "charcoal": [".*_(log|wood)"],
    "leaf_litter": [".*_leaves"],
    "baked_potato": ["potato"],
    "dried_kelp": ["kelp"],
    "green_dye": ["cactus"],
    "lime_dye": ["sea_pickle"],
    "popped_chorus_fruit": ["chorus_fruit"],
    "sponge": ["wet_sponge"],
}


def smeltings(source: Source) -> dict[str, list[list[str]]]:
    return {
        output: [source.items_like(pattern) for pattern in patterns]
        for output, patterns in SMELTING.items()
        if output in source.items
    }
