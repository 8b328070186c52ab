"""Through a portal and back, on the test server."""

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.world import Death, Equip, Pos, Use, Wait, Walk
from tests.bridge.support import finish, wait_until
from tests.wire.running import BOT, Running

pytestmark = pytest.mark.server

INSIDE, BEFORE = Pos(0, 64, 2), Pos(0, 64, 1)


def picture(world):
    """What the bot has of each dimension's telling blocks, and of the creatures."""
    here = world.observe().cell
    blocks = {name for name in ("grass_block", "oak_log", "netherrack") if any(world.blocks.find([name], here, 64))}
    return world.observe().dimension, world.blocks.min_y, blocks, {each.kind for each in world.observe().entities}


def test_nothing_of_the_old_dimension_is_left_after_a_portal_or_a_death(lawn):
    for line in ("gamerule doMobSpawning false", "fill -1 63 2 2 67 2 obsidian", "fill 0 64 2 1 66 2 air"):
        lawn.command(line)
    lawn.command("summon cow 4 64 -4 {NoAI:1b}")
    world = ServerWorld(lawn.address)
    try:
        lawn.command(f"give {BOT} flint_and_steel")
        wait_until(world, lambda: world.observe().carried and world.observe().entities)
        overworld = ("overworld", -64, {"grass_block", "oak_log"}, {"cow"})
        assert picture(world) == overworld
        for primitive in (Equip("flint_and_steel"), Walk((BEFORE,)), Use(INSIDE), Walk((INSIDE,))):
            assert finish(world, primitive).failure is None
        wait_until(world, lambda: world.observe().dimension != "overworld")
        assert picture(world) == ("the_nether", 0, {"netherrack"}, set())
        assert world.blocks.name(world.observe().cell) == "nether_portal"
        assert world.observe().carried == {"flint_and_steel": 1}

        lawn.command(f"kill {BOT}")
        events = []
        wait_until(world, lambda: events.extend(world.events()) or any(isinstance(e, Death) for e in events))
        finish(world, Wait(10))
        wait_until(world, lambda: picture(world) == overworld)
    finally:
        world.close()


@pytest.mark.slow
def test_it_builds_a_portal_fetches_netherrack_and_comes_home(lawn, tmp_path):
    lawn.command("difficulty peaceful")
    with Running.on(lawn, tmp_path, "wait 3 seconds, then get 3 netherrack") as bot:
        bot.until(lambda: lawn.player(BOT))
        for stack in ("obsidian 10", "flint_and_steel", "stone_pickaxe 2", "cobblestone 64"):
            lawn.command(f"give {BOT} {stack}")
        assert bot.result()["status"] == "completed"
        assert any("came out in the overworld" in event["message"] for event in bot.events("action_ended"))
    assert lawn.inventory(BOT)["netherrack"] >= 3


@pytest.mark.slow
def test_it_casts_a_portal(lawn, tmp_path):
    lawn.command("difficulty peaceful")
    lawn.command("fill -8 63 -8 -5 63 -5 lava")
    with Running.on(lawn, tmp_path, "wait 3 seconds, then cast a portal") as bot:
        bot.until(lambda: lawn.player(BOT))
        for stack in ("water_bucket", "bucket", "flint_and_steel", "dirt 32"):
            lawn.command(f"give {BOT} {stack}")
        assert bot.result()["status"] == "completed", bot.events("action_ended")
    names = [name for name, _ in lawn.blocks((-20, 63, -20), (10, 67, 10)).values()]
    assert (names.count("nether_portal"), names.count("water")) == (6, 0)
