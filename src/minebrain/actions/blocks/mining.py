"""Mining and digging."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from minebrain.actions.arguments import Count, amounts, exactly_one, partly, refuse_unused
from minebrain.actions.base import Action, Guide
from minebrain.actions.where import Where, WhereText
from minebrain.body import Body
from minebrain.body.inventory import require_tool
from minebrain.body.safety import Coordinates
from minebrain.navigation import goals
from minebrain.navigation.hands import dig_through, refuse_to_break
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import go_to
from minebrain.rules import Rules
from minebrain.rules.fields import BlockName, ItemName
from minebrain.rules.knowledge import BLOCKS
from minebrain.skills.areas.clearing import clear
from minebrain.skills.areas.finding import fabric, growth, is_exposed, occupied, whole_blocks
from minebrain.skills.earthworks.passages import tunnel
from minebrain.skills.earthworks.working import Digger
from minebrain.skills.earthworks.worksite import ahead, is_firm
from minebrain.skills.mining import Mining
from minebrain.skills.work import break_block, bring_into_sight, collect_drops, work_at
from minebrain.text import listed
from minebrain.world import AHEAD, Blocks, Cause, Facing, Failure, Pos

MAX_NAMED = 1024  # blocks of a kind that one order breaks, unless it gives a box


class MineBlock(Action):
    """Find, mine and collect blocks; with item, count is of that drop."""

    action_type = "mine_block"
    guide = Guide(
        when="you need logs, stone, ore or plants",
        when_not="for one exact spot: use mine_at",
        examples=({"block": "#logs", "count": 4}, {"block": "gravel", "item": "flint"}),
        mistake="naming a crafted item",
        wrong={"block": "stick"},
    )

    block: BlockName
    count: Count = 1
    item: ItemName | None = None

    def run(self, body: Body) -> str:
        names = _sources(body.rules, self.block)
        facts = [body.rules.blocks[name] for name in names]
        if all(block.hardness is None for block in facts):
            raise Failure(Cause.REFUSED, f"{self.block} cannot be mined. Choose another block", self.block)
        drops = {drop.item for block in facts for drop in (*block.drops, *block.shear_drops, *block.silk_drops)}
        if self.item and drops.isdisjoint(body.rules.members(self.item)):
            gives = listed(sorted(drops)[:4])
            raise Failure(Cause.REFUSED, f"{self.block} drops {gives}, never {self.item}. Leave item out", self.item)
        mining = Mining(body, names, self.count, self.item)
        try:
            mining.run()
        except Failure as failure:
            raise partly(failure, mining.got, self.count, self.item or self.block) from None
        gains = {item: count for item, count in mining.gains.items() if item in drops}
        return f"mined {mining.broken} {self.block} and got {amounts(gains)}"


class MineAt(Action):
    """Break the block at a position, or clear where (of count such blocks)."""

    action_type = "mine_at"
    guide = Guide(
        when="particular blocks must go",
        when_not="to gather: use mine_block",
        examples=({"position": [3, 64, -7]}, {"where": "0 60 0 to 4 63 4"}),
        mistake="a name for the position",
        wrong={"position": "here"},
    )

    position: Coordinates | None = None
    where: WhereText | None = None
    block: BlockName | None = None
    count: Count | None = None

    @model_validator(mode="after")
    def _one_target(self, info: ValidationInfo) -> Self:
        exactly_one(self, "position", "where")
        if self.position:
            refuse_unused(self, info, "position is one block", "block", "count")
        elif not self.block:
            refuse_unused(self, info, "all is cleared unless a block is named", "count")
        return self

    def _clear(self, body: Body, where: Where) -> str:
        chosen = list(islice(named_blocks(body.blocks, self.block, where), self.count)) if self.block else []

        def due() -> list[Pos]:
            cells = to_clear(body.blocks, where, self.block)
            return list(set(cells).intersection(chosen)) if self.count else cells

        pit = where.bounds if where.relation == "at" and not (self.block or where.kind) else ()
        if not (broken := clear(body, due, pit)):
            raise Failure(Cause.NOT_FOUND, f"there is no {self.block or 'block'} to break there", self.block)
        return f"broke {broken} {self.block or 'blocks'}"

    def run(self, body: Body) -> str:
        if self.where:
            return self._clear(body, self.where.reached(body))
        assert self.position
        at = Pos(*self.position)
        bring_into_sight(body, at)
        block = body.blocks.at(at)
        if block is None or block.name in (*BLOCKS.airs, *BLOCKS.liquids):
            raise Failure(Cause.NOT_FOUND, f"there is only {body.blocks.name(at)} at {at}. Use find_block first")
        refuse_to_break(body, at, on_request=True)
        require_tool(body, block.name)
        before = body.seen.carried
        break_block(body, at)
        drops = [drop.item for drop in block.drops]
        collect_drops(body, drops)
        gains = {item: gain for item in drops if (gain := body.seen.carried.get(item, 0) - before.get(item, 0)) > 0}
        return f"broke the {block.name} at {at} and got {amounts(gains)}"


class Tunnel(Action):
    """Dig a passage in a direction."""

    action_type = "tunnel"
    guide = Guide(
        when="a tunnel or shaft is itself wanted",
        when_not="to reach ore: mine_block digs its own way",
        examples=({"direction": "north", "length": 20}, {"direction": "down"}),
        mistake="a relative direction",
        wrong={"direction": "left"},
    )

    direction: Literal["north", "south", "west", "east", "up", "down"]
    length: int = Field(8, ge=1, le=256)

    def run(self, body: Body) -> str:
        start, way, digger = body.seen.cell, self.direction, Digger(body)
        step = Pos(0, 1, 0) if way == "up" else Pos(0, -1, 0) if way == "down" else AHEAD[way]
        for done in range(self.length):
            feet = start.offset(*(part * (done + 1) for part in step))
            try:
                if way == "up" or way == "down":
                    self._clear(body, feet)
                    go_to(body, goals.near(feet), budget=200, setbacks=2)
                else:
                    self._bore(body, digger, ahead(feet, way, -1), way)
            except Failure as failure:
                message = f"dug {done} of {self.length} blocks {self.direction}, then stopped: {failure}"
                raise Failure(failure.cause, message, failure.subject) from None
        return f"dug {self.length} blocks {self.direction}, to {body.seen.cell}"

    def _bore(self, body: Body, digger: Digger, start: Pos, way: Facing) -> None:
        site = tunnel(start, way, 1)
        for at in site.to_dig(body.blocks):
            if is_firm(body.blocks, at):
                refuse_to_break(body, at, on_request=False, sealing=True)
        digger.advance(site.stretches[0], site)
        go_to(body, goals.near(ahead(start, way)), budget=200, setbacks=2)

    def _clear(self, body: Body, feet: Pos) -> None:
        terrain = NavGrid(body.blocks, feet)
        if self.direction == "down" and not terrain.holds_up(terrain.cell(feet)):
            raise Failure(Cause.BLOCKED, f"{body.blocks.name(feet.offset(y=-1))} lies below. Dig elsewhere")
        for at in (feet.offset(y=1), feet):
            if (block := body.blocks.at(at)) and block.solid:
                refuse_to_break(body, at, on_request=False)
                work_at(body, goals.beside(at), partial(dig_through, body, at))


def named_blocks(blocks: Blocks, name: str, where: Where) -> Iterator[Pos]:
    """The nearest first. What is buried is meant only in a box."""
    names = [variant for member in blocks.rules.block_members(name) for variant in blocks.rules.variants(member)]
    found = whole_blocks(blocks, names, where.bounds)
    return found if where.relation == "at" else (at for at in found if is_exposed(blocks, at))


def to_clear(blocks: Blocks, where: Where, only: str | None) -> list[Pos]:
    assert where.box
    if only:
        return list(named_blocks(blocks, only, where))
    if where.relation == "at" and where.kind in ("building", "pen"):
        return fabric(blocks, where.box, fenced=where.kind == "pen")
    if where.relation in ("at", "in"):
        return occupied(blocks, where.box)
    return growth(blocks, where.bounds)


def _sources(rules: Rules, name: str) -> tuple[str, ...]:
    """The blocks to mine for a name: a tag's natural members, an ore in both rocks, and stone for cobblestone."""
    names = tuple(variant for member in rules.block_members(name) for variant in rules.variants(member))
    natural = tuple(name for name in names if rules.blocks[name].natural)
    found = natural or tuple(source for name in names for source in rules.blocks_dropping(name)) or names
    found += BLOCKS.dug_for.get(name, ())
    return tuple(sorted(dict.fromkeys(found), key=lambda name: rules.blocks[name].dimension != "overworld"))
