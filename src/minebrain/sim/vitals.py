"""A player's health, hunger and breath, and what the cells around the body do to them."""

import random
from functools import partial
from typing import Protocol

from minebrain.rules import Food
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.knowledge.brewing import Dose
from minebrain.sim.mechanics.host import MechanicHost, Occupant
from minebrain.sim.mechanics.support import SIDES
from minebrain.world import FULL, Hurt

FULL_AIR = 300
NO_EFFECTS = frozenset[str]()

_INVULNERABLE = 10
_PULSE = 5
_BURNS_FOR = {"lava": 300, "fire": 160}
_WITHERS_EVERY = 40
_FROZEN = 140  # ticks in powder snow before it hurts
_ARMOUR_HELPS_NOT = ("fall", "drowning", "suffocation", "starvation", "burning", "freezing", "a scripted fault")
_STARVES_TO = {"peaceful": FULL, "easy": 10, "normal": 1, "hard": 0}


def softened(damage: float, armour: int, toughness: float = 0) -> float:
    return damage * (1 - min(max(armour / 5, armour - damage / (2 + toughness / 4)), 20) / 25)


class Habitat(MechanicHost, Protocol):
    loot_dice: random.Random

    @property
    def difficulty(self) -> str: ...


class Mortal(Occupant, Protocol):
    """The player whose vitals they are."""

    asleep_since: int | None
    sneaking: bool

    @property
    def level(self) -> Habitat: ...

    @property
    def vulnerable(self) -> bool: ...

    @property
    def submerged(self) -> bool: ...

    def alarm(self, ticks: int) -> None: ...

    def die(self, cause: str) -> None: ...


class Vitals:
    def __init__(self, player: Mortal) -> None:
        self._player, self._clock = player, player.level.clock
        self._pulsing = self._digesting = False
        self.restore()

    def restore(self) -> None:
        self.health: float = FULL
        self.food, self.air = FULL, FULL_AIR
        self._saturation, self._exhaustion = 5.0, 0.0
        self._last_hit, self._last_damage = -_INVULNERABLE, 0.0
        self._doses: dict[str, int] = {}  # by effect, the tick at which it ends
        self._fire = self._food_timer = self._frost = self._withering = 0

    @property
    def burning(self) -> bool:
        return self._fire > 0

    def set(self, health: float | None, food: int | None) -> None:
        if food is not None:
            self.food, self._saturation = food, 0
        if health is not None:
            self.health = health
        if self.health <= 0:
            self._player.die("a scripted fault")
        self._start_digesting()

    def eat(self, food: Food) -> None:
        self.food = min(self.food + food.points, FULL)
        self._saturation = min(self._saturation + food.saturation, self.food)
        if food.harmful and self._player.level.loot_dice.random() < 0.8:
            self.exert(3)  # thirty seconds of the hunger effect
        self._start_digesting()

    @property
    def effects(self) -> frozenset[str]:
        return (
            frozenset(effect for effect, end in self._doses.items() if end > self._clock.tick)
            if self._doses
            else NO_EFFECTS
        )

    def drink(self, dose: Dose) -> None:
        self._heal(dose.heals)
        if (end := self._clock.tick + dose.ticks) > max(self._doses.get(dose.effect, 0), self._clock.tick):
            self._doses[dose.effect] = end
            for after in range(dose.heals_every, dose.ticks + 1, dose.heals_every) if dose.heals_every else ():
                self._clock.after(after, partial(self._regenerate, dose.effect, end))

    def _regenerate(self, effect: str, end: int) -> None:
        self._heal(self._doses.get(effect) == end)

    def _heal(self, points: int) -> None:
        self.health = min(self.health + points, FULL)

    def exert(self, exhaustion: float) -> None:
        if not self._player.vulnerable:
            return
        self._exhaustion += exhaustion
        while self._exhaustion > 4:
            self._exhaustion -= 4
            if self._saturation > 0:
                self._saturation = max(self._saturation - 1, 0)
            elif self._player.level.difficulty != "peaceful":
                self.food = max(self.food - 1, 0)
                self._start_digesting()

    def hurt(
        self, damage: float, cause: str, by: int | None = None, *, magic: bool = False, fiery: bool = False
    ) -> bool:
        """False if the blow came too soon after a harder one, or killed: either way nobody is left to knock back."""
        if damage <= 0 or not self._player.vulnerable or (fiery and "fire_resistance" in self.effects):
            return False
        if self._clock.tick - self._last_hit >= _INVULNERABLE:
            self._last_hit, self._last_damage = self._clock.tick, damage
        elif damage > self._last_damage:
            damage, self._last_damage = damage - self._last_damage, damage
        else:
            return False
        if cause not in _ARMOUR_HELPS_NOT and not magic:
            damage = self._through_armour(damage)
            self.exert(0.1)
        self.health -= damage
        self._player.asleep_since = None
        self._player.events.append(Hurt(by))
        if self.health <= 0:
            self._player.die(cause)
            return False
        self._start_digesting()
        return True

    def feel(self) -> None:
        """Take notice of the cells that the body is in."""
        grid, (x, y, z) = self._player.level.grid, self._player.cell
        feet, head = grid.block_state(x, y, z), grid.block_state(x, y + 1, z)
        if "water" in (feet.fluid, head.fluid):
            self._fire = 0
        harm = self._harm()
        if harm or head.fluid == "water" or feet.block.name in BLOCKS.freezing:
            self._start_pulsing()
        if harm and harm[1] != "suffocation":  # a touch burns or pricks, but choking takes a moment
            self._suffer(*harm)

    def ignite(self, ticks: int) -> None:
        self._fire = max(self._fire, ticks + self._fire % 20)
        self._start_pulsing()

    def wither(self, ticks: int) -> None:
        self._withering = ticks
        self._start_pulsing()

    def _start_pulsing(self) -> None:
        if not self._pulsing:
            self._pulsing = True
            self._clock.after(_PULSE, self._pulse)

    def _suffer(self, damage: float, cause: str) -> None:
        if cause in _BURNS_FOR:
            self.ignite(_BURNS_FOR[cause])
        self.hurt(damage, cause, fiery=cause in (*_BURNS_FOR, "hot floor"))

    def _harm(self) -> tuple[float, str] | None:
        grid, (x, y, z) = self._player.level.grid, self._player.cell
        head, feet, floor = grid.block(x, y + 1, z), grid.block(x, y, z).name, grid.block(x, y - 1, z).name
        if "lava" in (head.name, feet):
            return 4, "lava"
        if feet in BLOCKS.flames:
            return BLOCKS.flames[feet], "fire"
        if floor in BLOCKS.hot_floors and not self._player.sneaking:
            return 1, "hot floor"
        if head.full_cube and head.name not in BLOCKS.see_through:
            return 1, "suffocation"
        return (1, "cactus") if floor == "cactus" else None

    def brush(self) -> None:
        """Walking or being pushed into a cactus pricks."""
        grid, (x, y, z) = self._player.level.grid, self._player.cell
        if any(grid.block(x + side.x, y, z + side.z).name == "cactus" for side in SIDES):
            self.hurt(1, "cactus")

    def _pulse(self) -> None:
        """Runs only while the body is in harm's way, burning or short of air."""
        if harm := self._harm():
            self._suffer(*harm)
        if self._player.submerged and "water_breathing" not in self.effects:
            self.air -= _PULSE
            if self.air <= -20:
                self.air = 0
                self.hurt(2, "drowning")
        else:
            self.air = min(self.air + 4 * _PULSE, FULL_AIR)
        if self._fire:
            self._fire -= _PULSE
            if self._fire % 20 == 0:
                self.hurt(1, "burning", fiery=True)
        if self._withering:
            self._withering -= _PULSE
            if self._withering % _WITHERS_EVERY == 0:
                self.hurt(1, "withering", magic=True)
        self._freeze()
        lingers = self.burning or self._withering > 0 or self._frost > 0 or self.air < FULL_AIR
        self._pulsing = lingers or self._player.submerged or self._harm() is not None
        if self._pulsing:
            self._player.alarm(_PULSE)
            self._clock.after(_PULSE, self._pulse)

    def _freeze(self) -> None:
        if self._player.level.grid.block(*self._player.cell).name not in BLOCKS.freezing:
            self._frost = max(min(self._frost, _FROZEN) - 2 * _PULSE, 0)
            return
        self._frost += _PULSE
        if self._frost > _FROZEN and self._frost % 40 == 0:
            self.hurt(1, "freezing")

    def _start_digesting(self) -> None:
        if not self._digesting and self._has_digesting_to_do():
            self._digesting = True
            self._clock.after(10, self._digest)

    def _has_digesting_to_do(self) -> bool:
        if self._player.level.difficulty == "peaceful":
            return self.health < FULL or self.food < FULL
        return self.food == 0 or (self.food >= 18 and self.health < FULL)

    def _digest(self) -> None:
        self._food_timer = (self._food_timer + 10) % 80
        healed = 0.0
        if self._player.level.difficulty == "peaceful":
            self.food, healed = min(self.food + 1, FULL), 0.5
        elif self.food == FULL and self._saturation > 0:
            healed, self._food_timer = min(self._saturation, 6) / 6, 0
        elif self._food_timer == 0 and self.food >= 18:
            healed = 1
        elif self._food_timer == 0 and self.food == 0 and self.health > _STARVES_TO[self._player.level.difficulty]:
            self.hurt(1, "starvation")
        if self.health < FULL:
            self.health = min(self.health + healed, FULL)
            self.exert(6 * healed)
        self._digesting = False
        self._start_digesting()

    def _through_armour(self, damage: float) -> float:
        worn, points, toughness = self._player.inventory.worn, 0, 0.0
        for slot, stack in list(worn.items()):
            armour = self._player.level.rules.items[stack.item].armor
            if armour is not None and armour.slot == slot:
                points, toughness = points + armour.points, toughness + armour.toughness
                if (left := self._player.inventory.after_use(stack, max(int(damage / 4), 1))) is None:
                    del worn[slot]
                else:
                    worn[slot] = left
        return softened(damage, points, toughness)
