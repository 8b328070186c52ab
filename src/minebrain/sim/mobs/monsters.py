"""Mobs that hunt players."""

import heapq
import math
from functools import partial

from minebrain.rules import Drop
from minebrain.rules.knowledge import COMBAT, FUSE, MOBS
from minebrain.rules.knowledge.combat import BowFacts
from minebrain.sim.explosions import explode, scaled
from minebrain.sim.level import Level
from minebrain.sim.mobs.creature import ACTIVE_RANGE, DIRECTIONS, Creature
from minebrain.sim.player import Player, pushed
from minebrain.world import Pos, Vec

_MEMORY = 60  # ticks for which a player out of sight is still hunted
_GLANCE = 20
_SEARCHED_CELLS = 60
_CLOSING_SPEED = 0.45  # blocks a tick: the fastest that a player and a mob can near each other
_FLIGHT = 6  # ticks after a shot in which a player still watches closely
_KIN_RANGE = 16
_ARM = 1.43
_BACKING = 1.3  # blocks a second, with a bow in hand


class Monster(Creature):
    """It walks up to a player whom it has seen, and strikes. A neutral one does so only once it is provoked."""

    def __init__(self, level: Level, kind: str, position: Vec, name: str | None = None, tamed: bool = False) -> None:
        super().__init__(level, kind, position, name, tamed)
        self._hunting_until = self._ready = self._next_stroll = 0
        self._scorched = level.clock.tick  # up to when the sun has been reckoned with
        self._provoked = self._killed_by_player = False
        self._route: list[Pos] = []
        self._prey: Pos | None = None
        self.hostile = level.rules.mobs[kind].hostile

    def provoke(self) -> None:
        self._provoked = True
        self.wake(1)

    def act(self, bot: Player, distance: float) -> int | None:
        now, self._prey = self.level.clock.tick, None
        if not (self.hostile or self._provoked):
            return super().act(bot, distance)
        if self.habits.burns_by_day and now >= self._scorched + 20 and self._in_sunlight():
            burnt = (now - self._scorched) // 20
            self._scorched += burnt * 20
            if not self.hurt(burnt):
                return None
        if distance > self.habits.follow_range:
            return self._idle(distance)
        sees = self._minds_players() and self.level.grid.in_view(self.eyes, bot.eyes)
        if sees:
            self._hunting_until = now + _MEMORY
        elif now >= self._hunting_until:
            return self._idle(distance)
        self._prey = bot.cell
        ticks = self.hunt(bot, distance, sees)
        if distance < 20:
            bot.alarm(ticks)
        if self.poised and sees:
            bot.tense_until = now + ticks + _FLIGHT
        return ticks

    def hunt(self, bot: Player, distance: float, sees: bool) -> int:
        (x, y, z), now = bot.position, self.level.clock.tick
        beside = abs(x - self.position.x) <= _ARM and abs(z - self.position.z) <= _ARM
        if not (sees and beside and -1.8 < y - self.position.y < self.height):
            return self.approach(bot.cell)
        if now >= self._ready:
            self._ready = now + 20
            self.strike(bot)
        return 4

    def strike(self, bot: Player) -> None:
        self.wound(bot, self.habits.damage)

    def wound(self, bot: Player, damage: float) -> None:
        damage = scaled(self.level, damage)
        if not bot.blocks(damage, self.position) and bot.vitals.hurt(damage, self.kind, self.id):
            bot.knock_back(self.position)

    def poise(self, poised: bool) -> None:
        if poised != self.poised:
            self.poised = poised
            self.appear()

    def _rise(self, start: Pos) -> int:
        if self._prey is None or self.kind in MOBS.archers:
            return super()._rise(start)
        return (self._prey.y >= start.y) - (self._prey.y + 1 < start.y)

    def approach(self, goal: Pos) -> int:
        if self._flies:
            to = self.step(self.cell, *((b > a) - (b < a) for a, b in zip(self.cell[::2], goal[::2], strict=True)))
            return self.walk_to(to, self.speed) + 1 if to else self.wander(self.speed) or 4
        if not self._route:
            self._route = self._find_route(goal)
        if not self._route:
            return _GLANCE
        to = self._route.pop()
        dx, dz = to.x - self.cell.x, to.z - self.cell.z
        if max(abs(dx), abs(dz)) > 1 or to == goal or self.step(self.cell, dx, dz) != to:
            self._route = []
            return 4
        return self.walk_to(to, self.speed)

    def struck(self, damage: float, attacker: Player) -> None:
        self._provoked, self._route, self._killed_by_player = True, [], damage >= self.health
        super().struck(damage, attacker)
        if self.kind in MOBS.neutral and self.kind not in MOBS.teleporting:  # its kin stand by it
            for other in self.level.creatures.values():
                near = other.kind == self.kind and math.dist(other.position, self.position) < _KIN_RANGE
                if near and isinstance(other, Monster) and not (other._provoked or other.tamed):
                    other.provoke()

    def _drops(self) -> list[Drop]:
        # Vanilla's rare drops, and the spider's eye, come only from a player's kill.
        return [drop for drop in super()._drops() if drop.chance >= 1 or self._killed_by_player]

    def _find_route(self, goal: Pos) -> list[Pos]:
        """The way, last cell first, to the nearest cell that a short search finds."""
        start = best = (math.dist(self.cell, goal), self.cell)
        # With nothing in the way one step will do, and the player will have moved by the next.
        dx, dz = goal.x - self.cell.x, goal.z - self.cell.z
        most = max(abs(dx), abs(dz), 1)
        if (ahead := self.step(self.cell, round(dx / most), round(dz / most))) and math.dist(ahead, goal) < start[0]:
            return [ahead]
        came_from, frontier = {self.cell: self.cell}, [start]
        while frontier and len(came_from) < _SEARCHED_CELLS and best[0] > 1:
            best = min(best, nearest := heapq.heappop(frontier))
            for direction in DIRECTIONS[:4]:
                if (to := self.step(nearest[1], *direction)) is not None and to not in came_from:
                    came_from[to] = nearest[1]
                    heapq.heappush(frontier, (math.dist(to, goal), to))
        route, cell = [], best[1]
        while cell != self.cell:
            route.append(cell)
            cell = came_from[cell]
        return route

    def _idle(self, distance: float) -> int:
        now = self.level.clock.tick
        self.poise(False)
        if distance <= ACTIVE_RANGE and now >= self._next_stroll:
            if (ticks := self.wander(self.speed)) is not None:
                return ticks
            self._next_stroll = now + self._rest()
        return max(_GLANCE, int((distance - self.habits.follow_range) / _CLOSING_SPEED))

    def _minds_players(self) -> bool:
        return self.level.difficulty != "peaceful" and (self._provoked or self.kind not in MOBS.neutral)

    def _in_sunlight(self) -> bool:
        grid = self.level.grid
        if self.level.clock.night or not grid.sees_sky(*self.cell) or grid.block(*self.cell).name == "water":
            self._scorched = self.level.clock.tick
            return False
        return True


class Spider(Monster):
    def _minds_players(self) -> bool:
        calm = not (self._provoked or self._hunting_until) and not self.level.clock.night and self._in_sunlight()
        return not calm and super()._minds_players()


class Archer(Monster):
    """It draws whether or not it sees its prey, and shoots once it does. From one who is close, it backs away."""

    _next_step = 0

    @property
    def shot(self) -> BowFacts:
        return COMBAT.shot_of(self.kind)

    def hunt(self, bot: Player, distance: float, sees: bool) -> int:
        now = self.level.clock.tick
        if now >= self._ready and not self.poised:
            self.poise(True)
            self._ready = now + self.shot.draw
        elif now >= self._ready and sees and distance <= self.shot.range + 1:
            self.poise(False)
            self._ready = now + self.shot.pause.get(self.level.difficulty, self.shot.draw)
            self._shoot(bot, distance)
        if now >= self._next_step:
            self._next_step = now + (
                self._back_off(bot, distance) if sees and distance <= self.shot.range else self.approach(bot.cell)
            )
        return min(self._next_step, self._ready if self._ready > now else now + 5) - now

    def _back_off(self, bot: Player, distance: float) -> int:
        x, _, z = pushed(self.cell, bot.position)
        to = self.step(self.cell, x - self.cell.x, z - self.cell.z) if distance < self.shot.range / 2 else None
        return self.walk_to(to, _BACKING) if to else 10

    def _shoot(self, bot: Player, distance: float) -> None:
        aim = 9 if self.level.difficulty == "hard" else 6  # the distance up to which it never misses one who stands
        if self._dice.random() < aim / max(distance, 1) * (0.7 if bot.walking else 1):
            self.level.clock.after(math.ceil(distance / self.shot.speed), partial(self._arrow_lands, bot, bot.deaths))

    def _arrow_lands(self, bot: Player, deaths: int) -> None:
        if bot.deaths == deaths and bot.level is self.level:
            self.hit(bot, self._dice.randint(*self.shot.damage))

    def hit(self, bot: Player, damage: float) -> None:
        if self.shot.magic:
            bot.vitals.hurt(damage, self.kind, self.id, magic=True)
        else:
            self.wound(bot, damage)


class Creeper(Monster):
    """A fuse that is damped runs back no faster than it ran, so one that is lit again is the shorter."""

    _swell = _swell_at = 0

    def hunt(self, bot: Player, distance: float, sees: bool) -> int:
        self.poise(sees and distance <= (FUSE.damped_beyond if self.poised else FUSE.lit_within))
        if not self.poised:
            return self.approach(bot.cell)
        if self._swell >= FUSE.ticks:
            self.vanish()
            explode(self.level, self.position, FUSE.blast, self.wound)
        return 2

    def poise(self, poised: bool) -> None:
        now = self.level.clock.tick
        self._swell = max(self._swell + (now - self._swell_at) * (1 if self.poised else -1), 0)
        self._swell_at = now
        super().poise(poised)
