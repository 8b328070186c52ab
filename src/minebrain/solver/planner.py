"""From a situation to a route: bill the work, walk it on paper, add what the walk lacked, and walk it again."""

from collections.abc import Mapping
from dataclasses import replace

from minebrain.rules import Dimension, Rules
from minebrain.rules.knowledge import BLOCKS, STATIONS
from minebrain.solver.bill import Bill
from minebrain.solver.catalogue import Catalogue, catalogue_of
from minebrain.solver.enchanted import with_enchanted_tools
from minebrain.solver.equipment import lacking, provide
from minebrain.solver.expedition import Expedition
from minebrain.solver.fuel import add_fuel
from minebrain.solver.investing import furnaces_for, tools_that_pay
from minebrain.solver.route import Route, Situation, Step
from minebrain.solver.schedule import walk
from minebrain.solver.terrain import UNDERGROUND_Y
from minebrain.solver.walker import STONE_PICKAXE, Walker
from minebrain.solver.workshop import Need
from minebrain.text import listed

WEAR_MARGIN = 1.3
MAX_WALKS = 200
_MAX_REASONS = 3


def find_route(
    rules: Rules,
    wanted: Mapping[str, int],
    situation: Situation,
    *,
    invest: bool = False,
    ends_in: Dimension | None = None,
    armed: bool = False,
) -> Route:
    """`wanted` is what must be held at the end, by the game's names or "#tags". No item counts for two entries.

    The route gets only the equipment that it cannot do without, unless it may `invest` in what saves time. It
    `ends_in` a dimension if one is given, and is `armed` for a fight there if so told.
    """
    expedition = _expedition(rules, invest)

    def find(rules: Rules, items: Mapping[str, int], start: Situation) -> Route:
        """A tool is enchanted at home, before any trip that takes it."""
        return expedition.route(items, start, ends_in, armed) if items is wanted else expedition.route(items, start)

    return with_enchanted_tools(rules, wanted, situation, find)


def portal_kit(rules: Rules, situation: Situation, gaps: int, *, cast: bool | None = None) -> dict[str, int]:
    """What must be held to fill so many gaps in a frame, and light it."""
    return _expedition(rules, invest=False).portal(situation, gaps, cast=cast)


def _expedition(rules: Rules, invest: bool) -> Expedition:
    def solve(wanted: Mapping[str, int], situation: Situation) -> Route:
        return (_invested_route if invest else _plain_route)(rules, wanted, situation)

    def choose(options: tuple[str, ...], count: int, situation: Situation) -> Mapping[str, int]:
        catalogue = _catalogue(rules, situation)
        known = tuple(item for item in options if item in rules.items)
        return Bill(catalogue, situation).supply([(catalogue.slot(known), count)]) or {known[0]: count}

    return Expedition(rules, solve, choose)


def _invested_route(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> Route:
    route = _plain_route(rules, wanted, situation)
    if route.steps and not situation.crafting_only:
        return _quickened(rules, wanted, situation, route)
    return route


def _quickened(rules: Rules, wanted: Mapping[str, int], situation: Situation, plain: Route) -> Route:
    """Tools come first, in a route of their own, since an axe is made of the logs that it is for."""
    tools, furnaces = tools_that_pay(rules, plain, situation), furnaces_for(rules, plain)
    if more := max(furnaces - (STATIONS.smelting in situation.stations), 0) * (furnaces > 1):
        wanted = {**wanted, STATIONS.smelting: max(wanted.get(STATIONS.smelting, 0), more)}
    elif not tools:
        return plain
    first = Route(after=situation)
    if tools:
        pickaxes = sum(step.count for step in plain.steps if step.item == STONE_PICKAXE)
        if pickaxes and any(rules.items[tool].durability >= rules.items[STONE_PICKAXE].durability for tool in tools):
            tools[STONE_PICKAXE] = situation.have.get(STONE_PICKAXE, 0) + min(pickaxes, 2)
        first = _plain_route(rules, tools, situation)
    rest = _plain_route(rules, wanted, first.after)
    route = replace(rest, steps=first.steps + rest.steps)
    # A search for trees may take longer than all that the equipment saves, or find none.
    sees_trees = any(name in BLOCKS.logs for name in situation.near)
    seeks_trees = _fells_trees(route) and not (sees_trees or _fells_trees(plain))
    return route if first.possible and rest.possible and not seeks_trees else plain


def _plain_route(rules: Rules, wanted: Mapping[str, int], situation: Situation) -> Route:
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
    stock += situation.stations
    return catalogue_of(rules, tuple(each.given(rules, stock, situation.near) for each in situation.mechanics))


def _fells_trees(route: Route) -> bool:
    return any(step.source in BLOCKS.logs for step in route.steps)


def _with_gathering(rules: Rules, wanted: Mapping[str, int], situation: Situation, margin: float) -> Route:
    catalogue = _catalogue(rules, situation)
    unfuelled = Bill(catalogue, situation)
    slots = [(catalogue.slot(rules.members(name)), count) for name, count in wanted.items()]
    kept = unfuelled.supply(slots)
    if any(map(unfuelled.prices.is_abroad, unfuelled.jobs)):
        unfuelled = Bill(catalogue, situation)
        unfuelled.crosses = True
        kept = unfuelled.supply(slots)
    for _ in range(MAX_WALKS):
        bill = unfuelled.copy()
        add_fuel(bill)
        if bill.missing:
            return _no_route(bill.missing, situation)
        if any(map(bill.prices.is_abroad, bill.jobs)):
            return Route(reason="it takes another dimension", after=situation, gathers=_gathering(bill))
        walker = Walker(catalogue, situation, margin, bill.renewals)
        if left := walk(walker, [*bill.takings(), *bill.jobs.values()]):
            lack = lacking(bill, walker, left)
        else:  # a tool that is wanted at the end may have worn out on the way
            lack = {item: short for item, count in kept.items() if (short := count - walker.have.get(item, 0)) > 0}
            if not lack:
                return Route(tuple(walker.steps), after=walker.situation())
        if not lack:
            break
        provide(unfuelled, lack, kept)
    return Route(reason="no order of work was found; ask for fewer things at once", after=situation)


def _gathering(bill: Bill) -> tuple[Step, ...]:
    """Each with the least tool that will do."""
    steps = []
    for way, job in bill.jobs.items():
        if way.dimension:
            tools = bill.catalogue.tools(way.tool) if way.tool else {}
            tool = next((tool for tool, tier in tools.items() if tier >= way.tier), None)
            where = way.dimension if bill.prices.is_abroad(way) else bill.situation.dimension
            steps.append(Step(way.mechanic.kind, way.item, job.count, job.uses, way.source, tool=tool, dimension=where))
    return tuple(steps)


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
