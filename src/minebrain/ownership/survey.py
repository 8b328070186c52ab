"""The blocks as they matter to the question of who made them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from minebrain.body import Body
from minebrain.rules import Block, Rules
from minebrain.rules.knowledge import BLOCKS, STRUCTURES
from minebrain.rules.states import StateTable
from minebrain.world import FACES, SIGHT, Blocks, Pos, Section, SectionKey

Cell = tuple[int, int, int]  # a Pos is one; plain tuples are quicker to make

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
HIGHEST_ROOF = 16
_EXPOSED_AT = (*reversed(FACES), (1, 0, 1), (1, 0, -1), (-1, 0, 1), (-1, 0, -1))
_KINDS = BLOCKS.ownership


@dataclass(frozen=True, slots=True, eq=False)
class Matter:
    name: str | None = None  # None where nothing is loaded
    solid: bool = True
    crafted: bool = False  # it shows that someone has built here
    masonry: bool = False  # a wall or a roof may be made of it
    fence: bool = False
    entrance: bool = False
    leaves: bool = False
    log: bool = False
    was_open: bool = False  # before the bot came: what is left standing between its own diggings is no wall


_UNLOADED = Matter()


def _matter(block: Block, dimension: str) -> Matter:
    name = block.name
    crafted = not (block.is_natural_in(dimension) or block.replaceable or name in _KINDS.also_wild + _KINDS.traps)
    leaves = name in _KINDS.leaves
    masonry = block.solid and (crafted or (block.full_cube and not leaves and name not in _KINDS.never_masonry))
    entrance, log = name in _KINDS.entrances, name in BLOCKS.logs
    solid = block.solid or entrance
    was_open = not solid or leaves or (crafted and not masonry)
    return Matter(name, solid, crafted, masonry, block.tall, entrance, leaves, log, was_open)


@lru_cache(maxsize=1024)
def _after_the_bot(matter: Matter, *, is_own: bool, placed: bool, dug: str | None) -> Matter:
    """In a cell where it has `placed` something, which may still be there, or `dug` a block."""
    if is_own:
        matter = replace(matter, crafted=False, masonry=False, entrance=False, log=False)
    if matter.solid:
        return replace(
            matter, was_open=matter.leaves or (matter.crafted and not matter.masonry) or (placed and not dug)
        )
    return replace(matter, was_open=dug is None or dug in BLOCKS.trees)


@lru_cache(maxsize=64)
def _generated(matter: Matter) -> Matter:
    return replace(matter, crafted=False, masonry=False, fence=False, was_open=not matter.solid or matter.leaves)


@lru_cache(maxsize=4)
def _table(rules: Rules, dimension: str) -> Mapping[int, Matter]:
    return StateTable(lambda state: _matter(rules.states.blocks[state], dimension))


class BlockSurvey(dict[Cell, Matter]):
    """Read when first asked for, and good until the next poll."""

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks
        self.dug: Mapping[Any, str] = {}
        self._own: Mapping[Any, tuple[str, str]] = {}
        self._table = _table(blocks.rules, blocks.dimension)
        self._sections: dict[SectionKey, Section | None] = {}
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
        if (section := self._sections.get(key := (x >> 4, y >> 4, z >> 4))) is None:
            section = self._sections[key] = self.blocks.section(key)
        matter = _UNLOADED if section is None else self._table[section.item(y & 15, z & 15, x & 15)]
        if matter.crafted and self.is_generated(at, matter.name) and not self._is_own(at, matter):
            matter = _generated(matter)
        if at in self._own or at in self.dug:
            matter = _after_the_bot(
                matter, is_own=self._is_own(at, matter), placed=at in self._own, dug=self.dug.get(at)
            )
        self[at] = matter
        return matter

    def _is_own(self, at: Cell, matter: Matter) -> bool:
        return at in self._own and self._own[at][0] == matter.name

    def is_generated(self, at: Cell, name: str | None) -> bool:
        """Whether the block is part of a structure that came with the world, such as a fortress."""
        for facts in STRUCTURES.values():
            if name in facts.made_of and facts.dimension == self.blocks.dimension:
                if (sign := facts.sure_sign) not in self._signs:
                    self._signs[sign] = any(self.blocks.find((sign,), Pos(*at), SIGHT))
                return self._signs[sign]
        return False

    def is_exposed(self, at: Cell) -> bool:
        """At a face, or at an upright edge, as the inner corner of a thick wall is."""
        x, y, z = at
        return any(self[x + dx, y + dy, z + dz].was_open for dx, dy, dz in _EXPOSED_AT)

    def roof_over(self, at: Cell) -> int | None:
        """The height of the first solid block above, leaves apart."""
        if at not in self._roofs:
            x, y, z = at
            above = ((up, self[x, up, z]) for up in range(y + 1, y + HIGHEST_ROOF))
            roof = next((up for up, matter in above if matter.solid and not matter.leaves), None)
            for level in range(y, roof or y + 2):
                self._roofs[x, level, z] = roof
        return self._roofs[at]
