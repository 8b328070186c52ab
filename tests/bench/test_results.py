"""What a bench's folder accepts."""

from functools import partial

import pytest

from minebrain import BadInput, Config
from minebrain.bench import pool
from minebrain.bench.campaign import Campaign
from minebrain.bench.episode import play
from minebrain.bench.side import Side
from minebrain.bench.suite import Suite
from minebrain.bench.task import SuiteTask


def here(episodes, budget):
    yield from (play(episode, budget.answer) for episode in episodes)


def campaign(folder, seeds=1, count=4, **settings):
    suite = Suite("one", {"sticks": SuiteTask("sticks", {"stick": count}, {"oak_log": 1})})
    return Campaign(suite, [Side("default", Config(**settings))], range(seeds), folder)


def test_more_seeds_are_added_to_those_played(tmp_path):
    (first,) = campaign(tmp_path).play(here)
    kept, added = campaign(tmp_path, seeds=2).play(here)
    assert (kept, added["seed"]) == (first, 1)


@pytest.mark.parametrize(
    ("change", "named"),
    [({"world": {"difficulty": "hard"}}, "world.difficulty"), ({"count": 8}, "the suite")],
)
def test_results_from_other_settings_are_refused(tmp_path, change, named):
    list(campaign(tmp_path).play(here))
    with pytest.raises(BadInput, match=f"differ in {named}.*another folder with --out"):
        list(campaign(tmp_path, **change).play(here))


@pytest.mark.parametrize(
    ("file", "content", "told"),
    [
        ("bench.json", '{"format": 2}', "format 2"),
        ("bench.json", "[]", "damaged"),
        ("results.jsonl", '{"id": 3}\n', "line 1 is damaged"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(tmp_path, file, content, told):
    list(campaign(tmp_path).play(here))
    (tmp_path / file).write_text(content)
    with pytest.raises(BadInput, match=told):
        list(campaign(tmp_path).play(here))


def test_two_benches_cannot_write_one_folder(tmp_path):
    playing = campaign(tmp_path).play(here)
    next(playing)
    with pytest.raises(BadInput, match="Another bench"):
        list(campaign(tmp_path).play(here))
    playing.close()


def test_an_episode_whose_worker_hung_is_played_again_next_time(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", -(10**6))
    monkeypatch.setattr(pool, "wait", lambda pipes, timeout: [])
    (hung,) = campaign(tmp_path).play(partial(pool.play_in_processes, jobs=1))
    assert "hung" in hung["reason"]
    assert [record["status"] for record in campaign(tmp_path).play(here)] == ["completed"]
