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
    "dia": "diamond",
    "obby": "obsidian",
    "obsi": "obsidian",
    "helm": "helmet",
    "tater": "potato",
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
    "houses": "house",
    "potatoes": "potato",
    "axes": "axe",
    "pickaxes": "pickaxe",
}

WOODS = ("oak", "birch", "spruce", "jungle", "acacia", "dark oak", "pale oak", "mangrove", "cherry")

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
    **dict.fromkeys(("workbench", "table", "craft table", "work table"), "crafting_table"),
    **{f"{metal} bar": f"{metal}_ingot" for metal in ("gold", "copper")},
    "ingot": ("iron_ingot", "gold_ingot", "copper_ingot"),
    "rose red": "red_dye",
    "dandelion yellow": "yellow_dye",
    "cactus green": "green_dye",
    "oven": "furnace",
    "cane": "sugar_cane",
    "beet": "beetroot",
    "pearl": "ender_pearl",
    "flesh": "rotten_flesh",
    "gapple": "golden_apple",
    "rod": ("fishing_rod", "blaze_rod"),
    "berry": "sweet_berries",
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
    "window": ("glass", "glass_pane"),
    "rock": "stone",
}

MOBS: dict[str, str | tuple[str, ...]] = {
    "hen": "chicken",
    "cattle": "cow",
    "bunny": "rabbit",
    "dog": "wolf",
    "piggy": "pig",
    "skelly": "skeleton",
    "skele": "skeleton",
    "zombie pigman": "zombified_piglin",
    "fish": ("cod", "salmon"),
}

# What follows is for orders.

# Words for a kind of thing, where an order is about those that are there.
KINDS = {
    **dict.fromkeys(
        ("everything", "all", "stuff", "thing", "item", "inventory", "inv", "loot", "pocket"), "#everything"
    ),
    **dict.fromkeys(("food", "dinner", "something to eat"), "#food"),
    "tool": "#tools",
    "armor": "#armor",
    "crop": "#crops",
    "raw meat": "#raw_meat",
    "raw food": "#raw_meat",
}
LOGS = {wood: f"{wood.replace(' ', '_')}_log" for wood in WOODS}
MONSTERS = ("monster", "mob", "hostile", "hostile mob", "enemy")
# What a word means after "smelt" or "cook", and after "plant".
RAW = {
    **{word: f"raw_{metal}" for metal in ("iron", "gold", "copper") for word in (metal, f"{metal} ore")},
    **dict.fromkeys(("meat", "food", "dinner"), "#raw_meat"),
    "fish": "#fishes",
}
PLANTED = {"tree": "#saplings", **{f"{wood} tree": f"{wood.replace(' ', '_')}_sapling" for wood in WOODS}}
WEEDS = {"grass": ("short_grass", "tall_grass"), "lawn": ("short_grass", "tall_grass"), "weed": ("short_grass", "fern")}

# By their last word: what is not counted, and what is the same in the plural.
MASS_NOUNS = frozenset(
    """air amethyst andesite armor bamboo basalt bedrock beef bread calcite charcoal clay coal cobblestone concrete
    copper deepslate diorite dirt dust dye everything farmland flesh flint food glass glowstone gold granite grass
    gravel gunpowder ice iron kelp lava lazuli leather meal meat moss mud mutton mycelium netherrack obsidian ore paper
    podzol powder quartz redstone sand sandstone scaffolding snow stone string sugar cane terracotta tnt tuff water
    wheat wood wool""".split()  # noqa: SIM905
)
SAME_IN_THE_PLURAL = frozenset(("sheep", "cod", "salmon", "fish", "pufferfish", "squid", "drowned"))
# Several are meant, though there is no plural: "get coal" asks for more than one, and "get torch" does not.
UNCOUNTED = MASS_NOUNS.union(
    SAME_IN_THE_PLURAL, WOODS, ("timber", "lumber", "lapis", "porkchop", "chicken", "steak", "cactus", "rock")
)
# How many are meant by "some", or by no number. Of anything else it is a few.
IN_BULK = (
    "*log", "*logs", "*planks", "*stone", "*deepslate", "*bricks", "granite", "diorite", "andesite", "dirt", "*sand",
    "gravel", "glass", "coal", "charcoal", "torch", "stick", "arrow", "*fence", "*fences", "ladder",
    "iron_ore", "copper_ore", "coal_ore", "raw_iron", "raw_copper",
)  # fmt: skip
USEFUL = {"bulk": 16, "lots": 64, "lots of anything": 16, "meals": 4}

BUILDINGS = {
    **dict.fromkeys(("house", "home", "cabin", "cottage", "hut"), "house"),
    **dict.fromkeys(("shelter", "shack"), "shelter"),
    **dict.fromkeys(("tower", "watchtower"), "tower"),
    **dict.fromkeys(("pen", "paddock", "corral", "enclosure", "coop"), "pen"),
    "wall": "wall",
    "bridge": "bridge",
}
# The names by which a place is asked for.
PLACES = {
    **dict.fromkeys(("house", "cabin", "cottage", "hut", "shelter", "shack"), "house"),
    **dict.fromkeys(("pen", "paddock", "corral", "enclosure", "coop"), "pen"),
    "building": "building",
    "field": "field",
}
CHESTS = ("chest", "chests", "barrel", "barrels", "storage", "box")
DIMENSIONS = ("nether", "end", "overworld", "hell")
LIQUIDS = {"water": "water_bucket", "lava": "lava_bucket", "milk": "milk_bucket"}
