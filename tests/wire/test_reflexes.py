"""Each reflex, over the wire, in one life."""

from contextlib import closing

import pytest

from minebrain.body import Body, Died
from minebrain.journal import Journal
from minebrain.node_bridge import ServerWorld
from tests.wire.running import BOT

pytestmark = pytest.mark.server

SCENES = [
    ("armor", [f"give {BOT} iron_chestplate 1", f"give {BOT} iron_sword 1"]),
    ("eat", [f"give {BOT} bread 8", f"vitals {BOT} 20 6"]),
    ("defend", ["time set 14000", "summon zombie 5 64 0"]),
    ("escape", ["fill -11 63 -1 -10 63 0 lava", f"tp {BOT} -10 63 0"]),
    ("escape", [f"vitals {BOT} 20 20", "fill 0 64 -12 0 65 -12 gravel", f"tp {BOT} 0 64 -12"]),
    ("escape", ["fill -14 58 10 -10 63 14 water", "fill -13 63 11 -11 63 13 dirt", f"tp {BOT} -12 60 12"]),
]


def test_the_bot_looks_after_itself_with_no_model(lawn):
    with closing(ServerWorld(lawn.address)) as world:
        journal = Journal()
        body = Body(world, journal)

        def reflexes():
            return [event["name"] for event in journal.events if event["type"] == "reflex"]

        for reflex, commands in SCENES:
            journal.events.clear()
            for line in commands:
                lawn.command(line)
            assert body.wait_until(lambda: reflex in reflexes(), ticks=600), commands  # noqa: B023
            assert lawn.player(BOT).health > 0
        assert "zombie" not in [kind for kind, _ in lawn.entities()]

        lawn.command(f"tp {BOT} 12 64 -12")
        body.wait(10)
        lawn.command(f"kill {BOT}")
        with pytest.raises(Died):
            body.wait(200)
        body.recover_items()
        assert lawn.inventory(BOT).get("iron_sword") == 1
