"""A journey of days is made by day, since one death would put the bot back at its start."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.preemption import Interrupted
from minebrain.reflexes.needs import is_outside
from minebrain.rules.knowledge import HOURS
from minebrain.skills.survival.sheltering import burrow
from minebrain.world import Failure, Pos

DAYS_MARCH, NEARLY_THERE = 2500, 200  # blocks
MAX_HOLES = 5  # in a night: hunger or a monster may bring the bot out


class Journey:
    """Where the last trip led that was longer than a day's march."""

    per_dimension = True
    to: tuple[int, ...] | None = None
    endless_night = False


def camp(body: Body, destination: Pos) -> None:
    """Between two legs of such a trip, spend the night in a hole. Where none can be dug, as at sea, it goes on."""
    left, journey = math.dist(body.seen.cell[::2], destination[::2]), body.scratch(Journey)
    if left > DAYS_MARCH:
        journey.to = destination[::2]
    if journey.to != destination[::2] or left < NEARLY_THERE or journey.endless_night:
        return
    if body.seen.creative or not body.safety.reflexes.shelter:
        return

    def is_morning() -> bool:
        return body.seen.time_of_day not in HOURS.unsafe

    def is_out() -> bool:
        return is_outside(body, body.seen)

    told = False
    with body.errand(), suppress(Failure):
        for _ in range(MAX_HOLES):
            if is_morning() or not is_out():
                return
            with suppress(Interrupted):
                burrow(body)
                if not told:
                    told = True
                    body.say("I am digging in until morning, as there is far to go.")
                    body.report_reflex("shelter", "dug in for the night on a long journey")
                # A server's clock may be stopped.
                if not body.wait_until(lambda: is_morning() or is_out(), 2 * len(HOURS.unsafe), every=100):
                    journey.endless_night = True
                    return
