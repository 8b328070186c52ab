"""The tracker for a nether portal that is ordered."""

from typing import Literal

from minebrain.actions import Action
from minebrain.actions.blocks.building import Build
from minebrain.actions.blocks.portals import BuildPortal
from minebrain.actions.where import REACH
from minebrain.body.reservations import Permit
from minebrain.planning.tracker import Demand, Facts, Reading, tallied
from minebrain.planning.trackers.located import Located
from minebrain.rules.knowledge import PORTALS
from minebrain.skills.portals.knowing import frame_near
from minebrain.skills.portals.siting import RADIUS, PortalWish
from minebrain.solver import Situation
from minebrain.solver.expedition import FRAME_BLOCKS
from minebrain.solver.planner import portal_kit
from minebrain.world.portals import PortalFrame

SAME_SPOT = 4  # blocks from a position that was named


class NetherPortal(Located):
    """A new nether portal is lit; with light, the frame there, mended."""

    type = "portal"

    work: Literal["build", "cast", "light"] = "build"

    def frame(self, facts: Facts) -> PortalFrame | None:
        """The one that is meant, once there is one."""
        frames = [known.frame for known in facts.memory.portals.values()]
        if begun := [frame for frame in frames if tallied(facts, "deeds", [f"begun>{frame.corner}"]) > 0]:
            return begun[-1]
        if self.work != "light" or not (self.where and self.where.box):
            return None
        spot = self.where.box.middle
        known = min(frames, key=lambda frame: frame.box.gap(spot), default=None)
        return frame_near(facts.blocks, spot, REACH[self.where.relation] or SAME_SPOT) or (
            known if known and (self.where.relation == "near" or known.box.gap(spot) <= REACH["by"]) else None
        )

    def is_missing(self, facts: Facts) -> str | None:
        if self.work == "light" and not self.frame(facts):
            return 'I see no portal frame there. Stand by it and tell me again, or say "build a nether portal"'
        return None

    def read(self, facts: Facts) -> Reading:
        if (frame := self.frame(facts)) is None:
            return Reading(False, 0, "no frame stands yet")
        if frame.is_lit(facts.blocks.name):
            return Reading(True, 1, f"the portal at {frame.corner} is lit")
        standing = len(frame.rim) - len(frame.gaps(facts.blocks.name))
        return Reading(False, standing / (len(frame.rim) + 1), f"{standing}/{len(frame.rim)} {PORTALS.frame}, not lit")

    def demand(self, facts: Facts) -> Demand:
        frame = self.frame(facts)
        if (self.work == "light" and not frame) or self.read(facts).done:
            return Demand()
        known = facts.memory.portals.get(frame.corner) if frame else None
        in_sight = frame and facts.blocks.at(frame.corner)
        gaps = len(frame.gaps(facts.blocks.name)) if frame and in_sight else known.gaps if known else FRAME_BLOCKS
        situation = Situation(facts.seen.inventory, mechanics=facts.mechanics)
        return Demand(hold=portal_kit(facts.rules, situation, gaps, cast=True if self.work == "cast" else None))

    def describe(self) -> str:
        return f"a {'' if self.work == 'light' else 'new '}nether portal is lit{self._there}"

    def title(self) -> str:
        return f"{self.work.capitalize()} {'the' if self.work == 'light' else 'a'} nether portal"

    def suggest(self, facts: Facts) -> Action:
        return (not self.frame(facts) and self.way_there(facts)) or Build.model_construct()

    def instruct(self, action: Action, facts: Facts) -> Action:
        if type(action) is not Build or not (self.where and self.where.box):
            return action
        box, relation = self.where.box, self.where.relation
        radius = SAME_SPOT if relation == "at" else RADIUS if relation in ("near", "in") else REACH[relation]
        near, inside = box.middle._replace(y=box.low.y), box if relation == "in" else None
        wish = PortalWish(near, radius, inside, ordered=relation != "near", cast=self.work == "cast")
        return BuildPortal.of(wish, self.frame(facts), ordered=self.work == "light" or wish.ordered)

    def permits(self, facts: Facts) -> list[Permit]:
        return [Permit(portal=True)]

    def flaw(self, facts: Facts) -> str | None:
        if facts.dimension not in PORTALS.links:
            return f"no portal can be lit in {PORTALS.name_of(facts.dimension)}"
        if self.work == "cast" and facts.dimension != "overworld":
            return "water boils away in the Nether, so no portal can be cast there"
        return None
