"""What blocks drop, also to shears and Silk Touch. The drops in `minecraft-data` are wrong, so these are our own."""

import re
from typing import Any

from tools.rule_data.items import PLACES
from tools.rule_data.source import Source, is_like, look_up

# The fields of `minebrain.rules.Drop`, in order.
Drop = list[Any]


def drop(item: str, least: int = 1, most: int | None = None, chance: float = 1, replaces: str | None = None) -> Drop:
    fields = [item, least, least if most is None else most, round(chance, 6), replaces]
    defaults = [None, 1, 1, 1, None]
    while fields[-1] == defaults[len(fields) - 1]:
        fields.pop()
    return fields


def _crop(item: str) -> list[Drop]:
    """A ripe crop gives three more tries at its seed, each with a chance of 4 in 7."""
    return [drop(item, chance=4 / 7)] * 3


_STICKS = drop("stick", 1, 2, 0.02)
_APPLE = drop("apple", chance=0.005)

NOTHING = (
    "(.*_stained_)?glass(_pane)?|(.*_)?ice|infested_.*|.*_coral(_wall)?(_fan)?|(.*_)?cake|(small|medium|large)_amethyst_bud"
    "|budding_amethyst|(trial_)?spawner|vault|reinforced_deepslate|bee_nest|turtle_egg|frogspawn|chiseled_bookshelf"
    "|suspicious_(sand|gravel)|(calibrated_)?sculk(_.*)?|mushroom_stem|powder_snow"
)
ONLY_SHEARS = (
    "vine|glow_lichen|hanging_roots|(tall_)?seagrass|nether_sprouts|small_dripleaf|pale_hanging_moss|bush"
    "|(short|tall)_dry_grass"
)
# Patterns whose groups fill the item's name.
DROPS = {
    "stone": [drop("cobblestone")],
    "deepslate": [drop("cobbled_deepslate")],
    "grass_block|podzol|mycelium|dirt_path|farmland": [drop("dirt")],
    ".*_nylium": [drop("netherrack")],
    "gravel": [drop("gravel"), drop("flint", chance=0.1, replaces="gravel")],
    "gilded_blackstone": [drop("gilded_blackstone"), drop("gold_nugget", 2, 5, 0.1, "gilded_blackstone")],
    "clay": [drop("clay_ball", 4)],
    "snow": [drop("snowball")],
    "snow_block": [drop("snowball", 4)],
    "nether_gold_ore": [drop("gold_nugget", 2, 6)],
    "nether_quartz_ore": [drop("quartz")],
    "(?:deepslate_)?(coal|diamond|emerald)_ore": [drop(r"\1")],
    "(?:deepslate_)?(iron|gold)_ore": [drop(r"raw_\1")],
    ".*copper_ore": [drop("raw_copper", 2, 5)],
    ".*redstone_ore": [drop("redstone", 4, 5)],
    ".*lapis_ore": [drop("lapis_lazuli", 4, 9)],
    "amethyst_cluster": [drop("amethyst_shard", 2)],  # the least: a pickaxe gets 4
    "glowstone": [drop("glowstone_dust", 2, 4)],
    "sea_lantern": [drop("prismarine_crystals", 2, 3)],
    "melon": [drop("melon_slice", 3, 7)],
    "bookshelf": [drop("book", 3)],
    "ender_chest": [drop("obsidian", 8)],
    "campfire": [drop("charcoal", 2)],
    "soul_campfire": [drop("soul_soil")],
    "creaking_heart": [drop("resin_clump", 1, 3)],
    "cobweb": [drop("string")],
    "dead_bush": [drop("stick", 0, 2)],
    "(short_|tall_)?grass|(large_)?fern": [drop("wheat_seeds", chance=0.125)],
    "(oak|dark_oak)_leaves": [drop(r"\1_sapling", chance=0.05), _STICKS, _APPLE],
    "jungle_leaves": [drop("jungle_sapling", chance=0.025), _STICKS],
    "mangrove_leaves": [_STICKS],
    "(.*azalea)_leaves": [drop(r"\1", chance=0.05), _STICKS],
    "(.*)_leaves": [drop(r"\1_sapling", chance=0.05), _STICKS],
    "(brown|red)_mushroom_block": [drop(r"\1_mushroom", 1, 2, 2 / 9)],
    "(tube|brain|bubble|fire|horn)_coral_block": [drop(r"dead_\1_coral_block")],
    "(weeping|twisting)_vines(?:_plant)?": [drop(r"\1_vines", chance=0.33)],
    "chorus_plant": [drop("chorus_fruit", 0, 1)],
    "wheat": [drop("wheat"), drop("wheat_seeds"), *_crop("wheat_seeds")],
    "beetroots": [drop("beetroot"), drop("beetroot_seeds"), *_crop("beetroot_seeds")],
    "carrots": [drop("carrot", 2), *_crop("carrot")],
    "potatoes": [drop("potato", 2), *_crop("potato"), drop("poisonous_potato", chance=0.02)],
    "(?:attached_)?(melon|pumpkin)_stem": [drop(r"\1_seeds", chance=8 / 15)] * 3,
    "nether_wart": [drop("nether_wart", 2, 4)],
    "cocoa": [drop("cocoa_beans", 3)],
    "sweet_berry_bush": [drop("sweet_berries", 2, 3)],
    "cave_vines(_plant)?": [drop("glow_berries", chance=0.11)],  # the share of the vine that bears fruit
    "pitcher_crop": [drop("pitcher_plant")],
    "kelp_plant": [drop("kelp")],
    "bamboo_sapling": [drop("bamboo")],
    "big_dripleaf_stem": [drop("big_dripleaf")],
    ".*_cauldron": [drop("cauldron")],
    "(.*candle)_cake": [drop(r"\1")],
    "potted_(.*azalea)_bush": [drop("flower_pot"), drop(r"\1")],
    "potted_(.*)": [drop("flower_pot"), drop(r"\1")],
    "(.*)wall_(torch|sign|hanging_sign|banner|head|skull)": [drop(r"\1\2")],
}
SHEAR_DROPS = {
    "tall_(grass|seagrass)": 2,
    "large_fern": 2,
    f"{ONLY_SHEARS}|.*_leaves|cobweb|dead_bush|(short_)?grass|fern|(weeping|twisting)_vines(_plant)?": 1,
}
# These drop themselves to Silk Touch, and an infested block the one that it looks like.
SILK_TOUCHED = (
    ".*_(ore|leaves|nylium|mushroom_block|amethyst_bud)|infested_.*|(.*_stained_)?glass(_pane)?|((packed|blue)_)?ice"
    "|(?!dead_.*_block).*_coral(_block|_fan|_wall_fan)?|(calibrated_)?sculk(_.*)?|(weeping|twisting)_vines(_plant)?"
    "|stone|deepslate|grass_block|podzol|mycelium|gravel|clay|snow(_block)?|gilded_blackstone|glowstone|sea_lantern"
    "|amethyst_cluster|bee_nest|(chiseled_)?bookshelf|(soul_)?campfire|cobweb|creaking_heart|ender_chest|melon"
    "|mushroom_stem|pale_hanging_moss|turtle_egg|bush|(short|tall)_dry_grass"
)


def drops(source: Source, block: str) -> list[Drop]:
    for pattern, listed in DROPS.items():
        if match := re.fullmatch(pattern, block):
            return [[item, *rest] for name, *rest in listed if (item := match.expand(name)) in source.items]
    if is_like(f"{NOTHING}|{ONLY_SHEARS}", block):
        return []
    item = next((item for item, placed in PLACES.items() if placed == block), block)
    return [drop(item)] if item in source.items else []


def shear_drops(source: Source, block: str) -> list[Drop]:
    if not (count := look_up(SHEAR_DROPS, block)):
        return []
    item = block.removesuffix("_plant") if count == 1 else block.partition("_")[2]
    return [drop("short_grass" if item == "grass" and "short_grass" in source.items else item, count)]


def silk_drops(source: Source, block: str) -> list[Drop]:
    item = block.removeprefix("infested_").removesuffix("_plant").replace("_wall_fan", "_fan")
    return [drop(item)] if is_like(SILK_TOUCHED, block) and item in source.items else []
