"""Putting up the building that the current task calls for."""

import math
from dataclasses import dataclass, replace
from typing import Any

from pydantic import PrivateAttr

from minebrain.actions.base import Action, Guide
from minebrain.actions.sites import wanted_at
from minebrain.actions.where import Where
from minebrain.body import Body
from minebrain.body.home import home_of
from minebrain.body.memory import Building, Site, note
from minebrain.body.safety import Coordinates
from minebrain.building.blueprint import Blueprint
from minebrain.building.builder import Builder
from minebrain.building.layout import FILL, Layout, layout, survey
from minebrain.building.pieces import as_blocks
from minebrain.building.siting import find_site, take_site
from minebrain.ownership.finding import Neighbourhood
from minebrain.text import counted
from minebrain.world import Cause, Failure, Pos
from minebrain.world.cuboid import Cuboid

SAME_SITE = 4  # blocks: the ground may lie a little off the height that was named
MAX_SITES = 100  # remembered
MAX_SITES_TRIED = 6  # where the server undoes the work, as it does about its spawn


@dataclass(frozen=True, slots=True)
class Commission:
    """What a structure tracker asks of the action. A model cannot choose any of it."""

    name: str
    key: str  # of the site in the memory, and of the deed in the ledger
    blueprint: Blueprint
    position: Pos | None
    site: Site | None
    where: Where | None
    speaker: Pos | None
    wood: str
    lit: bool
    order: dict[str, Any]  # to be remembered with the building
    stands: bool  # it is repaired or extended
    turns: int | None = None


class Build(Action):
    """Build the current task's structure, or go on with it."""

    action_type = "build"
    guide = Guide(
        when="the task is a structure and you hold its blocks",
        when_not="for one block: use place_block",
        examples=({}, {"position": [10, 64, -4]}),
        mistake="describing the building",
        wrong={"kind": "house"},
    )

    position: Coordinates | None = None
    _commission: Commission | None = PrivateAttr(None)

    def given(self, commission: Commission) -> "Build":
        """The action with its commission, unless it has one already."""
        action = self.model_copy()
        action._commission = self._commission or commission
        return action

    def run(self, body: Body) -> str:
        if (job := self._commission) is None:
            raise Failure(Cause.REFUSED, "the current task is not a structure. Do that task first")
        chosen = job.position or (job.site and job.site.origin)
        if self.position and chosen and math.dist(chosen, self.position) > SAME_SITE:
            raise Failure(Cause.REFUSED, f"the {job.name} belongs at {chosen}. Leave position out")
        position, site = job.position or (Pos(*self.position) if self.position else None), job.site
        for tries_left in reversed(range(1 if position or job.stands else MAX_SITES_TRIED)):
            site = site or replace(_site_for(body, job, position), wood=job.wood, lit=job.lit)
            try:
                _build(body, job, site)
                break
            except Failure as failure:
                if not (tries_left and failure.cause == Cause.UNDONE):
                    raise
                site = None
        assert site
        return f"built the {job.name} at {site.origin}"


def mark_out(body: Body, job: Commission) -> None:
    """Choose the site ahead of the work, so that several can build on it."""
    _enter_site(body, job, replace(_site_for(body, job, job.position), wood=job.wood, lit=job.lit))


def recall_site(body: Body, job: Commission, site: Site) -> None:
    """Of a building from an earlier part of the run, whose memory was not kept."""
    _enter_site(body, job, site)
    if site.finished:
        _remember(body, job, site)


def _enter_site(body: Body, job: Commission, site: Site) -> None:
    note(body.memory.sites, job.key, site, MAX_SITES)
    for low, high in layout(job.blueprint, site).grounds.items():
        note(body.memory.grounds, low, high, 3 * MAX_SITES)
    _show_site(body, job.name, layout(job.blueprint, site))


def _site_for(body: Body, job: Commission, position: Pos | None) -> Site:
    """A bridge goes where the water is, and not to home."""
    if position:
        return take_site(body, job.blueprint, position, job.turns)
    if job.blueprint.spans and not job.where:
        return find_site(body, job.blueprint, job.speaker)
    near = wanted_at(body, job.where and job.where.reached(body), job.speaker)
    return find_site(body, job.blueprint, near, roams=not (job.where or home_of(body.memory)))


def _build(body: Body, job: Commission, site: Site) -> None:
    plan, memory = layout(job.blueprint, site), body.memory
    _enter_site(body, job, site)
    try:
        with body.reserving(body.reserved.items - {FILL.block}):  # the bill's dirt is there to be stood on
            Builder(body, plan).finish()
    except Failure as failure:
        begun = failure.cause == Cause.MISSING_ITEM or any(at in memory.placed for at in plan.cells)
        if failure.cause == Cause.UNDONE or not begun:
            del memory.sites[job.key]  # so that the next try chooses a better one
            _show_site(body, job.name, plan, finished=True)
        left = len(survey(plan, body.blocks, memory).missing)
        message = f"the {job.name} at {site.origin} still lacks {counted(left, 'block')}: {failure}"
        raise Failure(failure.cause, message, failure.subject) from None
    if not site.finished:
        memory.sites[job.key] = replace(site, finished=True)
        body.ledger.deeds.update([job.key, f"raised>{_remember(body, job, site)}"])
    _show_site(body, job.name, plan, finished=True)
    Neighbourhood.of(body).as_of = None


def _show_site(body: Body, name: str, plan: Layout, finished: bool = False) -> None:
    """For pictures of what is still to be placed."""
    if land := body.journal.land:
        land.site(body.seen.dimension, name, as_blocks(plan.cells, body.rules), finished)


def _remember(body: Body, job: Commission, site: Site) -> str:
    """Give it a plot and a name, which is returned."""
    memory, site = body.memory, replace(site, finished=True, spared=(), razed=())
    cells = {
        at: piece for at, piece in layout(job.blueprint, replace(site, way=())).cells.items() if at.y >= site.origin.y
    }
    plot = Cuboid.about(cells or [site.origin])
    if job.stands:
        memory.enter_plot(name := job.name, plot)
    else:
        name = memory.claim(job.name, plot)
    inside = Cuboid.about([at for at, piece in cells.items() if piece.is_air] or [plot.low, plot.high])
    blocks = sum(at in plot for at in memory.placed)
    note(memory.buildings, name, Building(job.order["kind"], site, (inside.low, inside.high), blocks, job.order))
    if name in memory.places:
        body.journal.log("place_saved", name=name, at=memory.places[name])
    return name
