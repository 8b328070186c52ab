"""The server's blocks, copied from Node a section at a time as they are needed."""

import base64
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minebrain.node_bridge.link import Link
from minebrain.rules import Rules
from minebrain.world import Blocks, Pos, Section, SectionKey

_SHAPE = (16, 16, 16)
_SKY: Section = np.zeros(_SHAPE, dtype=np.uint16)


def _our_states(rules: Rules, blocks: Iterable[Sequence[Any]]) -> NDArray[np.uint16]:
    """Our state id for each of the server's. One that no vanilla block has is a mod's, and counts as a wall."""
    ours, states = np.full(65536, rules.blocks["barrier"].id, dtype=np.uint16), rules.states
    for name, first, last, properties in blocks:
        block = rules.blocks[name]
        ours[first : last + 1] = block.id
        if list(properties.items()) == list(states.layout(block).properties.items()):
            ids = states.ids(block)
        else:
            ids = [
                states.of(block, dict(zip(properties, each, strict=True))).id for each in product(*properties.values())
            ]
        if len(ids) == last + 1 - first:
            ours[first : last + 1] = ids
    return ours


class Mirror(Blocks):
    def __init__(self, rules: Rules, link: Link) -> None:
        self.rules = rules
        self.min_y, self.max_y = 0, 255
        self._ours = _our_states(rules, link.call("blockStates"))
        self.attach(link)

    def attach(self, link: Link) -> None:
        """Begin afresh on a new connection."""
        self._link = link
        self._columns: dict[tuple[int, int], dict[int, Section]] = {}

    def update(self, news: Mapping[str, Any]) -> None:
        self.min_y, self.max_y = news["minY"], news["minY"] + news["height"] - 1
        for x, y, z, state in news["changes"]:
            if (copy := self._columns.get((x >> 4, z >> 4), {}).get(y >> 4)) is not None:
                copy[y & 15, z & 15, x & 15] = self._ours[state]
        for x, z, loaded in news["columns"]:
            if loaded:
                self._columns[x, z] = {}
            else:
                self._columns.pop((x, z), None)

    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        names = [self.rules.blocks_by_id[block].name for block in sorted(ids)]
        keys = self._link.call("sectionsWith", names=names, centre=[int(n) for n in centre], radius=int(radius))
        return [(x, y, z) for x, y, z in keys]

    def biome(self, at: Pos) -> str | None:
        biome: str | None = self._link.call("biome", at=[int(n) for n in at])
        return biome

    def section(self, key: SectionKey) -> Section | None:
        x, y, z = key
        if (column := self._columns.get((x, z))) is None:
            return None
        if (copy := column.get(y)) is not None:
            return copy
        if y < self.min_y >> 4:
            return None
        if y > self.max_y >> 4:
            return _SKY
        match self._link.call("section", key=[int(n) for n in key]):
            case int(state):
                states = np.full(_SHAPE, state, dtype=np.uint16)
            case str(packed):
                states = np.frombuffer(base64.b64decode(packed), dtype="<u2").astype(np.uint16).reshape(_SHAPE)
            case _:
                return None
        column[y] = self._ours[states]
        return column[y]
