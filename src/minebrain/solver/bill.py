"""The bill of work: which ways are taken and how often, before they are put in order."""

import copy
import heapq
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from minebrain.solver.crafting import Drawn, Made, Need, Workshop, draw
from minebrain.solver.prices import Price, prices_in
from minebrain.solver.route import Situation
from minebrain.solver.ways import FURNACE, Catalogue, Lead, Slot, Way

# What a source costs when the route goes there anyway.
_SAME_TRIP = 0.2


@dataclass(slots=True)
class Job:
    """All that is got one way. It becomes one step."""

    way: Way
    batches: int = 0
    uses: dict[str, int] = field(default_factory=dict)
    fuel: dict[str, int] = field(default_factory=dict)

    @property
    def count(self) -> int:
        return self.batches * self.way.yields


class _Order(NamedTuple):
    """A need in the queue. The choosiest come first, and those that may use up stock in another form come last."""

    put_off: bool
    choice: int
    number: int
    slot: Slot
    fresh: Slot  # the options that may be made from scratch
    amount: int
    into: dict[str, int]


class Bill:
    def __init__(self, catalogue: Catalogue, situation: Situation) -> None:
        self.catalogue = catalogue
        self.situation = situation
        self.prices = prices_in(catalogue, situation)
        self.jobs: dict[Way, Job] = {}
        self.missing: dict[str, str] = {}  # item: why it cannot be had
        self.spare: dict[str, int] = {}  # held, stored or made, and not yet spoken for
        for item, count in (*situation.have.items(), *situation.stored.items()):
            if count > 0:
                self.spare[item] = self.spare.get(item, 0) + count
        furnace = situation.crafting_only or FURNACE in self.spare or FURNACE in situation.stations
        self._workshop = Workshop(catalogue, furnace=furnace)
        self._queue: list[_Order] = []
        self._ordered = 0

    def copy(self) -> "Bill":
        twin = copy.copy(self)
        twin.jobs = {way: Job(way, job.batches, dict(job.uses), dict(job.fuel)) for way, job in self.jobs.items()}
        twin.missing, twin.spare = dict(self.missing), dict(self.spare)
        return twin

    def supply(self, wanted: Iterable[tuple[Slot, int]]) -> dict[str, int]:
        """Add the work that these take, and return the items that were set aside for them."""
        chosen: dict[str, int] = {}
        for slot, amount in wanted:
            self._order(slot, slot, amount, chosen)
        while self._queue:
            self._fill(heapq.heappop(self._queue))
        return chosen

    def supply_from_stock(self, wanted: Iterable[tuple[Slot, int]], into: dict[str, int]) -> bool:
        """Like `supply`, with no gathering. It changes nothing if that cannot be done."""
        moves = self._workshop.make([Need(slot, amount) for slot, amount in wanted], self.spare)
        for move in moves or ():
            if isinstance(move, Made):
                self._make(*move)
        for move in moves or ():
            if isinstance(move, Drawn):
                self._draw((move.item,), move.amount, self.jobs[move.user].uses if move.user else into)
        return moves is not None

    def equip(self, item: str, count: int) -> None:
        """Get tools or stations besides those that are held."""
        draw(self.spare, (item,), max(0, self.spare.get(item, 0) - self.situation.stored.get(item, 0)))
        self.supply([(self.catalogue.slot((item,)), count)])

    def takings(self) -> list[Job]:
        """What has to come out of the chests."""
        counts = {item: stored - self.spare.get(item, 0) for item, stored in self.situation.stored.items()}
        return [Job(Way("take", item), count) for item, count in counts.items() if count > 0]

    def _order(self, slot: Slot, fresh: Slot, amount: int, into: dict[str, int]) -> None:
        if len(slot.options) == 1:
            amount -= self._draw(slot.options, amount, into)
        if amount:
            self._ordered += 1
            heapq.heappush(self._queue, _Order(False, len(slot.options), self._ordered, slot, fresh, amount, into))

    def _fill(self, order: _Order) -> None:
        slot, into = order.slot, order.into
        amount = order.amount - self._draw(slot.options, order.amount, into)
        if amount and self._has_choice(slot) and (most := min(amount, self._workshop.most(slot, self.spare))):
            if not order.put_off:
                heapq.heappush(self._queue, order._replace(put_off=True, amount=amount))
                return
            if self.supply_from_stock([(slot, most)], into):
                amount -= most
        if not amount:
            return
        lead = self._choose(order.fresh, amount)
        if not lead:
            self.missing[order.fresh.options[0]] = "nothing that the bot can mine, hunt, craft or smelt gives it"
        elif obstacle := self.prices.obstacle(lead.way):
            self.missing[lead.way.item] = obstacle
        else:
            batches = -(-amount // lead.way.yields)
            job = self._make(lead.way, batches)
            self._draw((lead.way.item,), amount, into)
            for (part, count), fresh in zip(lead.way.inputs, lead.fresh, strict=True):
                self._order(part, fresh, count * batches, job.uses)

    def _has_choice(self, slot: Slot) -> bool:
        recipes = self.catalogue.recipes(slot)
        return (
            len(recipes) != 1
            or [lead.way for lead in self.catalogue.leads(recipes[0].item)] != [*recipes]
            or len(slot.options) > 1
        )

    def _choose(self, slot: Slot, amount: int) -> Lead | None:
        if len(slot.options) == 1 and len(leads := self.catalogue.leads(slot.options[0])) == 1:
            return leads[0]
        if slot.upstream.isdisjoint(self.spare):
            offers = list(map(self.prices.of_item, slot.options))
        else:
            offers = [self._offer(lead, amount) for item in slot.options for lead in self.catalogue.leads(item)]
        visited = {way.source for way in self.jobs}
        best = min(offers, key=lambda offer: offer.cost * (_SAME_TRIP if offer.trips <= visited else 1), default=None)
        return best.lead if best else None

    def _offer(self, lead: Lead, amount: int) -> Price:
        """The price of going this way, when inputs that are in stock are free."""
        batches = -(-amount // lead.way.yields)
        cost, trips, _ = self.prices.of_batch(lead.way)
        cost *= batches
        for (slot, count), fresh in zip(lead.way.inputs, lead.fresh, strict=True):
            if (short := count * batches - self._workshop.most(slot, self.spare)) > 0:
                price = self.prices.of_slot(fresh)
                cost += short * price.cost
                trips |= price.trips
        return Price(cost, trips, lead)

    def _make(self, way: Way, batches: int) -> Job:
        job = self.jobs.get(way) or self.jobs.setdefault(way, Job(way))
        job.batches += batches
        self.spare[way.item] = self.spare.get(way.item, 0) + batches * way.yields
        return job

    def _draw(self, options: tuple[str, ...], amount: int, into: dict[str, int]) -> int:
        taken = draw(self.spare, options, amount)
        for item, count in taken.items():
            into[item] = into.get(item, 0) + count
        return sum(taken.values())
