"""The server's blocks, copied from Node a section at a time as they are needed."""

import base64
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from minebrain.node_bridge.link import Link
from minebrain.rules import Rules
from minebrain.world import Blocks, Pos, Section, SectionKey

_SHAPE = (16, 16, 16)
_SKY: Section = np.zeros(_SHAPE, dtype=np.uint16)


class _Copy(NamedTuple):
    ids: Section
    states: Section  # the server's own numbers, which also say how a block is turned


class Mirror(Blocks):
    def __init__(self, rules: Rules, link: Link, state_ranges: Iterable[Sequence[Any]]) -> None:
        self.rules = rules
        self.min_y, self.max_y = 0, 255
        # A state that no vanilla block has belongs to a mod, and counts as a wall.
        self._id_of_state = np.full(65536, rules.blocks["barrier"].id, dtype=np.uint16)
        for name, first, last in state_ranges:
            self._id_of_state[first : last + 1] = rules.blocks[name].id
        self._properties: dict[int, Mapping[str, str]] = {}
        self.attach(link)

    def attach(self, link: Link) -> None:
        """Begin afresh on a new connection."""
        self._link = link
        self._columns: dict[tuple[int, int], dict[int, _Copy]] = {}

    def update(self, news: Mapping[str, Any]) -> None:
        self.min_y, self.max_y = news["minY"], news["minY"] + news["height"] - 1
        for x, y, z, state in news["changes"]:
            if copy := self._columns.get((x >> 4, z >> 4), {}).get(y >> 4):
                copy.states[y & 15, z & 15, x & 15] = state
                copy.ids[y & 15, z & 15, x & 15] = self._id_of_state[state]
        for x, z, loaded in news["columns"]:
            if loaded:
                self._columns[x, z] = {}
            else:
                self._columns.pop((x, z), None)

    def section(self, key: SectionKey) -> Section | None:
        copy = self._copy(key)
        return None if copy is None else copy.ids

    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        names = [self.rules.blocks_by_id[block].name for block in ids]
        keys = self._link.call("sectionsWith", names=names, centre=[int(n) for n in centre], radius=int(radius))
        return [(x, y, z) for x, y, z in keys]

    def properties(self, at: Pos) -> Mapping[str, str]:
        x, y, z = at
        if (copy := self._copy((x >> 4, y >> 4, z >> 4))) is None:
            return {}
        state = int(copy.states[y & 15, z & 15, x & 15])
        if state not in self._properties:
            self._properties[state] = self._link.call("properties", state=state)
        return self._properties[state]

    def biome(self, at: Pos) -> str | None:
        biome: str | None = self._link.call("biome", at=[int(n) for n in at])
        return biome

    def _copy(self, key: SectionKey) -> _Copy | None:
        x, y, z = key
        if (column := self._columns.get((x, z))) is None:
            return None
        if (copy := column.get(y)) is not None:
            return copy
        if y < self.min_y >> 4:
            return None
        if y > self.max_y >> 4:
            return _Copy(_SKY, _SKY)
        match self._link.call("section", key=[int(n) for n in key]):
            case int(state):
                states = np.full(_SHAPE, state, dtype=np.uint16)
            case str(packed):
                states = np.frombuffer(base64.b64decode(packed), dtype="<u2").astype(np.uint16).reshape(_SHAPE)
            case _:
                return None
        column[y] = _Copy(self._id_of_state[states], states)
        return column[y]
