"""The model's brain: the model decides, and the game's rules check."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from minebrain import prompts
from minebrain.actions.ending import Asked
from minebrain.body import Body
from minebrain.bot.brain import Decision, OfflineBrain, Turn
from minebrain.bot.designing import designed, for_a_prompt, with_the_goals_buildings
from minebrain.bot.goal_reading import GoalReply, holds_already
from minebrain.bot.repertoire import Repertoire
from minebrain.bot.thinking import rejecting, think
from minebrain.llm import Asker, NoUsableReply, Question, Rejected
from minebrain.planning.allowance import OutOfRequests, RequestAllowance
from minebrain.planning.check import PlanningProblem, Verdict, check
from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanRequest
from minebrain.planning.plan import Blocked, Plan
from minebrain.planning.repair import repair, replaced_by_solver
from minebrain.planning.replies import read_plan
from minebrain.planning.summary import summary
from minebrain.planning.trackers import Confirmed
from minebrain.prompts import PromptPart, Prompts
from minebrain.text import one_line

T = TypeVar("T")
Decider = Literal["model", "auto", "rules"]

PLAN_TRIES = 3  # the first, and two more with the defects


class PlanningSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    check: Literal["off", "check", "repair"] = Field("repair", description="What is done about a model's plan.")
    suggest: bool = Field(True, description="Tell the model which action would work now.")


class ModelBrain:
    def __init__(
        self,
        body: Body,
        repertoire: Repertoire,
        texts: Prompts,
        actor: Asker,
        planner: Asker,
        settings: PlanningSettings,
        decide: Decider,
    ) -> None:
        self._body = body
        self._repertoire = repertoire
        self._texts = texts
        self._actor = actor
        self._planner = planner
        self._settings = settings
        self._decide = decide
        self._solver = OfflineBrain(body, repertoire)

    def read_goal(self, goal: Goal, outcomes: Sequence[str]) -> None:
        condition = goal.done_when
        if condition is None:
            reply = self._read(goal, outcomes)
            if reply.ask and not reply.cannot:
                raise Asked(reply.ask, [])
            if reply.done_when is None:
                raise Blocked(reply.refusal)
            condition, goal.by_model = reply.done_when, True
            goal.not_covered = tuple(dict.fromkeys((*goal.not_covered, *reply.not_covered)))
        goal.done_when = designed(condition, goal, self._body, self._texts, self.ask)

    def _read(self, goal: Goal, outcomes: Sequence[str]) -> GoalReply:
        body = self._body
        doubted: GoalReply | None = None

        def read(data: dict[str, Any]) -> GoalReply:
            nonlocal doubted
            reply = GoalReply.read(data, self._repertoire.trackers, body.rules)
            if reply.done_when and not doubted and (doubt := holds_already(reply.done_when, body, goal.owner)):
                doubted = reply
                raise Rejected(doubt, "unsound")
            if doubted and reply.done_when == doubted.done_when:  # the same condition leaves out the same things
                return replace(reply, not_covered=(*doubted.not_covered, *reply.not_covered))
            return reply

        values = {"title": goal.brief, "owner": goal.owner, "outcomes": outcomes}
        request = self._texts.changing("goal_request", body, goal.brief, goal.owner, **values)
        try:
            return self.ask("goal", self._texts.goal_reading, request, read)
        except NoUsableReply as fault:
            raise Blocked(f"the model could not read the goal. {fault}") from None

    def plan(self, request: PlanRequest) -> Plan:
        if self._decide == "rules" and not request.after_failure and _rules_know_the_way(request):
            return self._solver.plan(request)
        mode, problem = self._settings.check, request.problem
        if mode == "repair" and request.last_chance and _rules_know_the_way(request):
            return replaced_by_solver(Plan(request.title, (), defects=tuple(request.setbacks)), problem)
        draft, faults = Plan(request.title, ()), tuple[str, ...]()
        for tries in range(1, PLAN_TRIES + 1):
            try:
                draft = replace(self._draft(request, draft, faults), tries=tries)
            except NoUsableReply as fault:
                faults = (str(fault),)
                continue
            except OutOfRequests:
                if tries == 1:
                    raise
                break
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
        manager, repertoire, rules = turn.manager, self._repertoire, self._body.rules
        hopeless = self._is_hopeless(manager.problem())
        by_solver = self._decide != "model" or hopeless
        failures = turn.focus.entry.failed_actions
        obvious = self._solver.obvious(turn.focus) if by_solver or failures else None
        # Until the task comes closer, the model has every step: a mend may take several.
        has_failed = obvious is not None and json.dumps(obvious.to_json(), sort_keys=True) in failures
        if by_solver and obvious and not has_failed and (self._decide == "rules" or not turn.after_failure):
            return obvious
        request = self._texts.turn(self._body, summary(manager, self._settings.suggest), turn.results, has_failed)

        def read(reply: dict[str, Any]) -> Decision:
            return Decision.validated(reply, "model", repertoire, rules)

        try:
            return self._within(manager.allowance, hopeless, "action", self._texts.acting, request, read, 3)
        except (NoUsableReply, OutOfRequests) as fault:
            if by_solver and obvious:
                return obvious
            raise manager.give_up() if isinstance(fault, OutOfRequests) else fault from None

    def _is_hopeless(self, problem: PlanningProblem) -> bool:
        return not (self._repertoire.has_own_actions or problem.route().possible)

    def _draft(self, request: PlanRequest, last: Plan, faults: tuple[str, ...]) -> Plan:
        trackers, rules, problem = self._repertoire.trackers, self._body.rules, request.problem
        hopeless = self._is_hopeless(problem)
        text = self._texts.changing(
            "plan_request",
            self._body,
            request.title,
            title=request.title,
            condition=for_a_prompt(problem.goal).to_json(),
            materials=_materials(problem),
            no_way=problem.route().reason if hopeless else "",
            setbacks=[one_line(setback, 300) for setback in request.setbacks],
            draft="; ".join(f"{n}. {task.tracker.describe()}" for n, task in enumerate(last.tasks, start=1)),
            defects=[one_line(fault, 300) for fault in faults],
        )

        def read(reply: dict[str, Any]) -> Plan:
            return with_the_goals_buildings(read_plan(reply, trackers, rules), problem.goal)

        return self._within(request.allowance, hopeless, "plan", self._texts.planning, text, read, 1)

    def _within(
        self,
        allowance: RequestAllowance,
        hopeless: bool,
        name: str,
        fixed: list[PromptPart],
        changing: str,
        read: Callable[[dict[str, Any]], T],
        attempts: int,
    ) -> T:
        if (left := allowance.left(hopeless)) <= 0:
            raise OutOfRequests
        replies = self._actor.meter.replies
        before = sum(replies.get(name, {}).values())
        try:
            return self.ask(name, fixed, changing, read, attempts, left)
        finally:
            allowance.spend(sum(replies.get(name, {}).values()) - before, hopeless)

    def ask(
        self,
        name: str,
        fixed: list[PromptPart],
        changing: str,
        read: Callable[[dict[str, Any]], T],
        attempts: int = 3,
        most: int | None = None,
    ) -> T:
        published, sent = self._repertoire.published[name], self._repertoire.sent[name]
        question = Question(name, prompts.joined(fixed), changing, published, rejecting(read), sent, most)
        return think(self._actor if name == "action" else self._planner, question, self._body, attempts)


def _materials(problem: PlanningProblem) -> str:
    """What the goal uses up, such as a building's blocks, and what must be gathered for that."""
    if not (spent := problem.goal.demand(problem.facts).spend):
        return ""
    gathered = ", ".join(f"{step.count} {step.item}" for step in problem.route().steps if step.source)
    return ", ".join(f"{count} {item}" for item, count in spent.items()) + f". To gather: {gathered}" * bool(gathered)


def _rules_know_the_way(request: PlanRequest) -> bool:
    problem = request.problem
    if any(isinstance(part, Confirmed) for part in problem.goal.parts()):
        return False
    return problem.route().possible
