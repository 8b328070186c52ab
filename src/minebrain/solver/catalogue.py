"""The mechanics' ways to each item, indexed for the search."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from minebrain.rules import Dimension, Options, Rules
from minebrain.rules.knowledge import ITEMS, PORTALS, STATIONS
from minebrain.solver.terrain import Seam, seam_of
from minebrain.solver.ways import Way, WaySource


@dataclass(frozen=True, eq=False)
class Slot:
    """Items of which any will do. A catalogue has one slot for each set of options."""

    options: Options
    members: frozenset[str]
    upstream: frozenset[str]  # the members, and all that they can be made from


@dataclass(eq=False, slots=True)
class KnownWay:
    """A `Way` and its `Needs` as the search reads them. There is one of each, so it serves as a key."""

    mechanic: WaySource
    item: str
    yields: int  # in a batch, which uses each input once
    mean: float
    cost: float
    inputs: tuple[tuple[Slot, int], ...]
    station: str | None
    setup: str | None  # the station, if getting one is trouble enough to count
    fuel_ticks: int
    source: str | None
    tool: str | None
    tier: int
    enchantment: str | None
    seam: Seam | None
    sighting: str | None
    starter: str | None
    stored: bool
    obstacle: str
    dimension: Dimension | None  # None where any will do


class _Offered(NamedTuple):
    """The ways to one item."""

    gathered: list[tuple[WaySource, Way]]
    made: list[tuple[WaySource, Way]]  # of other items, wherever the bot is
    taken: list[tuple[WaySource, Way]]  # out of a chest


class Lead(NamedTuple):
    """A way, with the options of each input that do not lead back to what it makes."""

    way: KnownWay
    fresh: tuple[Slot, ...]


@lru_cache(maxsize=16)
def catalogue_of(rules: Rules, mechanics: tuple[WaySource, ...], *, wasteful: bool = False) -> "Catalogue":
    return Catalogue(rules, mechanics, wasteful)


class Catalogue:
    """Worked out on demand, and kept. Ways that destroy gear are in it only if it is `wasteful`."""

    def __init__(self, rules: Rules, mechanics: tuple[WaySource, ...], wasteful: bool) -> None:
        self.rules = rules
        self._mechanics = mechanics
        self._wasteful = wasteful
        self.stations: set[str] = set()  # of the ways that have been looked up
        self.slot = cache(self._slot)
        self.recipes = cache(self._recipes)
        self.taking = cache(self._taking)
        self.leads = cache(self._leads)
        self.only_lead = cache(self._only_lead)
        self.tools = cache(self._tools)
        self._offered = cache(self._ask_mechanics)
        self._input_lists = cache(self._find_input_lists)
        self._distance_from_raw = cache(self._find_distance_from_raw)
        self._upstream = cache(self._find_upstream)

    @cached_property
    def special_tools(self) -> frozenset[str]:
        """Those that come in one material, and so have no cheap wooden kind."""
        wearing = (item for item in self.rules.items.values() if item.durability and not item.armor)
        return frozenset(item.name for item in wearing if not item.tool or item.tool.kind == item.name)

    def _slot(self, options: Options) -> Slot:
        return Slot(options, frozenset(options), frozenset().union(*map(self._upstream, options)))

    def _recipes(self, slot: Slot) -> tuple[KnownWay, ...]:
        """The ways to make any of the slot's items out of others."""
        if len(slot.options) > 1:
            return tuple(way for item in _precious_last(slot) for way in self.recipes(self.slot((item,))))
        [item] = slot.options
        return tuple(self._known(item, *offer) for offer in self._offered(item).made)

    def _taking(self, item: str) -> KnownWay:
        return self._known(item, *self._offered(item).taken[0])

    def _leads(self, slot: Slot) -> tuple[Lead, ...]:
        """The ways that lead towards raw materials, and so never in a circle: no ingots from a block of ingots."""
        if len(slot.options) > 1:
            every = (lead for item in _precious_last(slot) for lead in self.leads(self.slot((item,))))
            return tuple(lead for lead in every if not _is_detour(lead, slot))
        [item] = slot.options

        def leads_on(option: str) -> bool:
            if item not in (upstream := self._upstream(option)):
                return True
            distance = self._distance_from_raw(upstream)
            return distance[option] < distance[item]

        leads = []
        for way in (*(self._known(item, *offer) for offer in self._offered(item).gathered), *self.recipes(slot)):
            fresh = [tuple(filter(leads_on, part.options)) for part, _ in way.inputs]
            if all(fresh):
                leads.append(Lead(way, tuple(map(self.slot, fresh))))
        return tuple(leads)

    def _only_lead(self, slot: Slot) -> Lead | None:
        """The way, where there is no other at all."""
        leads = self.leads(slot)
        return leads[0] if len(leads) == 1 and set(self.recipes(slot)) <= {leads[0].way} else None

    def _tools(self, kind: str) -> dict[str, int]:
        """The tier of each tool of a kind, the cheapest first."""
        if kind in self.special_tools:
            return {kind: tool.tier if (tool := self.rules.items[kind].tool) else 0}
        found = [
            (item.tool.tier, item.tool.speed, item.durability, item.name)
            for item in self.rules.items.values()
            if item.tool and kind in (item.tool.kind, item.name)
        ]
        return {name: tier for tier, _, _, name in sorted(found)}

    def _ask_mechanics(self, item: str) -> _Offered:
        offered = _Offered([], [], [])
        for mechanic in self._mechanics:
            for way in mechanic.ways(self.rules, item):
                needs = way.needs
                if needs.stored:
                    offered.taken.append((mechanic, way))
                elif not needs.items or needs.place or needs.sighting or self._is_out_of_the_way(way):
                    offered.gathered.append((mechanic, way))
                elif self._wasteful or not way.wasteful:
                    offered.made.append((mechanic, way))
        return offered

    def _obstacle(self, way: Way) -> str:
        if (tool := way.needs.tool) and not self.tools(tool):
            return f"it takes a {tool}, which is no tool in Minecraft {self.rules.version}"
        if way.needs.dimension not in PORTALS.links:
            return f"only in {PORTALS.name_of(way.needs.dimension)}, where I do not go"
        return way.obstacle

    def _is_out_of_the_way(self, way: Way) -> bool:
        return way.needs.dimension != "overworld" or bool(self._obstacle(way))

    def _known(self, item: str, mechanic: WaySource, way: Way) -> KnownWay:
        needs = way.needs
        if needs.station:
            self.stations.add(needs.station)
        return KnownWay(
            mechanic=mechanic,
            item=item,
            yields=way.yields,
            mean=way.mean or way.yields,
            cost=way.cost,
            inputs=tuple((self.slot(options), count) for options, count in way.needs.options(self.rules)),
            station=needs.station,
            setup=None if needs.station == STATIONS.crafting else needs.station,
            fuel_ticks=needs.fuel_ticks,
            source=needs.place,
            tool=needs.tool,
            tier=needs.tier,
            enchantment=needs.enchantment,
            seam=seam_of(self.rules, needs.place) if needs.place and needs.tool == "pickaxe" else None,
            sighting=needs.sighting,
            starter=needs.starter,
            stored=needs.stored,
            obstacle=self._obstacle(way),
            dimension=needs.dimension if needs.place or needs.dimension != "overworld" else None,
        )

    def _find_input_lists(self, item: str) -> list[list[Options]]:
        return [[options for options, _ in way.needs.options(self.rules)] for _, way in self._offered(item).made]

    def _find_upstream(self, item: str) -> frozenset[str]:
        found, unread = {item}, [item]
        while unread:
            for inputs in self._input_lists(unread.pop()):
                new = {option for options in inputs for option in options} - found
                found |= new
                unread += new
        return frozenset(found)

    def _find_distance_from_raw(self, items: frozenset[str]) -> dict[str, int]:
        """Recipes between each item and what is gathered; what the bot cannot gather comes after all that it can."""
        inputs = {item: self._input_lists(item) for item in items}
        ways_to = {item: [way for _, way in self._offered(item).gathered] for item in inputs}
        gathered = [
            item
            for item in inputs
            if any(not self._is_out_of_the_way(way) and not way.needs.sighting for way in ways_to[item])
        ]
        found = [item for item in inputs if not inputs[item] or any(map(self._is_out_of_the_way, ways_to[item]))]
        distance: dict[str, int] = {}
        level = 0
        for seeds in (gathered, found, list(inputs)):
            layer = [item for item in seeds if item not in distance]
            while layer:
                distance |= dict.fromkeys(layer, level := level + 1)
                known = set(distance)
                layer = [
                    item
                    for item, ways in inputs.items()
                    if item not in known and any(not any(map(known.isdisjoint, way)) for way in ways)
                ]
        return distance


def _precious_last(slot: Slot) -> list[str]:
    """The first of equals is chosen, and who asks for "a sword" does not mean to spend diamonds."""
    return sorted(slot.options, key=ITEMS.precious.__contains__)


def _is_detour(lead: Lead, slot: Slot) -> bool:
    """Whether it uses up as much of what would do already as it makes: no bark block where a log will do."""
    counts = (count for _, count in lead.way.inputs)
    return any(
        n >= lead.way.yields and part.members <= slot.members for part, n in zip(lead.fresh, counts, strict=True)
    )
