"""Block states: a block with its properties, and what it is to a body that meets it.

A state has an id, which is what sections hold. A block's default state has the block's own id, so air is 0; the other
states follow the last block. The ids are ours, not a server's or a save's, and are never stored.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import Generic, Literal, NamedTuple, TypeVar

from minebrain.rules.facts import Block
from minebrain.rules.knowledge import BLOCKS

T = TypeVar("T")
Fluid = Literal["water", "lava"]

MARGIN = 0.2  # between a player in the middle of a cell and its sides


class Box(NamedTuple):
    """A part of a collision shape, in blocks from the cell's lowest corner. A fence's reaches up to 1.5."""

    x0: float
    y0: float
    z0: float
    x1: float
    y1: float
    z1: float

    @property
    def is_central(self) -> bool:
        """Whether a player in the middle of the cell is over it, under it or in it."""
        return self.x1 > MARGIN and self.x0 < 1 - MARGIN and self.z1 > MARGIN and self.z0 < 1 - MARGIN


Shape = tuple[Box, ...]
CUBE: Shape = (Box(0, 0, 0, 1, 1, 1),)


@dataclass(frozen=True, slots=True, eq=False)
class BlockState:
    id: int
    block: Block
    properties: Mapping[str, str]  # all of them, in vanilla's words: {"facing": "north", "open": "true"}
    boxes: Shape  # its collision shape
    barriers: Shape  # the same, but for scaffolding, which only bears a body from above
    top: float  # where feet rest in the middle of the cell; 0 if they meet nothing there
    fluid: Fluid | None  # also the water in a waterlogged block
    climbable: bool
    harmful: bool  # it hurts, traps or carries off whoever touches it
    replaceable: bool  # a block can be placed into it

    @property
    def conducts(self) -> bool:
        return self.block.full_cube and self.block.name not in BLOCKS.see_through


@dataclass(frozen=True, slots=True)
class StateLayout:
    """The states of a kind of block, counted as vanilla does: the last property changes fastest."""

    properties: Mapping[str, Sequence[str]]
    default: int
    shapes: Sequence[Shape]  # one for each state, or one for all

    def __len__(self) -> int:
        return prod(map(len, self.properties.values()))

    def values(self, index: int) -> dict[str, str]:
        found = {}
        for name, values in reversed(list(self.properties.items())):
            index, place = divmod(index, len(values))
            found[name] = values[place]
        return dict(reversed(found.items()))

    def index(self, properties: Mapping[str, str]) -> int:
        index = 0
        for name, default in self.values(self.default).items():
            values, value = self.properties[name], properties.get(name, default)
            index = index * len(values) + values.index(value if value in values else default)
        return index


_PLAIN_CUBE = StateLayout({}, 0, [CUBE])


class StateTable(dict[int, T], Generic[T]):
    """A value for each state id, worked out when it is first asked for. From then on it costs one dict lookup."""

    def __init__(self, compute: Callable[[int], T]) -> None:
        self._compute = compute

    def __missing__(self, state: int) -> T:
        value = self[state] = self._compute(state)
        return value


class BlockStates:
    """Every state of one version's blocks. A block with no layout is a plain cube."""

    def __init__(self, blocks: Sequence[Block], layouts: Mapping[str, StateLayout]) -> None:
        self._layouts = [layouts.get(block.name, _PLAIN_CUBE) for block in blocks]
        sizes = [len(layout) for layout in self._layouts]
        self._first = list(accumulate(sizes, initial=len(blocks)))
        self.blocks: list[Block] = list(blocks)  # by state id
        for block, size in zip(blocks, sizes, strict=True):
            self.blocks += [block] * size
        self.by_id: StateTable[BlockState] = StateTable(self._state)

    def __len__(self) -> int:
        return len(self.blocks)

    def layout(self, block: Block) -> StateLayout:
        return self._layouts[block.id]

    def of(self, block: Block, properties: Mapping[str, str] | None = None) -> BlockState:
        """A property that is left out, or a value that the block cannot have, gives the default."""
        layout = self._layouts[block.id]
        index = layout.index(properties) if properties else layout.default
        return self.by_id[block.id if index == layout.default else self._first[block.id] + index]

    def ids(self, block: Block) -> list[int]:
        """The block's states, in vanilla's order."""
        ids = list(range(self._first[block.id], self._first[block.id + 1]))
        ids[self._layouts[block.id].default] = block.id
        return ids

    def mask(self, blocks: Iterable[Block]) -> bytearray:
        """By state id: 1 for the states of these blocks. `numpy.frombuffer(mask, bool)` tests a section at once."""
        mask = bytearray(len(self))
        for block in blocks:
            first, end = self._first[block.id : block.id + 2]
            mask[block.id], mask[first:end] = 1, b"\1" * (end - first)
        return mask

    def table(self, judge: Callable[[BlockState], T]) -> StateTable[T]:
        return StateTable(lambda state: judge(self.by_id[state]))

    def _state(self, state: int) -> BlockState:
        block = self.blocks[state]
        name, layout = block.name, self._layouts[block.id]
        index = layout.default if state == block.id else state - self._first[block.id]
        properties = layout.values(index)
        wet = name in BLOCKS.watery or properties.get("waterlogged") == "true"
        boxes = layout.shapes[index % len(layout.shapes)]
        return BlockState(
            state,
            block,
            MappingProxyType(properties),
            boxes=boxes,
            barriers=() if name in BLOCKS.frames else boxes,
            top=max((box.y1 for box in boxes if box.is_central), default=0),
            fluid="water" if wet else "lava" if name == "lava" else None,
            climbable=name in BLOCKS.climbable,
            harmful=name in BLOCKS.harmful and properties.get("lit") != "false",
            replaceable=block.replaceable and (name not in BLOCKS.layered or properties["layers"] == "1"),
        )
