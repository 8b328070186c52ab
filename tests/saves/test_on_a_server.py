import pytest

from minebrain.world import Pos
from tests.bridge.support import need_node
from tests.reference import reference
from tests.saves.writing import V26_1, SaveWriter
from tests.server import LocalServer
from tests.wire.lag import lagging
from tests.wire.running import BOT, Running

pytestmark = pytest.mark.server


def test_the_test_server_serves_a_save_of_another_version(tmp_path):
    need_node()
    save = SaveWriter(version=V26_1)
    stairs, chest, bush = (Pos(x, save.feet, 3) for x in (1, 2, 3))
    save.blocks = {stairs: "oak_stairs[facing=west,half=top]", bush: "firefly_bush"}
    save.container(chest, "chest", [{"Slot": 4, "id": "minecraft:coal", "count": 9}])
    save.mob("cow", 12, 12)
    with LocalServer(world=save.write(tmp_path), start=(5, 0, 5), view_distance=2) as server:
        found = server.blocks(stairs, bush)
        assert server.spawn == (5, save.feet, 5)
        assert [name for name, _ in found.values()] == ["oak_stairs", "chest", "air"]
        assert {"facing": "west", "half": "top"}.items() <= found[stairs][1].items()
        assert server.contents(chest) == {"coal": 9}
        assert [kind for kind, _ in server.entities()] == ["cow"]


@pytest.mark.slow
def test_an_iron_pickaxe_on_real_land_from_a_protected_spawn_with_lag(tmp_path):
    need_node()
    with LocalServer(world=reference("worlds/taiga")) as server, lagging(server.port, 0.15) as address:
        x, _, z = server.spawn
        server.command(f"protect {x - 16} -64 {z - 16} {x + 16} 319 {z + 16}")
        with Running(tmp_path, "run", "craft an iron pickaxe", "--server", address, "--run-dir", tmp_path) as bot:
            result = bot.result(1200)
        print({key: result[key] for key in ("status", "actions", "ticks", "deaths")})
        assert result["status"] == "completed", result["reason"]
        assert server.inventory(BOT)["iron_pickaxe"] == 1
