"""What the contract suite cannot show: that the server starts and ends cleanly, and is strict with a cheat."""

import socket
import subprocess
import sys

import psutil
import pytest

from minebrain.node_bridge.packages import find_node
from tests.bridge.support import PATIENCE_SECONDS, eventually, has_ended, need_node
from tests.server import LocalServer, Refused
from tests.server.link import FOLDER, node_environment

pytestmark = pytest.mark.server


@pytest.fixture(scope="module")
def server():
    need_node()
    with LocalServer(flat=True, view_distance=2) as running:
        yield running


def dig(server, at, milliseconds):
    command = [find_node(), FOLDER / "digger.js", *map(str, (server.port, *at, milliseconds))]
    return subprocess.check_output(command, env=node_environment(), text=True, timeout=PATIENCE_SECONDS).strip()


def test_it_prints_ready_listens_on_loopback_only_and_dies_with_its_launcher(tmp_path):
    need_node()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "tests.server", "--port", str(port), "--flat", "--world-dir", tmp_path]
    with subprocess.Popen(command, cwd=FOLDER.parents[1], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as launcher:
        try:
            assert launcher.stdout.readline().strip() == b"ready"
            node = psutil.Process(launcher.pid).children(recursive=True)[-1]
            assert [tuple(connection.laddr) for connection in node.net_connections()] == [("127.0.0.1", port)]
        finally:
            launcher.kill()
    eventually(lambda: has_ended(node))
    assert (tmp_path / "flat.json").exists()


def test_a_port_in_use_is_reported(server):
    with pytest.raises(Refused, match="already in use"), LocalServer(flat=True, port=server.port):
        pass


def test_a_dig_that_ends_too_soon_is_refused_and_one_in_good_time_is_not(server):
    server.command("setblock 1 64 0 obsidian")
    assert dig(server, (1, 64, 0), milliseconds=800) == "the block"
    assert server.block((1, 64, 0)) == "obsidian"

    server.command("setblock 1 64 0 dirt")
    assert dig(server, (1, 64, 0), milliseconds=800) == "air"
    assert server.block((1, 64, 0)) == "air"


def test_a_block_out_of_reach_cannot_be_dug(server):
    server.command("setblock 7 64 0 dirt")
    assert dig(server, (7, 64, 0), milliseconds=800) == "nothing"
    assert server.block((7, 64, 0)) == "dirt"


def test_a_bad_command_is_refused_with_the_reason(server):
    with pytest.raises(Refused, match="Unknown block stoen"):
        server.command("setblock 0 70 0 stoen")


def test_a_restart_keeps_the_port_and_the_world(server):
    server.command("setblock 300 64 -20 oak_stairs[facing=east]")
    server.command("summon cow 301 64 -20")
    port, pid = server.port, server.pid
    server.restart()
    assert (server.port, server.pid != pid) == (port, True)
    [(name, properties)] = server.blocks((300, 64, -20), (300, 64, -20)).values()
    assert (name, properties["facing"]) == ("oak_stairs", "east")
    assert server.entities().count(("cow", (301.5, 64, -19.5))) == 1
