"""Goals to build, as people say them."""

import pytest

from minebrain.errors import BadInput
from minebrain.language.goals import Unreadable, read_goal
from minebrain.rules import load_rules


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Build a simple wooden house.", {"kind": "house", "material": "#planks"}),
        ("build a 7x5 stone house", {"kind": "house", "material": "cobblestone", "width": 7, "length": 5}),
        ("make me a small hut out of spruce", {"kind": "house", "material": "spruce_planks"}),
        ("build a cobblestone wall 10 long", {"kind": "wall", "material": "cobblestone", "length": 10}),
        ("build a wall, 12 blocks long and 2 high", {"kind": "wall", "length": 12, "height": 2}),
        (
            "build a 10 by 4 wall of stone bricks",
            {"kind": "wall", "material": "stone_bricks", "length": 10, "height": 4},
        ),
        ("build a 20x3 bridge", {"kind": "bridge", "width": 3, "length": 20}),
        ("please build a shelter at (10, 64, -3)", {"kind": "shelter", "position": [10, 64, -3]}),
        ("construct a dark oak tower 12 tall", {"kind": "tower", "material": "dark_oak_planks", "height": 12}),
    ],
)
def test_buildings(words, meant):
    assert read_goal(words, load_rules()).to_json() == {"type": "structure", **meant}


@pytest.mark.parametrize(("words", "item"), [("make a cobblestone wall", "cobblestone_wall"), ("build a bow", "bow")])
def test_items_are_still_items(words, item):
    assert read_goal(words, load_rules()).to_json() == {"type": "collect", "item": item, "count": 1}


@pytest.mark.parametrize("words", ["build a castle", "build a house with a moat", "build a tree house"])
def test_other_wishes_are_left_to_a_model(words):
    with pytest.raises(Unreadable):
        read_goal(words, load_rules())


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("build a 2x2 house", "at least 3"),
        ("build a 500x5 house", "64"),
        ("build a 60x60 house", "limits"),
        ("build a sand house", "does not fall"),
    ],
)
def test_what_cannot_be_built_is_refused(words, reason):
    with pytest.raises(BadInput, match=reason):
        read_goal(words, load_rules())
