"""The same brain as in the simulator, from an empty inventory."""

import pytest

from tests.bridge.support import need_node
from tests.server import LocalServer
from tests.wire.running import BOT, Running

pytestmark = pytest.mark.server


@pytest.mark.parametrize(
    ("item", "seed"), [("stone_pickaxe", 1), *(pytest.param("iron_pickaxe", n, marks=pytest.mark.slow) for n in (2, 3))]
)
def test_a_pickaxe_on_rough_terrain(tmp_path, item, seed):
    need_node()
    with LocalServer(seed, view_distance=4) as server, Running.on(server, tmp_path, f"craft {item}") as bot:
        result = bot.result(900)
        assert (result["status"], bot.process.returncode) == ("completed", 0), result["reason"]
        assert server.inventory(BOT) == result["inventory"]
        assert result["inventory"][item] == 1
        assert server.commands_sent == []


def test_a_hut_of_planks_logs_and_cobblestone_is_left_whole(lawn, tmp_path):
    for line in (
        "fill -6 63 -2 -2 63 2 cobblestone",
        "fill -6 64 -2 -2 67 2 oak_planks",
        "fill -5 64 -1 -3 66 1 air",
        "fill -2 64 -2 -2 67 2 oak_log",
    ):
        lawn.command(line)
    before = lawn.blocks((-6, 62, -2), (-2, 68, 2))
    with Running.on(lawn, tmp_path, "craft a stone pickaxe") as bot:
        assert bot.result()["status"] == "completed"
    assert lawn.inventory(BOT)["stone_pickaxe"] == 1
    assert lawn.blocks((-6, 62, -2), (-2, 68, 2)) == before
