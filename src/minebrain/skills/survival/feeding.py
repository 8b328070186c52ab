"""Choosing food and eating it."""

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.rules.knowledge import BREWING, ITEMS
from minebrain.world import Cause, Eat, Equip, Failure

HEALS_FROM = 18  # the food level at which health comes back
STARVING = 6  # at this level the bot can no longer sprint


def best_food(body: Body, *, desperate: bool) -> str | None:
    """The most filling food that is carried. What is harmful, precious or needed by the plan is a last resort."""
    ranked = [
        (
            (item not in body.reserved.items and item not in ITEMS.precious_food, not food.harmful),
            food.points + food.saturation,
            item,
        )
        for item in body.seen.carried
        if (food := body.rules.items[item].food) and item not in ITEMS.poisonous
    ]
    if not ranked:
        return None
    merits, _, item = max(ranked)
    return item if desperate or all(merits) else None


def rations(body: Body) -> int:
    """The pieces of wholesome food that are carried."""
    items = body.rules.items
    return sum(count for item, count in body.seen.carried.items() if (food := items[item].food) and not food.harmful)


def eat(body: Body, item: str) -> None:
    hold(body, item)
    body.do(Eat())
    body.ledger.deeds[f"eaten>{item}"] += 1


def drink(body: Body, potion: str) -> None:
    if not any((stack.item, stack.components.potion) == (BREWING.plain, potion) for stack in body.seen.stacks):
        raise Failure(Cause.MISSING_ITEM, f"you have no potion of {potion}. Brew one first", BREWING.plain)
    body.do(Equip(BREWING.plain, potion=potion))
    body.do(Eat())
    body.ledger.deeds[f"drank>{potion}"] += 1
