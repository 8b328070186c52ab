"""Searching for a kind of mob where and when it appears, by `rules/knowledge/spawns.toml`."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product

from minebrain.body import Body
from minebrain.navigation import goals
from minebrain.navigation.trips import come_up, go_to
from minebrain.rules.knowledge import HOURS, SPAWNS
from minebrain.skills.searching.charting import GRID, biomes_of_mob
from minebrain.skills.searching.exploring import FAR, explore
from minebrain.skills.survival.threats import distance
from minebrain.world import SIGHT, TICKS_PER_DAY, Entity, Failure

Look = Callable[[], Entity | None]

MOB_SIGHT = 48  # a server tells of mobs about this far away
STAYS_WITHIN = 32  # farther from a player, a mob that spawned may vanish at any time
PROWLS, PROWL = 6, 300  # walks in the dark, and the blocks of each
COMMON_WEIGHT = 30  # a rarer monster takes several nights
VIGIL = 4500  # ticks of waiting for the night before the next walk
DESCENTS, LURK = 4, 2400  # to a pool in a cave, and the ticks to wait there
_FACTS = SPAWNS["overworld"]


def may_live_in_sight(body: Body, kind: str) -> bool:
    """By the biomes about the bot."""
    here, steps = body.seen.cell, range(-SIGHT, SIGHT + 1, GRID)
    biomes = {body.blocks.biome(here.offset(x, 0, z)) for x, z in product(steps, steps)}
    return bool(_FACTS.biomes_of(kind, tuple(sorted(filter(None, biomes)))))


def search_for_animal(body: Body, kind: str, look: Look, limit: int = FAR) -> Entity | None:
    """One in a cave is returned only once the bot is close enough for it to stay."""

    def is_close() -> bool:
        return (mob := look()) is not None and distance(body, mob) < STAYS_WITHIN

    for _ in range(DESCENTS):
        if (mob := look()) is None:
            come_up(body)
            mob = look() or explore(body, kind, look, sight=MOB_SIGHT, limit=limit, biomes=biomes_of_mob(kind))
        if mob is None or not _FACTS.is_in_cave_pools(kind):
            return mob
        with suppress(Failure):
            go_to(body, goals.near(mob.position.cell, STAYS_WITHIN - 4))
        if body.wait_until(is_close, LURK, every=50):
            return look()
    return None


def search_for_monster(body: Body, kind: str, look: Look) -> Entity | None:
    """They are met in the caves that the search passes over by day, and in the open once night has come."""
    come_up(body)
    if any(row.mob == kind for row in _FACTS.sleepless):
        return _stay_awake(body, look)
    biomes = biomes_of_mob(kind)
    rare = all(row.weight * row.chance < COMMON_WEIGHT for row in _FACTS.of(kind))
    for _ in range(4 * PROWLS if rare else PROWLS):
        if biomes and body.seen.biome not in biomes:
            there = partial(_is_among, body, biomes, look)
            if not explore(body, kind, there, sight=MOB_SIGHT // 2, biomes=biomes):
                return None
        time = body.seen.time_of_day
        until_night = 0 if time in HOURS.night else (HOURS.night.start - time) % TICKS_PER_DAY
        # Walking makes room for new ones, but by day it would only lead out of the biome.
        body.wait_until(lambda: look() is not None, until_night if biomes else min(until_night, VIGIL), every=100)
        if mob := look() or explore(body, kind, look, sight=MOB_SIGHT, limit=PROWL, biomes=biomes):
            return mob
    return None


def _is_among(body: Body, biomes: tuple[str, ...], look: Look) -> bool | None:
    """Well inside one of them, or else in sight of the mob already."""
    here, far = body.seen.cell, MOB_SIGHT // 3
    about = (here.offset(x, 0, z) for x in (-far, far) for z in (-far, far))
    return bool(look()) or all(body.blocks.biome(at) in biomes for at in (here, *about)) or None


def _stay_awake(body: Body, look: Look) -> Entity | None:
    """Under the sky, until the nights without sleep have brought one."""
    for _ in range(math.ceil(3 * _FACTS.insomnia / VIGIL)):
        if body.wait_until(lambda: look() is not None, VIGIL, every=100):
            return look()
        come_up(body)
    return None
