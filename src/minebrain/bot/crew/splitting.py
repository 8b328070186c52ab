"""The solver's split: which materials a goal comes down to, and who gets how many of them soonest."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from minebrain.mechanics import action_for
from minebrain.planning.routes import route_for
from minebrain.planning.tracker import Demand
from minebrain.rules import Rules
from minebrain.solver import Route, Situation, Step
from minebrain.solver.timing import ticks_for

LOTS_EACH = 4  # the work is cut into about so many for each bot
MOST_LOTS = 24

Items = dict[str, int]  # by item or tag


@dataclass(frozen=True, slots=True)
class Candidate:
    """A bot, as the split sees it."""

    name: str
    situation: Situation
    spare: Mapping[str, int]  # what it holds that counts towards the goal
    actions: frozenset[str]
    delivery: float  # the ticks that it takes to bring anything to where it is wanted
    gathers: bool = True
    placing: float = 0  # ticks for each item of its share, where it builds with them

    def barred_from(self, route: Route) -> str | None:
        """An action that the route takes, and the bot may not."""
        needed = (action_for(step, self.situation.mechanics)["action_type"] for step in route.steps)
        return next((name for name in needed if name not in self.actions), None)

    def levels(self, rules: Rules, share: Mapping[str, int]) -> Items:
        """What it holds in all once it has its share."""
        unshared = Counter(self.situation.have) - Counter(self.spare)
        return {name: count + rules.count(unshared, name) for name, count in share.items()}

    def ticks(self, rules: Rules, share: Mapping[str, int]) -> float:
        if not share:
            return 0
        route = route_for(Demand(hold=self.levels(rules, share)), rules, self.situation, invest=True)
        goes_abroad = any(step.dimension != self.situation.dimension for step in route.steps)
        if goes_abroad or (route.steps and (not self.gathers or self.barred_from(route))):
            return math.inf
        return ticks_for(rules, route, self.situation) + self.delivery + self.placing * sum(share.values())


@dataclass(frozen=True, slots=True)
class Split:
    shares: dict[str, Items]  # by bot, what it holds already included
    ticks: float  # until the last is done


def pooled(lead: Candidate, others: Sequence[Candidate]) -> Situation:
    """The lead's, had it all that the others can spare."""
    have, uses = Counter(lead.situation.have), Counter(lead.situation.uses_left)
    for other in others:
        have.update(other.spare)
        uses.update({tool: left for tool, left in other.situation.uses_left.items() if tool in other.spare})
    return replace(lead.situation, have=dict(have), uses_left=dict(uses))


def materials_of(
    rules: Rules, wanted: Mapping[str, int], lead: Candidate, pool: Situation, own_work: Collection[str] = ()
) -> Items:
    """What the lead must hold to make the rest on the spot. Tools and stations are each bot's own affair."""
    route = route_for(Demand(hold=wanted), rules, pool)
    needed = Counter(wanted)

    def is_for_the_lead(step: Step) -> bool:
        if step.source or not step.uses or lead.barred_from(Route((step,))):
            return False
        at_hand = all(pool.have.get(item, 0) >= count for item, count in step.uses.items())
        return not step.fuel or at_hand or step.item in own_work

    for step in reversed(route.steps):
        name = next((name for name in needed if needed[name] > 0 and step.item in rules.members(name)), None)
        if name is None or (made := min(needed[name] - rules.count(pool.have, name), step.count)) <= 0:
            continue
        if is_for_the_lead(step):
            needed[name] -= made
            times = math.ceil(made * step.times / step.count)
            needed.update({item: math.ceil(count * times / step.times) for item, count in step.uses.items()})
        elif not (step.source or step.uses):  # it comes out of a chest
            needed[name] -= made
    return dict(+needed)


def used_from(rules: Rules, demand: Demand, wanted: Mapping[str, int], pool: Situation) -> Items:
    """The things of a pool that the way to a demand takes: ingredients, fuel, tools and stations."""
    route = route_for(replace(demand, hold=wanted, gain={}, spend={}), rules, pool)
    used, gear = Counter[str](), Counter(dict.fromkeys(demand.stations, 1))
    for step in route.steps:
        used += Counter(step.uses) + Counter(step.fuel)
        gear |= Counter(filter(None, (step.tool, step.station)))
    if demand.fuel_ticks:
        gear |= Counter(route_for(Demand(fuel_ticks=demand.fuel_ticks), rules, pool).after.have) - Counter(pool.have)
    return dict((used + gear) & Counter(pool.have))


def held_shares(rules: Rules, materials: Mapping[str, int], crew: Sequence[Candidate]) -> dict[str, Items]:
    """What each has of the materials already. The first of the crew comes first, and no item counts twice."""
    shares: dict[str, Items] = {bot.name: {} for bot in crew}
    left = Counter(materials)
    for bot in crew:
        spare = Counter(bot.spare)
        for name in sorted(materials, key=lambda name: len(rules.members(name))):
            for item in rules.members(name):
                if (count := min(spare[item], left[name])) > 0:
                    spare[item] -= count
                    left[name] -= count
                    shares[bot.name][name] = shares[bot.name].get(name, 0) + count
    return shares


def split(rules: Rules, materials: Mapping[str, int], crew: Sequence[Candidate]) -> Split:
    """The longest lots first, each to the bot that is then done soonest. What none can get is left out."""
    shares = held_shares(rules, materials, crew)
    lacking = Counter(materials) - sum(map(Counter, shares.values()), Counter[str]())
    ticks = {bot.name: bot.ticks(rules, shares[bot.name]) for bot in crew}
    for name, count in _lots(rules, lacking, crew, shares):
        offers = {bot.name: bot.ticks(rules, Counter(shares[bot.name]) + Counter({name: count})) for bot in crew}
        if offers[best := min(offers, key=offers.__getitem__)] < math.inf:
            shares[best][name] = shares[best].get(name, 0) + count
            ticks[best] = offers[best]
    return Split(shares, max(ticks.values()))


def _lots(
    rules: Rules, lacking: Mapping[str, int], crew: Sequence[Candidate], held: Mapping[str, Items]
) -> list[tuple[str, int]]:
    def alone(name: str) -> float:
        return min(bot.ticks(rules, {name: held[bot.name].get(name, 0) + lacking[name]}) for bot in crew)

    work = {name: ticks for name in lacking if (ticks := max(alone(name), 1)) < math.inf}
    size = sum(work.values()) / min(LOTS_EACH * len(crew), MOST_LOTS)
    lots: list[tuple[float, str, int]] = []
    for name, ticks in work.items():
        count = lacking[name]
        parts = min(max(round(ticks / size), 1), count)
        lots += [(ticks / parts, name, (count + part) // parts) for part in range(parts)]
    return [(name, count) for _, name, count in sorted(lots, reverse=True)]
