"""Crops grow, and farmland wets and dries, at the pace of vanilla's random ticks."""

from functools import partial
from itertools import product

from minebrain.rules.knowledge import FARMING
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.world import Pos
from minebrain.world.collision import SOFT_LANDING

_CROPS = FARMING.crops_by_block
_RANDOM_TICKS = 3 / 4096  # a block's chance each tick


class Farming:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid = level, level.grid
        self._dice = level.dice("farming")
        self._tended: set[Pos] = set()

    def tend(self, at: Pos) -> None:
        """Book the next random tick of a cell, if it holds a crop or farmland."""
        name = self._grid.block(*at).name
        if (name == FARMING.farmland or name in _CROPS) and at not in self._tended:
            self._tended.add(at)
            self._level.clock.after(int(self._dice.expovariate(_RANDOM_TICKS)) + 1, partial(self._random_tick, at))

    def fertilise(self, at: Pos) -> bool:
        """Bone meal. False if nothing there can grow."""
        name = self._grid.block(*at).name
        return name in _CROPS and self._grow(at, name, self._dice.randint(2, 5) // (3 if _CROPS[name].slow else 1))

    def trample(self, at: Pos, fall: float) -> None:
        """A player has landed on the cell."""
        if self._grid.block(*at).name == FARMING.farmland and self._dice.random() < fall - SOFT_LANDING:
            self._level.set_block(at, FARMING.soils[-1])

    def _random_tick(self, at: Pos) -> None:
        self._tended.remove(at)
        name = self._grid.block(*at).name
        if name == FARMING.farmland:
            self._soak(at)
        elif name in _CROPS and self._dice.random() < self._odds(at, name):
            self._grow(at, name, 1)
        self.tend(at)

    def _grow(self, at: Pos, name: str, stages: int) -> bool:
        age, ripe = int(self._grid.state(*at)["age"]), _CROPS[name].ripe
        self._grid.put(at, name, {"age": str(min(age + stages, ripe))})
        return age < ripe

    def _odds(self, at: Pos, name: str) -> float:
        grid, (x, y, z) = self._grid, at
        if not (grid.sees_sky(x, y, z) or grid.lamplit(at)):
            return 0
        speed, like = 1.0, set()
        for dx, dz in product((-1, 0, 1), repeat=2):
            if grid.block(x + dx, y - 1, z + dz).name == FARMING.farmland:
                speed += (1 if grid.state(x + dx, y - 1, z + dz)["moisture"] == "0" else 3) / (4 if dx or dz else 1)
            if grid.block(x + dx, y, z + dz).name == name:
                like.add((abs(dx), abs(dz)))
        if (1, 1) in like or {(1, 0), (0, 1)} <= like:  # crops not in rows grow at half the speed
            speed /= 2
        return (2 / 3 if _CROPS[name].slow else 1) / (int(25 / speed) + 1)

    def _soak(self, at: Pos) -> None:
        grid, (x, y, z) = self._grid, at
        around = product(range(x - 4, x + 5), (y, y + 1), range(z - 4, z + 5))
        moisture = (
            7 if any(grid.block(*cell).name == "water" for cell in around) else int(grid.state(*at)["moisture"]) - 1
        )
        if moisture >= 0:
            grid.put(at, FARMING.farmland, {"moisture": str(moisture)})
        elif grid.block(x, y + 1, z).name not in _CROPS:
            self._level.set_block(at, "dirt")
