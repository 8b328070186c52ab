import pytest

from minebrain.navigation import goals
from minebrain.navigation.trips import come_up, depth, go_to
from minebrain.skills.surroundings import situation_of
from minebrain.world import Cause, Failure, Pos
from tests.body.scene import Scene


def walk(scene, *at):
    go_to(scene.body, goals.near(Pos(*at)))
    assert scene.body.seen.cell == Pos(*at)
    assert scene.body.seen.health == 20


def test_a_wall_is_walked_round_when_that_is_quicker_than_digging():
    scene = Scene()
    scene.fill((5, 64, -4), (5, 67, 4), "stone")
    walk(scene, 10, 64, 0)
    assert not scene.broken()


def test_the_door_is_used_and_shut_behind():
    scene = Scene({"iron_axe": 1, "iron_pickaxe": 1})
    scene.hut(8, 0)
    for at in ((8, 64, 0), (0, 64, 0)):
        walk(scene, *at)
        assert scene.world.blocks.properties(Pos(10, 64, 0))["open"] == "false"
    assert not scene.broken()


def test_a_pen_is_left_by_its_gate():
    scene = Scene()
    scene.fill((-3, 64, -3), (3, 64, 3), "oak_fence")
    scene.fill((-2, 64, -2), (2, 64, 2), "air")
    scene.put((-3, 64, 0), "oak_fence_gate", facing="east", open="false")
    walk(scene, 10, 64, 0)
    assert scene.world.blocks.properties(Pos(-3, 64, 0))["open"] == "false"
    assert not scene.broken()


def test_a_sealed_room_is_not_broken_into():
    scene = Scene({"iron_axe": 1})
    scene.hut(8, 0)
    scene.fill((10, 64, 0), (10, 65, 0), "oak_planks")
    with pytest.raises(Failure) as failure:
        walk(scene, 8, 64, 0)
    assert failure.value.cause == Cause.NO_PATH
    assert not scene.broken()


def test_a_river_is_swum():
    scene = Scene()
    scene.fill((4, 60, -60), (14, 63, 60), "water")
    walk(scene, 20, 64, 0)


def test_a_chasm_is_bridged_with_spare_dirt():
    scene = Scene({"dirt": 8})
    scene.fill((4, 40, -70), (6, 63, 70), "air")
    walk(scene, 10, 64, 0)
    assert scene.has("dirt") == 5


def test_a_pit_is_left_by_pillaring():
    scene = Scene({"cobblestone": 20})
    scene.fill((5, 50, 0), (5, 63, 0), "air")
    scene.stage.teleport(Pos(5, 50, 0))
    walk(scene, 3, 64, 0)
    assert scene.has("cobblestone") < 20


def test_with_nothing_to_spare_a_pit_is_left_by_a_staircase():
    scene = Scene({"iron_pickaxe": 1})
    scene.reserve(gathering=frozenset({"cobblestone", "dirt"}))
    scene.fill((0, 50, 0), (0, 51, 0), "air")
    scene.stage.teleport(Pos(0, 50, 0))
    walk(scene, 3, 64, 0)
    assert not scene.events("block_placed")


def test_a_ladder_is_climbed():
    scene = Scene()
    scene.fill((3, 64, -1), (5, 70, 1), "stone_bricks")
    for y in range(64, 71):
        scene.put((2, y, 0), "ladder", facing="west")
    walk(scene, 4, 71, 0)
    walk(scene, 0, 64, 0)


@pytest.mark.parametrize("liquid", ["lava", "water"])
def test_a_shaft_never_opens_a_pocket_of_liquid(liquid):
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((-1, 52, -1), (1, 54, 1), liquid)
    walk(scene, 0, 45, 0)
    broken = {Pos(*event["at"]) for event in scene.events("block_broken")}
    assert all(scene.block(*beside) != liquid for at in broken for beside in at.neighbours())


def test_a_shaft_does_not_drop_into_a_cavern():
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((-3, 40, -3), (3, 52, 3), "air")
    walk(scene, 0, 40, 0)


def test_gravel_is_not_undermined():
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((0, 50, 0), (0, 51, 0), "air")
    scene.fill((3, 52, -1), (4, 55, 1), "gravel")
    scene.stage.teleport(Pos(0, 50, 0))
    walk(scene, 8, 50, 0)
    assert set(scene.snapshot((3, 52, -1), (4, 55, 1))) == {"gravel"}


@pytest.mark.parametrize("cover", ["sand", "water"])
def test_the_bot_gets_out_from_under_a_desert_and_a_lake(cover):
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((-14, 60, -14), (14, 63, 14), cover)
    scene.fill((0, 52, 0), (0, 53, 0), "air")
    scene.stage.teleport(Pos(0, 52, 0))
    come_up(scene.body)
    assert depth(scene.body, scene.body.seen.cell) <= 1
    assert scene.body.seen.health == 20


def test_the_way_is_dug_with_the_cheaper_pickaxe():
    scene = Scene({"stone_pickaxe": 1, "diamond_pickaxe": 1})
    walk(scene, 0, 50, 0)
    uses = situation_of(scene.body).uses_left
    assert uses["diamond_pickaxe"] == 1561
    assert uses["stone_pickaxe"] < 131


@pytest.mark.parametrize(("height", "jumps"), [(6, True), (14, False)])
def test_a_marooned_bot_takes_a_fall_that_hurts_but_none_that_may_kill(height, jumps):
    scene = Scene()
    scene.put((0, 63 + height, 0), "oak_leaves")
    scene.stage.teleport((0, 64 + height, 0))
    (scene.act if jumps else scene.fails)("move", position=[12, 64, 0])
    assert (scene.body.seen.cell.y == 64) == jumps
    assert scene.body.seen.health >= 12


def test_a_spot_under_a_hill_is_reached_over_the_top_and_not_by_a_tunnel():
    scene = Scene({"iron_pickaxe": 1})
    for step in range(8):
        scene.fill((4 + step, 64 + step, -40), (70 - step, 64 + step, 40), "stone")
    walk(scene, 55, 64, 0)
    assert len(scene.broken()) < 25, "a tunnel is a hundred blocks"


def test_a_far_hilltop_is_reached_through_the_valley_and_not_by_a_bridge_in_the_sky():
    scene = Scene({"dirt": 64})
    for step in range(8):
        scene.fill((4 + step, 63 - step, -70), (40 - step, 63 - step, 70), "air")
    for step in range(20):
        scene.fill((42 + step, 64 + step, -30), (66, 64 + step, 30), "stone")
    walk(scene, 63, 84, 0)
    assert not scene.events("block_placed")


def test_the_bot_comes_within_reach_of_the_block_that_it_places_against():
    scene = Scene({"cobblestone": 1})
    scene.fill((4, 64, 3), (4, 67, 3), "stone")
    scene.act("place_block", item="cobblestone", position=[3, 67, 3])
    assert scene.block(3, 67, 3) == "cobblestone"
