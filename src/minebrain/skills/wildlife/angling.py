"""Fishing: find water and a place to stand, cast until there is enough, and pick up what falls short."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.body.memory import note
from minebrain.body.preemption import Interrupted
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.terrain import UP, NavGrid
from minebrain.navigation.trips import come_up, go_to
from minebrain.rules.knowledge import BLOCKS, FISHING
from minebrain.skills.searching.exploring import explore, give_up_on
from minebrain.skills.work import collect_drops
from minebrain.world import SIGHT, Cause, Failure, Fish, Pos, standing_in
from minebrain.world.wildlife import check_cast, is_open_water

MAX_EXAMINED = 30_000  # blocks of water, most of which lie under more of it
MAX_MISSES = 5  # casts or spots in a row
LOOT = frozenset(item for pool in FISHING.pools.values() for item in pool.catches)


def angle(body: Body, wanted: tuple[str, ...], enough: Callable[[], bool], most_casts: int) -> None:
    """Each fish is entered as a deed."""
    open_water = not set(wanted) & set(FISHING.fish)
    spot, misses = None, 0
    for _ in range(most_casts):
        if enough():
            return
        if FISHING.rod not in body.seen.carried:
            raise Failure(Cause.MISSING_TOOL, f"you have no {FISHING.rod}. Craft one first", FISHING.rod)
        spot = spot or _find_water(body, open_water)
        make_room(body, wanted[0])
        try:
            with suppress(Interrupted):
                misses = 0 if _cast(body, spot) else misses + 1
        except Failure as failure:
            if failure.cause == Cause.NO_ROOM:
                raise
            for near in body.blocks.find((FISHING.water,), spot, 3):
                note(body.memory.unreachable, near, FISHING.water)
            spot, misses = None, misses + 1
        if misses >= MAX_MISSES:
            raise Failure(Cause.NOT_FOUND, "nothing can be caught here. Try other water", FISHING.water)
    if not enough():
        raise Failure(Cause.NOT_FOUND, f"{most_casts} casts brought too little. Try again", wanted[0])


def _cast(body: Body, spot: Pos) -> bool:
    """Whether anything came of it."""
    go_to(body, _stance(spot), setbacks=2)
    hold(body, FISHING.rod)
    before = Counter(body.seen.carried)
    try:
        body.do(Fish(spot))
        body.recent.last_drop = body.seen.tick
        body.wait_until(lambda: bool(Counter(body.seen.carried) - before), 20)
        collect_drops(body, LOOT, radius=FISHING.cast, enough=lambda: bool(Counter(body.seen.carried) - before))
    finally:
        gains = Counter(body.seen.carried) - before
        body.ledger.deeds["fished"] += sum(gains[fish] for fish in FISHING.fish)
    return bool(gains)


def _stance(spot: Pos) -> PathGoal:
    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        cell = terrain.cell(feet)
        if terrain[cell].water or not terrain[cell - UP].floor or feet.y <= spot.y:
            return False
        try:
            return bool(check_cast(terrain.state_at, standing_in(feet), FISHING.rod, spot))
        except Failure:
            return False

    return PathGoal(spot, goals.near(spot, FISHING.cast).estimate, accepts)


def _find_water(body: Body, open_water: bool) -> Pos:
    state_at = body.blocks.state_at

    def is_surface(at: Pos) -> bool:
        return state_at(at.x, at.y + 1, at.z).block.name in BLOCKS.airs and state_at(*at).block.name == FISHING.water

    def suits(at: Pos) -> bool:
        if not is_surface(at) or at in body.memory.unreachable:
            return False
        roomy = all(is_surface(at.offset(x, 0, z)) for x in (-1, 0, 1) for z in (-1, 0, 1))
        return roomy and (not open_water or is_open_water(state_at, at))

    def look() -> Pos | None:
        here = body.seen.cell
        found = islice(body.blocks.find((FISHING.water,), here, SIGHT // 2), MAX_EXAMINED)
        return next((at for at in found if at.y > here.y - SIGHT // 8 and suits(at)), None)

    come_up(body)
    if spot := look() or explore(body, FISHING.water, look, sight=SIGHT // 2):
        return spot
    give_up_on(body, () if open_water else (FISHING.water,))
    raise Failure(
        Cause.NOT_FOUND, f"a search found no {'open ' * open_water}water to fish in. Try elsewhere", FISHING.water
    )
