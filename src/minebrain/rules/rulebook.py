"""The rules of one game version, and the questions that they answer."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import repeat

from minebrain.rules.facts import Block, Cutting, Deposit, Drop, Item, Mob, Recipe, Smelting
from minebrain.rules.grids import Grid, filled_cells, fits, trimmed
from minebrain.rules.knowledge import BLOCKS, OVERWORLD, STATIONS
from minebrain.rules.states import BlockStates, StateLayout

# Bedrock reaches up to -60, and air below -54 is lava.
LOWEST_SAFE_Y = -53

_UNKNOWN_HARDNESS = 1.5


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    version: str
    items: Mapping[str, Item]
    blocks: Mapping[str, Block]  # in the order of their ids
    mobs: Mapping[str, Mob]
    tags: Mapping[str, tuple[str, ...]]  # item tags, without the '#'
    recipes: Mapping[str, tuple[Recipe, ...]]  # by output
    smeltings: Mapping[str, tuple[Smelting, ...]]  # by output
    deposits: Sequence[Deposit]
    cuttings: Sequence[Cutting] = ()
    state_layouts: Callable[[], Mapping[str, StateLayout]] = dict  # read only once a world needs them

    def __repr__(self) -> str:
        return f"<Rules {self.version}>"

    @cached_property
    def blocks_by_id(self) -> Sequence[Block]:
        return tuple(self.blocks.values())

    @cached_property
    def states(self) -> BlockStates:
        return BlockStates(self.blocks_by_id, self.state_layouts())

    def current_name(self, name: str) -> str:
        """What a block or its item, named in an older file, is called in this version."""
        return name if name in self.blocks else BLOCKS.placing.renamed.get(name, name)

    def members(self, name: str) -> tuple[str, ...]:
        """The items that an item's name or a "#tag" stands for; none if it is unknown."""
        if name.startswith("#"):
            return self.tags.get(name[1:], ())
        return (name,) if name in self.items else ()

    def block_members(self, name: str) -> tuple[str, ...]:
        names = self.members(name) if name.startswith("#") else (name,)
        return tuple(name for name in names if name in self.blocks)

    def count(self, inventory: Mapping[str, int], name: str) -> int:
        if name.startswith("#"):
            return sum(map(inventory.get, self.members(name), repeat(0)))
        return inventory.get(name, 0)

    def match(self, rows: Grid) -> Recipe | None:
        """What a grid of items makes, wherever in it they lie. An empty cell is None."""
        return self._match(tuple(map(tuple, rows)))

    def smelted(self, item: str, furnace: str = STATIONS.smelting) -> Smelting | None:
        """A smoker or a blast furnace takes only its own kind of thing, and is quicker."""
        way = self._smelting_of.get(item)
        if way is None or furnace not in STATIONS.quick_furnaces:
            return way
        takes = way.output in STATIONS.quick_furnaces[furnace]
        return replace(way, ticks=way.ticks // STATIONS.pace(furnace)) if takes else None

    def cuttings_to(self, item: str) -> tuple[Cutting, ...]:
        return self._cuttings_to.get(item, ())

    def can_harvest(self, block: str, held: str | None) -> bool:
        tools = self.blocks[block].harvest_tools
        return not tools or held in tools

    def harvest_tier(self, block: str) -> int:
        """The lowest tier of tool that harvests the block."""
        items = [self.items.get(name) for name in self.blocks[block].harvest_tools]
        return min((item.tool.tier for item in items if item and item.tool), default=0)

    def dig_ticks(
        self, block: str, held: str | None, *, submerged: bool = False, airborne: bool = False, efficiency: int = 0
    ) -> int:
        """How long the block takes to break; 0 is at once. Its hardness must not be None."""
        hardness = self.blocks[block].hardness
        if hardness is None:
            raise ValueError(f"{block} cannot be broken")
        speed = self._dig_speed(self.blocks[block], held)
        if efficiency and speed > 1:
            speed += efficiency**2 + 1
        speed /= (5 if submerged else 1) * (5 if airborne else 1)
        ticks = round(hardness * (30 if self.can_harvest(block, held) else 100) / speed, 6)
        return 0 if ticks <= 1 else math.ceil(ticks)

    def drops(self, block: str, held: str | None, *, silk: bool = False) -> tuple[Drop, ...]:
        facts = self.blocks[block]
        if silk and facts.silk_drops and self.can_harvest(block, held):
            return facts.silk_drops
        if held == "shears" and facts.shear_drops:
            return facts.shear_drops
        return facts.drops if self.can_harvest(block, held) else ()

    def blocks_dropping(self, item: str) -> tuple[str, ...]:
        """The natural blocks that drop the item without shears, the most generous first."""
        return self._blocks_dropping.get(item, ())

    def mobs_dropping(self, item: str) -> tuple[str, ...]:
        """The mobs that drop the item, the most generous first."""
        return self._mobs_dropping.get(item, ())

    def variants(self, block: str) -> tuple[str, ...]:
        """An ore in stone and in deepslate, given either; any other block alone."""
        in_stone = block.removeprefix("deepslate_")
        both = (in_stone, f"deepslate_{in_stone}")
        return both if block.endswith("_ore") and both[1] in self.blocks else (block,)

    def best_height(self, block: str) -> int | None:
        """The level below the sea's and above the lava where the block is commonest. None if it has no deposits."""
        return self._best_heights.get(self.variants(block)[0])

    def narrowed(self, items: Collection[str], blocks: Collection[str]) -> "Rules":
        """These rules on a server with just those items and blocks. An unknown block is solid, and not natural."""
        kept = frozenset(items) - {"air"}

        def only(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(name for name in names if name in kept and name in self.items)

        def dropped(drops: Iterable[Drop]) -> tuple[Drop, ...]:
            return tuple(drop for drop in drops if drop.item in kept)

        def block(index: int, name: str) -> Block:
            if not (known := self.blocks.get(name)):
                return Block(index, name, _UNKNOWN_HARDNESS, solid=True, full_cube=True, natural=False)
            # Before there was raw iron, the ore dropped itself.
            drops = dropped(known.drops) or (dropped([Drop(name)]) if name.endswith("_ore") else ())
            sheared, silken = dropped(known.shear_drops), dropped(known.silk_drops)
            return replace(known, id=index, drops=drops, shear_drops=sheared, silk_drops=silken)

        def recipes(output: str) -> Iterable[Recipe]:
            for recipe in self.recipes.get(output, ()):
                ingredients = tuple(replace(part, options=only(part.options)) for part in recipe.ingredients)
                if all(part.options for part in ingredients):
                    yield replace(
                        recipe, rows=tuple(tuple(map(only, row)) for row in recipe.rows), ingredients=ingredients
                    )

        def smeltings(output: str) -> Iterable[Smelting]:
            for smelting in self.smeltings.get(output, ()):
                if inputs := only(smelting.inputs):
                    yield replace(smelting, inputs=inputs)

        names = sorted(kept)
        return Rules(
            version=self.version,
            items={name: self.items.get(name) or Item(name, stack_size=64) for name in names},
            blocks={name: block(index, name) for index, name in enumerate(["air", *sorted(set(blocks) - {"air"})])},
            mobs={name: replace(mob, drops=dropped(mob.drops)) for name, mob in self.mobs.items()},
            tags={tag: left for tag, members in self.tags.items() if (left := only(members))},
            recipes={name: made for name in names if (made := tuple(recipes(name)))},
            smeltings={name: cooked for name in names if (cooked := tuple(smeltings(name)))},
            deposits=tuple(deposit for deposit in self.deposits if deposit.block in blocks),
            cuttings=tuple(cutting for cutting in self.cuttings if {cutting.input, cutting.output} <= kept),
            state_layouts=self.state_layouts,
        )

    def _dig_speed(self, block: Block, held: str | None) -> float:
        item = self.items.get(held or "")
        if not item or not (tool := item.tool):
            return 1
        name, leaves = block.name, block.name.endswith("_leaves")
        if tool.kind == "sword":
            if name in ("bamboo", "bamboo_sapling"):
                return math.inf
            return 15 if name == "cobweb" else 1.5 if name in BLOCKS.sword_cuts else 1
        if tool.kind == "shears" and block.best_tool != "shears":
            return 15 if leaves or name == "cobweb" else 2 if name in ("vine", "glow_lichen") else 1
        return tool.speed if tool.kind == block.best_tool else 1

    @cached_property
    def _match(self) -> Callable[[Grid], Recipe | None]:
        def match(rows: Grid) -> Recipe | None:
            recipes = self._recipes_using.get(filled_cells(grid)[0], ()) if (grid := trimmed(rows)) else ()
            return next((recipe for recipe in recipes if fits(recipe, grid)), None)

        return lru_cache(maxsize=256)(match)

    @cached_property
    def _recipes_using(self) -> Mapping[str, list[Recipe]]:
        using = defaultdict(list)
        for recipes in self.recipes.values():
            for recipe in recipes:
                for item in {option for part in recipe.ingredients for option in part.options}:
                    using[item].append(recipe)
        return using

    @cached_property
    def _smelting_of(self) -> Mapping[str, Smelting]:
        return {item: way for ways in self.smeltings.values() for way in ways for item in way.inputs}

    @cached_property
    def _cuttings_to(self) -> Mapping[str, tuple[Cutting, ...]]:
        by_output: dict[str, tuple[Cutting, ...]] = {}
        for cutting in self.cuttings:
            by_output[cutting.output] = (*by_output.get(cutting.output, ()), cutting)
        return by_output

    @cached_property
    def _blocks_dropping(self) -> Mapping[str, tuple[str, ...]]:
        return _by_drop(block for block in self.blocks.values() if block.natural)

    @cached_property
    def _mobs_dropping(self) -> Mapping[str, tuple[str, ...]]:
        return _by_drop(self.mobs.values())

    @cached_property
    def _best_heights(self) -> Mapping[str, int]:
        def richest(block: str) -> int:
            own = [deposit for deposit in self.deposits if deposit.block == block]
            everywhere = [deposit for deposit in own if not deposit.biomes] or own
            # Ten levels of cover keep a tunnel under the beds of rivers.
            levels = range(OVERWORLD.sea_level - 10, LOWEST_SAFE_Y - 1, -1)
            return max(levels, key=lambda y: sum(deposit.blocks_per_chunk(y) for deposit in everywhere))

        return {block: richest(block) for block in dict.fromkeys(deposit.block for deposit in self.deposits)}


def _by_drop(sources: Iterable[Block | Mob]) -> dict[str, tuple[str, ...]]:
    means: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for source in sources:
        for drop in source.drops:
            means[drop.item][source.name] += drop.mean
    return {
        item: tuple(sorted(mean, key=lambda name: (-mean[name], name != item, len(name), name)))
        for item, mean in means.items()
    }
