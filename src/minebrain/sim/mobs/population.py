"""Herds come with the land, monsters with the dark, and both are put away when every bot is far off."""

import math
from functools import lru_cache
from itertools import product

from minebrain.rules.knowledge import BLOCKS, DIMENSIONS, FARMING
from minebrain.sim.furnishing import furnish
from minebrain.sim.level import Level
from minebrain.sim.mobs.creature import ACTIVE_RANGE, Creature
from minebrain.sim.mobs.livestock import Livestock, kind_of_animal
from minebrain.sim.mobs.monsters import MONSTERS, Monster
from minebrain.sim.player import Player
from minebrain.sim.terrain import MIN_Y, REGION, region_gap_squared
from minebrain.world import SIGHT, Pos, Vec, standing_in

_CENSUS, _BECKON = 50, 10  # ticks
_FEEDS = {item for items in FARMING.feeds.values() for item in items}
# Vanilla keeps 70 monsters within 128 blocks. These are the shares, in the open and in caves, that fall within 56.
_NEAREST, _FARTHEST, _GONE = 24, 48, 56
_IN_THE_OPEN, _IN_CAVES = 7, 4
_TRIES_IN_THE_OPEN = 4  # enough to keep up with a sprinting bot
_DESPAWN_CHANCE = _CENSUS / 1_400  # beyond the active range
_CAVE_DEPTH = 8  # daylight is taken to reach no farther under the ground than this


def summon(level: Level, kind: str, position: Vec, name: str | None = None, tamed: bool = False) -> Creature:
    hostile = level.rules.mobs[kind].hostile
    creature = MONSTERS.get(kind, Monster if hostile else kind_of_animal(kind))(level, kind, position, name, tamed)
    creature.wake(1 if hostile else None)
    return creature


@lru_cache(maxsize=16)
def _regions_in_sight(eighth_x: int, eighth_z: int) -> list[tuple[int, int]]:
    """From a place that is known to within eight blocks."""
    at = Pos(eighth_x * 8 + 4, 0, eighth_z * 8 + 4)
    across, along = (range((middle - SIGHT) // REGION, (middle + SIGHT) // REGION + 1) for middle in (at.x, at.z))
    return [(x, z) for x, z in product(across, along) if region_gap_squared(at, x, z) < SIGHT**2]


class Population:
    def __init__(self, level: Level, *, spawning: bool) -> None:
        self._level = level
        facts = DIMENSIONS.get(level.dimension)
        self._monsters = facts.monsters if spawning and facts else ()
        self._dice = level.dice("spawning")
        self._loaded: list[tuple[int, int]] = []
        self._unloaded: dict[tuple[int, int], list[Creature]] = {}  # has every region that was ever loaded
        self._wild: list[Creature] = []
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
                for animal in level.grid.terrain.animals(*region):
                    kind_of_animal(animal.kind).of(level, animal)
            for creature in self._unloaded.get(region, ()):
                creature.appear()
            self._unloaded[region] = []
        for creature in list(level.creatures.values()):
            if (region := (creature.cell.x // REGION, creature.cell.z // REGION)) not in regions:
                creature.vanish()
                if creature not in self._wild:
                    self._unloaded.setdefault(region, []).append(creature)

    def all(self) -> list[Creature]:
        """Those that have been put away too."""
        return [*self._level.creatures.values(), *(mob for mobs in self._unloaded.values() for mob in mobs)]

    def _census(self) -> None:
        level = self._level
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
            distance = min((math.dist(monster.position, place) for place in places), default=math.inf)
            if distance > _GONE or (distance > ACTIVE_RANGE and self._dice.random() < _DESPAWN_CHANCE):
                monster.vanish()
        self._wild = [monster for monster in self._wild if monster.present]
        if self._monsters and level.difficulty != "peaceful":
            for bot in level.bots:
                self._try_to_spawn(bot)

    def _beckon(self) -> None:
        for bot, creature in product(self._level.bots, self._level.creatures.values()):
            if isinstance(creature, Livestock):
                creature.notice(bot)

    def _try_to_spawn(self, bot: Player) -> None:
        level, grid, bots = self._level, self._level.grid, len(self._level.bots)
        deep = sum(mob.cell.y < grid.terrain.height(mob.cell.x, mob.cell.z) - _CAVE_DEPTH for mob in self._wild)
        for _ in range(_TRIES_IN_THE_OPEN if level.clock.dark else 0):
            if len(self._wild) - deep < _IN_THE_OPEN * bots:
                self._spawn(self._ground_about(bot).offset(y=1))
        if deep < _IN_CAVES * bots:
            x, ground, z = self._ground_about(bot)
            layer = max(min(bot.cell.y + self._dice.randint(-24, 16), ground - _CAVE_DEPTH), MIN_Y) >> 4
            y = grid.hollow_in(x, layer, z)
            if y is not None and y < ground - _CAVE_DEPTH and math.dist((x, y, z), bot.cell) <= _FARTHEST:
                self._spawn(Pos(x, grid.landing(x, y, z), z))

    def _ground_about(self, bot: Player) -> Pos:
        angle, away = self._dice.uniform(0, math.tau), self._dice.uniform(_NEAREST / 2, _FARTHEST)
        x, z = bot.cell.x + round(math.cos(angle) * away), bot.cell.z + round(math.sin(angle) * away)
        return Pos(x, self._level.grid.terrain.height(x, z), z)

    def _spawn(self, cell: Pos) -> None:
        level, grid, (x, y, z) = self._level, self._level.grid, cell
        distance = min(math.dist(player.position, standing_in(cell)) for player in level.players)
        if not _NEAREST <= distance <= _FARTHEST or grid.lamplit(cell):
            return
        floor, feet = grid.block(x, y - 1, z), grid.block(x, y, z)
        if not floor.full_cube or floor.name == "bedrock" or feet.name in BLOCKS.liquids or not grid.has_room(x, y, z):
            return
        self._wild.append(summon(level, self._dice.choice(self._monsters), standing_in(cell)))
