"""Handing items to a player. The game has no such verb: they are thrown, and count once they are picked up."""

from __future__ import annotations

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from minebrain.body import goals
from minebrain.body.goals import Goal
from minebrain.body.navigation import Trip, go_to
from minebrain.body.seeking import find_player, go_to_entity
from minebrain.body.terrain import UP, Terrain
from minebrain.body.work import collect_drops
from minebrain.world import Cause, Collected, Failure, Pos, Toss

if TYPE_CHECKING:
    from minebrain.body.body import Body

TRIES = 3
PATIENCE = 200  # ticks for a player to pick a gift up
DESPAWN = 6000
STEP_BACK = 5


@dataclass(slots=True)
class Gifts:
    """What was thrown to a player and still lies there."""

    lying: Counter[str] = field(default_factory=Counter)
    thrown_at: int = 0

    def enter_pickup(self, body: Body, event: Collected) -> None:
        item = event.stack.item
        if body.seen.tick - self.thrown_at > DESPAWN:
            self.lying.clear()
        if count := min(self.lying[item], event.stack.count):
            self.lying[item] -= count
            if event.player:
                body.ledger.delivered[delivery(item, event.player)] += count
                body.ledger.spent[item] += count


def delivery(item: str, player: str) -> str:
    """The ledger's key."""
    return f"{item}>{player.casefold()}"


def give(body: Body, name: str, lot: dict[str, int]) -> Counter[str]:
    """Return what the player picked up. What they leave lying is taken back."""
    before = Counter(body.ledger.delivered)

    def given() -> Counter[str]:
        new = body.ledger.delivered - before
        return +Counter({item: new[delivery(item, name)] for item in lot})

    for _ in range(TRIES):
        if not (due := (Counter(lot) - given()) & Counter(body.seen.carried)):
            break
        _throw(body, name, due)
        if not body.wait_until(lambda: not body.gifts.lying.total(), PATIENCE):
            collect_drops(body, lot, radius=STEP_BACK + 4, enough=lambda: not body.gifts.lying.total())
            body.gifts.lying.clear()
    return given()


def _throw(body: Body, name: str, lot: Counter[str]) -> None:
    go_to_entity(body, player := find_player(body, name), 3)
    with suppress(Failure):
        go_to(body, _throwing_spot((body.entity(player.id) or player).position.cell), budget=300, setbacks=1)
    if (now := body.entity(player.id)) is None:
        raise Failure(Cause.NOT_FOUND, f"lost sight of {player.name}. Find them again", name)
    body.gifts = Gifts(thrown_at=body.seen.tick)
    for item, count in (lot & Counter(body.seen.carried)).items():
        body.gifts.lying[item] = count
        body.do(Toss(item, count, now.position))
    Trip(body, goals.away_from(now.position.cell, STEP_BACK), budget=100, digging=False).advance()


def _throwing_spot(player: Pos) -> Goal:
    """A throw's length from them, with nothing between."""

    def accepts(terrain: Terrain, feet: Pos) -> bool:
        if not (1.9 < math.dist(feet[::2], player[::2]) < 2.3 and 0 <= feet.y - player.y <= 1):
            return False
        between = [feet._replace(x=(feet.x + player.x + odd) // 2, z=(feet.z + player.z + odd) // 2) for odd in (0, 1)]
        return all(terrain[terrain.cell(at) + up].free for at in between for up in (0, UP))

    return Goal(player, goals.near(player, 3).estimate, accepts)
