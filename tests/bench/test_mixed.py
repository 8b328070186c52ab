"""Each verdict of the mixed episodes fires on a bot that deserves it."""

import json
import signal
from itertools import count

import pytest

from benchmarks.mixed import episode as mixed
from benchmarks.mixed.__main__ import play_all
from minebrain.bot.loop import AgentLoop
from minebrain.planning.manager import PlanManager
from minebrain.sim.explosions import explode
from minebrain.world import Dig, standing_in

pytestmark = pytest.mark.skipif(not hasattr(signal, "SIGPROF"), reason="the watchdog needs a CPU timer")


@pytest.fixture(scope="module")
def seed():
    """One bot on a lawn, told to give something, with nothing in its way."""

    def is_plain(episode):
        calm = not (episode.faults or episode.steering or episode.site.generated or episode.bots[1:])
        return calm and [order.kind for order in episode.orders] == ["give"]

    return next(seed for seed in count() if is_plain(mixed.Episode(seed)))


def before_the_first_turn(monkeypatch, sabotage):
    turn, left = AgentLoop._turn, [sabotage]
    monkeypatch.setattr(AgentLoop, "_turn", lambda loop: left.pop()(loop) if left else turn(loop))


def test_a_sound_bot_passes_and_is_not_played_twice(seed, tmp_path, monkeypatch):
    (out := tmp_path / "out.jsonl").write_text('{"seed": 1, "cut sh')
    monkeypatch.setattr("benchmarks.mixed.__main__.warm_up", lambda: None)
    [record] = play_all(range(seed, seed + 1), 1, out)
    assert (record["found"], record["orders"][0]["outcome"]) == ({}, "completed")
    assert play_all(range(seed, seed + 1), 1, out) == [record]
    assert [json.loads(line) for line in out.read_text().splitlines()[1:]] == [record]


def test_an_exception_is_a_crash(seed, monkeypatch):
    before_the_first_turn(monkeypatch, lambda loop: {}["oak"])
    assert "KeyError('oak')" in mixed.play(seed)["found"]["crash"][0]


def test_so_is_one_that_is_only_reported(seed, monkeypatch):
    before_the_first_turn(monkeypatch, lambda loop: loop.body.journal.log("notice", message="it broke: KeyError: 1"))
    assert list(mixed.play(seed)["found"]) == ["crash"]


def test_a_loop_in_which_no_time_passes_is_a_hang(seed, monkeypatch):
    monkeypatch.setattr(mixed, "STILL_SECONDS", 0.1)
    monkeypatch.setattr(AgentLoop, "_turn", lambda loop: None)
    assert "no game time" in mixed.play(seed)["found"]["hang"][0]


def test_a_tracker_that_lies_is_a_false_completion(seed, monkeypatch):
    monkeypatch.setattr(PlanManager, "_goal_is_reached", lambda manager: True)
    assert list(mixed.play(seed)["found"]) == ["false completed"]


def test_a_dig_in_the_build_is_harm_and_a_blast_is_counted_apart(seed, monkeypatch):
    episode = mixed.Episode(seed)
    table = episode.site.table

    def vandalise(loop):
        episode.world.stage.teleport(table.offset(z=1))
        loop.body.world.start(Dig(table))
        while loop.body.world.poll() is None:
            pass
        explode(episode.world.player.level, standing_in(max(episode.site.built)), 3, lambda bot, damage: None)

    before_the_first_turn(monkeypatch, vandalise)
    record = episode.play()
    assert record["found"] == {"harmed build": [f"crafting_table at {table} became air"]}
    assert record["blown_up"]
