"""Plates, buttons and levers, and the doors next to them. There are no wires."""

from functools import partial

from minebrain.rules.knowledge import BLOCKS
from minebrain.sim.mechanics import support
from minebrain.sim.mechanics.host import MechanicHost
from minebrain.world import Pos
from minebrain.world.redstone import powered_by

_PLATE_TICKS = 20
_STONE_BUTTON_TICKS, _WOODEN_BUTTON_TICKS = 20, 30


def click(level: MechanicHost, switch: Pos) -> None:
    name, on = level.grid.block(*switch).name, _is_on(level, switch)
    if name not in BLOCKS.buttons:
        _set(level, switch, on=not on)
    elif not on:
        _set(level, switch, on=True)
        ticks = _STONE_BUTTON_TICKS if name in BLOCKS.stone_buttons else _WOODEN_BUTTON_TICKS
        level.clock.after(ticks, partial(_set, level, switch, on=False))


def tread(level: MechanicHost, plate: Pos) -> None:
    if not _is_on(level, plate):
        _set(level, plate, on=True)
        level.clock.after(_PLATE_TICKS, partial(_lift, level, plate))


def _lift(level: MechanicHost, plate: Pos) -> None:
    if any(player.cell == plate for player in level.players):
        level.clock.after(_PLATE_TICKS, partial(_lift, level, plate))
    else:
        _set(level, plate, on=False)


def _is_on(level: MechanicHost, switch: Pos) -> bool:
    properties = level.grid.state(*switch)
    return properties.get("powered") == "true" or properties.get("power", "0") != "0"


def _set(level: MechanicHost, switch: Pos, *, on: bool) -> None:
    grid, value = level.grid, str(on).lower()
    name = grid.block(*switch).name
    if name not in BLOCKS.switches and name not in BLOCKS.plates:
        return  # it has been broken since
    grid.put(switch, name, {**grid.state(*switch), "powered": value, "power": str(int(on))})
    for door in sorted(powered_by(grid.block_state, switch)):
        if grid.block(*door).name in BLOCKS.hinged:
            for half in filter(None, (door, support.other_half(grid, door))):
                level.set_block(half, grid.block(*half).name, {**grid.state(*half), "open": value, "powered": value})
