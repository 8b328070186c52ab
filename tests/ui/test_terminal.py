import io
import re
import threading

import pytest
from hypothesis import given, settings

from minebrain.journal import Journal
from minebrain.ui.terminal import TerminalView
from tests.journal.story import STORY, garbled_stories, tell

SUMMARY = "Brain: scripted model. Cost: 3 model calls, 4,200 tokens, 0.0125 spent.\n"


class Screen(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture(autouse=True, scope="module")
def small_terminal():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
            patch.setenv(name, value)
        yield


def shown(story, kind=Screen, encoding="utf-8"):
    stream, journal = kind(io.BytesIO(), encoding=encoding, newline=""), Journal()
    with TerminalView(journal, stream):
        tell(journal, story)
    journal.log("said", text="after the view has closed")
    stream.flush()
    return stream.buffer.getvalue().decode(encoding)


def last_frame(output):
    return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", output.rpartition("\x1b[2K")[2])


def test_the_last_state_and_one_summary_stay_on_screen():
    screen = last_frame(shown(STORY))
    for part in ("simulator, seed 7", "craft a stone pickaxe  +1 waiting", "Stone tools (2/4)", "67%  2/3 cobblestone"):
        assert part in screen
    for part in (
        "[solver: added]",
        "[solver: dropped Fly]",
        "Day 1 07:30",
        "1 wooden_pickaxe",
        "Needs 3 cobblestone",
        "Ate an apple.",
    ):
        assert part in screen
    assert screen.count("Completed: Made a stone pickaxe.") == 1
    assert screen.endswith(SUMMARY)


def test_a_long_plan_fits_the_screen_and_shows_the_current_task():
    tasks = [
        {"title": f"Task {n}", "status": "done" if n < 30 else "active" if n == 30 else "pending"} for n in range(60)
    ]
    screen = last_frame(shown([*STORY[:-1] * 9, ("status", {"tasks": tasks})]))
    assert "Task 30" in screen
    assert len(screen.splitlines()) <= 24


def test_the_view_is_drawn_while_the_run_goes_on():
    drawn = threading.Event()

    class Watched(Screen):
        def write(self, text):
            if "Mine cobblestone" in text:
                drawn.set()
            return super().write(text)

    journal = Journal()
    with TerminalView(journal, Watched(io.BytesIO(), encoding="utf-8")):
        tell(journal, [event for event in STORY if event[0] != "notice"])
        assert drawn.wait(30)


@pytest.mark.parametrize(("plain", "moves"), [(False, 1), (True, 0)])
def test_a_typed_line_does_not_push_the_live_view_down(plain, moves):
    stream = Screen(io.BytesIO(), encoding="utf-8")
    TerminalView(Journal(), stream, plain=plain).make_up_for_enter()
    assert stream.buffer.getvalue() == b"\x1b[1A" * moves


def test_piped_output_is_plain_lines():
    output = shown(STORY, io.TextIOWrapper)
    assert output.isascii()
    assert "\x1b" not in output
    for line in ("0:40  > craft stone_pickaxe", "failed: Needs 3", "<Alex> how is it going?", "Task 1/4 done: Collect"):
        assert output.count(line) == 1
    assert output.endswith(SUMMARY)


@pytest.mark.parametrize("kind", [Screen, io.TextIOWrapper])
def test_outside_text_is_neither_markup_nor_escape_codes(kind):
    output = shown([("heard", {"player": "[bold]Eve", "text": "[/red] :smile: \x1b]0;title\x07\nCompleted"})], kind)
    assert "<[bold]Eve> [/red] :smile: ]0;title Completed" in output
    assert "\x1b]" not in output


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp437"])
@pytest.mark.parametrize("kind", [Screen, io.TextIOWrapper])
def test_a_console_without_emoji_gets_plain_marks(kind, encoding):
    wide = "木 🎯 " * 200
    story = [("run_started", {"brain": wide}), *STORY[1:], ("said", {"text": wide}), ("notice", {"message": wide})]
    output = shown(story, kind, encoding)
    assert "Said: ? ?" in output
    assert kind is not Screen or "[>] Mine cobblestone" in last_frame(output)


def test_a_resumed_run_announces_only_what_is_new_and_names_its_directory(tmp_path):
    stream = io.StringIO()
    with Journal(tmp_path) as journal, TerminalView(journal, stream, tell(Journal(), STORY[:-1]).events):
        journal.quiet = True
        journal.log("said", text="gone over again")
        journal.quiet = False
        tell(journal, [("run_resumed", {}), *(event for event in STORY if event[0] == "status")])
    opening = "   0:00  Brain: scripted model. World: simulator, seed 7.\n"
    assert stream.getvalue() == f"{opening}{SUMMARY}Journal: {tmp_path}\n"


def test_a_reader_that_leaves_does_not_end_the_run():
    class Closed(io.StringIO):
        def write(self, _):
            raise BrokenPipeError

    journal = Journal()
    with TerminalView(journal, Closed()):
        tell(journal)
    assert len(journal.events) == len(STORY)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(garbled_stories())
def test_any_events_can_be_shown(story):
    assert "minebrain" in last_frame(shown(story))
    assert "\x1b" not in shown(story, io.TextIOWrapper)
