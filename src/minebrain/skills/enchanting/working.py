"""Enchanting, disenchanting and repairing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import cast

from minebrain.body import Body
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.rules.enchanting.gear import as_enchanted
from minebrain.rules.enchanting.table import ROWS, TableOffer, shelves_for
from minebrain.rules.knowledge import ENCHANTING
from minebrain.skills.enchanting.choosing import Method, Wish, patch_for
from minebrain.skills.enchanting.finding import nearest
from minebrain.skills.enchanting.levels import earn_levels, mine_reagent
from minebrain.skills.enchanting.setting_up import station_for, table_for
from minebrain.skills.work import work_at
from minebrain.world import Cause, Combine, Enchant, Equip, Failure, Pos, Slot, Stack
from minebrain.world.stations.combining import on_anvil
from minebrain.world.stations.enchanting import copy_to_enchant

MAX_ROLLS = 150
ROLLS_A_TRIP = 6  # levels that are mined for at once, beyond what the next roll takes
LAPIS_A_TRIP = 24


@dataclass(slots=True)
class UnwantedRoll:
    """The bot's own, and still to be ground off if the work was cut short."""

    stack: Stack | None = None


def enchant(body: Body, wish: Wish, method: Method) -> Stack:
    if method.copy is None:
        raise Failure(Cause.MISSING_ITEM, f"you have no {method.item} to enchant. Craft one first", method.item)
    with body.reserving(spared=[method.item]):
        if not method.by_book:
            return _roll(body, method.item, wish)
        book = method.book or _roll(body, ENCHANTING.book, wish)
        return _on_anvil(body, method.copy, book)


def disenchant(body: Body, stack: Stack, table: Pos | None = None) -> Stack:
    return _combine(body, station_for(body, [ENCHANTING.grindstone], table), stack, None)


def finish_grinding(body: Body) -> None:
    unwanted = body.scratch(UnwantedRoll)
    if unwanted.stack and (stack := _as_it_is_now(body, unwanted.stack)):
        disenchant(body, stack)
    unwanted.stack = None


def repair(body: Body, stack: Stack) -> Stack:
    rules = body.rules
    has_anvil = nearest(body.blocks, body.memory, ENCHANTING.anvils, body.seen.cell) is not None
    by_anvil, name, count = patch_for(rules, stack, has_anvil or any(map(body.seen.carried.get, ENCHANTING.anvils)))
    others = list(body.seen.stacks)
    with suppress(ValueError):
        others.remove(stack)
    patches = [each for each in others if each.item in rules.members(name) and not each.components.enchantments]
    if (patch := max(patches, key=lambda each: (each.count, each.uses_left or 0), default=None)) is None:
        raise Failure(Cause.MISSING_ITEM, f"mending the {stack.item} takes {count} more {name}. Get that first", name)
    patch = replace(patch, count=min(count, patch.count))
    with body.reserving(spared=[stack.item]):
        if by_anvil:
            return _on_anvil(body, stack, patch)
        return _combine(body, station_for(body, [ENCHANTING.grindstone]), stack, patch)


def _roll(body: Body, item: str, wish: Wish) -> Stack:
    """A table's offers change only when one is taken. So the cheapest is taken and ground off, until the wish shows."""
    if not wish.can_be_rolled(item):
        raise Failure(Cause.REFUSED, f"no enchanting table gives {wish}. Buy such a book from a librarian", item)
    shelves = wish.enchantment and shelves_for(item, wish.enchantment, wish.level)
    table = table_for(body, shelves or 0)
    for _ in range(MAX_ROLLS):
        if not (offers := _at_table(body, table, item, None)[0]):
            raise Failure(Cause.REFUSED, f"the table offers nothing for the {item}. Try another item", item)
        offer, is_wanted = _choose(body, offers, wish)
        if not body.seen.creative and body.seen.carried.get(ENCHANTING.reagent, 0) <= offer.row:
            mine_reagent(body, ROWS if is_wanted else LAPIS_A_TRIP)
        if body.seen.level < offer.needs:
            earn_levels(body, offer.needs + (0 if is_wanted else ROLLS_A_TRIP))
        rolled = _at_table(body, table, item, offer.row)[1]
        if wish.is_in(rolled):
            return rolled
        body.scratch(UnwantedRoll).stack = rolled
        disenchant(body, rolled, table)
        body.scratch(UnwantedRoll).stack = None
    raise Failure(Cause.TIMED_OUT, f"the table did not offer {wish} in {MAX_ROLLS} rolls. Try again", item)


def _choose(body: Body, offers: tuple[TableOffer, ...], wish: Wish) -> tuple[TableOffer, bool]:
    """The offer to take, and whether it shows what is wished for."""
    if not wish.enchantment:
        return max((offer for offer in offers if offer.needs <= body.seen.level), key=_row, default=offers[0]), True
    shown = [offer for offer in offers if offer.enchantment == wish.enchantment and offer.level >= wish.level]
    paid_for = [offer for offer in shown if offer.needs <= body.seen.level]
    return max(paid_for, key=_row, default=(shown or offers)[0]), bool(shown)


def _row(offer: TableOffer) -> int:
    return offer.row


def _at_table(body: Body, table: Pos, item: str, row: int | None) -> tuple[tuple[TableOffer, ...], Stack]:
    """Its offers, and the item as it is afterwards."""

    def work() -> tuple[tuple[TableOffer, ...], Stack]:
        with _taken_off(body, copy := copy_to_enchant(body.seen.belongings, item)) as results:
            if row is not None and copy.count > 1:
                make_room(body, as_enchanted(item))
            before = body.seen
            offers = body.do(Enchant(table, item, row)).table_offers
            if row is not None:
                results.append(_newcomer(body, before.stacks, as_enchanted(item)))
                body.ledger.spent[ENCHANTING.reagent] += (row + 1) * (not before.creative)
        return offers, (results or [copy])[0]

    return work_at(body, goals.in_reach(table), work)


def _on_anvil(body: Body, stack: Stack, second: Stack) -> Stack:
    combined = on_anvil(body.rules, stack, second)
    if combined is None or combined.levels >= ENCHANTING.too_expensive:
        why = "is too expensive for an anvil by now" if combined else f"does not go with that {second.item}"
        raise Failure(Cause.REFUSED, f"the {stack.item} {why}. Make a new one", stack.item)
    anvil = station_for(body, ENCHANTING.anvils)
    earn_levels(body, combined.levels)
    return _combine(body, anvil, stack, second)


def _combine(body: Body, at: Pos, first: Stack, second: Stack | None) -> Stack:
    def work() -> Stack:
        own = _as_it_is_now(body, first) or first
        with _taken_off(body, own) as results:
            before = body.seen
            body.do(Combine(at, own, second))
            others = list(before.stacks)
            for used in filter(others.__contains__, (own, second)):
                others.remove(cast(Stack, used))
            is_book = first.item == ENCHANTING.enchanted_book and second is None
            results.append(_newcomer(body, tuple(others), ENCHANTING.book if is_book else first.item))
        if second:
            body.ledger.spent[second.item] += before.carried[second.item] - body.seen.carried.get(second.item, 0)
        return results[0]

    return work_at(body, goals.in_reach(at), work)


def _as_it_is_now(body: Body, stack: Stack) -> Stack | None:
    """The way there may have worn it further."""
    alike = [each for each in body.seen.belongings if (each.item, each.components) == (stack.item, stack.components)]
    return min(alike, key=lambda each: abs((each.uses_left or 0) - (stack.uses_left or 0)), default=None)


def _newcomer(body: Body, before: tuple[Stack, ...], item: str) -> Stack:
    """The result, as the world shows it."""
    now = [stack for stack in body.seen.stacks if stack.item == item]
    for stack in before:
        if stack in now:
            now.remove(stack)
    if not now:
        raise Failure(Cause.NO_ROOM, f"the {item} did not come back to the inventory. Make room, and pick it up", item)
    return now[0]


@contextmanager
def _taken_off(body: Body, stack: Stack) -> Iterator[list[Stack]]:
    """Armour is worked on in the inventory. What is put in the list, or else the piece itself, is worn again."""
    results: list[Stack] = []
    slot = next((slot for slot, worn in body.seen.equipped.items() if worn == stack and slot != "hand"), None)
    if slot:
        make_room(body, stack.item)
        body.do(Equip(None, cast(Slot, slot)))
    try:
        yield results
    finally:
        if slot:
            with suppress(Failure):
                body.do(Equip(stack.item, cast(Slot, slot), (results or [stack])[0].components.enchantments))
