"""A player's passage through a nether portal."""

from collections.abc import Callable
from functools import partial
from typing import cast

from minebrain.rules import Dimension
from minebrain.rules.knowledge import PORTALS
from minebrain.sim.level import Level
from minebrain.sim.mechanics import portals
from minebrain.sim.player import Player
from minebrain.world import standing_in
from minebrain.world.portals import Axis


class Crossing:
    """One who stays in a portal is taken through it, and has to step out of the far end before that works."""

    def __init__(self, player: Player, level_of: Callable[[Dimension], Level]) -> None:
        self._player, self._level_of = player, level_of
        self._entered: int | None = None  # the tick; None while outside
        self._left = -PORTALS.cooldown
        self._spent = False

    def notice(self) -> None:
        """The player has moved, or a block about them has changed."""
        player, clock = self._player, self._player.level.clock
        if not (player.present and player.level.grid.block(*player.cell).name == PORTALS.block):
            if self._entered is not None:
                self._entered, self._left = None, clock.tick
        elif self._entered is None:
            self._entered = clock.tick
            self._spent = self._spent and clock.tick - self._left < PORTALS.cooldown
            player.alarm(PORTALS.wait + 1)
            clock.after(1 if player.creative else PORTALS.wait, partial(self._go_through, clock.tick))

    def _go_through(self, entered: int) -> None:
        player, link = self._player, PORTALS.links.get(self._player.level.dimension)
        self.notice()
        if self._entered != entered or self._spent or link is None:
            return
        beyond, self._spent = self._level_of(cast(Dimension, link.to)), True
        axis = cast(Axis, player.level.grid.state(*player.cell)["axis"])
        player.enter(beyond, standing_in(portals.far_end(beyond.grid, player.cell, axis, link)))
