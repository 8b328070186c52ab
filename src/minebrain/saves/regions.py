"""Region files: 32 by 32 chunks, each compressed by itself, behind a table of where they are."""

import re
import struct
from functools import lru_cache
from pathlib import Path

from minebrain.errors import BadInput
from minebrain.nbt import MAX_UNPACKED_BYTES, if_damaged, unzipped
from minebrain.text import read_bytes

MAX_REGIONS = 200_000
RESTORE = "Restore it from a backup. If Minecraft has the world open, close it first."

Column = tuple[int, int]  # a chunk's x and z

_SECTOR = 4096
_GZIP, _ZLIB, _PLAIN, _LZ4 = 1, 2, 3, 4
_EXTERNAL = 128  # added to the compression when a chunk is so large that it has a file of its own
_LZ4_BLOCK = struct.Struct("<8sBIII")  # lz4-java's: its name, the method, the sizes packed and whole, a checksum
_LZ4_PLAIN = 0x10


class Regions:
    """One folder of region files. A file is open only while it is read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sizes: dict[tuple[int, int], int] = {}
        for path in folder.glob("r.*.mca"):
            if match := re.fullmatch(r"r\.(-?\d{1,6})\.(-?\d{1,6})\.mca", path.name):
                self.sizes[int(match[1]), int(match[2])] = path.stat().st_size
            if len(self.sizes) > MAX_REGIONS:
                raise BadInput(f"{folder} has over {MAX_REGIONS:,} regions. Use a copy with those about the start.")
        self._table = lru_cache(maxsize=64)(self._read_table)

    def columns(self, region: tuple[int, int]) -> list[Column]:
        """A region's chunks, the last written first."""
        table = self._table(region)
        indexes = sorted((index for index in range(1024) if table[index]), key=lambda index: -table[1024 + index])
        return [(region[0] * 32 + index % 32, region[1] * 32 + index // 32) for index in indexes]

    def read(self, x: int, z: int) -> bytes | None:
        """A chunk's tags, not yet parsed. None if it was never saved."""
        region = x >> 5, z >> 5
        if not (entry := self._table(region)[(z & 31) * 32 + (x & 31)]):
            return None
        with if_damaged(self.damaged(x, z)):
            stored = self._bytes(region, (entry >> 8) * _SECTOR, (entry & 255) * _SECTOR)
            length, compression = int.from_bytes(stored[:4]), stored[4]
            if entry >> 8 < 2 or not 0 < length <= len(stored) - 4:
                raise ValueError("outside the file")
            data = stored[5 : 4 + length]
            if compression & _EXTERNAL:
                data = read_bytes(self.folder / f"c.{x}.{z}.mcc", MAX_UNPACKED_BYTES)
            return _unpacked(data, compression & ~_EXTERNAL, self.too_large(x, z))

    def damaged(self, x: int, z: int) -> str:
        return f"{self._name(x, z)} is damaged. {RESTORE}"

    def too_large(self, x: int, z: int) -> str:
        limit = f"{MAX_UNPACKED_BYTES:,} bytes or about 200,000 tags"
        return f"{self._name(x, z)} holds more than the limit of {limit}. Start farther from it."

    def _name(self, x: int, z: int) -> str:
        return f"The chunk at x={x * 16}, z={z * 16} in {self._path((x >> 5, z >> 5))}"

    def _path(self, region: tuple[int, int]) -> Path:
        return self.folder / f"r.{region[0]}.{region[1]}.mca"

    def _read_table(self, region: tuple[int, int]) -> tuple[int, ...]:
        """Where each chunk is, and then when each was written. The game leaves some files empty."""
        if not self.sizes.get(region):
            return (0,) * 2048
        if len(header := self._bytes(region, 0, 2 * _SECTOR)) < 2 * _SECTOR:
            raise BadInput(f"{self._path(region)} is damaged: it is cut short. {RESTORE}")
        return struct.unpack(">2048I", header)

    def _bytes(self, region: tuple[int, int], start: int, count: int) -> bytes:
        try:
            with self._path(region).open("rb") as file:
                file.seek(start)
                return file.read(count)
        except OSError as error:
            raise BadInput(f"Cannot read {self._path(region)}: {error.strerror}. Check it.") from None


def _unpacked(data: bytes, compression: int, too_large: str) -> bytes:
    if compression in (_GZIP, _ZLIB):
        return unzipped(data, too_large)
    if compression == _LZ4:
        return _from_lz4(data, too_large)
    if compression != _PLAIN:
        raise ValueError("an unknown compression")
    return data


def _from_lz4(data: bytes, too_large: str) -> bytes:
    try:
        from lz4.block import LZ4BlockError, decompress
    except ImportError:
        raise BadInput('This save is compressed with LZ4. Run: pip install "minebrain[lz4]"') from None
    whole, at = bytearray(), 0
    try:
        while at < len(data):
            _, method, packed, size, _ = _LZ4_BLOCK.unpack_from(data, at)
            if len(whole) + size > MAX_UNPACKED_BYTES:
                raise BadInput(too_large)
            at += _LZ4_BLOCK.size + packed
            block = data[at - packed : at]
            whole += block if method & _LZ4_PLAIN else decompress(block, size)
    except (struct.error, LZ4BlockError) as error:
        raise ValueError(error) from None
    return bytes(whole)
