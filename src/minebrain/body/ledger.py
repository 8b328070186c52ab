"""The running count of what the bot has really done. Only confirmed effects are entered, and trackers read them."""

from collections import Counter
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any


@dataclass(frozen=True, slots=True)
class Ledger:
    crafted: Counter[str] = field(default_factory=Counter)  # by item: made on a grid or in a furnace
    used_for: Counter[str] = field(default_factory=Counter)  # by "ingredient>product", fuel included
    spent: Counter[str] = field(default_factory=Counter)  # by item: crafted with, burnt, built with, stored, given
    recovered: Counter[str] = field(default_factory=Counter)  # by item: the bot's own blocks, taken up again
    kills: Counter[str] = field(default_factory=Counter)  # by mob
    delivered: Counter[str] = field(default_factory=Counter)  # by "item>player", once the player has picked it up
    deeds: Counter[str] = field(default_factory=Counter)  # "slept", "waited" (seconds), "put>coal" and the like
    broken: Counter[str] = field(default_factory=Counter)  # by block

    def enter_craft(self, product: str, count: int, uses: dict[str, int]) -> None:
        self.crafted[product] += count
        self.spent.update(uses)
        self.used_for.update({f"{item}>{product}": used for item, used in uses.items()})

    def __sub__(self, other: "Ledger") -> "Ledger":
        return Ledger.from_json(self.since(other))

    def since(self, before: "Ledger") -> dict[str, dict[str, int]]:
        """What has been entered since, by page."""
        pages = zip(_PAGES, _OPEN(self), _OPEN(before), strict=True)
        return {
            page: {name: more for name, count in now.items() if (more := count - then.get(name, 0)) > 0}
            for page, now, then in pages
            if now
        }

    def __add__(self, other: "Ledger") -> "Ledger":
        return Ledger(*(getattr(self, page) + getattr(other, page) for page in _PAGES))

    def to_json(self) -> dict[str, dict[str, int]]:
        return {page: dict(counts) for page in _PAGES if (counts := getattr(self, page))}

    @classmethod
    def from_json(cls, pages: dict[str, Any]) -> "Ledger":
        return cls(**{name: Counter(counts) for name, counts in pages.items()})


def delivery(item: str, player: str) -> str:
    """The key in `Ledger.delivered`."""
    return f"{item}>{player.casefold()}"


_PAGES = tuple(page.name for page in fields(Ledger))
_OPEN = attrgetter(*_PAGES)
