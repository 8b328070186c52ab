"""One finished chunk: its blocks and biomes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from minebrain.nbt import numbers
from minebrain.rules import Rules
from minebrain.saves.contents import StoredItem, bare_name, stored_items
from minebrain.world import Pos, Section

_CELLS, _BIOME_CELLS = 4096, 64


class _Packed(NamedTuple):
    """A palette, and indexes into it packed into longs, the lowest bits first. None runs on into the next long."""

    palette: Sequence[Any]
    longs: NDArray[np.uint64]
    bits: int

    @classmethod
    def read(cls, tags: Any, entry: Callable[[Any], Any], count: int, least_bits: int) -> "_Packed":
        if not 0 < len(tags["palette"]) <= _CELLS:
            raise ValueError("no palette has that length")
        palette = list(map(entry, tags["palette"]))
        if len(palette) == 1:
            return cls(palette, np.zeros(0, np.uint64), 0)
        bits, longs = max((len(palette) - 1).bit_length(), least_bits), numbers(tags["data"]).astype(np.uint64)
        if len(longs) != -(-count // (64 // bits)):
            raise ValueError("the data does not fit the palette")
        return cls(palette, longs, bits)

    def indexes(self, count: int) -> NDArray[np.intp]:
        if not self.bits:
            return np.zeros(count, np.intp)
        shifts = np.arange(64 // self.bits, dtype=np.uint64) * np.uint64(self.bits)
        return ((self.longs[:, None] >> shifts) & np.uint64((1 << self.bits) - 1)).ravel()[:count].astype(np.intp)


class Palette:
    """Our state id for a state as it is saved. A block that the rules lack counts as a wall, as on a server."""

    def __init__(self, rules: Rules, on_unknown: Callable[[str], None]) -> None:
        self.rules, self._on_unknown = rules, on_unknown
        self._ids: dict[tuple[Any, ...], int] = {}

    def state(self, entry: Any) -> int:
        properties = entry.get("Properties", {})
        if (state := self._ids.get(key := (entry["Name"], *properties.items()))) is None:
            # A chunk keeps the names of the version that last loaded it, which may be older than the world's.
            if (name := self.rules.current_name(bare_name(entry["Name"]))) not in self.rules.blocks:
                self._on_unknown(name)
                name = "barrier"
            state = self._ids[key] = self.rules.states.of(self.rules.blocks[name], properties).id
        return state


class Chunk:
    def __init__(self, tags: Any, palette: Palette) -> None:
        self._blocks: dict[int, _Packed] = {}
        self._biomes: dict[int, _Packed] = {}
        for section in tags["sections"]:
            if "block_states" in section:  # those beyond the world's ends hold only light
                self._blocks[int(section["Y"])] = _Packed.read(section["block_states"], palette.state, _CELLS, 4)
            if "biomes" in section:
                self._biomes[int(section["Y"])] = _Packed.read(section["biomes"], bare_name, _BIOME_CELLS, 1)
        self.layers_with: dict[int, list[int]] = {}  # by block id
        for layer, packed in self._blocks.items():
            for block in dict.fromkeys(palette.rules.states.blocks[state].id for state in packed.palette):
                self.layers_with.setdefault(block, []).append(layer)
        self.containers: dict[Pos, list[StoredItem]] = {
            Pos(*(int(entity[axis]) for axis in "xyz")): stored_items(entity["Items"], palette.rules)
            for entity in tags.get("block_entities", ())
            if entity.get("Items")
        }

    def section(self, layer: int) -> Section:
        """A new array."""
        if (packed := self._blocks.get(layer)) is None:
            return np.zeros((16, 16, 16), np.uint16)
        return np.array(packed.palette, np.uint16).take(packed.indexes(_CELLS), mode="clip").reshape(16, 16, 16)

    def biome(self, x: int, y: int, z: int) -> str | None:
        if not self._biomes:
            return None
        packed = self._biomes.get(y >> 4) or self._biomes[min(self._biomes, key=lambda layer: abs(layer - (y >> 4)))]
        index = packed.indexes(_BIOME_CELLS)[(y >> 2 & 3) << 4 | (z >> 2 & 3) << 2 | x >> 2 & 3]
        return str(packed.palette[min(index, len(packed.palette) - 1)])
