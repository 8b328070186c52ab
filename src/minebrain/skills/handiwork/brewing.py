"""Brewing, three bottles at a time, at a stand of the bot's own."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from minebrain.body import Body
from minebrain.body.memory import StandState
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.rules.knowledge import BREWING
from minebrain.rules.potions import WATER_BOTTLE, Bottle, ingredients, potion_words
from minebrain.skills.stations import station
from minebrain.skills.work import bring_into_sight, work_at
from minebrain.text import listed
from minebrain.world import Brew, Cause, Failure, Outcome, Pos, Stack
from minebrain.world.stations.brewing import bottles_among

LAG, MAX_LOOKS = 40, 8  # ticks between two looks at a brew that is late

Batch = tuple[Bottle, int, tuple[str, ...]]  # what goes in, how many, and the ingredients in turn


def batches(stacks: Sequence[Stack], wanted: Bottle, count: int) -> list[Batch]:
    """Of the bottles that are held, the furthest along come first. Water bottles make up the rest, held or not."""
    found: list[Batch] = []
    ways = ((bottle, held, ingredients(bottle, wanted)) for bottle, held in bottles_among(stacks).items())
    begun = sorted(
        ((bottle, held, way) for bottle, held, way in ways if way and bottle != WATER_BOTTLE),
        key=lambda each: len(each[2]),
    )
    for bottle, held, way in (*begun, (WATER_BOTTLE, count, ingredients(WATER_BOTTLE, wanted) or ())):
        while (lot := min(held, count, BREWING.bottles)) > 0:
            found.append((bottle, lot, way))
            held, count = held - lot, count - lot
    return found


def brew(body: Body, wanted: Bottle, count: int) -> int:
    """So many more, counting what was left in a stand. Returns how many came of it."""

    def held() -> int:
        return bottles_among(body.seen.stacks)[wanted]

    if ingredients(WATER_BOTTLE, wanted) is None or wanted == WATER_BOTTLE:
        raise Failure(Cause.REFUSED, f"{potion_words(wanted, 1)} cannot be brewed. Choose another", wanted.item)
    before = held()
    for at in [at for at, state in body.memory.stands.items() if state.busy]:
        _collect(body, at)
    while due := batches(body.seen.stacks, wanted, before + count - held()):
        bottle, lot, way = due[0]
        lacks = Counter(way) - Counter(body.seen.carried)
        if lacks or bottles_among(body.seen.stacks)[bottle] < lot:
            what = listed(lacks) if lacks else f"{lot} bottles of water"
            raise Failure(
                Cause.MISSING_ITEM, f"brewing that takes {what}. Get it first", next(iter(lacks), bottle.item)
            )
        _mix(body, (bottle,) * lot, way[0])
    return held() - before


def _mix(body: Body, bottles: tuple[Bottle, ...], ingredient: str) -> None:
    at = station(body, BREWING.stand)
    charges = body.memory.stands.get(at, StandState()).charges
    if not charges and body.seen.carried.get(BREWING.fuel, 0) < 1 + (ingredient == BREWING.fuel):
        raise Failure(Cause.MISSING_ITEM, f"the stand burns {BREWING.fuel}. Get some first", BREWING.fuel)
    # Entered first, so that a stop in the midst of it leaves a stand that is looked into, and not packed up.
    purpose = body.memory.purpose_of(at, BREWING.stand)
    body.memory.stands[at] = StandState(charges, busy=True, carried_along=purpose == "station")
    body.memory.enter_block(at, BREWING.stand, "kept")
    _tend(body, Brew(at, bottles, ingredient, fuel=not charges))
    body.memory.stands[at] = StandState((charges or BREWING.brews_a_fuel) - 1, True, purpose == "station")
    body.ledger.spent.update([ingredient, *[BREWING.fuel] * (not charges)])
    end = body.seen.tick + BREWING.ticks
    while (left := end - body.seen.tick) > 0:
        body.wait(left)
    if not _collect(body, at):
        raise Failure(Cause.REFUSED, f"the stand brewed nothing with {ingredient}. Try again", ingredient)


def _collect(body: Body, at: Pos) -> bool:
    """Wait for the brew to end, and take it. False if it never did: then the stand is taken to be out of fuel."""
    bring_into_sight(body, at)
    if body.blocks.name(at) != BREWING.stand:
        body.memory.forget_block(at)
        return False
    for _ in range(MAX_LOOKS + BREWING.ticks // LAG):
        if done := "ingredient" not in _tend(body, Brew(at)).slots:
            break
        body.wait(LAG)
    make_room(body, BREWING.plain, BREWING.bottles)
    _tend(body, Brew(at, take=True))
    state = body.memory.stands[at]
    body.memory.stands[at] = StandState(state.charges * done)
    body.memory.enter_block(at, BREWING.stand, "station" if state.carried_along else "kept")
    return done


def _tend(body: Body, job: Brew) -> Outcome:
    return work_at(body, goals.in_reach(job.at), partial(body.do, job))
