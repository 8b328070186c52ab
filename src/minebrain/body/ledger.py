"""The running count of what the bot has really done. Only confirmed effects are entered, and trackers read them."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True, slots=True)
class Ledger:
    crafted: Counter[str] = field(default_factory=Counter)  # by item: made on a grid or in a furnace
    used_for: Counter[str] = field(default_factory=Counter)  # by "ingredient>product", fuel included
    spent: Counter[str] = field(default_factory=Counter)  # by item: crafted with, burnt, placed, eaten, stored, given
    recovered: Counter[str] = field(default_factory=Counter)  # by item: the bot's own blocks, taken up again
    kills: Counter[str] = field(default_factory=Counter)  # by mob
    delivered: Counter[str] = field(default_factory=Counter)  # by "item>player", once the player has picked it up
    deeds: Counter[str] = field(default_factory=Counter)  # "slept", "waited" (seconds), "put>coal" and the like

    def enter_craft(self, product: str, count: int, uses: dict[str, int]) -> None:
        self.crafted[product] += count
        self.spent.update(uses)
        self.used_for.update({f"{item}>{product}": used for item, used in uses.items()})

    def __sub__(self, other: "Ledger") -> "Ledger":
        return Ledger(*(getattr(self, page.name) - getattr(other, page.name) for page in fields(self)))

    def __add__(self, other: "Ledger") -> "Ledger":
        return Ledger(*(getattr(self, page.name) + getattr(other, page.name) for page in fields(self)))

    def to_json(self) -> dict[str, dict[str, int]]:
        return {page.name: dict(counts) for page in fields(self) if (counts := getattr(self, page.name))}

    @classmethod
    def from_json(cls, pages: dict[str, Any]) -> "Ledger":
        return cls(**{name: Counter(counts) for name, counts in pages.items()})
