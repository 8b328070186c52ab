"""Each reflex, over the wire, in one life."""

from contextlib import closing

import pytest

from minebrain.body import Died
from minebrain.journal import Journal
from minebrain.mechanics import MECHANICS
from minebrain.node_bridge import ServerWorld
from minebrain.reflexes import body_with_reflexes, recover_items
from minebrain.world import TICKS_PER_SECOND
from tests.bridge.support import PATIENCE_SECONDS
from tests.wire.running import BOT

pytestmark = pytest.mark.server

PATIENCE = PATIENCE_SECONDS * TICKS_PER_SECOND
# In diamond the bot lasts ten seconds in lava, so that a machine that stalls does not kill it.
KIT = ["diamond_helmet", "diamond_chestplate", "diamond_leggings", "diamond_boots", "iron_sword"]
SCENES = [
    ("armor", [f"give {BOT} {item} 1" for item in KIT]),
    ("eat", [f"give {BOT} bread 8", f"vitals {BOT} 20 6"]),
    ("defend", ["time set 14000", "summon zombie 5 64 0"]),
    ("escape", ["fill -11 63 -1 -10 63 0 lava", f"tp {BOT} -10 63 0"]),
    ("escape", [f"vitals {BOT} 20 20", "fill 0 64 -12 0 65 -12 gravel", f"tp {BOT} 0 64 -12"]),
    ("escape", ["fill -14 58 10 -10 63 14 water", "fill -13 63 11 -11 63 13 dirt", f"tp {BOT} -12 60 12"]),
]


def test_the_bot_looks_after_itself_with_no_model(lawn):
    with closing(ServerWorld(lawn.address)) as world:
        journal = Journal()
        body = body_with_reflexes(world, journal, mechanics=MECHANICS)

        def reflexes():
            return [event["name"] for event in journal.events if event["type"] == "reflex"]

        for reflex, commands in SCENES:
            journal.events.clear()
            for line in commands:
                lawn.command(line)
            assert body.wait_until(lambda: reflex in reflexes(), PATIENCE), commands  # noqa: B023
            assert body.wait_until(lambda: len(body.seen.worn) == 4, PATIENCE)
            assert lawn.player(BOT).health > 0
        assert "zombie" not in [kind for kind, _ in lawn.entities()]

        lawn.command("time set day")  # or the bot would first go off to make a sword
        lawn.command(f"tp {BOT} 12 64 -12")
        assert body.wait_until(lambda: body.seen.cell == (12, 64, -12), PATIENCE)
        lawn.command(f"kill {BOT}")
        with pytest.raises(Died):
            body.wait_until(lambda: False, PATIENCE)
        recover_items(body)
        assert lawn.inventory(BOT).get("iron_sword") == 1


@pytest.mark.slow
def test_a_creeper_is_killed_with_a_stone_sword_and_leaves_no_crater(lawn):
    with closing(ServerWorld(lawn.address)) as world:
        body = body_with_reflexes(world, Journal(), mechanics=MECHANICS)
        for line in (f"give {BOT} stone_sword 1", f"tp {BOT} 0 64 0", "summon creeper 9 64 0"):
            lawn.command(line)
        assert body.wait_until(lambda: body.ledger.kills["creeper"] == 1, PATIENCE)
        assert body.seen.health == 20
