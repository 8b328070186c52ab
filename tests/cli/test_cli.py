"""The command line, in a process of its own."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.bridge.support import need_node
from tests.endpoint import FakeEndpoint, error
from tests.play import act

COMMAND = [sys.executable, "-m", "minebrain"]
PROMISED = {"status", "reason", "inventory", "actions", "ticks", "deaths", "model_calls", "tokens", "wall_s"}


@pytest.fixture
def minebrain(tmp_path):
    def run(*arguments, typed="", **variables):
        done = subprocess.run(
            [*COMMAND, *arguments], cwd=tmp_path, input=typed, capture_output=True, encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | variables, timeout=120,
        )  # fmt: skip
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def closed_port():
    """Held, so that no other test's server can come to listen there."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


def test_json_is_one_object_and_the_journal_is_written(minebrain, tmp_path):
    done = minebrain("run", "craft a stone pickaxe", "--seed", "3", "--have", "oak_log=3", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"], result["inventory"]["stone_pickaxe"]) == (0, "completed", 1)
    assert result.keys() >= PROMISED
    events = [
        json.loads(line) for line in (tmp_path / result["run_dir"] / "journal.jsonl").read_text("utf-8").splitlines()
    ]
    assert all({"type", "tick"} <= event.keys() for event in events)
    assert (events[0]["format"], events[-1]["result"]) == (2, result)
    assert json.loads(minebrain("resume", result["run_dir"], "--json").stdout)["ticks"] == result["ticks"]


def test_a_goal_not_reached_exits_1_in_plain_lines_on_a_console_without_emoji(minebrain):
    done = minebrain("run", "get 1 end stone", PYTHONIOENCODING="ascii")
    assert done.returncode == 1
    assert "only in the End" in done.stdout
    assert "offline brain" in done.stdout
    assert "\x1b" not in done.stdout


def test_a_typo_exits_2_and_leaves_nothing_behind(minebrain, tmp_path):
    done = minebrain("run", "craft an iron pikaxe", "--json")
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert "Did you mean iron_pickaxe" in done.stderr


def test_a_model_that_cannot_be_used_exits_3(minebrain):
    with FakeEndpoint([error(404, "The model `nope` does not exist", "model_not_found")]) as fake:
        done = minebrain("run", "get a log", "--model", "nope", "--base-url", fake.url, "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "stopped")
    assert "nope" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_exits_130_with_what_was_done(tmp_path):
    command = [*COMMAND, "run", "--run-dir", tmp_path]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as bot:
        assert "Brain" in bot.stdout.readline()
        bot.stdin.write("status\n")
        bot.stdin.flush()
        assert any("Said" in line for line in bot.stdout)
        bot.send_signal(signal.SIGINT)
        assert bot.wait(timeout=60) == 130
        assert "Stopped with Ctrl-C" in bot.stdout.read() and (tmp_path / "snapshot.json.gz").exists()


def test_the_conversation_can_be_typed(minebrain):
    result = json.loads(minebrain("run", "--json", typed="get 2 logs\nlist\n").stdout)
    assert (result["status"], len(result["said"])) == ("completed", 3)
    assert any(line.startswith("Done: got ") for line in result["said"])  # before the list or after it


def test_plan_shows_the_route(minebrain):
    done = minebrain("plan", "4 sticks", "--have", "birch_log=1", "--crafting-only", "--json")
    assert [(step["kind"], step["item"], step["uses"]) for step in json.loads(done.stdout)["steps"]] == [
        ("craft", "birch_planks", {"birch_log": 1}),
        ("craft", "stick", {"birch_planks": 2}),
    ]
    done = minebrain("plan", "get 1 end stone")
    assert (done.returncode, done.stdout) == (1, "No route: end_stone: only in the End, where I do not go\n")


def test_an_empty_have_is_no_items(minebrain):
    assert minebrain("run", "get a log", "--have", "").returncode == 0


def test_schema_and_prompt(minebrain):
    assert "oneOf" in json.loads(minebrain("schema", "action").stdout)["properties"]["action"]
    shown = minebrain("prompt", "get 10 oak logs", PYTHONIOENCODING="ascii").stdout
    assert "preset: rules" in shown
    assert "Progress: 0/10 oak_log" in shown


@pytest.mark.server
def test_the_doctor_names_what_is_wrong_with_its_mend(minebrain, closed_port):
    need_node()
    with FakeEndpoint([act("wave")]) as fake:
        done = minebrain("doctor", "--server", f"127.0.0.1:{closed_port}", "--model", "any", "--base-url", fake.url)
    verdicts = {line.split(": ")[1]: line.split(": ")[0] for line in done.stdout.splitlines() if line[0] != " "}
    assert (done.returncode, verdicts["server"], verdicts["model schema"]) == (3, "FAILED", "ok")


def test_the_form_has_the_versions_and_the_run_and_nothing_private(minebrain, tmp_path):
    key, form = "sk-not-for-others", tmp_path / "form.md"
    minebrain("run", "get 2 dirt", "--run-dir", "dirt")
    with FakeEndpoint(lambda body: error(401, f"Wrong key {key}")) as fake:
        asked = ("doctor", "--model", "any", "--base-url", fake.url, "--report", "form.md", "--run", "dirt")
        assert minebrain(*asked, OPENAI_API_KEY=key, NODE_BIN="no-such-node").returncode == 3
        text = form.read_text()
        assert "Name a new file" in minebrain(*asked, NODE_BIN="no-such-node").stderr
    assert all(words in text for words in ("minebrain 0.", "mineflayer 4.", "FAILED: model", "completed: get 2 dirt"))
    assert (key in text, "127.0.0.1" in text, form.read_text()) == (False, False, text)


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"openai", "numpy", "javascript"}
