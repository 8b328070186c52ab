"""Giving piglins gold for whatever they throw back."""

from collections.abc import Callable

from minebrain.body import Body
from minebrain.body.inventory import carried_of
from minebrain.navigation.protection import spared
from minebrain.rules.knowledge import BARTERING
from minebrain.skills.seeking import find_mob
from minebrain.skills.using import use_on_entity
from minebrain.skills.work import collect_drops, drops_about
from minebrain.world import Entity, Failure

MAX_MISSES = 6
THROW = 10  # blocks about the bot in which the goods are looked for


def barter(body: Body, enough: Callable[[], bool], keep: tuple[str, ...] | None = None) -> None:
    """An ingot at a time. Given what to `keep`, the rest is left lying."""
    missed: set[int] = set()

    def suits(mob: Entity) -> bool:
        return not (mob.baby or spared(mob) or mob.id in missed or mob.id in body.recent.attackers)

    while not enough():
        carried_of(body, BARTERING.price)
        piglin = find_mob(body, BARTERING.mob, suits)
        try:
            use_on_entity(body, BARTERING.price, piglin)
        except Failure:
            missed.add(piglin.id)
            if len(missed) >= MAX_MISSES:
                raise
            continue
        body.ledger.deeds["bartered"] += 1
        end = body.seen.tick + BARTERING.ticks + 20
        while (left := end - body.seen.tick) > 0:
            body.wait(left)
        if drops_about(body, keep, body.seen.cell, THROW):
            collect_drops(body, keep, radius=THROW)
