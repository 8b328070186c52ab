"""Taking ripe plants from a village's field or a shared one, and sowing them again."""

import math
from collections.abc import Callable

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.body.reservations import Permit
from minebrain.body.room import make_room
from minebrain.navigation.protection import off_limits
from minebrain.rules.knowledge import FARMING, Crop
from minebrain.skills.searching.exploring import explore, give_up_on
from minebrain.skills.searching.superflat import WALK, barrenness
from minebrain.skills.surroundings import shared_plant
from minebrain.skills.work import is_ripe, reap
from minebrain.world import SIGHT, Cause, Failure, Pos

MOST = 8  # items at one visit; more are grown from these
IN_VAIN = 6  # plants that may yield nothing
SEARCH = 3000  # blocks
VILLAGE = 48  # blocks from a field to its villagers
LEAST_VILLAGERS = 2


def glean(body: Body, crop: Crop, item: str, count: int) -> int:
    """Returns how many were got, which may be fewer than were asked for."""

    def find(got: int) -> Pos | None:
        return _ripe_plant(body, crop) or (None if got else _search(body, crop))

    if (got := _take(body, crop, item, min(count, MOST), find)) <= 0:
        give_up_on(body, (crop.block,))
        message = f"no village with ripe {crop.block} was found, and none grow wild. Give the bot one {crop.seed}"
        raise Failure(Cause.NOT_FOUND, message, crop.block)
    return got


def reap_shared(body: Body, crop: Crop, item: str, count: int) -> int:
    """Likewise, in a shared area."""
    if (got := _take(body, crop, item, count, lambda _: shared_plant(body, crop))) <= 0:
        raise Failure(Cause.NOT_FOUND, f"the shared area has no ripe {crop.block} left", crop.block)
    return got


def _take(body: Body, crop: Crop, item: str, count: int, find: Callable[[int], Pos | None]) -> int:
    before = body.seen.carried.get(item, 0)

    def got() -> int:
        return body.seen.carried.get(item, 0) - before

    for _ in range(count + IN_VAIN):
        if got() >= count or (at := find(got())) is None:
            break
        body.team.claim(at)
        make_room(body, item)
        try:
            with body.reserving(gathering=[item, crop.seed], permits=[Permit(cells=frozenset([at]))]):
                reap(body, at)
        except Failure:
            note(body.memory.unreachable, at, crop.block)
    return got()


def _search(body: Body, crop: Crop) -> Pos | None:
    limit = WALK if barrenness(body.blocks, body.seen.cell) else SEARCH
    return explore(body, crop.block, lambda: _ripe_plant(body, crop), sight=SIGHT, limit=limit)


def _ripe_plant(body: Body, crop: Crop) -> Pos | None:
    """Only the villagers tell their field from a player's."""
    villagers = [each.position for each in body.seen.entities if each.kind == FARMING.farmer and not each.name]
    if len(villagers) < LEAST_VILLAGERS:
        return None
    for at in body.blocks.find((crop.block,), body.seen.cell, SIGHT):
        is_theirs = sum(math.dist(at, villager) <= VILLAGE for villager in villagers) >= LEAST_VILLAGERS
        if is_theirs and is_ripe(body, at, crop) and not (at in body.memory.unreachable or off_limits(body, at)):
            return at
    return None
