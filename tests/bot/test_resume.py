"""Stopping, resuming and replaying a simulator run."""

import json
import os
import subprocess
import sys

import pytest

import minebrain
from minebrain import BadInput, Config, ScriptedModel
from minebrain.api import Bot, Resumption
from minebrain.api.replaying import Diverged, is_story
from minebrain.bot.inbox import Inbox
from minebrain.journal import Journal, read_events
from tests.endpoint import FakeEndpoint, error, name_of, prompt_of
from tests.play import STONE_PICKAXE, plan_of, planning, suggested

GOAL = "craft a stone pickaxe"


def lines_of(directory):
    return (directory / "journal.jsonl").read_bytes().splitlines(keepends=True)


def essence(result):
    return result.status, result.inventory, result.ticks, result.actions


def sensible(body):
    return plan_of(*STONE_PICKAXE) if name_of(body) == "plan" else suggested(prompt_of(body))


@pytest.mark.parametrize("share", [0.02, 0.3, 0.7, 1])
def test_a_run_cut_off_in_the_middle_of_a_line_ends_as_it_would_have(tmp_path, share):
    whole = minebrain.run(GOAL, seed=2, run_dir=tmp_path)
    lines = lines_of(tmp_path)
    kept = max(int(share * len(lines)) - 1, 1)
    (tmp_path / "journal.jsonl").write_bytes(b"".join(lines[:kept]) + lines[kept][:25])
    assert essence(minebrain.resume(tmp_path)) == essence(whole)
    assert minebrain.replay(tmp_path) == sum(is_story(json.loads(line)) for line in lines)


def test_the_budget_is_carried_over_and_no_reply_is_paid_for_twice(tmp_path):
    with FakeEndpoint(sensible) as fake:
        assert (
            minebrain.run(GOAL, model="any", base_url=fake.url, max_calls=4, run_dir=tmp_path).status == "out_of_budget"
        )
        assert minebrain.resume(tmp_path).status == "out_of_budget"
        assert len(fake.requests) == 4
        result = minebrain.resume(tmp_path, max_calls=50)
    assert (result.status, result.model_calls) == ("completed", len(fake.requests))
    assert len(fake.requests) == 1 + result.actions
    assert minebrain.replay(tmp_path)


def test_a_run_that_the_endpoint_stopped_goes_on_once_that_is_mended(tmp_path):
    broke = iter([False, False, True])
    with FakeEndpoint(lambda b: error(429, "No", "insufficient_quota") if next(broke, False) else sensible(b)) as fake:
        with pytest.raises(minebrain.Unavailable):
            minebrain.run(GOAL, model="any", base_url=fake.url, run_dir=tmp_path)
        result = minebrain.resume(tmp_path)
    assert (result.status, result.model_calls) == ("completed", len(fake.requests))


def test_a_run_goes_on_with_another_model_and_more_tokens(tmp_path):
    with FakeEndpoint(sensible) as fake:
        config = Config(goals=[{"text": GOAL}], model={"name": "old", "base_url": fake.url}, budget={"tokens": 16_000})
        assert minebrain.run(config, run_dir=tmp_path).status == "out_of_budget"
        assert Resumption(tmp_path, {"model.name": "new", "budget.tokens": 10**6}, print).run().completed
    assert (fake.requests[0]["model"], fake.requests[-1]["model"]) == ("old", "new")


def test_a_run_out_of_time_is_given_more(tmp_path):
    assert minebrain.run(Config(goals=[{"text": GOAL}], budget={"game_minutes": 0.1}), run_dir=tmp_path).ticks < 300
    assert Resumption(tmp_path, {}, print, more_minutes=5).run().completed


def test_what_was_typed_and_the_queue_survive(tmp_path):
    inbox = Inbox(attended=True)
    for line in ("get 3 logs", "get 2 dirt"):
        inbox.send(line)
    with Journal(tmp_path) as journal:
        journal.subscribe(lambda event: event["type"] == "block_broken" and inbox.quit())
        assert Bot(Config(), inbox=inbox).run(journal).status == "stopped"
    assert [goal["state"] for goal in minebrain.resume(tmp_path).goals] == ["completed", "completed"]


def test_two_runs_cannot_write_one_directory(tmp_path):
    minebrain.run("get a log", run_dir=tmp_path)
    with pytest.raises(BadInput, match="already holds a run"):
        minebrain.run("get a log", run_dir=tmp_path)
    with Journal(tmp_path, resume=True), pytest.raises(BadInput, match="Another run"):
        minebrain.resume(tmp_path)


def test_runs_replay_in_another_process_with_another_hash_seed(tmp_path):
    trouble = [{"tick": 900, "kind": "death"}, {"tick": 300, "kind": "night"}]
    minebrain.run(Config(goals=[{"text": "craft an iron pickaxe"}], world={"faults": trouble}), run_dir=tmp_path / "a")
    minebrain.run(GOAL, model=ScriptedModel(planning(plan_of(*STONE_PICKAXE[2:]))), run_dir=tmp_path / "b")
    for hash_seed, name in enumerate("ab", start=1):
        command = [sys.executable, "-m", "minebrain", "replay", tmp_path / name]
        replay = subprocess.run(
            command, env=os.environ | {"PYTHONHASHSEED": str(hash_seed)}, capture_output=True, text=True
        )
        assert (replay.returncode, replay.stdout[:8]) == (0, "The same"), replay.stderr


def rewrite(directory, change):
    events = list(read_events(directory))
    change(events)
    (directory / "journal.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))
    return events


def test_an_altered_reply_is_reported_at_that_event(tmp_path):
    minebrain.run(GOAL, model=ScriptedModel(planning(plan_of(*STONE_PICKAXE))), run_dir=tmp_path)
    line = [n for n, event in enumerate(read_events(tmp_path), start=1) if event["type"] == "model_call"][2]
    rewrite(tmp_path, lambda events: events[line - 1].update(reply=events[line - 1]["reply"].replace("12", "8")))
    with pytest.raises(Diverged, match=rf"event {line} \(model_call"):
        minebrain.replay(tmp_path)


@pytest.mark.parametrize("again", [minebrain.replay, minebrain.resume])
def test_a_newer_simulators_run_is_refused_in_words(tmp_path, again):
    minebrain.run("get a log", run_dir=tmp_path)
    rewrite(tmp_path, lambda events: events[0].update(simulator=99))
    with pytest.raises(BadInput, match="version 99 of the simulator"):
        again(tmp_path)


def test_a_strangers_journal_runs_no_code(tmp_path):
    minebrain.run("get a log", run_dir=tmp_path)
    rewrite(tmp_path, lambda events: events[0]["config"].update(extensions=["surprise.py"]))
    with pytest.raises(BadInput, match="--run-extensions"):
        minebrain.replay(tmp_path)
