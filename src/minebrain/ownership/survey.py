"""The blocks as they matter to the question of who made them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from minebrain.body import Body
from minebrain.rules import Block, Rules
from minebrain.rules.knowledge import BLOCKS, STRUCTURES
from minebrain.rules.states import StateTable
from minebrain.world import FACES, SIGHT, Blocks, Pos

Cell = tuple[int, int, int]  # a Pos is one; plain tuples are quicker to make

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
HIGHEST_ROOF = 16
_EXPOSED_AT = (*reversed(FACES), (1, 0, 1), (1, 0, -1), (-1, 0, 1), (-1, 0, -1))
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


def _matter(block: Block, dimension: str) -> Matter:
    name = block.name
    crafted = not (block.is_natural_in(dimension) or block.replaceable or name in _KINDS.also_wild + _KINDS.traps)
    leaves = name in _KINDS.leaves
    masonry = block.solid and (crafted or (block.full_cube and not leaves and name not in _KINDS.never_masonry))
    entrance, log = name in _KINDS.entrances, name in BLOCKS.logs
    return Matter(name, block.solid or entrance, crafted, masonry, block.tall, entrance, leaves, log)


@lru_cache(maxsize=4)
def _table(rules: Rules, dimension: str) -> Mapping[int, Matter]:
    return StateTable(lambda state: _matter(rules.states.blocks[state], dimension))


class BlockSurvey(dict[Cell, Matter]):
    """Read when first asked for, and good until the next poll."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks
        self.dug: Mapping[Any, str] = {}
        self._own: Mapping[Any, tuple[str, str]] = {}
        self._section, self._table = blocks.section, _table(blocks.rules, blocks.dimension)
        self._signs: dict[str, bool] = {}  # whether each is in sight
        self._roofs: dict[Cell, int | None] = {}

    @classmethod
    def of_others(cls, body: Body) -> "BlockSurvey":
        """One in which what the bot has placed and dug is no sign of a builder."""
        survey = cls(body.blocks)
        survey._own, survey.dug = body.memory.placed, body.recent.dug
        return survey

    def __missing__(self, at: Cell) -> Matter:
        x, y, z = at
        section = self._section((x >> 4, y >> 4, z >> 4))
        matter = _UNLOADED if section is None else self._table[section.item(y & 15, z & 15, x & 15)]
        if at in self._own and self._own[at][0] == matter.name:
            matter = replace(matter, crafted=False, masonry=False, entrance=False, log=False)
        elif matter.crafted and self.is_generated(at, matter.name):
            matter = replace(matter, crafted=False, masonry=False, fence=False)
        self[at] = matter
        return matter

    def is_generated(self, at: Cell, name: str | None) -> bool:
        """Whether the block is part of a structure that came with the world, such as a fortress."""
        for facts in STRUCTURES.values():
            if name in facts.made_of and facts.dimension == self.blocks.dimension:
                if (sign := facts.sure_sign) not in self._signs:
                    self._signs[sign] = any(self.blocks.find((sign,), Pos(*at), SIGHT))
                return self._signs[sign]
        return False

    def was_open(self, at: Cell) -> bool:
        """Before the bot came: what is left standing between its own diggings is no wall."""
        matter = self[at]
        if matter.solid:
            return matter.leaves or (matter.crafted and not matter.masonry) or (at in self._own and at not in self.dug)
        return at not in self.dug or self.dug[at] in BLOCKS.trees

    def is_exposed(self, at: Cell) -> bool:
        """At a face, or at an upright edge, as the inner corner of a thick wall is."""
        x, y, z = at
        return any(self.was_open((x + dx, y + dy, z + dz)) for dx, dy, dz in _EXPOSED_AT)

    def roof_over(self, at: Cell) -> int | None:
        """The height of the first solid block above, leaves apart."""
        if at not in self._roofs:
            x, y, z = at
            above = ((up, self[x, up, z]) for up in range(y + 1, y + HIGHEST_ROOF))
            roof = next((up for up, matter in above if matter.solid and not matter.leaves), None)
            for level in range(y, roof or y + 2):
                self._roofs[x, level, z] = roof
        return self._roofs[at]
