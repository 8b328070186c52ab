"""Going on from a journal or a memory that was edited by hand, or damaged."""

import json

import pytest

import minebrain
from minebrain import BadInput, Config, ScriptedModel
from minebrain.api import Bot, factory
from minebrain.api.replaying import Diverged
from minebrain.api.store import MemoryFile
from minebrain.journal import FILE_NAME, Journal, read_events
from minebrain.planning.goal import Goal
from minebrain.sim import SimWorld
from tests.play import act, have, plan_of

STICKS = [{"text": "get 4 sticks"}]
ON_A_SERVER = {"world": {"server": "lawn"}, "players": {"owners": ["Alex"]}, "budget": {"game_minutes": 0.02}}


@pytest.fixture(autouse=True)
def a_lawn_for_every_world(monkeypatch):
    monkeypatch.setattr(factory, "open_world", lambda *_: SimWorld(flat=True, inventory={"oak_planks": 2}))


def played(directory, config, model=None):
    bot = Bot(config, model=model)
    bot.inbox.send("status")
    with Journal(directory) as journal:
        bot.run(journal)


def edit(directory, kind, change):
    events = list(read_events(directory))
    change(next(event for event in reversed(events) if event["type"] == kind))
    (directory / FILE_NAME).write_text("".join(f"{json.dumps(event)}\n" for event in events))


@pytest.fixture
def run(tmp_path):
    script = {"plan": [plan_of(have("stick", 4))], "action": [act("craft", item="stick", count=4)]}
    played(tmp_path, Config(goals=STICKS), ScriptedModel(script))
    return tmp_path


@pytest.mark.parametrize("again", [minebrain.resume, minebrain.replay])
@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("typed", "look", "soon"),
        ("cost", "tokens", None),
        ("run_ended", "result", {"wall_s": {}}),
        ("run_ended", "looks", []),
        ("state", "tick", 10**400),
        ("model_call", "money", 10**400),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_value_of_the_wrong_kind_is_named_before_any_play(run, again, kind, field, value):
    edit(run, kind, lambda event: event.update({field: value}))
    with pytest.raises(BadInput, match=f"has no usable `{field}.*Restore"):
        again(run)


def test_a_field_that_was_deleted_is_named(run):
    edit(run, "goal", lambda event: event.pop("owner"))
    with pytest.raises(Diverged, match="its owner was missing, and is now null"):
        minebrain.replay(run)


def test_a_run_replays_where_its_folder_cannot_be(run):
    edit(run, "run_started", lambda event: event.update(folder="a\0b"))
    assert minebrain.replay(run)


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("checkpoint", {"ledger": {"crafted": {"stick": "four"}}}, "checkpoint has no usable `ledger.crafted.stick`"),
        ("goal", {"when": {"day": "Monday"}}, "goal has no usable `when.day`"),
    ],
)
def test_a_damaged_checkpoint_is_refused_on_rejoining(tmp_path, kind, change, fault):
    played(tmp_path, Config(goals=STICKS, **ON_A_SERVER))
    edit(tmp_path, kind, lambda event: event.update(change))
    with pytest.raises(BadInput, match=fault):
        minebrain.resume(tmp_path)


@pytest.mark.parametrize(
    ("memory", "goal", "fault"),
    [
        ({}, {"priority": "high"}, "no usable `priority`"),
        ({}, {"title": {}}, "no usable `title`"),
        ({"places": [["home", [10**400, 64, 0]]]}, {}, "is damaged"),
        ({"unknown": [[[], 0]] * 500_000}, {}, "is damaged"),
    ],
)
def test_a_damaged_memory_names_its_file(memory, goal, fault):
    config = Config(**ON_A_SERVER)
    path = MemoryFile(config).path
    path.parent.mkdir(exist_ok=True)
    goals = [Goal("Get sticks", owner="Alex").to_json() | goal]
    path.write_text(json.dumps({"format": 1, "memory": {"format": 1, **memory}, "goals": goals}))
    try:
        with pytest.raises(BadInput, match=f"{path.name}.*{fault}"):
            Bot(config).run()
    finally:
        path.unlink()


def test_a_name_too_long_for_the_memorys_file_is_refused():
    MemoryFile(Config(**ON_A_SERVER)).save([])
    with pytest.raises(BadInput, match="Cannot use the path"):
        MemoryFile(Config(world={"server": "lawn", "username": "a" * 254}))
