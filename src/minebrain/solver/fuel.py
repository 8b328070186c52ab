"""What to burn."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from minebrain.rules import Options, Rules
from minebrain.rules.knowledge import ITEMS
from minebrain.solver.bill import Bill
from minebrain.solver.route import SHARED_FURNACE
from minebrain.solver.terrain import UNDERGROUND_Y

# Up to this many ticks, 32 items, a little more wood is quicker than a trip for coal.
_SMALL_BATCH = 6400
_PLANKS_IN_A_LOG = 4

_Orders = list[tuple[Options, int]]


def choose_fuel(rules: Rules, have: Mapping[str, int], ticks: int, keep: Collection[str] = ()) -> dict[str, int] | None:
    """Fuel for that many ticks out of an inventory, or None. `keep` names items or "#tags" that must not burn."""
    kept = {item for name in keep for item in rules.members(name)}
    fuel, unmet = _burn(rules, have, ticks, [item for item in _fuels(rules) if item not in kept])
    return None if unmet else fuel


def add_fuel(bill: Bill) -> None:
    """Give each job that burns fuel its share, out of what the route can spare or else by more work."""
    jobs = sorted((job for job in bill.jobs.values() if job.way.fuel_ticks), key=lambda job: job.way.item)
    if not jobs:
        return
    batches = [(job, job.way.fuel_ticks * job.batches) for job in jobs]
    order = _policy(bill, [ticks for _, ticks in batches])
    for job, ticks in batches:
        job.fuel = bill.supply((bill.catalogue.slot(options), count) for options, count in order(bill, ticks))


def _policy(bill: Bill, batches: list[int]) -> Callable[[Bill, int], _Orders]:
    """A log burns four times as long once it is planks, so logs are burnt whole only where that saves a step."""
    rules, slot = bill.catalogue.rules, bill.catalogue.slot
    logs = slot(_burning(rules, "#logs"))
    if not _is_sawing(bill) and not _unmet(rules, bill.spare, batches):
        return _as_it_is
    sawn = {item: count for item, count in bill.spare.items() if item not in logs.members}
    sawn[ITEMS.plain_planks] = sawn.get(ITEMS.plain_planks, 0) + _PLANKS_IN_A_LOG * sum(
        bill.spare.get(log, 0) for log in logs.options
    )
    if not (unmet := _unmet(rules, sawn, batches)):
        return _wood
    if SHARED_FURNACE in bill.situation.near:
        return _coal
    gathered = {way.item for way in bill.jobs if way.source}
    far_from_wood = bill.situation.y < UNDERGROUND_Y and logs.members.isdisjoint(gathered)
    prefers_coal = (
        unmet > _SMALL_BATCH or ITEMS.mined_fuel in gathered or far_from_wood or not bill.prices.is_open(logs)
    )
    return _coal if prefers_coal and bill.prices.is_open(slot((ITEMS.mined_fuel,))) else _wood


def _as_it_is(bill: Bill, ticks: int) -> _Orders:
    return _exactly(_burn(bill.catalogue.rules, bill.spare, ticks, _fuels(bill.catalogue.rules))[0])


def _coal(bill: Bill, ticks: int) -> _Orders:
    rules = bill.catalogue.rules
    fuel, unmet = _burn(rules, bill.spare, ticks, _burning(rules, "#coals"))
    return [*_exactly(fuel), ((ITEMS.mined_fuel,), _pieces(rules, ITEMS.mined_fuel, unmet))]


def _wood(bill: Bill, ticks: int) -> _Orders:
    rules = bill.catalogue.rules
    fuel, unmet = _burn(rules, bill.spare, ticks, _burning(rules, "#coals", "#planks"))
    count = _pieces(rules, ITEMS.plain_planks, unmet)
    one_log = count == 1 and not _is_sawing(bill) and sum(way.fuel_ticks > 0 for way in bill.jobs) == 1
    return [*_exactly(fuel), (_burning(rules, "#logs" if one_log else "#planks"), count)]


def _is_sawing(bill: Bill) -> bool:
    return any(way.item.endswith("_planks") for way in bill.jobs)


def _exactly(fuel: Mapping[str, int]) -> _Orders:
    return [((item,), count) for item, count in fuel.items()]


def _unmet(rules: Rules, stock: Mapping[str, int], batches: list[int]) -> int:
    """The ticks that the stock cannot cover, when each batch starts a fire of its own."""
    left, unmet = dict(stock), 0
    fuels = [item for item in _fuels(rules) if item in left]
    for ticks in batches:
        fuel, short = _burn(rules, left, ticks, fuels)
        left |= {item: left[item] - count for item, count in fuel.items()}
        unmet += short
    return unmet


def _burn(rules: Rules, have: Mapping[str, int], ticks: int, fuels: Collection[str]) -> tuple[dict[str, int], int]:
    """The fuel that is taken, and the ticks that it leaves unmet."""
    fuel = {}
    for item in fuels:
        if ticks > 0 and have.get(item, 0) > 0:
            fuel[item] = min(have[item], _pieces(rules, item, ticks))
            ticks -= fuel[item] * rules.items[item].fuel_ticks
    return fuel, max(0, ticks)


def _pieces(rules: Rules, item: str, ticks: int) -> int:
    return -(-ticks // rules.items[item].fuel_ticks)


def _fuels(rules: Rules) -> tuple[str, ...]:
    """What the bot is willing to burn, the first choice first."""
    return _burning(rules, *ITEMS.fuels)


@lru_cache(maxsize=64)
def _burning(rules: Rules, *names: str) -> tuple[str, ...]:
    items = [item for name in names for item in rules.members(name) if rules.items[item].fuel_ticks]
    return tuple(sorted(items, key=lambda item: item != ITEMS.mined_fuel))
