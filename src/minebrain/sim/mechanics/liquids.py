"""Water and lava flow into opened cells, and drain when their source is gone."""

from functools import partial

from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.sim.mechanics.support import SIDES
from minebrain.world import Pos

_FALLING = 8
_RANGE = 16  # liquids move only this near a bot, which bounds the cost of a flooded cave


class Liquids:
    def __init__(self, level: MechanicHost) -> None:
        self._level, self._grid = level, level.grid
        self._booked: set[tuple[Pos, str]] = set()

    def disturb(self, at: Pos) -> None:
        cells = [(cell, self._grid.block(*cell)) for cell in (at, *at.neighbours())]
        for liquid in BLOCKS.liquids:
            if any(block.name == liquid for _, block in cells):
                for cell, block in cells:
                    if not block.solid and (cell, liquid) not in self._booked:
                        self._booked.add((cell, liquid))
                        self._level.clock.after(BLOCKS.flow[liquid].ticks, partial(self._flow, cell, liquid))
        for cell, block in cells:
            if block.name == "lava":
                self._quench(cell)

    def _quench(self, at: Pos) -> None:
        grid = self._grid
        touching = (cell for cell in at.neighbours() if cell.y >= at.y)
        if grid.block(*at).name == "lava" and any(grid.block(*cell).name == "water" for cell in touching):
            self._level.set_block(at, "obsidian" if self._depth(*at) == 0 else "cobblestone")

    def _flow(self, at: Pos, liquid: str) -> None:
        self._booked.remove((at, liquid))
        block = self._grid.block(*at)
        now = self._depth(*at) if block.name == liquid else None
        if now == 0 or (now is None and not self._gives_way(*at)) or not self._watched(at):
            return
        fed = self._fed(at, liquid)
        if fed == now:
            return
        if fed is None:
            self._level.set_block(at, "air")
            return
        if block.name not in (*BLOCKS.airs, liquid):
            self._level.break_block(at, yields=liquid == "water")
        self._level.set_block(at, liquid, {"level": str(fed)})

    def _fed(self, at: Pos, liquid: str) -> int | None:
        """The level that its neighbours would give a cell."""
        grid, (x, y, z) = self._grid, at
        beside = [(x + side.x, z + side.z) for side in SIDES if grid.block(x + side.x, y, z + side.z).name == liquid]
        sources = sum(self._depth(sx, y, sz) == 0 for sx, sz in beside)
        if liquid == "water" and sources >= 2 and (grid.block(x, y - 1, z).solid or self._is_source(x, y - 1, z)):
            return 0
        if grid.block(x, y + 1, z).name == liquid:
            return _FALLING
        spreading = [
            self._depth(sx, y, sz) % _FALLING + BLOCKS.flow[liquid].loss
            for sx, sz in beside
            if self._is_source(sx, y, sz) or grid.block(sx, y - 1, sz).solid
        ]
        return min(spreading) if spreading and min(spreading) < _FALLING else None

    def _depth(self, x: int, y: int, z: int) -> int:
        return int(self._grid.state(x, y, z)["level"])

    def _is_source(self, x: int, y: int, z: int) -> bool:
        return self._grid.block(x, y, z).name in BLOCKS.liquids and self._depth(x, y, z) == 0

    def _gives_way(self, x: int, y: int, z: int) -> bool:
        block, fluid = self._grid.block(x, y, z), self._grid.block_state(x, y, z).fluid
        return not (block.solid or fluid or block.name in BLOCKS.support.waterproof)

    def _watched(self, at: Pos) -> bool:
        return any(max(abs(a - b) for a, b in zip(at, bot.cell, strict=True)) <= _RANGE for bot in self._level.bots)
