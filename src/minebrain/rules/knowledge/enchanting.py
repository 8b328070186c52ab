"""The fields of enchanting.toml."""

from collections.abc import Mapping

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Table


class Enchantment(Table):
    weight: int
    levels: int
    least: tuple[int, ...]
    most: tuple[int, ...]
    anvil: int  # levels that an anvil asks for each of its own
    fits: str  # a kind of gear
    offered_for: str | None = None  # where a table gives it to less than it fits
    treasure: bool = False  # no table gives it
    traded: bool = True

    def powers(self, level: int) -> range:
        """The powers of a table's roll at which it may come at that level."""
        return range(self.least[0] + self.least[1] * (level - 1), self.most[0] + self.most[1] * (level - 1) + 1)


class GearMaterial(Table):
    tools: int = 0
    armor: int = 0
    mended_by: str | None = None


class FortuneBonus(Table):
    blocks: Pattern
    items: Pattern = Pattern(["*"])
    multiplies: bool = False
    adds: int = 0
    limit: int = 64
    tries: float = 0
    chances: tuple[float, ...] = ()


class SmeltingReward(Table):
    items: Pattern
    points: float


class ExperienceFacts(Table):
    animal: tuple[int, ...]
    monster: tuple[int, ...]
    breeding: tuple[int, ...]
    trade: tuple[int, ...]
    promotion: int
    fishing: tuple[int, ...]
    mobs: Mapping[str, int]
    blocks: Mapping[str, tuple[int, ...]]
    smelting: float
    smelted: tuple[SmeltingReward, ...]


class EnchantingFacts(Table):
    table: str
    shelf: str
    most_shelves: int
    reagent: str
    book: str
    enchanted_book: str
    grindstone: str
    anvils: tuple[str, ...]
    anvil_wear: float
    too_expensive: int
    mined_for_levels: tuple[str, ...]
    usual: tuple[str, ...]
    exclusive: tuple[tuple[str, ...], ...]
    enchantments: Mapping[str, Enchantment]
    gear: Mapping[str, Pattern]
    materials: Mapping[str, GearMaterial]
    others: Mapping[str, GearMaterial]
    fortune: tuple[FortuneBonus, ...]
    experience: ExperienceFacts
