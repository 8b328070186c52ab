"""The terrain of a Minecraft save. It ends where the save's finished chunks do."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import islice, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minebrain.errors import BadInput
from minebrain.rules import BlockState
from minebrain.rules.knowledge import BLOCKS, STATIONS
from minebrain.saves import Animal, Save, StoredItem
from minebrain.saves.save import UPGRADE
from minebrain.sim.terrain.base import LAYERS, MAX_Y, MIN_Y, Terrain
from minebrain.world import SIGHT, Pos, Section, SectionKey
from minebrain.world.blocks import ids_of, states_of

_SPAWN_RADIUS = 10  # as in vanilla
_MOST_UNKNOWN_NAMED = 5
_COLUMNS_TRIED = 64


def _columns(region_x: int, region_z: int) -> Iterator[tuple[int, int]]:
    return product(range(region_x * 4, region_x * 4 + 4), range(region_z * 4, region_z * 4 + 4))


class SavedTerrain(Terrain):
    def __init__(self, path: Path, start: Pos | None = None, notify: Callable[[str], None] = lambda text: None) -> None:
        self.unknown: set[str] = set()  # the blocks met so far that the rules lack
        self._notify = notify
        self._read(Save(path, self._note_unknown))
        self._spawn = self._at(start) if start else self._default_start()
        x, z, view = self._spawn.x >> 4, self._spawn.z >> 4, SIGHT // 16
        self.save.check(product(range(x - view, x + view + 1), range(z - view, z + view + 1)))

    def nether(self) -> "SavedTerrain | None":
        """The chunks of the save's Nether, if anyone has been there."""
        if (files := self.save.nether) is None:
            return None
        other = copy(self)
        other._read(Save(self.save.path, self._note_unknown, files, self.rules))
        return other

    def _read(self, save: Save) -> None:
        self.save = save
        self.rules = rules = save.rules
        self.palette = frozenset(range(len(rules.blocks)))
        ground = (block for block in rules.blocks_by_id if block.solid and block.name not in BLOCKS.trees)
        self._ground = np.frombuffer(rules.states.mask(ground), bool)
        self._heights = lru_cache(maxsize=1024)(self._find_heights)
        self._naming = lru_cache(maxsize=4096)(self._find_columns)

    @property
    def spawn(self) -> Pos:
        return self._spawn

    def has(self, x: int, z: int) -> bool:
        return self.save.chunk(x, z) is not None

    def section(self, key: SectionKey) -> Section:
        """Where the save ends, a wall that no client is sent keeps mobs and water in."""
        if (chunk := self.save.chunk(key[0], key[2])) is None:
            return np.full((16, 16, 16), self.rules.blocks["barrier"].id, np.uint16)
        return chunk.section(key[1])

    def height(self, x: int, z: int) -> int:
        return int(self._heights(x >> 4, z >> 4).item(z & 15, x & 15))

    def biome(self, x: int, z: int, y: int | None = None) -> str:
        chunk = self.save.chunk(x >> 4, z >> 4)
        return (chunk and chunk.biome(x, self.height(x, z) if y is None else y, z)) or "the_void"

    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        return sorted(self.sections_with_any(frozenset([block]), region_x, region_z))

    def sections_with_any(self, ids: frozenset[int], region_x: int, region_z: int) -> frozenset[SectionKey]:
        """All the sections of a chunk that is not yet parsed, since a search may well end before it gets there."""

        def layers(x: int, z: int) -> Sequence[int]:
            if (x, z) not in self.save.parsed:
                return LAYERS
            holding = chunk.layers_with if (chunk := self.save.chunk(x, z)) else {}
            return [layer for block in holding.keys() & ids for layer in holding[block]]

        return frozenset((x, layer, z) for x, z in self._naming(ids, region_x, region_z) for layer in layers(x, z))

    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        return [animal for column in _columns(region_x, region_z) for animal in self.save.animals(*column)]

    def containers(self, region_x: int, region_z: int) -> dict[Pos, list[StoredItem]]:
        chunks = self.save.chunks_naming((*STATIONS.containers, *STATIONS.furnaces), _columns(region_x, region_z))
        return {at: items for _, chunk in chunks for at, items in chunk.containers.items()}

    def built(self, names: Collection[str], region_x: int, region_z: int) -> list[Pos]:
        ids, cells = ids_of(self.rules, tuple(names)), []
        wanted = states_of(self.rules, ids)
        for (x, z), chunk in self.save.chunks_naming(names, _columns(region_x, region_z)):
            for layer in sorted({layer for block in ids for layer in chunk.layers_with.get(block, ())}):
                found = np.argwhere(wanted[chunk.section(layer)]).tolist()
                cells += [Pos(x * 16 + dx, layer * 16 + dy, z * 16 + dz) for dy, dz, dx in found]
        return cells

    def cave_in(self, x: int, layer: int, z: int) -> int | None:
        states = self.section((x >> 4, layer, z >> 4))[:, z & 15, x & 15].tolist()
        hollow = (up for up, state in enumerate(states) if self.rules.states.blocks[state].name in BLOCKS.airs)
        return next((layer * 16 + up for up in hollow), None)

    def _find_columns(self, ids: frozenset[int], region_x: int, region_z: int) -> list[tuple[int, int]]:
        names = [self.rules.blocks_by_id[block].name for block in ids]
        return self.save.columns_naming(names, _columns(region_x, region_z))

    def _find_heights(self, x: int, z: int) -> NDArray[np.int64]:
        heights = np.full((16, 16), MIN_Y - 1)
        for layer in reversed(LAYERS):
            ground = self._ground[self.section((x, layer, z))]
            top = layer * 16 + 15 - ground[::-1].argmax(axis=0)
            heights = np.where((heights < MIN_Y) & ground.any(axis=0), top, heights)
            if heights.min() >= MIN_Y:
                break
        return heights

    def _note_unknown(self, name: str) -> None:
        if name not in self.unknown and len(self.unknown) < _MOST_UNKNOWN_NAMED:
            self._notify(f"The save has {name}, which Minecraft {self.rules.version} does not. It counts as a wall.")
        self.unknown.add(name)

    def _at(self, start: Pos) -> Pos:
        """A start in the air comes down to the ground, and one in the ground comes up."""
        x, y, z = start
        if self.save.is_too_old(x >> 4, z >> 4):
            raise BadInput(f"The land at {start} was last visited before Minecraft 1.18. {UPGRADE}")
        if self.has(x >> 4, z >> 4):
            column, feet = self._column(x, z), y - MIN_Y
            lowest = feet
            while lowest > 0 and not column[lowest].block.solid and not column[lowest - 1].block.solid:
                if column[lowest].fluid:
                    break
                lowest -= 1
            for cell in range(max(lowest, 1), len(column) - 1):
                if _bears(column, cell) or (column[cell].fluid == "water" and _is_clear(column[cell + 1])):
                    return Pos(x, cell + MIN_Y, z)
        fault = "nowhere to stand" if self.has(x >> 4, z >> 4) else "no finished chunk"
        offer = ",".join(map(str, self._default_start()))
        raise BadInput(f"{self.save.path} has {fault} at {start}. Start where a player has been, such as {offer}.")

    def _default_start(self) -> Pos:
        """Dry ground about the world's spawn; or else in the middle of what was saved."""
        if (spawn := self.save.spawn) and (found := self._ground_about(spawn.x, spawn.z)):
            return found
        for x, z in islice(self.save.finished_columns(), _COLUMNS_TRIED):
            if found := self._ground_about(x * 16 + 8, z * 16 + 8):
                return found
        raise BadInput(
            f"Found no dry ground in a finished chunk of {self.save.path}. Say where with --start X,Y,Z; "
            "or if it was last played before 1.18, use Edit, Optimize World on a copy."
        )

    def _ground_about(self, x: int, z: int) -> Pos | None:
        steps = range(-_SPAWN_RADIUS, _SPAWN_RADIUS + 1)
        for dx, dz in sorted(product(steps, steps), key=lambda step: step[0] ** 2 + step[1] ** 2):
            feet = Pos(x + dx, self.height(x + dx, z + dz) + 1, z + dz)
            if MIN_Y < feet.y < MAX_Y and _bears(self._column(feet.x, feet.z), feet.y - MIN_Y):
                return feet
        return None

    def _column(self, x: int, z: int) -> list[BlockState]:
        return [self.rules.states.by_id[state] for state in self.chunk(x >> 4, z >> 4)[:, z & 15, x & 15].tolist()]


def _is_clear(state: BlockState) -> bool:
    return not (state.block.solid or state.fluid or state.harmful)


def _bears(column: Sequence[BlockState], feet: int) -> bool:
    floor = column[feet - 1]
    return floor.block.solid and not floor.harmful and _is_clear(column[feet]) and _is_clear(column[feet + 1])
