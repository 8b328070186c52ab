"""Whole runs in a landscape, on normal difficulty, checked against the simulator's own record."""

import pytest

from minebrain.sim import SimWorld
from tests.play import play


def run(goal):
    world = SimWorld(seed=1, players=["Owner"])
    assert play(goal, at=world, players={"owners": ["Owner"]}).result.status == "completed"
    return world


@pytest.mark.parametrize(
    ("goal", "item", "count"), [("make 5 bread", "bread", 5), ("get a water bucket", "water_bucket", 1)]
)
def test_the_item_is_made(goal, item, count):
    assert run(goal).stage.inventory()[item] >= count


def test_a_bed_is_made_and_the_night_is_skipped():
    seen = run("make a bed and sleep in it").observe()
    assert (seen.day - 1) * 24_000 + seen.time_of_day > seen.tick + 5000


def test_torches_are_brought():
    assert run("bring me 16 torches").stage.inventory("Owner")["torch"] == 16
