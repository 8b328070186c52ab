"""Room in the inventory: what things are worth, and what is dropped when it is full."""

from collections import Counter
from collections.abc import Collection, Iterator
from enum import IntEnum
from functools import lru_cache

from minebrain.body.body import Body
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.world import SLOTS, Cause, Failure, Stack, Toss, Vec
from minebrain.world.observation import PLAIN


class Worth(IntEnum):
    RUBBLE = 0
    TRIFLE = 1
    ORDINARY = 2  # dropped only when nothing less is left, and the bot says so
    PRECIOUS = 3  # never dropped


@lru_cache(maxsize=4096)
def worth_of(rules: Rules, item: str) -> Worth:
    if item in ITEMS.rubble:
        return Worth.RUBBLE
    if _is_precious(rules, item, frozenset()):
        return Worth.PRECIOUS
    return Worth.TRIFLE if item in ITEMS.trifles else Worth.ORDINARY


def _is_precious(rules: Rules, item: str, through: frozenset[str]) -> bool:
    """It is named so, does not stack, or cannot be crafted without something that is named so."""
    if item in ITEMS.precious or (not through and rules.items[item].stack_size == 1):
        return True
    if item in through or item in ITEMS.trifles or not (recipes := rules.recipes.get(item)):
        return False
    return all(
        any(all(_is_precious(rules, each, through | {item}) for each in part.options) for part in recipe.ingredients)
        for recipe in recipes
    )


def room_for(body: Body, item: str) -> int:
    size, stacks = body.rules.items[item].stack_size, body.seen.stacks
    return (SLOTS - len(stacks)) * size + sum(size - stack.count for stack in stacks if stack.item == item)


def surplus(body: Body, item: str) -> int:
    """How many are carried beyond what the plan takes."""
    reserved, count = body.reserved, body.seen.carried.get(item, 0)
    if item in reserved.gathering:
        return 0
    return max(count - reserved.amounts.get(item, count), 0) if item in reserved.items else count


def droppable(body: Body, sparing: Collection[str] = ()) -> list[tuple[Worth, Stack]]:
    """The stacks that may be dropped, the least missed first."""
    rules, seen = body.rules, body.seen
    keepsakes = body.memory.of("overworld").keepsakes
    # A toss names only the item, so none of a kind is safe to toss if one of them is enchanted or named.
    kept = {*sparing, *(stack.item for stack in seen.stacks if stack.components != PLAIN), *provisions(body)}
    free = {item: min(surplus(body, item), count - keepsakes.get(item, 0)) for item, count in seen.carried.items()}
    found = []
    for stack in sorted(seen.stacks, key=lambda stack: stack.count):
        worth = Worth.TRIFLE if _is_outclassed(body, stack) else worth_of(rules, stack.item)
        if worth < Worth.PRECIOUS and stack.item not in kept and stack.count <= free[stack.item]:
            free[stack.item] -= stack.count
            found.append((worth, stack))

    def loss(worth: Worth, stack: Stack) -> tuple[Worth, bool, int, str]:
        # Of rubble, the commonest kind is the least missed. Of anything else, the smallest stack.
        size = -seen.carried[stack.item] if worth == Worth.RUBBLE else stack.count
        return worth, stack.item in body.reserved.items, size, stack.item

    return sorted(found, key=lambda pair: loss(*pair))


def provisions(body: Body) -> Iterator[str]:
    """What the bot lives and works by, whatever the plan: its stations, its light, and its best store of food."""
    yield from (*STATIONS.workstations, ITEMS.torch)
    food = {
        item: count * facts.points
        for item, count in body.seen.carried.items()
        if (facts := body.rules.items[item].food) and worth_of(body.rules, item) == Worth.ORDINARY
    }
    yield from (item for item, _ in Counter(food).most_common(1))


def _is_outclassed(body: Body, stack: Stack) -> bool:
    """A wooden tool, where a better one of its kind will last longer than it would."""
    items = body.rules.items
    if stack.item not in ITEMS.throwaway_tools or not (tool := items[stack.item].tool):
        return False
    better = ((other, items[other.item].tool) for other in body.seen.stacks)
    return any(
        facts
        and facts.kind == tool.kind
        and facts.tier > tool.tier
        and (other.uses_left is None or other.uses_left > items[stack.item].durability)
        for other, facts in better
    )


def make_room(body: Body, item: str, count: int = 1, sparing: Collection[str] = ()) -> None:
    """Drop what is worth least until `count` of the item fit. Anything of use goes only for the first of them."""
    for _ in range(SLOTS):
        if (room := room_for(body, item)) >= count:
            return
        worth, stack = next(iter(droppable(body, {*sparing, item})), (Worth.PRECIOUS, None))
        if stack is None or (worth == Worth.ORDINARY and (room or not _is_worth_the_loss(body, item))):
            break
        body.recent.discarded.add(stack.item)
        body.do(Toss(stack.item, _to_free_a_slot(body, stack), _behind(body, item)))
        if worth == Worth.ORDINARY:
            what = f"{stack.count} {stack.item.replace('_', ' ')}"
            body.say(f"My inventory is full, so I dropped {what} at {body.seen.cell}.")
    raise Failure(Cause.NO_ROOM, f"the inventory has no room for {item}; toss something or put it in a chest", item)


def _is_worth_the_loss(body: Body, item: str) -> bool:
    wanted = item in body.reserved.items or item in body.reserved.gathering
    return wanted or worth_of(body.rules, item) == Worth.PRECIOUS


def _to_free_a_slot(body: Body, stack: Stack) -> int:
    """A toss takes from whichever stack of the item the world likes, so with several it takes a full one's worth."""
    carried, size = body.seen.carried[stack.item], body.rules.items[stack.item].stack_size
    may_go = min(surplus(body, stack.item), carried - body.memory.of("overworld").keepsakes.get(stack.item, 0))
    return size if may_go >= size else stack.count


def _behind(body: Body, item: str) -> Vec | None:
    """Away from the drop that room is made for, so that walking to it does not pick the junk up again."""
    x, y, z = body.seen.position
    drop = next((each for each in body.seen.entities if each.stack and each.stack.item == item), None)
    return Vec(2 * x - drop.position.x, y, 2 * z - drop.position.z) if drop else None
