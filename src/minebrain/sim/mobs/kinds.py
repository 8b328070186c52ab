"""Which behaviour each kind of mob has. It follows from the lists in `rules/knowledge/mobs.toml`."""

from functools import lru_cache

from minebrain.rules import Rules
from minebrain.rules.knowledge import FARMING, HIVES, MOBS, TRADING
from minebrain.sim.level import Level
from minebrain.sim.mobs.bees import Bee
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.mobs.livestock import Livestock
from minebrain.sim.mobs.monsters import Archer, Creeper, Monster, Spider
from minebrain.sim.mobs.nether import Blaze, Ghast, Hoglin, Piglin, WitherSkeleton
from minebrain.sim.mobs.oddities import Enderman, Phantom, Slime
from minebrain.sim.mobs.villager import Villager
from minebrain.world import Vec

# The first that names a mob has it.
BEHAVIOURS: list[tuple[tuple[str, ...], type[Creature]]] = [
    ((TRADING.villager,), Villager),
    (("blaze",), Blaze),
    (("ghast",), Ghast),
    (("hoglin",), Hoglin),
    (("wither_skeleton",), WitherSkeleton),
    (tuple(MOBS.appeased_by), Piglin),
    (MOBS.teleporting, Enderman),
    (tuple(MOBS.splitting), Slime),
    (MOBS.swooping, Phantom),
    (MOBS.exploding, Creeper),
    (MOBS.archers, Archer),
    (MOBS.climbing, Spider),
    ((HIVES.bee,), Bee),
    (MOBS.neutral, Monster),
    (tuple(FARMING.feeds), Livestock),
]


@lru_cache(maxsize=256)
def behaviour_of(rules: Rules, kind: str) -> type[Creature]:
    plain = Monster if rules.mobs[kind].hostile else Creature
    return next((behaviour for kinds, behaviour in BEHAVIOURS if kind in kinds), plain)


def summon(level: Level, kind: str, position: Vec, name: str | None = None, tamed: bool = False) -> Creature:
    creature = behaviour_of(level.rules, kind)(level, kind, position, name, tamed)
    creature.wake(1 if creature.hostile else None)
    return creature
