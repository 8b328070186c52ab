"""Tests of an extension, as you would write them: `pytest examples/test_pillar.py`."""

from pathlib import Path

import pytest

from minebrain import ActionFailed
from minebrain.testing import Scene, ScriptedModel

CONFIG = Path(__file__).with_name("pillar.toml")
PILLAR = {"type": "pillar", "item": "cobblestone", "height": 2}


def test_the_action_stacks_blocks_and_the_tracker_sees_them():
    scene = Scene({"cobblestone": 2}, config=CONFIG)
    assert not scene.read(PILLAR).done
    scene.act("raise_pillar", item="cobblestone", position=(2, 64, 0), height=2)
    assert scene.block(2, 65, 0) == "cobblestone"
    assert scene.read(PILLAR).done


def test_it_says_what_it_lacks():
    with pytest.raises(ActionFailed, match="takes 3 cobblestone"):
        Scene(config=CONFIG).act("raise_pillar", item="cobblestone", position=(2, 64, 0))


def test_a_model_can_choose_it():
    action = {"action_type": "raise_pillar", "item": "cobblestone", "position": [2, 64, 0], "height": 2}
    plan = {"title": "Mark the spot", "tasks": [{"title": "Raise the pillar", "tracker": PILLAR}]}
    model = ScriptedModel({"plan": [plan], "action": [{"action": action}]})
    result = Scene({"cobblestone": 2}, config=CONFIG).run("Mark this spot", done_when=PILLAR, model=model)
    assert (result.status, result.model_calls) == ("completed", 2)
