"""Buildings on the test server, judged from the server's own blocks."""

from contextlib import closing

import pytest

from minebrain.api import Bot
from minebrain.config import Config
from minebrain.journal import Journal
from minebrain.node_bridge import ServerWorld
from tests.bridge.support import need_node, wait_until
from tests.building.inspector import find_room, placed_cells, walk_in_and_out
from tests.server import LocalServer

pytestmark = pytest.mark.server


def build_and_inspect(server, goal, given, least_floor):
    journal, world = Journal(), ServerWorld(server.address)
    with closing(world):
        for item, count in given.items():
            server.command(f"give minebrain {item} {count}")
        wait_until(world, lambda: world.observe().inventory == given)
        result = Bot(Config(goals=[{"text": goal}], world={"server": server.address}), world=world).run(journal)
    assert result.status == "completed", result.reason
    middle = next(at for at, name in placed_cells(journal.events).items() if name.endswith("_door"))
    record = server.blocks(middle.offset(-14, -14, -14), middle.offset(14, 14, 14))
    door, floor = find_room(journal.events, lambda at: record[at][0], least_floor)
    with closing(ServerWorld(server.address)) as again:
        wait_until(again, lambda: all(again.blocks.at(door.offset(x, 0, z)) for x in (-16, 16) for z in (-16, 16)))
        walk_in_and_out(again, door, floor)
    return result


def test_a_shelter_from_given_materials():
    need_node()
    with LocalServer(flat=True, view_distance=3) as server:
        build_and_inspect(server, "build a 3x4 shelter", {"oak_planks": 30, "oak_door": 1}, least_floor=2)
        assert server.inventory("minebrain") == {}


@pytest.mark.slow
def test_a_wooden_house_from_nothing():
    need_node()
    with LocalServer(seed=1) as server:
        result = build_and_inspect(server, "build a simple wooden house", {}, least_floor=9)
    print(f"built in {result.ticks / 1200:.1f} minutes, with {result.actions} actions")
