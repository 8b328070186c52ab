"""The shape of spoils.toml."""

from collections.abc import Container, Mapping

from minebrain.rules.knowledge.table import Table


class SmithingFacts(Table):
    table: str
    template: str
    addition: str
    base: str
    result: str

    def inputs(self, item: str, items: Container[str]) -> tuple[str, ...]:
        """In the order of the table's slots, in a version with these items. Empty if it is not smithed."""
        base = self.base + item.removeprefix(self.result)
        if not item.startswith(self.result) or item.endswith("_block") or base not in items:
            return ()
        return (*[self.template] * (self.template in items), base, self.addition)


class BarterGoods(Table):
    item: str
    weight: int
    least: int = 1
    most: int = 1
    potion: str | None = None
    enchantment: str | None = None


class BarteringFacts(Table):
    mob: str
    price: str
    ticks: int
    sought: tuple[str, ...]
    goods: tuple[BarterGoods, ...]

    def mean_of(self, item: str) -> float:
        """For one ingot."""
        own = sum(each.weight * (each.least + each.most) / 2 for each in self.goods if each.item == item)
        return own / sum(each.weight for each in self.goods)


class SpoilFacts(Table):
    smithing: SmithingFacts
    bartering: BarteringFacts
    looted: Mapping[str, tuple[str, ...]]
