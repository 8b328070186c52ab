"""The cages in structures, from which monsters come while a player is near."""

import math
from functools import partial

from minebrain.rules.knowledge import BLOCKS, STRUCTURES
from minebrain.sim.level import Level
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.mobs.kinds import summon
from minebrain.world import Pos, standing_in

_RANGE, _SPREAD = 16, 4
_DELAY = (200, 800)
_TRIES, _CROWD = 4, 6


class SpawnerBlocks:
    def __init__(self, level: Level) -> None:
        self._level, self._dice = level, level.dice("spawners")
        self._waits: dict[Pos, int] = {}  # the ticks that each has yet to turn for

    def load(self, region_x: int, region_z: int) -> None:
        if any(facts.dimension == self._level.dimension for facts in STRUCTURES.values()):
            self._waits |= dict.fromkeys(self._level.grid.terrain.built([BLOCKS.spawner], region_x, region_z), 0)

    def turn(self, ticks: int) -> list[Creature]:
        """Let time pass for those with a bot in range, and give what comes of them."""
        level, new = self._level, []
        for at in dict.fromkeys([*self._waits, *level.grid.spawners]) if level.difficulty != "peaceful" else ():
            if any(math.dist(bot.cell, at) <= _RANGE for bot in level.bots) and (kind := self._kind_in(at)):
                self._waits[at] = self._waits.get(at, 0) - ticks
                if self._waits[at] <= 0 and (wave := self._wave(at, kind)):
                    self._waits[at] = self._dice.randint(*_DELAY)
                    new += wave
        return new

    def _kind_in(self, at: Pos) -> str | None:
        """By the structure that it stands in."""
        grid = self._level.grid
        about = {grid.block(*at.offset(x, y, 0)).name for x in (-2, 0, 2) for y in (-2, -1, 1)}
        kinds = (facts.spawner for facts in STRUCTURES.values() if not about.isdisjoint(facts.made_of))
        return next(kinds, None) if grid.block(*at).name == BLOCKS.spawner else None

    def _wave(self, at: Pos, kind: str) -> list[Creature]:
        level, dice, wave = self._level, self._dice, []
        others = (mob.cell for mob in level.creatures.values() if mob.kind == kind)
        crowd = sum(max(map(abs, cell.offset(-at.x, -at.y, -at.z))) <= _SPREAD for cell in others)
        aside = partial(dice.triangular, -_SPREAD, _SPREAD)
        for _ in range(min(_TRIES, _CROWD - crowd)):
            cell = at.offset(round(aside()), dice.randint(-1, 1), round(aside()))
            if level.grid.has_room(*cell):
                wave.append(summon(level, kind, standing_in(cell)))
        return wave
