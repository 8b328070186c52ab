"""The bill of work: which ways are taken and how often, before they are put in order."""

import copy
import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from minebrain.rules.knowledge import ITEMS, ORIGINS, STATIONS
from minebrain.solver.catalogue import Catalogue, KnownWay, Slot
from minebrain.solver.prices import A_CROSSING, Price, prices_in
from minebrain.solver.route import Situation
from minebrain.solver.terrain import SURFACE_Y, UNDERGROUND_Y, without_buried
from minebrain.solver.workshop import Drawn, Made, Need, Workshop, draw

USES_TO_GET_STONE = 10
# The price of what takes no gathering but an unusual way, such as taking a block apart.
_REWORKING = Price(1)


@dataclass(slots=True)
class Job:
    """All that is got one way. It becomes one step."""

    way: KnownWay
    batches: int = 0
    uses: dict[str, int] = field(default_factory=dict)
    fuel: dict[str, int] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return self.batches * self.way.yields


class _BillEntry(NamedTuple):
    """A need in the queue. The choosiest come first, and those that may use up stock in another form come last."""

    put_off: int
    choice: int
    number: int
    slot: Slot
    fresh: Slot  # the options that may be made from scratch
    amount: int
    into: dict[str, int]
    barred: frozenset[str]  # what it is on the way to


class Bill:
    def __init__(self, catalogue: Catalogue, situation: Situation) -> None:
        self.catalogue = catalogue
        self.situation = situation
        self.prices = prices_in(catalogue, _where_digging_starts(catalogue, situation))
        self.jobs: dict[KnownWay, Job] = {}
        self.crosses = False  # a trip to another dimension is made anyway
        self.renewals = 0  # stone pickaxes that are made while digging, of which only the sticks are carried
        self.missing: dict[str, str] = {}  # item: why it cannot be had
        self.spare: dict[str, int] = {}  # held, stored or made, and not yet spoken for
        for item, count in (*situation.have.items(), *situation.stored.items()):
            if count > 0:
                self.spare[item] = self.spare.get(item, 0) + count
        self._workshop = Workshop(catalogue, None if situation.crafting_only else {*self.spare, *situation.stations})
        self._queue: list[_BillEntry] = []
        self._ordered = 0

    def copy(self) -> "Bill":
        twin = copy.copy(self)
        twin.jobs = {way: Job(way, job.batches, dict(job.uses), dict(job.fuel)) for way, job in self.jobs.items()}
        twin.missing, twin.spare = dict(self.missing), dict(self.spare)
        return twin

    def supply(self, wanted: Iterable[tuple[Slot, int]]) -> dict[str, int]:
        """Add the work that these take, and return the items that were set aside for them."""
        return self._supply(wanted, digs_are_paid=True)

    def supply_from_stock(self, needs: Sequence[Need], into: dict[str, int]) -> bool:
        """Like `supply`, with no gathering. It changes nothing if that cannot be done."""
        moves = self._workshop.make(needs, self.spare)
        for move in moves or ():
            if isinstance(move, Made):
                self._make(*move)
        for move in moves or ():
            if isinstance(move, Drawn):
                self._draw((move.item,), move.amount, self.jobs[move.user].uses if move.user else into)
        return moves is not None

    def equip(self, equipment: Mapping[str, int]) -> None:
        """Get tools or stations besides those that are held."""
        for item in equipment:
            draw(self.spare, (item,), max(0, self.spare.get(item, 0) - self.situation.stored.get(item, 0)))
        # A pickaxe is needed before the dig, so it cannot be made of what the dig brings.
        self._supply(((self.catalogue.slot((item,)), count) for item, count in equipment.items()), digs_are_paid=False)

    def takings(self) -> list[Job]:
        """What has to come out of the chests."""
        counts = {item: stored - self.spare.get(item, 0) for item, stored in self.situation.stored.items()}
        return [Job(self.catalogue.taking(item), count) for item, count in counts.items() if count > 0]

    def _supply(self, wanted: Iterable[tuple[Slot, int]], *, digs_are_paid: bool) -> dict[str, int]:
        chosen: dict[str, int] = {}
        for slot, amount in wanted:
            self._order(slot, slot, amount, chosen, frozenset())
        while self._queue:
            order = heapq.heappop(self._queue)
            if short := self._fill_from_stock(order):
                self._fill_by_work(order, short, digs_are_paid)
        return chosen

    def _order(self, slot: Slot, fresh: Slot, amount: int, into: dict[str, int], barred: frozenset[str]) -> None:
        if len(slot.options) == 1:
            amount -= self._draw(slot.options, amount, into)
        if amount:
            self._ordered += 1
            heapq.heappush(
                self._queue, _BillEntry(0, len(slot.options), self._ordered, slot, fresh, amount, into, barred)
            )

    def _fill_from_stock(self, order: _BillEntry) -> int:
        """Return how much is left to get by work now."""
        slot = order.slot
        short = order.amount - self._draw(
            [item for item in slot.options if item not in order.barred], order.amount, order.into
        )
        if not short or self.catalogue.only_lead(slot):
            return short
        if not (most := min(short, self._workshop.most(slot, self.spare, order.barred))):
            return short
        if not order.put_off:
            # What is usually gathered has the weakest claim on stock: a bow gets string before wool is woven of it.
            usual = self.prices.from_scratch(order.fresh, short).lead
            heapq.heappush(self._queue, order._replace(put_off=2 if usual and usual.way.source else 1, amount=short))
            return 0
        return short - most if self.supply_from_stock([Need(slot, most, None, order.barred)], order.into) else short

    def _fill_by_work(self, order: _BillEntry, amount: int, digs_are_paid: bool) -> None:
        lead = self.catalogue.only_lead(order.fresh)
        if not lead:
            paid = {way.source for way in self.jobs if digs_are_paid or not way.seam}
            paid |= {A_CROSSING} if self.crosses else set()
            offers = self.prices.offers(order.fresh, amount, self._quote)
            allowed = [offer for offer in offers if offer.lead and offer.lead.way.item not in order.barred]
            lead = self.prices.cheapest(allowed, paid).lead
        if not lead:
            self.missing[order.fresh.options[0]] = _origin(order.fresh.options[0])
        elif obstacle := self.prices.obstacle(lead.way):
            self.missing[lead.way.item] = obstacle
        else:
            batches = -(-amount // lead.way.yields)
            job = self._make(lead.way, batches)
            self._draw((lead.way.item,), amount, order.into)
            self._fetch(lead.way.starter)
            barred = order.barred | {lead.way.item}
            if lead.way.item == STATIONS.crafting and not self.situation.have.get(ITEMS.table_planks):
                barred |= {ITEMS.table_planks}
            for (part, count), fresh in zip(lead.way.inputs, lead.fresh, strict=True):
                self._order(part, fresh, count * batches, job.uses, barred)

    def _fetch(self, item: str | None) -> None:
        """See that one is in hand, if all of it lies in chests."""
        if item and not self.situation.have.get(item) and self.spare.get(item) == self.situation.stored.get(item):
            draw(self.spare, (item,), 1)

    def _quote(self, slot: Slot, fresh: Slot, amount: int) -> Price:
        """A price in which what is in stock is free."""
        if slot.upstream.isdisjoint(self.spare):
            return self.prices.from_scratch(fresh, amount)
        short = amount - sum(self.spare[item] for item in slot.members.intersection(self.spare))
        if short <= 0:
            return Price(0)
        price = self.prices.cheapest(self.prices.offers(fresh, short, self._quote))
        in_stock = (price.trips - self.catalogue.stations or not price.lead) and self._workshop.most(
            slot, self.spare
        ) >= amount
        return _REWORKING if in_stock else price

    def _make(self, way: KnownWay, batches: int) -> Job:
        job = self.jobs.get(way) or self.jobs.setdefault(way, Job(way))
        job.batches += batches
        self.spare[way.item] = self.spare.get(way.item, 0) + batches * way.yields
        return job

    def _draw(self, options: Sequence[str], amount: int, into: dict[str, int]) -> int:
        taken = draw(self.spare, options, amount)
        for item, count in taken.items():
            into[item] = into.get(item, 0) + count
        return sum(taken.values())


def _origin(item: str) -> str:
    known = (why for why, items in ORIGINS.items() if item in items)
    return next(known, "nothing that the bot can mine, hunt, craft or smelt gives it")


def _where_digging_starts(catalogue: Catalogue, situation: Situation) -> Situation:
    """A bot that is underground without a pickaxe or wood goes up first, and leaves what is near it behind."""
    if situation.y >= UNDERGROUND_Y:
        return situation
    if catalogue.rules.count(situation.have, "#logs") or catalogue.rules.count(situation.have, "#planks"):
        return situation
    held = [tool for tool in catalogue.tools("pickaxe") if situation.have.get(tool, 0) > 0]
    if sum(situation.uses_left.get(tool, USES_TO_GET_STONE) for tool in held) >= USES_TO_GET_STONE:
        return situation
    return replace(situation, y=SURFACE_Y, near=without_buried(situation.near))
