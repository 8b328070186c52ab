"""What must be held to enchant at a table, for the solver and for trackers alike."""

from collections import Counter
from collections.abc import Mapping

from minebrain.rules.enchanting.table import ROWS, shelves_for
from minebrain.rules.knowledge import ENCHANTING, ITEMS, STATIONS

_STICKS_FOR_ONE_ROLL, _STICKS_FOR_MANY = 4, 32  # for the stone pickaxes that mining for levels wears out


def fittings(item: str, enchantment: str | None, level: int, standing: Mapping[str, int]) -> Counter[str]:
    """The blocks still to be set up. Unwanted rolls are ground off, so a named enchantment takes a grindstone."""
    needed = {ENCHANTING.table: 1}
    if enchantment:
        needed |= {ENCHANTING.shelf: shelves_for(item, enchantment, level) or 0, ENCHANTING.grindstone: 1}
    return Counter(needed) - Counter(standing)


def mining_kit(named: bool) -> Counter[str]:
    """For earning levels without wearing down the tool that they are for."""
    sticks = _STICKS_FOR_MANY if named else _STICKS_FOR_ONE_ROLL
    return Counter({ITEMS.pickaxes[1]: 1, ITEMS.handle: sticks, STATIONS.crafting: 1})


def reagents() -> Counter[str]:
    """Enough for any row. More is mined as it is needed, which brings levels too."""
    return Counter({ENCHANTING.reagent: ROWS})
