"""A manager on the lawn, with plans given by the test."""

from minebrain.planning.manager import PlanManager
from minebrain.planning.replies import read_plan
from minebrain.planning.trackers import tracker_registry
from tests.body.scene import Scene
from tests.play import plan_of

TRACKERS = tracker_registry()


class Following(Scene):
    def __init__(self, goal, *plans, inventory=None):
        super().__init__(inventory)
        self.plans = [read_plan(plan_of(*tasks), TRACKERS, self.body.rules) for tasks in plans]
        self.requests = []
        self.manager = PlanManager("The goal", TRACKERS.read(goal, self.body.rules), self.body, self._plan)

    def _plan(self, request):
        self.requests.append(request)
        return self.plans[min(len(self.requests), len(self.plans)) - 1]

    def advance(self):
        """Each task's status afterwards."""
        self.manager.advance()
        return [entry.status.value for entry in self.manager.progress.entries] if self.manager.progress else []

    @property
    def progress(self):
        return self.manager.focus.reading.detail
