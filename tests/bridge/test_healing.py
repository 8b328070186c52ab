import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from minebrain.errors import Unavailable
from minebrain.node_bridge import ServerWorld, link, orders
from minebrain.node_bridge.checks import check_server
from minebrain.world import Cause, ConnectionLost, Heard, Pos, Wait, Walk
from tests.bridge.support import PATIENCE_SECONDS, eventually, finish, has_ended, need_node, wait_until
from tests.server import LocalServer

pytestmark = pytest.mark.server

LAWN = Pos(8, 64, 5)
PLAYER = """
import sys
from contextlib import closing
from minebrain.node_bridge import ServerWorld

with closing(ServerWorld(sys.argv[1], username="Leaver")) as world:
    try:
        print(world.node_pid, flush=True)
        while True:
            world.poll()
    except KeyboardInterrupt:
        pass
"""


@pytest.fixture(scope="module")
def server():
    need_node()
    with LocalServer(flat=True, difficulty="peaceful", view_distance=4) as server:
        yield server


@pytest.fixture(scope="module")
def joined(server):
    with closing(ServerWorld(f"localhost:{server.port}")) as world:
        yield world


@pytest.fixture
def world(joined, server):
    """The bot on open lawn, wherever another test left it: workers take tests from each other in any order."""
    server.command("tp minebrain 8.5 64 5.5")
    wait_until(joined, lambda: joined.observe().cell == LAWN and joined.blocks.at(LAWN))
    return joined


def gone(*processes):
    return all(map(has_ended, processes))


def survives(world, server, mishap, reason, noticed=lambda: None):
    server.command("give minebrain stick 1")
    sticks = server.inventory("minebrain")["stick"]
    node = psutil.Process(world.node_pid)
    host = node.parent()
    blocks, tick = world.blocks, world.observe().tick
    mishap(node)
    with pytest.raises(ConnectionLost, match=reason):
        finish(world, Wait(600))
    with pytest.raises(ConnectionLost, match=reason):
        world.say("Anyone?")
    noticed()
    eventually(lambda: gone(node, host))
    world.reconnect()
    assert world.observe().tick > tick
    assert world.observe().carried["stick"] == sticks
    assert blocks.name(world.observe().cell.offset(y=-1)) == "grass_block"
    assert finish(world, Walk((world.observe().cell.offset(x=1),))).failure is None


def test_node_is_killed(world, server):
    survives(world, server, lambda node: node.kill(), "Node ended")


def test_node_hangs(world, server, monkeypatch):
    def hang(node):
        node.suspend()
        monkeypatch.setattr(link, "CALL_SECONDS", 0.5)

    survives(world, server, hang, "did not answer", noticed=monkeypatch.undo)


def test_the_bot_is_kicked(world, server):
    survives(world, server, lambda node: server.command("kick minebrain Go to bed"), "kicked the bot: Go to bed")


def test_the_server_is_down_for_a_while(world, server):
    server.stop()
    with pytest.raises(ConnectionLost):
        finish(world, Wait(600))
    with pytest.raises(ConnectionLost, match="Nothing is listening"):
        world.reconnect()
    server.start()
    world.reconnect()
    assert server.player("minebrain")


def test_a_primitive_ends_at_its_deadline(world, monkeypatch):
    monkeypatch.setattr(orders, "BASE_SECONDS", -29.8)
    assert finish(world, Wait(600)).failure.cause == Cause.TIMED_OUT


def test_a_walk_that_makes_no_headway_goes_round(world, server):
    server.command("tp minebrain 0.5 64 10.5")
    server.command("fill 2 64 10 2 65 10 oak_fence")
    wait_until(world, lambda: world.blocks.name(Pos(2, 65, 10)) == "oak_fence")
    assert finish(world, Walk(tuple(Pos(x, 64, 10) for x in range(1, 6)))).failure is None
    assert world.observe().cell == Pos(5, 64, 10)
    assert server.block(Pos(2, 64, 10)) == "oak_fence"


def test_blocks_left_behind_are_forgotten(world, server):
    assert world.blocks.name(LAWN) == "air"
    server.command("tp minebrain 1000.5 64 0.5")
    wait_until(world, lambda: world.blocks.at(LAWN) is None and world.blocks.at(Pos(1000, 63, 0)))


def test_chat_is_never_a_command_and_whispers_are_heard(world, server):
    with closing(ServerWorld(server.address, username="Friend")) as friend:
        friend.say(" / /kill\n/op me §c")
        friend.command("msg minebrain psst")
        heard = []
        wait_until(world, lambda: heard.extend(e for e in world.events() if isinstance(e, Heard)) or len(heard) == 2)
    assert heard == [Heard("Friend", "kill /op me c"), Heard("Friend", "psst", whispered=True)]
    assert server.commands_sent == [("Friend", "msg minebrain psst")]


def test_the_doctor_finds_a_sound_server_and_leaves_the_bot_on_it(world, server):
    findings = {finding.name: finding for finding in check_server(server.address)}
    assert all(finding.ok for finding in findings.values())
    assert (findings["version"].detail, findings["online mode"].detail) == ("1.21.1", "off")
    assert finish(world, Wait(2)).failure is None


def test_a_version_that_was_asked_for_must_be_supported(server):
    with pytest.raises(Unavailable, match=r"1\.12\.2 is not supported"):
        ServerWorld(server.address, version="1.12.2")


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("end", ["Ctrl-C", "SIGKILL while Node hangs"])
def test_nothing_outlives_python(server, end):
    command = [sys.executable, "-c", PLAYER, server.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as player:
        try:
            node = psutil.Process(int(player.stdout.readline()))
            host = node.parent()
            if end == "Ctrl-C":
                os.killpg(player.pid, signal.SIGINT)
            else:
                node.suspend()
                player.kill()
            assert player.communicate(timeout=PATIENCE_SECONDS) == (b"", b"")
        finally:
            player.kill()
    eventually(lambda: gone(node, host))
    eventually(lambda: server.player("Leaver") is None)


def test_steps_beside_the_origin_do_not_swallow_the_bot(world, server):
    """Rounding can put a body a hair inside the block that it touches, and the server then holds it back."""
    cells = [(0, 0, 0), (0, 1, -1), (0, 2, -2), (0, 0, -3), (-1, 1, -3), (0, 1, -4), (1, 1, -3), (1, 2, -2), (1, 3, -1)]
    stair = [Pos(x, 100 + y, z) for x, y, z in cells]
    for x, y, z in stair:
        server.command(f"setblock {x} {y - 1} {z} stone")
    server.command("tp minebrain 0.5 100 0.5")
    wait_until(world, lambda: world.observe().cell == stair[0] and world.blocks.name(Pos(1, 102, -1)) == "stone")
    assert finish(world, Walk(tuple(stair[1:]))).failure is None
