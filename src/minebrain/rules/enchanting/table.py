"""What an enchanting table offers, by the game's own steps and with its random numbers."""

import math
from dataclasses import dataclass
from functools import cache

from minebrain.rules.enchanting.gear import Enchantments, clash, enchantability, is_offered_for
from minebrain.rules.knowledge import ENCHANTING

ROWS = 3


class JavaRandom:
    """java.util.Random, which a table seeds with the player's enchanting seed."""

    _FACTOR, _MASK = 0x5DEECE66D, (1 << 48) - 1

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ self._FACTOR) & self._MASK

    def below(self, bound: int) -> int:
        if not bound & (bound - 1):
            return bound * self._bits(31) >> 31
        while (bits := self._bits(31)) - bits % bound + bound > 1 << 31:
            pass
        return bits % bound

    def fraction(self) -> float:
        return self._bits(24) / (1 << 24)

    def _bits(self, count: int) -> int:
        self._state = (self._state * self._FACTOR + 11) & self._MASK
        return self._state >> (48 - count)


@dataclass(frozen=True, slots=True)
class TableOffer:
    """One row, as a player sees it. Taking it costs `row + 1` levels and as much lapis."""

    row: int
    needs: int  # the level that the player must have
    enchantment: str  # one of those that it gives
    level: int


def table_offers(seed: int, item: str, shelves: int) -> list[tuple[TableOffer, Enchantments]]:
    """Each row that is lit for an item without enchantments, with all that it gives."""
    shelves, costs, offers = min(shelves, ENCHANTING.most_shelves), JavaRandom(seed), []
    for row in range(ROWS if enchantability(item) else 0):
        base = costs.below(8) + 1 + shelves // 2 + costs.below(shelves + 1)
        needs = (max(base // 3, 1), base * 2 // 3 + 1, max(base, shelves * 2))[row]
        dice = JavaRandom(seed + row)
        given = roll_enchantments(dice, item, needs) if needs > row else []
        if item == ENCHANTING.book and len(given) > 1:
            del given[dice.below(len(given))]
        if given:
            offers.append((TableOffer(row, needs, *given[dice.below(len(given))]), tuple(given)))
    return offers


def roll_enchantments(dice: JavaRandom, item: str, power: int) -> list[tuple[str, int]]:
    quarter = enchantability(item) // 4 + 1
    power += 1 + dice.below(quarter) + dice.below(quarter)
    power = max(math.floor(power + power * (dice.fraction() + dice.fraction() - 1) * 0.15 + 0.5), 1)
    possible = list(_within_reach(item, power))
    given = [_by_weight(dice, possible)] if possible else []
    while given and dice.below(50) <= power:
        last = given[-1][0]
        if not (possible := [each for each in possible if each[0] != last and not clash(each[0], last)]):
            break
        given.append(_by_weight(dice, possible))
        power //= 2
    return given


@cache
def shelves_for(item: str, enchantment: str, level: int) -> int | None:
    """The fewest bookshelves with which the last row usually reaches it. None if no table gives it to the item."""
    if not is_offered_for(enchantment, item):
        return None
    least = ENCHANTING.enchantments[enchantment].powers(level).start
    bonus, most = enchantability(item) // 4, ENCHANTING.most_shelves
    # Only a full table's luckier rolls are this strong. Waiting for a rarer one is no plan.
    if least > (2 * most + 1 + bonus) * 1.05 + bonus:
        return None
    return next((shelves for shelves in range(most) if max(2 * shelves, shelves + 4) + 1 + bonus >= least), most)


@cache
def _within_reach(item: str, power: int) -> Enchantments:
    best = {
        name: level
        for name, facts in ENCHANTING.enchantments.items()
        for level in range(1, facts.levels + 1)
        if power in facts.powers(level) and is_offered_for(name, item)
    }
    return tuple(best.items())


def _by_weight(dice: JavaRandom, possible: list[tuple[str, int]]) -> tuple[str, int]:
    lots = [each for each in possible for _ in range(ENCHANTING.enchantments[each[0]].weight)]
    return lots[dice.below(len(lots))]
