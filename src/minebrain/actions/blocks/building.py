"""Putting up the building that the current task calls for."""

import math
from dataclasses import dataclass, replace

from pydantic import PrivateAttr

from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.memory import Site, note
from minebrain.body.safety import Coordinates
from minebrain.building.blueprint import Blueprint
from minebrain.building.builder import Builder
from minebrain.building.layout import FILL, layout, survey
from minebrain.building.siting import find_site, take_site
from minebrain.text import counted
from minebrain.world import Cause, Failure, Pos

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
        for tries_left in reversed(range(1 if position else MAX_SITES_TRIED)):
            site = site or (take_site(body, job.blueprint, position) if position else find_site(body, job.blueprint))
            try:
                _build(body, job, site)
                break
            except Failure as failure:
                if not (tries_left and failure.cause == Cause.UNDONE):
                    raise
                site = None
        assert site
        return f"built the {job.name} at {site.origin}"


def _build(body: Body, job: Commission, site: Site) -> None:
    plan, memory = layout(job.blueprint, site), body.memory
    note(memory.sites, job.key, site, MAX_SITES)
    for low, high in plan.grounds.items():
        note(memory.grounds, low, high, 3 * MAX_SITES)
    try:
        with body.reserving(body.reserved.items - {FILL.block}):  # the bill's dirt is there to be stood on
            Builder(body, plan).finish()
    except Failure as failure:
        begun = failure.cause == Cause.MISSING_ITEM or any(at in memory.placed for at in plan.cells)
        if failure.cause == Cause.UNDONE or not begun:
            del memory.sites[job.key]  # so that the next try chooses a better one
        left = len(survey(plan, body.blocks, memory).missing)
        message = f"the {job.name} at {site.origin} still lacks {counted(left, 'block')}: {failure}"
        raise Failure(failure.cause, message, failure.subject) from None
    if not site.finished:
        memory.sites[job.key] = replace(site, finished=True)
        body.ledger.deeds[job.key] += 1
