"""Leaves decay, grass spreads and wild plants grow, at the pace of vanilla's random ticks."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import product

from minebrain.rules.knowledge import BLOCKS, FARMING, HOURS, LANDSCAPE
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.world import FACES, Pos

Cell = tuple[int, int, int]

_REACH = 6  # leaves live so many steps from a log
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
        self._changed: list[Pos] = []
        self._doomed: set[Cell] = set()
        self._wood = frozenset(level.rules.block_members("#logs"))
        self._leaves = frozenset(level.rules.block_members("#leaves"))

    def notice(self, at: Pos, name: str) -> None:
        """A block of that name has come or gone."""
        if name in self._wood:
            if not self._changed:
                self._level.clock.after(_SETTLING, self._look)
            self._changed.append(at)

    def _look(self) -> None:
        changed, self._changed = self._changed, []
        name_at = cache(lambda cell: self._grid.block(*cell).name)
        leaves_by = cache(lambda cell: [side for side in _sides(cell) if name_at(side) in self._leaves])
        touched = _within(_REACH, changed, leaves_by)
        about = touched | _within(_REACH - 1, touched, leaves_by)
        fed = [cell for cell in about if any(name_at(side) in self._wood for side in _sides(cell))]
        alive = {*fed, *_within(_REACH - 1, fed, lambda cell: [side for side in leaves_by(cell) if side in about])}
        self._doomed -= alive
        for cell in touched:
            if cell not in alive and cell not in self._doomed:
                self._doomed.add(cell)
                ticks = self._dice.expovariate(HOURS.random_ticks)
                self._level.clock.after(int(ticks) + 1, partial(self._decay, cell))

    def _decay(self, cell: Cell) -> None:
        if cell in self._doomed and self._grid.state(*cell).get("persistent") == "false":
            self._level.break_block(Pos(*cell))
        self._doomed.discard(cell)


def _within(steps: int, starts: Iterable[Cell], onwards: Callable[[Cell], list[Cell]]) -> dict[Cell, None]:
    """The cells that so many steps lead to, in the order in which they are reached."""
    reached: dict[Cell, None] = {}
    for _ in range(steps):
        starts = dict.fromkeys([side for cell in starts for side in onwards(cell) if side not in reached])
        reached |= starts
    return reached


def _sides(cell: Cell) -> list[Cell]:
    x, y, z = cell
    return [(x + dx, y + dy, z + dz) for dx, dy, dz in FACES]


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
