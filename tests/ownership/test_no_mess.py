import pytest

from minebrain.body.reservations import Permit
from minebrain.navigation.trips import depth
from minebrain.world import Pos
from tests.body.scene import Scene


def left_standing(scene):
    placed = {tuple(event["at"]): event["block"] for event in scene.events("block_placed")}
    return {at: block for at, block in placed.items() if scene.block(*at) == block}


@pytest.mark.parametrize("inventory", [{}, {"cobblestone": 20, "iron_pickaxe": 1}])
def test_a_tall_tree_with_a_branch_is_felled_whole_with_or_without_blocks_to_climb_on(inventory):
    scene = Scene(inventory)
    scene.fill((3, 73, -3), (9, 75, 3), "jungle_leaves")
    scene.fill((6, 64, 0), (6, 74, 0), "jungle_log")
    scene.fill((7, 72, 0), (8, 72, 0), "jungle_log")
    scene.act("mine_block", block="jungle_log", count=2)
    assert "jungle_log" not in scene.snapshot((0, 64, -5), (12, 76, 5))
    assert not left_standing(scene) and scene.position[1] == 64
    assert scene.has("jungle_log") >= 11


def test_a_giant_on_four_feet_is_felled_whole():
    scene = Scene({"iron_axe": 1, "dirt": 20})
    scene.fill((3, 76, -2), (8, 79, 3), "spruce_leaves")
    scene.fill((5, 64, 0), (6, 78, 1), "spruce_log")
    scene.act("mine_block", block="spruce_log", count=1)
    assert "spruce_log" not in scene.snapshot((0, 64, -5), (12, 80, 5))
    assert set(left_standing(scene).values()) <= {"spruce_sapling"}  # if one fell in time


def test_a_sapling_is_planted_where_the_tree_stood():
    scene = Scene({"birch_sapling": 2, "oak_sapling": 1})
    scene.tree(5, 0, "birch")
    scene.act("mine_block", block="birch_log", count=3)
    assert left_standing(scene) == {(5, 64, 0): "birch_sapling"}


@pytest.mark.parametrize("call", ["come", "no, birch", "never mind"])
def test_a_tree_that_the_bot_is_called_away_from_is_not_left_floating(call):
    scene = Scene({"oak_sapling": 1})
    scene.tree(6, 0)
    scene.tree(6, 8, "birch")
    scene.add_player("Kim", (-4, 64, 0))
    scene.say("Kim", "get 1 oak log", minutes=0.14)
    assert (scene.block(6, 64, 0), scene.block(6, 68, 0)) == ("air", "oak_log")
    scene.say("Kim", call)
    scene.play(minutes=1)
    assert [scene.block(6, y, 0) for y in range(64, 69)] == ["oak_sapling", "air", "air", "air", "air"]


def test_the_lawn_is_whole_while_the_bot_is_down_its_shaft_and_after_it_has_left():
    scene = Scene({"iron_pickaxe": 1})
    scene.put((2, 45, 0), "iron_ore")
    scene.act("mine_block", block="iron_ore")
    assert "air" not in scene.snapshot((-12, 63, -12), (12, 63, 12))
    scene.act("move", position=[40, 64, 0])
    assert "air" not in scene.snapshot((-12, 63, -12), (42, 63, 12))
    assert set(scene.snapshot((-12, 64, -12), (42, 65, 12))) == {"air"}


def test_the_steps_up_a_cliff_are_taken_away():
    scene = Scene({"dirt": 8})
    scene.fill((3, 64, -40), (40, 66, 40), "stone")
    scene.act("move", position=[12, 67, 0])
    assert scene.events("block_placed") and not left_standing(scene)


def test_a_bridge_is_taken_down_once_the_bot_is_idle():
    scene = Scene({"dirt": 30})
    scene.fill((3, 50, -70), (10, 63, 70), "air")
    scene.add_player("Kim", (15, 64, 0))
    scene.say("Kim", "come", minutes=2)
    scene.play(minutes=0.5)
    assert scene.events("block_placed") and not left_standing(scene) and scene.position[0] > 10


@pytest.mark.parametrize("plant", ["cactus", "bamboo"])
def test_a_stalk_keeps_its_root(plant):
    scene = Scene()
    for z in (-3, 0, 3):
        scene.put((4, 63, z), "sand")
        scene.fill((4, 64, z), (4, 66, z), plant)
    scene.act("mine_block", block=plant, count=4)
    assert scene.has(plant) >= 4 and [scene.block(4, 64, z) for z in (-3, 0, 3)] == [plant] * 3


def test_ripe_crops_that_it_may_take_are_sown_again_and_stay_their_owners():
    scene = Scene()
    scene.fill((3, 63, 0), (3, 63, 2), "farmland")
    for z, age in enumerate((2, 7, 7)):
        scene.put((3, 64, z), "carrots", age=age)
    scene.reserve(permits=[Permit(boxes=((Pos(3, 64, 0), Pos(3, 64, 2)),))])
    scene.act("mine_block", block="carrots", item="carrot", count=1)
    assert scene.snapshot((3, 64, 0), (3, 64, 2)) == ["carrots"] * 3
    assert [3, 64, 0] not in [event["at"] for event in scene.events("block_broken")]
    assert scene.has("carrot") and not scene.body.memory.placed


def test_a_far_trip_from_the_foot_of_an_open_shaft_goes_over_land():
    scene = Scene({"iron_pickaxe": 1, "dirt": 64})
    scene.fill((3, 34, 0), (3, 63, 0), "air")
    scene.teleport((3, 34, 0))
    scene.act("move", position=[300, 64, 0])
    assert depth(scene.body, scene.body.seen.cell) == 0 and len(scene.broken()) < 60
