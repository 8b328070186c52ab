"""A generated structure, as boxes of blocks that are cut to sections."""

import random
from collections import defaultdict
from itertools import product

from minebrain.rules import Rules
from minebrain.rules.knowledge import STATIONS, STRUCTURES
from minebrain.saves import Animal, StoredItem
from minebrain.world import Pos, Section, SectionKey

_Box = tuple[Pos, Pos, int, bool]  # the lowest and highest corner, the state, and whether rock is left as it is


class Masonry:
    """Cells are given from `origin`. Later boxes overwrite earlier ones."""

    def __init__(self, kind: str, origin: Pos, rules: Rules, dice: random.Random) -> None:
        self.kind, self.origin, self.dice, self._rules = kind, origin, dice, rules
        self.sections_with: dict[int, set[SectionKey]] = defaultdict(set)
        self.chests: dict[Pos, list[StoredItem]] = {}
        self.spawners: list[Pos] = []
        self.dwellers: list[Animal] = []
        self._boxes: dict[SectionKey, list[_Box]] = defaultdict(list)

    def fill(self, one: Pos, other: Pos, name: str, *, footing: bool = False, **state: str) -> None:
        """A `footing` takes the place of air and lava only."""
        low, high = (self.origin.offset(*map(end, one, other)) for end in (min, max))
        block = self._rules.blocks[name]
        box = low, high, self._rules.states.of(block, state).id, footing
        for x, y, z in product(*(range(first >> 4, (last >> 4) + 1) for first, last in zip(low, high, strict=True))):
            self._boxes[x, y, z].append(box)
            self.sections_with[block.id].add((x, y, z))

    def square(self, middle: Pos, radius: int, low: int, high: int, name: str, *, footing: bool = False) -> None:
        self.fill(middle.offset(-radius, low, -radius), middle.offset(radius, high, radius), name, footing=footing)

    def spawner(self, at: Pos) -> None:
        self.fill(at, at, "spawner")
        self.spawners.append(self.origin.offset(*at))

    def chest(self, at: Pos, table: str) -> None:
        self.fill(at, at, STATIONS.storage)
        drawn = []
        for pool in STRUCTURES[self.kind].loot[table]:
            weights = [entry[0] for entry in pool.entries.values()]
            for item in self.dice.choices(list(pool.entries), weights, k=self.dice.randint(*pool.rolls)):
                if (amount := self.dice.randint(*pool.entries[item][1:])) and item in self._rules.items:
                    drawn.append((item, amount))
        slots = self.dice.sample(range(STATIONS.container_slots), len(drawn))
        self.chests[self.origin.offset(*at)] = [
            StoredItem(slot, item, amount, 0) for slot, (item, amount) in zip(slots, drawn, strict=True)
        ]

    def lay(self, blocks: Section, key: SectionKey) -> None:
        x, y, z = (16 * part for part in key)
        for low, high, state, footing in self._boxes.get(key, ()):
            part = blocks[
                max(low.y - y, 0) : high.y - y + 1,
                max(low.z - z, 0) : high.z - z + 1,
                max(low.x - x, 0) : high.x - x + 1,
            ]
            part[(part == 0) | (part == self._rules.blocks["lava"].id) if footing else ...] = state
