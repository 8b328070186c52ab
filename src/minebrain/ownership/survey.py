"""The blocks as they matter to the question of who made them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from minebrain.body import Body
from minebrain.rules import Block, Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.states import StateTable

Cell = tuple[int, int, int]  # a Pos is one; plain tuples are quicker to make

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
HIGHEST_ROOF = 16
_KINDS = BLOCKS.ownership


@dataclass(frozen=True, slots=True)
class Matter:
    name: str | None = None  # None where nothing is loaded
    solid: bool = True
    crafted: bool = False  # it shows that someone has built here
    masonry: bool = False  # a wall or a roof may be made of it
    fence: bool = False
    entrance: bool = False
    leaves: bool = False
    log: bool = False


_UNLOADED = Matter()


def _matter(block: Block) -> Matter:
    name = block.name
    crafted = not (block.natural or block.replaceable or name in _KINDS.also_wild + _KINDS.traps)
    leaves = name in _KINDS.leaves
    masonry = block.solid and (crafted or (block.full_cube and not leaves and name not in _KINDS.never_masonry))
    entrance, log = name in _KINDS.entrances, name in BLOCKS.logs
    return Matter(name, block.solid or entrance, crafted, masonry, block.tall, entrance, leaves, log)


@lru_cache(maxsize=4)
def _table(rules: Rules) -> Mapping[int, Matter]:
    return StateTable(lambda state: _matter(rules.states.blocks[state]))


class Survey(dict[Cell, Matter]):
    """Read when first asked for, and good until the next poll. What the bot placed counts only `with_own`."""

    def __init__(self, body: Body, *, with_own: bool = False) -> None:
        self.body, self.with_own = body, with_own
        self._section, self._table = body.blocks.section, _table(body.rules)
        self._own = {} if with_own else body.memory.placed
        self._dug = body.recent.dug
        self._roofs: dict[Cell, int | None] = {}

    def __missing__(self, at: Cell) -> Matter:
        x, y, z = at
        section = self._section((x >> 4, y >> 4, z >> 4))
        matter = _UNLOADED if section is None else self._table[section.item(y & 15, z & 15, x & 15)]
        if at in self._own and self._own[at][0] == matter.name:
            matter = replace(matter, crafted=False, masonry=False, entrance=False, log=False)
        self[at] = matter
        return matter

    def was_open(self, at: Cell) -> bool:
        """Before the bot came: what is left standing between its own diggings is no wall."""
        matter = self[at]
        if matter.solid:
            return matter.leaves or (matter.crafted and not matter.masonry) or (at in self._own and at not in self._dug)
        return at not in self._dug or self._dug[at] in BLOCKS.trees

    def roof_over(self, at: Cell) -> int | None:
        """The height of the first solid block above, leaves apart."""
        if at not in self._roofs:
            x, y, z = at
            above = ((up, self[x, up, z]) for up in range(y + 1, y + HIGHEST_ROOF))
            roof = next((up for up, matter in above if matter.solid and not matter.leaves), None)
            for level in range(y, roof or y + 2):
                self._roofs[x, level, z] = roof
        return self._roofs[at]
