"""A trip of several days."""

import pytest

from minebrain.navigation import goals
from minebrain.navigation.trips import Trip
from minebrain.rules.knowledge import HOURS
from minebrain.world import Pos
from tests.body.scene import Scene


def set_out_by_night(east, **scene):
    scene = Scene({"stone_sword": 1}, **scene)
    scene.world.universe.clock.set_time(22_000)
    scene.idle(1)
    Trip(scene.body, goals.near(Pos(east, 64, 0))).advance()
    return scene


def test_with_days_to_go_it_waits_in_a_hole_for_the_morning_and_says_so():
    scene = set_out_by_night(5000)
    assert scene.world.said == ["I am digging in until morning, as there is far to go."]
    assert scene.body.seen.time_of_day not in HOURS.unsafe
    assert len(scene.broken()) >= 3


@pytest.mark.parametrize(
    ("east", "scene"),
    [(1000, {}), (5000, {"difficulty": "peaceful"}), (5000, {"safety": {"reflexes": {"shelter": False}}})],
)
def test_it_walks_through_the_night_on_a_shorter_trip_in_peace_or_when_told_not_to_hide(east, scene):
    scene = set_out_by_night(east, **scene)
    assert not scene.broken()
    assert scene.body.seen.time_of_day in HOURS.unsafe


def test_a_field_that_is_left_far_behind_waits_for_the_bot():
    scene = Scene(difficulty="peaceful")
    scene.put((3, 63, 0), "water")
    scene.put((4, 63, 0), "farmland")
    scene.put((4, 64, 0), "wheat")
    crop = scene.world.universe.level().grid
    scene.stage.teleport(Pos(2000, 64, 0))
    scene.body.wait(40_000)
    assert crop.state(4, 64, 0)["age"] == "0"
    scene.stage.teleport(Pos(0, 64, 0))
    scene.body.wait(40_000)
    assert crop.state(4, 64, 0)["age"] != "0"
