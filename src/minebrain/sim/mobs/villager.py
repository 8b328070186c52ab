"""Villagers: a profession from a job site, offers by rank, stock that runs out, and prices that follow demand."""

import math
import random
from typing import Self

from minebrain.rules import Rules
from minebrain.rules.enchanting.table import JavaRandom, roll_enchantments
from minebrain.rules.knowledge import ENCHANTING, MOBS, TRADING
from minebrain.rules.knowledge.trading import OfferTemplate
from minebrain.saves import Animal, Career, SavedOffer
from minebrain.sim.level import Level
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.terrain import REGION
from minebrain.world import Components, Pos, TradeOffer

_HAUNT = 8  # blocks from where it began
_PROMOTION_TAKES, _RESTOCKS_EVERY = 40, 12_000  # ticks
_MOST_ASKED = 64
_BY_JOB_SITE = {profession.job_site: name for name, profession in TRADING.professions.items()}


class Villager(Creature):
    """Its offers are drawn when it is first asked for them."""

    _rank, _points, _restocked_at = 1, 0, 0
    _busy = False
    _home: Pos | None = None
    _listed: tuple[SavedOffer, ...] = ()

    @classmethod
    def of(cls, level: Level, animal: Animal) -> Self:
        villager = super().of(level, animal)
        if not animal.baby:
            villager.employ(animal.career or Career(animal.profession or villager._find_job()))
        return villager

    def employ(self, career: Career) -> None:
        self.profession = career.profession if career.profession in TRADING.professions else None
        self._rank, self._points, self._listed = career.rank, career.points, career.offers
        self.appear()

    @property
    def offers(self) -> tuple[TradeOffer, ...]:
        return tuple(_as_shown(self.level.rules, terms) for terms in self._listed)

    def receive_customer(self) -> tuple[TradeOffer, ...]:
        clock = self.level.clock
        if self.profession and not self._listed:
            self._listed = tuple(offer for rank in range(self._rank) for offer in self._draw(rank + 1))
        worked = clock.tick - self._restocked_at >= _RESTOCKS_EVERY and clock.time_of_day >= TRADING.working_hours.start
        if worked and any(terms.used for terms in self._listed):
            self._listed = tuple(t._replace(used=0, demand=t.demand + 2 * t.used - t.uses) for t in self._listed)
        self._busy = bool(self._listed)
        return self.offers

    def close_deal(self, index: int, customer: Player) -> None:
        if not any(terms.used for terms in self._listed):
            self._restocked_at = self.level.clock.tick
        terms = self._listed[index]
        self._listed = (*self._listed[:index], terms._replace(used=terms.used + 1), *self._listed[index + 1 :])
        self._points += terms.xp
        customer.experience.earn(ENCHANTING.experience.trade)
        if self._has_earned_promotion():
            customer.experience.add(ENCHANTING.experience.promotion)

    def see_off_customer(self) -> None:
        self._busy = False
        if self._has_earned_promotion():
            self.level.clock.after(_PROMOTION_TAKES, self._promote)

    def act(self, bot: Player, distance: float) -> int | None:
        self._home = self._home or self.cell
        return self._rest() if self._busy else super().act(bot, distance)

    def step(self, start: Pos, dx: int, dz: int) -> Pos | None:
        to, home = super().step(start, dx, dz), self._home or start
        return to if to and math.dist(to, home) <= max(_HAUNT, math.dist(start, home)) else None

    def _has_earned_promotion(self) -> bool:
        return self._rank <= len(TRADING.promotions) and self._points >= TRADING.promotions[self._rank - 1]

    def _promote(self) -> None:
        if self._has_earned_promotion():
            self._rank += 1
            self._listed += tuple(self._draw(self._rank))

    def _draw(self, rank: int) -> list[SavedOffer]:
        rules, dice = self.level.rules, self.level.dice(f"offers {self.id} {rank}")
        pool = [
            (template, item)
            for template in TRADING.professions[str(self.profession)].offers
            for item in dict.fromkeys(template.gives.replace("*", colour) for colour in MOBS.dye_colours)
            if template.rank == rank and all(name in rules.items for name in (item, *template.price))
        ]
        return [_terms(*drawn, dice) for drawn in dice.sample(pool, min(TRADING.offers_a_level, len(pool)))]

    def _find_job(self) -> str | None:
        """Take the nearest job site that is free."""
        level, (x, _, z), reach = self.level, self.cell, TRADING.job_range
        across, along = (range((middle - reach) // REGION, (middle + reach) // REGION + 1) for middle in (x, z))
        names = [name for name in _BY_JOB_SITE if name in level.rules.blocks]
        sites = (at for rx in across for rz in along for at in level.grid.terrain.built(names, rx, rz))
        free = [(far, at) for at in sites if (far := math.dist(at, self.cell)) <= reach and at not in level.job_sites]
        if not free:
            return None
        level.job_sites.add(site := min(free)[1])
        return _BY_JOB_SITE.get(level.grid.block(*site).name)


def _terms(template: OfferTemplate, item: str, dice: random.Random) -> SavedOffer:
    price, enchantments, more = dict(template.price), [], 0
    if item == ENCHANTING.enchanted_book:
        name, facts = dice.choice([each for each in ENCHANTING.enchantments.items() if each[1].traded])
        enchantments = [(name, level := dice.randint(1, facts.levels))]
        more = (2 + dice.randrange(5 + level * 10) + 3 * level) * (2 if facts.treasure else 1)
    elif template.enchanted:
        enchantments = roll_enchantments(JavaRandom(dice.getrandbits(48)), item, more := dice.randint(5, 19))
    if more:
        price[TRADING.currency] = min(price[TRADING.currency] + more, _MOST_ASKED)
    return SavedOffer(
        tuple(price.items()), item, template.count, tuple(enchantments), template.uses, template.xp, template.markup
    )


def _as_shown(rules: Rules, terms: SavedOffer) -> TradeOffer:
    (item, count), *other = terms.price
    asked = min(count + max(math.floor(count * terms.demand * terms.markup), 0), rules.items[item].stack_size)
    goods = fresh(rules, terms.gives, terms.amount, Components(terms.enchantments))
    return TradeOffer(((item, asked), *other), goods, max(terms.uses - terms.used, 0))
