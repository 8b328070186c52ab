"""The tracker that compares the world with a blueprint."""

import math
from collections.abc import Callable
from typing import Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from minebrain.actions.arguments import refuse_unused
from minebrain.actions.base import Action
from minebrain.actions.blocks.building import Build, Commission
from minebrain.body.memory import Site
from minebrain.body.safety import Coordinates
from minebrain.building.blueprint import MAX_SIDE, MAX_VOLUME, Blueprint, check_size
from minebrain.building.catalogue import KINDS, built_in
from minebrain.building.layout import SiteDiff, bill, layout, survey, unbegun
from minebrain.building.text_format import unpacked
from minebrain.errors import BadInput
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, tallied
from minebrain.planning.trackers.compound import Compound
from minebrain.rules import Rules, load_rules
from minebrain.rules.fields import BlockName
from minebrain.text import MAX_FILE_BYTES, one_line
from minebrain.world import Pos

DESIGN = "design"
TOO_FAR = 1000  # blocks: a site that was left unfinished so far away is not taken up again
# In one goal or plan. Drawing and checking the largest building takes about a second.
MAX_BUILDINGS = 16
MAX_CELLS_IN_ALL = 2 * MAX_VOLUME


class Structure(Tracker):
    """The bot built it. For any other building, use design and say what it is in about."""

    type = "structure"

    kind: Literal["house", "shelter", "wall", "tower", "bridge", "pen", "design"]
    material: BlockName | None = None
    width: int | None = Field(None, ge=1, le=MAX_SIDE)
    length: int | None = Field(None, ge=1, le=MAX_SIDE)
    height: int | None = Field(None, ge=1, le=MAX_SIDE)
    position: Coordinates | None = None
    about: str | None = Field(None, max_length=200)
    # A design or a file, packed. No schema has this field, so no model's reply that holds it is accepted.
    blueprint: SkipJsonSchema[str | None] = Field(None, max_length=MAX_FILE_BYTES, repr=False)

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
        if self.kind == "bridge" and self.size[0] < 3:
            refuse_unused(self, info, "so narrow a bridge has no railing", "height")
        context = info.context or {}
        rules, buildings = context.get("rules") or load_rules(), context.get("buildings", {})
        buildings[self.kind, self.material, self.width, self.length, self.height, self.blueprint] = self._cells(rules)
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
        return min(width * length * (height + roof), MAX_VOLUME)

    @property
    def awaits_design(self) -> bool:
        return self.kind == DESIGN and not self.blueprint

    def drawing(self, rules: Rules) -> Blueprint | None:
        if self.kind == DESIGN:
            return unpacked(rules, self.blueprint) if self.blueprint else None
        width, length, height = size = self.size
        check_size(width, height, length)
        return built_in(rules, self.kind, self.material or KINDS[self.kind].material, size)

    def read(self, facts: Facts) -> Reading:
        if (job := self._commission(facts)) is None:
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
        return f"Build {self._words}"

    def demand(self, facts: Facts) -> Demand:
        job = self._commission(facts)
        return Demand(spend=bill(facts.rules, job.blueprint, self._survey(job, facts))) if job else Demand()

    def suggest(self, facts: Facts) -> Action:
        return Build.model_construct()

    def instruct(self, action: Action, facts: Facts) -> Action:
        return action.given(job) if isinstance(action, Build) and (job := self._commission(facts)) else action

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
        place = f" at {Pos(*self.position)}" if self.position else ""
        if self.kind == DESIGN:
            return f'"{one_line(self.about or DESIGN, 50)}"{place}'
        width, length, _ = self.size
        return f"a {self.kind} of {(self.material or KINDS[self.kind].material).lstrip('#')}, {width}x{length}{place}"

    def _commission(self, facts: Facts) -> Commission | None:
        try:
            blueprint = self.drawing(facts.rules)
        except BadInput:  # `flaw` says why
            return None
        if blueprint is None:
            return None
        position = Pos(*self.position) if self.position else None
        key = f"built {blueprint.digest}{position or ''}"
        name = "building" if self.kind == DESIGN else self.kind
        return Commission(name, key, blueprint, position, _own_site(key, facts))

    def site(self, facts: Facts) -> Site | None:
        job = self._commission(facts)
        return job.site if job else None

    def _survey(self, job: Commission, facts: Facts) -> SiteDiff:
        if job.site is None:
            return unbegun(job.blueprint)
        return survey(layout(job.blueprint, job.site), facts.blocks, facts.memory)


def _own_site(key: str, facts: Facts) -> Site | None:
    """A building that was finished before this goal or plan began is an earlier one's."""
    if (site := facts.memory.sites.get(key)) is None:
        return None
    ours = tallied(facts, "deeds", [key]) > 0 if site.finished else math.dist(site.origin, facts.seen.cell) < TOO_FAR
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
