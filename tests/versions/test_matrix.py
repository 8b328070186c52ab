"""The same short visit on every version at which a packet that the bot needs has changed."""

from itertools import product

import pytest

from minebrain.world import (
    Container,
    Death,
    Dig,
    Equip,
    Furnace,
    Heard,
    Place,
    Pos,
    RaiseShield,
    RideBoat,
    Use,
    Wait,
    Walk,
)
from tests.bridge.support import wait_until
from tests.versions.support import stand_in, visiting

pytestmark = pytest.mark.server

VERSIONS = [
    "1.18.2", "1.19.2", "1.19.4", "1.20.1", "1.20.4", "1.20.6", "1.21.1", "1.21.3", "1.21.5", "1.21.8", "1.21.11",
    "26.1",
]  # fmt: skip
CHEST, FURNACE, BED = Pos(4, 64, 2), Pos(5, 64, 0), Pos(4, 64, -2)


def sees_the_chunks(bot, server):
    blocks = bot.world.blocks
    assert (blocks.min_y, blocks.max_y) == (-64, 319)
    assert [blocks.name(Pos(-20, y, 30)) for y in (62, 63, 64)] == ["air", "stone", "air"]
    assert (bot.seen.cell, bot.seen.world_spawn) == (Pos(0, 64, 0), Pos(3, 64, -5))


def sprints(bot, server):
    bot.do(Walk(tuple(Pos(x, 64, 0) for x in range(1, 5))))
    bot.until(lambda: server.record()["position"]["x"] == pytest.approx(4.5, abs=0.1))
    assert set(server.record()["commands"]) == {"sprint", "walk"}


def digs(bot, server):
    server.block((3, 64, 1), "oak_leaves")
    bot.do(Dig(Pos(3, 64, 1)))
    assert bot.world.blocks.name(Pos(3, 64, 1)) == "air"


def sneaks_to_place_against_a_chest(bot, server):
    server.block(CHEST, "chest")
    server.give("dirt", 5)
    bot.do(Equip("dirt"))
    bot.do(Place(CHEST.offset(x=1), CHEST))
    assert (bot.world.blocks.name(CHEST.offset(x=1)), bot.seen.carried) == ("dirt", {"dirt": 4})


def uses_a_chest_and_a_furnace(bot, server):
    server.stock("chest", [("coal", 3), ("raw_iron", 2)])
    outcome = bot.do(Container(CHEST, put={"dirt": 4}, take={"coal": 1, "raw_iron": 2}))
    assert outcome.contents == {"coal": 2, "dirt": 4}
    server.block(FURNACE, "furnace")
    server.stock("furnace", [None, None, ("iron_ingot", 1)])
    outcome = bot.do(Furnace(FURNACE, input=("raw_iron", 2), fuel=("coal", 1), take=("output",)))
    assert (outcome.slots, bot.seen.carried) == ({"input": ("raw_iron", 2), "fuel": ("coal", 1)}, {"iron_ingot": 1})


def hears_each_line_once_and_answers(bot, server):
    server.say("hello", False)
    server.say("psst", True)
    server.announce("<Steve> forged")
    assert bot.settle() == [Heard("Steve", "hello"), Heard("Steve", "psst", whispered=True)]
    bot.world.say("/op me")
    bot.world.whisper("Steve", "here")
    bot.until(lambda: len(server.record()["said"]) == 2)
    assert server.record()["said"] == ["op me", "/msg Steve here"]


def keeps_the_servers_time(bot, server):
    server.time(13_000)
    bot.settle()
    assert 13_000 <= bot.seen.time_of_day < 14_000
    server.age(6_000)
    bot.until(lambda: bot.seen.time_of_day >= 19_000)


def leaves_its_bed(bot, server):
    server.block(BED, "red_bed")
    bot.do(Use(BED))
    assert bot.seen.sleeping
    bot.do(Walk(()))
    assert not bot.seen.sleeping


def is_knocked_back(bot, server):
    server.knock((-0.4, 0.36, 0))
    bot.do(Wait(1))
    bot.until(lambda: bot.seen.position.x < 3.5 and bot.seen.position.y == 64)
    assert bot.seen.position.x > 1


def respawns(bot, server):
    server.kill()
    wait_until(bot.world, lambda: bot.events(Death))
    assert (bot.seen.cell, bot.seen.health) == (Pos(0, 64, 0), 20)
    bot.do(Walk((Pos(0, 64, 1),)))


def raises_its_shield(bot, server):
    server.give("shield", 1)
    bot.do(Equip("shield", "off_hand"))
    bot.do(RaiseShield(bot.seen.position, 1))
    bot.until(lambda: server.record()["commands"][-2:] == ["raise", "lower"])


def rows_a_boat_and_gets_out(bot, server):
    for x, z in product((-1, 0, 1), range(2, 6)):
        server.block((x, 62, z), "stone")
        server.block((x, 63, z), "water")
    server.give("oak_boat", 1)
    bot.do(Equip("oak_boat"))
    bot.do(RideBoat(Pos(0, 63, 3), Pos(0, 63, 4)))
    record = server.record()
    assert (record["aboard"], record["boat"]["z"]) == (False, pytest.approx(4.5, abs=0.3))
    assert [entity.kind for entity in bot.seen.entities] == []


def keeps_nothing_of_a_dimension_that_it_has_left(bot, server):
    """The third world is of the overworld's type, as plugins make them. Fewer of its chunks are sent."""
    blocks, near, far = bot.world.blocks, Pos(-9, 63, -9), Pos(-60, 63, -60)
    for world, kind, heights, floors, mob in (
        ("the_nether", "the_nether", (0, 255), ["netherrack", None], "blaze"),
        ("overworld", "overworld", (-64, 319), ["stone", "stone"], "cow"),
        ("mining", "overworld", (-64, 319), ["netherrack", None], "pig"),
    ):
        server.summon("zombie")
        bot.until(lambda: "zombie" in [entity.kind for entity in bot.seen.entities])
        server.travel(world, kind)
        server.summon(mob)
        bot.settle()
        assert (blocks.min_y, blocks.max_y) == heights and bot.seen.dimension in (world, kind)
        assert [blocks.name(near), blocks.name(far)] == floors
        assert {blocks.name(at) for at in blocks.find(["stone", "netherrack", "chest"], near, 8)} == {floors[0]}
        assert [entity.kind for entity in bot.seen.entities] == [mob]
    bot.do(Walk((Pos(0, 64, 1),)))


STEPS = [
    sees_the_chunks, sprints, digs, sneaks_to_place_against_a_chest, uses_a_chest_and_a_furnace,
    hears_each_line_once_and_answers, keeps_the_servers_time, leaves_its_bed, is_knocked_back, respawns,
    raises_its_shield, rows_a_boat_and_gets_out, keeps_nothing_of_a_dimension_that_it_has_left,
]  # fmt: skip


@pytest.mark.parametrize("version", VERSIONS)
def test_a_visit(version):
    with stand_in(version) as server:
        with visiting(server) as bot:
            assert bot.world.lan_world is None
            for step in STEPS:
                step(bot, server)
            assert bot.notices == []

        server.settings({"accounts": "lan", "pack": True})
        with visiting(server) as bot:
            assert bot.world.lan_world
            sees_the_chunks(bot, server)
