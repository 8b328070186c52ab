"""After a death: going back for what it scattered, and arming against the next."""

import math
from collections import Counter
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.recent import DESPAWN, Loss
from minebrain.errors import Preempted
from minebrain.navigation import goals
from minebrain.navigation.trips import Trip, depth
from minebrain.rules.knowledge import BLOCKS, PORTALS
from minebrain.skills.portals.knowing import best_portal
from minebrain.skills.portals.travelling import travel
from minebrain.skills.survival.outfitting import prepare, risk_of
from minebrain.skills.survival.threats import SHUNNED, monsters_about
from minebrain.skills.work import collect_drops
from minebrain.world import Failure, standing_in

BARE_HANDED = 130  # ticks a level, down through soil and stone without a tool
WALKING = 5  # ticks a block
ROUGH_GOING = 6  # times as much beyond a portal, where it is round lava and over cliffs with nothing to build with
SCATTER = 10  # blocks: a death throws items up to seven, and the bot stops short of the spot
GUARDS = 2  # monsters about the spot that make it unsafe


def recover_items(body: Body) -> None:
    """After a death, fetch what was dropped if that is safe, and get gear if it came in a fight."""
    loss, body.recent.loss = body.recent.loss, None
    if loss and body.safety.reflexes.recover:
        home, before = body.seen.dimension, Counter(body.seen.carried)
        try:
            body.report_reflex("recover", _go_back(body, loss))
        except Preempted:  # after a call or a lost connection it sets out again, but not after another death
            body.recent.loss = body.recent.loss or loss
            raise
        if body.seen.dimension != home and not _has_gear_again(body, before):
            _turn_back(body, home)
    if loss and loss.killer:
        prepare(body, risk_of(body), loss.killer)


def _has_gear_again(body: Body, before: Counter[str]) -> bool:
    gains = (body.rules.items[name] for name in Counter(body.seen.carried) - before)
    return any(item.tool or item.armor for item in gains)


def _turn_back(body: Body, home: str) -> None:
    """The work over there takes a pack, and that is got at home."""
    with suppress(Failure):
        travel(body, home)


def _guard(body: Body, loss: Loss) -> str | None:
    spot = standing_in(loss.at)
    if any(mob.kind == loss.killer for mob in monsters_about(body, spot, SHUNNED)):
        return f"the {loss.killer} is still there"
    return "monsters are about them" if len(monsters_about(body, spot, 8)) >= GUARDS else None


def _ticks_to(body: Body, loss: Loss) -> float:
    here = body.seen.cell
    if loss.dimension == body.seen.dimension:
        return math.dist(here, loss.at) * WALKING + depth(body, loss.at) * BARE_HANDED
    if not ((portal := best_portal(body)) and portal.lit and portal.leads_to):
        return math.inf
    blocks = math.dist(here, portal.frame.corner) + math.dist(portal.leads_to, loss.at) * ROUGH_GOING
    return blocks * WALKING + depth(body, portal.frame.corner) * BARE_HANDED + PORTALS.wait


def _go_back(body: Body, loss: Loss) -> str:
    if loss.repeated:
        return f"left the items at {loss.at}: the bot has already died going back once"
    if any(word in loss.cause for word in (*BLOCKS.burning, "burn", "void")):
        return f"left the items at {loss.at}: they cannot have survived the {loss.cause}"
    if "drown" in loss.cause:
        return f"left the items at {loss.at}: the bot drowned there"
    if _ticks_to(body, loss) > DESPAWN:
        return f"left the items at {loss.at}: they will be gone before the bot gets there"
    before = Counter(body.seen.carried)
    try:
        travel(body, loss.dimension)
        trip = Trip(body, goals.near(loss.at, 2), setbacks=3)
        while body.seen.tick - loss.tick < DESPAWN:
            if math.dist(body.seen.cell, loss.at) < 48 and (guard := _guard(body, loss)):
                return f"left the items at {loss.at}: {guard}"
            if not trip.advance(steps=16):
                break
        else:
            return f"left the items at {loss.at}: they are gone by now"
        collect_drops(body, radius=SCATTER)
    except Failure as failure:
        return f"could not fetch the items at {loss.at}: {failure}"
    finally:
        if body.recent.loss:
            body.recent.loss.repeated = True
    return f"went back to {loss.at} and picked up {(Counter(body.seen.carried) - before).total()} items"
