"""A player's levels. Points arrive at once, where the game sends an orb flying."""

import random
from collections.abc import Sequence

from minebrain.rules.enchanting.experience import points_to_leave
from minebrain.sim.slots import PlayerInventory


class Experience:
    def __init__(self, inventory: PlayerInventory, dice: random.Random) -> None:
        self._inventory, self._dice = inventory, dice
        self.level, self.progress = 0, 0.0  # the part of the bar that is filled
        self.enchanting_seed = dice.getrandbits(31)

    def earn(self, span: Sequence[int]) -> None:
        """From the least to the most."""
        if span[-1]:
            self.add(self._dice.randint(span[0], span[-1]))

    def add(self, points: float) -> None:
        """A part of a point is the chance of a whole one. Gear with Mending has the first claim."""
        left = self.progress * points_to_leave(self.level) + self._inventory.mend(int(points + self._dice.random()))
        while round(left, 6) >= points_to_leave(self.level):
            left -= points_to_leave(self.level)
            self.level += 1
        self.progress = max(left, 0) / points_to_leave(self.level)

    def pay_for_enchanting(self, levels: int) -> None:
        self.level = max(self.level - levels, 0)
        self.enchanting_seed = self._dice.getrandbits(31)
