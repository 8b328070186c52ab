"""Copper oxidises at the pace of vanilla's random ticks, and coral dies out of water."""

import math
from functools import partial
from itertools import product

from minebrain.rules.knowledge import HOURS, REWORKING
from minebrain.rules.reworking import dried, patina
from minebrain.sim.mechanics import support
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.world import SIGHT, Pos

_COPPER = REWORKING.copper
_SPAN = range(-_COPPER.apart, _COPPER.apart + 1)
_NEARBY = [step for step in product(_SPAN, repeat=3) if 0 < sum(map(abs, step)) <= _COPPER.apart]


def transform(level: MechanicHost, at: Pos, name: str) -> None:
    """Make another block of it, in the same state. Both halves of a door change together."""
    grid = level.grid
    for cell in filter(None, (at, support.other_half(grid, at))):
        known = level.rules.states.of(level.rules.blocks[name]).properties
        level.set_block(cell, name, {key: value for key, value in grid.state(*cell).items() if key in known})


class Weathering:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid, self._rules = level, level.grid, level.rules
        self._dice = level.dice("weathering")
        self._booked: set[Pos] = set()

    def tend(self, at: Pos) -> None:
        """Book what time does to a block that has been put there."""
        name = self._grid.block(*at).name
        if dried(self._rules, name):
            self._level.clock.after(self._dice.choice(REWORKING.coral.ticks), partial(self._dry, at))
        elif name in patina(self._rules, name)[:-1] and at not in self._booked:
            self._booked.add(at)
            ticks = self._dice.expovariate(HOURS.random_ticks * _COPPER.odds)
            self._level.clock.after(int(ticks) + 1, partial(self._oxidise, at))

    def _dry(self, at: Pos) -> None:
        is_wet = any(self._grid.block_state(*cell).fluid == "water" for cell in (at, *at.neighbours()))
        if not is_wet and (dead := dried(self._rules, self._grid.block(*at).name)):
            transform(self._level, at, dead)

    def _oxidise(self, at: Pos) -> None:
        self._booked.remove(at)
        name = self._grid.block(*at).name
        stages = patina(self._rules, name)
        is_ticked = any(math.dist(player.cell[::2], at[::2]) <= SIGHT for player in self._level.players)
        if name in stages[:-1] and is_ticked and self._grid.state(*at).get("half") != "upper":
            stage = stages.index(name)
            if self._dice.random() < self._odds(at, stage):
                transform(self._level, at, stages[stage + 1])
        self.tend(at)

    def _odds(self, at: Pos, stage: int) -> float:
        """Fresher copper nearby stops it, that of its own stage slows it, and older copper makes up for that."""
        names = (self._grid.block(*at.offset(*step)).name for step in _NEARBY)
        others = [stages.index(name) for name in names if (stages := patina(self._rules, name))]
        if any(other < stage for other in others):
            return 0
        older = sum(other > stage for other in others)
        return ((older + 1) / (len(others) + 1)) ** 2 * (1 if stage else _COPPER.fresh_odds)
