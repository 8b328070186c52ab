"""Each odd job over the wire, checked against the server's own record."""

from contextlib import closing

import pytest

from minebrain.body.reservations import Permit
from minebrain.journal import Journal
from minebrain.mechanics import MECHANICS
from minebrain.node_bridge import ServerWorld
from minebrain.reflexes import body_with_reflexes
from minebrain.world import Pos
from tests.body.scene import ACTIONS
from tests.bridge.support import need_node, wait_until
from tests.server import LocalServer

KIT = {"bucket": 2, "shears": 1, "wooden_hoe": 1, "wheat_seeds": 2, "torch": 9, "chest": 1, "red_bed": 1, "apple": 5}
SCENE = [
    "gamerule doMobSpawning false",
    "gamerule randomTickSpeed 2000",
    "time set 1000",
    "fill 0 63 7 3 63 7 water",
    "setblock -3 64 0 lever[face=floor]",
    "summon sheep 3.5 64 -2.5 {NoAI:1b}",
    "summon cow 0.5 64 -3.5 {NoAI:1b}",
    *(f"give minebrain {item} {count}" for item, count in KIT.items()),
]


@pytest.mark.server
def test_a_days_work_is_done_on_a_server():
    need_node()
    with LocalServer(flat=True, view_distance=3) as server, closing(ServerWorld(server.address)) as world:
        body = body_with_reflexes(world, Journal(), mechanics=MECHANICS)

        def act(action_type, **arguments):
            ACTIONS[action_type](**arguments).run(body)
            return server.inventory("minebrain")

        def put_alex_at(x, y, z):
            server.command(f"tp Alex {x + 0.5} {y} {z + 0.5}")
            wait_until(world, lambda: any(entity.position.cell == (x, y, z) for entity in body.seen.entities))

        for line in SCENE:
            server.command(line)
        wait_until(world, lambda: body.seen.carried == KIT and len(body.seen.entities) == 2)

        act("use", block="lever")
        assert server.blocks((-3, 64, 0), (-3, 64, 0))[Pos(-3, 64, 0)][1]["powered"] == "true"
        assert act("use", item="bucket", mob="cow")["milk_bucket"] == 1
        assert any(item.endswith("_wool") for item in act("use", item="shears", mob="sheep"))
        assert act("use", item="bucket", block="water")["water_bucket"] == 1

        assert act("farm", item="wheat")["wheat"] == 1
        assert [name for name, _ in server.blocks((-5, 64, 2), (8, 64, 12)).values()].count("wheat") == 2

        act("set_location", name="home", position=[-4, 64, -4])
        act("use_chest", mode="put", item="apple", count=2, place="home")
        [chest] = body.memory.allowed_chests
        assert server.contents(chest) == {"apple": 2}

        act("place_block", item="torch", radius=4, position=[-6, 64, -8])
        assert server.block((-6, 64, -8)) == "torch"

        with closing(ServerWorld(server.address, username="Alex")):
            put_alex_at(-7, 64, -13)
            act("give", player="alex", item="apple", count=3)
            assert server.inventory("Alex") == {"apple": 3}
            assert body.ledger.delivered == {"apple>alex": 3}
            put_alex_at(-17, 64, -13)
            act("wait", seconds=3, follow="Alex")
            assert server.player("minebrain").position.x < -11

        server.command("time set 12500")
        wait_until(world, lambda: body.seen.time_of_day >= 12_500)
        assert "red_bed" not in act("sleep")
        assert (body.seen.day, body.ledger.deeds["slept"]) == (2, 1)


@pytest.mark.server
def test_named_changes_are_made_on_a_server():
    need_node()
    with LocalServer(flat=True, view_distance=3) as server, closing(ServerWorld(server.address)) as world:
        body = body_with_reflexes(world, Journal(), mechanics=MECHANICS)
        kit = {"bricks": 4, "red_bed": 1, "carrot": 1, "iron_shovel": 1}
        gifts = [f"give minebrain {item} {count}" for item, count in kit.items()]
        for line in [SCENE[0], "setblock -3 63 0 farmland", "setblock -3 64 0 carrots[age=7]", *gifts]:
            server.command(line)
        wait_until(world, lambda: body.seen.carried == kit and body.blocks.name(Pos(-3, 64, 0)) == "carrots")

        def act(action_type, **arguments):
            ACTIONS[action_type](**arguments).run(body)

        def names(low, high):
            return [name for name, _ in server.blocks(low, high).values() if name != "air"]

        act("mine_at", where="3 63 3 to 4 63 4")
        assert names((3, 63, 3), (4, 63, 4)) == []
        act("place_block", item="bricks", where="3 63 3 to 4 63 4", fill=True)
        assert names((3, 63, 3), (4, 63, 4)) == ["bricks"] * 4
        act("place_block", item="red_bed", where="in 6 64 0 to 8 64 1")
        assert names((5, 64, -1), (9, 64, 2)) == ["red_bed"] * 2
        with body.reserving(permits=[Permit(cells=frozenset([Pos(-3, 64, 0)]))]):
            act("farm", item="carrot", where="-3 64 0")
        name, state = server.blocks((-3, 64, 0), (-3, 64, 0))[Pos(-3, 64, 0)]
        assert name == "carrots" and state["age"] != "7"
