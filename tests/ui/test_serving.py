"""Who may ask the page's server for what, and how a run with a page ends."""

import json
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import minebrain
from minebrain.bot.inbox import Inbox
from minebrain.journal import FILE_NAME, Journal, read_events
from minebrain.ui.web import server
from minebrain.ui.web.app import MAX_BODY_BYTES
from minebrain.ui.web.timeline import Timeline
from tests.journal.story import STORY, tell
from tests.ui.support import COMMAND, PATIENCE, request, served, until, write

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def address(tmp_path, inbox):
    tell(Journal(tmp_path)).close()
    with server.listen(0) as listener, server.serving(listener, Timeline(tmp_path), inbox) as address:
        assert listener.getsockname()[0] == "127.0.0.1"
        yield address


def latest(address):
    events = json.loads(request(address, "/api/status").text)["events"]
    return json.loads(request(address, f"/api/view?at={events}").text)


def states(address):
    return [goal["state"] for goal in latest(address)["goals"]]


def test_the_page_may_load_only_its_own_files(address):
    page = request(address, "/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert request(address, "/page.js").headers["Content-Type"].startswith("text/javascript")
    assert {request(address, path).status for path in ("/app.py", "/..%2fapp.py", "/../app.py")} == {404}
    assert latest(address)["events"] == len(STORY)


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(address, inbox, header):
    assert {request(address, path, **header).status for path in ("/", "/api/status", "/api/event?at=1")} == {403}
    assert {write(address, path, b"stop", **header).status for path in ("/api/say", "/api/quit")} == {403}
    assert inbox.take(0) is None


@pytest.mark.parametrize("header", [{}, {"Authorization": "Bearer "}, {"Authorization": "Bearer wröng"}])
def test_a_write_without_the_token_is_refused(address, inbox, header):
    assert {request(address, path, b"stop", **header).status for path in ("/api/say", "/api/quit")} == {403}
    assert request(address, "/api/quit").status == 405
    assert inbox.take(0) is None


def test_a_line_reaches_the_bot_unless_it_is_too_long(address, inbox):
    assert write(address, "/api/say", b"x" * (MAX_BODY_BYTES + 1)).status == 413
    assert (
        write(address, "/api/say", "停".encode(), Host="localhost:9000", Origin="http://localhost:9000").status == 204
    )
    assert [inbox.take(0), inbox.take(0)] == ["停", None]


def test_nonsense_about_events_is_refused_in_words(address):
    assert {request(address, f"/api/view?at={at}").status for at in ("", "-1", "1.5", "9" * 50)} == {400}
    assert request(address, "/api/event?at=999").status == 404


def test_without_a_port_named_any_free_one_will_do(monkeypatch):
    with server.listen(0) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", taken.getsockname()[1])
        with server.listen(None) as other:
            assert other.getsockname() != taken.getsockname()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("run logs --web --port {port}", "Choose another with --port"),
        ("run logs --speed 2", "Add --web"),
        ("run logs --web --speed nan", "at least 0.1"),
        ("view nowhere", "There is no journal.jsonl"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_written(tmp_path, arguments, said):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*COMMAND, *arguments.format(port=taken.getsockname()[1]).split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, said in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_view_follows_a_journal_that_is_being_written_and_cannot_steer(tmp_path):
    with Journal(tmp_path) as journal, served(tmp_path, "view", ".") as (_, address):
        assert latest(address)["events"] == 0
        tell(journal)
        assert latest(address)["result"]["status"] == "completed"
        assert write(address, "/api/quit").status == 403


@needs_signals
def test_a_paced_run_waits_for_goals_ends_by_them_and_replays(tmp_path):
    arguments = ["run", "craft 4 sticks", "--have", "oak_log=3", "--web", "--json", "--run-dir", "run"]
    with served(tmp_path, *arguments) as (process, address):
        until(lambda: states(address) == ["completed"])
        write(address, "/api/say", b"craft a crafting table")
        until(lambda: any("Done" in line["text"] for line in latest(address)["chat"]))
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=PATIENCE)
    assert (process.returncode, json.loads(output)["reason"]) == (0, "Reached 2 goals.")
    assert urlsplit(address).fragment not in (tmp_path / "run" / FILE_NAME).read_text(encoding="utf-8") + output
    assert minebrain.replay(tmp_path / "run") > 10


@needs_signals
def test_a_run_broken_off_in_its_work_is_resumed_with_a_page(tmp_path):
    arguments = ["run", "get 3 logs", "--seed", "3", "--web", "--speed", "0.1", "--json", "--run-dir", "run"]
    with served(tmp_path, *arguments) as (process, address):
        until(lambda: latest(address)["actions"])
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
    with served(tmp_path, "resume", "run", "--web", "--speed", "1000", "--json") as (process, address):
        until(lambda: states(address) == ["completed"])
        assert latest(address)["result"] is None
        write(address, "/api/quit")
        assert process.wait(PATIENCE) == 0
    minebrain.replay(tmp_path / "run")

    minebrain.run("get 3 logs", seed=3, run_dir=tmp_path / "unpaced")
    paced, unpaced = ([e for e in read_events(tmp_path / n) if e["type"] == "block_broken"] for n in ("run", "unpaced"))
    assert paced == unpaced != []
