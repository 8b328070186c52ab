"""What to burn."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from minebrain.rules import Rules
from minebrain.solver.bill import Bill, Job
from minebrain.solver.prices import CLOSED
from minebrain.solver.terrain import UNDERGROUND_Y

# Up to this many ticks, 32 items, a little more wood is quicker than a trip for coal.
_SMALL_BATCH = 6400


def choose_fuel(rules: Rules, have: Mapping[str, int], ticks: int, keep: Collection[str] = ()) -> dict[str, int] | None:
    """Fuel for that many ticks out of an inventory, or None. `keep` names items or "#tags" that must not burn."""
    kept = {item for name in keep for item in rules.members(name)}
    fuel, unmet = _burn(rules, have, ticks, [item for item in _fuels(rules) if item not in kept])
    return None if unmet else fuel


def add_fuel(bill: Bill) -> None:
    """Give each smelting its fuel, out of what the route can spare or else by more work."""
    rules = bill.catalogue.rules
    for job in sorted((job for job in bill.jobs.values() if job.way.kind == "smelt"), key=lambda job: job.way.item):
        job.fuel = _fuel_for(bill, job, rules.smeltings[job.way.item][0].ticks * job.count)


def _fuel_for(bill: Bill, job: Job, ticks: int) -> dict[str, int]:
    rules, slot = bill.catalogue.rules, bill.catalogue.slot
    planks, logs = slot(_burning(rules, "#planks")), slot(_burning(rules, "#logs"))
    sawing = any(way.item in planks.members for way in bill.jobs)
    spare = {item: count for item, count in bill.spare.items() if item != job.way.item}
    # A log lasts four times as long as planks, so it is burnt whole only when that saves a step.
    fuel, unmet = _burn(rules, spare, ticks, [*_burning(rules, "#coals"), *planks.options])
    if unmet and not sawing and not (whole := _burn(rules, spare, ticks, _fuels(rules)))[1]:
        fuel, unmet = whole
    wanted = [(slot((item,)), count) for item, count in fuel.items()]
    if unmet and _is_time_for_coal(bill, unmet):
        wanted = [(slot(("coal",)), _pieces(rules, "coal", ticks))]
    elif unmet:
        count = _pieces(rules, planks.options[0], unmet)
        wanted.append((logs if count == 1 and not sawing else planks, count))
    return bill.supply(wanted)


def _is_time_for_coal(bill: Bill, ticks: int) -> bool:
    rules = bill.catalogue.rules
    logs = bill.catalogue.slot(_burning(rules, "#logs"))
    if rules.count(bill.spare, "#logs_that_burn") * 4 * rules.items["oak_planks"].fuel_ticks >= ticks:
        return False
    if bill.prices.of_item("coal").cost >= CLOSED or bill.prices.of_slot(logs).cost >= CLOSED:
        return bill.prices.of_item("coal").cost < CLOSED
    gathered = {way.item for way in bill.jobs if way.source}
    far_from_wood = bill.situation.y < UNDERGROUND_Y and logs.members.isdisjoint(gathered)
    return ticks > _SMALL_BATCH or "coal" in gathered or far_from_wood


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


@lru_cache(maxsize=8)
def _fuels(rules: Rules) -> tuple[str, ...]:
    """What the bot is willing to burn, the first choice first."""
    names = ("#coals", "#planks", "#logs", "coal_block", "dried_kelp_block", "#wooden_slabs", "bamboo")
    return tuple(item for name in names for item in _burning(rules, name))


@lru_cache(maxsize=64)
def _burning(rules: Rules, name: str) -> tuple[str, ...]:
    return tuple(
        sorted((item for item in rules.members(name) if rules.items[item].fuel_ticks), key=lambda item: item != "coal")
    )
