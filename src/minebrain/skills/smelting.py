"""Smelting: choose fuel, load one furnace or several, wait, and take the furnaces back."""

import math
from collections import Counter
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import make_room, spare
from minebrain.rules import Smelting
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.skills.crafting import craft
from minebrain.skills.stations import loaded_furnaces, require_station, standing, station, take_back, tend
from minebrain.skills.work import place_nearby
from minebrain.solver import choose_fuel
from minebrain.text import listed
from minebrain.world import Cause, Failure, Furnace, Pos

SHARE = 8  # items that make another furnace worth it: what one coal smelts
MAX_FURNACES = 4
LOAD = 64
TICKS_PER_ITEM = 200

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
    for at in standing(body, STATIONS.smelting):
        if body.memory.purpose_of(at, STATIONS.smelting) == "station":
            take_back(body, at)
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
    require_station(body, STATIONS.smelting)
    source = held[0]
    way, amount = inputs[source], min(due, carried[source])
    first = station(body, STATIONS.smelting)
    furnaces = [first]
    wanted = min(amount // SHARE, MAX_FURNACES)
    while len(furnaces) < wanted and _loads(body, source, amount, len(furnaces) + 1):
        if (another := _another_furnace(body, furnaces, source)) is None:
            break
        furnaces.append(another)
    amount = min(amount, LOAD * len(furnaces), body.seen.carried.get(source, 0))
    affordable = (loads for size in range(amount, 0, -1) if (loads := _loads(body, source, size, len(furnaces))))
    if not (loads := next(affordable, [])):
        raise Failure(Cause.MISSING_ITEM, "there is no fuel: get coal, charcoal, planks or logs first", "coal")
    queues = {}
    for at, (size, fuel) in zip(furnaces, loads, strict=False):
        tend(body, Furnace(at, input=(source, size), fuel=fuel[0], take=("output", "input", "fuel")))
        body.ledger.enter_craft(way.output, 0, dict(fuel[:1]))
        queues[at] = fuel[1:]
    _see_through(body, queues)


def _loads(body: Body, source: str, amount: int, furnaces: int) -> list[tuple[int, Fuel]]:
    """Each furnace's share of the input, with its fuel; none if there is too little fuel."""
    stock = Counter(body.seen.carried)
    stock[source] -= amount
    share = math.ceil(amount / furnaces / SHARE) * SHARE
    loads = []
    for start in range(0, amount, share):
        size = min(share, amount - start)
        ticks = size * TICKS_PER_ITEM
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


def _another_furnace(body: Body, taken: list[Pos], source: str) -> Pos | None:
    if idle := [at for at in standing(body, STATIONS.smelting) if at not in taken and math.dist(at, taken[0]) < 6]:
        return idle[0]
    with suppress(Failure):
        rubble = [item for item in ITEMS.furnace_stones if item in body.seen.carried]
        if (
            STATIONS.smelting not in body.seen.carried
            and source not in rubble
            and sum(spare(body, i) for i in rubble) >= 8
        ):
            craft(body, STATIONS.smelting, 1)
        if STATIONS.smelting in body.seen.carried:
            return place_nearby(body, STATIONS.smelting, "station")
    return None


def _see_through(body: Body, queues: dict[Pos, Fuel]) -> None:
    """Tend the furnaces, feeding each its queue of fuel, until they are done or have gone out; then empty them."""
    last_change: dict[Pos, tuple[int, int]] = {}  # how much input was left, and since which tick
    while queues:
        pause = LOAD * TICKS_PER_ITEM
        for at, fuel in list(queues.items()):
            if body.blocks.name(at) != STATIONS.smelting:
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
            if not product or body.seen.tick - last_change[at][1] > 2 * TICKS_PER_ITEM:
                if slots:
                    tend(body, Furnace(at, take=("output", "input", "fuel")))
                del queues[at]
                continue
            if fuel and "fuel" not in slots:
                tend(body, Furnace(at, fuel=fuel[0], take=("output",)))
                body.ledger.enter_craft(product, 0, dict([fuel.pop(0)]))
            # While fuel waits its turn, the slot is watched, so that the fire never goes out.
            pause = min(pause, 40 if fuel else 20 if left == 1 else TICKS_PER_ITEM)
        if queues:
            body.wait(pause)
