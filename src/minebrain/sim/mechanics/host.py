"""What a mechanic may ask of the level that it runs in."""

import random
from collections.abc import Iterator, Sequence
from typing import Protocol

from minebrain.rules import Rules
from minebrain.sim.clock import Clock
from minebrain.sim.grid import Grid, State
from minebrain.sim.slots import PlayerInventory
from minebrain.world import Entity, Event, Pos, Vec


class Occupant(Protocol):
    """A player, as a mechanic sees one."""

    name: str
    position: Vec
    cell: Pos
    inventory: PlayerInventory
    events: list[Event]


class MechanicHost(Protocol):
    rules: Rules
    clock: Clock
    grid: Grid
    entity_ids: Iterator[int]

    @property
    def players(self) -> Sequence[Occupant]: ...

    @property
    def bots(self) -> Sequence[Occupant]: ...

    def dice(self, purpose: str) -> random.Random: ...

    def show(self, entity: Entity) -> None: ...

    def hide(self, entity: int) -> None: ...

    def set_block(self, at: Pos, name: str, state: State = ...) -> None: ...

    def break_block(self, at: Pos, tool: str | None = None, *, yields: bool = True) -> None: ...
