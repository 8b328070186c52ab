"""The bot under a roof, by a sea of lava."""

import pytest

import minebrain
from minebrain.navigation import goals
from minebrain.navigation.lava import is_at_brink
from minebrain.navigation.protection import NOT_NATURAL, objection
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import depth, go_to
from minebrain.skills.searching.structures import find_structure
from minebrain.world import Cause, Pos, Walk
from tests.body.scene import Scene
from tests.nether.scene import ARMED, kinds, nether


def primitives_of(scene):
    started, start = [], scene.world.start
    scene.world.start = lambda primitive: (started.append(primitive), start(primitive))
    return started


def objection_to(scene, at):
    terrain = NavGrid(scene.body.blocks, at)
    return objection(scene.body, terrain, terrain.cell(at))


def generated(seed, inventory, **world):
    scene = Scene(inventory, flat=False, seed=seed, **world)
    scene.stage.teleport(scene.world.universe.level("the_nether").grid.terrain.spawn, "the_nether")
    scene.idle(20)
    return scene


def test_the_cavern_floor_is_the_surface_whatever_is_overhead():
    scene = nether()
    scene.fill((-4, 80, -4), (4, 127, 4), "netherrack")
    assert [depth(scene.body, Pos(0, y, 0)) for y in (64, 54)] == [0, 10]


def test_it_bridges_lava_sneaking_and_leaves_the_bridge_for_the_way_back():
    scene = nether({"cobblestone": 64})
    scene.fill((3, 58, -60), (7, 63, 60), "air")
    scene.fill((3, 58, -60), (7, 58, 60), "lava")
    started = primitives_of(scene)
    go_to(scene.body, goals.near(Pos(12, 64, 0)))
    walks = [walk for walk in started if isinstance(walk, Walk) and any(3 <= at.x <= 7 for at in walk.path)]
    assert [walk.sneaking for walk in walks] == [True] * 5
    assert {scene.block(x, 63, 0) for x in range(3, 8)} == {"cobblestone"}


def test_it_keeps_from_an_edge_over_lava():
    scene = nether()
    scene.fill((1, 63, 1), (14, 63, 4), "lava")
    started = primitives_of(scene)
    go_to(scene.body, goals.near(Pos(15, 64, 0)))
    cells = [at for walk in started if isinstance(walk, Walk) for at in walk.path]
    assert len(cells) >= 15
    assert not any(is_at_brink(scene.body.blocks, at) for at in cells)


def test_it_puts_out_a_fire_in_its_way():
    scene = nether()
    scene.fill((-1, 64, -1), (6, 66, 1), "bedrock")
    scene.fill((0, 64, 0), (5, 65, 0), "air")
    scene.put((3, 64, 0), "fire")
    go_to(scene.body, goals.near(Pos(5, 64, 0)))
    assert (scene.body.seen.health, scene.block(3, 64, 0)) == (20, "air")


def test_it_takes_up_blocks_before_a_long_walk():
    scene = nether({"iron_pickaxe": 1})
    go_to(scene.body, goals.near(Pos(40, 64, 0)))
    assert scene.has("netherrack") >= 36


def test_it_wears_gold_among_piglins_and_they_leave_each_other_alone():
    scene = nether({"iron_boots": 1, "golden_boots": 1, "iron_sword": 1})
    for mob in ("piglin", "piglin", "zombified_piglin"):
        scene.spawn(mob, (2, 64, 0))
    scene.idle(300)
    assert (scene.body.seen.worn["feet"], scene.body.seen.health) == ("golden_boots", 20)
    assert "defend" not in scene.reflexes()
    assert len(scene.mobs()) == 3


def test_without_gold_it_has_to_fight_a_piglin():
    scene = nether(ARMED)
    scene.spawn("piglin", (9, 64, 0))
    scene.idle(300)
    assert not scene.mobs()


def test_it_fights_a_pack_of_hoglins_from_a_pillar():
    scene = nether(ARMED)
    for z in (-2, 0, 2):
        scene.spawn("hoglin", (12, 64, z))
    scene.idle(700)
    assert (kinds(scene), scene.position[1]) == ([], 66)


def test_on_a_slope_its_pillar_clears_the_hoglins_on_the_upper_side():
    scene = nether(ARMED)
    for z in range(-3, 15):
        scene.fill((-9, 64, z), (9, min(67 + z, 71), z), "netherrack")
    scene.stage.teleport((0, 68, 0), "the_nether")
    scene.idle(20)
    for x in (-4, 0, 4):
        scene.spawn("hoglin", (x, 72, 7))
    scene.idle(700)
    assert scene.body.ledger.kills["hoglin"] >= 2 and not scene.body.recent.attackers


def test_under_a_blazes_fire_it_goes_back_off_its_bridge():
    scene = nether(ARMED)
    scene.fill((1, 56, -8), (12, 63, 8), "air")
    scene.fill((1, 63, 0), (4, 63, 0), "cobblestone")
    scene.stage.teleport((4, 64, 0), "the_nether")
    scene.spawn("blaze", (14, 64, 0))
    scene.idle(200)
    assert scene.position[0] < 1 and scene.position[1] == 64


def test_badly_hurt_it_heals_behind_walls():
    scene = nether(ARMED)
    scene.spawn("blaze", (8, 64, 0))
    scene.stage.set_vitals(health=8, food=16)
    scene.idle(100)
    assert any("healed behind walls" in event["message"] for event in scene.events("reflex"))
    assert scene.block(0, 66, 0) == "cobblestone"
    assert scene.body.seen.health >= 16


def test_night_means_nothing_there():
    scene = nether({"oak_log": 4})
    scene.set_time(15_000)
    scene.idle(200)
    assert not scene.reflexes()


def test_it_gets_blaze_rods_at_a_spawner():
    scene = nether(ARMED)
    scene.fill((-4, 63, -6), (36, 63, 6), "nether_bricks")
    scene.put((30, 64, 0), "spawner")
    scene.act("kill_mob", mob="blaze", item="blaze_rod", count=3)
    assert scene.has("blaze_rod") >= 3
    assert scene.block(30, 64, 0) == "spawner"
    assert scene.position[0] < 30 - 12, "it has left the spawner"


def test_nether_bricks_are_someones_unless_a_spawner_proves_a_fortress():
    scene = nether({"iron_pickaxe": 1})
    scene.fill((2, 64, 0), (2, 65, 1), "nether_bricks")
    assert objection_to(scene, Pos(2, 65, 0)) == NOT_NATURAL
    scene.put((60, 64, 0), "spawner")
    scene.act("mine_block", block="nether_bricks", count=1)
    assert scene.has("nether_bricks") == 1


def test_gravel_is_natural_there_and_dirt_is_not():
    scene = nether()
    scene.put((2, 63, 0), "gravel")
    scene.put((-2, 63, 0), "dirt")
    scene.act("mine_block", block="gravel", count=1)
    assert scene.fails("mine_block", block="dirt", count=1).cause == Cause.NOT_FOUND
    assert scene.broken() == ["gravel"]


@pytest.mark.parametrize("item", ["nether_wart", "crimson_planks", "magma_block", "netherite_ingot", "blaze_powder"])
def test_the_solver_sends_the_bot_there(item):
    route = minebrain.solve({item: 1})
    assert any(step.dimension == "the_nether" for step in route.steps), route.reason


@pytest.mark.slow
def test_it_finds_a_fortress_that_is_out_of_sight():
    scene = generated(2, {"iron_pickaxe": 2, "cobblestone": 64}, difficulty="peaceful")
    assert not any(scene.body.blocks.find(["nether_bricks"], scene.body.seen.cell, 128))
    assert scene.block(*find_structure(scene.body, "fortress")) == "spawner"


@pytest.mark.slow
@pytest.mark.parametrize("block", ["ancient_debris", "nether_quartz_ore", "warped_stem", "nether_wart", "glowstone"])
def test_it_gathers_there(block):
    scene = generated(3, {"diamond_pickaxe": 1, "cobblestone": 64}, difficulty="peaceful")
    scene.act("mine_block", block=block, count=2)
    assert scene.broken().count(block) >= 1
    assert scene.has(scene.body.rules.blocks[block].drops[0].item) >= 2


def test_from_a_high_ledge_it_goes_down_by_the_wall():
    scene = nether({"iron_pickaxe": 1, "cobblestone": 64})
    scene.fill((-6, 88, -6), (6, 89, 20), "netherrack")
    scene.fill((-6, 64, 12), (6, 89, 22), "netherrack")
    scene.teleport((0, 90, 0))
    go_to(scene.body, goals.near(Pos(50, 64, 0)))
    assert scene.body.seen.health == 20


def test_it_walks_to_blackstone_in_the_open_and_leaves_what_lies_deep_down():
    scene = nether({"iron_pickaxe": 1})
    scene.fill((0, 30, 0), (2, 31, 2), "blackstone")
    scene.fill((100, 64, 0), (101, 64, 0), "blackstone")
    scene.act("mine_block", block="blackstone", count=2)
    assert (scene.has("blackstone"), scene.block(100, 64, 0)) == (2, "air")
