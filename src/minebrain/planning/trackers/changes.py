"""Trackers for changes to the world: what was broken, placed or harvested, and an area cleared or filled."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Self

from pydantic import Field, model_validator

from minebrain.actions import Action, FarmCrop, MineAt, PlaceBlock
from minebrain.actions.arguments import MAX_CARRIED
from minebrain.actions.blocks.mining import MAX_NAMED, named_blocks, to_clear
from minebrain.actions.blocks.placing import to_fill
from minebrain.actions.where import AREA, NEARBY, Where, WhereText
from minebrain.body import Body
from minebrain.body.reservations import Permit
from minebrain.navigation.trips import depth
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, read_deeds, tallied
from minebrain.planning.trackers.blocks import AIR, outside_the_world
from minebrain.planning.trackers.deliveries import load
from minebrain.planning.trackers.items import Count
from minebrain.planning.trackers.located import Located
from minebrain.planning.trackers.portions import Countable, held
from minebrain.rules import Block, Rules
from minebrain.rules.fields import BlockName, ItemName
from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS
from minebrain.skills.areas.finding import is_ripe, patch, whole_blocks
from minebrain.skills.areas.furnishing import CLIMB
from minebrain.skills.areas.harvesting import plants
from minebrain.text import listed
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

FIELD_GAP = 3  # between the rows of one field, with water or a path in it


def tools_for(cells: Iterable[Pos], facts: Facts) -> Demand:
    """A pickaxe that is good enough, where one is needed and none is held."""
    blocks = (facts.rules.blocks[name] for name in {facts.blocks.name(at) for at in cells} if name)
    return Demand(hold=dict.fromkeys(filter(None, (least_tool(block, facts) for block in blocks)), 1))


def least_tool(block: Block, facts: Facts) -> str | None:
    """That the block needs, unless one that will do is held."""
    if not (block.solid and (able := block.harvest_tools) and able.isdisjoint(facts.seen.carried)):
        return None
    return next((tool for tool in ITEMS.pickaxes if tool in able), min(able))


def _narrowed(where: Where | None, cells: list[Pos]) -> Where | None:
    """An order that did not say where is about the cells that were counted for it."""
    return Where("in", AREA, Cuboid.about(cells)) if where and where.relation == "near" else where


class Broken(Located, Countable):
    """The bot broke that many of these blocks, the nearest first, whoever placed them."""

    type = "broken"
    subject = "block"

    block: BlockName
    count: int = Field(1, ge=1, le=MAX_NAMED)

    def _left(self, facts: Facts) -> int:
        return max(self.count - tallied(facts, "broken", self._names(facts)), 0)

    def _names(self, facts: Facts) -> list[str]:
        return [name for member in facts.rules.block_members(self.block) for name in facts.rules.variants(member)]

    def _standing(self, facts: Facts, most: int) -> list[Pos]:
        in_sight = self.where and self.bounds(facts)
        return list(islice(named_blocks(facts.blocks, self.block, self.where), most)) if self.where and in_sight else []

    def _all(self, facts: Facts) -> list[Pos]:
        """Of a fence or a heap, the nearest; of torches and the like, all that are there."""
        cells = self._standing(facts, MAX_NAMED + 1)
        joined = (
            cells and self.where and self.where.relation == "near" and facts.rules.blocks[self._names(facts)[0]].solid
        )
        return patch(cells, FIELD_GAP * 2) if joined and len(cells) <= MAX_NAMED else cells

    def stock(self, facts: Facts) -> dict[str, int] | None:
        if len(cells := self._all(facts)) > MAX_NAMED:
            raise Blocked(f"there is too much {self.block} about to tell which is meant. Give me two corners")
        return {self.block: len(cells)} if self.bounds(facts) else None

    def lot(self, name: str, count: int, facts: Facts) -> Tracker:
        return self.model_copy(update={"count": count, "where": _narrowed(self.where, self._all(facts))})

    def none_there(self, facts: Facts) -> str:
        return f"I see no {self.block} there. Stand by it and tell me again"

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "broken", self._names(facts), self.count, f"{self.block} broken")

    def describe(self) -> str:
        return f"{self.count} {self.block} broken{self._there}"

    def title(self) -> str:
        return f"Break {self.count} {self.block}"

    def demand(self, facts: Facts) -> Demand:
        return tools_for(self._standing(facts, self._left(facts)), facts)

    def yields(self, facts: Facts) -> dict[str, int]:
        drops = facts.rules.blocks[self._names(facts)[0]].drops
        return {drop.item: int(drop.mean * self.count) for drop in drops}

    def permits(self, facts: Facts) -> list[Permit]:
        cells = self._standing(facts, self._left(facts))
        return [Permit(cells=frozenset(cells), blocks=frozenset(self._names(facts)))]

    def suggest(self, facts: Facts) -> Action:
        breaking = MineAt.model_construct(where=self.where, block=self.block, count=self._left(facts))
        return self.way_there(facts) or breaking

    def flaw(self, facts: Facts) -> str | None:
        if all(facts.rules.blocks[name].hardness is None or name in BLOCKS.liquids for name in self._names(facts)):
            return f"{self.block} cannot be broken"
        return None

    def is_missing(self, facts: Facts) -> str | None:
        return self.none_there(facts) if self._left(facts) and not self._standing(facts, 1) else None


class Placed(Located, Countable):
    """The bot placed or planted that many there, and they stand."""

    type = "placed"

    item: ItemName
    count: Count = 1

    def _keys(self, facts: Facts) -> list[str]:
        return [f"placed>{item}" for item in facts.rules.members(self.item)]

    def standing(self, facts: Facts) -> list[Pos]:
        """The newest last."""
        names = {facts.rules.items[item].places for item in facts.rules.members(self.item)}
        there = self.where.bounds.grown(0, CLIMB) if self.where and self.where.box else None
        own = (at for at, (name, purpose) in facts.memory.placed.items() if name in names and purpose == "kept")
        own = (at for at in own if facts.blocks.properties(at).get("part") != "head")
        return [at for at in own if (there is None or at in there) and facts.blocks.name(at) not in BLOCKS.airs]

    def _have(self, facts: Facts) -> int:
        placed = tallied(facts, "deeds", self._keys(facts))
        return min(placed, len(self.standing(facts))) if placed > 0 else 0

    def stock(self, facts: Facts) -> dict[str, int]:
        stock = {item: count for item, count in held(facts, self.item).items() if facts.rules.items[item].places}
        if self._sows(facts.rules) and (plots := self._bare_plots(facts)):  # a field is filled, not widened
            return {item: min(count, plots) for item, count in list(stock.items())[:1]}
        return stock

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        """Plants that nobody named a place for go above the mine that the bot is in."""
        blocks = (facts.rules.items[item].places for item in facts.rules.members(self.item))
        are_plants = self._sows(facts.rules) or any(block in BLOCKS.support.plants for block in blocks)
        if are_plants and not (self.where or facts.speaker) and (down := depth(body, here := facts.seen.cell)):
            return self.model_copy(update={"where": replace(NEARBY, box=Cuboid.about([here.offset(y=down)]))})
        return super().taken_up(facts, body)

    def _sows(self, rules: Rules) -> bool:
        return all(rules.items[item].places in FARMING.sown for item in rules.members(self.item))

    def _bare_plots(self, facts: Facts) -> int:
        box = self.bounds(facts)
        plots = whole_blocks(facts.blocks, [FARMING.farmland], box.grown(0, 1)) if box else ()
        return sum(facts.blocks.name(at.offset(y=1)) in BLOCKS.airs for at in plots)

    def read(self, facts: Facts) -> Reading:
        claims = claim(facts, "deeds", self._keys(facts), self.count)
        return Reading.counted(self._have(facts), self.count, f"{self.item} placed", claims)

    def describe(self) -> str:
        return f"{self.count} {self.item} placed{self._there}"

    def title(self) -> str:
        return f"Place {self.count} {self.item}"

    def demand(self, facts: Facts) -> Demand:
        if not (due := load(facts, self.item, self.count - self._have(facts))):
            return Demand()
        tills = self._sows(facts.rules) and self._bare_plots(facts) < due
        return Demand(spend={self.item: due}, hold={ITEMS.made_with[FARMING.farmland]: 1} if tills else {})

    def suggest(self, facts: Facts) -> Action:
        due = load(facts, self.item, self.count - self._have(facts))
        return self.way_there(facts) or PlaceBlock.model_construct(item=self.item, where=self.where, count=due)

    def flaw(self, facts: Facts) -> str | None:
        if not any(facts.rules.items[item].places for item in facts.rules.members(self.item)):
            return f"{self.item} is not a block, so it cannot be placed"
        return (self.where and self.where.box and outside_the_world(self.where.box.middle, facts)) or None


class Harvested(Located, Countable):
    """The bot harvested that many ripe plants of a field, and replanted."""

    type = "harvested"

    item: ItemName = "#crops"
    count: Count = 1

    def _keys(self, facts: Facts) -> list[str]:
        return [f"harvested>{item}" for item in facts.rules.members(self.item)]

    def _left(self, facts: Facts) -> int:
        return self.count - tallied(facts, "deeds", self._keys(facts))

    def _field(self, facts: Facts) -> list[Pos]:
        box = self.bounds(facts)
        cells = plants(facts.blocks, facts.rules.members(self.item), box) if box else []
        cells.sort(key=lambda at: not is_ripe(facts.blocks, at))
        return patch(cells, FIELD_GAP) if self.where and self.where.relation == "near" else cells

    def _ripe(self, facts: Facts) -> list[Pos]:
        return [at for at in self._field(facts) if is_ripe(facts.blocks, at)]

    def stock(self, facts: Facts) -> Counter[str] | None:
        crops = {block: name for name, block in FARMING.produce.items()}
        return Counter(crops[facts.blocks.name(at) or ""] for at in self._ripe(facts)) if self.bounds(facts) else None

    def lot(self, name: str, count: int, facts: Facts) -> Tracker:
        return self.model_copy(
            update={"item": name, "count": count, "where": _narrowed(self.where, self._field(facts))}
        )

    def none_there(self, facts: Facts) -> str:
        if field := self._field(facts):
            return f"nothing is ripe yet in the field at {field[0]}. Ask again later"
        return f"I see no {self.item} growing there. Stand by the field and tell me again"

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "deeds", self._keys(facts), self.count, f"{self.item} harvested")

    def describe(self) -> str:
        return f"{self.count} {self.item} harvested{self._there}"

    def title(self) -> str:
        return f"Harvest {self.count} {self.item}"

    def yields(self, facts: Facts) -> dict[str, int]:
        block = FARMING.produce.get(facts.rules.members(self.item)[0])
        return {drop.item: drop.least * self.count for drop in facts.rules.blocks[block].drops[:1]} if block else {}

    def permits(self, facts: Facts) -> list[Permit]:
        box = self.bounds(facts)
        cells = plants(facts.blocks, facts.rules.members(self.item), box) if box else []
        ripe = frozenset(at for at in cells if is_ripe(facts.blocks, at))
        return [Permit(cells=ripe, blocks=frozenset(FARMING.produce.values()))]

    def suggest(self, facts: Facts) -> Action:
        count = min(self._left(facts), MAX_CARRIED)
        return self.way_there(facts) or FarmCrop.model_construct(item=self.item, count=count, where=self.where)

    def flaw(self, facts: Facts) -> str | None:
        if FARMING.produce.keys().isdisjoint(facts.rules.members(self.item)):
            return f"{self.item} is no crop of a field; those are {listed(FARMING.produce)}"
        return None

    def is_missing(self, facts: Facts) -> str | None:
        return self.none_there(facts) if self._left(facts) > 0 and not self._ripe(facts) else None


class AreaState(Located):
    """The box or building is cleared (of only one block, if given), or filled with the block."""

    type = "area"

    where: WhereText
    block: BlockName = AIR
    only: BlockName | None = None

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        if self.block != AIR and self.only:
            raise ValueError("only is for clearing; leave it out, or leave block as air")
        if self.block != AIR and (self.where.relation not in ("at", "in") or not (self.where.box or self.where.kind)):
            raise ValueError('to fill, give where as two corners: "X Y Z to X Y Z"')
        return self

    def due(self, facts: Facts) -> list[Pos]:
        if not self.bounds(facts):
            return []
        if self.block == AIR:
            return to_clear(facts.blocks, self.where, self.only)
        return to_fill(facts.blocks, self.where.bounds, facts.rules.block_members(self.block))

    def read(self, facts: Facts) -> Reading:
        if not self.bounds(facts):
            return Reading(False, 0, "the place is not in sight")
        left = len(self.due(facts))
        worked = sum(count for key, count in facts.tally.items() if key.startswith(("broken:", "spent:")))
        words = f"{left} blocks to {'clear' if self.block == AIR else 'fill'}"
        return Reading(not left, worked / (worked + left) if left else 1, words)

    def describe(self) -> str:
        state = f"clear of {self.only or 'blocks'}" if self.block == AIR else f"all {self.block}"
        return f"{self.where} is {state}"

    def title(self) -> str:
        return "Clear the area" if self.block == AIR else f"Fill the area with {self.block}"

    def demand(self, facts: Facts) -> Demand:
        due = self.due(facts)
        tools = tools_for(due, facts)
        if self.block == AIR or not due:
            return tools
        return tools + Demand(spend={self.block: load(facts, self.block, len(due))})

    def permits(self, facts: Facts) -> list[Permit]:
        return [Permit(cells=frozenset(self.due(facts)))]

    def suggest(self, facts: Facts) -> Action:
        if self.block == AIR:
            return self.way_there(facts) or MineAt.model_construct(where=self.where, block=self.only)
        return self.way_there(facts) or PlaceBlock.model_construct(item=self.block, where=self.where, fill=True)

    def flaw(self, facts: Facts) -> str | None:
        if self.block != AIR and not facts.rules.members(self.block):
            return f"{self.block} cannot be placed from the inventory"
        corners = (self.where.box.low, self.where.box.high) if self.where.box else ()
        return next(filter(None, (outside_the_world(at, facts) for at in corners)), None)
