"""What a brain does, and the offline one: the solver standing in for a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from minebrain.actions.base import Action
from minebrain.body import Body
from minebrain.bot.repertoire import Repertoire
from minebrain.errors import BadInput
from minebrain.llm.validation import check
from minebrain.planning.focus import Focus
from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanManager, PlanRequest
from minebrain.planning.plan import Blocked, Plan
from minebrain.planning.routes import next_action, solver_plan
from minebrain.rules import Rules


@dataclass(frozen=True, slots=True)
class Decision:
    action: Action
    by: str
    thinking: str = ""

    @classmethod
    def validated(cls, reply: dict[str, Any], by: str, repertoire: Repertoire, rules: Rules) -> "Decision":
        """The only way to an action, whoever chose it. Raises Rejected or BadInput."""
        check(repertoire.published["action"], reply)
        return cls(repertoire.actions.read(reply["action"], rules), by, reply.get("thinking", ""))

    def to_json(self) -> dict[str, Any]:
        return {"action_type": self.action.action_type, **self.action.model_dump(mode="json", exclude_none=True)}


@dataclass(frozen=True, slots=True)
class Turn:
    manager: PlanManager
    focus: Focus
    results: Sequence[str]  # of the last actions and reflexes, the newest last
    after_failure: bool


class Brain(Protocol):
    def read_goal(self, goal: Goal, outcomes: Sequence[str]) -> None:
        """Give the goal the condition that code could not. Raises Blocked, or Asked with a question for its owner."""

    def plan(self, request: PlanRequest) -> Plan: ...

    def decide(self, turn: Turn) -> Decision:
        """May raise NoUsableReply, which counts as a failed action."""


class OfflineBrain:
    def __init__(self, body: Body, repertoire: Repertoire) -> None:
        self._body = body
        self._repertoire = repertoire

    def read_goal(self, goal: Goal, outcomes: Sequence[str]) -> None:
        raise Blocked("the offline brain cannot read this goal; name a model")

    def plan(self, request: PlanRequest) -> Plan:
        return solver_plan(request.title, request.problem.goal, request.problem.facts, request.problem.situation)

    def decide(self, turn: Turn) -> Decision:
        if decision := self.obvious(turn.focus):
            return decision
        task = turn.focus.entry.task
        if barred := next_action(task.tracker, turn.focus.facts, turn.focus.route):
            raise Blocked(f"I am not allowed to {barred['action_type'].replace('_', ' ')}. Ask another bot")
        raise Blocked(turn.focus.route.reason or f'the offline brain knows no action for "{task.title}"; name a model')

    def obvious(self, focus: Focus) -> Decision | None:
        action = next_action(focus.entry.task.tracker, focus.facts, focus.route)
        return self.taking(action) if action and action["action_type"] in self._repertoire.actions.classes else None

    def taking(self, action: dict[str, Any]) -> Decision:
        if action["action_type"] not in self._repertoire.actions.classes:
            raise BadInput(f"I am not allowed to {action['action_type'].replace('_', ' ')}. Ask another bot.")
        return Decision.validated({"action": action}, "solver", self._repertoire, self._body.rules)
