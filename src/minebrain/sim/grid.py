"""The world's blocks: the terrain, made as it is looked at, under whatever has been changed."""

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType

import numpy as np

from minebrain.rules import Block, BlockState, Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.terrain import MAX_Y, MIN_Y, REGION, Terrain
from minebrain.world import Pos, Section, SectionKey, Vec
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
        self._placed: dict[int, dict[tuple[int, int], set[SectionKey]]] = {}  # by block id, then region
        self.lamps: set[Pos] = set()
        self.spawners: list[Pos] = []  # that were staged
        self._roofs: dict[tuple[int, int], int] = {}  # the highest block ever put in each column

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

    def put(self, at: Pos, name: str, state: State = NO_STATE) -> None:
        """Change one cell and nothing else."""
        x, y, z = at
        key, block = (x >> 4, y >> 4, z >> 4), self._rules.blocks[name]
        if "face" in self._states[block.id].properties:
            state = {**_ON_THE_FLOOR, **state}
        self.section(key)[y & 15, z & 15, x & 15] = self._rules.states.of(block, state).id
        self._edited.add(key)
        self._placed.setdefault(block.id, {}).setdefault((x // REGION, z // REGION), set()).add(key)
        if name in BLOCKS.glowing:
            self.lamps.add(at)
        else:
            self.lamps.discard(at)
        if name == BLOCKS.spawner:
            self.spawners.append(at)
        if block.solid:
            self._roofs[x, z] = max(y, self._roofs.get((x, z), y))

    def may_have(self, blocks: Collection[int]) -> set[int]:
        """Those of the ids that are anywhere in the world."""
        return {*self.terrain.palette.intersection(blocks), *self._placed.keys() & blocks}

    def hollow_in(self, x: int, layer: int, z: int) -> int | None:
        """The y of a likely air cell in one section's part of a column, whether a cave's or a mine's."""
        if (key := (x >> 4, layer, z >> 4)) not in self._edited:
            return self.terrain.cave_in(x, layer, z)
        column = self._sections[key][:, z & 15, x & 15].tolist()
        return layer * 16 + column.index(0) if 0 in column else None

    def sections_with(self, ids: Collection[int], region_x: int, region_z: int) -> set[SectionKey]:
        keys: set[SectionKey] = set()
        for block in ids:
            if block in self.terrain.palette:
                keys.update(self.terrain.sections_with(block, region_x, region_z))
            if block in self._placed:
                keys.update(self._placed[block].get((region_x, region_z), ()))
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
