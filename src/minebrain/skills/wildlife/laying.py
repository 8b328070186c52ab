"""Waiting among animals for what they lay."""

from minebrain.body import Body
from minebrain.body.room import make_room
from minebrain.rules.knowledge import WILDLIFE
from minebrain.skills.seeking import find_mob, go_to_entity
from minebrain.skills.survival.threats import distance
from minebrain.skills.work import collect_drops, drops_about
from minebrain.world import Cause, Failure

WATCHED = 48  # blocks about the bot
COMPANY = 16
GLANCE = 200  # ticks


def await_laying(body: Body, mob: str, item: str) -> None:
    """Until at least one more is held."""
    before, until = body.seen.carried.get(item, 0), None
    while until is None or body.seen.tick < until:
        make_room(body, item)
        if any(drop.stack for drop in drops_about(body, (item,), body.seen.cell, WATCHED)):
            collect_drops(body, (item,), radius=WATCHED)
        if body.seen.carried.get(item, 0) > before:
            return
        if distance(body, layer := find_mob(body, mob, lambda each: not each.baby)) > COMPANY:
            go_to_entity(body, layer, COMPANY // 2)
        until = until or body.seen.tick + WILDLIFE.laying.stop + GLANCE
        body.wait(GLANCE)
    raise Failure(Cause.TIMED_OUT, f"no {mob} laid any {item} that could be reached. Try another flock", item)
