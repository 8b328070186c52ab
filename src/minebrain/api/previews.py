"""What a run would do or send, without playing it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from minebrain.api import factory
from minebrain.api.blueprints import bill_of_materials, with_what_can_be_had
from minebrain.api.extensions import installed_mechanics, repertoire_for
from minebrain.bot.brain import OfflineBrain
from minebrain.building.blueprint import Blueprint
from minebrain.building.missing import BuildingSettings, MissingBlocks
from minebrain.config import Config, load_config
from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.language.goals import EXAMPLES, Speaker, Unreadable, read_goal
from minebrain.mechanics import mechanics_with
from minebrain.mechanics.solving import solve
from minebrain.planning.baseline import Baseline
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked
from minebrain.planning.summary import summary
from minebrain.planning.tracker import Demand, Facts, Tracker
from minebrain.planning.trackers import Confirmed, Portion, Used
from minebrain.planning.trackers.structure import Structure, structures_in
from minebrain.prompts import PromptPart, Prompts
from minebrain.reflexes import body_with_reflexes
from minebrain.rules import load_rules
from minebrain.rules.knowledge import STATIONS
from minebrain.sim import SimWorld
from minebrain.solver import Route, Situation
from minebrain.text import one_line

DIALECT = "https://json-schema.org/draft/2020-12/schema"


class GoalPreview(NamedTuple):
    route: Route  # to all the items that the goal takes
    materials: dict[str, int]  # of its buildings
    notes: list[str]  # on the blocks that those must do without


def preview(goal: str, have: Mapping[str, int], crafting_only: bool) -> GoalPreview:
    rules = load_rules()
    try:
        condition = read_goal(goal, rules, Speaker(factory.SIMULATED_OWNER, folder=Path()))
    except Unreadable as error:
        raise BadInput(f"{error} Write it like {EXAMPLES}.") from None
    installed = installed_mechanics()
    body = body_with_reflexes(SimWorld(flat=True), Journal(), mechanics=mechanics_with(*installed))
    facts = Baseline.now(body).facts(body)
    held = solve({}, have, crafting_only=True).after.have
    materials, notes = bill_of_materials(condition, rules), []
    supplies = Situation(held, mechanics=body.mechanics)
    try:
        with_what_can_be_had(condition, rules, BuildingSettings(), supplies)
    except MissingBlocks as lack:
        notes = [lack.problem, f'With "--missing replace" it is built {lack.offer}.']
        condition = with_what_can_be_had(condition, rules, BuildingSettings(missing="replace"), supplies)
    demand = sum((_demand(stage, facts) for stage in condition.stages(facts)), Demand())
    demand += Demand(hold=dict.fromkeys(demand.stations & STATIONS.others.keys(), 1))
    route = solve(demand.wanted(rules, held), have, crafting_only=crafting_only, mechanics=installed)
    return GoalPreview(route, dict(materials.most_common()), notes)


def building_in(words: str) -> Blueprint:
    """The first building of an order such as "build a spruce house"."""
    rules = load_rules()
    with suppress(Unreadable):
        for structure in structures_in(read_goal(words, rules, Speaker(factory.SIMULATED_OWNER, folder=Path()))):
            if blueprint := structure.drawing(rules):
                return blueprint
    raise BadInput(
        f'"{one_line(words)}" is no run\'s directory, blueprint file or building. Name one, as in "build a house".'
    )


def _demand(stage: Tracker, facts: Facts) -> Demand:
    """The route of "cook 3 beef" ends with the steaks."""
    if any(isinstance(part, Portion) for part in stage.parts()):
        raise BadInput('A plan needs numbers in place of "the" or "all", as in "smelt 10 raw iron".')
    if isinstance(stage, Structure) and stage.blueprint:  # all of it, and not only the first load
        return Demand(spend=bill_of_materials(stage, facts.rules))
    made = [part for part in stage.parts() if isinstance(part, Used) and part.yields(facts)]
    if not made:
        return stage.demand(facts)
    return sum((Demand(gain=p.yields(facts)) if p in made else p.demand(facts) for p in stage.parts()), Demand())


def published_schema(name: str, config_file: str | None) -> dict[str, Any]:
    repertoire = repertoire_for(load_config(config_file) if config_file else Config())
    if name != "config":
        return {"$schema": DIALECT, "title": name, **repertoire.published[name]}
    schema = Config.model_json_schema()
    definitions = schema["$defs"] | repertoire.published["goal"]["$defs"]
    definitions["GoalSettings"]["properties"]["done_when"] = {"$ref": "#/$defs/tracker"}
    return {"$schema": DIALECT, **schema, "title": "minebrain config", "$defs": definitions}


def first_prompt(config: Config) -> list[PromptPart]:
    """The fixed parts, and last the changing one: in the simulator, with the solver's plan."""
    repertoire = repertoire_for(config)
    texts = Prompts(repertoire.actions, repertoire.trackers, config.prompt, config.folder)
    saved = factory.open_save(config, print)
    rules = saved.rules if saved else load_rules()
    goals = factory.read_goals(config, repertoire, rules, has_model=bool(config.model.name))
    simulated = config.model_copy(update={"world": config.world.model_copy(update={"server": None})})
    body = body_with_reflexes(
        factory.open_world(simulated, print, saved), Journal(), safety=config.safety, mechanics=repertoire.mechanics
    )
    title, condition = (goals[0].title, goals[0].done_when) if goals else ("none yet", None)
    manager = PlanManager(title, condition or Confirmed(), body, OfflineBrain(body, repertoire).plan)
    with suppress(Blocked):
        manager.advance()
    with body.reserving(manager.needed_items()):
        changing = texts.turn(body, summary(manager, config.planning.suggest), [])
    return [*texts.acting, PromptPart("this turn, in the simulator with the solver's plan", changing)]
