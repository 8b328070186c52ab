"""Smelting: choose fuel, load one furnace or several, wait, and take the furnaces back."""

import math
from collections import Counter
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.room import make_room, surplus
from minebrain.rules import Smelting
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.skills.crafting import craft
from minebrain.skills.mining import dig_stone
from minebrain.skills.stations import (
    fuel_in,
    has_table,
    loaded_furnaces,
    put_fuel_back,
    require_station,
    set_up_many,
    standing,
    station,
    take_all_back,
    tend,
)
from minebrain.solver import choose_fuel
from minebrain.solver.investing import (
    FURNACE_AT_HAND,
    FURNACE_TO_DIG,
    SHARE,
    SMELT_TICKS,
    STONES_IN_A_FURNACE,
    WOOD_SHARE,
    furnaces_that_pay,
)
from minebrain.text import listed
from minebrain.world import Cause, Failure, Furnace, Pos

LOAD = 64
SIDE_BY_SIDE = 6  # blocks
WORTH_A_DIG = 8  # items; for fewer, the bot makes do with the stone that it has

Fuel = list[tuple[str, int]]


def smelt(body: Body, ways: list[Smelting], count: int) -> Counter[str]:
    """Smelt `count` items, or as many as input and fuel allow, and return what was made."""
    before = Counter(body.ledger.crafted)
    products = sorted({way.output for way in ways})

    def made() -> Counter[str]:
        return Counter({item: more for item in products if (more := body.ledger.crafted[item] - before[item])})

    finish_loads(body)
    while (due := count - (done := made().total())) > 0:
        try:
            _smelt_batch(body, ways, due)
        except Failure:
            if not made():
                raise
        if made().total() == done:
            break
    own = (
        at for kind in STATIONS.furnaces for at in standing(body, kind) if body.memory.purpose_of(at, kind) == "station"
    )
    take_all_back(body, list(own))
    return made()


def finish_loads(body: Body) -> None:
    """See through and take out what an earlier try left in furnaces, which the solver counts as held."""
    _see_through(body, {at: [] for at in loaded_furnaces(body)})


def _smelt_batch(body: Body, ways: list[Smelting], due: int) -> None:
    carried = body.seen.carried
    inputs = {source: way for way in ways for source in way.inputs}
    held = sorted(
        (item for item in inputs if item in carried), key=lambda i: (carried[i] < due, i in body.reserved.items, i)
    )
    if not held:
        sources = listed(sorted(inputs, key=lambda item: (item.endswith("_ore"), len(item)))[:3], "or")
        raise Failure(Cause.MISSING_ITEM, f"there is nothing to smelt into {ways[0].output}: get {sources} first")
    source = held[0]
    way, amount = inputs[source], min(due, carried[source])
    least = _least_load(body, source, amount)
    if quick := _quick_furnace(body, source, amount):
        furnaces = [station(body, quick)]
    else:
        require_station(body, STATIONS.smelting)
        furnaces = _set_up(body, _provide_furnaces(body, source, amount, least))
    amount = min(amount, LOAD * len(furnaces), body.seen.carried.get(source, 0))
    affordable = (loads for size in range(amount, 0, -1) if (loads := _loads(body, source, size, len(furnaces), least)))
    if not (loads := next(affordable, [])):
        raise Failure(Cause.MISSING_ITEM, "there is no fuel: get coal, charcoal, planks or logs first", "coal")
    queues = {}
    borrowed = {at: fuel_in(body, at) for at in furnaces if at not in body.memory.stations}
    with body.errand():  # no furnace is packed up on the way to another
        for at, (size, fuel) in zip(furnaces, loads, strict=False):
            tend(body, Furnace(at, input=(source, size), fuel=fuel[0], take=("output", "input", "fuel")))
            body.ledger.enter_craft(way.output, 0, dict(fuel[:1]))
            queues[at] = fuel[1:]
        _see_through(body, queues)
        for at, (item, count) in borrowed.items():
            put_fuel_back(body, at, item, count)


def _quick_furnace(body: Body, source: str, amount: int) -> str | None:
    """A smoker or a blast furnace that takes the input, unless the furnaces at hand would be done sooner together."""
    plain = body.seen.carried.get(STATIONS.smelting, 0) + len(standing(body, STATIONS.smelting))
    if min(plain, furnaces_that_pay(amount, FURNACE_AT_HAND)) > STATIONS.quick_pace:
        return None
    able = (kind for kind in STATIONS.quick_furnaces if body.rules.smelted(source, kind))
    return next((kind for kind in able if kind in body.seen.carried or standing(body, kind)), None)


def _is_short_fire(body: Body, fuel: str) -> bool:
    return (ticks := body.rules.items[fuel].fuel_ticks) > 0 and WOOD_SHARE * SMELT_TICKS % ticks == 0


def _least_load(body: Body, source: str, amount: int) -> int:
    """So that no fuel is wasted. A wood fire is short, so it can be spread over more furnaces."""
    stock = Counter(body.seen.carried) - Counter({source: amount})
    fuel = choose_fuel(body.rules, stock, amount * SMELT_TICKS) or {}
    return WOOD_SHARE if fuel and all(_is_short_fire(body, item) for item in fuel) else SHARE


def _loads(body: Body, source: str, amount: int, furnaces: int, least: int) -> list[tuple[int, Fuel]]:
    """Each furnace's share of the input, with its fuel; none if there is too little fuel."""
    stock = Counter(body.seen.carried)
    stock[source] -= amount
    if least == WOOD_SHARE and furnaces > 1:  # coal may have turned up since, in digging room for them
        stock = Counter({item: count for item, count in stock.items() if _is_short_fire(body, item)})
    share = math.ceil(amount / furnaces / least) * least
    loads = []
    for start in range(0, amount, share):
        size = min(share, amount - start)
        ticks = size * SMELT_TICKS
        if not (
            fuel := choose_fuel(body.rules, +stock, ticks, body.reserved.items)
            or choose_fuel(body.rules, +stock, ticks)
        ):
            return []
        stock.subtract(fuel)
        stacks = [
            (item, min(count - done, body.rules.items[item].stack_size))
            for item, count in fuel.items()
            for done in range(0, count, body.rules.items[item].stack_size)
        ]
        loads.append((size, stacks))
    return loads


def _idle_furnaces(body: Body, around: Pos) -> list[Pos]:
    return [at for at in standing(body, STATIONS.smelting) if math.dist(at, around) < SIDE_BY_SIDE]


def _provide_furnaces(body: Body, source: str, amount: int, least: int) -> int:
    """Craft as many more as pay and as the fuel allows, and return how many are to be used."""

    def affordable(ticks_each: int) -> int:
        counts = range(furnaces_that_pay(amount, ticks_each, least), 1, -1)
        return next((count for count in counts if _loads(body, source, amount, count, least)), 1)

    def at_hand() -> int:
        return body.seen.carried.get(STATIONS.smelting, 0) + len(_idle_furnaces(body, body.seen.cell))

    def stone() -> dict[str, int]:
        carried = body.seen.carried
        unused = {item: carried.get(item, 0) - amount * (item == source) for item in ITEMS.furnace_stones}
        return {item: min(surplus(body, item), count) // STONES_IN_A_FURNACE for item, count in unused.items()}

    wanted = affordable(FURNACE_AT_HAND)
    if wanted <= max(at_hand(), 1) or not has_table(body):
        return wanted
    with suppress(Failure):
        if (short := affordable(FURNACE_TO_DIG) - at_hand() - sum(stone().values())) > 0 and amount >= WORTH_A_DIG:
            dig_stone(body, short * STONES_IN_A_FURNACE)
    with suppress(Failure):
        for item, count in stone().items():
            if (count := min(count, wanted - at_hand())) > 0:
                craft(body, STATIONS.smelting, count, item)
    return wanted


def _set_up(body: Body, count: int) -> list[Pos]:
    """Up to so many furnaces, side by side."""
    if count == 1:
        return [station(body, STATIONS.smelting)]
    if STATIONS.smelting not in body.seen.carried:
        station(body, STATIONS.smelting)
    furnaces = _idle_furnaces(body, body.seen.cell)[:count]
    furnaces += set_up_many(body, STATIONS.smelting, count - len(furnaces))
    return furnaces or [station(body, STATIONS.smelting)]


def _see_through(body: Body, queues: dict[Pos, Fuel]) -> None:
    """Tend the furnaces, feeding each its queue of fuel, until they are done or have gone out; then empty them."""
    last_change: dict[Pos, tuple[int, int]] = {}  # how much input was left, and since which tick
    while queues:
        pause = LOAD * SMELT_TICKS
        for at, fuel in list(queues.items()):
            if (kind := body.blocks.name(at) or "") not in STATIONS.furnaces:
                del queues[at]
                body.memory.forget_block(at)
                continue
            for cooking in filter(None, map(body.rules.smelted, body.memory.loads.get(at, ()))):
                make_room(body, cooking.output)
            slots = tend(body, Furnace(at, take=("output",))).slots
            source, left = slots.get("input", ("", 0))
            product = way.output if (way := body.rules.smelted(source)) else ""
            if last_change.get(at, (-1, 0))[0] != left:
                last_change[at] = left, body.seen.tick
            if not product or body.seen.tick - last_change[at][1] > 2 * SMELT_TICKS:
                if slots:
                    tend(body, Furnace(at, take=("output", "input", "fuel")))
                del queues[at]
                continue
            if fuel and "fuel" not in slots:
                tend(body, Furnace(at, fuel=fuel[0], take=("output",)))
                body.ledger.enter_craft(product, 0, dict([fuel.pop(0)]))
            # While fuel waits its turn, the slot is watched, so that the fire never goes out.
            cooking_ticks = min(left - 1, SHARE) * SMELT_TICKS // STATIONS.pace(kind)
            pause = min(pause, 40 if fuel else 20 if left == 1 else cooking_ticks)
        if queues:
            body.wait(pause)
