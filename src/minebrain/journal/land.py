"""The blocks that the bot saw, for pictures. They lie beside the journal, which is whole without them.

Each line of the file is a `Patch`: a section of the world whenever it was seen to differ, or the plan of a building.
"""

import base64
import binascii
import contextlib
import math
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError

from minebrain.journal.stored import Stored, Whole
from minebrain.rules import Rules
from minebrain.world import Pos, Section, SectionKey

LAND_FILE = "land.jsonl"
MAX_LAND_BYTES = 32_000_000  # from then on the land is no longer recorded
MAX_PATCH_BYTES = 1_000_000

Indices = NDArray[np.uint16]
_Coordinate = Annotated[int, Field(ge=-(2**25), le=2**25)]
_Side = Annotated[int, Field(ge=1, le=80)]
# What a picture shows of a state. Leaves' distances and the like would only make the file larger.
_SHOWN = ("facing", "half", "type", "open", "axis", "shape", "hinge", "part", "age", "layers")


class Patch(Stored):
    after: Whole  # so many events of the journal
    dimension: str = "overworld"
    low: tuple[_Coordinate, _Coordinate, _Coordinate]
    size: tuple[_Side, _Side, _Side] = (16, 16, 16)
    site: str | None = Field(None, max_length=100)  # the name of a planned building; with no palette, it is finished
    palette: list[Annotated[str, Field(max_length=200)]] = Field([], max_length=4096)  # "oak_stairs[facing=east]"
    cells: str = ""  # indices into the palette, deflated and in Base64; none if all are 0

    @property
    def key(self) -> SectionKey:
        return self.low[0] >> 4, self.low[1] >> 4, self.low[2] >> 4

    def indices(self) -> Indices:
        """Indexed [y, z, x]. Cells that cannot be read count as the palette's first."""
        width, height, length = self.size
        kind = np.dtype("<u2" if len(self.palette) > 256 else "u1")
        with contextlib.suppress(binascii.Error, zlib.error, ValueError):
            data = zlib.decompressobj().decompress(base64.b64decode(self.cells), math.prod(self.size) * kind.itemsize)
            cells = np.frombuffer(data, kind).reshape(height, length, width).astype(np.uint16)
            return np.where(cells < len(self.palette), cells, 0)
        return np.zeros((height, length, width), np.uint16)


class LandWriter:
    """`events` tells how long the journal is. A failure to write ends the recording, and not the run."""

    def __init__(self, directory: Path, events: Callable[[], int]) -> None:
        self._path, self._events = directory / LAND_FILE, events
        self._room = MAX_LAND_BYTES - (self._path.stat().st_size if self._path.is_file() else 0)
        self._checksums: dict[tuple[str, SectionKey], int] = {}
        self._sites: dict[Pos, str] = {}
        self._lines = [""] if self._path.is_file() else []  # a crash may have left the last line unfinished

    @property
    def is_full(self) -> bool:
        return self._room <= 0

    def section(self, dimension: str, key: SectionKey, cells: Section, rules: Rules) -> None:
        if self._checksums.get((dimension, key)) == (checksum := zlib.crc32(cells.data)):
            return
        self._checksums[dimension, key] = checksum
        self._add(dimension=dimension, **_section_fields(key, cells, rules, whole=False))

    def site(self, dimension: str, name: str, pieces: Mapping[Pos, str], finished: bool = False) -> None:
        if not pieces:
            return
        low, palette, cells = paletted(pieces)
        if finished:
            self._add(dimension=dimension, low=tuple(low), site=name)
            self._sites.pop(low, None)
        elif self._sites.get(low) != (packed := _packed(cells, palette)):
            self._sites[low], (height, length, width) = packed, cells.shape
            size = width, height, length
            self._add(dimension=dimension, low=tuple(low), size=size, site=name, palette=palette, cells=packed)
        self.flush()

    def flush(self) -> None:
        text, self._lines = "".join(f"{line}\n" for line in self._lines), []
        if text and not self.is_full:
            self._room -= len(text)
            try:
                with self._path.open("ab") as file:
                    file.write(text.encode())
            except OSError:
                self._room = 0

    def _add(self, **fields: object) -> None:
        with contextlib.suppress(ValidationError):  # beyond the world's border
            patch = Patch.model_validate({"after": self._events(), **fields})
            self._lines.append(patch.model_dump_json(exclude_defaults=True))


def read_patches(directory: Path, start: int = 0) -> Iterator[tuple[Patch | None, int]]:
    """Each whole line from that offset, with the offset of its end. A damaged one gives None."""
    with contextlib.suppress(OSError), (directory / LAND_FILE).open("rb") as file:
        file.seek(start)
        while start < 2 * MAX_LAND_BYTES and (line := file.readline(MAX_PATCH_BYTES)).endswith(b"\n"):
            start += len(line)
            try:
                yield Patch.model_validate_json(line.removeprefix(b"\xef\xbb\xbf")), start
            except ValidationError:
                yield None, start


def paletted(pieces: Mapping[Pos, str]) -> tuple[Pos, list[str], Indices]:
    """Their lowest corner, their kinds after air, and the box about them as indices of those."""
    palette = list(dict.fromkeys(["air", *pieces.values()]))
    index = {name: number for number, name in enumerate(palette)}
    places = np.array(list(pieces))
    x, y, z = (places - (low := places.min(axis=0))).T
    cells = np.zeros((y.max() + 1, z.max() + 1, x.max() + 1), np.uint16)
    cells[y, z, x] = [index[name] for name in pieces.values()]
    return Pos(*low.tolist()), palette, cells


def section_patch(key: SectionKey, cells: Section, rules: Rules) -> Patch:
    """With every property of each state."""
    return Patch.model_validate({"after": 0, **_section_fields(key, cells, rules, whole=True)})


def _section_fields(key: SectionKey, cells: Section, rules: Rules, whole: bool) -> dict[str, object]:
    states = np.flatnonzero(np.bincount(cells.ravel()))
    palette = [written_state(rules, state, whole) for state in states.tolist()]
    low = key[0] * 16, key[1] * 16, key[2] * 16
    return {"low": low, "palette": palette, "cells": _packed(states.searchsorted(cells), palette)}


@lru_cache(maxsize=4096)
def written_state(rules: Rules, number: int, whole: bool = False) -> str:
    """Unless `whole`, only what a picture shows of it."""
    state = rules.states.by_id[number]
    usual = rules.states.of(state.block).properties
    unusual = ((name, value) for name, value in state.properties.items() if value != usual[name])
    shown = ",".join(f"{name}={value}" for name, value in unusual if whole or name in _SHOWN)
    return f"{state.block.name}[{shown}]" if shown else state.block.name


def _packed(indices: NDArray[np.integer], palette: Sequence[str]) -> str:
    if len(palette) == 1:
        return ""
    return base64.b64encode(zlib.compress(indices.astype("<u2" if len(palette) > 256 else "u1").tobytes())).decode()
