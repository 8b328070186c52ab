"""Sponge and Litematica schematics, and the game's structure files. nbtlib reads their tags."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.building.blueprint import check_blocks, check_size
from minebrain.building.pieces import AIR, BLANKS
from minebrain.building.readers.blocks import Imported, State, imported
from minebrain.errors import BadInput
from minebrain.nbt import MAX_UNPACKED_BYTES, if_damaged, numbers, read_tags, unzipped
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Pos

MAX_CELLS = 1_000_000  # as selected, with the air about the building
MAX_REGIONS = 64
MAX_STATE_LENGTH = 1000  # characters of a block's name and properties; the game's longest has about 150
_TOO_LARGE = f"It unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes. Save a smaller part."

# The lowest corner, the palette, and indexes into it by [y, z, x].
Region = tuple[Pos, Mapping[int, State], NDArray[np.int64]]


def read_schematic(rules: Rules, data: bytes) -> Imported:
    with if_damaged("It is damaged, or is no schematic or structure file. Save it again."):
        if data.startswith(b"\x1f\x8b"):
            data = unzipped(data, _TOO_LARGE)
        if len(data) > MAX_UNPACKED_BYTES:
            raise BadInput(_TOO_LARGE)
        root = read_tags(data, "It holds too much besides blocks. Save it without entities.")
        if "Regions" in root:
            regions = list(_litematica(root))
        else:
            regions = [_structure(root) if "size" in root else _sponge(root.get("Schematic", root))]
        return imported(rules, _blocks(rules, regions))


def _structure(root: Any) -> Region:
    """Of several palettes, as a shipwreck has, the first is taken."""
    width, height, length = map(int, root["size"])
    _check_cells(width * height * length)
    palette = dict(enumerate(map(_entry, root["palette"] if "palette" in root else root["palettes"][0])))
    palette[-1] = AIR.block, ""
    indexes = np.full((height, length, width), -1, np.int64)
    for block in root["blocks"]:
        (x, y, z), index = map(int, block["pos"]), int(block["state"])
        if min(x, y, z, index) < 0:
            raise ValueError("outside the structure")
        if palette[index][0] in BLOCKS.placing.markers:
            palette[index := -len(palette) - 1] = _written(block.get("nbt", {}).get("final_state", AIR.block))
        indexes[y, z, x] = index
    return Pos(0, 0, 0), palette, indexes


def _sponge(root: Any) -> Region:
    if "Materials" in root:
        raise BadInput("It is an MCEdit schematic from before Minecraft 1.13. Save it again as .schem with WorldEdit.")
    if (version := int(root.get("Version", 1))) not in (1, 2, 3):
        raise BadInput(f"It is a Sponge schematic of version {version}. Save it as version 2 or 3.")
    shape = [int(root[side]) & 0xFFFF for side in ("Height", "Length", "Width")]
    _check_cells(shape[0] * shape[1] * shape[2])
    holder = root["Blocks"] if version == 3 else root
    palette = {int(index): _written(written) for written, index in holder["Palette"].items()}
    data = numbers(holder["Data" if version == 3 else "BlockData"]).astype(np.uint8)
    return Pos(0, 0, 0), palette, _varints(data[: 3 * MAX_CELLS]).reshape(shape)


def _written(text: str) -> State:
    name, _, properties = text.rstrip("]").partition("[")
    return _state(name, properties)


def _entry(entry: Any) -> State:
    return _state(entry["Name"], ",".join(map("=".join, entry.get("Properties", {}).items())))


def _state(name: str, properties: str) -> State:
    if len(name) + len(properties) > MAX_STATE_LENGTH:
        raise ValueError("no block is written at such length")
    name = name.removeprefix("minecraft:")
    return name, properties


def _varints(data: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Seven bits a byte, the lowest first. A number's last byte has its top bit clear."""
    ends = np.flatnonzero(data < 128)
    starts = np.concatenate(([0], ends[:-1] + 1))
    place = np.arange(len(data)) - np.repeat(starts, ends - starts + 1)
    return np.add.reduceat((data & 127).astype(np.int64) << 7 * place, starts)


def _litematica(root: Any) -> Iterator[Region]:
    if len(root["Regions"]) > MAX_REGIONS:
        raise BadInput(f"It has more than the limit of {MAX_REGIONS} regions. Join some.")
    cells = 0
    for region in root["Regions"].values():
        start, size = ([int(region[key][axis]) for axis in "xyz"] for key in ("Position", "Size"))
        width, height, length = map(abs, size)
        count = width * height * length
        _check_cells(cells := cells + count)
        palette = dict(enumerate(map(_entry, region["BlockStatePalette"])))
        # The indexes run on from one long into the next, the lowest bit first.
        bits = max((len(palette) - 1).bit_length(), 2)
        longs = numbers(region["BlockStates"])[: count * bits // 64 + 1].astype("<i8")
        stream = np.unpackbits(longs.view(np.uint8), bitorder="little")[: count * bits].reshape(count, bits)
        indexes = sum((stream[:, bit].astype(np.int64) << bit for bit in range(bits)), np.zeros(count, np.int64))
        # A negative size runs backwards from the position.
        corner = Pos(*(at + min(extent + 1, 0) for at, extent in zip(start, size, strict=True)))
        yield corner, palette, indexes.reshape(height, length, width)


def _check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise BadInput(f"It covers {count:,} cells, and the limit is {MAX_CELLS:,}. Save a smaller part.")


def _blocks(rules: Rules, regions: list[Region]) -> dict[Pos, State]:
    """The smallest box about the blocks, with air wherever it has none."""
    found: dict[Pos, State] = {}
    count = 0
    for corner, written, indexes in regions:
        states = {index: (rules.current_name(name), properties) for index, (name, properties) in written.items()}
        filled = np.argwhere(~np.isin(indexes, [index for index, state in states.items() if state[0] in BLANKS]))
        if len(filled):
            height, length, width = np.ptp(filled, axis=0) + 1
            check_size(int(width), int(height), int(length))
        check_blocks(count := count + len(filled))
        found |= {corner.offset(x, y, z): states[indexes.item(y, z, x)] for y, z, x in filled.tolist()}
    if not found:
        raise BadInput("It has no blocks. Add some.")
    low, high = (Pos(*map(end, zip(*found, strict=True))) for end in (min, max))
    width, height, length = (b - a + 1 for a, b in zip(low, high, strict=True))
    check_size(width, height, length)
    cells = {Pos(x, y, z): (AIR.block, "") for x in range(width) for y in range(height) for z in range(length)}
    return cells | {at.offset(-low.x, -low.y, -low.z): state for at, state in found.items()}
