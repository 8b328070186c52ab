"""The Nether's monsters, where they do more than walk up and strike."""

import math
from functools import partial

from minebrain.rules import Drop
from minebrain.rules.enchanting.gear import as_enchanted
from minebrain.rules.knowledge import BARTERING, COMBAT, MOBS
from minebrain.sim.explosions import explode, scaled
from minebrain.sim.mobs.monsters import Monster
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.world import Components, Pos, Vec

_SETS_ALIGHT = 100  # ticks
_HIT_WITHIN = 0.6  # of a player's middle
_WHIM, _WHIM_SPREAD = 100, 6.9  # how often a blaze picks its height over its prey, and how widely
_BLAZE_ARM = 2
_GHAST_NOTICES = 4  # blocks above or below it
_GHAST_DRIFT = 16
_GUARDS = 16  # blocks about a piglin
_WITHERS_FOR = 200


class Blaze(Monster):
    """It glows, shoots three fireballs and cools. It follows nobody: it rises, sinks, and burns whoever is close."""

    _shots_left = _next_whim = _next_touch = _above = 0

    def hunt(self, bot: Player, distance: float, sees: bool) -> int:
        now, shot = self.level.clock.tick, COMBAT.shot_of(self.kind)
        if now >= self._next_whim:
            self._next_whim, self._above = now + _WHIM, round(self._dice.triangular(-_WHIM_SPREAD, _WHIM_SPREAD) - 0.5)
        self._drift_to(bot.cell.y + self._above)
        if sees and distance < _BLAZE_ARM:
            self._ready = min(self._ready, now + shot.draw)
            if now >= self._next_touch:
                self._next_touch = now + 20
                self.strike(bot)
        elif sees and now >= self._ready:
            if not self._shots_left:
                self._shots_left, self._ready = shot.volley, now + shot.draw
            else:
                self._shots_left -= 1
                self._ready = now + (shot.volley_gap if self._shots_left else shot.pause[self.level.difficulty])
                self._shoot(bot, distance)
            self.poise(self._shots_left > 0)
        return min(self._ready - now, 6) if self._ready > now else 6

    def _idle(self, distance: float) -> int:
        self._shots_left = 0
        return 6 if self._drift_to(-math.inf) else super()._idle(distance)

    def _drift_to(self, height: float) -> bool:
        to = self.cell.offset(y=(height > self.cell.y) - (height < self.cell.y))
        moves = to != self.cell and self._fits(*to) and self.level.grid.block(*to).name != "lava"
        if moves:
            self._put(to)
        return moves

    def _shoot(self, bot: Player, distance: float) -> None:
        shot, spread = COMBAT.shot_of(self.kind), 1.15 * math.sqrt(distance)
        if abs(self._dice.triangular(-spread, spread)) <= _HIT_WITHIN:
            self.level.clock.after(math.ceil(distance / shot.speed), partial(self._lands, bot, bot.position))

    def _lands(self, bot: Player, aim: Vec) -> None:
        if bot.level is self.level and math.dist(bot.position, aim) <= 1.5:
            damage = scaled(self.level, COMBAT.shot_of(self.kind).damage[0])
            if not bot.blocks(damage, self.position) and bot.vitals.hurt(damage, self.kind, self.id, fiery=True):
                bot.vitals.ignite(_SETS_ALIGHT)
                bot.knock_back(self.position)

    def _drops(self) -> list[Drop]:
        return super()._drops() if self._killed_by_player else []


class Ghast(Monster):
    """It drifts, notices whoever is on its level, and shoots at where they are. The fireball bursts there."""

    _noticed = False
    _height = 0

    def _set_off(self, most_steps: int) -> None:
        super()._set_off(_GHAST_DRIFT)
        self._height = self.level.grid.landing(*self.cell) + self._dice.randint(1, 2 * self.habits.hovers)

    def _rise(self, start: Pos) -> int:
        return (self._height > start.y) - (self._height < start.y)

    def hunt(self, bot: Player, distance: float, sees: bool) -> int:
        now, shot = self.level.clock.tick, COMBAT.shot_of(self.kind)
        self._noticed |= self._provoked or abs(bot.position.y - self.position.y) <= _GHAST_NOTICES
        if not (sees and self._noticed):
            self.poise(False)
        elif now >= self._ready:
            if self.poised:
                self.level.clock.after(math.ceil(distance / shot.speed), partial(self._bursts, bot, bot.position))
                bot.alarm(math.ceil(distance / shot.speed))
            self._ready = now + (shot.pause[self.level.difficulty] if self.poised else shot.draw)
            self.poise(not self.poised)
        self.wander(self.speed)
        return 10

    def _bursts(self, bot: Player, aim: Vec) -> None:
        if not self.level.grid.in_view(self.eyes, (aim.x, aim.y + 0.9, aim.z)):
            return
        if bot.level is self.level and math.dist(bot.position, aim) < 1:
            self.wound(bot, COMBAT.shot_of(self.kind).damage[0])
        away = max(math.dist(self.position, aim), 1)
        short = Vec(*(part + (own - part) / away for part, own in zip(aim, self.position, strict=True)))
        explode(self.level, short._replace(y=aim.y + 0.5), 1, self.wound, fiery=True)


class Piglin(Monster):
    """It attacks whoever wears no gold, or opens a chest in its sight. It barters with anyone else."""

    _admiring = False

    def feed(self, item: str | None) -> bool:
        if item != BARTERING.price or self.kind != BARTERING.mob or self._admiring or self._provoked or self.baby:
            return False
        self._admiring = True
        self.level.clock.after(BARTERING.ticks, self._pay)
        return True

    def _pay(self) -> None:
        self._admiring, dice = False, self.level.loot_dice
        if self.present and not self._provoked:
            [goods] = dice.choices(BARTERING.goods, [each.weight for each in BARTERING.goods])
            enchantments = ((goods.enchantment, dice.randint(1, 3)),) if goods.enchantment else ()
            item, count = as_enchanted(goods.item), dice.randint(goods.least, goods.most)
            self.level.drops.scatter(
                fresh(self.level.rules, item, count, Components(enchantments, goods.potion)), self.position
            )

    def sees_a_chest_opened(self, by: Player) -> None:
        if math.dist(self.position, by.position) <= _GUARDS and self.level.grid.in_view(self.eyes, by.eyes):
            self.provoke()

    def act(self, bot: Player, distance: float) -> int | None:
        if self._admiring and not self._provoked:
            return 10
        self._appeased = any(stack.item in MOBS.appeased_by[self.kind] for stack in bot.inventory.worn.values())
        return super().act(bot, distance)

    def _minds_players(self) -> bool:
        return self.level.difficulty != "peaceful" and (self._provoked or not self._appeased)


class Hoglin(Monster):
    """It gores half as often as others strike, for a half to all of its damage and more."""

    def strike(self, bot: Player) -> None:
        self._ready += 20
        self.wound(bot, self.habits.damage / 2 + self._dice.randrange(int(self.habits.damage)))


class WitherSkeleton(Monster):
    """A wound from it goes on hurting."""

    def strike(self, bot: Player) -> None:
        health, deaths = bot.vitals.health, bot.deaths
        super().strike(bot)
        if bot.vitals.health < health and bot.deaths == deaths:
            bot.vitals.wither(_WITHERS_FOR)
