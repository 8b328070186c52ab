"""Finding a fortress or a bastion, by the blocks that a client is sent."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import islice

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.trips import Trip
from minebrain.rules.knowledge import STRUCTURES
from minebrain.skills.searching.exploring import explore
from minebrain.skills.surroundings import visible
from minebrain.world import SIGHT, Cause, Failure, Pos

LOOKED_OVER = 64  # blocks about a spot from which nothing was found
MAX_LEADS = 24
EVERY = 16  # of a structure's many blocks, one in so many is considered


class Sighted(dict[str, Pos]):
    """By kind, where a structure was last found."""

    per_dimension = True


def structure_with(block: str, dimension: str) -> str | None:
    """The kind of structure that is made of the block."""
    kinds = (kind for kind, facts in STRUCTURES.items() if block in facts.made_of and facts.dimension == dimension)
    return next(kinds, None)


def search_structures(body: Body, kind: str, look: Callable[[], Pos | None]) -> Pos | None:
    """Walk on until one's blocks come into sight, and then along them, until `look` finds something."""
    facts, tried, sighted = STRUCTURES[kind], list[Pos](), body.scratch(Sighted)

    def lead() -> Pos | None:
        cells = islice(body.blocks.find(facts.landmarks, body.seen.cell, SIGHT), 0, None, EVERY)
        return next((at for at in cells if all(math.dist(at[::2], spot[::2]) > LOOKED_OVER for spot in tried)), None)

    known = sighted.pop(kind, None)
    while (found := look()) is None and len(tried) < MAX_LEADS:
        if (towards := known or lead() or explore(body, kind, lambda: look() or lead(), sight=SIGHT)) is None:
            return None
        known, trip = None, Trip(body, goals.column(body.blocks, towards.x, towards.z, 12), setbacks=3)
        with suppress(Failure):
            while look() is None and trip.advance(steps=32):
                pass
        tried.append(towards)
    if found:
        sighted[kind] = found
    return found


def find_structure(body: Body, kind: str, *, but: Collection[Pos] = ()) -> Pos:
    """A block that proves one, once it is in sight: a fortress's spawner. Those in `but` are passed over."""
    facts = STRUCTURES[kind]

    def look() -> Pos | None:
        return next((at for _, at in visible(body, (facts.sure_sign,), SIGHT) if at not in but and is_in(at)), None)

    def is_in(at: Pos) -> bool:
        return any(body.blocks.find(facts.landmarks, at, 4))

    if facts.dimension == body.seen.dimension and (found := search_structures(body, kind, look)):
        return found
    raise Failure(Cause.NOT_FOUND, f"a search found no {kind}. Try from elsewhere", kind)
