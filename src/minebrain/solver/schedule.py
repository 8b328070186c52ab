"""The order of the work: the surface before the mine, shallow before deep, and tools as soon as they can be made."""

from collections.abc import Iterable

from minebrain.solver.bill import Job
from minebrain.solver.terrain import UNDERGROUND_Y
from minebrain.solver.walker import Walker
from minebrain.solver.ways import FURNACE, TABLE

STONE_PICKAXE = "stone_pickaxe"

# Endings of the names that are crafted first, so that nothing else uses up what the tools are made of.
_FIRST_MADE = ("_planks", TABLE, "stick", "_pickaxe", FURNACE)


def walk(walker: Walker, jobs: Iterable[Job]) -> list[Job]:
    """Do the jobs in the best order, and return those that could not be done."""
    left = sorted(jobs, key=_rank)
    while job := _next(walker, left):
        walker.do(job)
        whole = next(other for other in left if other.way is job.way)
        left = [other for other in left if other is not whole]
        if job is not whole:
            left = sorted([*left, Job(job.way, whole.batches - job.batches)], key=_rank)
    return left


def next_dig(walker: Walker, left: list[Job]) -> Job | None:
    """The shallowest dig for which the right pickaxe is held."""
    return next((job for job in left if job.way.seam and walker.tools_for(job.way, job.way.tier)), None)


def stone_for_pickaxes(walker: Walker, dig: Job, left: list[Job]) -> Job | None:
    """The part of a dig that goes into stone pickaxes, which can then do the rest of it."""
    item = dig.way.item
    short = sum(job.uses.get(item, 0) for job in left if job.way.item == STONE_PICKAXE) - walker.have.get(item, 0)
    return Job(dig.way, min(short, dig.batches)) if short > 0 else None


def _next(walker: Walker, left: list[Job]) -> Job | None:
    def first(jobs: Iterable[Job]) -> Job | None:
        return next(filter(walker.can_do, jobs), None)

    def outdoors() -> Job | None:
        return first(job for job in left if job.way.kind == "take" or (job.way.source and not job.way.seam))

    def indoors() -> Job | None:
        return first(job for job in left if job.way.kind in ("craft", "smelt") and not _uses_a_station_up(job))

    def below() -> Job | None:
        if not (dig := next_dig(walker, left)) or walker.can_do(dig):
            return dig
        part = stone_for_pickaxes(walker, dig, left)
        return part if part and walker.can_do(part) else None

    if walker.y < UNDERGROUND_Y:
        return indoors() or below() or outdoors() or first(filter(_uses_a_station_up, left))
    return outdoors() or indoors() or below() or first(filter(_uses_a_station_up, left))


def _uses_a_station_up(job: Job) -> bool:
    return TABLE in job.uses or FURNACE in job.uses


def _rank(job: Job) -> tuple[object, ...]:
    """An order that does not depend on the situation, so that the rest of a route stays as it was."""
    way = job.way
    made = next((rank for rank, ending in enumerate(_FIRST_MADE) if way.item.endswith(ending)), len(_FIRST_MADE))
    inputs = [slot.options[0] for slot, _ in way.inputs]
    depth = -way.seam.high if way.seam else 0
    return (
        way.kind != "take",
        depth,
        made,
        not way.item.endswith("_log"),
        way.kind != "mine",
        way.item,
        way.kind,
        inputs,
    )
