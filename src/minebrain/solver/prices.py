"""How much trouble one of each item is from scratch, roughly in seconds. Prices only choose between ways."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from minebrain.solver.route import Situation
from minebrain.solver.terrain import COMMON_SOURCES
from minebrain.solver.ways import FURNACE, Catalogue, Lead, Slot, Way

# Closed ways have a price too, so that the least hopeless one can be followed to what is missing.
CLOSED = 1e9
_UNSEEN, _SEARCHED, _FOREIGN, _SOURCELESS = 1e5 * CLOSED, CLOSED, 1e2 * CLOSED, 1e4 * CLOSED

_CRAFT, _SMELT, _DIG, _HUNT, _FIGHT = 0.1, 30, 2, 5, 40
_TOOL_BY_TIER = (5, 30, 60, 120)
_SHEARS = 60
_PER_BLOCK_WALKED, _PER_LEVEL = 0.1, 0.25
_COMMON_DISTANCE, _RARE_DISTANCE = 130, 2000
# Even in sight, an odd source is a last resort: dead bushes are not the way to sticks.
_ODD_SOURCE = 60
_RANK = {source: rank / 1000 for rank, source in enumerate(COMMON_SOURCES)}


class Price(NamedTuple):
    cost: float
    trips: frozenset[str]  # the sources that it takes, and the furnace
    lead: Lead | None


def prices_in(catalogue: Catalogue, situation: Situation) -> "Prices":
    near = tuple(sorted(situation.near.items()))
    return _prices(catalogue, near, frozenset(situation.avoid), situation.y, situation.have.get("shears", 0) > 0)


@lru_cache(maxsize=16)
def _prices(
    catalogue: Catalogue, near: tuple[tuple[str, float], ...], avoid: frozenset[str], y: int, shears: bool
) -> "Prices":
    return Prices(catalogue, dict(near), avoid, y, shears)


def distance_to(source: str, near: Mapping[str, float]) -> float | None:
    names = (source, f"deepslate_{source}") if source.endswith("_ore") else (source,)
    return min((near[name] for name in names if name in near), default=None)


class Prices:
    def __init__(
        self, catalogue: Catalogue, near: Mapping[str, float], avoid: frozenset[str], y: int, shears: bool
    ) -> None:
        self._catalogue = catalogue
        self._near, self._avoid, self._y, self._shears = near, avoid, y, shears
        self.of_item = cache(self._of_item)
        self.of_slot = cache(self._of_slot)
        self.of_batch = cache(self._of_batch)

    def obstacle(self, way: Way) -> str:
        if way.source in self._avoid:
            return way.obstacle or f"no {way.source} could be found"
        if way.sighting and way.sighting not in self._near:
            return f"no {way.sighting} is in sight"
        return way.obstacle

    def _of_item(self, item: str) -> Price:
        best = Price(_SOURCELESS, frozenset({item}), None)
        for lead in self._catalogue.leads(item):
            cost, trips, _ = self.of_batch(lead.way)
            for (_, count), slot in zip(lead.way.inputs, lead.fresh, strict=True):
                price = self.of_slot(slot)
                cost += count * price.cost
                trips |= price.trips
            if not best.lead or cost / lead.way.yields < best.cost:
                best = Price(cost / lead.way.yields, trips, lead)
        return best

    def _of_slot(self, slot: Slot) -> Price:
        return min(map(self.of_item, slot.options), key=lambda price: price.cost)

    def _of_batch(self, way: Way) -> Price:
        """The work itself, without its inputs."""
        if way.source:
            return Price(self._gathering(way, way.source) * way.yields, frozenset({way.source}), None)
        return Price(_SMELT, frozenset({FURNACE}), None) if way.kind == "smelt" else Price(_CRAFT, frozenset(), None)

    def _gathering(self, way: Way, source: str) -> float:
        if way.sighting and way.sighting not in self._near:
            return _UNSEEN
        if self.obstacle(way):
            return (_FOREIGN if way.obstacle else _SEARCHED) / way.mean + _RANK.get(source, 1)
        mob = self._catalogue.rules.mobs.get(source)
        effort = _DIG if not mob else _FIGHT if mob.hostile else _HUNT
        distance = distance_to(way.sighting or source, self._near)
        if distance is None:
            distance = _COMMON_DISTANCE if source in _RANK else _RARE_DISTANCE
        cost = (effort + min(distance, _RARE_DISTANCE) * _PER_BLOCK_WALKED) / way.mean + _RANK.get(source, 0.1)
        if source not in _RANK and not source.endswith("_log"):
            cost += _ODD_SOURCE
        if way.seam:
            cost += _TOOL_BY_TIER[way.tier] + abs(self._y - way.seam.level_from(self._y)) * _PER_LEVEL
        return cost + (_SHEARS if way.tool == "shears" and not self._shears else 0)
