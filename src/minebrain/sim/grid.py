"""The world's blocks: the terrain, made as it is looked at, under whatever has been changed."""

from collections.abc import Iterable, Mapping
from itertools import product
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from minebrain.rules import Block, BlockState, Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.terrain import MAX_Y, MIN_Y, REGION, Terrain
from minebrain.world import Pos, Section, SectionKey, Vec
from minebrain.world.blocks import states_of
from minebrain.world.sightlines import is_clear

State = Mapping[str, str]

NO_STATE: State = MappingProxyType({})

_KEPT_SECTIONS = 6_000  # unedited ones, of 8 kB each
_HOLD_A_BODY = BLOCKS.liquids + BLOCKS.climbable
_LAMP_RANGE = 13
_TREETOPS = 16
# Vanilla's default hangs on a wall, where a staged one would drop off.
_ON_THE_FLOOR: State = {"face": "floor"}


class Grid:
    def __init__(self, terrain: Terrain, rules: Rules) -> None:
        self.terrain = terrain
        self._rules, self._by_id = rules, rules.states.blocks
        self._states = rules.states.by_id
        self._sections: dict[SectionKey, Section] = {}
        self._edited: set[SectionKey] = set()
        self._placed: set[int] = set()  # block ids
        self._placed_in: dict[tuple[int, int], dict[int, set[SectionKey]]] = {}  # by region, then block id
        self.lamps: set[Pos] = set()
        self.spawners: list[Pos] = []  # that were staged
        self._roofs: dict[tuple[int, int], int] = {}  # the highest block ever put in each column

    @property
    def edited(self) -> dict[SectionKey, Section]:
        return {key: self._sections[key] for key in sorted(self._edited)}

    def section(self, key: SectionKey) -> Section:
        section = self._sections.get(key)
        if section is None:
            if MIN_Y <= key[1] * 16 <= MAX_Y:
                section = self.terrain.section(key)
            else:
                section = np.full((16, 16, 16), self._rules.blocks["air" if key[1] > 0 else "bedrock"].id, np.uint16)
            self._sections[key] = section
        return section

    def block(self, x: int, y: int, z: int) -> Block:
        key = (x >> 4, y >> 4, z >> 4)
        section = self._sections.get(key)
        if section is None:
            section = self.section(key)
        block: Block = self._by_id[section.item(y & 15, z & 15, x & 15)]
        return block

    def block_state(self, x: int, y: int, z: int) -> BlockState:
        key = (x >> 4, y >> 4, z >> 4)
        section = self._sections.get(key)
        if section is None:
            section = self.section(key)
        state: BlockState = self._states[section.item(y & 15, z & 15, x & 15)]
        return state

    def state(self, x: int, y: int, z: int) -> State:
        return self.block_state(x, y, z).properties

    def box(self, low: Pos, high: Pos, ids: frozenset[int]) -> NDArray[np.bool_]:
        """Which cells from one corner to the other hold one of the blocks, indexed [y, z, x]."""
        (x0, y0, z0), (x1, y1, z1) = (n >> 4 for n in low), (n >> 4 for n in high)
        found = np.zeros((y1 - y0 + 1, 16, z1 - z0 + 1, 16, x1 - x0 + 1, 16), bool)
        for region in product(range(x0 >> 2, (x1 >> 2) + 1), range(z0 >> 2, (z1 >> 2) + 1)):
            for x, y, z in self.sections_with(ids, *region):
                if x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1:
                    found[y - y0, :, z - z0, :, x - x0] = states_of(self._rules, ids).take(self.section((x, y, z)))
        whole = found.reshape([16 * sections for sections in found.shape[::2]])
        xs, ys, zs = (slice(start & 15, end + 1 - (start & ~15)) for start, end in zip(low, high, strict=True))
        return whole[ys, zs, xs]

    def put(self, at: Pos, name: str, state: State = NO_STATE) -> None:
        """Change one cell and nothing else."""
        x, y, z = at
        key, block = (x >> 4, y >> 4, z >> 4), self._rules.blocks[name]
        if "face" in self._states[block.id].properties:
            state = {**_ON_THE_FLOOR, **state}
        self.section(key)[y & 15, z & 15, x & 15] = self._rules.states.of(block, state).id
        self._edited.add(key)
        self._placed.add(block.id)
        self._placed_in.setdefault((x // REGION, z // REGION), {}).setdefault(block.id, set()).add(key)
        if name in BLOCKS.glowing:
            self.lamps.add(at)
        else:
            self.lamps.discard(at)
        if name == BLOCKS.spawner:
            self.spawners.append(at)
        if block.solid:
            self._roofs[x, z] = max(y, self._roofs.get((x, z), y))

    def may_have(self, blocks: frozenset[int]) -> bool:
        """Whether any of the ids is anywhere in the world."""
        return not (self.terrain.palette.isdisjoint(blocks) and blocks.isdisjoint(self._placed))

    def hollow_in(self, x: int, layer: int, z: int) -> int | None:
        """The y of a likely air cell in one section's part of a column, whether a cave's or a mine's."""
        if (key := (x >> 4, layer, z >> 4)) not in self._edited:
            return self.terrain.cave_in(x, layer, z)
        column = self._sections[key][:, z & 15, x & 15].tolist()
        return layer * 16 + column.index(0) if 0 in column else None

    def sections_with(self, ids: frozenset[int], region_x: int, region_z: int) -> frozenset[SectionKey]:
        keys = self.terrain.sections_with_any(ids, region_x, region_z)
        if placed := self._placed_in.get((region_x, region_z)):
            return keys.union(*map(placed.__getitem__, placed.keys() & ids))
        return keys

    def forget_far_from(self, places: Iterable[Vec], chunks: int) -> None:
        """Free untouched sections, which come out the same when they are made again."""
        if len(self._sections) - len(self._edited) > _KEPT_SECTIONS:
            middles = [(int(place.x) >> 4, int(place.z) >> 4) for place in places]
            self._sections = {
                key: section
                for key, section in self._sections.items()
                if key in self._edited or any(max(abs(key[0] - x), abs(key[2] - z)) <= chunks for x, z in middles)
            }

    def passable(self, x: int, y: int, z: int) -> bool:
        block = self.block(x, y, z)
        return not block.solid or (not block.full_cube and self.state(x, y, z).get("open") == "true")

    def has_room(self, x: int, y: int, z: int) -> bool:
        """For a body two blocks tall."""
        return self.passable(x, y, z) and self.passable(x, y + 1, z)

    def holds_up(self, x: int, y: int, z: int) -> bool:
        """Whether feet in this cell stay there: on ground, in a liquid or on a ladder."""
        return (
            not self.passable(x, y - 1, z)
            or self.block(x, y, z).name in _HOLD_A_BODY
            or self.block(x, y - 1, z).name in BLOCKS.climbable
        )

    def landing(self, x: int, y: int, z: int) -> int:
        while not self.holds_up(x, y, z):
            y -= 1
        return y

    def sees_sky(self, x: int, y: int, z: int) -> bool:
        top = max(self.terrain.height(x, z) + _TREETOPS, self._roofs.get((x, z), MIN_Y))
        above = (self.block(x, up, z) for up in range(y + 1, top + 1))
        return not any(block.name == "water" or (block.solid and "glass" not in block.name) for block in above)

    def lamplit(self, at: Pos) -> bool:
        return any(abs(x - at.x) + abs(y - at.y) + abs(z - at.z) <= _LAMP_RANGE for x, y, z in self.lamps)

    def in_view(self, start: tuple[float, float, float], end: tuple[float, float, float]) -> bool:
        return is_clear(self.block_state, start, end)
