"""What to burn."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache

from minebrain.rules import Options, Rules
from minebrain.solver.bill import Bill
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
    """Give each smelting its fuel, out of what the route can spare or else by more work."""
    rules = bill.catalogue.rules
    jobs = sorted((job for job in bill.jobs.values() if job.way.kind == "smelt"), key=lambda job: job.way.item)
    batches = [(job, rules.smeltings[job.way.item][0].ticks * job.count) for job in jobs]
    order = _coal if jobs and _is_time_for_coal(bill, [ticks for _, ticks in batches]) else _wood
    for job, ticks in batches:
        job.fuel = bill.supply((bill.catalogue.slot(options), count) for options, count in order(bill, ticks))


def _coal(bill: Bill, ticks: int) -> _Orders:
    rules = bill.catalogue.rules
    fuel, unmet = _burn(rules, bill.spare, ticks, _burning(rules, "#coals"))
    return [*_exactly(fuel), (("coal",), _pieces(rules, "coal", unmet))]


def _wood(bill: Bill, ticks: int) -> _Orders:
    """A log burns four times as long once it is planks, so it is burnt whole only where that saves a step."""
    rules = bill.catalogue.rules
    planks = _burning(rules, "#planks")
    sawing = any(way.item in planks for way in bill.jobs)
    fuel, unmet = _burn(rules, bill.spare, ticks, _fuels(rules))
    if not sawing and not unmet:
        return _exactly(fuel)
    fuel, unmet = _burn(rules, bill.spare, ticks, _burning(rules, "#coals", "#planks"))
    count = _pieces(rules, planks[0], unmet)
    return [*_exactly(fuel), (_burning(rules, "#logs") if count == 1 and not sawing else planks, count)]


def _exactly(fuel: Mapping[str, int]) -> _Orders:
    return [((item,), count) for item, count in fuel.items()]


def _is_time_for_coal(bill: Bill, batches: list[int]) -> bool:
    rules, slot = bill.catalogue.rules, bill.catalogue.slot
    logs = slot(_burning(rules, "#logs"))
    spare = Counter(bill.spare)
    spare["oak_planks"] += _PLANKS_IN_A_LOG * sum(spare.pop(log) for log in logs.members.intersection(spare))
    unmet = 0
    for ticks in batches:
        fuel, left = _burn(rules, spare, ticks, _fuels(rules))
        spare.subtract(fuel)
        unmet += left
    if not unmet:
        return False
    gathered = {way.item for way in bill.jobs if way.source}
    far_from_wood = bill.situation.y < UNDERGROUND_Y and logs.members.isdisjoint(gathered)
    prefers_coal = unmet > _SMALL_BATCH or "coal" in gathered or far_from_wood or not bill.prices.is_open(logs)
    return prefers_coal and bill.prices.is_open(slot(("coal",)))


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
    return _burning(rules, "#coals", "#planks", "#logs", "coal_block", "dried_kelp_block", "#wooden_slabs", "bamboo")


@lru_cache(maxsize=64)
def _burning(rules: Rules, *names: str) -> tuple[str, ...]:
    items = [item for name in names for item in rules.members(name) if rules.items[item].fuel_ticks]
    return tuple(sorted(items, key=lambda item: item != "coal"))
