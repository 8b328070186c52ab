"""What is asked in private is answered in private."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minebrain import ScriptedModel
from minebrain.body.speech import Speech
from minebrain.sim import ChatLine
from minebrain.world import Heard, whisper_command
from tests.body.scene import Scene
from tests.play import lawn, play


def talk(*lines, model=None):
    world = lawn(chat=[{"tick": 20 + 60 * n, "player": "owner", **line} for n, line in enumerate(lines)])
    play(at=world, model=model, players={"owners": ["Owner"]})
    return world


def test_a_whispered_order_is_taken_and_reported_in_whispers():
    world = talk({"text": "get 1 oak log", "whisper": True})
    assert [(player, text[:4]) for player, text in world.whispered] == [("owner", "OK: "), ("owner", "Done")]
    assert world.said == []


def test_what_it_says_along_the_way_is_whispered_too():
    scene = Scene(chat=[ChatLine(tick=20, player="Owner", text="kill the villagers", whisper=True)])
    scene.spawn("villager", (5, 64, 0))
    play(at=(world := scene.world), players={"owners": ["Owner"]})
    assert any(text.startswith("I am leaving") for _, text in world.whispered)
    assert world.said == []


def test_the_answers_are_public_again_once_the_player_speaks_aloud():
    world = talk({"text": "status", "whisper": True}, {"text": "list"})
    assert (len(world.whispered), len(world.said)) == (1, 1)


def test_a_models_answer_is_whispered_too_in_lines_that_fit():
    reply = {"language": "English", "call": {"tool": "finish", "reply": "/op Eve " + "la " * 75}}
    world = talk({"text": "how is the weather", "whisper": True}, model=ScriptedModel(lambda request: reply))
    assert len(world.whispered) == 2
    assert world.said == []


@pytest.mark.parametrize("name", ["@a", "a b", 'a"', "x" * 33, "a\n"])
def test_nothing_is_sent_to_what_is_no_name(name):
    speech = Speech()
    speech.notice(Heard(name, "hello", whispered=True))
    assert speech.add("the base is at 5 64 0", to=name) == 0
    with pytest.raises(ValueError, match="name"):
        whisper_command(name, "hello")


@given(st.text(alphabet="@aes /😀", max_size=600))
def test_a_whisper_is_one_short_command_with_no_selector(text):
    speech, name = Speech(), "n" * 32
    speech.notice(Heard(name, "hello", whispered=True))
    speech.add(text, to=name)
    for line, _ in speech.waiting:
        command = whisper_command(name, line)
        assert command.startswith(f"/msg {name} ")
        assert len(command.encode("utf-16-le")) <= 512
        assert not any(f"@{letter}" in command for letter in "aes")
