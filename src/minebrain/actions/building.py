"""Putting up the building that the current task calls for."""

from dataclasses import dataclass, replace

from pydantic import PrivateAttr

from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.conduct import Coordinates
from minebrain.body.memory import Site, note
from minebrain.building.blueprint import Blueprint
from minebrain.building.layout import FILL, Layout, layout, survey
from minebrain.building.siting import find_site, take_site
from minebrain.building.works import Works
from minebrain.world import Cause, Failure, Pos

MAX_SITES = 100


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
        position = job.position or (Pos(*self.position) if self.position else None)
        site = job.site or (take_site(body, job.blueprint, position) if position else find_site(body, job.blueprint))
        plan = layout(job.blueprint, site)
        note(body.memory.sites, job.key, site, MAX_SITES)
        for low, high in plan.grounds.items():
            note(body.memory.grounds, low, high, 3 * MAX_SITES)
        kept, body.keep = body.keep, body.keep - {FILL.block}
        try:
            Works(body, plan).finish()
        except Failure as failure:
            if failure.cause != Cause.MISSING_ITEM and not _is_begun(body, plan):
                del body.memory.sites[job.key]  # so that the next try may choose a better one
            left = len(survey(plan, body.blocks, body.memory).missing)
            message = f"the {job.name} at {site.origin} still lacks {left} blocks: {failure}"
            raise Failure(failure.cause, message, failure.subject) from None
        finally:
            body.keep = kept
        if not site.finished:
            body.memory.sites[job.key] = replace(site, finished=True)
            body.ledger.deeds[job.key] += 1
        return f"built the {job.name} at {site.origin}"


def _is_begun(body: Body, plan: Layout) -> bool:
    return any(at in body.memory.placed for at in plan.cells)
