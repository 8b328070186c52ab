"""Double chests. Each half keeps its own slots, as in the game, so breaking one spills only that one."""

from collections.abc import Sequence

from minebrain.rules import Rules
from minebrain.rules.knowledge import STATIONS
from minebrain.sim.grid import Grid
from minebrain.sim.slots import Slots
from minebrain.world import Pos, Stack
from minebrain.world.chests import OTHER_TYPE, halves, partner_cell


class DoubleChest(Slots):
    """Both halves as one row of slots. It is good until one of them is changed by other means."""

    def __init__(self, rules: Rules, parts: Sequence[Slots]) -> None:
        super().__init__(rules, sum(part.size for part in parts))
        self._parts = parts
        self._slots = [part[index] for part in parts for index in range(part.size)]

    def __setitem__(self, index: int, stack: Stack | None) -> None:
        super().__setitem__(index, stack)
        part, slot = divmod(index, STATIONS.container_slots)
        self._parts[part][slot] = stack

    def empty(self) -> list[Stack]:
        for part in self._parts:
            part.empty()
        return super().empty()


def join(grid: Grid, at: Pos) -> None:
    """Make a new chest one with a single chest beside it that faces the same way."""
    name, state = grid.block(*at).name, grid.state(*at)
    for half, other_half in OTHER_TYPE.items():
        beside = grid.state(*(other := partner_cell(at, state["facing"], half)))
        if grid.block(*other).name == name and (beside["type"], beside["facing"]) == ("single", state["facing"]):
            grid.put(at, name, {**state, "type": half})
            grid.put(other, name, {**beside, "type": other_half})
            return


def part(grid: Grid, at: Pos) -> None:
    """Leave the other half single, before this one goes."""
    for other in halves(grid.block_state, at):
        if other != at:
            grid.put(other, grid.block(*other).name, {**grid.state(*other), "type": "single"})
