"""Sorting chests, so that each item lies in one of them, with others of its kind."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from minebrain.body import Body
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.skills.storage.chests import open_chest
from minebrain.world import Cause, Container, Failure, Pos
from minebrain.world.chests import halves

MAX_ROUNDS = 60
OTHER = "other things"


@dataclass(slots=True)
class Sorting:
    """It outlasts an interruption, so that what was on its way is not taken for the bot's own."""

    carrying: Counter[str] = field(default_factory=Counter)
    deposited: Counter[str] = field(default_factory=Counter)  # of that


def sort_chests(body: Body, chests: list[Pos]) -> None:
    job = body.scratch(Sorting)
    job.carrying &= Counter(body.seen.carried)
    contents = {at: open_chest(body, Container(at)) for at in chests}
    slots = {at: STATIONS.container_slots * len(halves(body.blocks.state_at, at)) for at in chests}
    homes = shelves(body.rules, contents, slots, job.carrying)
    # Two swords differ by more than their name, so an owner's is not mixed up with the bot's.
    fixed = {item for item in body.seen.carried.keys() - job.carrying.keys() if body.rules.items[item].stack_size == 1}

    def astray(at: Pos) -> dict[str, int]:
        inside = body.memory.chests.get(at, {})
        return {item: count for item, count in inside.items() if homes.get(item, at) != at and item not in fixed}

    for _ in range(MAX_ROUNDS):
        moved = 0
        for at in chests:
            moved += _move(body, Container(at, put=_due(job, homes, at))) + _move(body, Container(at, take=astray(at)))
        if not moved:
            break
    for at in chests:
        _move(body, Container(at, put=dict(+job.carrying)))
    if left := [item for at in chests for item in astray(at)] + list(+job.carrying):
        raise Failure(
            Cause.NO_ROOM, f"there is no room to move the {left[0]}. Let me put something away first", left[0]
        )
    body.ledger.deeds["sorted"] += 1


def kind_of(rules: Rules, item: str) -> str:
    kinds = ITEMS.shelves.items()
    named = next((kind for kind, names in kinds if any(item in rules.members(name) for name in names)), None)
    return named or ("blocks" if rules.items[item].places else OTHER)


def shelves(
    rules: Rules, contents: Mapping[Pos, Mapping[str, int]], slots: Mapping[Pos, int], carried: Mapping[str, int]
) -> dict[str, Pos]:
    """The chest for each item: one a kind while they last, and where most of it lies already.

    An item that no one chest has room for is left out, and stays where it is.
    """

    def stacks(item: str, count: int) -> int:
        return math.ceil(count / rules.items[item].stack_size)

    totals = sum(map(Counter, contents.values()), Counter(carried))
    kinds: dict[str, list[str]] = {}
    for item in sorted(totals, key=lambda item: (-stacks(item, totals[item]), item)):
        kinds.setdefault(kind_of(rules, item), []).append(item)
    free, used, homes = dict(slots), Counter[Pos](), {}
    for items in kinds.values():
        there = {at: sum(stacks(item, inside.get(item, 0)) for item in items) for at, inside in contents.items()}
        order = sorted(contents, key=lambda at: (used[at], -there[at], at))
        for item in items:
            if home := next((at for at in order if free[at] >= stacks(item, totals[item])), None):
                homes[item] = home
                free[home] -= stacks(item, totals[item])
            else:
                free = {at: free[at] - stacks(item, inside.get(item, 0)) for at, inside in contents.items()}
        used.update({homes[item] for item in items if item in homes})
    return homes


def _due(job: Sorting, homes: Mapping[str, Pos], at: Pos) -> dict[str, int]:
    return {item: count for item, count in (+job.carrying).items() if homes.get(item) == at}


def _move(body: Body, move: Container) -> int:
    """How many items changed hands. What an owner had stored stays theirs in its new chest."""
    if not (move.put or move.take):
        return 0
    job, before = body.scratch(Sorting), Counter(body.seen.carried)
    theirs = Counter(body.memory.deposits.get(move.at, {}))
    with body.reserving(storing=()):
        open_chest(body, move)
    now = Counter(body.seen.carried)
    taken, put = (now - before) & Counter(move.take), (before - now) & Counter(move.put)
    job.carrying = job.carrying + taken - put
    job.deposited += taken & theirs
    body.memory.deposits[move.at] = dict(theirs - taken + (back := put & job.deposited))
    job.deposited -= back
    return taken.total() + put.total()
