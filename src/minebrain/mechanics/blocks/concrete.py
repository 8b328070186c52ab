"""Hardening concrete powder in water."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body
    from minebrain.world import Pos

WATER = BLOCKS.watery[0]
SECONDS = 2
MAX_EXAMINED = 20_000  # blocks of water, most of which are deep
MAX_SPOTS = 4  # tried, one after another
BATCH = 16  # blocks that float about before they are gathered


class Hardening(Mechanic):
    """Wade into shallow water, put powder into it and mine that. The water flows back, so nothing is left changed."""

    kind = "harden"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if (powder := item + BLOCKS.placing.powder) in rules.items:
            yield Way(needs=Needs(items={powder: 1}, tool="pickaxe", place=WATER), cost=SECONDS)

    def describe(self, step: Step) -> str:
        return f"Harden {step.count} {step.item}{BLOCKS.placing.powder} in water"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.actions.arguments import partly
        from minebrain.body.memory import note
        from minebrain.skills.searching.prospecting import not_found, search
        from minebrain.world import Cause, Failure

        before = body.seen.carried.get(item, 0)
        for tries_left in reversed(range(MAX_SPOTS)):
            if (feet := _shallows(body) or search(body, (WATER,), lambda: _shallows(body))) is None:
                raise not_found(body, (WATER,))
            try:
                _harden(body, item, before + count, feet)
                break
            except Failure as failure:
                if not tries_left or failure.cause in (Cause.MISSING_ITEM, Cause.MISSING_TOOL, Cause.NO_ROOM):
                    raise partly(failure, body.seen.carried.get(item, 0) - before, count, item) from None
                for near in body.blocks.find((WATER,), feet, 3):
                    note(body.memory.unreachable, near, WATER)
        return f"hardened {count} {item}"


def _shallows(body: Body) -> Pos | None:
    """Where to stand."""
    from minebrain.world import SIGHT

    found = islice(body.blocks.find((WATER,), body.seen.cell, SIGHT), MAX_EXAMINED)
    return next((at for at in found if _is_shallow(body, at) and _trough(body, at)), None)


def _trough(body: Body, feet: Pos) -> Pos | None:
    from minebrain.world import AHEAD

    return next((at for side in AHEAD.values() if _is_shallow(body, at := feet.offset(*side))), None)


def _is_shallow(body: Body, at: Pos) -> bool:
    from minebrain.navigation.protection import off_limits

    blocks = body.blocks
    if blocks.name(at.offset(y=1)) not in BLOCKS.airs or blocks.name(at) != WATER:
        return False
    floor = blocks.state_at(*at.offset(y=-1)).block
    return floor.full_cube and floor.natural and at not in body.memory.unreachable and not off_limits(body, at)


def _harden(body: Body, item: str, wanted: int, feet: Pos) -> None:
    """Until so many are held."""
    from minebrain.actions.arguments import carried_of
    from minebrain.body.inventory import hold, require_tool
    from minebrain.body.room import make_room
    from minebrain.navigation import goals
    from minebrain.navigation.hands import put
    from minebrain.skills.work import collect_drops, work_at
    from minebrain.world import Cause, Dig, Failure

    powder, trough = item + BLOCKS.placing.powder, _trough(body, feet)
    assert trough

    def one_block() -> None:
        require_tool(body, item)
        if body.blocks.name(trough) != item:
            put(body, carried_of(body, powder)[0], trough, "scaffold", against=trough.offset(y=-1))
        if not body.wait_until(lambda: body.blocks.name(trough) == item, 10):
            raise Failure(Cause.REFUSED, f"the {powder} at {trough} did not harden. Try other water", powder)
        able = [tool for tool in body.seen.carried if tool in body.rules.blocks[item].harvest_tools]
        hold(body, min(able, key=lambda tool: body.rules.dig_ticks(item, tool)))
        body.do(Dig(trough))  # `dig` refuses whatever lets water in

    while (held := body.seen.carried.get(item, 0)) < wanted:
        make_room(body, item, batch := min(wanted - held, BATCH))
        for _ in range(batch):
            work_at(body, goals.near(feet), one_block)
        collect_drops(body, (item,))
        if body.seen.carried.get(item, 0) <= held:
            raise Failure(Cause.OUT_OF_REACH, f"the {item} floated out of reach. Try other water", item)
