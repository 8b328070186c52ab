"""From a situation to a route: bill the work, walk it on paper, add what the walk lacked, and walk it again."""

from collections.abc import Mapping
from dataclasses import replace

from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.solver.bill import Bill
from minebrain.solver.catalogue import Catalogue, catalogue_of
from minebrain.solver.equipment import lacking
from minebrain.solver.fuel import add_fuel
from minebrain.solver.route import Route, Situation
from minebrain.solver.schedule import walk
from minebrain.solver.terrain import UNDERGROUND_Y
from minebrain.solver.walker import Walker
from minebrain.solver.workshop import Need
from minebrain.text import listed

WEAR_MARGIN = 1.3
MAX_WALKS = 200
_MAX_REASONS = 3


def find_route(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> Route:
    """`wanted` is what must be held at the end, by the game's names or "#tags". No item counts for two entries."""
    assert situation.mechanics, "the situation must say what the bot can do"
    wanted = {name: count for name, count in sorted(wanted.items()) if count > 0}
    if unknown := {name: f"not an item in Minecraft {rules.version}" for name in wanted if not rules.members(name)}:
        return _no_route(unknown, situation)
    if situation.crafting_only:
        return _from_stock(rules, wanted, situation)
    route = _with_gathering(rules, wanted, situation, WEAR_MARGIN)
    if situation.y < UNDERGROUND_Y and _fells_trees(route):
        # The margin is there to save a climb for wood, so it is never the cause of one.
        bare = _with_gathering(rules, wanted, situation, 1)
        return bare if bare.possible and not _fells_trees(bare) else route
    return route


def _catalogue(rules: Rules, situation: Situation) -> Catalogue:
    stock = [item for items in (situation.have, situation.stored) for item, count in items.items() if count > 0]
    return catalogue_of(rules, tuple(each.given(rules, stock, situation.near) for each in situation.mechanics))


def _fells_trees(route: Route) -> bool:
    return any(step.source in BLOCKS.logs for step in route.steps)


def _with_gathering(rules: Rules, wanted: Mapping[str, int], situation: Situation, margin: float) -> Route:
    catalogue = _catalogue(rules, situation)
    unfuelled = Bill(catalogue, situation)
    kept = unfuelled.supply((catalogue.slot(rules.members(name)), count) for name, count in wanted.items())
    for _ in range(MAX_WALKS):
        bill = unfuelled.copy()
        add_fuel(bill)
        if bill.missing:
            return _no_route(bill.missing, situation)
        walker = Walker(catalogue, situation, margin)
        if left := walk(walker, [*bill.takings(), *bill.jobs.values()]):
            lack = lacking(bill, walker, left)
        else:  # a tool that is wanted at the end may have worn out on the way
            lack = {item: short for item, count in kept.items() if (short := count - walker.have.get(item, 0)) > 0}
            if not lack:
                return Route(tuple(walker.steps), after=walker.situation())
        if not lack:
            break
        unfuelled.equip(lack)
    return Route(reason="no order of work was found; ask for fewer things at once", after=situation)


def _from_stock(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> Route:
    catalogue = catalogue_of(rules, tuple(each for each in situation.mechanics if each.crafting_only), wasteful=True)
    bill, walker = Bill(catalogue, situation), Walker(catalogue, situation)
    needs = [Need(catalogue.slot(rules.members(name)), count) for name, count in wanted.items()]
    if bill.supply_from_stock(needs, {}) and not walk(walker, [*bill.takings(), *bill.jobs.values()]):
        return Route(tuple(walker.steps), after=walker.situation())
    return Route(reason=_shortfall(rules, wanted, situation), after=situation)


def _shortfall(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> str:
    """What would have to be gathered."""
    catalogue = _catalogue(rules, situation)
    bill = Bill(catalogue, replace(situation, near={}))
    bill.supply((catalogue.slot(rules.members(name)), count) for name, count in wanted.items())
    short = [*(f"{job.count} {way.item}" for way, job in bill.jobs.items() if way.source), *bill.missing]
    return f"{listed(wanted)}: cannot be made from what is held" + (f"; it lacks {listed(short)}" if short else "")


def _no_route(missing: Mapping[str, str], situation: Situation) -> Route:
    reasons = [f"{item}: {why}" for item, why in missing.items()]
    return Route(reason="; ".join(reasons[:_MAX_REASONS]), after=situation)
