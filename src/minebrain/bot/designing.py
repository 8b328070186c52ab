"""Buildings and the model: it draws a goal's design once, and afterwards sees only its materials."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from minebrain.body import Body
from minebrain.building.checks import check_supplies
from minebrain.building.designs import MAX_DESIGN_BLOCKS, MAX_DESIGN_SIDE, Design
from minebrain.building.text_format import packed
from minebrain.llm import NoUsableReply
from minebrain.planning.goal import Goal
from minebrain.planning.plan import Blocked, Plan
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers.structure import Structure, structures_in, with_structures
from minebrain.prompts import PromptPart, Prompts
from minebrain.solver import Situation

DESIGN_TRIES = 4

Ask = Callable[[str, list[PromptPart], str, Callable[[dict[str, Any]], str], int], str]


def awaits_design(condition: Tracker) -> bool:
    return any(structure.awaits_design for structure in structures_in(condition))


def blueprint_of(design: Design, body: Body) -> str:
    """Packed, for a structure tracker. Raises BadInput with what to mend."""
    blueprint = design.blueprint(body.rules)
    check_supplies(body.rules, blueprint, Situation(body.seen.inventory, mechanics=body.mechanics))
    return packed(blueprint)


def designed(condition: Tracker, goal: Goal, body: Body, texts: Prompts, ask: Ask) -> Tracker:
    """The condition with a blueprint for each design that it asks for."""

    def read(reply: dict[str, Any]) -> str:
        return blueprint_of(Design.model_validate(reply), body)

    def design(structure: Structure) -> Structure:
        if not structure.awaits_design:
            return structure
        fixed = texts.fixed("design", side=MAX_DESIGN_SIDE, blocks=MAX_DESIGN_BLOCKS)
        wishes = structure.model_dump(exclude={"kind", "position"}, exclude_none=True)
        request = texts.changing("design_request", body, goal.brief, goal.owner, title=goal.brief, wishes=wishes)
        try:
            return structure.model_copy(update={"blueprint": ask("design", fixed, request, read, DESIGN_TRIES)})
        except NoUsableReply as fault:
            raise Blocked(f"the model gave no design that can be built. {fault}") from None

    return with_structures(condition, design)


def for_a_prompt(condition: Tracker) -> Tracker:
    return with_structures(condition, lambda structure: structure.model_copy(update={"blueprint": None}))


def with_the_goals_buildings(plan: Plan, goal: Tracker) -> Plan:
    """A task for a building of the goal's kind means the goal's building, whatever size the model wrote."""
    wanted = structures_in(goal)

    def meant(written: Structure) -> Structure:
        alike = [structure for structure in wanted if structure.kind == written.kind]
        return next((structure for structure in alike if for_a_prompt(structure) == written), [*alike, written][0])

    tasks = (replace(task, tracker=with_structures(task.tracker, meant)) for task in plan.tasks)
    return replace(plan, tasks=tuple(tasks))
