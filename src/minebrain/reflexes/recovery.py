"""Going back for what a death scattered."""

import math
from collections import Counter

from minebrain.body import Body
from minebrain.body.recent import DESPAWN, Loss
from minebrain.navigation import goals
from minebrain.navigation.trips import Trip, depth
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.survival.fighting import monsters_about
from minebrain.skills.work import collect_drops
from minebrain.world import Failure, standing_in

BARE_HANDED = 130  # ticks a level, down through soil and stone without a tool
SCATTER = 10  # blocks: a death throws items up to seven, and the bot stops short of the spot
GUARDS = 2  # monsters about the spot that make it unsafe


def recover_items(body: Body) -> None:
    """After a death, fetch what was dropped if that is safe."""
    loss, body.recent.loss = body.recent.loss, None
    if loss and body.safety.reflexes.recover:
        body.report_reflex("recover", _go_back(body, loss))


def _go_back(body: Body, loss: Loss) -> str:
    if loss.repeated:
        return f"left the items at {loss.at}: the bot has already died going back once"
    if any(word in loss.cause for word in (*BLOCKS.burning, "burn", "void")):
        return f"left the items at {loss.at}: they cannot have survived the {loss.cause}"
    if math.dist(body.seen.cell, loss.at) * 5 + depth(body, loss.at) * BARE_HANDED > DESPAWN:
        return f"left the items at {loss.at}: they will be gone before the bot gets there"
    before = Counter(body.seen.carried)
    try:
        trip = Trip(body, goals.near(loss.at, 2), setbacks=3)
        while body.seen.tick - loss.tick < DESPAWN and trip.advance(steps=16):
            guards = monsters_about(body, standing_in(loss.at), 8)
            if len(guards) >= GUARDS and math.dist(body.seen.cell, loss.at) < 32:
                return f"left the items at {loss.at}: monsters are about them"
        collect_drops(body, radius=SCATTER)
    except Failure as failure:
        return f"could not fetch the items at {loss.at}: {failure}"
    finally:
        if body.recent.loss:
            body.recent.loss.repeated = True
    return f"went back to {loss.at} and picked up {(Counter(body.seen.carried) - before).total()} items"
