"""A way of getting an item, in the only terms that the solver knows: what it needs, yields and costs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from minebrain.rules import Dimension, Drop, Options, Recipe, Rules
from minebrain.rules.knowledge import STATIONS


@dataclass(slots=True, kw_only=True)
class Needs:
    """What must be at hand for one go."""

    items: Mapping[str | Options, int] = field(default_factory=dict)  # used up: a name, a "#tag" or any of several
    tool: str | None = None  # a kind, such as "axe", or an item that wears; each go takes one use
    tier: int = 0  # of the tool, at least
    enchantment: str | None = None  # that the tool must have
    station: str | None = None  # the block that it is done at
    fuel_ticks: int = 0
    place: str | None = None  # the block or mob that the bot goes to
    dimension: Dimension = "overworld"
    sighting: str | None = None  # what must be near already, since the bot cannot search for it
    starter: str | None = None  # an item of which one must be held, and is still there afterwards
    stored: bool = False  # the item itself, in a chest

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        table = STATIONS.crafting if recipe.needs_table else None
        return cls(items={part.options: part.count for part in recipe.ingredients}, station=table)

    def options(self, rules: Rules) -> Iterator[tuple[Options, int]]:
        """Each entry of `items`, with all the items that will do for it."""
        for name, count in self.items.items():
            yield (rules.members(name) or (name,) if isinstance(name, str) else name), count

    def met_by(self, rules: Rules, held: Mapping[str, int]) -> bool:
        """Whether the items for one go are there."""
        return all(sum(held.get(item, 0) for item in options) >= count for options, count in self.options(rules))


@dataclass(slots=True, kw_only=True)
class Way:
    needs: Needs = field(default_factory=Needs)
    yields: int = 1  # what can be counted on from one lot of `needs.items`
    mean: float | None = None  # from one go, where that is by chance
    cost: float = 1  # roughly the seconds of one go, once the bot is there
    obstacle: str = ""  # why the bot cannot go this way; a refusal quotes it
    wasteful: bool = False  # it destroys gear, so it is taken only where nothing may be gathered

    def __post_init__(self) -> None:
        if self.yields < 1 or self.cost < 0 or (self.mean is not None and self.mean <= 0):
            raise ValueError("a Way's yields and mean must be above 0, and its cost 0 or more")

    @classmethod
    def dropping(cls, item: str, drops: Iterable[Drop], needs: Needs, cost: float) -> Self:
        """The way to one of a block's or mob's drops. Drops by chance are gathered to the exact number."""
        own = [drop for drop in drops if drop.item == item]
        mean = sum(drop.mean for drop in own) - sum(drop.chance for drop in drops if drop.replaces == item)
        certain = all(drop.chance == 1 and drop.least == drop.most for drop in own)
        return cls(needs=needs, yields=max(1, int(mean)) if certain else 1, mean=mean, cost=cost)


class Deal(NamedTuple):
    """A villager's offer."""

    item: str
    amount: int
    price: tuple[tuple[str, int], ...]


class WaySource(ABC):
    """All that the solver sees of a mechanic."""

    kind: ClassVar[str]  # of its steps; the solver only copies it
    crafting_only: ClassVar[bool] = False  # it is allowed in a situation of that name
    goes_first: ClassVar[bool] = False  # among jobs that are otherwise equal

    @abstractmethod
    def ways(self, rules: Rules, item: str) -> Iterable[Way]:
        """Its ways to the item, the best first. They are asked for once and kept, so they must not change."""

    def given(self, rules: Rules, stock: Collection[str], near: Collection[str]) -> "WaySource":
        """Itself, as it is for a bot that holds, has stored or has set up `stock`. Equal answers share their ways."""
        return self

    def offered(self, deals: tuple[Deal, ...]) -> "WaySource":
        """Itself, as it is for a bot that has seen these offers."""
        return self
