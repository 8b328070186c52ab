"""Whether a step of a path can really be walked, by the exact shapes of the blocks as the path will have left them."""

from collections.abc import Iterable

from minebrain.navigation.moves import Toggle
from minebrain.navigation.terrain import NavGrid
from minebrain.rules import BlockState
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.world import Pos
from minebrain.world.collision import obstruction, rest_height

MAX_TOGGLES = 2  # for one step


class Preview:
    """The blocks after some digging, building and opening."""

    def __init__(self, terrain: NavGrid) -> None:
        self._terrain, self._rules = terrain, terrain.blocks.rules
        self._changed: dict[tuple[int, int, int], BlockState] = {}

    def state_at(self, x: int, y: int, z: int) -> BlockState:
        return self._changed.get((x, y, z)) or self._terrain.state_at(x, y, z)

    def change(self, digs: Iterable[int], fill: int, toggles: Iterable[Toggle]) -> None:
        rules, pos = self._rules, self._terrain.pos
        for cell in digs:
            self._changed[pos(cell)] = rules.states.by_id[0]
        if fill:
            self._changed[pos(fill)] = rules.states.of(rules.blocks[ITEMS.scaffolding[0]])
        for toggle in toggles:
            self._swing(toggle)

    def clear_way(self, start: Pos, to: Pos, height: float | None = None) -> tuple[Toggle, ...] | None:
        """What must be opened or shut by hand for the step. None if it cannot be made."""
        toggles: tuple[Toggle, ...] = ()
        while (feet := self.height(start) if height is None else height) is not None:
            if (fault := obstruction(self.state_at, start, feet, to)) is None:
                return toggles
            if fault.at is None or len(toggles) == MAX_TOGGLES:
                break
            state = self.state_at(*fault.at)
            if state.block.name not in BLOCKS.hand_hinged:
                break
            door = fault.at.offset(y=-1) if state.properties.get("half") == "upper" else fault.at
            toggles += (Toggle(door, state.properties["open"] != "true", door),)
            self._swing(toggles[-1])
        return None

    def height(self, feet: Pos) -> float | None:
        return rest_height(self.state_at, *feet)

    def _swing(self, toggle: Toggle) -> None:
        tall = self.state_at(*toggle.door).properties.get("half") == "lower"
        for at in (toggle.door, toggle.door.offset(y=1))[: 1 + tall]:
            state = self.state_at(*at)
            self._changed[at] = self._rules.states.of(
                state.block, {**state.properties, "open": str(toggle.open).lower()}
            )
