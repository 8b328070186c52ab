"""Minecraft's binary tags, read by nbtlib within limits."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.errors import BadInput

MAX_UNPACKED_BYTES = 16_000_000
MAX_READS = 1_000_000  # a few for each tag

_FAULTS = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, zlib.error)


class _Exact(io.BytesIO):
    """A damaged length could keep nbtlib busy for hours: it reads zeros past the end, and end tags from nothing."""

    reads = 0
    too_many = ""
    _last = b""

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > MAX_READS:
            raise BadInput(self.too_many)
        if len(data := super().read(size)) != size:
            raise ValueError("cut short")
        if self._last == b"\0" and size == 4 and int.from_bytes(data, signed=True) > 0:
            raise ValueError("a list of end tags")
        self._last = data
        return data


def unzipped(data: bytes, too_large: str) -> bytes:
    """From gzip or zlib."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    data = stream.decompress(data, MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise BadInput(too_large)
    if not stream.eof:
        raise ValueError("cut short")
    return data


def read_tags(data: bytes, too_many: str) -> Any:
    import nbtlib

    stream = _Exact(data)
    stream.too_many = too_many
    return nbtlib.File.parse(stream)


def numbers(tag: Any) -> NDArray[Any]:
    """Any other tag could cost NumPy gigabytes: it pads every string of a list to the longest."""
    if not isinstance(tag, np.ndarray):
        raise ValueError("no array")
    return np.asarray(tag)


@contextmanager
def if_damaged(complaint: str) -> Iterator[None]:
    """Whatever goes wrong in reading tags that are not as expected becomes this complaint."""
    try:
        yield
    except BadInput:
        raise
    except _FAULTS:
        raise BadInput(complaint) from None
