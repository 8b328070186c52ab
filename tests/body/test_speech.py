from hypothesis import example, given, settings
from hypothesis import strategies as st

from minebrain.body.speech import MAX_QUEUE, chat_lines
from tests.body.scene import Scene

PIECES = st.sampled_from(["/", "/op me", " ", "\n", "\r", "\u00a0", "\u200b", "\ufeff", "§", "😀" * 70, "x" * 249])


@settings(derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=5), max_size=12).map("".join))
@example("x" * 250 + "/stop")
@example("§/stop")
def test_no_line_is_a_command_or_would_get_the_bot_kicked(text):
    for line in chat_lines(text):
        assert line[0] not in "/ "
        assert line[0].isprintable()
        assert not set(line) & set("§\n\r")
        assert len(line.encode("utf-16-le")) <= 2 * 256


def test_long_text_is_split_between_words_and_none_is_lost():
    text = " ".join(f"word{n}" for n in range(150))
    assert " ".join(chat_lines(text)) == text


def test_a_flood_is_bounded_and_paced_below_the_kick():
    scene = Scene()
    scene.journal.clock = lambda: scene.body.seen.tick
    for number in range(100):
        scene.act("chat", message=f"line {number}")
    scene.body.flush_speech()
    said = scene.events("said")
    assert MAX_QUEUE <= len(said) < 100
    assert said[-1]["text"] == "line 99"
    assert all(20 * count - event["tick"] <= 200 for count, event in enumerate(said, 1))


def test_a_message_of_nothing_but_slashes_fails():
    assert "nothing that can be said" in str(Scene().fails("chat", message=" // "))
