"""What the model is sent."""

import json
import re

import jsonschema
import pytest

from minebrain import BadInput, Config, ScriptedModel, load_config
from minebrain.api.previews import first_prompt, published_schema
from minebrain.bot.brain import Decision
from minebrain.bot.repertoire import Repertoire
from minebrain.llm import Rejected
from minebrain.llm.tokens import estimate_tokens
from minebrain.rules import load_rules
from tests.play import act, have, lawn, plan_of, play

REPERTOIRE = Repertoire()
ACTIONS = REPERTOIRE.actions.classes


@pytest.mark.parametrize("name", ACTIONS)
def test_each_example_is_valid_and_each_mistake_is_refused(name):
    guide = ACTIONS[name].guide
    assert len(guide.examples) == 2
    for example in guide.examples:
        jsonschema.validate(act(name, **example), REPERTOIRE.published["action"])
        assert Decision.validated(act(name, **example), "model", REPERTOIRE, load_rules()).action.action_type == name
    with pytest.raises((Rejected, BadInput)):
        Decision.validated(act(name, **guide.wrong), "model", REPERTOIRE, load_rules())


@pytest.mark.parametrize("name", ["action", "plan", "goal", "config"])
def test_the_published_schemas_are_json_schema(name):
    jsonschema.Draft202012Validator.check_schema(published_schema(name, None))


def test_the_prompt_names_exactly_the_actions_of_the_schema():
    listed = next(part.text for part in first_prompt(Config()) if part.source == "preset: actions")
    options = published_schema("action", None)["properties"]["action"]["oneOf"]
    assert re.findall(r"(?m)^(\w+)\(", listed) == [option["properties"]["action_type"]["const"] for option in options]
    assert {"mine_block", "craft", "ask_player", "give_up"} <= set(ACTIONS)


@pytest.mark.parametrize(("size", "changing", "limit"), [("full", 900, 5500), ("compact", 500, 1500)])
def test_the_prompt_is_as_small_on_turn_500_as_on_turn_5(size, changing, limit):
    """A cluttered inventory, many places, a long plan with long titles, and wordy results."""
    clutter = [item for item in load_rules().items if item.endswith("_glazed_terracotta") or "_concrete_powder" in item]
    world = lawn(inventory=dict.fromkeys(clutter[:20], 64))
    plan = plan_of(*[have("dirt", 10, "collect")] * 55)
    for task in plan["tasks"]:
        task["title"] = "Gather up a good deal more of that fine brown soil, 一些泥土, for later " * 2

    def answer(request):
        if request.name == "plan":
            return plan
        world.stage.give("dirt")
        turn = len(model.requests)
        return (
            act("set_location", name=f"a_place_with_a_long_name_{turn % 400}")
            if turn % 2
            else act("craft", item="beacon")
        )

    model = ScriptedModel(answer)
    goal = {
        "text": "Collect a lot of dirt, and take your time over it. " * 9,
        "done_when": have("dirt", 502, "collect"),
    }
    assert play(goal, model=model, at=world, prompt={"size": size}, planning={"check": "off"}).result.completed
    turns = [request for request in model.requests if request.name == "action"]
    assert len(turns) > 500
    assert len({turn.fixed for turn in turns}) == 1
    assert max(estimate_tokens(turn.changing) for turn in turns) < changing
    assert estimate_tokens(turns[0].fixed) + changing <= limit


def sources(folder, settings):
    (folder / "bot.toml").write_text(f"[prompt]\n{settings}")
    parts = first_prompt(load_config(folder / "bot.toml"))[:-1]
    return [(part.source, part.text) for part in parts]


PRESET = [(part.source, part.text) for part in first_prompt(Config())[:-1]]


def test_project_notes_follow_the_whole_preset_in_order(tmp_path):
    (tmp_path / "BOT.md").write_bytes("Be brief.\r\nBe kind.\r\n".encode("utf-16"))
    (tmp_path / "skills").mkdir()
    for name, text in {"b.MD": "Second {{ x }}", "a.md": "First", "empty.md": "\n", "c.txt": "No"}.items():
        (tmp_path / "skills" / name).write_text(text)
    assert sources(tmp_path, 'sources = ["project"]\nskills = "skills"\nappend = "Last"') == [
        *PRESET,
        ("BOT.md", "Be brief.\nBe kind."),
        ("skills/a.md", "First"),
        ("skills/b.MD", "Second {{ x }}"),
        ("prompt.append", "Last"),
    ]


def test_bot_md_is_read_only_when_asked_for_and_never_from_home(tmp_path, monkeypatch):
    for folder in ("home", "project"):
        (tmp_path / folder / ".minebrain").mkdir(parents=True)
        (tmp_path / folder / ".minebrain" / "BOT.md").write_text(folder)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert sources(tmp_path / "project", "") == PRESET
    assert sources(tmp_path, 'sources = ["project"]') == PRESET
    assert sources(tmp_path / "project", 'sources = ["project"]') == [*PRESET, (".minebrain/BOT.md", "project")]


def test_a_replacement_is_explicit(tmp_path):
    (tmp_path / "own.md").write_text("My own prompt.")
    assert sources(tmp_path, 'replace = "own.md"') == [("own.md", "My own prompt.")]


@pytest.mark.parametrize("settings", ['skills = "nowhere"', 'replace = "nothing.md"'])
def test_a_missing_note_is_named(tmp_path, settings):
    with pytest.raises(BadInput, match=json.loads(settings.partition("= ")[2])):
        sources(tmp_path, settings)
