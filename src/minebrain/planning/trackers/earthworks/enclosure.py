"""A fence or a wall around something."""

from typing import Self

from pydantic import Field

from minebrain.actions.where import HERE
from minebrain.body import Body
from minebrain.building.pieces import variety
from minebrain.ownership import structure_at, structure_near
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Facts
from minebrain.planning.trackers.earthworks.surveyed import LandSurvey, Surveyed, can_make
from minebrain.rules import load_rules
from minebrain.rules.fields import BlockName
from minebrain.skills.earthworks.land import someones
from minebrain.skills.earthworks.rings import outline, ring, side_towards, survey_ring
from minebrain.skills.earthworks.worksite import Worksite
from minebrain.world import Blocks, Facing
from minebrain.world.cuboid import Cuboid

FENCES, GATES = "#wooden_fences", "#fence_gates"
YARD = 2  # free blocks between a building and its fence
ABOUT_A_SPOT = 4
MAX_RING = 400  # blocks round


class Enclosure(Surveyed):
    """A fence or wall with a gate stands around where."""

    type = "enclosure"

    block: BlockName = FENCES
    gap: int | None = Field(None, ge=0, le=32)
    height: int | None = Field(None, ge=1, le=6)
    gate: Facing | None = None

    @property
    def noun(self) -> str:
        rules = load_rules()
        return "fence" if "fence" in rules.block_members(self.block)[0] else "wall"

    def surveyed(self, facts: Facts, body: Body) -> Self:
        assert self.where
        box, walled, doors = self.box, self.where.kind in ("building", "pen"), []
        house = structure_near(body, self.spot, "building", 8) if self.where.kind == "building" else None
        if box is None:  # at a spot in a building, it is the building that is meant
            house = structure_at(body, self.spot)
            if not house and self.where.name != HERE:
                house = structure_near(body, self.spot, "building", 8)
            box, walled = (Cuboid(house.low, house.high), True) if house else (None, False)
        if house:
            doors = sorted(house.entrances)
        usual = YARD * walled if box else ABOUT_A_SPOT
        inside = (box or Cuboid.about([self.spot])).grown(walled + (usual if self.gap is None else self.gap), 0)
        if len(outline(inside)) > MAX_RING:
            raise Blocked(f"that is more than {MAX_RING} blocks round. Choose a smaller area")
        by = doors[0] if doors else None
        side = self.gate or side_towards(box or inside, by or facts.speaker or facts.origin)
        tall = facts.rules.blocks[facts.rules.block_members(self.block)[0]].tall
        course = survey_ring(facts.blocks, inside, self.height or (1 if tall else 2), side, by)
        gate = variety(facts.rules, self.block.removesuffix("_fence") + "_planks", "fence_gate") or GATES
        if self.noun == "wall" and not can_make(facts, gate, 1):
            gate = ""
        tracker = self.model_copy(update={"gate": side, "survey": LandSurvey(course=course, fitting=gate or None)})
        return tracker.sparing(someones(body, tracker.site(facts.blocks).cells(), beside=True))

    def layout(self, survey: LandSurvey, blocks: Blocks) -> Worksite:
        return ring(survey.course, self.block, survey.fitting, self.gate or "north")

    def flaw(self, facts: Facts) -> str | None:
        return None if facts.rules.members(self.block) else f"{self.block} cannot be placed from the inventory"
