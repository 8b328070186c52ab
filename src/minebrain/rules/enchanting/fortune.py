"""What Fortune makes of a block's drops."""

import random
from collections.abc import Iterable
from dataclasses import replace

from minebrain.rules.facts import Drop
from minebrain.rules.knowledge import ENCHANTING


def with_fortune(block: str, drops: Iterable[Drop], level: int, dice: random.Random) -> list[Drop]:
    """The drops of one dig. What is left to chance in them is as likely as in the game's loot table."""
    lucky: list[Drop] = []
    retried = set()
    for drop in drops:
        bonus = next((each for each in ENCHANTING.fortune if block in each.blocks and drop.item in each.items), None)
        if bonus is None or not level:
            lucky.append(drop)
        elif bonus.chances:
            lucky.append(replace(drop, chance=bonus.chances[min(level, len(bonus.chances)) - 1]))
        elif bonus.tries:
            lucky += [drop, *[Drop(drop.item, chance=bonus.tries)] * (0 if drop.item in retried else level)]
            retried.add(drop.item)
        else:
            count = dice.randint(drop.least, drop.most)
            if bonus.multiplies:
                count *= max(dice.randrange(level + 2), 1)
            count = min(count + dice.randint(0, bonus.adds * level), bonus.limit)
            lucky.append(replace(drop, least=count, most=count))
    return lucky
