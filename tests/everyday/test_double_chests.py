"""Chests of two halves, and chests that cannot open."""

import pytest

from minebrain import ActionFailed
from minebrain.testing import Scene

WEST, EAST = (0, 64, 3), (1, 64, 3)


def with_a_double_chest(**inventory):
    scene = Scene(inventory=inventory)
    scene.set_block(WEST, "chest", facing="north", type="left")
    scene.set_block(EAST, "chest", facing="north", type="right")
    scene.act("set_location", name="store")
    return scene


def holds(scene, count, **where):
    return scene.read({"type": "container", "item": "bone", "count": count, **where}).done


def test_what_is_in_a_double_chest_counts_once_and_by_either_half():
    scene = with_a_double_chest()
    scene.stock(EAST, {"bone": 40 * 64})
    for half in (WEST, EAST):
        scene.act("use_chest", mode="look", position=list(half))
        assert scene.contents(half) == {"bone": 40 * 64}
    for where in ({"place": "store"}, {"position": list(WEST)}, {"position": list(EAST)}):
        assert holds(scene, 40 * 64, **where)
        assert not holds(scene, 40 * 64 + 1, **where)


def test_a_shut_chest_is_passed_over_for_one_that_opens_and_else_the_cause_is_named():
    scene = with_a_double_chest(bone=8)
    scene.set_block((1, 65, 3), "oak_log")
    with pytest.raises(ActionFailed, match=r"oak_log on the chest at \(1, 64, 3\) keeps it shut"):
        scene.act("use_chest", mode="look", place="store")
    scene.set_block((-6, 64, 0), "barrel")
    scene.act("use_chest", mode="put", item="bone", count=8, place="store")
    assert scene.contents((-6, 64, 0)) == {"bone": 8}


def test_adding_a_half_to_someones_chest_gives_the_bot_no_right_to_it():
    scene = Scene(inventory={"chest": 1})
    scene.set_block(WEST, "chest", facing="north")
    scene.stock(WEST, {"diamond": 3})
    scene.act("place_block", item="chest", position=list(EAST))
    assert scene.contents(EAST) == {"diamond": 3}
    with pytest.raises(ActionFailed, match="not the bot's"):
        scene.act("use_chest", mode="take", item="diamond", position=list(EAST))
    assert scene.contents(WEST) == {"diamond": 3}
