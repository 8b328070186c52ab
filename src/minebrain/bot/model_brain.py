"""The model's brain: the model decides, and the game's rules check."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from minebrain import prompts
from minebrain.body import Body
from minebrain.bot.brain import Decision, OfflineBrain, Turn
from minebrain.bot.designing import designed, for_a_prompt, with_the_goals_buildings
from minebrain.bot.repertoire import Repertoire
from minebrain.bot.thinking import rejecting, think
from minebrain.llm import Asker, NoUsableReply, Question
from minebrain.planning.check import Verdict, check
from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanRequest
from minebrain.planning.plan import Blocked, Plan
from minebrain.planning.repair import repair, replaced_by_solver
from minebrain.planning.replies import read_plan
from minebrain.planning.summary import summary
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import Confirmed
from minebrain.prompts import PromptPart, Prompts
from minebrain.text import one_line

T = TypeVar("T")

PLAN_TRIES = 3  # the first, and two more with the defects
DEFECTS_SHOWN = 8


class PlanningSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    check: Literal["off", "check", "repair"] = Field("repair", description="What is done about a model's plan.")
    suggest: bool = Field(True, description="Whether the summary names an action that would work now.")


class ModelBrain:
    def __init__(
        self,
        body: Body,
        repertoire: Repertoire,
        texts: Prompts,
        actor: Asker,
        planner: Asker,
        settings: PlanningSettings,
        auto: bool,
    ) -> None:
        self._body = body
        self._repertoire = repertoire
        self._texts = texts
        self._actor = actor
        self._planner = planner
        self._settings = settings
        self._auto = auto
        self._solver = OfflineBrain(body, repertoire)

    def read_goal(self, goal: Goal) -> Tracker:
        return designed(goal.done_when or self._condition(goal), goal, self._body, self._texts, self._ask)

    def _condition(self, goal: Goal) -> Tracker:
        trackers, rules = self._repertoire.trackers, self._body.rules
        request = prompts.render("goal_request", **prompts.state(self._body), title=goal.brief, owner=goal.owner)
        try:
            return self._ask("goal", self._texts.goal_reading, request, lambda r: trackers.read(r["done_when"], rules))
        except NoUsableReply as fault:
            raise Blocked(f"the model could not read the goal. {fault}") from None

    def plan(self, request: PlanRequest) -> Plan:
        mode, problem = self._settings.check, request.problem
        if mode == "repair" and request.last_chance and _rules_know_the_way(request):
            return replaced_by_solver(Plan(request.title, (), defects=tuple(request.setbacks)), problem)
        draft, faults = Plan(request.title, ()), tuple[str, ...]()
        for tries in range(1, PLAN_TRIES + 1):
            try:
                draft = replace(self._draft(request, draft, faults), tries=tries)
            except NoUsableReply as fault:
                faults = (str(fault), *draft.defects)
                continue
            if mode != "off":
                verdict, defects = check(draft.tasks, problem)
                draft = replace(draft, verdict=verdict, defects=(*draft.defects, *(d.message for d in defects)))
            if not (faults := draft.defects):
                return draft
        if mode == "repair" and draft.tasks:
            return repair(replace(draft, tries=PLAN_TRIES), problem)
        if mode == "repair" and _rules_know_the_way(request):
            return replaced_by_solver(replace(draft, defects=faults, tries=PLAN_TRIES), problem)
        self._body.journal.log("plan_refused", **replace(draft, verdict=Verdict.FAULTY, defects=faults).to_json())
        reason = problem.route().reason
        raise Blocked(reason or f"the model gave no plan that can work. {faults[0]}")

    def decide(self, turn: Turn) -> Decision:
        obvious = self._solver.obvious(turn.focus) if self._auto else None
        if obvious and not turn.after_failure:
            return obvious
        repertoire, rules = self._repertoire, self._body.rules
        request = prompts.turn(self._body, summary(turn.manager, self._settings.suggest), turn.results)
        try:
            return self._ask(
                "action", self._texts.acting, request, lambda r: Decision.validated(r, "model", repertoire, rules)
            )
        except NoUsableReply:
            if obvious:
                return obvious
            raise

    def _draft(self, request: PlanRequest, last: Plan, faults: tuple[str, ...]) -> Plan:
        trackers, rules = self._repertoire.trackers, self._body.rules
        text = prompts.render(
            "plan_request",
            **prompts.state(self._body),
            title=request.title,
            condition=for_a_prompt(request.problem.goal).to_json(),
            setbacks=[one_line(setback, 300) for setback in request.setbacks],
            draft="; ".join(f"{n}. {task.tracker.describe()}" for n, task in enumerate(last.tasks, start=1)),
            defects=[one_line(fault, 300) for fault in faults[:DEFECTS_SHOWN]],
        )
        plan = self._ask("plan", self._texts.planning, text, lambda reply: read_plan(reply, trackers, rules), 1)
        return with_the_goals_buildings(plan, request.problem.goal)

    def _ask(
        self, name: str, fixed: list[PromptPart], changing: str, read: Callable[[dict[str, Any]], T], attempts: int = 3
    ) -> T:
        schemas = self._repertoire
        question = Question(
            name, prompts.joined(fixed), changing, schemas.published[name], rejecting(read), schemas.sent[name]
        )
        return think(self._actor if name == "action" else self._planner, question, self._body, attempts)


def _rules_know_the_way(request: PlanRequest) -> bool:
    problem = request.problem
    if any(isinstance(part, Confirmed) for part in problem.goal.parts()):
        return False
    return problem.route().possible
