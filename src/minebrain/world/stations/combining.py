"""What an anvil or a grindstone makes of one or two stacks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from minebrain.rules import Rules
from minebrain.rules.enchanting.gear import clash, fits, is_curse, material_of
from minebrain.rules.knowledge import ENCHANTING
from minebrain.world.observation import Stack
from minebrain.world.primitives import Cause, Combine, Failure
from minebrain.world.stations.enchanting import check_levels

COMBINING_STATIONS = (*ENCHANTING.anvils, ENCHANTING.grindstone)


@dataclass(frozen=True, slots=True)
class Combined:
    result: Stack
    used: int  # of the second stack
    levels: int = 0  # that an anvil takes
    points: int = 0  # a grindstone gives back from half of these to nearly all


def check_combine(rules: Rules, station: str, combine: Combine, stacks: Sequence[Stack], level: int) -> Combined:
    left = list(stacks)
    for wanted in filter(None, (combine.first, combine.second)):
        if (held := copy_like(left, wanted)) is None:
            raise Failure(Cause.MISSING_ITEM, f"the inventory lacks that {wanted.item}", wanted.item)
        left.remove(held)
    work = on_grindstone if station == ENCHANTING.grindstone else on_anvil
    if (combined := work(rules, combine.first, combine.second)) is None:
        raise Failure(Cause.REFUSED, f"the {station} can do nothing with that {combine.first.item}", station)
    if combined.levels >= ENCHANTING.too_expensive:
        raise Failure(Cause.REFUSED, f"that {combine.first.item} is too expensive for an anvil", station)
    check_levels(level, combined.levels)
    return combined


def copy_like(stacks: Sequence[Stack], wanted: Stack) -> Stack | None:
    return next((s for s in stacks if s.count >= wanted.count and replace(s, count=wanted.count) == wanted), None)


def on_anvil(rules: Rules, first: Stack, second: Stack | None) -> Combined | None:
    if second is None or first.count != 1:
        return None
    full, uses, used, work = rules.items[first.item].durability, first.uses_left or 0, 1, 0
    levels = dict(first.components.enchantments)
    if full and second.item in rules.members(material_of(first.item).mended_by or ""):
        used = work = min(second.count, -((uses - full) // (full // 4)))
        uses = min(uses + used * (full // 4), full)
    elif second.item == ENCHANTING.enchanted_book or (full and second.item == first.item):
        if second.item == first.item and uses < full:
            uses, work = min(uses + (second.uses_left or 0) + full * 12 // 100, full), 2
        if (merging := _merge(first.item, levels, second)) is None:
            return None
        work += merging
    if not work:
        return None
    penalties = first.components.repair_cost, second.components.repair_cost
    components = replace(first.components, enchantments=tuple(levels.items()), repair_cost=2 * max(penalties) + 1)
    return Combined(Stack(first.item, 1, uses or None, components), used, levels=work + sum(penalties))


def _merge(item: str, levels: dict[str, int], source: Stack) -> int | None:
    """Add the source's enchantments to `levels`, and say what that costs. None if not one of them will go on."""
    cost, taken = 0, False
    for name, level in source.components.enchantments:
        cost += (clashes := sum(clash(name, other) for other in levels))
        if not clashes and fits(name, item) and (facts := ENCHANTING.enchantments.get(name)):
            own, taken = levels.get(name, 0), True
            levels[name] = min(level + 1 if level == own else max(level, own), facts.levels)
            cost += levels[name] * (
                max(facts.anvil // 2, 1) if source.item == ENCHANTING.enchanted_book else facts.anvil
            )
    return cost if taken or not source.components.enchantments else None


def on_grindstone(rules: Rules, first: Stack, second: Stack | None) -> Combined | None:
    full, uses = rules.items[first.item].durability, first.uses_left
    if second and full and second.item == first.item:
        uses = min((uses or 0) + (second.uses_left or 0) + full * 5 // 100, full)
    elif second or not first.components.enchantments:
        return None
    every = [each for stack in filter(None, (first, second)) for each in stack.components.enchantments]
    curses = tuple({name: level for name, level in every if is_curse(name)}.items())
    known = ((ENCHANTING.enchantments.get(name), level) for name, level in every if not is_curse(name))
    points = sum(facts.powers(level).start for facts, level in known if facts)
    item = ENCHANTING.book if first.item == ENCHANTING.enchanted_book and not curses else first.item
    components = replace(first.components, enchantments=curses, repair_cost=2 ** len(curses) - 1)
    return Combined(Stack(item, 1, uses, components), int(bool(second)), points=points)
