"""Odd jobs as players ask for them."""

import pytest

from minebrain import BadInput
from minebrain.language.goals import Speaker, read_goal
from minebrain.rules import load_rules
from tests.play import have

SLEPT = {"type": "deed", "deed": "slept", "count": 1}


def read(text, hand_over=False):
    return read_goal(text, load_rules(), Speaker("Owner", hand_over)).to_json()


def delivered(player, item, count):
    return {"type": "delivered", "player": player, "item": item, "count": count}


def chest(mode, item, count, **where):
    return {"type": "container", "mode": mode, "item": item, "count": count, **where}


def near(**what):
    return {"type": "location", "within": 5, **what}


def in_order(*parts):
    return {"type": "sequence", "of": list(parts)}


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("make 5 bread", have("bread", 5, "collect")),
        ("farm 9 wheat", have("wheat", 9, "collect")),
        ("get a bucket of water", have("water_bucket")),
        ("fill a bucket with lava", have("lava_bucket", 1, "collect")),
        ("milk a cow", have("milk_bucket", 1, "collect")),
        ("cook 3 beef", {"type": "used", "item": "beef", "how": "smelted", "count": 3}),
        ("smelt 8 stone", have("stone", 8, "collect")),
        ("bake 2 bread", have("bread", 2, "collect")),
        ("make a bed and sleep in it", in_order(have("#beds", 1, "collect"), SLEPT)),
        ("sleep", SLEPT),
        ("go to bed", SLEPT),
        ("bed", have("#beds")),
        ("bring me 16 torches", delivered("Owner", "torch", 16)),
        ("bring oak logs", delivered("Owner", "oak_log", 16)),
        ("give Alex 3 apples", delivered("Alex", "apple", 3)),
        ("give 3 apples to xX_Alex", delivered("xX_Alex", "apple", 3)),
        ("get 4 dirt and bring it to me", in_order(have("dirt", 4), delivered("Owner", "dirt", 4))),
        ("get me 4 dirt", have("dirt", 4)),
        ("put 64 cobblestone in the home chest", chest("put", "cobblestone", 64, place="home")),
        ("store 2 coal in a chest", chest("put", "coal", 2)),
        ("stock the chest at base with 2 coal", chest("holds", "coal", 2, place="base")),
        ("take 5 coal from the chest", chest("take", "coal", 5)),
        ("get 5 coal out of the chest at 1 64 -2", chest("take", "coal", 5, position=[1, 64, -2])),
        ("bring me 5 coal from the chest", in_order(chest("take", "coal", 5), delivered("Owner", "coal", 5))),
        ("follow me", {"type": "at_post", "player": "Owner", "guard": False}),
        ("follow Alex for 2 minutes", {"type": "waited", "seconds": 120, "player": "Alex"}),
        ("wait 30 seconds", {"type": "waited", "seconds": 30}),
        ("wait until morning", {"type": "state", "time": "day"}),
        ("find a desert", near(biome="desert")),
        ("go to the birch forest", near(biome="birch_forest")),
        ("go to the mine", near(place="mine")),
        ("find a cow", near(mob="cow")),
        ("find water", near(block="water")),
        ("look for diamonds", near(block="diamond_ore")),
        ("find a diamond", have("diamond")),
        ("light up the area", {"type": "lit", "radius": 12}),
        ("go home and light up the area", in_order(near(place="home"), {"type": "lit", "radius": 12, "place": "home"})),
        ("shear 2 sheep", {"type": "deed", "deed": "sheared", "count": 2}),
        ("close the door", {"type": "switch", "block": "#doors", "on": False}),
        ("pull the lever", {"type": "switch", "block": "lever", "on": True}),
        ("this is home", {"type": "saved", "place": "home"}),
        ("remember this place as Iron Mine", {"type": "saved", "place": "iron mine"}),
    ],
)
def test_an_odd_job_is_read(text, condition):
    assert read(text) == condition


def test_a_player_in_the_game_wants_things_in_hand_and_means_where_they_stand():
    assert read("fetch me 4 dirt", hand_over=True) == delivered("Owner", "dirt", 4)
    assert read("get 4 dirt", hand_over=True) == have("dirt", 4)
    assert read("this is home", hand_over=True) == {"type": "saved", "place": "home", "player": "Owner"}


@pytest.mark.parametrize(
    ("text", "words"),
    [("bring me 3 torchs of doom", "no item"), ("give it to me", "Name the item"), ("this is great", "Cannot read")],
)
def test_a_doubtful_job_is_not_guessed_at(text, words):
    with pytest.raises(BadInput, match=words):
        read(text)
