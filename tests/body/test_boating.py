"""Trips over water."""

import math

import pytest

from minebrain.testing import Scene


def strait(width, inventory):
    scene = Scene(inventory=inventory)
    for z in range(-90, 90, 30):
        scene.fill((6, 62, z), (5 + width, 63, z + 29), "water")
    return scene


def crossing(width, inventory, far=(0, 0)):
    """The game seconds that it takes to get over, and the scene afterwards."""
    scene = strait(width, inventory)
    goal = (width + 12 + far[0], 64, far[1])
    scene.act("move", position=list(goal))
    assert math.dist(scene.position, goal) <= 3
    return scene._world.observe().tick / 20, scene


@pytest.mark.parametrize(("width", "far"), [(60, (0, 0)), (60, (20, -35)), (200, (0, 10))])
def test_a_boat_that_is_held_is_rowed_over_wide_water_and_taken_along(width, far):
    seconds, scene = crossing(width, {"spruce_boat": 1}, far)
    assert scene.inventory() == {"spruce_boat": 1}
    assert seconds < 0.7 * crossing(width, {}, far)[0]


def test_a_boat_is_made_of_spare_logs_and_the_table_comes_along():
    seconds, scene = crossing(90, {"birch_log": 3})
    assert scene.inventory() == {"birch_boat": 1, "crafting_table": 1, "birch_planks": 3}
    assert seconds < crossing(90, {})[0]


def test_wood_that_the_goal_needs_is_not_made_into_a_boat():
    scene = strait(70, {"oak_log": 3})
    scene.tree(85, 0)
    assert scene.run("get 6 oak logs").completed
    assert "oak_boat" not in scene.inventory()


def test_a_river_is_swum():
    assert crossing(14, {"oak_log": 8})[1].inventory() == {"oak_log": 8}
