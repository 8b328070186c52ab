"""The shape of farming.toml."""

from collections.abc import Mapping
from functools import cached_property

from minebrain.rules.knowledge.pattern import Pattern
from minebrain.rules.knowledge.table import Names, Table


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
    water_reach: int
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
