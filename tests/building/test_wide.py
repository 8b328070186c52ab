"""Houses too wide to be built from the ground about them."""

from minebrain.skills.work import place_nearby
from minebrain.testing import Scene
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

FITTINGS = {"oak_log": 24, "oak_door": 1, "oak_fence": 16, "oak_stairs": 168, "torch": 8, "dirt": 96}
HOUSE = Cuboid(Pos(-7, 64, -6), Pos(6, 80, 5))  # with its eaves


def above_the_lawn(scene, *names):
    return [at for at in Cuboid(Pos(-16, 64, -16), Pos(16, 80, 16)) if scene.block(*at) in names]


def lawn(**inventory):
    scene = Scene(inventory)
    scene.add_player("Alex", (30, 64, 30))
    return scene


def test_a_tall_wide_house_is_laid_from_on_top_and_only_the_house_is_left():
    scene = lawn(oak_planks=448, **FITTINGS)
    scene._world.stage.tree((3, 64, 2), "birch")
    scene.fill((3, 69, 2), (3, 80, 2), "birch_log")  # its top is over the ridge
    scene.fill((2, 81, 1), (4, 81, 3), "birch_leaves")
    assert "Done" in " ".join(scene.say("Alex", "build a 12x12 oak house 6 high at 0 64 0"))
    assert not above_the_lawn(scene, "dirt", "grass_block", "birch_log", "birch_sapling")
    assert scene.position[1] == 64 and Pos(*scene.position) not in HOUSE
    assert sum(event["block"] == "dirt" for event in scene.events("block_placed")) < 40  # no bridges along the gables
    scene.say("Alex", "go to 0 64 0")
    assert Pos(*scene.position) in HOUSE


def test_nothing_is_put_down_on_an_unfinished_building():
    scene = lawn(oak_planks=448, chest=1, **FITTINGS)
    scene.say("Alex", "build a 12x12 oak house at 0 64 0", minutes=0.2)
    assert scene.events("action_started")[-1]["action"]["action_type"] == "build"
    scene.teleport((0, 64, 0))
    assert place_nearby(scene._body, "chest") not in HOUSE.grown(1)


def test_scaffolding_that_grass_has_grown_over_is_taken_away():
    scene = lawn(oak_log=64, torch=4)
    scene.fill((4, 64, 0), (4, 64, 0), "grass_block")
    scene._body.memory.enter_block(Pos(4, 64, 0), "dirt", "scaffold")
    scene.say("Alex", "build a house at 0 64 0")
    assert scene.block(0, 63, 0) == "oak_planks" and not above_the_lawn(scene, "dirt", "grass_block")


def test_in_creative_mode_the_trees_on_the_plot_are_cleared_from_the_air():
    scene = lawn()
    scene._world.stage.set_creative(True)
    for x, z in ((-2, -2), (2, 1)):
        scene.tree(x, z, "birch")
    assert "Done" in " ".join(scene.say("Alex", "build a 12x12 oak house at 0 64 0"))
    assert not above_the_lawn(scene, "birch_log")
