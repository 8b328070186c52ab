"""How much trouble an amount of something is, roughly in seconds. Prices only choose between ways."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import cache, lru_cache
from typing import NamedTuple

from minebrain.rules.knowledge import BLOCKS, DIMENSIONS, STATIONS
from minebrain.solver.catalogue import Catalogue, KnownWay, Lead, Slot
from minebrain.solver.route import Situation
from minebrain.solver.terrain import distance_to, seam_of

# Closed ways have a price too, so that the least hopeless one can be followed to what is missing.
CLOSED = 1e12
_SEARCHED, _FOREIGN, _SOURCELESS, _UNSEEN = CLOSED, 1e2 * CLOSED, 1e4 * CLOSED, 1e5 * CLOSED

# The trip to another dimension is so dear that only what cannot be had in this one is fetched from there.
# Once it is made anyway, each further errand there is worth some minutes at home.
A_CROSSING, _ERRANDS = "another dimension", "an errand there"
_TRAVEL = {A_CROSSING: 1e8, _ERRANDS: 600}

# Once for a trip.
_PER_BLOCK_WALKED, _PER_LEVEL, _WAIT_FOR_NIGHT, _GET_STATION = 0.25, 0.25, 100, 90
_GET_PICKAXE = (25, 50, 100, 200)
_GET_SPECIAL_TOOL, _GET_ENCHANTMENT = 150, 100_000  # any other way is better than one that waits on a table
COMMON_DISTANCE, _RARE_DISTANCE = 130, 2000
# Even in sight, an odd source is a last resort: dead bushes are not the way to sticks.
_ODD_SOURCE_FACTOR = 20
_RANK = {source: rank / 1000 for facts in DIMENSIONS.values() for rank, source in enumerate(facts.common)}


class Price(NamedTuple):
    work: float
    trips: frozenset[str] = frozenset()  # to sources and to stations: each is paid for once in a route
    lead: Lead | None = None


# The price of an amount of a slot, given the options that may be made from scratch.
Quote = Callable[[Slot, Slot, int], Price]


def prices_in(catalogue: Catalogue, situation: Situation) -> "Prices":
    near = frozenset(situation.near.items())
    tools = frozenset(tool for tool in catalogue.special_tools.intersection(situation.have) if situation.have[tool] > 0)
    tools |= {enchantment for _, enchantment in situation.enchanted}
    tools |= {name for name in STATIONS.others if name in situation.stations or situation.have.get(name)}
    return _prices(catalogue, near, frozenset(situation.avoid), situation.y, tools, situation.dimension)


@lru_cache(maxsize=16)
def _prices(
    catalogue: Catalogue,
    near: frozenset[tuple[str, float]],
    avoid: frozenset[str],
    y: int,
    tools: frozenset[str],
    dimension: str,
) -> "Prices":
    return Prices(catalogue, dict(near), avoid, y, tools, dimension)


class Prices:
    def __init__(
        self,
        catalogue: Catalogue,
        near: Mapping[str, float],
        avoid: Set[str],
        y: int,
        tools: Set[str],
        dimension: str,
    ) -> None:
        self._catalogue = catalogue
        self._near, self._y = near, y
        self._avoid = {variant for name in avoid for variant in catalogue.rules.variants(name)}
        self._dimension = dimension
        self._tools_lacking = catalogue.special_tools - tools
        self._held = tools  # the special ones, the enchantments of any, and the rarer stations
        self._trip = cache(self._trip_to)
        self.from_scratch = lru_cache(maxsize=4096)(self._from_scratch)

    def obstacle(self, way: KnownWay) -> str:
        if way.sighting and way.sighting not in self._near:
            return f"no {way.sighting} is in sight"
        if way.source in self._avoid:
            return way.obstacle or f"no {way.source} could be found"
        return way.obstacle

    def is_abroad(self, way: KnownWay) -> bool:
        """What is in sight is here, wherever it usually is."""
        return way.dimension not in (None, self._dimension) and way.source not in self._near

    def is_open(self, slot: Slot) -> bool:
        """Whether it can be had here, and with no enchanted tool."""
        price = self.from_scratch(slot, 1)
        return price.work < _GET_ENCHANTMENT and A_CROSSING not in price.trips

    def offers(self, slot: Slot, amount: int, quote: Quote) -> list[Price]:
        """The price of each way to make the amount, with its inputs priced by `quote`."""
        offers = []
        for lead in self._catalogue.leads(slot):
            batches = -(-amount // lead.way.yields)
            work, trips = self._batch(lead.way)
            work = work * batches + (_GET_SPECIAL_TOOL if lead.way.tool in self._tools_lacking else 0)
            if lead.way.enchantment and lead.way.enchantment not in self._held:
                work += _GET_ENCHANTMENT
            for (part, count), fresh in zip(lead.way.inputs, lead.fresh, strict=True):
                price = quote(part, fresh, count * batches)
                work += price.work
                trips |= price.trips
            offers.append(Price(work, trips, lead))
        return offers

    def cheapest(self, offers: Sequence[Price], paid: Set[str | None] = frozenset()) -> Price:
        if len(offers) == 1:
            return offers[0]

        def total(price: Price) -> float:
            return round(price.work + sum(map(self._trip, price.trips - paid)), 6)

        return min(offers, key=total, default=Price(_SOURCELESS))

    def _quote_from_scratch(self, slot: Slot, fresh: Slot, amount: int) -> Price:
        return self.from_scratch(fresh, amount)

    def _from_scratch(self, slot: Slot, amount: int) -> Price:
        return self.cheapest(self.offers(slot, amount, self._quote_from_scratch))

    def _batch(self, way: KnownWay) -> tuple[float, frozenset[str]]:
        if way.sighting and way.sighting not in self._near:
            return _batch_of(way, _UNSEEN)
        closed = _FOREIGN if way.obstacle else _SEARCHED if way.source in self._avoid else 0
        work, trips = _batch_of(way, closed)
        return work, trips | {A_CROSSING, _ERRANDS} if self.is_abroad(way) else trips

    def _trip_to(self, source: str) -> float:
        if source in _TRAVEL:
            return _TRAVEL[source]
        if source in self._catalogue.stations:
            return 0 if source in self._held else STATIONS.others.get(source, _GET_STATION)
        rules = self._catalogue.rules
        distance = distance_to(source, self._near)
        cost = _RANK.get(source, 0.1)
        if distance is None:
            distance = COMMON_DISTANCE if source in _RANK else _RARE_DISTANCE
            cost += _WAIT_FOR_NIGHT if source in rules.mobs and rules.mobs[source].hostile else 0
        if source in rules.blocks and (seam := seam_of(rules, source)):
            cost += _GET_PICKAXE[rules.harvest_tier(source)] + abs(self._y - seam.level_from(self._y)) * _PER_LEVEL
        return cost + min(distance, _RARE_DISTANCE) * _PER_BLOCK_WALKED


@lru_cache(maxsize=8192)
def _batch_of(way: KnownWay, closed: float) -> tuple[float, frozenset[str]]:
    """The work of one batch and its trips. `closed` is the price of a go where the way is closed, and else 0."""
    effort = closed or way.cost + (way.seam.gap / way.seam.vein if way.seam else 0)
    if way.source and way.source not in _RANK and way.source not in BLOCKS.logs:
        effort *= _ODD_SOURCE_FACTOR
    trips = frozenset(filter(None, (way.sighting or way.source, way.setup)))
    return effort * way.yields / min(way.mean, 1 if closed else way.mean), trips
