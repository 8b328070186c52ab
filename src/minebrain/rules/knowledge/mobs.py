"""The shape of mobs.toml."""

from collections.abc import Mapping
from functools import cached_property

from minebrain.rules.knowledge.table import Names, Table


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

    @cached_property
    def flying_archers(self) -> frozenset[str]:
        return frozenset(self.flying).intersection(self.archers)

    def habits_of(self, kind: str) -> Habits:
        return self.habits.get(kind, _USUAL_HABITS)
