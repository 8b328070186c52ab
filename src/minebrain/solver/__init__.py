"""From an inventory, the route to any set of items."""

from minebrain.solver.fuel import choose_fuel
from minebrain.solver.planner import find_route, solve
from minebrain.solver.route import Route, Situation, Step, StepKind
from minebrain.solver.wording import describe

__all__ = ["Route", "Situation", "Step", "StepKind", "choose_fuel", "describe", "find_route", "solve"]
