"""The scene in which a bench's order is given, and the hidden checks of the world afterwards.

The checks read the simulator's own record. They share no code with the trackers, which are what is being measured.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from minebrain.rules import load_rules
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.rules.knowledge import BLOCKS, STATIONS
from minebrain.rules.names import read_block, read_item, read_mob
from minebrain.sim import SimWorld
from minebrain.world import Pos

MAX_CELLS = 200_000
ROOF_WITHIN = 8

Coordinate = Annotated[int, Field(ge=-1000, le=1000)]
Cell = tuple[Coordinate, Annotated[int, Field(ge=-64, le=319)], Coordinate]


class _InABox(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    at: Cell = (0, 64, 0)
    to: Cell | None = None

    @model_validator(mode="after")
    def _small_enough(self) -> Self:
        if prod(map(len, self.spans)) > MAX_CELLS:
            raise ValueError(f"a box holds at most {MAX_CELLS:,} cells")
        return self

    @property
    def spans(self) -> list[range]:
        return [range(min(a, b), max(a, b) + 1) for a, b in zip(self.at, self.to or self.at, strict=True)]

    def cells(self) -> Iterator[Pos]:
        return (Pos(*cell) for cell in product(*self.spans))

    def holds(self, cell: Pos) -> bool:
        return all(n in span for n, span in zip(cell, self.spans, strict=True))


class Prop(_InABox):
    """One thing in a scene. With `to`, there is one in each cell of the box."""

    block: BlockName | None = None
    state: dict[str, str | bool | int] = {}
    items: dict[ItemName, int] = {}  # in a chest
    tree: str | None = None  # its wood
    mob: MobName | None = None
    move: Literal["player", "bot"] | None = None
    time: int | None = None

    @model_validator(mode="after")
    def _one_thing(self) -> Self:
        if sum(thing is not None for thing in (self.block, self.tree, self.mob, self.move, self.time)) != 1:
            raise ValueError("give exactly one of block, tree, mob, move and time")
        if (self.state or self.items) and not self.block:
            raise ValueError("state and items go with a block")
        if self.to and not self.block and len(list(self.cells())) > 100:
            raise ValueError("a box holds at most 100 trees or mobs")
        if self.tree:
            read_block(load_rules(), f"{self.tree}_leaves")
        return self

    def put_into(self, world: SimWorld, player: str) -> None:
        stage = world.stage
        if self.block:
            stage.fill(self.at, self.to or self.at, self.block, **self.state)
            if self.items:
                stage.stock(self.at, self.items)
        elif self.time is not None:
            stage.set_time(self.time)
        elif self.move == "bot":
            stage.teleport(self.at)
        elif self.move:
            stage.add_player(player, self.at)
        else:
            for at in self.cells():
                stage.spawn(self.mob, at) if self.mob else stage.tree(at, self.tree or "")


class Expectation(_InABox):
    """So many of something, when all is over."""

    count: Literal["carried", "worn", "given", "stored", "blocks", "mobs", "bot", "actions", "said"]
    of: str = ""  # an item, block or mob, or a #tag; for "said", a text. Anything, unless told
    state: dict[str, str] = {}
    roofed: bool = False
    least: int | None = None  # 1 unless either bound is told
    most: int | None = None

    @model_validator(mode="after")
    def _real_name(self) -> Self:
        self._names()
        return self

    def unmet(self, world: SimWorld, player: str, actions: int) -> str | None:
        found = self._found(world, player, actions)
        least = (self.most is None) if self.least is None else self.least
        if found >= least and (self.most is None or found <= self.most):
            return None
        wanted = f"at least {least:d}" if found < least else f"at most {self.most}"
        return f"{' '.join(filter(None, [self.count, self.of]))}: {found}, and {wanted} was expected"

    def _names(self) -> Sequence[str]:
        rules = load_rules()
        if not self.of or self.count in ("said", "bot", "actions"):
            return ()
        if self.count == "mobs":
            return (read_mob(rules, self.of),)
        if self.count == "blocks":
            return rules.block_members(self.of if self.of in rules.blocks else read_block(rules, self.of))
        return rules.members(read_item(rules, self.of))

    def _found(self, world: SimWorld, player: str, actions: int) -> int:
        stage, grid, names = world.stage, world.player.level.grid, self._names()

        def among(counts: Mapping[str, int]) -> int:
            return sum(count for name, count in counts.items() if not names or name in names)

        def suits(at: Pos) -> bool:
            over = (grid.block(at.x, at.y + up, at.z).name for up in range(2, ROOF_WITHIN))
            return not self.roofed or any(name not in BLOCKS.airs for name in over)

        def is_meant(at: Pos) -> bool:
            name = grid.block(*at).name
            kind = name in names if names else name not in BLOCKS.airs
            return kind and self.state.items() <= grid.state(*at).items() and suits(at)

        match self.count:
            case "carried" | "given":
                return among(stage.inventory(player if self.count == "given" else None))
            case "worn":
                return among({stack.item: 1 for stack in world.player.inventory.worn.values()})
            case "stored":
                chests = (at for at in self.cells() if grid.block(*at).name in STATIONS.containers)
                return sum(among(chest.counts) for chest in {world.player.level.chest(at) for at in chests})
            case "blocks":
                return sum(map(is_meant, self.cells()))
            case "mobs":
                return sum(
                    (not names or kind in names) and (not self.to or self.holds(at)) for kind, at in stage.mobs()
                )
            case "bot":
                return self.holds(world.player.cell) and suits(world.player.cell)
            case "actions":
                return actions
            case "said":
                return sum(self.of.casefold() in line.casefold() for line in world.said)
