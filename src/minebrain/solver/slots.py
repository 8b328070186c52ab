"""How many of the inventory's slots things take."""

from collections import Counter
from collections.abc import Mapping

from minebrain.rules import Rules
from minebrain.solver.route import Route


def slots_for(rules: Rules, items: Mapping[str, int]) -> int:
    """A "#tag" counts as the member that stacks best."""
    return sum(-(-count // _stack_size(rules, name)) for name, count in items.items() if count > 0)


def most_slots(rules: Rules, route: Route, have: Mapping[str, int]) -> int:
    """At the fullest moment of a route that begins with `have`. Tools that wear out on the way still count."""
    held = Counter(have)
    most = slots_for(rules, held)
    for step in route.steps:
        held.subtract(step.uses)
        held.subtract(step.fuel)
        held[step.item] += step.count
        most = max(most, slots_for(rules, held))
    return most


def _stack_size(rules: Rules, name: str) -> int:
    if name in rules.items:
        return rules.items[name].stack_size
    return max((rules.items[item].stack_size for item in rules.members(name)), default=1)
