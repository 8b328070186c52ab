"""What all mobs share, and how an animal behaves."""

import math
from functools import partial
from typing import Self

from minebrain.rules import Drop
from minebrain.rules.enchanting.experience import points_for_kill
from minebrain.rules.knowledge import BLOCKS, FARMING, MOBS, WILDLIFE
from minebrain.saves import Animal
from minebrain.sim.level import Level
from minebrain.sim.player import Player, pushed
from minebrain.sim.slots import fresh
from minebrain.sim.vitals import softened
from minebrain.world import Entity, Pos, Slain, Vec, standing_in
from minebrain.world.collision import SAFE_FALL

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
ACTIVE_RANGE = 32  # farther from every player, a mob stands still

_INVULNERABLE, _STAGGER = 10, 8
_REGROWTH = 1_000  # the mean ticks until a shorn sheep has grazed


class Creature:
    """It acts when the clock calls, and says how long until it should be called again."""

    hostile = baby = False
    profession: str | None = None

    def __init__(self, level: Level, kind: str, position: Vec, name: str | None = None, tamed: bool = False) -> None:
        self.level, self.kind, self.name, self.tamed = level, kind, name, tamed
        self.id = next(level.entity_ids)
        self.position, self.cell = position, position.cell
        self.health = level.rules.mobs[kind].health
        self.habits = habits = MOBS.habits_of(kind)
        self.width, self.height, self.speed = habits.width, habits.height, habits.walks
        self.awake = self.poised = False
        self._dice = level.mob_dice
        self._swims, self._flies = kind in MOBS.swimming, kind in MOBS.flying
        colours = MOBS.wool_colours
        self._colour = self._dice.choices(list(colours), list(colours.values()))[0] if kind in MOBS.woolly else None
        self.wool = self._colour and f"{self._colour}_wool"
        self._booking = self._steps = 0
        self._heading = DIRECTIONS[0]
        self._last_hit, self._afraid_until = -_INVULNERABLE, 0
        self.appear()
        if kind in WILDLIFE.laid:
            level.clock.after(self._dice.choice(WILDLIFE.laying), self._lay)

    @classmethod
    def of(cls, level: Level, animal: Animal) -> Self:
        creature = cls(level, animal.kind, standing_in(animal.at), animal.name, animal.tamed)
        creature.baby = animal.baby
        if animal.colour:
            creature._colour, creature.wool = animal.colour, None if animal.shorn else f"{animal.colour}_wool"
        if animal.shorn and animal.colour:
            creature._await_wool()
        creature.appear()
        return creature

    @property
    def present(self) -> bool:
        return self.id in self.level.creatures

    @property
    def eyes(self) -> Vec:
        return Vec(self.position.x, self.position.y + self.height * 0.85, self.position.z)

    def appear(self) -> None:
        self.level.creatures[self.id] = self
        looks = self.name, None, self.tamed, self.baby, self.wool, self.poised
        self.level.show(Entity(self.id, self.kind, self.position, *looks, profession=self.profession))

    def vanish(self) -> None:
        self.level.creatures.pop(self.id, None)
        self.level.hide(self.id)
        self.awake = False
        self._booking += 1

    def wake(self, ticks: int | None = None) -> None:
        """Act after so many ticks, in place of any earlier booking."""
        self.awake = True
        self._booking += 1
        self.level.clock.after(self._rest() if ticks is None else ticks, partial(self._called, self._booking))

    def act(self, bot: Player, distance: float) -> int | None:
        """None puts it to sleep until a bot comes near."""
        if distance > ACTIVE_RANGE:
            return None
        afraid = self.level.clock.tick < self._afraid_until
        if afraid and not self._steps:
            self._set_off(5)
        return self.wander((afraid and self.habits.flees) or self.speed) or (4 if afraid else self._rest())

    def wander(self, speed: float) -> int | None:
        """Take a step of a stroll, and give its ticks. None when the stroll is over."""
        if not self._steps:
            self._set_off(4)
        self._steps -= 1
        to = self.step(self.cell, *self._heading)
        if to is None or (self._is_water(to) and not self._is_water(self.cell) and not self._swims):
            self._steps = 0
            return None
        ticks = self.walk_to(to, speed)
        return ticks if self._steps else None

    def step(self, start: Pos, dx: int, dz: int) -> Pos | None:
        """Where a step leads, unless it is barred or deadly."""
        grid, (x, y, z) = self.level.grid, start
        if dx and dz and not (self._fits(x + dx, y, z) and self._fits(x, y, z + dz)):
            return None
        if self._swims or self._flies:
            return self._glide(start, dx, dz)
        for up in range(self.habits.climbs + 1):
            if up and not self._fits(x, y + up, z):
                return None
            if self._fits(x + dx, y + up, z + dz):
                floor = grid.landing(x + dx, y + up, z + dz)
                ground = grid.block(x + dx, floor - 1, z + dz)
                deadly = (
                    y - floor > SAFE_FALL
                    or ground.name in BLOCKS.prickly
                    or (grid.block(x + dx, floor, z + dz).name == "lava" and self.kind not in MOBS.fireproof)
                )
                return None if deadly or (ground.tall and floor > y) else Pos(x + dx, floor, z + dz)
        return None

    def _glide(self, start: Pos, dx: int, dz: int) -> Pos | None:
        """A swimmer keeps to the water, and a flyer to the air."""
        rise = self._rise(start)
        cells = (start.offset(dx, up, dz) for up in (rise, 0, 1, -1))
        return next((to for to in cells if self._fits(*to) and self._is_water(to) == self._swims), None)

    def _rise(self, start: Pos) -> int:
        """Whether a swimmer or a flyer would go up, or down."""
        if self._swims:
            return self._dice.choice((-1, 0, 1))
        height = self.level.grid.landing(*start) + self.habits.hovers
        return (height > start.y) - (height < start.y)

    def walk_to(self, to: Pos, speed: float) -> int:
        afloat = self._is_water(to) and not self._swims
        ticks = math.hypot(to.x - self.cell.x, to.z - self.cell.z) * 20 / (min(speed, 1.5) if afloat else speed)
        self._put(to)
        return max(round(ticks), 1)

    def struck(self, damage: float, attacker: Player) -> None:
        now = self.level.clock.tick
        if now - self._last_hit < _INVULNERABLE:
            return
        self._last_hit, self._afraid_until, self._steps = now, now + 60, 0
        if self.hurt(softened(damage, self.habits.armour)):
            for _ in range(self._dice.randint(1, 2)):
                to = pushed(self.cell, attacker.position)
                if self._fits(*to) and (self._is_water(to) or not self._swims):
                    self._put(to)
            self.wake(_STAGGER)
            self._fall()
        elif not self.baby:
            attacker.experience.earn(points_for_kill(self.level.rules.mobs[self.kind]))

    def shot_at(self, damage: float, attacker: Player) -> None:
        self.struck(damage, attacker)

    def hurt(self, damage: float) -> bool:
        """Whether it lives."""
        self.health -= damage
        if self.health <= 0 and self.present:
            self.vanish()
            self.level.announce(Slain(self.id, self.kind), self.position)
            for stack in self.level.loot(self._drops()):
                self.level.drops.scatter(stack, Vec(self.position.x, self.position.y + 0.3, self.position.z))
        return self.health > 0

    def feed(self, item: str | None) -> bool:
        """Whether it takes the item."""
        return False

    def shear(self) -> None:
        if self.wool is not None and not self.baby:
            for stack in self.level.loot([Drop(self.wool, 1, 3)]):
                self.level.drops.scatter(stack, Vec(self.position.x, self.position.y + 1, self.position.z))
            self.wool = None
            self.appear()
            self._await_wool()

    def _lay(self) -> None:
        if self.present and not self.baby:
            self.level.drops.scatter(fresh(self.level.rules, WILDLIFE.laid[self.kind], 1), self.position)
        if self.health > 0:
            self.level.clock.after(self._dice.choice(WILDLIFE.laying), self._lay)

    def _await_wool(self) -> None:
        self.level.clock.after(int(self._dice.expovariate(1 / _REGROWTH)), self._regrow)

    def _drops(self) -> list[Drop]:
        if self.baby:
            return []
        drops = list(self.level.rules.mobs[self.kind].drops)
        if self._colour is None:
            return drops
        return [drop for drop in drops if not drop.item.endswith("_wool")] + ([Drop(self.wool)] if self.wool else [])

    def _regrow(self) -> None:
        if self.health <= 0:
            return
        if not self.present or self.level.grid.block(*self.cell.offset(y=-1)).name != FARMING.pasture:
            self._await_wool()
            return
        self.wool = f"{self._colour}_wool"
        self.appear()

    def _called(self, booking: int) -> None:
        if booking != self._booking or not self._fall():
            return
        bot, nearest = None, math.inf
        for player in self.level.players:
            if not player.scripted and (distance := math.dist(player.position, self.position)) < nearest:
                bot, nearest = player, distance
        ticks = None if bot is None else self.act(bot, nearest)
        if ticks is None or not self.present:
            self.awake = False
        else:
            self.wake(ticks)

    def _fall(self) -> bool:
        """Whether it lives."""
        x, y, z = self.cell
        stays = self._flies or self.level.grid.block(x, y - 1, z).full_cube  # nearly always
        if (floor := y if stays else self.level.grid.landing(x, y, z)) < y:
            self._put(Pos(x, floor, z))
        landed_in = self.level.grid.block(x, floor, z).name
        if landed_in == "lava":
            return self.kind in MOBS.fireproof or self.hurt(self.health)
        if floor == y:
            return True
        return landed_in == "water" or self.kind in MOBS.fluttering or self.hurt(max(y - floor - SAFE_FALL, 0))

    def _put(self, cell: Pos) -> None:
        self.cell, self.position = cell, standing_in(cell)
        self.appear()

    def _is_water(self, cell: Pos) -> bool:
        return self.level.grid.block_state(*cell).fluid == "water"

    def _fits(self, x: int, y: int, z: int) -> bool:
        passable, height = self.level.grid.passable, self.height
        return passable(x, y, z) and (height <= 1 or passable(x, y + 1, z)) and (height <= 2 or passable(x, y + 2, z))

    def _set_off(self, most_steps: int) -> None:
        self._heading, self._steps = self._dice.choice(DIRECTIONS), self._dice.randint(2, most_steps)

    def _rest(self) -> int:
        return self._dice.randint(80, 400)
