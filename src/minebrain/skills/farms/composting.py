"""Making bone meal of wild flowers, in a composter."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.protection import is_settled
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import FARMING
from minebrain.skills.mining import Mining
from minebrain.skills.stations import station
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.using import use_on_block
from minebrain.skills.work import collect_drops, partly, place_nearby
from minebrain.world import Cause, Failure, Pos

COMPOST = FARMING.compost
PER_MEAL = COMPOST.per_meal
MEADOW = 80  # blocks from the field
LEAST_MEALS = 2  # that are worth a composter
ARMFUL, PATCH = 8, 12  # flowers between two looks at the sun, from within so many blocks
RIPENING = 40  # ticks
BAD_LUCK = 4  # times as many flowers as usual


def compost(body: Body, field: Pos, meals: Callable[[], int], until: int) -> None:
    """Pick flowers for up to so much bone meal until that tick, and compost them. Those by a home may be a garden."""
    least = math.ceil(LEAST_MEALS * PER_MEAL)
    if len(list(islice(body.blocks.find(COMPOST.flowers, field, MEADOW), least))) < least or is_settled(body, field):
        return
    own = (at for at, (name, _) in body.memory.placed.items() if name == COMPOST.block == body.blocks.name(at))
    if (composter := next((at for at in own if math.dist(at, field) <= MEADOW), None)) is None:
        obtain(body, {COMPOST.block: 1})
    had = {item: body.seen.carried.get(item, 0) for item in COMPOST.flowers}

    def picked() -> list[str]:
        return [item for item in COMPOST.flowers for _ in range(body.seen.carried.get(item, 0) - had[item])]

    with suppress(Failure):
        while (before := len(picked())) < meals() * PER_MEAL and body.seen.tick < until:
            nearest = next(body.blocks.find(COMPOST.flowers, body.seen.cell, MEADOW), None)
            if nearest is None or math.dist(nearest, field) > MEADOW or is_settled(body, nearest):
                break
            patch = len(list(islice(body.blocks.find(COMPOST.flowers, nearest, PATCH), ARMFUL)))
            Mining(body, COMPOST.flowers, patch).run()
            if len(picked()) <= before:
                break
    if composter is None:
        go_to(body, goals.near(field, 8))
        composter = place_nearby(body, COMPOST.block)
    for flower in picked():
        _empty(body, composter)
        use_on_block(body, flower, composter)
    _empty(body, composter)
    body.wait(RIPENING // 2)
    collect_drops(body, (FARMING.fertiliser,))


def make_bone_meal(body: Body, count: int) -> None:
    """Of the flowers that are carried. Where luck is bad, more are picked."""
    meal, before = FARMING.fertiliser, body.seen.carried.get(FARMING.fertiliser, 0)
    composter = station(body, COMPOST.block)
    with body.errand():
        for _ in range(math.ceil(count * PER_MEAL) * BAD_LUCK):
            if _empty(body, composter):
                body.recent.last_drop = body.seen.tick
                collect_drops(body, (meal,))
            if (made := body.seen.carried.get(meal, 0) - before) >= count:
                return
            try:
                if body.seen.carried.keys().isdisjoint(COMPOST.flowers):
                    Mining(body, COMPOST.flowers, 2).run()
                flower = max(COMPOST.flowers, key=lambda item: body.seen.carried.get(item, 0))
                use_on_block(body, flower, composter)
            except Failure as failure:
                raise partly(failure, made, count, meal) from None
    raise Failure(Cause.REFUSED, f"the composter gives no {meal}. Get it from bones", meal)


def _empty(body: Body, composter: Pos) -> bool:
    def layers() -> int:
        return int(body.blocks.properties(composter).get("level", 0))

    if layers() >= COMPOST.layers and body.wait_until(lambda: layers() > COMPOST.layers, RIPENING):
        use_on_block(body, None, composter)
        return True
    return False
