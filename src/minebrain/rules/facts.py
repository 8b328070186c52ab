"""What the game says about one item, block, recipe, mob or ore."""

from dataclasses import dataclass
from typing import Literal

from minebrain.rules.knowledge import facts_of

ToolKind = Literal["pickaxe", "axe", "shovel", "hoe", "sword", "shears"]
ArmorSlot = Literal["head", "torso", "legs", "feet"]
Dimension = Literal["overworld", "the_nether", "the_end"]
# A cell of a recipe holds any one of its options; an empty cell has none.
Options = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tool:
    kind: ToolKind
    tier: int  # wood and gold 0, stone 1, iron 2, diamond 3, netherite 4
    speed: float


@dataclass(frozen=True, slots=True)
class Food:
    points: int
    saturation: float
    harmful: bool  # may poison or bring hunger


@dataclass(frozen=True, slots=True)
class Armor:
    slot: ArmorSlot
    points: int
    toughness: float


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    stack_size: int
    durability: int = 0  # 0: it does not wear
    fuel_ticks: int = 0
    attack_damage: float = 1.0
    attack_ticks: int = 5  # until a swing has its full strength again
    tool: Tool | None = None
    food: Food | None = None
    armor: Armor | None = None
    places: str | None = None  # the block that it becomes: wheat_seeds places wheat
    remainder: str | None = None  # what crafting with it leaves: milk_bucket leaves bucket


@dataclass(frozen=True, slots=True)
class Drop:
    """With probability `chance`, between `least` and `most` of the item, each number equally likely."""

    item: str
    least: int = 1
    most: int = 1
    chance: float = 1.0
    replaces: str | None = None  # flint comes in place of gravel

    @property
    def mean(self) -> float:
        return self.chance * (self.least + self.most) / 2


@dataclass(frozen=True, slots=True)
class Block:
    id: int  # the index in `Rules.blocks_by_id`; air is 0
    name: str
    hardness: float | None  # None: it cannot be broken
    solid: bool  # a body cannot pass through it; it can through carpets, ladders and a layer of snow
    full_cube: bool
    natural: bool  # the terrain generator makes it, outside structures
    replaceable: bool = False  # a block can be placed into it: air, water, short grass
    falls: bool = False
    tall: bool = False  # fences, walls and gates cannot be jumped
    best_tool: ToolKind | None = None
    harvest_tools: frozenset[str] = frozenset()  # empty: it drops whatever is held
    drops: tuple[Drop, ...] = ()  # a crop's are those of the ripe plant
    shear_drops: tuple[Drop, ...] = ()
    silk_drops: tuple[Drop, ...] = ()  # where Silk Touch makes a difference
    dimension: Dimension = "overworld"  # where a natural block is made: anywhere else, a player put it there

    def is_natural_in(self, dimension: str) -> bool:
        return (self.natural and self.dimension == dimension) or self.name in facts_of(dimension).also_natural


@dataclass(frozen=True, slots=True)
class Ingredient:
    options: Options
    count: int


@dataclass(frozen=True, slots=True)
class Recipe:
    output: str
    count: int
    shaped: bool
    rows: tuple[tuple[Options, ...], ...]  # a shapeless recipe is laid out in the smallest square grid
    ingredients: tuple[Ingredient, ...]  # the same cells, counted
    needs_table: bool


@dataclass(frozen=True, slots=True)
class Smelting:
    output: str
    inputs: Options
    ticks: int


@dataclass(frozen=True, slots=True)
class Cutting:
    """A stonecutter's recipe, which takes one of the input."""

    output: str
    count: int
    input: str


@dataclass(frozen=True, slots=True)
class Mob:
    name: str
    health: float
    hostile: bool  # it attacks unprovoked
    drops: tuple[Drop, ...] = ()
    dimension: Dimension = "overworld"


@dataclass(frozen=True, slots=True)
class Deposit:
    """One of vanilla's placed ore features."""

    block: str  # its name in stone: the same deposit makes deepslate_iron_ore lower down
    size: int
    attempts_per_chunk: float
    min_y: int
    max_y: int
    triangular: bool
    discard_on_air: float
    biomes: frozenset[str] = frozenset()  # empty: every overworld biome

    def blocks_per_chunk(self, y: int) -> float:
        """Roughly how much of it one level of a chunk holds, taking a vein to be `size` blocks."""
        span = self.max_y - self.min_y + 1
        if not self.min_y <= y <= self.max_y:
            return 0
        peak = 2 * (1 - abs(2 * y - self.min_y - self.max_y) / span) if self.triangular else 1
        return self.size * self.attempts_per_chunk * peak / span
