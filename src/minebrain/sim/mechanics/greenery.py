"""Leaves decay, grass spreads and wild plants grow, at the pace of vanilla's random ticks."""

from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from minebrain.rules.knowledge import BLOCKS, FARMING, HOURS, LANDSCAPE
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.sim.terrain.caves import touching
from minebrain.world import Pos, SectionKey
from minebrain.world.blocks import ids_of
from minebrain.world.cuboid import Cuboid

_REACH = 6  # leaves live so many steps from a log
_MARGIN = 2 * _REACH + 1
_SETTLING = 200  # ticks for which cuts are gathered, so that a tree is looked at once and not for every log
_GRASS, _DIRT = FARMING.soils
_SEEDERS = list(product((-1, 0, 1), (-1, 0, 1, 2, 3), (-1, 0, 1)))  # where grass may spread from
_GROWTH = LANDSCAPE.growth
_TIPS = {stalk.stem: name for name, stalk in LANDSCAPE.stalks.items() if stalk.stem}
_TRIES = 4  # cells that grass tries at each random tick


class LeafDecay:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid = level, level.grid
        self._dice = level.dice("leaves")
        self._changed: dict[SectionKey, list[Pos]] = {}
        self._doomed: set[Pos] = set()
        self._wood = ids_of(level.rules, level.rules.block_members("#logs"))
        self._leaves = ids_of(level.rules, level.rules.block_members("#leaves"))

    def notice(self, at: Pos, name: str) -> None:
        """A block of that name has come or gone."""
        if self._level.rules.blocks[name].id in self._wood:
            if not self._changed:
                self._level.clock.after(_SETTLING, self._look)
            self._changed.setdefault((at.x >> 4, at.y >> 4, at.z >> 4), []).append(at)

    def _look(self) -> None:
        changed, self._changed = self._changed, {}
        for cells in changed.values():
            self._look_about(cells)

    def _look_about(self, changed: list[Pos]) -> None:
        """The leaves that these cells may have fed lie within reach of them, and so do the logs that feed those."""
        about = Cuboid.about(changed)
        low, high = about.low.offset(*[-_MARGIN] * 3), about.high.offset(*[_MARGIN] * 3)
        leaves = self._grid.box(low, high, self._leaves)
        starts = np.zeros_like(leaves)
        for x, y, z in changed:
            starts[y - low.y, z - low.z, x - low.x] = True
        if not (touched := _reached(starts, leaves)).any():
            return
        fed = _reached(self._grid.box(low, high, self._wood), leaves)
        for (y, z, x), is_fed in zip(np.argwhere(touched).tolist(), fed[touched].tolist(), strict=True):
            cell = low.offset(x, y, z)
            if is_fed:
                self._doomed.discard(cell)
            elif cell not in self._doomed:
                self._doomed.add(cell)
                ticks = self._dice.expovariate(HOURS.random_ticks)
                self._level.clock.after(int(ticks) + 1, partial(self._decay, cell))

    def _decay(self, cell: Pos) -> None:
        if cell in self._doomed and self._grid.state(*cell).get("persistent") == "false":
            self._level.break_block(cell)
        self._doomed.discard(cell)


def _reached(starts: NDArray[np.bool_], leaves: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The leaves that are within reach of the starts, by way of leaves."""
    through = np.zeros(leaves.shape, bool)
    through[:-1, :-1, :-1] = leaves[:-1, :-1, :-1]  # so that no step leads from the end of a row into the next
    for _ in range(_REACH):
        starts = touching(starts).reshape(leaves.shape) & through
    return starts


class GrassSpread:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid = level, level.grid
        self._dice = level.dice("grass")
        self._booked: set[Pos] = set()

    def tend(self, at: Pos) -> None:
        """A changed cell may be bare dirt, or have laid some bare."""
        self._book(at.offset(y=-1) if not self._grid.block(*at).solid else at)

    def _book(self, at: Pos) -> None:
        if self._grid.block(*at).name == _DIRT and at not in self._booked:
            self._booked.add(at)
            self._level.clock.after(int(self._dice.expovariate(HOURS.random_ticks)) + 1, partial(self._random_tick, at))

    def _random_tick(self, at: Pos) -> None:
        self._booked.remove(at)
        grid, (x, y, z) = self._grid, at
        above = grid.block_state(x, y + 1, z)
        if grid.block(*at).name != _DIRT or above.block.solid or above.fluid or not grid.sees_sky(x, y, z):
            return
        seeders = sum(grid.block(x + dx, y + dy, z + dz).name == _GRASS for dx, dy, dz in _SEEDERS)
        if self._level.clock.night or self._dice.random() >= seeders * _TRIES / len(_SEEDERS):
            if seeders:
                self._book(at)
            return
        grid.put(at, _GRASS)
        for dx, dy, dz in product((-1, 0, 1), repeat=3):
            if not grid.block(x + dx, y + dy + 1, z + dz).solid:
                self._book(at.offset(dx, dy, dz))


class WildGrowth:
    """Cactus, bamboo and kelp grow taller, and berries and cocoa ripen, once they have been planted, cut or picked."""

    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid = level, level.grid
        self._dice = level.dice("growth")
        self._booked: set[Pos] = set()

    def tend(self, at: Pos) -> None:
        name = self._grid.block(*at).name
        if name not in _GROWTH and name not in _TIPS:
            name = self._grid.block(*(at := at.offset(y=-1))).name
            if name in _TIPS:  # what is left of kelp gets a new tip
                self._grid.put(at, name := _TIPS[name])
        if name in _GROWTH and at not in self._booked and self._next(at, name):
            self._booked.add(at)
            ticks = self._dice.gammavariate(_GROWTH[name].ticks, 1 / HOURS.random_ticks)
            self._level.clock.after(int(ticks) + 1, partial(self._grow, at, name))

    def _next(self, at: Pos, name: str) -> tuple[Pos, dict[str, str]] | None:
        """The cell that its growth changes, and the state there."""
        grid, (x, y, z) = self._grid, at
        if name in FARMING.fruits:
            state = grid.state(*at)
            return None if FARMING.fruits[name].is_ripe(state) else (at, {**state, "age": str(int(state["age"]) + 1)})
        parts = (name, LANDSCAPE.stalks[name].stem)
        tall = all(grid.block(x, y - down, z).name in parts for down in range(_GROWTH[name].height))
        room = ("water",) if name in BLOCKS.watery else BLOCKS.airs
        return None if tall or grid.block(x, y + 1, z).name not in room else (at.offset(y=1), {})

    def _grow(self, at: Pos, name: str) -> None:
        self._booked.remove(at)
        if self._grid.block(*at).name != name:
            self.tend(at)
        elif step := self._next(at, name):
            if name in _TIPS.values():
                self._grid.put(at, LANDSCAPE.stalks[name].stem)
            self._level.set_block(step[0], name, step[1])
