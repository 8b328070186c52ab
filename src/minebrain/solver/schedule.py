"""The order of the work: the surface before the mine, shallow before deep, and tools as soon as they can be made."""

from collections.abc import Iterable
from functools import lru_cache

from minebrain.rules.knowledge import BLOCKS, ITEMS, STATIONS
from minebrain.solver.bill import Job
from minebrain.solver.catalogue import KnownWay
from minebrain.solver.terrain import UNDERGROUND_Y
from minebrain.solver.walker import STONE_PICKAXE, Walker

_SURFACE_ORDER = ("fetch", "roam", "make", "dig", "use up a station")
_UNDERGROUND_ORDER = ("fetch", "make", "dig", "roam", "use up a station")


def walk(walker: Walker, jobs: Iterable[Job]) -> list[Job]:
    """Do the jobs in the best order, and return those that could not be done."""
    left = {job.way: job for job in sorted(jobs, key=lambda job: _rank(job.way))}
    stages = {way: _stage(job) for way, job in left.items()}
    while job := _next(walker, list(left.values()), stages):
        walker.do(job)
        if rest := left[job.way].batches - job.batches:
            left[job.way] = Job(job.way, rest)
        else:
            del left[job.way]
    return list(left.values())


def next_dig(walker: Walker, left: list[Job]) -> Job | None:
    """Of the digs for which the right pickaxe is held, the one for stone pickaxes, or else the shallowest."""
    digs = [job for job in left if job.way.seam and walker.tools_for(job.way, job.way.tier)]
    return min(digs, key=lambda dig: not stone_for_pickaxes(walker, dig, left), default=None)


def stone_for_pickaxes(walker: Walker, dig: Job, left: list[Job]) -> Job | None:
    """The part of a dig that goes into stone pickaxes, which can then do the rest of it."""
    item = dig.way.item
    short = sum(job.uses.get(item, 0) for job in left if job.way.item == STONE_PICKAXE) - walker.have.get(item, 0)
    return Job(dig.way, min(short, dig.batches)) if short > 0 else None


def _next(walker: Walker, left: list[Job], stages: dict[KnownWay, str]) -> Job | None:
    underground = walker.y < UNDERGROUND_Y
    if starters := {job.way.starter for job in left if job.way.starter}:
        left = [job for job in left if job.way.starter or starters.isdisjoint(job.uses)]
    for stage in _UNDERGROUND_ORDER if underground else _SURFACE_ORDER:
        if stage == "dig" and (dig := _dig_or_its_start(walker, left)):
            return dig
        for job in left if stage != "dig" else ():
            if stages[job.way] == stage and walker.can_do(job):
                return job
    return None


def _dig_or_its_start(walker: Walker, left: list[Job]) -> Job | None:
    if not (dig := next_dig(walker, left)) or walker.can_do(dig):
        return dig
    part = stone_for_pickaxes(walker, dig, left)
    return part if part and walker.can_do(part) else None


def _stage(job: Job) -> str:
    way = job.way
    if way.source:
        return "dig" if way.seam else "roam"
    if way.stored:
        return "fetch"
    return "make" if job.uses.keys().isdisjoint(STATIONS.workstations) else "use up a station"


@lru_cache(maxsize=4096)
def _rank(way: KnownWay) -> tuple[object, ...]:
    """An order that does not depend on the situation, so that the rest of a route stays as it was."""
    made = next((rank for rank, items in enumerate(ITEMS.made_first) if way.item in items), len(ITEMS.made_first))
    inputs = [slot.options[0] for slot, _ in way.inputs]
    depth = -way.seam.high if way.seam else 0
    return (
        depth,
        made,
        way.item not in BLOCKS.logs,
        not way.mechanic.goes_first,
        way.item,
        way.mechanic.kind,
        inputs,
    )
