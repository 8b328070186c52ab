"""Handing items to a player. The game has no such verb: they are thrown, and count once they are picked up."""

import math
from collections import Counter
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.ledger import delivery
from minebrain.body.recent import Gifts
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.terrain import UP, NavGrid
from minebrain.navigation.trips import Trip, go_to
from minebrain.rules.enchanting.gear import Enchantments
from minebrain.skills.seeking import find_player, go_to_entity
from minebrain.skills.work import collect_drops
from minebrain.world import Cause, Failure, Pos, Toss

TRIES = 3
PATIENCE = 200  # ticks for a player to pick a gift up
STEP_BACK = 5
THROW, PICKUP = 2.2, 1.5  # blocks that an item flies, and within which it is picked up
CROWDED = 2  # blocks from the player, within which another might catch it


def give(
    body: Body, name: str, lot: dict[str, int], enchantments: Enchantments | None = None, potion: str | None = None
) -> Counter[str]:
    """Return what the player picked up. What they leave lying is taken back."""
    before = Counter(body.ledger.delivered)

    def given() -> Counter[str]:
        new = body.ledger.delivered - before
        return +Counter({item: new[delivery(item, name)] for item in lot})

    for _ in range(TRIES):
        if not (due := (Counter(lot) - given()) & Counter(body.seen.carried)):
            break
        _throw(body, name, due, enchantments, potion)
        if not body.wait_until(lambda: not body.recent.gifts.lying.total(), PATIENCE):
            collect_drops(body, lot, radius=STEP_BACK + 4, enough=lambda: not body.recent.gifts.lying.total())
            body.recent.gifts.lying.clear()
    return given()


def await_pickup(body: Body) -> None:
    """After a hand-over that was cut short, or what is still in the air would be got a second time."""
    if (gifts := body.recent.gifts).lying.total():
        body.wait_until(lambda: not gifts.lying.total(), gifts.thrown_at + PATIENCE - body.seen.tick)


def _throw(body: Body, name: str, lot: Counter[str], enchantments: Enchantments | None, potion: str | None) -> None:
    go_to_entity(body, player := find_player(body, name), 3)
    at = (body.entity(player.id) or player).position.cell
    for mate in body.team.mates:
        if mate.name != player.name and mate.seen and math.dist(mate.seen.cell, at) <= CROWDED:
            mate.in_the_way_at = mate.seen.cell
    others = (each for each in body.seen.entities if each.kind == "player" and each.id != player.id)
    bystanders = [each.position.cell for each in others if math.dist(each.position.cell, at) <= CROWDED]
    try:
        go_to(body, _throwing_spot(at, bystanders), budget=300, setbacks=1)
    except Failure:  # in a tunnel, there may be rock between them
        with suppress(Failure):
            go_to(body, goals.near(at, 1), setbacks=1)
    if (now := body.entity(player.id)) is None:
        raise Failure(Cause.NOT_FOUND, f"lost sight of {player.name}. Find them again", name)
    body.recent.gifts = Gifts(thrown_at=body.seen.tick)
    for item, count in (lot & Counter(body.seen.carried)).items():
        body.recent.gifts.lying[item] = count
        body.do(Toss(item, count, now.position, enchantments, potion))
    Trip(body, goals.away_from(now.position.cell, STEP_BACK), budget=100, digging=False).advance()


def _throwing_spot(player: Pos, bystanders: list[Pos]) -> PathGoal:
    """A throw's length from them, with nothing between. A longer one falls short, where only they can pick it up."""

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        far, dx, dz = math.dist(feet[::2], player[::2]), player.x - feet.x, player.z - feet.z
        if not (1.9 < far < (3.2 if bystanders else 2.3) and 0 <= feet.y - player.y <= 1):
            return False
        x, z = feet.x + dx * THROW / far, feet.z + dz * THROW / far
        if any(max(abs(x - other.x), abs(z - other.z)) < PICKUP for other in bystanders):
            return False
        parts = round(far)
        between = [
            feet.offset((dx * part + odd) // parts, 0, (dz * part + odd) // parts)
            for part in range(1, parts)
            for odd in (0, parts - 1)
        ]
        return all(terrain[terrain.cell(at) + up].free for at in between for up in (0, UP))

    return PathGoal(player, goals.near(player, 4 if bystanders else 3).estimate, accepts)
