"""The shape of each file in this folder. What a field means is said beside its value."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Table

Names = tuple[str, ...]
Ticks = range


class Flow(Table):
    ticks: int
    loss: int
    swim_speed: float  # blocks a second


class StationKinds(Table):
    crafting: str
    smelting: str
    storage: str
    furnaces: Names
    shared: Names
    containers: Names
    lidded: Names
    container_slots: int
    made_of: Mapping[str, str]
    cutting: str
    others: Mapping[str, int]
    usual_fuel: str
    quick_pace: int
    quick_furnaces: Mapping[str, Pattern]

    @cached_property
    def usable(self) -> Names:
        """Every station that the bot remembers, and sets up if it holds one."""
        return *self.workstations, *self.others

    def pace(self, furnace: str) -> int:
        return self.quick_pace if furnace in self.quick_furnaces else 1

    @cached_property
    def workstations(self) -> Names:
        """What the bot carries along, and puts down to work at."""
        return self.crafting, self.smelting


class OwnershipKinds(Table):
    entrances: Pattern
    homely: Pattern
    leaves: Pattern
    also_wild: Names
    never_masonry: Pattern
    heaped: Names
    topsoil: Pattern
    stalks: Names
    rooted: Pattern
    traps: Names
    seedlings: Mapping[str, str]
    provoking: Mapping[str, str]

    def sapling_of(self, log: str) -> str:
        return self.seedlings.get(log, log.replace("_log", "_sapling"))


class PlacingKinds(Table):
    on_walls: Pattern
    on_floors: Pattern
    as_looked: Pattern
    towards_player: Pattern
    outwards: Pattern
    along_axis: Pattern
    no_hold: Pattern
    hanging: Pattern
    also_on_walls: Pattern
    clinging: Names
    tall_plants: Names
    pot: str
    potted_as: Mapping[str, str]
    poured: Mapping[str, str]
    powder: str
    markers: Names
    plain_block: str
    stand_ins: Mapping[str, Pattern]
    blanks: Names
    renamed: Mapping[str, str]

    def potted(self, plant: str) -> str:
        """What a pot becomes with this item in it, if the game has such a block."""
        return f"potted_{self.potted_as.get(plant, plant)}"

    def hardened(self, block: str) -> str | None:
        return block.removesuffix(self.powder) if block.endswith(f"concrete{self.powder}") else None


class SupportKinds(Table):
    plants: Pattern
    on_walls: Pattern
    on_floors: Pattern
    on_posts: Pattern
    on_beds: Names
    on_logs: Mapping[str, str]
    dirts: Names
    by_water: Names
    sands: Names
    waterproof: Pattern


class BlockKinds(Table):
    airs: Names
    liquids: Names
    watery: Names
    climbable: Names
    frames: Names
    snares: Mapping[str, int]
    freezing: Names
    melting: Names
    layered: Names
    unsteady: Names
    harmful: Names
    burning: Names
    flames: Mapping[str, int]
    ever_burning: Names
    hot_floors: Names
    dragging: Mapping[str, float]
    spawner: str
    crusts: Names
    prickly: Names
    low_floors: Pattern
    see_through: Pattern
    trees: Pattern
    logs: Pattern
    rocks: Pattern
    ores: Pattern
    torches: Names
    lamps: Names
    glowing: Pattern
    no_torch_on: Pattern
    doors: Pattern
    hand_doors: Pattern
    hatches: Pattern
    hinged: Pattern
    hand_hinged: Pattern
    plates: Pattern
    buttons: Pattern
    stone_buttons: Pattern
    switches: Pattern
    toggled: Pattern
    respawn_points: Pattern
    clickable: Pattern
    sword_cuts: Pattern
    dug_for: Mapping[str, Names]
    flow: Mapping[str, Flow]
    stations: StationKinds
    ownership: OwnershipKinds
    placing: PlacingKinds
    support: SupportKinds


class ItemKinds(Table):
    scaffolding: Names
    junk: Names
    trifles: Pattern
    precious: Pattern
    furnace_stones: Names
    shelves: dict[str, Names]
    window: str
    materials: Mapping[str, str]
    pickaxes: Names
    hand_tools: Mapping[str, Names]
    throwaway_tools: Names
    handle: str
    cheap_swords: Names
    off_hand: Names
    kindling: Names
    harmless: Names
    filled_from: Mapping[str, str]
    made_with: Mapping[str, str]
    fuels: Names
    mined_fuel: str
    burnt_fuel: str
    plain_planks: str
    table_planks: str
    made_first: tuple[Pattern, ...]
    bucket: str
    shears: str
    boats: Pattern
    torch: str
    scrap: Pattern
    potions: Names
    meals: Names
    always_edible: Names
    drinks: Names
    in_bowls: Pattern
    precious_food: Names
    poisonous: Names

    @cached_property
    def rubble(self) -> Names:
        """What is thrown away for room, the first to go first."""
        return *self.junk, *self.scaffolding


class Crop(Table):
    block: str
    seed: str
    ripe: int
    wild: str | None = None
    slow: bool = False


class Gourd(Table):
    stem: str
    attached: str
    seed: str
    ripe: int


class Fruit(Table):
    ripe: Mapping[str, str]
    unripe: str | None = None
    picked: Mapping[str, str] = {}

    def is_ripe(self, state: Mapping[str, str]) -> bool:
        return self.ripe.items() <= state.items()


class CompostFacts(Table):
    block: str
    layers: int
    chance: float
    flowers: Names
    takes: Mapping[str, Pattern]

    @property
    def per_meal(self) -> float:
        """Flowers, on average. The first always makes a layer."""
        return 1 + (self.layers - 1) / self.chance

    def chance_of(self, item: str) -> float:
        return next((int(percent) / 100 for percent, items in self.takes.items() if item in items), 0)


class FarmingFacts(Table):
    farmland: str
    soils: Names
    tilled: Mapping[str, str]
    fertiliser: str
    cane: str
    taken_whole: Names
    farmer: str
    pasture: str
    crops: Mapping[str, Crop]
    gourds: Mapping[str, Gourd]
    fruits: Mapping[str, Fruit]
    compost: CompostFacts
    trees: Mapping[str, str]
    feeds: Mapping[str, Names]

    @cached_property
    def crops_by_block(self) -> Mapping[str, Crop]:
        return {crop.block: crop for crop in self.crops.values()}

    @cached_property
    def produce(self) -> Mapping[str, str]:
        """All that a field is for, each with the block that is harvested."""
        crops = {item: crop.block for item, crop in self.crops.items()}
        return crops | {name: name for name in (*self.gourds, self.cane)}

    @cached_property
    def seeds(self) -> Mapping[str, str]:
        """What each of those is grown from."""
        crops = {item: crop.seed for item, crop in self.crops.items()}
        return crops | {name: gourd.seed for name, gourd in self.gourds.items()} | {self.cane: self.cane}

    @cached_property
    def ripe_ages(self) -> Mapping[str, int]:
        """By the block of each plant that ripens on farmland."""
        crops = {crop.block: crop.ripe for crop in self.crops.values()}
        return crops | {gourd.stem: gourd.ripe for gourd in self.gourds.values()}

    @cached_property
    def stems(self) -> Mapping[str, str]:
        """The fruit of each stem, attached or not."""
        return {stem: name for name, gourd in self.gourds.items() for stem in (gourd.stem, gourd.attached)}

    @cached_property
    def sown(self) -> frozenset[str]:
        """The blocks that stand only on farmland."""
        return frozenset((*self.crops_by_block, *self.stems))


class Habits(Table):
    width: float = 0.6
    height: float = 1.9
    walks: float = 2.7
    follows: float | None = None  # held food
    flees: float | None = None  # None: no faster than it walks
    climbs: int = 1
    follow_range: int = 16
    damage: float = 3.0
    armour: int = 0
    burns_by_day: bool = False
    hovers: int = 3  # over the ground, if it flies


_USUAL_HABITS = Habits()


class MobKinds(Table):
    livestock: Names
    risky_meat: Names
    woolly: Names
    archers: Names
    exploding: Names
    climbing: Names
    fluttering: Names
    swimming: Names
    amphibious: Names
    flying: Names
    hovering: Names
    swooping: Names
    burning: Names
    fireproof: Names
    teleporting: Names
    splitting: Mapping[str, tuple[int, ...]]
    neutral: Names
    appeased_by: Mapping[str, Names]
    too_strong: Names
    chest_sitters: Names
    never_attacked: Names
    hunted: Names
    dye_colours: Names
    wool_colours: Mapping[str, float]
    habits: Mapping[str, Habits]

    def habits_of(self, kind: str) -> Habits:
        return self.habits.get(kind, _USUAL_HABITS)


class ShieldFacts(Table):
    item: str
    delay: int
    wears_from: int


class BowFacts(Table):
    draw: int
    pause: Mapping[str, int]
    range: int
    speed: float
    damage: tuple[int, ...]  # the least and the most
    magic: bool = False
    volley: int = 1
    volley_gap: int = 6


class ArcheryFacts(Table):
    bow: str
    arrow: str
    draw: int
    speed: float
    range: int
    damage: tuple[int, ...]


class FuseFacts(Table):
    ticks: int
    lit_within: int
    damped_beyond: int
    blast: int


class Gear(Table):
    item: str
    worth_from: int
    count: int = 1
    against: Names = ()
    makeshift: str | None = None
    goes_with: str | None = None


class CombatFacts(Table):
    shield: ShieldFacts
    bow: BowFacts
    archery: ArcheryFacts
    fuse: FuseFacts
    parried_from: int
    scale: Mapping[str, float]
    usual_risk: int
    death_risk: int
    hiding_from: int
    cooking_from: int
    risks: Mapping[str, int]
    gear: tuple[Gear, ...]
    shots: Mapping[str, BowFacts]

    def shot_of(self, archer: str) -> BowFacts:
        return self.shots.get(archer, self.bow)


class Hours(Table):
    dusk_to_dawn: Ticks
    bedtime: Ticks
    unsafe: Ticks
    night: Ticks
    dark: Ticks
    random_ticks: float


class SeamFacts(Table):
    low: int
    high: int
    gap: int
    vein: int


class LootPool(Table):
    rolls: tuple[int, ...]
    entries: Mapping[str, tuple[int, ...]]


class StructureFacts(Table):
    dimension: str
    spacing: int
    weight: int
    not_in: Names = ()
    sure_sign: str
    landmarks: Names
    made_of: Names
    furnished_with: Names = ()
    gathered: Names
    spawner: str
    loot: Mapping[str, tuple[LootPool, ...]]


class DimensionFacts(Table):
    sea_level: int
    sea: str = "water"
    heights: range = range(-64, 320)
    roof: int | None = None
    also_natural: Names = ()
    going: Mapping[str, float] = MappingProxyType({})
    water_boils: bool = False
    beds_explode: bool = False
    rock: str
    mined_for: str
    common: Names
    landmarks: Names
    shallow: Names
    depths: Mapping[str, int]
    seams: Mapping[str, SeamFacts]
