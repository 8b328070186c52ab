"""Entering what a primitive really did, by comparing the world after it with the world before."""

from __future__ import annotations

import math
from collections import Counter
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from minebrain.body.chests import enter_deposit
from minebrain.body.home import forget_ruin
from minebrain.body.memory import note
from minebrain.body.merchants import MAX_MERCHANTS, Merchant
from minebrain.body.refusals import enter_success
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.world import (
    Attack,
    Collected,
    Container,
    Craft,
    Cut,
    Dig,
    Outcome,
    Place,
    Pos,
    Primitive,
    Shoot,
    Trade,
    Use,
    Walk,
)
from minebrain.world.chests import halves

if TYPE_CHECKING:
    from minebrain.body.body import Body

MAX_DUG = 20_000
GIVING_RANGE = 8  # blocks
LAST_DIGS = 64


def enter_gift(body: Body, event: Collected) -> None:
    """The game does not say who threw an item. One that turns up by a player, and is not the bot's work, is theirs."""
    seen, item = body.seen, event.stack.item
    if event.player or item in body.reserved.gathering or item in body.recent.discarded:
        return
    close = takewhile(lambda each: math.dist(each.position, seen.position) <= GIVING_RANGE, seen.entities)
    if any(each.kind == "player" and not body.team.has(each.name) for each in close):
        dug = set(islice(reversed(body.recent.dug.values()), LAST_DIGS))
        if all(drop.item != item for name in dug for drop in body.rules.blocks[name].drops):
            _keep(body, item, event.stack.count, seen.carried.get(item, 0))


def _keep(body: Body, item: str, count: int, carried: int) -> None:
    keepsakes = body.memory.of("overworld").keepsakes
    note(keepsakes, item, max(min(keepsakes.get(item, 0) + count, carried), 0))


class Effects:
    """Opened before a primitive starts, and closed however it ends."""

    def __init__(self, body: Body, primitive: Primitive) -> None:
        self._body, self._primitive, self._before = body, primitive, body.seen
        at = primitive.at if isinstance(primitive, Dig | Place | Use) else None
        self._block = body.blocks.name(at) if at else None
        if isinstance(primitive, Attack | Shoot):
            note(body.recent.blows, primitive.entity, self._before.tick, limit=50)

    def close(self, outcome: Outcome | None) -> None:
        body, primitive, held = self._body, self._primitive, self._before.held
        worked = outcome is not None and outcome.failure is None
        if worked and body.memory.undone and isinstance(primitive, Dig | Place):
            enter_success(body.memory, primitive.at)
        match primitive:
            case Walk() if outcome:
                body.recent.stalls = 0 if worked or body.seen.cell != self._before.cell else body.recent.stalls + 1
            case Dig(at) if worked or (outcome is None and self._changed(at)):
                self._enter_broken(at)
            case Place(at) if held and (worked or (outcome is None and self._changed(at))):
                name = body.blocks.name(at) or held
                body.journal.log("block_placed", block=name, at=at)
                body.memory.enter_block(at, name, "kept")
                body.ledger.spent[held] += not self._before.creative
            case Craft(rows, times) if recipe := body.rules.match(rows):
                if (crafts := min(self._gained(recipe.output) // recipe.count, times)) > 0:
                    cells = Counter(item for row in rows for item in row if item)
                    uses = {item: count * crafts for item, count in cells.items()}
                    body.ledger.enter_craft(recipe.output, crafts * recipe.count, uses)
            case Cut(_, source, output) if (made := self._gained(output)) > 0:
                body.ledger.enter_craft(output, made, {source: -self._gained(source)})
            case Trade(entity):
                self._enter_trade(entity, outcome)
            case Use(at) if at and self._changed(at):
                self._enter_reworked(at)
            case Container(at, put, take) if worked or (outcome is None and not body.recent.loss):
                chest = halves(body.blocks.state_at, at)
                contents = outcome.contents if outcome else self._reckoned(chest[0], {*put, *take})
                body.memory.chests.pop(chest[-1], None)  # as it was before it had another half
                if outcome or contents:
                    note(body.memory.chests, chest[0], dict(contents))
                stored = {item: -gain for item in put if (gain := self._gained(item)) < 0}
                body.ledger.spent.update(stored)
                theirs = {item: count for item, count in stored.items() if item in body.reserved.storing}
                enter_deposit(body.memory, chest, theirs)
                for way, items in (("put", put), ("take", take)):
                    body.ledger.deeds.update({f"{way}>{item}": abs(self._gained(item)) for item in items})
                for item in {*put, *take}:
                    _keep(body, item, self._gained(item) if item in take else 0, body.seen.carried.get(item, 0))
                for item in take:  # as much as the bot ever gave up may be its own, coming back
                    own = body.ledger.spent[item] - body.ledger.recovered[item]
                    body.ledger.recovered[item] += max(min(self._gained(item), own), 0)

    def _reckoned(self, chest: Pos, moved: set[str]) -> dict[str, int]:
        """What is in a chest whose window closed early: the inventory alone tells what was moved."""
        inside = Counter(self._body.memory.chests.get(chest, {}))
        inside.subtract({item: self._gained(item) for item in sorted(moved)})
        return +inside

    def _enter_trade(self, entity: int, outcome: Outcome | None) -> None:
        body = self._body
        body.ledger.spent.update(Counter(self._before.carried) - Counter(body.seen.carried))
        if outcome and outcome.trade_offers and (villager := body.entity(entity)):
            profession = villager.profession or villager.kind
            merchant = Merchant(profession, villager.position.cell, outcome.trade_offers, body.seen.day)
            note(body.memory.merchants, entity, merchant, MAX_MERCHANTS)

    def _enter_reworked(self, at: Pos) -> None:
        """What the bot tills is its own, and what is its own stays so when it is stripped or carved."""
        memory, name = self._body.memory, self._body.blocks.name(at)
        purpose = "kept" if name == FARMING.farmland else memory.purpose_of(at, self._block)
        if name and purpose and name not in BLOCKS.airs:
            memory.enter_block(at, name, purpose)

    def _changed(self, at: Pos) -> bool:
        return self._body.blocks.name(at) not in (self._block, None)

    def _gained(self, item: str) -> int:
        return self._body.seen.carried.get(item, 0) - self._before.carried.get(item, 0)

    def _enter_broken(self, at: Pos) -> None:
        body, name = self._body, self._block
        if name is None:
            return
        body.journal.log("block_broken", block=name, at=at)
        if not (purpose := body.memory.purpose_of(at, name)):
            note(body.recent.dug, at, name, limit=MAX_DUG)
        if purpose != "scaffold":
            body.ledger.broken[name] += 1
        body.recent.last_drop = body.seen.tick
        if purpose not in (None, "scaffold") and name not in FARMING.crops_by_block:
            body.ledger.recovered.update(drop.item for drop in body.rules.drops(name, self._before.held))
        body.memory.forget_block(at)
        if purpose == "kept":
            forget_ruin(body.memory, at)
