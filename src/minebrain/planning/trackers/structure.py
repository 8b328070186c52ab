"""The tracker that compares the world with a blueprint."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from minebrain.actions.arguments import PlaceName, refuse_unused
from minebrain.actions.base import Action
from minebrain.actions.blocks.building import Build, Commission
from minebrain.actions.where import Where, WhereText
from minebrain.body import Body
from minebrain.body.memory import Site
from minebrain.body.safety import Coordinates
from minebrain.building.blueprint import MAX_SIDE, MAX_VOLUME, Blueprint, check_size
from minebrain.building.catalogue import KINDS, HouseStyle, built_in
from minebrain.building.finishes import ANY_WOOD, can_be_lit, one_wood
from minebrain.building.layout import SiteDiff, bill, layout, survey, unbegun
from minebrain.building.text_format import unpacked
from minebrain.errors import BadInput
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, tallied
from minebrain.planning.trackers.compound import Compound
from minebrain.planning.trackers.located import fixed
from minebrain.rules import Rules, load_rules
from minebrain.rules.fields import BlockName
from minebrain.text import MAX_FILE_BYTES, one_line
from minebrain.world import Pos

DESIGN = "design"
TOO_FAR = 1000  # blocks: a site that was left unfinished so far away is not taken up again
ABOUT = 80  # likewise, from where the order says
MAX_STOREYS = 3
# In one goal or plan. Drawing and checking the largest building takes about a second.
MAX_BUILDINGS = 16
MAX_CELLS_IN_ALL = MAX_VOLUME


class Structure(Tracker):
    """The bot built it. For any other building, use design and say what it is in about."""

    type = "structure"

    kind: Literal["house", "shelter", "wall", "tower", "bridge", "pen", "design"]
    material: BlockName | None = None
    width: int | None = Field(None, ge=1, le=MAX_SIDE)
    length: int | None = Field(None, ge=1, le=MAX_SIDE)
    height: int | None = Field(None, ge=1, le=MAX_SIDE)
    position: Coordinates | None = None
    where: WhereText | None = None
    name: PlaceName | None = None
    storeys: int | None = Field(None, ge=1, le=MAX_STOREYS)
    windows: BlockName | None = None
    about: str | None = Field(None, max_length=200)
    # A design or a file, packed. No schema has this field, so no model's reply that holds it is accepted.
    blueprint: SkipJsonSchema[str | None] = Field(None, max_length=MAX_FILE_BYTES, repr=False)
    # The site of the building of that name, which is repaired if the site is finished, or else extended.
    over: SkipJsonSchema[Site | None] = Field(None, repr=False)
    # Quarter turns clockwise at its position. Without them, it is turned whichever way takes the least work.
    turns: SkipJsonSchema[int | None] = Field(None, ge=0, le=3, repr=False)
    # How it differs from its file, for the report.
    left_out: SkipJsonSchema[dict[str, int] | None] = Field(None, max_length=2000, repr=False)
    replaced: SkipJsonSchema[dict[str, str] | None] = Field(None, max_length=2000, repr=False)

    @field_validator("about")
    @classmethod
    def _printable(cls, text: str | None) -> str | None:
        return text and one_line(text)

    @model_validator(mode="after")
    def _can_be_drawn(self, info: ValidationInfo) -> Self:
        if self.blueprint and self.kind != DESIGN:
            raise ValueError("only a design has a blueprint of its own")
        if self.kind != DESIGN:
            refuse_unused(
                self, info, f"a {self.kind} is always drawn alike; for anything more, use kind design", "about"
            )
        if self.kind != "house":
            refuse_unused(self, info, "only a house has them", "storeys", "windows")
        if self.position:
            refuse_unused(self, info, "position says where", "where")
        if self.kind == "bridge" and self.size[0] < 3:
            refuse_unused(self, info, "so narrow a bridge has no railing", "height")
        context = info.context or {}
        rules, buildings = context.get("rules") or load_rules(), context.get("buildings", {})
        style = self.storeys, self.windows
        buildings[self.kind, self.material, self.width, self.length, self.height, style, self.blueprint] = self._cells(
            rules
        )
        if len(buildings) > MAX_BUILDINGS or sum(buildings.values()) > MAX_CELLS_IN_ALL:
            raise BadInput(
                f"That is too much to build at once. The limits are {MAX_BUILDINGS} different buildings and "
                f"{MAX_CELLS_IN_ALL:,} cells in all. Split it into several goals."
            )
        try:
            self.drawing(rules)
        except BadInput:
            buildings[object()] = self._cells(rules)  # a failure is not cached, so each one counts
            raise
        return self

    def _cells(self, rules: Rules) -> int:
        """About how many it covers, without drawing a built-in kind."""
        if self.kind == DESIGN:
            return len(unpacked(rules, self.blueprint).cells) if self.blueprint else 0
        width, length, height = self.size
        roof = min(width, length) // 2 if self.kind == "house" else 0
        return min(width * length * (height * (self.storeys or 1) + roof), MAX_VOLUME)

    @property
    def awaits_design(self) -> bool:
        return self.kind == DESIGN and not self.blueprint

    def drawing(self, rules: Rules, wood: str = "", lit: bool = False) -> Blueprint | None:
        if self.kind == DESIGN:
            return unpacked(rules, self.blueprint) if self.blueprint else None
        width, length, height = size = self.size
        check_size(width, height * (self.storeys or 1), length)
        style = HouseStyle(self.storeys or 1, self.windows, lit) if self.kind == "house" else None
        return built_in(rules, self.kind, wood or self.material or KINDS[self.kind].material, size, style)

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        where = self.where and fixed(self.where, facts, body)
        return self if where == self.where else self.model_copy(update={"where": where})

    def read(self, facts: Facts) -> Reading:
        if (job := self.commission(facts, in_full=False)) is None:
            return Reading(False, 0, "it has no design")
        found, total = self._survey(job, facts), len(unbegun(job.blueprint).missing)
        detail = f"{total - len(found.missing)}/{total} blocks"
        if job.site is None:
            detail += ", no site yet"
        elif found.in_the_way:
            at, name = next(iter(found.in_the_way.items()))
            detail += f", {len(found.in_the_way)} to clear, such as {name} at {at}"
        elif found.holes:
            detail += f", {len(found.holes)} of foundation to fill"
        else:
            detail += f" at {job.site.origin}"
        done = bool(job.site and job.site.finished and not found.faults)
        progress = (total - len(found.missing)) / (total + found.faults - len(found.missing) + (not done))
        return Reading(done, progress, detail, claim(facts, "deeds", [job.key], 1))

    def describe(self) -> str:
        return f"{self._words} stands"

    def title(self) -> str:
        return f"{self.verb.capitalize()} {self._words}"

    @property
    def verb(self) -> str:
        return "build" if self.over is None else "repair" if self.over.finished else "extend"

    def demand(self, facts: Facts) -> Demand:
        if facts.seen.creative:
            return Demand()
        job = self.commission(facts)
        return Demand(spend=bill(facts.rules, job.blueprint, self._survey(job, facts))) if job else Demand()

    def suggest(self, facts: Facts) -> Action:
        return Build.model_construct()

    def instruct(self, action: Action, facts: Facts) -> Action:
        return action.given(job) if isinstance(action, Build) and (job := self.commission(facts)) else action

    def flaw(self, facts: Facts) -> str | None:
        if self.awaits_design:
            return "only a goal can have a design of its own; use a built-in kind"
        try:
            self.drawing(facts.rules)
        except BadInput as error:  # the server is older than the rules that the goal was read by
            return str(error)
        low, high = facts.blocks.min_y, facts.blocks.max_y
        return (
            f"the world's heights are {low} to {high}" if self.position and not low < self.position[1] < high else None
        )

    @property
    def size(self) -> tuple[int, int, int]:
        width, length, height = KINDS[self.kind].size
        return self.width or width, self.length or length, self.height or height

    @property
    def _words(self) -> str:
        if self.over:
            return f"the {self.name}"
        place = f" at {Pos(*self.position)}" if self.position else f" {self.where}" if self.where else ""
        if self.kind == DESIGN:
            return f'"{one_line(self.about or DESIGN, 50)}"{place}'
        width, length, _ = self.size
        return f"a {self.kind} of {(self.material or KINDS[self.kind].material).lstrip('#')}, {width}x{length}{place}"

    def commission(self, facts: Facts, in_full: bool = True) -> Commission | None:
        """Until it has a site, only one `in_full` has its wood and its light, which take a look about."""
        try:
            blueprint = self.drawing(facts.rules)
        except BadInput:  # `flaw` says why
            return None
        if blueprint is None:
            return None
        position = Pos(*self.position) if self.position else None
        key = f"built {blueprint.digest}{position or (self.over and self.over.origin) or ''}"
        site = self.over if self.verb == "repair" else _own_site(key, facts, self.where) or self.over
        wood, lit = (site.wood, site.lit) if site else self._finishes(facts) if in_full else ("", False)
        return Commission(
            name=self.name or ("building" if self.kind == DESIGN else self.kind),
            key=key,
            blueprint=self.drawing(facts.rules, wood, lit) or blueprint,
            position=position,
            site=site,
            where=self.where,
            speaker=facts.speaker,
            wood=wood,
            lit=lit,
            order=self.model_dump(
                mode="json", exclude_none=True, exclude={"position", "where", "name", "over", "turns"}
            ),
            stands=self.over is not None,
            turns=self.turns,
        )

    def _finishes(self, facts: Facts) -> tuple[str, bool]:
        if self.kind == DESIGN:
            return "", False
        wood = ""
        if (self.material or KINDS[self.kind].material) == ANY_WOOD:
            wood = one_wood(facts.blocks, facts.seen, facts.mechanics, partial(self.drawing, facts.rules))
        return wood, self.kind == "house" and can_be_lit(facts.blocks, facts.seen)

    def site(self, facts: Facts) -> Site | None:
        job = self.commission(facts, in_full=False)
        return job.site if job else None

    def _survey(self, job: Commission, facts: Facts) -> SiteDiff:
        if job.site is None:
            return unbegun(job.blueprint)
        return survey(layout(job.blueprint, job.site), facts.blocks, facts.memory)


def _own_site(key: str, facts: Facts, where: Where | None) -> Site | None:
    """A building that was finished before this goal or plan began is an earlier one's."""
    if (site := facts.memory.sites.get(key)) is None:
        return None
    if site.finished:
        return site if tallied(facts, "deeds", [key]) > 0 else None
    ours = (
        where.box.gap(site.origin) < ABOUT if where and where.box else math.dist(site.origin, facts.seen.cell) < TOO_FAR
    )
    return site if ours else None


def structures_in(tracker: Tracker) -> list[Structure]:
    if isinstance(tracker, Compound):
        return [structure for part in tracker.of for structure in structures_in(part)]
    return [tracker] if isinstance(tracker, Structure) else []


def with_structures(tracker: Tracker, change: Callable[[Structure], Structure]) -> Tracker:
    """The tracker with each structure in it changed."""
    if isinstance(tracker, Compound):
        return tracker.model_copy(update={"of": [with_structures(part, change) for part in tracker.of]})
    return change(tracker) if isinstance(tracker, Structure) else tracker
