"""Trips over blocks that are no plain cubes."""

from itertools import product

import pytest

from minebrain.world import Pos
from tests.body.scene import Scene

WAYS = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
OPPOSITE = {"north": "south", "south": "north", "west": "east", "east": "west"}


def goes(scene, *to, digging=False):
    scene.act("move", position=list(to))
    assert scene.position == to
    assert scene.body.seen.health == 20 and not scene.events("death")
    assert digging or not (scene.broken() or scene.events("block_placed"))


def is_open(scene, *at):
    return scene.body.blocks.properties(Pos(*at))["open"] == "true"


def cell_about_the_bot(scene, height=3):
    scene.fill((-2, 63, -2), (2, 64 + height, 2), "bricks")
    scene.fill((-1, 64, -1), (1, 63 + height, 1), "air")


def door(scene, x, y, z, facing, kind="spruce_door", **properties):
    for up, half in enumerate(["lower", "upper"]):
        scene.put((x, y + up, z), kind, half=half, facing=facing, **properties)


def passage(scene, height=2):
    """From the bot eastwards, with no way round."""
    scene.fill((-1, 62, -1), (9, 64 + height, 1), "bricks")
    scene.fill((0, 64, 0), (8, 63 + height, 0), "air")


@pytest.mark.parametrize(("facing", "half"), list(product(["north", "east"], ["top", "bottom"])))
def test_a_cellar_is_entered_and_left_by_its_hatch_which_is_shut_again(facing, half):
    scene, (dx, dz) = Scene(), WAYS[facing]
    hatch = 63 if half == "top" else 64
    scene.fill((3, 56, -3), (9, 63, 3), "bricks")
    scene.fill((4, 57, -2), (8, 59, 2), "air")
    scene.fill((6 - dx, 57, -dz), (6 - dx, 59, -dz), "bricks")
    scene.stage.fill((6, 57, 0), (6, hatch - 1, 0), "ladder", facing=facing)
    scene.put((6, hatch, 0), "birch_trapdoor", facing=facing, half=half)
    for to in [(8, 57, 2), (0, 64, 0)]:
        goes(scene, *to)
        assert not is_open(scene, 6, hatch, 0)


@pytest.mark.parametrize(("way", "switch"), list(product(WAYS, ["plate", "button"])))
def test_an_iron_door_is_opened_by_its_switch(way, switch):
    scene, (dx, dz) = Scene(), WAYS[way]
    cell_about_the_bot(scene)
    door(scene, 2 * dx, 64, 2 * dz, OPPOSITE[way], "iron_door")
    if switch == "plate":
        scene.put((dx, 64, dz), "light_weighted_pressure_plate")
    else:
        scene.put((dx + dz, 65, dz + dx), "stone_button", face="wall", facing=OPPOSITE[way])
    goes(scene, 7 * dx, 64, 7 * dz)


def test_an_iron_door_with_its_switch_on_the_far_side_stays_shut():
    scene = Scene()
    passage(scene)
    door(scene, 4, 64, 0, "east", "iron_door")
    scene.put((5, 64, 0), "oak_pressure_plate")
    scene.fails("move", position=[8, 64, 0])
    assert scene.position[0] < 5 and not scene.broken()


@pytest.mark.parametrize(("facing", "opened"), list(product(WAYS, [True, False])))
def test_a_door_is_passed_however_it_hangs_and_left_as_it_was(facing, opened):
    scene = Scene()
    passage(scene)
    door(scene, 4, 64, 0, facing, open=opened)
    goes(scene, 8, 64, 0)
    assert is_open(scene, 4, 64, 0) == opened


def test_a_door_with_a_plate_before_it_is_not_clicked_shut():
    scene = Scene()
    passage(scene)
    door(scene, 4, 64, 0, "east")
    scene.put((3, 64, 0), "oak_pressure_plate")
    goes(scene, 8, 64, 0)
    scene.idle(60)
    assert not is_open(scene, 4, 64, 0)


def test_a_door_one_step_above_the_ground_is_entered_and_left():
    scene = Scene()
    scene.fill((3, 63, -2), (7, 68, 2), "bricks")
    scene.fill((4, 65, -1), (6, 67, 1), "air")
    door(scene, 3, 65, 0, "east")
    scene.stage.fill((4, 65, -1), (6, 65, 1), "red_carpet")
    goes(scene, 6, 65, 1)
    goes(scene, 0, 64, 0)


@pytest.mark.parametrize("block", ["vine", "scaffolding", "twisting_vines_plant"])
def test_a_tower_is_climbed_and_descended(block):
    scene = Scene()
    scene.fill((4, 64, -1), (6, 71, 1), "bricks")
    scene.fill((3, 64, 0), (3, 71, 0), block)
    goes(scene, 5, 72, 0)
    goes(scene, 0, 64, 0)


def test_a_ramp_of_slabs_and_a_flight_of_stairs_are_walked():
    scene = Scene()
    passage(scene, height=7)
    for x, block in enumerate(["stone_slab", "bricks", "stone_slab", "bricks", "oak_stairs", "oak_stairs"], 2):
        y = 64 + (0, 0, 1, 1, 2, 3)[x - 2]
        scene.fill((x, 63, 0), (x, y - 1, 0), "bricks")
        scene.put((x, y, 0), block, **({"facing": "east"} if "stairs" in block else {}))
    goes(scene, 7, 68, 0)
    goes(scene, 0, 64, 0)


def test_a_slab_under_a_low_ceiling_is_no_way():
    scene = Scene()
    passage(scene)
    scene.put((4, 64, 0), "oak_slab")
    scene.fails("move", position=[8, 64, 0])
    assert scene.body.seen.tick < 400


def test_deep_snow_is_walked_over_and_powder_snow_is_walked_round():
    scene = Scene()
    for x, z in product(range(2, 12), range(-6, 7)):
        scene.put((x, 64, z), "snow", layers=1 + (x * 3 + z * 5) % 8)
    scene.fill((13, 60, -3), (15, 63, 3), "powder_snow")
    goes(scene, 18, 64, 0)


def test_out_of_a_pit_of_deep_snow_the_bot_digs_down_to_build_up():
    scene = Scene({"dirt": 8})
    scene.fill((-1, 63, -1), (1, 67, 1), "bedrock")
    scene.fill((0, 64, 0), (0, 67, 0), "air")
    scene.put((0, 64, 0), "snow", layers=5)
    goes(scene, 1, 68, 0, digging=True)


def test_a_bot_that_has_sunk_into_powder_snow_digs_itself_out():
    scene = Scene()
    scene.fill((3, 61, -2), (7, 63, 2), "powder_snow")
    scene.teleport((5, 64, 0))
    scene.idle(5)
    assert scene.position == (5, 61, 0)
    goes(scene, 0, 64, 0, digging=True)


def test_powder_snow_freezes_whoever_stays_in_it():
    scene = Scene()
    scene.put((0, 64, 0), "powder_snow")
    scene.stage.set_vitals(food=10)
    scene.body.wait(130)
    assert scene.body.seen.health == 20
    scene.body.wait(100)
    assert scene.body.seen.health < 20


def test_a_field_below_a_ledge_is_not_jumped_on():
    scene = Scene()
    scene.fill((-2, 64, -5), (2, 65, 5), "bricks")
    scene.stage.fill((3, 63, -4), (6, 63, 4), "farmland", moisture=7)
    scene.teleport((0, 66, 0))
    goes(scene, 9, 64, 0)
    assert set(scene.snapshot((3, 63, -4), (6, 63, 4))) == {"farmland"}


def test_a_long_flooded_tunnel_is_not_taken_for_air():
    scene = Scene()
    scene.fill((-1, 63, -1), (61, 66, 1), "bedrock")
    scene.fill((0, 64, 0), (60, 65, 0), "air")
    scene.stage.fill((3, 64, 0), (57, 65, 0), "glow_lichen", waterlogged=True, north=True)
    scene.fails("move", position=[60, 64, 0])
    assert scene.body.seen.health == 20 and not scene.events("death")


def test_a_lake_is_crossed_on_its_ice_and_not_under_it():
    scene = Scene()
    scene.fill((3, 58, -30), (40, 62, 30), "water")
    scene.fill((5, 63, -30), (38, 63, 30), "ice")
    scene.fill((3, 63, -30), (4, 63, 30), "water")
    goes(scene, 44, 64, 0)


def test_under_ice_a_pickaxe_makes_a_hole_in_time():
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((3, 57, -30), (63, 62, 30), "water")
    scene.fill((3, 63, -30), (63, 63, 30), "ice")
    scene.teleport((33, 60, 0))
    goes(scene, 0, 64, 0, digging=True)


def test_a_cobweb_in_the_way_is_cut():
    scene = Scene({"stone_sword": 1})
    passage(scene)
    scene.put((3, 65, 0), "cobweb")
    goes(scene, 8, 64, 0, digging=True)
    assert scene.broken() == ["cobweb"]


def test_what_drops_onto_deep_snow_is_picked_up():
    scene = Scene()
    scene.stage.fill((2, 64, -6), (12, 64, 6), "snow", layers=7)
    scene.tree(7, 0)
    assert scene.run("get 4 oak logs").completed


def test_snow_is_cleared_for_a_table_where_it_lies_deep():
    scene = Scene({"oak_log": 3})
    scene.stage.fill((-12, 64, -12), (12, 64, 12), "snow", layers=3)
    assert scene.run("get a wooden pickaxe").completed
    assert not scene.body.memory.undone and "snow" in scene.broken()


def test_a_house_is_built_in_deep_snow():
    scene = Scene({"oak_planks": 200, "oak_door": 1, "oak_log": 40, "cobblestone": 64, "torch": 4, "glass": 8})
    scene.stage.fill((-32, 64, -32), (32, 64, 32), "snow", layers=4)
    assert scene.run("build a simple wooden house").completed
    assert not scene.body.memory.undone
