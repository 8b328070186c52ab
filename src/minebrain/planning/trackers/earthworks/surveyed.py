"""What all earthworks share: a survey that is made once, and the progress, tools and blocks that follow from it."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from minebrain.actions import Action, Build
from minebrain.actions.blocks.earthworks import BuildEarthwork
from minebrain.actions.where import HERE, MAX_BOX, Where
from minebrain.body import Body
from minebrain.body.reservations import Permit
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker
from minebrain.planning.trackers.changes import tools_for
from minebrain.planning.trackers.deliveries import load
from minebrain.planning.trackers.located import Located, fixed
from minebrain.rules.fields import BlockName
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.earthworks.digging import leaks_into
from minebrain.skills.earthworks.worksite import EARTH, Worksite, is_liquid
from minebrain.text import counted
from minebrain.world import Blocks, Failure, Pos
from minebrain.world.cuboid import Cuboid

LONG_JOB = 40  # blocks of rock, for which a stone pickaxe is worth making
MAX_PICKAXES = 6


class LandSurvey(BaseModel):
    """The land as it was before the work changed it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    course: list[Pos] = Field(min_length=1, max_length=MAX_BOX)
    spared: list[Pos] = Field([], max_length=MAX_BOX)  # in each column, the lowest cell that stays as it is
    fitting: BlockName | None = None  # of a gate or a railing
    size: int = 0  # cells that were to be dug or laid


class Surveyed(Located):
    # No schema has this field, so no model's reply that holds it is accepted.
    survey: SkipJsonSchema[LandSurvey | None] = Field(None, repr=False)

    @abstractmethod
    def surveyed(self, facts: Facts, body: Body) -> Self:
        """With its survey, and all that was left to choose. Its `where` is fixed and in sight."""

    @abstractmethod
    def layout(self, survey: LandSurvey, blocks: Blocks) -> Worksite: ...

    @property
    @abstractmethod
    def noun(self) -> str: ...

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.survey:
            return self
        where = fixed(self.where or Where(name=HERE), facts, body)
        tracker = self if where == self.where else self.model_copy(update={"where": where})
        if not tracker.bounds(facts):
            return tracker
        try:
            tracker = tracker.surveyed(facts, body)
        except Failure as failure:
            raise Blocked(str(failure)) from None
        assert tracker.survey
        sized = tracker.survey.model_copy(update={"size": tracker.left(facts)})
        return tracker.model_copy(update={"survey": sized})

    def sparing(self, cells: Iterable[Pos]) -> Self:
        assert self.survey
        lowest = {at[::2]: at for at in sorted(cells, key=lambda at: -at.y)}
        return self.model_copy(update={"survey": self.survey.model_copy(update={"spared": list(lowest.values())})})

    def site(self, blocks: Blocks) -> Worksite:
        if self.survey is None:
            return Worksite(())
        site, spared = self.layout(self.survey, blocks), {at[::2]: at.y for at in self.survey.spared}
        return site.only(lambda at: at.y < spared.get(at[::2], math.inf)) if spared else site

    def left(self, facts: Facts) -> int:
        site = self.site(facts.blocks)
        return len(site.to_dig(facts.blocks)) + len(site.to_lay(facts.blocks))

    def read(self, facts: Facts) -> Reading:
        if self.survey is None:
            return Reading(False, 0, "the place is not in sight")
        left = self.left(facts)
        progress = 1 - left / max(self.survey.size, left, 1)
        return Reading(not left, progress, f"{counted(left, 'block')} to dig or lay")

    def describe(self) -> str:
        return f"the {self.noun}{self._there} is finished"

    def title(self) -> str:
        return f"Make the {self.noun}"

    def demand(self, facts: Facts) -> Demand:
        blocks, site = facts.blocks, self.site(facts.blocks)
        laid = site.to_lay(blocks)
        dug = [at for at in (*site.to_dig(blocks), *laid) if blocks.at(at)]
        bill = Counter(name for at, name in laid.items() if name != EARTH or blocks.at(at))
        wet = {leak for at in site.to_dig(blocks) for leak in (at, *leaks_into(blocks, at)) if is_liquid(blocks, leak)}
        if (short := bill.pop(EARTH, 0) + len(wet) - _earth(dug, facts)) > 0:
            dirt = ITEMS.scaffolding[0]
            bill[dirt] += short + facts.seen.carried.get(dirt, 0)
        spend = {name: load(facts, name, count) for name, count in bill.items()}
        return tools_for(dug, facts) + _spare_pickaxes(dug, facts) + Demand(spend=spend)

    def permits(self, facts: Facts) -> list[Permit]:
        return [Permit(cells=frozenset(self.site(facts.blocks).cells()))]

    def suggest(self, facts: Facts) -> Action | None:
        return Build() if self.survey else self.way_there(facts)

    def instruct(self, action: Action, facts: Facts) -> Action:
        if type(action) is not Build or self.survey is None:
            return action
        return BuildEarthwork.of(self.noun, self.site)

    @property
    def spot(self) -> Pos:
        assert self.where
        assert self.where.box
        return self.where.box.middle._replace(y=self.where.box.low.y)

    @property
    def box(self) -> Cuboid | None:
        """If it was given by its corners, or is a building, a pen, a field or a plot."""
        box = self.where and self.where.box
        return box if box and box.volume > 1 else None


def _earth(dug: list[Pos], facts: Facts) -> int:
    """The spare blocks that are carried, and that the digging will give."""
    blocks = filter(None, map(facts.blocks.at, dug))
    given = sum(any(drop.item in ITEMS.scaffolding for drop in block.drops) for block in blocks)
    return given + sum(facts.seen.carried.get(item, 0) for item in ITEMS.scaffolding)


def _spare_pickaxes(dug: list[Pos], facts: Facts) -> Demand:
    """Enough for all the rock, since there is no wood down there."""
    items, tool = facts.rules.items, ITEMS.pickaxes[1]
    rock = sum(bool(block.harvest_tools and block.solid) for block in filter(None, map(facts.blocks.at, dug)))
    held = [stack for stack in facts.seen.stacks if (each := items[stack.item].tool) and each.kind == "pickaxe"]
    uses = sum(stack.uses_left or items[stack.item].durability or 0 for stack in held)
    if rock <= max(uses, LONG_JOB):
        return Demand()
    more = math.ceil((rock - uses) / (items[tool].durability or rock))
    return Demand(hold={tool: min(facts.seen.carried.get(tool, 0) + more, MAX_PICKAXES)})


def can_make(facts: Facts, name: str, count: int) -> bool:
    """Of wood: whether that many are carried, or enough planks for them, or a tree is in sight."""
    rules, carried = facts.rules, facts.seen.carried
    wood = rules.count(carried, "#planks") + 4 * rules.count(carried, "#logs")
    trees = facts.blocks.find(rules.block_members("#logs"), facts.seen.cell, 64)
    return rules.count(carried, name) >= count or wood >= 2 * count + 10 or any(trees)


def most_carried(facts: Facts, names: Iterable[str], least: int) -> str | None:
    """The first of which there is enough."""
    return next((name for name in names if facts.rules.count(facts.seen.carried, name) >= least), None)
