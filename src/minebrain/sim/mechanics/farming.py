"""Crops, stems, cane and saplings grow, and farmland wets and dries, at the pace of vanilla's random ticks."""

import math
from functools import partial
from itertools import product

from minebrain.rules.knowledge import BLOCKS, FARMING, HOURS
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.sim.terrain import REGION
from minebrain.world import AHEAD, Pos
from minebrain.world.collision import SOFT_LANDING

_CROPS = FARMING.crops_by_block
_GROWING = {FARMING.farmland, FARMING.cane, *FARMING.sown, *FARMING.trees}
_LEFT_BEHIND = 512  # blocks from every bot, beyond which nothing grows
# Where water keeps farmland moist. The nearest come first, since they are the likeliest.
_REACH = range(-FARMING.water_reach, FARMING.water_reach + 1)
_WATERED = sorted(product(_REACH, (0, 1), _REACH), key=lambda step: (step[1], math.hypot(*step)))
_CANE_AGES, _CANE_HEIGHT = 16, 3
_SAPLING_ODDS, _SAPLING_FED = 1 / 7, 0.45  # of a stage: at a random tick, and from bone meal


def _is_slow(name: str) -> bool:
    return name in _CROPS and _CROPS[name].slow


class Farming:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid = level, level.grid
        self._dice = level.dice("farming")
        self._tended: set[Pos] = set()
        self._dormant: dict[tuple[int, int], list[Pos]] = {}  # by region

    def wake(self, region: tuple[int, int]) -> None:
        """It has come into sight."""
        for at in self._dormant.pop(region, ()):
            self.tend(at)

    def tend(self, at: Pos) -> None:
        """Book the next random tick of a cell, if it holds farmland or a plant that can grow."""
        if (name := self._grid.block(*at).name) not in _GROWING:
            return
        if name in FARMING.stems and name not in FARMING.ripe_ages:
            # A tick later, so that a scene may set the stem before its fruit.
            self._level.clock.after(1, partial(self._detach, at, FARMING.stems[name]))
        if at in self._tended or (name == FARMING.cane and not self._cane_can_grow(at)):
            return
        self._tended.add(at)
        # Cane only counts its random ticks, so the last of them is booked at once.
        ticks = sum(
            self._dice.expovariate(HOURS.random_ticks) for _ in range(_CANE_AGES if name == FARMING.cane else 1)
        )
        self._level.clock.after(int(ticks) + 1, partial(self._random_tick, at))

    def fertilise(self, at: Pos) -> bool:
        """Bone meal. False if nothing there can grow."""
        name = self._grid.block(*at).name
        if name in FARMING.trees:
            if self._dice.random() < _SAPLING_FED:
                self._shoot(at, name)
            return True
        stages = self._dice.randint(2, 5) // (3 if _is_slow(name) else 1)
        return name in FARMING.ripe_ages and self._grow(at, name, stages)

    def trample(self, at: Pos, fall: float) -> None:
        """A player has landed on the cell."""
        if self._grid.block(*at).name == FARMING.farmland and self._dice.random() < fall - SOFT_LANDING:
            self._level.set_block(at, FARMING.soils[-1])

    def _random_tick(self, at: Pos) -> None:
        self._tended.remove(at)
        if min((math.dist(at, bot.cell) for bot in self._level.bots), default=0) > _LEFT_BEHIND:
            self._dormant.setdefault((at.x // REGION, at.z // REGION), []).append(at)
            return
        name = self._grid.block(*at).name
        if name == FARMING.farmland:
            self._soak(at)
        elif name in FARMING.ripe_ages and self._dice.random() < self._odds(at, name):
            if not self._grow(at, name, 1) and name in FARMING.stems:
                self._bear(at, FARMING.stems[name])
        elif name == FARMING.cane and self._cane_can_grow(at):
            self._level.set_block(at.offset(y=1), name)
        elif name in FARMING.trees and self._dice.random() < _SAPLING_ODDS and self._is_bright(at):
            self._shoot(at, name)
        self.tend(at)

    def _cane_can_grow(self, at: Pos) -> bool:
        grid, (x, y, z) = self._grid, at
        tall = all(grid.block(x, y - down, z).name == FARMING.cane for down in range(_CANE_HEIGHT))
        return not tall and grid.block(x, y + 1, z).name in BLOCKS.airs

    def _bear(self, stem: Pos, fruit: str) -> None:
        facing, step = self._dice.choice(list(AHEAD.items()))
        at = stem.offset(*step)
        ground = self._grid.block(*at.offset(y=-1)).name
        if self._grid.block(*at).name in BLOCKS.airs and ground in (*BLOCKS.support.dirts, FARMING.farmland):
            self._level.set_block(at, fruit)
            self._grid.put(stem, FARMING.gourds[fruit].attached, {"facing": facing})
            if ground == FARMING.farmland:
                self._level.set_block(at.offset(y=-1), FARMING.soils[-1])

    def _detach(self, stem: Pos, fruit: str) -> None:
        """If the fruit is gone."""
        gourd, grid = FARMING.gourds[fruit], self._grid
        if grid.block(*stem).name == gourd.attached:
            step = next(step for facing, step in AHEAD.items() if facing == grid.state(*stem)["facing"])
            if grid.block(*stem.offset(*step)).name != fruit:
                grid.put(stem, gourd.stem, {"age": str(gourd.ripe)})

    def _is_bright(self, at: Pos) -> bool:
        """Unlike a crop, a sapling does not count the night sky."""
        return (not self._level.clock.night and self._grid.sees_sky(*at)) or self._grid.lamplit(at)

    def _shoot(self, at: Pos, sapling: str) -> None:
        """Every wood grows in the shape of a small oak."""
        grid, log = self._grid, FARMING.trees[sapling]
        if grid.state(*at)["stage"] == "0":
            grid.put(at, sapling, {"stage": "1"})
            return
        height = self._dice.randint(4, 6)
        room = (grid.block(*at.offset(*step)) for step in product((-1, 0, 1), range(1, height + 2), (-1, 0, 1)))
        if not all(block.replaceable or block.name.endswith("_leaves") for block in room):
            return
        for x, y, z in product(range(-2, 3), range(height - 3, height + 1), range(-2, 3)):
            in_crown = abs(x) + abs(z) < 4 if y < height - 1 else abs(x) + abs(z) < 2
            if in_crown and grid.block(*(cell := at.offset(x, y, z))).name in BLOCKS.airs:
                grid.put(cell, log.replace("_log", "_leaves"), {"distance": str(max(abs(x) + abs(z), 1))})
        for y in range(height):
            self._level.set_block(at.offset(y=y), log)

    def _grow(self, at: Pos, name: str, stages: int) -> bool:
        age, ripe = int(self._grid.state(*at)["age"]), FARMING.ripe_ages[name]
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
        return (2 / 3 if _is_slow(name) else 1) / (int(25 / speed) + 1)

    def _soak(self, at: Pos) -> None:
        grid, (x, y, z) = self._grid, at
        was = int(grid.state(*at)["moisture"])
        moisture = 7 if any(grid.block(x + dx, y + dy, z + dz).name == "water" for dx, dy, dz in _WATERED) else was - 1
        if moisture == was:
            return
        if moisture >= 0:
            grid.put(at, FARMING.farmland, {"moisture": str(moisture)})
        elif grid.block(x, y + 1, z).name not in FARMING.sown:
            self._level.set_block(at, "dirt")
