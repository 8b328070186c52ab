"""What code has a bot do for the crew. No model is offered these, but each is of a kind that a bot may be refused."""

import math
from collections.abc import Callable
from contextlib import suppress

from pydantic import PrivateAttr

from minebrain.actions.base import Action
from minebrain.actions.blocks.building import Commission, mark_out
from minebrain.body import Body, Interrupted
from minebrain.body.room import make_room
from minebrain.building.blueprint import MAX_SIDE
from minebrain.building.helping import CrewBuilder
from minebrain.building.layout import FILL, layout
from minebrain.navigation import goals
from minebrain.navigation.pathfinding import Movement
from minebrain.navigation.terrain import surface_height
from minebrain.navigation.trips import SHALLOW, Trip, depth, effort, go_to
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.nouns import so_many
from minebrain.skills.giving import give
from minebrain.text import counted, listed
from minebrain.world import Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid

STRIDE = 12  # steps between two looks at where the other is
ASIDE = 3  # blocks


class HandOver(Action):
    action_type = "give"

    player: str
    items: dict[str, int]

    def run(self, body: Body) -> str:
        if not (given := give(body, self.player, self.items)):
            raise Failure(Cause.REFUSED, f"{self.player} picked up nothing. Make room first")
        return f"{self.player} picked up {listed(so_many(count, item) for item, count in given.items())}"


class SiteWork(Action):
    """Choose the site, or if there is one, place on it what the bot carries."""

    action_type = "build"

    _job: Commission = PrivateAttr()
    _on_progress: Callable[[], None] = PrivateAttr()

    @classmethod
    def on(cls, job: Commission, on_progress: Callable[[], None] = lambda: None) -> "SiteWork":
        work = cls()
        work._job, work._on_progress = job, on_progress
        return work

    def run(self, body: Body) -> str:
        job = self._job
        if job.site is None:
            mark_out(body, job)
            return f"chose a site for the {job.name}"
        builder = CrewBuilder(body, layout(job.blueprint, job.site), self._on_progress)
        with body.reserving(body.reserved.items - {FILL.block}):
            builder.help()
        return f"did {counted(builder.done, 'block')} of the {job.name}"


def come_closer(body: Body, to: Pos, within: int) -> None:
    """A short leg, which takes some time even if it leads nowhere."""
    began = body.seen.tick
    with suppress(Failure, Interrupted):
        Trip(body, goals.near(to, within), setbacks=2).advance(steps=STRIDE)
    if body.seen.tick == began:
        body.wait(20)


def soonest_for_all(body: Body, ready_in: dict[Pos, int]) -> Pos:
    """Of the spots where they are, their middle, and the surface above each: the one that the last reaches first."""
    middle = Pos(*(sum(axis) // len(ready_in) for axis in zip(*ready_in, strict=True)))
    above = [at.offset(y=depth(body, at)) for at in ready_in]
    top = middle._replace(y=surface_height(body.blocks, middle.x, middle.z))
    between = [middle] * (middle.y < top.y - SHALLOW) + [top] * (
        body.blocks.name(top.offset(y=-1)) not in BLOCKS.liquids
    )

    def ticks(spot: Pos) -> float:
        return max(wait + effort(at, depth(body, at), spot, depth(body, spot))[0] for at, wait in ready_in.items())

    return min([*ready_in, *above, *between], key=ticks)


def step_aside(body: Body, at: Pos, distance: int = ASIDE) -> None:
    def keeps_the_floor(start: Pos, step: Movement) -> bool:
        """In a shaft, the other would fall with it and ask again, all the way down."""
        return start.offset(y=-1) not in step.digs

    with suppress(Failure, Interrupted), body.errand():
        go_to(body, goals.away_from(at, distance), budget=400, setbacks=1, allows=keeps_the_floor)


def keeps_off_sites(body: Body) -> bool:
    """Leave a building that is going up, before it closes. True if the bot was in one."""
    memory, here = body.memory, body.seen.cell
    for site in (site for site in memory.sites.values() if not site.finished):
        for low, high in memory.grounds.items():
            # The ground reaches two blocks beyond the walls.
            inside = Cuboid(low.offset(1, 0, 1), high.offset(-1, MAX_SIDE, -1))
            if here in inside and site.origin in inside:
                step_aside(body, site.origin, math.ceil(math.dist(low[::2], high[::2]) / 2))
                body.idle()
                return True
    return False


def make_room_for(body: Body, items: dict[str, int]) -> None:
    for item, count in items.items():
        with suppress(Failure, Interrupted):
            make_room(body, item, count, sparing=items)
