"""The words that people use in place of the game's names. Keys are in the singular."""

WORDS = {
    "armour": "armor",
    "grey": "gray",
    "golden": "gold",
    "wooden": "wood",
    "pick": "pickaxe",
    "pickax": "pickaxe",
    "ax": "axe",
    "hatchet": "axe",
    "spade": "shovel",
    "cobble": "cobblestone",
    "pant": "legging",
    "tunic": "chestplate",
    "cap": "helmet",
    "pork": "porkchop",
    "chiselled": "chiseled",
}

IRREGULAR_PLURALS = {
    "leaves": "leaf",
    "loaves": "loaf",
    "shelves": "shelf",
    "bookshelves": "bookshelf",
    "wolves": "wolf",
    "cacti": "cactus",
    "fungi": "fungus",
    "endermen": "enderman",
    "cookies": "cookie",
    "zombies": "zombie",
    "pies": "pie",
    "potatoes": "potato",
    "axes": "axe",
    "pickaxes": "pickaxe",
}

# One name, or several where the word could mean any of them.
ITEMS: dict[str, str | tuple[str, ...]] = {
    **dict.fromkeys(("wood", "wood log", "tree", "timber", "lumber", "tree trunk"), "#logs"),
    **{
        part: f"#wooden_{part.replace(' ', '_')}s"
        for part in ("door", "trapdoor", "fence", "button", "pressure plate", "slab", "stair")
    },
    "wood plank": "#planks",
    "gate": "#fence_gates",
    "wood fence gate": "#fence_gates",
    "wood boat": "#boats",
    "wood sign": "#signs",
    "carpet": "#wool_carpets",
    "helmet": "#head_armor",
    "chestplate": "#chest_armor",
    "legging": "#leg_armor",
    "boot": "#foot_armor",
    "iron": ("iron_ingot", "raw_iron", "iron_ore"),
    "gold": ("gold_ingot", "raw_gold", "gold_ore"),
    "copper": ("copper_ingot", "raw_copper", "copper_ore"),
    "netherite": ("netherite_ingot", "netherite_scrap"),
    "workbench": "crafting_table",
    "crafting bench": "crafting_table",
    "enchantment table": "enchanting_table",
    "steak": "cooked_beef",
    **{f"raw {meat}": meat for meat in ("beef", "porkchop", "chicken", "mutton", "rabbit", "cod", "salmon")},
    "cooked potato": "baked_potato",
    "lapis": "lapis_lazuli",
    "lapis lazuli ore": "lapis_ore",
    "lapis lazuli block": "lapis_block",
    "redstone dust": "redstone",
    "redstone repeater": "repeater",
    "redstone comparator": "comparator",
    "nether quartz": "quartz",
    "seed": "wheat_seeds",
    "reed": "sugar_cane",
    "milk": "milk_bucket",
    "hay bale": "hay_block",
    "book and quill": "writable_book",
    "eye of ender": "ender_eye",
    "bottle": "glass_bottle",
    "wood stick": "stick",
    "wood chest": "chest",
    "grass": ("short_grass", "grass_block"),
    "rock": ("cobblestone", "stone"),
    # Names that changed between versions.
    "short grass": "grass",
    "chain": "iron_chain",
    "iron chain": "chain",
    "scute": ("turtle_scute", "armadillo_scute"),
    "turtle scute": "scute",
}

BLOCKS: dict[str, str | tuple[str, ...]] = {
    **{ore: f"{ore}_ore" for ore in ("iron", "gold", "copper")},
    "door": "#doors",
    "rock": "stone",
}

MOBS: dict[str, str | tuple[str, ...]] = {
    "hen": "chicken",
    "cattle": "cow",
    "bunny": "rabbit",
    "dog": "wolf",
    "zombie pigman": "zombified_piglin",
    "fish": ("cod", "salmon"),
}
