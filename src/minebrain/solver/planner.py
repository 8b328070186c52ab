"""From a situation to a route: bill the work, walk it on paper, add what the walk lacked, and walk it again."""

from collections.abc import Mapping
from dataclasses import replace

from minebrain.errors import BadInput
from minebrain.rules import DEFAULT_VERSION, Rules, load_rules
from minebrain.rules.names import checked_count, read_item
from minebrain.solver.bill import Bill
from minebrain.solver.crafting import Need
from minebrain.solver.equipment import lacking
from minebrain.solver.fuel import add_fuel
from minebrain.solver.route import Route, Situation
from minebrain.solver.schedule import walk
from minebrain.solver.terrain import UNDERGROUND_Y
from minebrain.solver.walker import Walker
from minebrain.solver.ways import catalogue_of
from minebrain.text import listed

WEAR_MARGIN = 1.3
MAX_WALKS = 200
_MAX_REASONS = 3
_EMPTY_SLOT = "air"  # as the game lists it in an inventory


def solve(
    wanted: Mapping[str, int],
    have: Mapping[str, int] | None = None,
    *,
    crafting_only: bool = False,
    version: str = DEFAULT_VERSION,
) -> Route:
    """The route from the inventory `have` to one that holds `wanted`. Names are read as people write them.

    With `crafting_only` nothing is gathered, and a table and a lit furnace are at hand.
    """
    rules = load_rules(version)
    held = _read(rules, {name: count for name, count in (have or {}).items() if name != _EMPTY_SLOT})
    for name in held:
        if name.startswith("#"):
            raise BadInput(
                f"An inventory holds items, and {name} is a tag. Name one, such as {rules.members(name)[0]}."
            )
    return find_route(rules, _read(rules, wanted), Situation(have=held, crafting_only=crafting_only))


def find_route(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> Route:
    """`wanted` is what must be held at the end, by the game's names or "#tags". No item counts for two entries."""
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


def _fells_trees(route: Route) -> bool:
    return any(step.kind == "mine" and step.item.endswith("_log") for step in route.steps)


def _with_gathering(rules: Rules, wanted: Mapping[str, int], situation: Situation, margin: float) -> Route:
    catalogue = catalogue_of(rules)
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
    catalogue = catalogue_of(rules, scrapping=True)
    bill, walker = Bill(catalogue, situation), Walker(catalogue, situation)
    needs = [Need(catalogue.slot(rules.members(name)), count) for name, count in wanted.items()]
    if bill.supply_from_stock(needs, {}) and not walk(walker, [*bill.takings(), *bill.jobs.values()]):
        return Route(tuple(walker.steps), after=walker.situation())
    return Route(reason=_shortfall(rules, wanted, situation), after=situation)


def _shortfall(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> str:
    """What would have to be gathered."""
    catalogue = catalogue_of(rules)
    bill = Bill(catalogue, replace(situation, near={}))
    bill.supply((catalogue.slot(rules.members(name)), count) for name, count in wanted.items())
    short = [*(f"{job.count} {way.item}" for way, job in bill.jobs.items() if way.source), *bill.missing]
    return f"{listed(wanted)}: cannot be made from what is held" + (f"; it lacks {listed(short)}" if short else "")


def _no_route(missing: Mapping[str, str], situation: Situation) -> Route:
    reasons = [f"{item}: {why}" for item, why in missing.items()]
    return Route(reason="; ".join(reasons[:_MAX_REASONS]), after=situation)


def _read(rules: Rules, counts: Mapping[str, int]) -> dict[str, int]:
    read: dict[str, int] = {}
    for text, count in counts.items():
        name = read_item(rules, str(text))
        read[name] = read.get(name, 0) + checked_count(name, count, least=0)
    return read
