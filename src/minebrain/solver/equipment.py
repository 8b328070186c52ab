"""The station or tools whose lack holds a route up."""

from minebrain.solver.bill import Bill, Job
from minebrain.solver.schedule import STONE_PICKAXE, next_dig, stone_for_pickaxes
from minebrain.solver.walker import Walker

_PICKAXE_BY_TIER = ("wooden_pickaxe", STONE_PICKAXE, "iron_pickaxe", "diamond_pickaxe")
_STONE_IN_A_PICKAXE = 3
_USES_TO_GET_STONE = 10
# Past this much rock, stone pickaxes would fill the inventory.
_ROCK_WORTH_IRON = 1000


def lacking(bill: Bill, walker: Walker, left: list[Job]) -> tuple[str, int] | None:
    """What to add to the bill, and how many, given the jobs that a walk left undone."""
    to_come = {job.way.item for job in left}
    stations = [station for job in left if (station := job.way.station) and not walker.has_station(job)]
    if unplanned := [station for station in stations if station not in to_come]:
        return unplanned[0], 1
    if job := _most_pressing(bill, walker, left):
        return _tools_for(bill, walker, stone_for_pickaxes(walker, job, left) or job)
    return (stations[0], 1) if stations else None


def _most_pressing(bill: Bill, walker: Walker, left: list[Job]) -> Job | None:
    """The best tool is planned first, because it may make the lesser ones needless."""

    def has_tool_to_come(job: Job) -> bool:
        tools = bill.catalogue.tools(job.way.tool) if job.way.tool else {}
        return any(tools.get(other.way.item, -1) >= job.way.tier for other in left)

    short = [job for job in left if any(walker.uses_short(job))]
    toolless = [job for job in short if not walker.tools_for(job.way, job.way.tier)]
    if unplanned := [job for job in toolless if not has_tool_to_come(job)]:
        return max(unplanned, key=lambda job: job.way.tier)
    return next_dig(walker, left) or min(short, key=lambda job: (not job.way.seam, job.way.tier), default=None)


def _tools_for(bill: Bill, walker: Walker, job: Job) -> tuple[str, int]:
    way, rules = job.way, bill.catalogue.rules
    for_blocks, for_all = walker.uses_short(job)
    tier, uses = (way.tier, for_blocks) if for_blocks and way.tier else (0, for_all)
    tools = bill.catalogue.tools(way.tool) if way.tool else {}
    stored = [
        tool for tool, own in tools.items() if own >= tier and bill.situation.stored.get(tool) and tool in bill.spare
    ]
    if stored:
        return stored[0], 1
    if not way.seam:
        tool = next(iter(tools))
    else:
        tool = _PICKAXE_BY_TIER[tier] if tier else _pickaxe_for_rock(bill, walker, job, uses)
    count = -(-uses // rules.items[tool].durability)
    return tool, count + count // 8  # many tools are themselves work, which wears out more


def _pickaxe_for_rock(bill: Bill, walker: Walker, job: Job, uses: int) -> str:
    wooden, stone, iron, _ = _PICKAXE_BY_TIER
    rules, way = bill.catalogue.rules, job.way
    if way.tier >= _PICKAXE_BY_TIER.index(iron) and walker.rock_before(job) > _ROCK_WORTH_IRON:
        return iron
    planned = [other for other in bill.jobs.values() if other.way.item == stone]
    made = any(step.item == stone for step in walker.steps)
    if any(way.item in other.uses for other in planned) and not made:
        return wooden  # this is the stone for the first stone pickaxes
    held = max(rules.count(have, "#stone_tool_materials") for have in (walker.have, bill.situation.have))
    can_get_stone = held >= _STONE_IN_A_PICKAXE or walker.uses_for(way, 0) >= _USES_TO_GET_STONE
    return stone if can_get_stone or way.tier or uses > rules.items[wooden].durability else wooden
