"""The shape of combat.toml."""

from collections.abc import Mapping

from minebrain.rules.knowledge.table import Names, Table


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
