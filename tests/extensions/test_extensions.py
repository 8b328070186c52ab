"""A user's action and tracker, from a file and from a package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from minebrain import Action, ActionFailed, Config, Tracker, run_action
from minebrain.testing import Scene, ScriptedModel
from tests.play import act, have, plan_of
from tests.ui.support import COMMAND, PATIENCE, mcp_session

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
GOAL = """
[world]
inventory = { cobblestone = 2 }
[[goals]]
text = "Mark the spot"
done_when = { type = "pillar", item = "cobblestone", height = 2 }
"""


def output_of(folder, *command):
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", env=environment, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["file", "entry point"])
def project(request, tmp_path, monkeypatch):
    """A folder with bot.toml, where the pillar extension is loaded in one of the two ways."""
    shutil.copy(EXAMPLES / "pillar.py", tmp_path)
    named = 'extensions = ["pillar.py"]' if request.param == "file" else ""
    (tmp_path / "bot.toml").write_text(named + GOAL)
    if not named:
        (installed := tmp_path / "pillar-1.0.dist-info").mkdir()
        (installed / "METADATA").write_text("Metadata-Version: 2.1\nName: pillar\nVersion: 1.0\n")
        (installed / "entry_points.txt").write_text("[minebrain.extensions]\npillar = pillar\n")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return tmp_path


def test_it_is_in_the_schemas_and_the_prompt_and_works_in_a_run(project):
    assert '"const": "raise_pillar"' in output_of(project, *COMMAND, "schema", "action", "--config", "bot.toml")
    assert '"const": "pillar"' in output_of(project, *COMMAND, "schema", "config", "--config", "bot.toml")
    assert "Stack held blocks into a pillar" in output_of(project, *COMMAND, "prompt", "bot.toml")
    result = json.loads(output_of(project, *COMMAND, "run", "bot.toml", "--json"))
    assert (result["status"], result["inventory"].get("cobblestone")) == ("completed", None)


def test_it_works_over_mcp_where_its_printing_does_no_harm(project):
    source = (project / "pillar.py").read_text()
    noisy = source.replace("        foot = Pos(", "        print('running', flush=True)\n        foot = Pos(")
    (project / "pillar.py").write_text(f"{noisy}\nprint('loading', flush=True)\n")
    (project / "bot.toml").write_text((project / "bot.toml").read_text().partition("[[goals]]")[0])

    async def session(client):
        tool = next(tool for tool in (await client.list_tools()).tools if tool.name == "raise_pillar")
        assert tool.input_schema["properties"]["height"]["maximum"] == 4
        tracker = {"type": "pillar", "item": "cobblestone", "height": 2}
        goal = await client.call_tool("set_goal", {"goal": "Mark the spot", "done_when": tracker})
        assert goal.structured_content["state"] == "completed"
        action = await client.call_tool("raise_pillar", {"item": "cobblestone", "position": [0, 200, 0]})
        assert (action.is_error, action.content[0].text) == (True, "it takes 3 cobblestone. Get them first")

    mcp_session(project, session, "bot.toml")


def test_the_docs_extensions_and_their_tests_work_when_pasted(tmp_path):
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    action, mechanic, mechanic_test, test = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(action.splitlines()) < 30
    (tmp_path / "torches.py").write_text(action)
    (tmp_path / "test_torches.py").write_text(test)
    (tmp_path / "carving.py").write_text(mechanic)
    (tmp_path / "test_carving.py").write_text(mechanic_test)
    (tmp_path / "bot.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0])
    assert "2 passed" in output_of(tmp_path, sys.executable, "-m", "pytest", "-q")

    scene, lit = (
        Scene({"torch": 4}, config=tmp_path / "bot.toml"),
        {"type": "block", "block": "torch", "position": [2, 64, 0]},
    )
    model = ScriptedModel({"plan": [plan_of(lit)], "action": [act("ring_of_torches")]})
    assert scene.run("Light the camp", done_when=lit, model=model).completed
    assert "Put four torches around the bot" in model.requests[-1].fixed


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.iterdir() if path.is_file()))
def test_every_example_runs(example, tmp_path):
    runner = [*COMMAND, "run"] if example.endswith(".toml") else [sys.executable]
    if example.startswith("test_"):
        runner += ["-m", "pytest", "-p", "no:cacheprovider"]
    output_of(tmp_path, *runner, str(EXAMPLES / example))


class Divide(Action):
    """Break."""

    action_type = "divide"

    def run(self, body):
        return str(1 / body.seen.inventory.get("diamond", 0))


class Relay(Action):
    """Do another action, and say nothing."""

    action_type = "relay"
    name: str
    arguments: dict

    def run(self, body):
        run_action(body, self.name, **self.arguments)


class Careless(Tracker):
    """Break."""

    type = "careless"

    def read(self, facts):
        return facts.seen.inventory["diamond"]


def test_a_bug_in_an_action_fails_it_and_the_run_goes_on():
    scene = Scene({"oak_log": 1}, extensions=[Divide])
    script = {"plan": [plan_of(have("oak_planks"))], "action": [act("divide"), act("craft", item="oak_planks")]}
    model = ScriptedModel(script)
    assert scene.run("get 1 oak plank", model=model).completed
    assert re.search(r"Divide broke at test_extensions.py, line \d+: ZeroDivisionError", model.requests[-1].changing)


def test_a_bug_in_a_tracker_blocks_its_goal():
    result = Scene(extensions=[Careless]).run("Be careless", done_when={"type": "careless"})
    assert result.status == "blocked"
    assert re.search(r"Careless broke at test_extensions.py, line \d+: KeyError", result.reason)


def test_a_spent_budget_passes_through_an_extension():
    scene = Scene(extensions=[Relay], config=Config(budget={"game_minutes": 0.1}))
    far = act("relay", name="move", arguments={"position": [500, 64, 0]})
    model = ScriptedModel({"plan": [plan_of(have("dirt"))], "action": [far]})
    assert scene.run("get 1 dirt", model=model).status == "out_of_budget"
    assert scene.events("action_ended") == []


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("mine_at", {"position": [1, 63, 0]}, "protected"),
        ("craft", {"item": "stick", "count": 0}, "count"),
        ("craft", {"item": "stick", "count": "4"}, "count"),
        ("crat", {}, "Did you mean craft"),
        ("give_up", {"reason": "no"}, "no action_type"),
    ],
)
def test_built_in_actions_keep_their_validation_and_protection(name, arguments, said):
    config = Config(safety={"protected": [{"corner": [1, 0, -5], "opposite": [5, 99, 5]}]})
    scene = Scene(extensions=[Relay], config=config)
    with pytest.raises(ActionFailed, match=said):
        scene.act("relay", name=name, arguments=arguments)
    assert scene.events("block_broken") == []
    assert scene.act("relay", name="mine_at", arguments={"position": (-1, 63, 0)}) == "done"
