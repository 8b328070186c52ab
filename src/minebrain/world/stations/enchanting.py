"""The enchanting table."""

from collections.abc import Iterable

from minebrain.rules.enchanting.gear import enchantability
from minebrain.rules.enchanting.table import TableOffer
from minebrain.rules.knowledge import ENCHANTING
from minebrain.world.collision import StateAt
from minebrain.world.geometry import Pos
from minebrain.world.observation import Stack
from minebrain.world.primitives import Cause, Failure

# From the table to each cell in which a bookshelf counts.
SHELF_SPOTS = tuple(Pos(x, y, z) for y in (0, 1) for x in range(-2, 3) for z in range(-2, 3) if 2 in (abs(x), abs(z)))


def gap_before(spot: Pos) -> Pos:
    """The cell between a shelf and the table, which must be free."""
    return Pos(int(spot.x / 2), spot.y, int(spot.z / 2))


def shelves_about(state_at: StateAt, table: Pos) -> int:
    return sum(
        state_at(*table.offset(*spot)).block.name == ENCHANTING.shelf
        and state_at(*table.offset(*gap_before(spot))).block.replaceable
        for spot in SHELF_SPOTS
    )


def copy_to_enchant(stacks: Iterable[Stack], item: str) -> Stack:
    """The least worn of those without enchantments."""
    if not enchantability(item):
        raise Failure(Cause.REFUSED, f"an enchanting table does not take {item}", item)
    if not (plain := [stack for stack in stacks if stack.item == item and not stack.components.enchantments]):
        raise Failure(Cause.MISSING_ITEM, f"the inventory has no {item} without enchantments", item)
    return max(plain, key=lambda stack: stack.uses_left or 0)


def check_levels(level: int, needed: int) -> None:
    if level < needed:
        raise Failure(Cause.REFUSED, f"that takes level {needed}, and the bot has level {level}")


def offer_in_row(offers: Iterable[TableOffer], row: int) -> TableOffer:
    if (offer := next((offer for offer in offers if offer.row == row), None)) is None:
        raise Failure(Cause.REFUSED, f"the table offers nothing in row {row + 1}")
    return offer
