"""Small saves, written as the game's file format describes them."""

import gzip
import io
import struct
import zlib
from collections import defaultdict
from itertools import product

import nbtlib
import numpy as np
from nbtlib import Byte, Compound, Double, Int, IntArray, List, LongArray, String

V1_17, V1_18, V1_20_2, V1_21_4, V26_1 = 2730, 2865, 3578, 4189, 4786
MEADOW = ["bedrock", *["stone"] * 4, "dirt", "dirt", "grass_block"]  # from y=-64, so feet are at -56
SUPERFLAT = ["bedrock", "dirt", "dirt", "grass_block"]


def tag(value):
    if isinstance(value, nbtlib.Base):
        return value
    if isinstance(value, dict):
        return Compound({key: tag(each) for key, each in value.items()})
    if isinstance(value, list):
        return List([tag(each) for each in value])
    return {str: String, int: Int, float: Double, bool: Byte}[type(value)](value)


def encoded(tags):
    file = io.BytesIO()
    nbtlib.File(tag(tags)).write(file)
    return file.getvalue()


def _paletted(cells, entry, least_bits):
    palette = {cell: index for index, cell in enumerate(dict.fromkeys(cells))}
    tags = {"palette": [entry(cell) for cell in palette]}
    if len(palette) > 1:
        bits = max(least_bits, (len(palette) - 1).bit_length())
        groups = (cells[start : start + 64 // bits] for start in range(0, len(cells), 64 // bits))
        longs = [sum(palette[cell] << bits * place for place, cell in enumerate(group)) for group in groups]
        tags["data"] = LongArray(np.array(longs, np.uint64).astype(np.int64))
    return tags


def _state(written):
    name, _, properties = written.rstrip("]").partition("[")
    entry = {"Name": name if ":" in name else f"minecraft:{name}"}
    return entry | ({"Properties": dict(pair.split("=") for pair in properties.split(","))} if properties else {})


def _lz4(data):
    import lz4.block

    packed = lz4.block.compress(data, store_size=False)
    header = struct.Struct("<8sBIII")
    return header.pack(b"LZ4Block", 0x26, len(packed), len(data), 0) + packed + header.pack(b"LZ4Block", 0x16, 0, 0, 0)


class SaveWriter:
    """Level land of so many chunks about 0, 0. Change its fields, and then `write` it."""

    def __init__(self, layers=MEADOW, radius=1, version=V1_21_4):
        self.layers, self.version = layers, version
        self.columns = list(product(range(-radius, radius + 1), repeat=2))
        self.feet = len(layers) - 64
        self.spawn = (8, self.feet, 8)
        self.blocks = {}  # by cell, such as "oak_log[axis=x]"
        self.biomes = {}  # by cell, for its cube of four
        self.block_entities, self.entities = [], []
        self.chunk_tags = {}  # by column, in place of the usual
        self.compression = 2

    def tree(self, x, z, kind="oak"):
        self.blocks |= {(x, self.feet + up, z): f"{kind}_log" for up in range(5)}
        self.blocks |= {(x + dx, self.feet + 5, z + dz): f"{kind}_leaves" for dx, dz in product((-1, 0, 1), repeat=2)}

    def container(self, at, block, stacks):
        self.blocks[at] = block
        self.block_entities.append({"id": f"minecraft:{block}", **dict(zip("xyz", at, strict=True)), "Items": stacks})

    def mob(self, kind, x, z, **tags):
        self.entities.append({"id": f"minecraft:{kind}", "Pos": [x + 0.5, float(self.feet), z + 0.5], **tags})

    def write(self, folder, dimension="", level=True):
        self._write_regions(folder / dimension / "region", {column: self._chunk(*column) for column in self.columns})
        herds = defaultdict(list)
        for entity in self.entities:
            herds[entity["Pos"][0] // 16, entity["Pos"][2] // 16].append(entity)
        entities = {(int(x), int(z)): {"Entities": herd} for (x, z), herd in herds.items()}
        self._write_regions(folder / dimension / "entities", entities)
        if level:
            spawn = dict(zip(("SpawnX", "SpawnY", "SpawnZ"), self.spawn, strict=True))
            if self.version >= V26_1:
                spawn = {"spawn": {"pos": IntArray(self.spawn), "dimension": "minecraft:overworld"}}
            data = {"DataVersion": self.version, "Version": {"Name": "1.17.1" if self.version == V1_17 else "?"}}
            (folder / "level.dat").write_bytes(gzip.compress(encoded({"Data": data | spawn})))
        return folder

    def _chunk(self, x, z):
        def here(cells):
            return {at: value for at, value in cells.items() if (at[0] >> 4, at[2] >> 4) == (x, z)}

        blocks, sections = here(self.blocks), []
        for layer in sorted({-4, *(y >> 4 for _, y, _ in blocks)}):
            levels = [*self.layers, *["air"] * 16][:16] if layer == -4 else ["air"] * 16
            cells, biomes = [name for name in levels for _ in range(256)], ["plains"] * 64
            for (bx, by, bz), state in blocks.items():
                if by >> 4 == layer:
                    cells[(by & 15) * 256 + (bz & 15) * 16 + (bx & 15)] = state
            for (bx, by, bz), biome in here(self.biomes).items():
                if by >> 4 == layer:
                    biomes[(by & 15) // 4 * 16 + (bz & 15) // 4 * 4 + (bx & 15) // 4] = biome
            states, biomes = _paletted(cells, _state, 4), _paletted(biomes, "minecraft:{}".format, 1)
            sections.append({"Y": Byte(layer), "block_states": states, "biomes": biomes})
        return {
            "DataVersion": self.version,
            "Status": "full" if self.version < V1_20_2 else "minecraft:full",
            "sections": [{"Y": Byte(-5)}, *sections],
            "block_entities": [each for each in self.block_entities if (each["x"] >> 4, each["z"] >> 4) == (x, z)],
        } | self.chunk_tags.get((x, z), {})

    def _write_regions(self, folder, chunks):
        folder.mkdir(parents=True, exist_ok=True)
        files = defaultdict(lambda: bytearray(8192))
        for (x, z), tags in chunks.items():
            data = {1: gzip.compress, 2: zlib.compress, 3: bytes, 4: _lz4}[self.compression & 127](encoded(tags))
            if self.compression & 128:
                (folder / f"c.{x}.{z}.mcc").write_bytes(data)
                data = b""
            file, stored = files[x >> 5, z >> 5], struct.pack(">IB", len(data) + 1, self.compression) + data
            sectors = -(-len(stored) // 4096)
            struct.pack_into(">I", file, 4 * (z % 32 * 32 + x % 32), len(file) // 4096 << 8 | sectors)
            file += stored.ljust(sectors * 4096, b"\0")
        for (x, z), file in files.items():
            (folder / f"r.{x}.{z}.mca").write_bytes(file)
