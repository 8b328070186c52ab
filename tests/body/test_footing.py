"""What the bot will stand on and walk through."""

import pytest

from minebrain.body import Abort
from minebrain.navigation import goals
from minebrain.navigation.hands import put
from minebrain.navigation.pathfinding import PathFinder
from minebrain.navigation.trips import arrived
from minebrain.world import Pos
from tests.body.scene import Scene

HARMFUL = [
    "lava", "fire", "soul_fire", "cactus", "magma_block", "sweet_berry_bush", "powder_snow", "cobweb", "campfire",
    "soul_campfire", "wither_rose", "pointed_dripstone", "nether_portal", "end_portal", "tripwire",
]  # fmt: skip


def path_to(scene, *at):
    moves = PathFinder(scene.body, Pos(0, 64, 0), digging=False).path(goals.near(Pos(*at)), 1.0, 2000)
    assert moves[-1].to == at
    return [move.to for move in moves]


@pytest.mark.parametrize("block", HARMFUL)
def test_the_way_leads_round_what_would_hurt(block):
    for y in (63, 64):
        scene = Scene()
        scene.fill((4, y, -1), (4, y, 1), block)
        assert not [at for at in path_to(scene, 8, 64, 0) if at.x == 4 and abs(at.z) <= 1]


@pytest.mark.parametrize("block", ["oak_slab", "oak_stairs", "dirt_path", "soul_sand", "mud"])
def test_a_bridge_of_low_blocks_is_walked(block):
    scene = Scene()
    scene.fill((2, 50, -20), (6, 63, 20), "air")
    scene.fill((2, 63, 0), (6, 63, 0), block)
    scene.act("move", position=[9, 64, 0])
    assert scene.position == (9, 64, 0) and scene.body.seen.tick < 100 and not scene.broken()


def test_feet_on_a_bottom_slab_are_in_its_cell():
    scene = Scene()
    scene.put((3, 64, 0), "oak_slab")
    scene.stage.teleport((3.5, 64.5, 0.5))
    assert arrived(scene.body, goals.near(Pos(3, 64, 0)))


def test_scaffolding_that_goes_down_just_before_a_stop_is_still_scaffolding():
    scene, at = Scene({"dirt": 1}), Pos(2, 64, 0)

    def stop():
        if scene.block(*at) == "dirt":
            raise Abort

    scene.body.on_poll = stop
    with pytest.raises(Abort):
        put(scene.body, "dirt", at, "scaffold")
    assert scene.body.memory.purpose_of(at, "dirt") == "scaffold"
