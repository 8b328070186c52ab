"""The shape of blocks.toml."""

from collections.abc import Mapping
from functools import cached_property

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Names, Table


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
