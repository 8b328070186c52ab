"""Lag, stalls and spawn protection."""

import threading
from contextlib import closing

import psutil
import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.world import Craft, Dig, Equip, Place, Pos, Wait
from tests.bridge.support import finish, wait_until
from tests.wire.lag import lagging
from tests.wire.running import BOT, Running

pytestmark = pytest.mark.server


def test_with_logs_in_hand_the_bot_leaves_a_protected_spawn_to_craft(lawn, tmp_path):
    lawn.command("protect -16 -64 -16 16 319 16")
    with closing(ServerWorld(lawn.address)):
        lawn.command(f"give {BOT} oak_log 3")
    with (
        lagging(lawn.port, 0.15) as address,
        Running(tmp_path, "run", "craft a wooden pickaxe", "--server", address, "--run-dir", tmp_path) as bot,
    ):
        assert bot.result()["status"] == "completed"
        [table] = bot.events("block_placed")
    assert lawn.inventory(BOT)["wooden_pickaxe"] == 1
    assert max(abs(table["at"][0]), abs(table["at"][2])) > 16


def test_a_stall_is_no_refusal(lawn):
    cell = Pos(1, 64, 0)
    process = psutil.Process(lawn.pid)
    with closing(ServerWorld(lawn.address)) as world:
        lawn.command(f"give {BOT} spruce_log 1")
        lawn.command(f"give {BOT} dirt 1")
        wait_until(world, lambda: len(world.observe().carried) == 2)
        finish(world, Equip("dirt"))
        finish(world, Wait(70))  # until the bot has heard this server keep the beat
        for primitive in (Craft((("spruce_log",),)), Place(cell, cell.offset(y=-1)), Dig(cell)):
            process.suspend()
            threading.Timer(5, process.resume).start()
            assert finish(world, primitive).failure is None
        assert world.observe().carried["spruce_planks"] == 4
        assert lawn.block(cell) == "air"
