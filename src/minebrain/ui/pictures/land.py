"""A run's blocks at any of its events: what the bot saw, with what it placed and broke in between."""

from bisect import bisect_right, insort
from collections import defaultdict
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minebrain.journal import Event
from minebrain.journal.fields import Box, Cell, as_cell, as_text
from minebrain.journal.land import Patch, read_patches
from minebrain.ui.pictures.palette import AIR, UNSEEN, BlockPalette, Grid

TILE = 64  # blocks: the side of a piece of the map
HEIGHTS = range(-128, 512)

Key = tuple[str, int, int, int]  # a dimension and a section
_after = attrgetter("after")


class BlockChange(NamedTuple):
    after: int  # its event
    cell: Cell  # in the section's grid
    was: int
    became: int


class RecordedLand:
    def __init__(self, directory: Path) -> None:
        self.palette = BlockPalette()
        self.read = 0  # bytes of its file
        self._directory = directory
        self._patches: defaultdict[Key, list[Patch]] = defaultdict(list)
        self._changes: defaultdict[Key, list[BlockChange]] = defaultdict(list)
        self._layers: defaultdict[tuple[str, int, int], set[int]] = defaultdict(set)  # by chunk
        self._tile_changes: defaultdict[tuple[str, int, int], list[int]] = defaultdict(list)
        self._sites: list[Patch] = []

    def catch_up(self) -> None:
        for patch, end in read_patches(self._directory, self.read):
            self.read = end
            if patch and patch.site is not None:
                self._sites.append(patch)
            elif patch and patch.palette and patch.size == (16, 16, 16) and patch.low[1] in HEIGHTS:
                patches = self._patches[key := _key(patch.dimension, patch.low)]
                self._note(key, patch.after if patches else 0)
                insort(patches, patch, key=_after)

    def apply(self, event: Event, number: int, dimension: str) -> None:
        if event["type"] in ("block_placed", "block_broken") and (at := as_cell(event.get("at"))) and at[1] in HEIGHTS:
            block, (x, y, z) = self.palette.number(as_text(event.get("block"))), at
            was, became = (AIR, block) if event["type"] == "block_placed" else (block, AIR)
            self._changes[key := _key(dimension, at)].append(BlockChange(number, (y & 15, z & 15, x & 15), was, became))
            self._note(key, number)

    def tiles(self, dimension: str, at: int) -> list[tuple[int, int, int]]:
        """Each piece of the map, with a number that differs whenever its picture may."""
        changes = self._tile_changes.items()
        return [(x, z, bisect_right(events, at)) for (within, x, z), events in changes if within == dimension]

    def layers(self, dimension: str, chunk_x: int, chunk_z: int) -> set[int]:
        return self._layers.get((dimension, chunk_x, chunk_z), set())

    def blocks(self, dimension: str, box: Box, at: int) -> Grid:
        low, high = (np.array(corner)[[1, 2, 0]] for corner in box)
        grid = np.full(high - low + 1, UNSEEN, np.uint16)
        for y, z, x in product(
            *(range(a >> 4, (b >> 4) + 1) for a, b in zip(low.tolist(), high.tolist(), strict=True))
        ):
            if y in self.layers(dimension, x, z):
                paste(grid, self._section((dimension, x, y, z), at), np.array((y, z, x)) * 16 - low)
        return grid

    def sites(self, dimension: str, at: int) -> list[Patch]:
        """The plans of the buildings that are under way."""
        latest = {site.low: site for site in self._sites if site.after <= at and site.dimension == dimension}
        return [site for site in latest.values() if site.palette]

    def cells_of(self, patch: Patch) -> Grid:
        return self.palette.numbers(patch.palette)[patch.indices()]

    def _note(self, key: Key, event: int) -> None:
        dimension, x, y, z = key
        self._layers[dimension, x, z].add(y)
        insort(self._tile_changes[dimension, x * 16 // TILE, z * 16 // TILE], event)

    def _section(self, key: Key, at: int) -> Grid:
        """One that was first recorded later on is shown too, less what the bot did to it in the meantime."""
        patches, changes = self._patches.get(key), self._changes.get(key, [])
        patch = patches[max(bisect_right(patches, at, key=_after) - 1, 0)] if patches else None
        cells = self.cells_of(patch) if patch else np.full((16, 16, 16), UNSEEN, np.uint16)
        seen, now = (bisect_right(changes, event, key=_after) for event in (patch.after if patch else 0, at))
        for change in changes[seen:now]:
            cells[change.cell] = change.became
        for change in reversed(changes[now:seen]):
            cells[change.cell] = change.was
        return cells


def paste(grid: NDArray[Any], part: NDArray[Any], corner: NDArray[np.integer]) -> None:
    """As much of the part as lies within the grid."""
    start, stop = np.maximum(corner, 0), np.minimum(corner + part.shape, grid.shape)
    if (start < stop).all():
        grid[tuple(map(slice, start, stop))] = part[tuple(map(slice, start - corner, stop - corner))]


def _key(dimension: str, at: Cell) -> Key:
    return dimension, at[0] >> 4, at[1] >> 4, at[2] >> 4
