"""A bot on paper: what doing a job does to its inventory, its tools and its height."""

import math
from dataclasses import replace

from minebrain.rules.knowledge import ITEMS
from minebrain.solver.bill import Job
from minebrain.solver.catalogue import Catalogue, KnownWay
from minebrain.solver.route import Situation, Step
from minebrain.solver.terrain import SURFACE_Y, UNDERGROUND_Y, distance_to, without_buried

# After a climb or descent of more levels than this, what was close by is not.
_LONG_WAY = 16
STONE_TIER = 1
STONE_PICKAXE = ITEMS.pickaxes[STONE_TIER]
STICKS_IN_A_PICKAXE = 2


class Walker:
    def __init__(self, catalogue: Catalogue, start: Situation, margin: float = 1, renewals: int = 0) -> None:
        """Pickaxes must outlast the expected digging by the factor `margin`.

        Up to `renewals` stone ones are made in the course of the digs, of sticks and the rock that is dug.
        """
        self._renewals = renewals
        self._margin = margin
        self._catalogue = catalogue
        self._items = catalogue.rules.items
        self._start = start
        self._uses_left = {tool: uses for tool, uses in start.uses_left.items() if start.have.get(tool, 0) > 0}
        self._stored = dict(start.stored)
        self._near = start.near
        self._stations = start.stations
        self.have = {item: count for item, count in start.have.items() if count > 0}
        self.y = start.y
        self.steps: list[Step] = []

    def situation(self) -> Situation:
        stored = {item: count for item, count in self._stored.items() if count > 0}
        return replace(
            self._start,
            have=self.have,
            uses_left=self._uses_left,
            near=self._near,
            stations=self._stations,
            stored=stored,
            y=self.y,
        )

    def has_inputs(self, job: Job) -> bool:
        for item in (*job.uses, *job.fuel):
            if self.have.get(item, 0) < job.uses.get(item, 0) + job.fuel.get(item, 0):
                return False
        return True

    def has_station(self, job: Job) -> bool:
        station = job.way.station
        if not station or self._start.crafting_only or station in self._stations:
            return True
        return self.have.get(station, 0) > job.uses.get(station, 0)

    def tools_for(self, way: KnownWay, tier: int) -> list[str]:
        """The tools held of the way's kind and at least that tier, the cheapest first."""
        tools = self._catalogue.tools(way.tool) if way.tool else {}
        held = filter(self.have.__contains__, tools)
        return [tool for tool in held if tools[tool] >= tier and (way.enchantment or self._uses(tool))]

    def uses_for(self, way: KnownWay, tier: int) -> int:
        return sum(map(self._uses, self.tools_for(way, tier))) + self._renewable(way, tier) * self._uses_of_new

    def _renewable(self, way: KnownWay, tier: int) -> int:
        if not (self._renewals and way.seam and tier <= STONE_TIER and self.tools_for(way, STONE_TIER)):
            return 0
        return min(self._renewals, self.have.get(ITEMS.handle, 0) // STICKS_IN_A_PICKAXE)

    @property
    def _uses_of_new(self) -> int:
        return self._items[STONE_PICKAXE].durability

    def _renew(self, job: Job) -> dict[str, int]:
        """Make the pickaxes that the dig will wear out, and return the sticks that this takes."""
        if not (most := self._renewable(job.way, 0)):
            return {}
        self._renewals, left = 0, self._renewals
        count = min(most, -(-max(self.uses_short(job)) // self._uses_of_new))
        self._renewals = left - count
        if not count:
            return {}
        self._gain(STONE_PICKAXE, count)
        self._gain(ITEMS.handle, -count * STICKS_IN_A_PICKAXE)
        return {ITEMS.handle: count * STICKS_IN_A_PICKAXE}

    def uses_short(self, job: Job) -> tuple[int, int]:
        """The uses lacking for the blocks themselves, and for them with all the rock in their way."""
        way = job.way
        if not way.tool:
            return 0, 0
        margin = self._margin if way.seam else 1
        if way.enchantment:  # that tool is kept for this work alone, so its uses are not among those counted
            rock = math.ceil(self.rock_before(job) * margin)
            return int(not self.tools_for(way, way.tier)), max(0, rock - self.uses_for(way, 0))
        own, every = math.ceil(_times(job) * margin), math.ceil((_times(job) + self.rock_before(job)) * margin)
        return max(0, own - self.uses_for(way, way.tier)), max(0, every - self.uses_for(way, 0))

    def rock_before(self, job: Job) -> int:
        way = job.way
        if not way.seam or not way.source:
            return 0
        return way.seam.digs_to_find(_times(job), self.y, distance_to(way.source, self._near))

    def can_do(self, job: Job) -> bool:
        return self.has_inputs(job) and self.has_station(job) and not any(self.uses_short(job))

    def do(self, job: Job) -> None:
        way = job.way
        tool, uses = None, job.uses
        if way.tool:
            uses = job.uses | (sticks := self._renew(job))
            tool = STONE_PICKAXE if sticks and way.tier <= STONE_TIER else self.tools_for(way, way.tier)[0]
            self._wear(self.tools_for(way, way.tier), 0 if way.enchantment else _times(job))
            self._wear(self.tools_for(way, 0), self.rock_before(job))
        for item, count in (*job.uses.items(), *job.fuel.items()):
            self._gain(item, -count)
            if remainder := self._items[item].remainder:
                self._gain(remainder, count)
        self._gain(way.item, job.count)
        if way.stored:
            self._stored[way.item] -= job.count
        if way.seam:
            self._go_to(way.seam.level_from(self.y))
        elif way.source and self.y < UNDERGROUND_Y:
            self._go_to(SURFACE_Y)
        what = way.mechanic.kind, way.item, job.count, uses, way.source, _times(job)
        self.steps.append(Step(*what, tool, way.station, job.fuel, way.enchantment, self._start.dimension))

    def _uses(self, tool: str) -> int:
        return self._uses_left.get(tool, self.have[tool] * self._items[tool].durability)

    def _wear(self, tools: list[str], uses: int) -> None:
        for tool in filter(self._uses, tools):
            if not uses:
                return
            spent = min(uses, self._uses(tool))
            uses -= spent
            self._uses_left[tool] = left = self._uses(tool) - spent
            self.have[tool] = min(self.have[tool], -(-left // self._items[tool].durability))
            if not left:
                del self.have[tool], self._uses_left[tool]

    def _gain(self, item: str, count: int) -> None:
        self.have[item] = self.have.get(item, 0) + count
        if not self.have[item]:
            del self.have[item]
            self._uses_left.pop(item, None)
        elif item in self._uses_left:
            self._uses_left[item] = max(1, self._uses_left[item] + count * self._items[item].durability)

    def _go_to(self, y: int) -> None:
        if abs(y - self.y) > _LONG_WAY:
            self._stations &= self._start.portable
            self._near = without_buried(self._near)
        self.y = y


def _times(job: Job) -> int:
    return math.ceil(round(job.count / job.way.mean, 6))
