"""Cutting at a stonecutter."""

import math
from functools import partial

from minebrain.body import Body
from minebrain.body.room import make_room, room_for
from minebrain.navigation import goals
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.stations import station
from minebrain.skills.work import partly, work_at
from minebrain.text import listed
from minebrain.world import Cause, Cut, Failure


def cut(body: Body, item: str, count: int) -> int:
    """Make at least so many out of what is carried, and return how many."""
    cuttings, before = body.rules.cuttings_to(item), body.ledger.crafted[item]
    while (made := body.ledger.crafted[item] - before) < count:
        carried, due = body.seen.carried, count - made
        if not (possible := [cutting for cutting in cuttings if cutting.input in carried]):
            inputs = listed([cutting.input for cutting in cuttings[:3]], "or")
            failure = Failure(Cause.MISSING_ITEM, f"there is nothing to cut into {item}: get {inputs} first", item)
            raise partly(failure, made, count, item)
        way = min(possible, key=lambda way: (carried[way.input] * way.count < due, way.count))
        at = station(body, STATIONS.cutting)
        make_room(body, item, way.count, frozenset([way.input]))
        times = min(math.ceil(due / way.count), carried[way.input], max(room_for(body, item) // way.count, 1))
        work_at(body, goals.in_reach(at), partial(body.do, Cut(at, way.input, item, times)))
        if body.ledger.crafted[item] - before == made:
            raise Failure(Cause.REFUSED, f"the server gave no {item} for the cut. Try again", item)
    return made
