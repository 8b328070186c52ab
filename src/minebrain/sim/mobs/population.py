"""Herds come with the land, monsters with the dark, and both are put away when every bot is far off."""

import math
from functools import lru_cache
from itertools import product, repeat

from minebrain.rules.knowledge import FARMING, SPAWNS
from minebrain.sim.furnishing import furnish
from minebrain.sim.level import Level
from minebrain.sim.mobs.bees import Apiary
from minebrain.sim.mobs.creature import ACTIVE_RANGE, Creature
from minebrain.sim.mobs.kinds import behaviour_of
from minebrain.sim.mobs.livestock import Livestock
from minebrain.sim.mobs.spawner_blocks import SpawnerBlocks
from minebrain.sim.mobs.spawning import Spawner
from minebrain.sim.terrain import REGION, region_gap_squared
from minebrain.world import SIGHT, Pos

_CENSUS, _BECKON = 50, 10  # ticks
_FEEDS = {item for items in FARMING.feeds.values() for item in items}
_GONE = 56
_DESPAWN_CHANCE = _CENSUS / 1_400  # beyond the active range


@lru_cache(maxsize=16)
def _regions_in_sight(eighth_x: int, eighth_z: int) -> list[tuple[int, int]]:
    """From a place that is known to within eight blocks."""
    at = Pos(eighth_x * 8 + 4, 0, eighth_z * 8 + 4)
    across, along = (range((middle - SIGHT) // REGION, (middle + SIGHT) // REGION + 1) for middle in (at.x, at.z))
    return [(x, z) for x, z in product(across, along) if region_gap_squared(at, x, z) < SIGHT**2]


class Population:
    def __init__(self, level: Level, *, spawning: bool) -> None:
        self._level = level
        self._facts = SPAWNS.get(level.dimension)
        self._spawner = Spawner(level) if spawning and self._facts else None
        self._cages = SpawnerBlocks(level)
        self._dice = level.dice("despawning")
        self._loaded: list[tuple[int, int]] = []
        self._unloaded: dict[tuple[int, int], list[Creature]] = {}  # has every region that was ever loaded
        self._wild: list[Creature] = []
        self._apiary = Apiary(level)
        self._census()

    def load(self) -> None:
        """Bring in the animals of the regions in sight, and put away those of the others."""
        level = self._level
        regions = [region for bot in level.bots for region in _regions_in_sight(bot.cell.x >> 3, bot.cell.z >> 3)]
        if regions == self._loaded:
            return
        self._loaded = regions
        for region in regions:
            if region not in self._unloaded:
                furnish(level, *region)
                self._cages.load(*region)
                for animal in level.grid.terrain.animals(*region):
                    behaviour_of(level.rules, animal.kind).of(level, animal)
            for creature in self._unloaded.get(region, ()):
                creature.appear()
            self._unloaded[region] = []
            level.farming.wake(region)
        for creature in list(level.creatures.values()):
            if (region := (creature.cell.x // REGION, creature.cell.z // REGION)) not in regions:
                creature.vanish()
                if creature not in self._wild:
                    self._unloaded.setdefault(region, []).append(creature)

    def all(self) -> list[Creature]:
        """Those that have been put away too."""
        return [*self._level.creatures.values(), *(mob for mobs in self._unloaded.values() for mob in mobs)]

    def _census(self) -> None:
        level, facts = self._level, self._facts
        level.clock.after(_CENSUS, self._census)
        self.load()
        places = [bot.position for bot in level.bots]
        level.grid.forget_far_from(places, SIGHT // 16 + 2)
        for place in places:
            for creature in level.creatures.values():
                if not creature.awake and math.dist(creature.position, place) <= ACTIVE_RANGE:
                    creature.wake()
        if any(bot.inventory.held in _FEEDS for bot in level.bots):
            for ticks in range(1, _CENSUS, _BECKON):
                level.clock.after(ticks, self._beckon)
        for monster in self._wild:
            distance = min(map(math.dist, places, repeat(monster.position)), default=math.inf)
            is_gone = distance > _GONE and (distance > SIGHT or not (facts and facts.is_in_cave_pools(monster.kind)))
            if is_gone or (distance > ACTIVE_RANGE and self._dice.random() < _DESPAWN_CHANCE):
                monster.vanish()
        self._wild = [monster for monster in self._wild if monster.present] + self._cages.turn(_CENSUS)
        if self._spawner:
            for bot in level.bots:
                self._wild += self._spawner.about(bot, self._wild)

    def _beckon(self) -> None:
        for bot, creature in product(self._level.bots, self._level.creatures.values()):
            if isinstance(creature, Livestock):
                creature.notice(bot)
