"""Going to players and mobs, wherever they are by now, and to biomes."""

import math
from collections.abc import Callable
from contextlib import suppress

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.terrain import surface_height
from minebrain.navigation.trips import Trip
from minebrain.rules.biomes import BIOMES, is_kind_of
from minebrain.skills.searching.exploring import explore, give_up_on, why_in_vain
from minebrain.skills.survival.threats import distance
from minebrain.skills.wildlife.tracking import search_for_animal
from minebrain.text import one_line
from minebrain.world import TICKS_PER_SECOND, Cause, Entity, Failure, Pos

MAX_CHASE = 60  # legs after an entity that keeps moving
CLOSE = 2
AT_HEEL = 4
COMPANY = 12  # blocks within which time counts as spent with a player
MAX_MISSES = 5
CLOSE_LOOK = 48  # blocks within which even a narrow river is noticed


def player_in_sight(body: Body, name: str) -> Entity | None:
    players = (entity for entity in body.seen.entities if entity.kind == "player")
    return next((player for player in players if (player.name or "").casefold() == name.casefold()), None)


def find_player(body: Body, name: str) -> Entity:
    """One who is out of sight is looked for where they were last seen."""
    if last := body.memory.players.get(name.casefold()):
        trip = Trip(body, goals.column(body.blocks, last.x, last.z, 4))
        while player_in_sight(body, name) is None and trip.advance(steps=32):
            pass
    body.wait_until(lambda: player_in_sight(body, name) is not None, TICKS_PER_SECOND)
    if player := player_in_sight(body, name):
        return player
    raise Failure(Cause.NOT_FOUND, f"{one_line(name)} is not in sight. Get their position and move there", name)


def find_mob(body: Body, kind: str, suits: Callable[[Entity], bool] = lambda mob: True) -> Entity:
    """The nearest, after a search if none is in sight."""

    def look() -> Entity | None:
        return next((mob for mob in body.seen.entities if mob.kind == kind and suits(mob)), None)

    why = "it does not live in this dimension"
    if look() or body.rules.mobs[kind].dimension == body.seen.dimension:
        if mob := search_for_animal(body, kind, look):
            return mob
        why = why_in_vain(body)
    give_up_on(body, (kind,))
    raise Failure(Cause.NOT_FOUND, f"there is no {kind} that will do: {why}. Use something else", kind)


def go_to_entity(body: Body, entity: Entity, within: float = CLOSE) -> None:
    """Catch up with it, wherever it goes meanwhile."""
    trip = None
    for _ in range(MAX_CHASE):
        if (now := body.entity(entity.id)) is None:
            raise Failure(Cause.NOT_FOUND, f"lost sight of the {entity.kind}. Find it again", entity.kind)
        if trip is None or trip.goal.towards != now.position.cell:
            trip = Trip(body, goals.near(now.position.cell, within), setbacks=3)
        if not trip.advance(steps=16):
            return
    raise Failure(Cause.TIMED_OUT, f"could not catch up with the {entity.kind}. Try when it stands still")


def pass_time(body: Body, seconds: int, companion: str | None = None) -> None:
    """Wait, or keep up with a player. The seconds are entered as they pass, so an interruption loses none."""
    deed = f"followed>{companion.casefold()}" if companion else "waited"
    ticks = misses = 0
    while (left := seconds * TICKS_PER_SECOND - ticks) > 0:
        if companion:
            player = find_player(body, companion)
        began, counts = body.seen.tick, True
        if companion is None:
            body.wait(min(left, 100))
        elif distance(body, player) <= AT_HEEL:
            body.wait(min(left, 10))
            misses = 0
        else:
            counts = distance(body, player) <= COMPANY
            misses = 0 if _close_in(body, player) else misses + 1
            if misses >= MAX_MISSES:
                raise Failure(Cause.NO_PATH, f"there is no way to {player.name}. Ask them to come closer", companion)
        passed = min(body.seen.tick - began, left) * counts
        body.ledger.deeds[deed] += (ticks + passed) // TICKS_PER_SECOND - ticks // TICKS_PER_SECOND
        ticks += passed


def _close_in(body: Body, player: Entity) -> bool:
    """Go a short leg, and say whether that brought the bot nearer to where the player was."""
    before = distance(body, player)
    Trip(body, goals.near(player.position.cell, CLOSE)).advance(steps=max(int(before), 8) * 2)
    return distance(body, player) < before


def go_to_biome(body: Body, biome: str) -> None:
    def is_there() -> bool:
        return is_kind_of(body.seen.biome, biome)

    tried: list[Pos] = []
    kinds = [name for name in BIOMES if is_kind_of(name, biome)]
    while not is_there():

        def look() -> Pos | None:
            return _biome_in_sight(body, biome, tried)

        if len(tried) >= MAX_MISSES:
            raise Failure(Cause.NOT_FOUND, f"a long search reached no {biome}. Try from elsewhere", biome)
        if (at := look() or explore(body, biome, look, sight=CLOSE_LOOK, biomes=kinds)) is None:
            raise Failure(Cause.NOT_FOUND, f"there is no {biome}: {why_in_vain(body)}. Try from elsewhere", biome)
        tried.append(at)
        with suppress(Failure):
            trip = Trip(body, goals.column(body.blocks, at.x, at.z))
            while not is_there() and trip.advance(steps=12):
                pass


def _biome_in_sight(body: Body, biome: str, tried: list[Pos]) -> Pos | None:
    here = body.seen.cell
    for far in range(8, CLOSE_LOOK + 1, 8):
        for step in range(far // 2):
            angle = step * math.tau / (far // 2)
            x, z = here.x + round(far * math.cos(angle)), here.z + round(far * math.sin(angle))
            at = Pos(x, surface_height(body.blocks, x, z), z)
            if is_kind_of(body.blocks.biome(at), biome) and all(math.dist(at, other) > 8 for other in tried):
                return at
    return None
