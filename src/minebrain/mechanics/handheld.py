"""Items that a right click changes in the hand: a bottle is filled with water, and a map is drawn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, REWORKING
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

BOTTLE, MAP, WATER = REWORKING.bottle, REWORKING.map, BLOCKS.watery[0]


class WaterBottling(Mechanic):
    kind = "bottle"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item == BOTTLE.full:
            yield Way(needs=Needs(items={BOTTLE.empty: 1}, place=WATER))

    def describe(self, step: Step) -> str:
        return f"Fill {step.count} {BOTTLE.empty} with water"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.using import fill_bottle
        from minebrain.skills.work import one_by_one

        one_by_one(item, count, lambda: fill_bottle(body))
        return f"filled {count} {BOTTLE.empty} with water"


class MapDrawing(Mechanic):
    kind = "draw"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item == MAP.drawn:
            yield Way(needs=Needs(items={MAP.blank: 1}))

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.body.inventory import carried_of, hold
        from minebrain.body.room import make_room
        from minebrain.skills.work import one_by_one
        from minebrain.world import Cause, Failure, Use

        def draw() -> None:
            make_room(body, item)
            hold(body, carried_of(body, MAP.blank)[0])
            before = body.seen.carried.get(item, 0)
            body.do(Use())
            if not body.wait_until(lambda: body.seen.carried.get(item, 0) > before, 20):
                raise Failure(Cause.REFUSED, "the map stayed blank. Try again", item)
            body.ledger.enter_craft(item, 1, {MAP.blank: 1})

        one_by_one(item, count, draw)
        return f"drew {count} {item}"
