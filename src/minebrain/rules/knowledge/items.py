"""The shape of items.toml."""

from collections.abc import Mapping
from functools import cached_property

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Names, Table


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
