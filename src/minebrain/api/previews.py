"""What a run would do or send, without playing it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from minebrain.api import factory
from minebrain.api.extensions import installed_mechanics, repertoire_for
from minebrain.bot.brain import OfflineBrain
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
from minebrain.prompts import PromptPart, Prompts
from minebrain.reflexes import body_with_reflexes
from minebrain.rules import load_rules
from minebrain.sim import SimWorld
from minebrain.solver import Route

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def route_to(goal: str, have: Mapping[str, int], crafting_only: bool) -> Route:
    """The route to all the items that a goal takes."""
    rules = load_rules()
    try:
        condition = read_goal(goal, rules, Speaker(factory.SIMULATED_OWNER, folder=Path()))
    except Unreadable as error:
        raise BadInput(f"{error} Write it like {EXAMPLES}.") from None
    installed = installed_mechanics()
    body = body_with_reflexes(SimWorld(flat=True), Journal(), mechanics=mechanics_with(*installed))
    facts = Baseline.now(body).facts(body)
    demand = sum((_demand(stage, facts) for stage in condition.stages(facts)), Demand())
    held = solve({}, have, crafting_only=True).after.have
    return solve(demand.wanted(rules, held), have, crafting_only=crafting_only, mechanics=installed)


def _demand(stage: Tracker, facts: Facts) -> Demand:
    """The route of "cook 3 beef" ends with the steaks."""
    if any(isinstance(part, Portion) for part in stage.parts()):
        raise BadInput('A plan needs numbers in place of "the" or "all", as in "smelt 10 raw iron".')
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
