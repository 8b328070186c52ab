"""A model that works on one assignment: it chooses each action, and the solver lays out the steps."""

from collections.abc import Sequence

from minebrain.bot.model_brain import ModelBrain
from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanRequest
from minebrain.planning.plan import Plan, Task


class MemberBrain(ModelBrain):
    def read_goal(self, goal: Goal, outcomes: Sequence[str]) -> None:
        self._solver.read_goal(goal, outcomes)

    def plan(self, request: PlanRequest) -> Plan:
        if self._repertoire.has_own_actions and not request.problem.route().possible:
            return Plan(request.title, (Task(request.title, request.problem.goal),), by="solver")
        return self._solver.plan(request)
