"""The station or tools whose lack holds a route up."""

from collections.abc import Collection

from minebrain.rules.knowledge import ITEMS, OVERWORLD, STATIONS
from minebrain.solver.bill import USES_TO_GET_STONE, Bill, Job
from minebrain.solver.schedule import next_dig, stone_for_pickaxes
from minebrain.solver.slots import slots_for
from minebrain.solver.walker import STICKS_IN_A_PICKAXE, STONE_PICKAXE, Walker

_STONE_IN_A_PICKAXE = 3
# Past this much rock, iron pickaxes win back the time that their iron takes.
_ROCK_WORTH_IRON = 1000
_MANY_TOOLS = 36
_CROWDED = 24  # slots
_PICKAXES_CARRIED = 4  # of stone; a dig that takes more makes them as it goes


def provide(bill: Bill, lack: dict[str, int], wanted: Collection[str]) -> None:
    """Add it to the bill. Of a great many stone pickaxes, that is one, and a table and sticks for the others."""
    have = bill.situation.have
    made = sum(job.count for job in bill.jobs.values() if job.way.item == STONE_PICKAXE)
    more = lack.get(STONE_PICKAXE, 0)
    carried = _PICKAXES_CARRIED if slots_for(bill.catalogue.rules, have) < _CROWDED else 1
    if not more or STONE_PICKAXE in wanted or (not bill.renewals and made + more <= carried):
        bill.equip(lack)
        return
    first = int(not (made or have.get(STONE_PICKAXE)))
    table = STATIONS.crafting
    has_table = have.get(table) or table in bill.situation.portable or any(way.item == table for way in bill.jobs)
    bill.equip({item: n for item, n in {**lack, STONE_PICKAXE: first, table: int(not has_table)}.items() if n})
    bill.renewals += more - first
    bill.supply([(bill.catalogue.slot((ITEMS.handle,)), (more - first) * STICKS_IN_A_PICKAXE)])


def lacking(bill: Bill, walker: Walker, left: list[Job]) -> dict[str, int]:
    """What to add to the bill, given the jobs that a walk left undone."""
    to_come = {job.way.item for job in left}
    stations = [station for job in left if (station := job.way.station) and not walker.has_station(job)]
    short = [job for job in left if any(walker.uses_short(job))]
    lack = {station: 1 for station in stations if station not in to_come}
    if toolless := [job for job in short if not _has_tool_held_or_planned(bill, walker, job, to_come)]:
        # The best tool is planned first, because it may make the lesser ones needless.
        return lack | dict([_tools_for(bill, walker, max(toolless, key=lambda job: job.way.tier))])
    if lack or not short:
        return lack or dict.fromkeys(stations, 1)
    job = next_dig(walker, left) or min(short, key=lambda job: (not job.way.seam, job.way.tier))
    if start := stone_for_pickaxes(walker, job, left):
        return dict([_stored(bill, job, 0) or _enough(bill, ITEMS.pickaxes[0], walker.uses_short(start)[1])])
    return dict([_tools_for(bill, walker, job)])


def _has_tool_held_or_planned(bill: Bill, walker: Walker, job: Job, to_come: set[str]) -> bool:
    return any(
        tier >= job.way.tier and (tool in walker.have or tool in to_come) for tool, tier in _tools(bill, job).items()
    )


def _tools_for(bill: Bill, walker: Walker, job: Job) -> tuple[str, int]:
    way = job.way
    for_blocks, for_all = walker.uses_short(job)
    tier, uses = (way.tier, for_blocks) if for_blocks and way.tier else (0, for_all)
    if stored := _stored(bill, job, tier):
        return stored
    if way.seam and not tier:
        return _pickaxes_for_rock(bill, walker, job, uses)
    return _enough(bill, ITEMS.pickaxes[tier] if way.seam else _cheapest(bill, job), uses)


def _tools(bill: Bill, job: Job) -> dict[str, int]:
    return bill.catalogue.tools(job.way.tool) if job.way.tool else {}


def _cheapest(bill: Bill, job: Job) -> str:
    tools = _tools(bill, job)
    return next((tool for tool, tier in tools.items() if tier >= job.way.tier), next(iter(tools)))


def _stored(bill: Bill, job: Job, tier: int) -> tuple[str, int] | None:
    """A tool that is still in a chest and will do."""
    for tool, own in _tools(bill, job).items():
        if own >= tier and bill.situation.stored.get(tool) and tool in bill.spare:
            return tool, 1
    return None


def _enough(bill: Bill, tool: str, uses: int) -> tuple[str, int]:
    count = -(-max(1, uses) // bill.catalogue.rules.items[tool].durability)
    # Making very many tools wears out more of them. Allowing for that at once saves walks.
    return tool, count + (count // 8 if count > _MANY_TOOLS else 0)


def _pickaxes_for_rock(bill: Bill, walker: Walker, job: Job, uses: int) -> tuple[str, int]:
    wooden, stone, iron, _ = ITEMS.pickaxes
    rules, way = bill.catalogue.rules, job.way
    if way.tier >= ITEMS.pickaxes.index(iron) and walker.rock_before(job) > _ROCK_WORTH_IRON:
        return _enough(bill, iron, uses)
    # Stone that is spoken for will do if the route digs more of the same kind anyway.
    at_hand = max(
        rules.count(bill.spare, "#stone_tool_materials"), bill.situation.have.get(ITEMS.materials[OVERWORLD.rock], 0)
    )
    has_stone = at_hand >= _STONE_IN_A_PICKAXE
    if has_stone or walker.uses_for(way, 0) >= USES_TO_GET_STONE or _can_spare_uses_earlier(walker):
        return _enough(bill, stone, uses)
    return wooden, 1


def _can_spare_uses_earlier(walker: Walker) -> bool:
    """Whether the walk has dug already, so that stone for a pickaxe could have been got then."""
    return any(step.tool and step.tool.endswith("_pickaxe") for step in walker.steps)
