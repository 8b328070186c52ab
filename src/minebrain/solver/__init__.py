"""From an inventory, the route to any set of items, by whatever ways it is given."""

from minebrain.solver.fuel import choose_fuel
from minebrain.solver.planner import find_route
from minebrain.solver.route import Route, Situation, Step
from minebrain.solver.ways import Needs, Way, WaySource

__all__ = ["Needs", "Route", "Situation", "Step", "Way", "WaySource", "choose_fuel", "find_route"]
