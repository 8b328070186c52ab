"""Recording the land about the bot, for the page and for pictures. It only reads, and keeps to a share of the time."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from minebrain.body import Body
from minebrain.journal import Journal
from minebrain.journal.land import LandWriter
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import ConnectionLost, Section, SectionKey

RANGE = 4  # chunks
NEAR = 20  # blocks, within which changes are looked for
TICKS_APART = {True: 20, False: 60}  # by whether the world runs in real time
SHARE = 0.08  # of the time on the clock
LONGEST_LOOK = 0.03  # seconds, so that reflexes are not kept waiting
LAST_LOOK = 0.5
MAX_SECTIONS = 8  # in a column
_ABOUT = sorted(
    (each for each in product(range(-RANGE, RANGE + 1), repeat=2) if each[0] ** 2 + each[1] ** 2 <= RANGE**2 + RANGE),
    key=lambda each: each[0] ** 2 + each[1] ** 2,
)


class Mapper:
    def __init__(self, body: Body, land: LandWriter, journal: Journal) -> None:
        self._body, self._land, self._journal = body, land, journal
        self._began, self._spent, self._looked = time.perf_counter(), -LONGEST_LOOK, -TICKS_APART[False]
        self._mapped: set[tuple[str, int, int]] = set()
        self._surface = body.seen.cell.y >> 4  # the section at which the last column's sky began
        ground = (each for each in body.rules.blocks.values() if each.full_cube and each.name not in BLOCKS.see_through)
        self._is_ground = np.frombuffer(body.rules.states.mask(ground), bool)

    def now_and_then(self) -> None:
        body = self._body
        if body.seen.tick - self._looked >= TICKS_APART[body.world.realtime]:
            self._looked = body.seen.tick
            if (allowed := SHARE * (time.perf_counter() - self._began) - self._spent) > 0:
                self._look(min(allowed, LONGEST_LOOK) if body.world.realtime else allowed)

    def finish(self) -> None:
        with suppress(ConnectionLost):
            self._look(LAST_LOOK)

    def _look(self, seconds: float) -> None:
        if self._land.is_full or self._journal.quiet:
            return
        began, seen = time.perf_counter(), self._body.seen
        (x, y, z), dimension = seen.cell, seen.dimension
        spans = (x - NEAR, x + NEAR), (y - 5, y + 12), (z - NEAR, z + NEAR)
        for at_x, at_y, at_z in product(*(range(low >> 4, (high >> 4) + 1) for low, high in spans)):
            self._record(dimension, (at_x, at_y, at_z))
        for chunk in (((x >> 4) + dx, (z >> 4) + dz) for dx, dz in _ABOUT):
            if (dimension, *chunk) not in self._mapped:
                if time.perf_counter() - began > seconds:
                    break
                if list(self._column(dimension, *chunk)):
                    self._mapped.add((dimension, *chunk))
        self._land.flush()
        self._spent += time.perf_counter() - began

    def _column(self, dimension: str, x: int, z: int) -> Iterator[Section]:
        """From the sky down to the ground. The Nether has a roof, so there it is the bot's own level."""
        if dimension == "the_nether":
            level = self._body.seen.cell.y >> 4
            yield from (
                cells for y in range(level - 2, level + 2) if (cells := self._record(dimension, (x, y, z))) is not None
            )
            return
        top, blocks = self._surface, self._body.blocks
        while (cells := blocks.section((x, top, z))) is not None and cells.any() and top <= blocks.max_y >> 4:
            top += 1
        while (cells := blocks.section((x, top - 1, z))) is not None and not cells.any():
            top -= 1
        if cells is None:
            return
        self._surface, covered = top, np.zeros((16, 16), bool)
        for y in range(top, top - MAX_SECTIONS, -1):
            if covered.all() or (cells := self._record(dimension, (x, y, z))) is None:
                break
            covered |= self._is_ground[cells].any(axis=0)
            yield cells

    def _record(self, dimension: str, key: SectionKey) -> Section | None:
        if (cells := self._body.blocks.section(key)) is not None:
            self._land.section(dimension, key, cells, self._body.rules)
        return cells
