"""Buckets, shears, doors, levers, furnaces, and finding things."""

import pytest

from minebrain.sim import SimWorld
from minebrain.world import Cause, Pos
from tests.body.scene import Scene
from tests.play import lawn, play


@pytest.mark.parametrize("liquid", ["water", "lava"])
def test_buckets_are_filled_and_poured(liquid):
    scene = Scene({"bucket": 2})
    scene.fill((10, 63, 0), (12, 63, 2), liquid)
    scene.act("use", item="bucket", block=liquid, count=2)
    assert (scene.has(f"{liquid}_bucket"), scene.body.seen.health) == (2, 20)
    scene.put((0, 63, 5), "air")
    scene.act("use", item=f"{liquid}_bucket", position=[0, 63, 5])
    assert (scene.block(0, 63, 5), scene.has("bucket")) == (liquid, 1)


def test_the_water_of_a_players_field_is_left():
    scene = Scene({"bucket": 1})
    scene.fill((2, 63, -1), (4, 63, 1), "farmland")
    scene.put((3, 63, 0), "water")
    scene.put((-20, 63, 0), "water")
    scene.act("use", item="bucket", block="water")
    assert (scene.block(3, 63, 0), scene.block(-20, 63, 0)) == ("water", "air")


@pytest.mark.parametrize(("item", "position"), [("lava_bucket", [6, 64, 0]), ("iron_axe", [8, 64, 2])])
def test_a_house_is_neither_burnt_nor_stripped(item, position):
    scene = Scene({item: 1})
    scene.hut(10, 0)
    assert scene.fails("use", item=item, position=position).cause == Cause.PROTECTED


def test_a_cow_is_milked():
    world = lawn(inventory={"bucket": 1})
    world.stage.spawn("cow", (9, 64, 0))
    assert play("milk a cow", at=world).result.inventory == {"milk_bucket": 1}


def test_two_sheep_are_sheared_and_live():
    world = lawn(inventory={"iron_ingot": 2})
    for x in (5, -7, 12):
        world.stage.spawn("sheep", (x, 64, -4))
    result = play("shear 2 sheep", at=world).result
    assert sorted(sheep.wool is None for sheep in world.observe().entities if sheep.kind == "sheep") == [0, 1, 1]
    assert sum(count for item, count in result.inventory.items() if item.endswith("_wool")) >= 2


def test_with_shears_in_hand_wool_costs_no_life():
    world = lawn(inventory={"shears": 1})
    for x in range(4, 12):
        world.stage.spawn("sheep", (x, 64, -4))
    played = play("get 4 white wool", at=world)
    assert played.result.inventory["white_wool"] >= 4
    assert {action["action_type"] for action in played.actions()} == {"use"}


def test_a_door_is_opened_and_a_lever_pulled():
    scene = Scene()
    scene.hut(-10, 0)
    scene.put((6, 64, 6), "lever", face="floor")
    assert play("open the door and pull the lever", at=scene.world).result.status == "completed"
    assert scene.world.blocks.properties(Pos(-8, 64, 0))["open"] == "true"
    assert scene.world.blocks.properties(Pos(6, 64, 6))["powered"] == "true"


def test_food_is_hunted_and_cooked():
    world = lawn(inventory={"furnace": 1, "coal": 1})
    for x in range(5):
        world.stage.spawn("cow", (x, 64, -6))
    assert play("cook some food", at=world).result.inventory["cooked_beef"] >= 4


def test_a_large_batch_is_cooked_in_several_furnaces():
    played = play("cook 32 beef", at=lawn(inventory={"beef": 32, "coal": 4, "cobblestone": 64, "oak_log": 1}))
    assert played.result.inventory["cooked_beef"] == 32
    assert sum(event["block"] == "furnace" for event in played.events("block_placed")) >= 3
    assert played.result.ticks < 32 * 200 / 2


def test_a_cow_out_of_sight_is_found():
    world = lawn()
    world.stage.spawn("cow", (-140, 64, 0))
    assert play("find a cow", at=world).result.status == "completed"
    assert world.observe().cell.x < -100


def test_a_desert_is_found():
    world = SimWorld(seed=2, difficulty="peaceful")
    assert world.observe().biome != "desert"
    assert play("find a desert", at=world).result.status == "completed"
    assert world.observe().biome == "desert"
