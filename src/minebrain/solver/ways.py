"""Every way to come by an item, whatever the situation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from minebrain.rules import Drop, Options, Rules, ToolKind
from minebrain.solver.route import StepKind
from minebrain.solver.terrain import HUNTED, Seam, seam_of

TABLE, FURNACE = "crafting_table", "furnace"

_FILLED_FROM = {"water_bucket": "water", "lava_bucket": "lava", "milk_bucket": "cow"}
_ELSEWHERE = {"the_nether": "only in the Nether", "the_end": "only in the End"}
_WOOL_PER_SHEARING = 2
_RAREST_HUNTED_DROP = 0.1


@dataclass(frozen=True, eq=False)
class Slot:
    """Items of which any will do. A catalogue has one slot for each set of options."""

    options: Options
    members: frozenset[str]
    upstream: frozenset[str]  # the members, and all that they can be made from


@dataclass(frozen=True, eq=False)
class Way:
    kind: StepKind
    item: str
    yields: int = 1  # in a batch, which uses each input once
    mean: float = 1  # from one dig, kill or craft
    inputs: tuple[tuple[Slot, int], ...] = ()
    station: str | None = None
    source: str | None = None
    tool: ToolKind | None = None
    tier: int = 0
    seam: Seam | None = None
    sighting: str | None = None  # what must be near for this way to be open
    obstacle: str = ""  # why the bot cannot go this way


class Lead(NamedTuple):
    """A way, with the options of each input that do not lead back to what it makes."""

    way: Way
    fresh: tuple[Slot, ...]


@lru_cache(maxsize=8)
def catalogue_of(rules: Rules, *, scrapping: bool = False) -> "Catalogue":
    return Catalogue(rules, scrapping)


class Catalogue:
    """Worked out on demand, and kept. With `scrapping`, tools and armour may be melted down."""

    def __init__(self, rules: Rules, scrapping: bool) -> None:
        self.rules = rules
        self._scrapping = scrapping
        self.slot = cache(self._slot)
        self.recipes = cache(self._recipes)
        self.leads = cache(self._leads)
        self.only_lead = cache(self._only_lead)
        self.tools = cache(self._tools)
        self._gatherings = cache(self._find_gatherings)
        self._upstream = cache(self._find_upstream)

    def _slot(self, options: Options) -> Slot:
        return Slot(options, frozenset(options), frozenset().union(*map(self._upstream, options)))

    def _recipes(self, slot: Slot) -> tuple[Way, ...]:
        """The ways to craft or smelt any of the slot's items."""
        if len(slot.options) > 1:
            return tuple(way for item in slot.options for way in self.recipes(self.slot((item,))))
        [item] = slot.options
        crafts = [
            Way(
                "craft",
                item,
                recipe.count,
                recipe.count,
                tuple((self.slot(part.options), part.count) for part in recipe.ingredients),
                TABLE if recipe.needs_table else None,
            )
            for recipe in self.rules.recipes.get(item, ())
        ]
        smelts = [
            Way("smelt", item, inputs=((self.slot(inputs), 1),), station=FURNACE) for inputs in self._smelted(item)
        ]
        return (*crafts, *smelts)

    def tier_for(self, block: str) -> int:
        """The lowest tier of tool that harvests the block."""
        items = [self.rules.items.get(name) for name in self.rules.blocks[block].harvest_tools]
        return min((item.tool.tier for item in items if item and item.tool), default=0)

    def _leads(self, slot: Slot) -> tuple[Lead, ...]:
        """The ways that lead towards raw materials, and so never in a circle: no ingots from a block of ingots."""
        if len(slot.options) > 1:
            return tuple(lead for item in slot.options for lead in self.leads(self.slot((item,))))
        [item] = slot.options

        def leads_on(option: str) -> bool:
            return item not in self._upstream(option) or self._distance_from_raw[option] < self._distance_from_raw[item]

        leads = []
        for way in (*self._gatherings(item), *self.recipes(slot)):
            fresh = [tuple(filter(leads_on, part.options)) for part, _ in way.inputs]
            if all(fresh):
                leads.append(Lead(way, tuple(map(self.slot, fresh))))
        return tuple(leads)

    def _only_lead(self, slot: Slot) -> Lead | None:
        """The way, where there is no other at all."""
        leads = self.leads(slot)
        return leads[0] if len(leads) == 1 and set(self.recipes(slot)) <= {leads[0].way} else None

    def _tools(self, kind: ToolKind) -> dict[str, int]:
        """The tier of each tool of a kind, the cheapest first."""
        found = [
            (item.tool.tier, item.name.startswith("golden"), item.durability, item.name)
            for item in self.rules.items.values()
            if item.tool and item.tool.kind == kind
        ]
        return {name: tier for tier, _, _, name in sorted(found)}

    def _smelted(self, item: str) -> list[Options]:
        if item.endswith("_nugget") and not self._scrapping:
            return []
        return [smelting.inputs for smelting in self.rules.smeltings.get(item, ())]

    def _input_lists(self, item: str) -> list[list[Options]]:
        crafts = [[part.options for part in recipe.ingredients] for recipe in self.rules.recipes.get(item, ())]
        return crafts + [[inputs] for inputs in self._smelted(item)]

    def _find_upstream(self, item: str) -> frozenset[str]:
        found, unread = {item}, [item]
        while unread:
            for inputs in self._input_lists(unread.pop()):
                new = {option for options in inputs for option in options} - found
                found |= new
                unread += new
        return frozenset(found)

    @cached_property
    def _distance_from_raw(self) -> dict[str, int]:
        """Recipes between each item and what is gathered; what the bot cannot gather comes after all that it can."""
        inputs = {item: self._input_lists(item) for item in self.rules.items}
        gathered = [
            item for item in inputs if any(not way.obstacle and not way.sighting for way in self._gatherings(item))
        ]
        found = [item for item in inputs if not inputs[item] or any(way.obstacle for way in self._gatherings(item))]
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

    def _find_gatherings(self, item: str) -> tuple[Way, ...]:
        return (*self._mining(item), *self._hunting(item), *self._husbandry(item))

    def _mining(self, item: str) -> Iterator[Way]:
        rules = self.rules
        for name in rules.blocks_dropping(item):
            block = rules.blocks[name]
            if rules.variants(name)[0] != name:
                continue
            yield Way(
                "mine",
                item,
                *_yield_of(item, block.drops),
                source=name,
                tool=block.best_tool if block.harvest_tools else None,
                tier=self.tier_for(name),
                seam=seam_of(rules, name),
                obstacle=_ELSEWHERE.get(block.dimension, ""),
            )
        for name in self._blocks_sheared.get(item, ()):
            block = rules.blocks[name]
            obstacle = _ELSEWHERE.get(block.dimension, "")
            yield Way("mine", item, *_yield_of(item, block.shear_drops), source=name, tool="shears", obstacle=obstacle)

    def _hunting(self, item: str) -> Iterator[Way]:
        for name in self.rules.mobs_dropping(item):
            mob = self.rules.mobs[name]
            yields, mean = _yield_of(item, mob.drops)
            obstacle = _ELSEWHERE.get(mob.dimension, "")
            if not obstacle and name not in HUNTED:
                obstacle = f"dropped by {name}, which the bot does not hunt"
            elif not obstacle and mean < _RAREST_HUNTED_DROP:
                obstacle = f"only a rare drop of {name}"
            yield Way("kill", item, yields, mean, source=name, obstacle=obstacle)

    def _husbandry(self, item: str) -> Iterator[Way]:
        if item.endswith("_wool"):
            sighting = None if item == "white_wool" else item.replace("_wool", "_sheep")
            if sighting:
                yield Way("kill", item, source="sheep", sighting=sighting)
            yield Way("shear", item, mean=_WOOL_PER_SHEARING, source="sheep", tool="shears", sighting=sighting)
        elif item in _FILLED_FROM:
            yield Way("fill", item, inputs=((self.slot(("bucket",)), 1),), source=_FILLED_FROM[item])
        elif item == "wheat":
            yield Way("farm", item, inputs=((self.slot(("wheat_seeds",)), 1),), source="wheat", tool="hoe")

    @cached_property
    def _blocks_sheared(self) -> dict[str, list[str]]:
        blocks = defaultdict(list)
        for block in self.rules.blocks.values():
            for drop in block.shear_drops if block.natural else ():
                blocks[drop.item].append(block.name)
        return blocks


def _yield_of(item: str, drops: Iterable[Drop]) -> tuple[int, float]:
    """What can be counted on in a batch, and the mean. Drops by chance are gathered to the exact number."""
    own = [drop for drop in drops if drop.item == item]
    mean = sum(drop.mean for drop in own) - sum(drop.chance for drop in drops if drop.replaces == item)
    certain = all(drop.chance == 1 and drop.least == drop.most for drop in own)
    return max(1, int(mean)) if certain else 1, mean
