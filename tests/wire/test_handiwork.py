"""The ways that need no creature, each by its route, checked against the test server's own record."""

from contextlib import closing

import pytest

from minebrain.journal import Journal
from minebrain.mechanics import MECHANICS
from minebrain.node_bridge import ServerWorld
from minebrain.reflexes import body_with_reflexes
from minebrain.skills.survival.outfitting import obtain
from tests.bridge.support import wait_until
from tests.wire.running import BOT

pytestmark = [pytest.mark.server, pytest.mark.slow]

KIT = {
    "iron_axe": 1,
    "iron_pickaxe": 1,
    "shears": 1,
    "stonecutter": 1,
    "smoker": 1,
    "composter": 1,
    "coal": 1,
    "birch_log": 1,
    "pumpkin": 1,
    "exposed_cut_copper": 1,
    "copper_block": 1,
    "glass_bottle": 1,
    "dirt": 1,
    "map": 1,
    "red_concrete_powder": 2,
    "beef": 2,
    "dandelion": 40,
}
WANTED = {
    "stripped_birch_log": 1,
    "carved_pumpkin": 1,
    "copper_grate": 4,
    "cut_copper": 1,
    "mud": 1,
    "filled_map": 1,
    "red_concrete": 2,
    "cooked_beef": 2,
    "bone_meal": 1,
}


def test_each_is_made(lawn):
    lawn.command("fill 7 63 1 9 63 3 water")
    lawn.command("gamerule doMobSpawning false")
    with closing(ServerWorld(lawn.address)) as world:
        body = body_with_reflexes(world, Journal(), mechanics=MECHANICS)
        for item, count in KIT.items():
            lawn.command(f"give {BOT} {item} {count}")
        wait_until(world, lambda: body.seen.carried == KIT)
        for item, count in WANTED.items():
            obtain(body, {item: count})
            assert lawn.inventory(BOT)[item] == count
