"""Monsters that teleport, swoop or split."""

from minebrain.rules import Drop
from minebrain.rules.knowledge import MOBS
from minebrain.sim.level import Level
from minebrain.sim.mobs.monsters import Monster
from minebrain.sim.player import Player
from minebrain.world import Pos, Vec

_JUMP, _TRIES = 32, 16  # of a teleport
_SIZES = (1, 2, 4)


class Enderman(Monster):
    """The bot never stares, so only a blow provokes it."""

    def act(self, bot: Player, distance: float) -> int | None:
        if self._is_water(self.cell) and self.hurt(1):
            self._teleport()
        return super().act(bot, distance) if self.present else None

    def shot_at(self, damage: float, attacker: Player) -> None:
        self._teleport()

    def _teleport(self) -> None:
        grid = self.level.grid
        for _ in range(_TRIES):
            x, y, z = self.cell.offset(*(self._dice.randint(-_JUMP, _JUMP) for _ in "xyz"))
            if self._fits(x, y, z) and grid.block(*(to := Pos(x, grid.landing(x, y, z), z))).name == "air":
                self._route = []
                self._put(to)
                return


class Phantom(Monster):
    """It circles high over its prey, and dives every ten seconds or so. A blow, given or taken, ends a dive."""

    _dives_at = 0

    def hunt(self, bot: Player, distance: float, sees: bool) -> int:
        if self.level.clock.tick >= self._dives_at:
            return super().hunt(bot, distance, sees)
        self._prey = None
        return self.approach(bot.cell.offset(self._dice.randint(-9, 9), 0, self._dice.randint(-9, 9)))

    def strike(self, bot: Player) -> None:
        super().strike(bot)
        self._pull_up()

    def struck(self, damage: float, attacker: Player) -> None:
        super().struck(damage, attacker)
        self._pull_up()

    def _pull_up(self) -> None:
        self._dives_at = self.level.clock.tick + self._dice.randint(160, 240)


class Slime(Monster):
    """One that dies leaves two to four of half its size."""

    def __init__(self, level: Level, kind: str, position: Vec, name: str | None = None, tamed: bool = False) -> None:
        super().__init__(level, kind, position, name, tamed)
        self._resize(self._dice.choice(_SIZES))

    def strike(self, bot: Player) -> None:
        """The smallest do nothing, unless even they are said to hurt more than the largest's size."""
        extra = self.habits.damage - _SIZES[-1]
        self.wound(bot, self.size + extra if self.size > 1 or extra else 0)

    def hurt(self, damage: float) -> bool:
        was_there, lives = self.present, super().hurt(damage)
        if was_there and not lives and self.size > 1:
            for _ in range(self._dice.randint(2, 4)):
                part = type(self)(self.level, self.kind, self.position)
                part._resize(self.size // 2)
                part.wake(self._dice.randint(10, 30))
        return lives

    def _resize(self, size: int) -> None:
        self.size, self.health, self.width, self.height = size, size * size, size / 2, size / 2
        self.speed = self.habits.walks * (size + 1) / (_SIZES[-1] + 1)

    def _drops(self) -> list[Drop]:
        return super()._drops() if self.size in MOBS.splitting[self.kind] else []
