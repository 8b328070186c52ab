"""Properties of every tracker, and the limits on what may be written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain import BadInput
from minebrain.planning.baseline import Baseline
from minebrain.rules import load_rules
from tests.body.scene import Scene
from tests.planning.following import TRACKERS
from tests.play import have

ITEMS = ["oak_log", "birch_log", "dirt", "stick"]
supplies = st.builds(
    have, st.sampled_from([*ITEMS, "#logs"]), st.integers(1, 9), st.sampled_from(["inventory", "collect"])
)
kinds = st.sampled_from(["all", "any", "sequence"])


def compound(parts):
    return st.builds(lambda kind, of: {"type": kind, "of": of}, kinds, st.lists(parts, min_size=1, max_size=3))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(supplies | compound(supplies | compound(supplies)), st.lists(st.sampled_from(ITEMS), max_size=25))
def test_readings_are_pure_and_bounded_and_enough_items_satisfy_any_tracker(data, gifts):
    scene = Scene()
    tracker, began = TRACKERS.read(data, scene.body.rules), Baseline.now(scene.body)
    assert TRACKERS.read(tracker.to_json(), scene.body.rules) == tracker
    assert not tracker.read(began.facts(scene.body)).done
    for item in gifts:
        scene.stage.give(item)
        facts = began.facts(scene.body)
        reading = tracker.read(facts)
        assert reading == tracker.read(facts)
        assert 0 <= reading.progress <= 1
        assert reading.done == (reading.progress == 1)
        assert all(count <= facts.tally[key] for key, count in reading.claims.items())
    for item in ITEMS:
        scene.stage.give(item, 100)
    assert tracker.read(began.facts(scene.body)).done


def nested(depth):
    return have("dirt") if depth == 1 else {"type": "all", "of": [nested(depth - 1)]}


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"type": "inventry", "item": "dirt"}, "Did you mean inventory"),
        ({"type": "inventory", "item": "dimond"}, "Did you mean diamond"),
        ({"type": "inventory", "itme": "dirt"}, '"item" is missing.*Did you mean item'),
        (have("dirt", 0), "greater than or equal to 1"),
        ({"type": "location"}, "exactly one of"),
        ({"type": "location", "place": "home", "biome": "forest"}, "place and biome cannot go together.* null"),
        ({"type": "state"}, "at least one of"),
        (nested(5), "nested 4 deep at most"),
        ("dirt", 'needs a "type"'),
    ],
)
def test_a_wrong_tracker_is_explained(data, complaint):
    with pytest.raises(BadInput, match=complaint):
        TRACKERS.read(data, load_rules())
