"""Items. Stack sizes, durability and food come from `minecraft-data`; tools, armour and fuel are our tables."""

import math
from typing import Any

from tools.rule_data.source import COLOURS, TREES, Json, Source, is_like, look_up, present

# Tier, dig speed, and the damage that the material adds.
MATERIALS = {
    "wooden": (0, 2, 0),
    "golden": (0, 12, 0),
    "stone": (1, 4, 1),
    "copper": (1, 5, 1),
    "iron": (2, 6, 2),
    "diamond": (3, 8, 3),
    "netherite": (4, 9, 4),
}
# Damage before the material's share, and swings a second. Axes and hoes follow no formula.
WEAPONS = {"sword": (4, 1.6), "pickaxe": (2, 1.2), "shovel": (2.5, 1.0)}
ODD_WEAPONS = {
    "wooden_axe": (7, 0.8),
    "golden_axe": (7, 1.0),
    "(stone|copper)_axe": (9, 0.8),
    "iron_axe": (9, 0.9),
    "diamond_axe": (9, 1.0),
    "netherite_axe": (10, 1.0),
    "(wooden|golden)_hoe": (1, 1.0),
    "(stone|copper)_hoe": (1, 2.0),
    "iron_hoe": (1, 3.0),
    "trident": (9, 1.1),
    "mace": (6, 0.6),
}

ARMOR_SLOTS = {"helmet": "head", "chestplate": "torso", "leggings": "legs", "boots": "feet"}
# Points from head to feet, and toughness.
ARMOR = {
    "leather": ((1, 3, 2, 1), 0),
    "copper": ((2, 4, 3, 1), 0),
    "golden": ((2, 5, 3, 1), 0),
    "chainmail": ((2, 5, 4, 1), 0),
    "iron": ((2, 6, 5, 2), 0),
    "diamond": ((3, 8, 6, 3), 2),
    "netherite": ((3, 8, 6, 3), 3),
    "turtle": ((2, 0, 0, 0), 0),
}

HARMFUL_FOOD = "rotten_flesh|spider_eye|poisonous_potato|pufferfish|chicken|suspicious_stew|chorus_fruit"

BURNING_WOODS = f"{TREES}|bamboo"
FUEL_TICKS = {
    "lava_bucket": 20000,
    "coal_block": 16000,
    "dried_kelp_block": 4001,
    "blaze_rod": 2400,
    "coal|charcoal": 1600,
    ".*_(boat|raft)": 1200,
    f"({BURNING_WOODS})_hanging_sign": 800,
    ".*_(log|wood|banner)|(stripped_)?bamboo_block|bamboo_mosaic(_stairs)?|mangrove_roots": 300,
    f"({BURNING_WOODS})_(planks|stairs|trapdoor|pressure_plate|fence|fence_gate|shelf)": 300,
    "(crafting|cartography|fletching|smithing)_table|(trapped_)?chest|(chiseled_)?bookshelf|barrel|composter": 300,
    "note_block|jukebox|lectern|loom|daylight_detector|ladder|bow|crossbow|fishing_rod": 300,
    f"({BURNING_WOODS})_(door|sign)|wooden_(pickaxe|axe|shovel|hoe|sword|spear)": 200,
    f"({BURNING_WOODS}|bamboo_mosaic)_slab": 150,
    f"({BURNING_WOODS})_button|.*_(wool|sapling)|(flowering_)?azalea|mangrove_propagule|stick|bowl|dead_bush": 100,
    "(short|tall)_dry_grass|leaf_litter": 100,
    f"({COLOURS})_carpet": 67,
    "bamboo|scaffolding": 50,
}

# Items that become a block of another name.
PLACES = {
    "wheat_seeds": "wheat",
    "beetroot_seeds": "beetroots",
    "carrot": "carrots",
    "potato": "potatoes",
    "melon_seeds": "melon_stem",
    "pumpkin_seeds": "pumpkin_stem",
    "torchflower_seeds": "torchflower_crop",
    "pitcher_pod": "pitcher_crop",
    "cocoa_beans": "cocoa",
    "sweet_berries": "sweet_berry_bush",
    "glow_berries": "cave_vines",
    "redstone": "redstone_wire",
    "string": "tripwire",
}
REMAINDERS = {"(milk|water|lava)_bucket": "bucket", "honey_bottle|dragon_breath": "glass_bottle"}


def items(source: Source) -> dict[str, Json]:
    foods = source.trusted_for("food").by_name("foods")  # by name, because its ids are wrong
    return {name: _item(source, name, foods.get(name)) for name in source.items}


def _item(source: Source, name: str, food: Json | None) -> Json:
    material, _, kind = name.partition("_")
    places = PLACES.get(name, name if name in source.blocks and name != "wheat" else None)
    return present(
        stack_size=source.items[name]["stackSize"],
        durability=source.trusted_for("durability").items[name].get("maxDurability"),
        fuel_ticks=look_up(FUEL_TICKS, name),
        **_attack(name, material, kind),
        tool=_tool(name, material, kind),
        food=food and [int(food["foodPoints"]), round(food["saturation"], 1), is_like(HARMFUL_FOOD, name)],
        armor=_armor(material, kind),
        places=places,
        remainder=look_up(REMAINDERS, name),
    )


def _tool(name: str, material: str, kind: str) -> list[Any] | None:
    if name == "shears":
        return ["shears", 0, 5]
    if material in MATERIALS and kind in ("pickaxe", "axe", "shovel", "hoe", "sword"):
        return [kind, *MATERIALS[material][:2]]
    return None


def _attack(name: str, material: str, kind: str) -> Json:
    if material in MATERIALS and kind in WEAPONS:
        damage, swings = WEAPONS[kind][0] + MATERIALS[material][2], WEAPONS[kind][1]
    elif odd := look_up(ODD_WEAPONS, name):
        damage, swings = odd
    else:
        return {}
    return {"attack_damage": damage, "attack_ticks": math.ceil(20 / swings)}


def _armor(material: str, kind: str) -> list[Any] | None:
    if material not in ARMOR or kind not in ARMOR_SLOTS:
        return None
    points, toughness = ARMOR[material]
    return [ARMOR_SLOTS[kind], points[list(ARMOR_SLOTS).index(kind)], toughness]
