"""A server that confirms little."""

import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.node_bridge.packages import find_node
from minebrain.world import Collected, Craft, Dig, Equip, Place, Pos, Stack, Walk
from tests.bridge.support import finish, need_node, wait_until
from tests.server.link import node_environment

pytestmark = pytest.mark.server


@pytest.fixture
def world(tmp_path):
    need_node()
    env = node_environment()
    command = [find_node(), Path(__file__).with_name("plain_server.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, cwd=tmp_path) as server:
        try:
            port = next(int(line.split()[-1]) for line in server.stdout if b"port " in line)
            with closing(ServerWorld(f"127.0.0.1:{port}")) as world:
                yield world
        finally:
            server.kill()


def test_logs_become_a_table_and_sticks(world):
    def do(primitive):
        assert finish(world, primitive).failure is None

    do(Walk((Pos(1, 5, 0), Pos(2, 5, 0))))
    for z in (0, 1):
        do(Dig(Pos(3, 5, z)))
        assert world.blocks.name(Pos(3, 5, z)) == "air"
        do(Walk((Pos(3, 5, z),)))
        collected = wait_until(world, lambda: [event for event in world.events() if isinstance(event, Collected)])
        assert collected == [Collected(Stack("oak_log", 1))]
        assert world.observe().carried == {"oak_log": z + 1}

    do(Craft((("oak_log",),), times=2))
    do(Craft((("oak_planks",) * 2,) * 2))
    do(Equip("crafting_table"))
    do(Place(Pos(3, 5, 1), Pos(3, 4, 1)))
    do(Craft((("oak_planks",),) * 2, times=2, table=Pos(3, 5, 1)))
    assert world.observe().carried == {"stick": 8}
    assert world.observe().cell == Pos(3, 6, 1)
