"""A save: its version, its spawn, and its chunks as they are asked for."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from minebrain.errors import BadInput
from minebrain.nbt import MAX_UNPACKED_BYTES, if_damaged, read_tags, unzipped
from minebrain.rules import Rules, load_rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.saves.chunks import Chunk, Palette
from minebrain.saves.contents import Animal, animals
from minebrain.saves.layout import SaveFiles, find_layout
from minebrain.saves.regions import RESTORE, Column, Regions
from minebrain.text import one_line, read_bytes
from minebrain.world import Pos

# The data version with which each version of the rules begins.
DATA_VERSIONS = {
    "1.18": 2860, "1.19": 3105, "1.19.3": 3218, "1.19.4": 3337, "1.20": 3463, "1.20.2": 3578, "1.20.3": 3698,
    "1.20.5": 3837, "1.21": 3953, "1.21.2": 4080, "1.21.4": 4189, "1.21.5": 4325, "1.21.6": 4435, "1.21.9": 4554,
    "1.21.11": 4671, "26.1": 4786,
}  # fmt: skip
UPGRADE = "Open a copy in Minecraft 1.18 or later, with Edit, Optimize World; then use that."

_OLDEST = min(DATA_VERSIONS.values())
_KEPT_CHUNKS = 1024  # a few views' worth
_SAMPLED_REGIONS = 8
_NAME = re.compile(rb"minecraft:([a-z0-9_]+)")  # no tag that follows a string begins with a letter


class Save:
    """Raises BadInput for a folder that cannot be played in, and later for a chunk that turns out to be damaged."""

    def __init__(
        self,
        path: Path,
        on_unknown_block: Callable[[str], None] = lambda name: None,
        files: SaveFiles | None = None,
        rules: Rules | None = None,
    ) -> None:
        """It is the overworld, unless another dimension's `files` are given, with the overworld's `rules`."""
        self.path = path
        try:
            layout = files or find_layout(path)
            self.nether = None if files else layout.nether
            beyond = [Regions(self.nether.regions)] if self.nether else []
            self._regions, self._entities = Regions(layout.regions), Regions(layout.entities)
        except OSError as error:
            raise BadInput(f"Cannot read {error.filename or path}: {error.strerror}. Check it.") from None
        self._bytes = lru_cache(_KEPT_CHUNKS)(self._regions.read)
        self._names = lru_cache(_KEPT_CHUNKS)(self._find_names)
        self.spawn: Pos | None = None
        level = read_bytes(layout.level, MAX_UNPACKED_BYTES) if layout.level else b""
        number = self._read_level(layout.level, level) if layout.level else self._newest_chunk()
        self.rules = rules or load_rules([version for version, first in DATA_VERSIONS.items() if first <= number][-1])
        sizes = [sorted(regions.sizes.items()) for regions in (self._regions, self._entities, *beyond)]
        # The game writes the time into level.dat whenever it saves.
        self.fingerprint = hashlib.sha256(level + repr(sizes).encode()).hexdigest()[:16]
        self._palette = Palette(self.rules, on_unknown_block)
        self.parsed: set[Column] = set()  # at some time
        self.chunk = lru_cache(_KEPT_CHUNKS)(self._read_chunk)

    def columns_naming(self, names: Iterable[str], columns: Iterable[Column]) -> list[Column]:
        """Those that may hold one of the blocks. Searching a chunk's bytes costs a fraction of parsing them."""
        names = set(names)
        names |= {old for old, new in BLOCKS.placing.renamed.items() if new in names}
        strings = {name.encode() for name in names}
        return [column for column in columns if not strings.isdisjoint(self._names(*column))]

    def chunks_naming(self, names: Iterable[str], columns: Iterable[Column]) -> list[tuple[Column, Chunk]]:
        return [(column, chunk) for column in self.columns_naming(names, columns) if (chunk := self.chunk(*column))]

    def check(self, columns: Iterable[Column]) -> None:
        """Unpack these chunks now, which finds nearly all damage."""
        for column in columns:
            self._bytes(*column)

    def animals(self, x: int, z: int) -> list[Animal]:
        if (data := self._entities.read(x, z)) is None:
            return []
        with if_damaged(self._entities.damaged(x, z)):
            return list(animals(read_tags(data, self._entities.too_large(x, z)).get("Entities", ()), self.rules))

    def finished_columns(self) -> Iterator[Column]:
        """Those of the largest regions, from the middle of each one's chunks outwards."""
        for region in self._largest_regions():
            columns = self._regions.columns(region)
            finished = [column for column in columns if b"full" in (self._bytes(*column) or b"")]
            x, z = (sum(column[axis] for column in finished) / max(len(finished), 1) for axis in (0, 1))
            finished.sort(key=lambda column: ((column[0] - x) ** 2 + (column[1] - z) ** 2, column))
            yield from (column for column in finished if self.chunk(*column))

    def is_too_old(self, x: int, z: int) -> bool:
        return (tags := self._tags(x, z)) is not None and tags.get("DataVersion", 0) < _OLDEST

    def _largest_regions(self) -> list[tuple[int, int]]:
        sizes = self._regions.sizes
        return sorted(sizes, key=lambda region: (-sizes[region], region))[:_SAMPLED_REGIONS]

    def _find_names(self, x: int, z: int) -> frozenset[bytes]:
        return frozenset(_NAME.findall(self._bytes(x, z) or b""))

    def _tags(self, x: int, z: int) -> Any:
        with if_damaged(self._regions.damaged(x, z)):
            return None if (data := self._bytes(x, z)) is None else read_tags(data, self._regions.too_large(x, z))

    def _read_chunk(self, x: int, z: int) -> Chunk | None:
        """None unless the game has finished generating it, and has brought it up to 1.18."""
        self.parsed.add((x, z))
        with if_damaged(self._regions.damaged(x, z)):
            if (tags := self._tags(x, z)) is None or tags.get("DataVersion", 0) < _OLDEST:
                return None
            return Chunk(tags, self._palette) if tags["Status"].removeprefix("minecraft:") == "full" else None

    def _read_level(self, path: Path, data: bytes) -> int:
        """Take the spawn, and return the data version."""
        too_large = f"{path} holds more than the limit of {MAX_UNPACKED_BYTES:,} bytes. Use a copy without it."
        with if_damaged(f"{path} is damaged. Put level.dat_old in its place, if there is one. {RESTORE}"):
            level = read_tags(unzipped(data, too_large), too_large)["Data"]
            if (number := int(level.get("DataVersion", 0))) < _OLDEST:
                version = one_line(level.get("Version", {}).get("Name", "1.8 or before"), 40)
                raise BadInput(f"{self.path} is from Minecraft {version}, which is older than 1.18. {UPGRADE}")
            if "spawn" in level:  # from 1.21.9
                self.spawn = Pos(*map(int, level["spawn"]["pos"]))
            elif "SpawnX" in level:
                self.spawn = Pos(*(int(level[f"Spawn{axis}"]) for axis in "XYZ"))
        return number

    def _newest_chunk(self) -> int:
        """With no level.dat, the data version is that of the chunks last written."""
        numbers = []
        for x, z in (column for region in self._largest_regions() for column in self._regions.columns(region)[:1]):
            with if_damaged(self._regions.damaged(x, z)):
                numbers.append(int(self._tags(x, z).get("DataVersion", 0)))
        if not numbers:
            raise BadInput(f"{self.path} has no chunks: its region files are empty. Open it in Minecraft once.")
        if max(numbers) < _OLDEST:
            raise BadInput(f"{self.path} is from a Minecraft older than 1.18. {UPGRADE}")
        return max(numbers)
