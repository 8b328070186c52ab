"""The station or tools whose lack holds a route up."""

from minebrain.solver.bill import USES_TO_GET_STONE, Bill, Job
from minebrain.solver.schedule import STONE_PICKAXE, next_dig, stone_for_pickaxes
from minebrain.solver.walker import Walker

_PICKAXE_BY_TIER = ("wooden_pickaxe", STONE_PICKAXE, "iron_pickaxe", "diamond_pickaxe")
_STONE_IN_A_PICKAXE = 3
# Past this much rock, stone pickaxes would fill the inventory.
_ROCK_WORTH_IRON = 1000
_MANY_TOOLS = 36


def lacking(bill: Bill, walker: Walker, left: list[Job]) -> tuple[str, int] | None:
    """What to add to the bill, and how many, given the jobs that a walk left undone."""
    to_come = {job.way.item for job in left}
    stations = [station for job in left if (station := job.way.station) and not walker.has_station(job)]
    if unplanned := [station for station in stations if station not in to_come]:
        return unplanned[0], 1
    if job := _most_pressing(bill, walker, left):
        if start := stone_for_pickaxes(walker, job, left):
            return _stored(bill, job, 0) or _enough(bill, _PICKAXE_BY_TIER[0], walker.uses_short(start)[1])
        return _tools_for(bill, walker, job)
    return (stations[0], 1) if stations else None


def _most_pressing(bill: Bill, walker: Walker, left: list[Job]) -> Job | None:
    """The best tool is planned first, because it may make the lesser ones needless."""

    def has_tool_to_come(job: Job) -> bool:
        return any(_tools(bill, job).get(other.way.item, -1) >= job.way.tier for other in left)

    short = [job for job in left if any(walker.uses_short(job))]
    toolless = [job for job in short if not walker.tools_for(job.way, job.way.tier)]
    if unplanned := [job for job in toolless if not has_tool_to_come(job)]:
        return max(unplanned, key=lambda job: job.way.tier)
    return next_dig(walker, left) or min(short, key=lambda job: (not job.way.seam, job.way.tier), default=None)


def _tools_for(bill: Bill, walker: Walker, job: Job) -> tuple[str, int]:
    way = job.way
    for_blocks, for_all = walker.uses_short(job)
    tier, uses = (way.tier, for_blocks) if for_blocks and way.tier else (0, for_all)
    if stored := _stored(bill, job, tier):
        return stored
    if way.seam and not tier:
        return _pickaxes_for_rock(bill, walker, job, uses)
    return _enough(bill, _PICKAXE_BY_TIER[tier] if way.seam else next(iter(_tools(bill, job))), uses)


def _tools(bill: Bill, job: Job) -> dict[str, int]:
    return bill.catalogue.tools(job.way.tool) if job.way.tool else {}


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
    wooden, stone, iron, _ = _PICKAXE_BY_TIER
    rules, way = bill.catalogue.rules, job.way
    if way.tier >= _PICKAXE_BY_TIER.index(iron) and walker.rock_before(job) > _ROCK_WORTH_IRON:
        return _enough(bill, iron, uses)
    has_stone = rules.count(bill.situation.have, "#stone_tool_materials") >= _STONE_IN_A_PICKAXE
    if has_stone or walker.uses_for(way, 0) >= USES_TO_GET_STONE or _can_spare_uses_earlier(walker):
        return _enough(bill, stone, uses)
    return wooden, 1


def _can_spare_uses_earlier(walker: Walker) -> bool:
    """Whether the walk has dug already, so that stone for a pickaxe could have been got then."""
    return any(step.tool and step.tool.endswith("_pickaxe") for step in walker.steps)
