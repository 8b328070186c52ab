"""Resuming a simulator run from its snapshot, and without one."""

import gzip
import json
import signal
import subprocess
import sys

import pytest

import minebrain
from minebrain import Config, ScriptedModel
from minebrain.api import Bot, Resumption, resuming, snapshots
from minebrain.api.replaying import Diverged, is_story
from minebrain.bot.inbox import Inbox, Quit
from minebrain.journal import Journal, read_events
from minebrain.sim import SIMULATOR_VERSION
from tests.bot.test_resume import essence, rewrite, sensible
from tests.endpoint import FakeEndpoint
from tests.saves.test_playing import config as in_a_save
from tests.saves.test_playing import wood
from tests.ui.support import until

SMITH = {"furnace": 1, "raw_iron": 3, "coal": 1, "chest": 1, "bread": 8, "stone_pickaxe": 1}
CHORES = ("put 5 bread in a chest", "smelt 3 iron ingots", "take 2 bread from the chest")


@pytest.fixture(autouse=True)
def _even_for_short_runs(monkeypatch):
    monkeypatch.setattr(resuming, "QUICKLY_PLAYED", 0)


def stop(folder, goals, held, minutes, world=None, **more):
    settings = {"seed": 3, "inventory": held, **(world or {})}
    config = Config(goals=[{"text": text} for text in goals], world=settings, budget={"game_minutes": minutes}, **more)
    result = minebrain.run(config, run_dir=folder)
    assert result.status == "out_of_budget"
    return result


def go_on(folder, minutes=10, from_snapshot=True):
    resumed = Resumption(folder, {}, print, more_minutes=minutes)
    assert (resumed.journal.replayed is None) == from_snapshot
    return resumed.run()


def count(folder, kind):
    return sum(event["type"] == kind for event in read_events(folder))


def is_confirmed(folder):
    return minebrain.replay(folder) == sum(map(is_story, read_events(folder)))


def test_a_run_goes_on_with_its_chest_its_furnace_and_its_totals(tmp_path):
    stopped = stop(tmp_path, CHORES, SMITH, 0.2)
    assert "raw_iron" not in stopped.inventory
    assert go_on(tmp_path, 0.1).status == "out_of_budget"
    result = go_on(tmp_path)
    assert result.completed and (result.inventory["iron_ingot"], result.inventory["bread"]) == (3, 5)
    assert (result.actions, result.placed) == (count(tmp_path, "action_started"), {"chest": 1, "furnace": 1})
    (tmp_path / snapshots.FILE_NAME).unlink()
    assert is_confirmed(tmp_path)


def test_replay_finds_a_change_on_either_side_of_a_resume(tmp_path):
    stop(tmp_path, CHORES, SMITH, 0.2)
    go_on(tmp_path)
    ended = [number for number, event in enumerate(read_events(tmp_path)) if event["type"] == "action_ended"]
    for number in (ended[-1], ended[0]):
        rewrite(tmp_path, lambda events, number=number: events[number].update(message="something else"))
        with pytest.raises(Diverged, match=f"event {number + 1} "):
            minebrain.replay(tmp_path)


@pytest.mark.parametrize(
    "harm", ["stale", *(pytest.param(each, marks=pytest.mark.slow) for each in ("missing", "cut short", "a folder"))]
)
def test_without_a_usable_snapshot_the_run_is_played_again(tmp_path, harm):
    stop(tmp_path, CHORES, SMITH, 0.1)
    first = (path := tmp_path / snapshots.FILE_NAME).read_bytes()
    go_on(tmp_path, 0.1)
    path.unlink()
    if harm == "a folder":
        path.mkdir()
    elif harm != "missing":
        path.write_bytes(first if harm == "stale" else first[:-9])
    result = go_on(tmp_path, from_snapshot=False)
    assert result.completed and result.inventory["iron_ingot"] == 3 and is_confirmed(tmp_path)


def replace_snapshot(folder, packed):
    """As someone would who also mends the journal's checksum."""
    (folder / snapshots.FILE_NAME).write_bytes(packed)
    rewrite(folder, lambda events: events[-1].update(snapshot=snapshots._digest(packed)))


def changed_snapshot(folder, change):
    change(data := json.loads(gzip.decompress((folder / snapshots.FILE_NAME).read_bytes())))
    return gzip.compress(json.dumps(data).encode())


@pytest.mark.parametrize(
    "content",
    [
        lambda folder: b"\x80\x04not a pickle either",
        lambda folder: gzip.compress(b" " * (snapshots.MAX_UNPACKED_BYTES + 1) + b"{}", 1),
        lambda folder: changed_snapshot(folder, lambda data: data["exact"].update(root=["tuple", 1, 2])),
        lambda folder: changed_snapshot(folder, lambda data: data["bots"][0].update(memory={})),
    ],
)
def test_a_snapshot_that_the_journal_vouches_for_is_still_checked(tmp_path, content):
    stop(tmp_path, CHORES[:2], SMITH, 0.05)
    replace_snapshot(tmp_path, content(tmp_path))
    assert go_on(tmp_path, from_snapshot=False).completed


@pytest.mark.parametrize("from_snapshot", [True, False])
def test_a_stop_in_the_middle_of_a_swing_counts_the_block_once(tmp_path, from_snapshot):
    bot = Bot(Config(goals=[{"text": "get 3 dirt"}], world={"seed": 3}))
    with Journal(tmp_path) as journal, bot.joined(journal):
        poll = bot.body.scheduler.poll

        def poll_until_a_block_is_gone(world):
            outcome = poll(world)
            if world.player.level.grid.edited:  # as in a crew, when another bot finds the budget spent
                raise Quit
            return outcome

        bot.body.scheduler.poll = poll_until_a_block_is_gone
        bot.begin()
        assert sum(bot.play().broken.values()) == 1
    rewrite(tmp_path, lambda events: [event.update(tick=event["tick"] - 2) for event in events[-2:]])
    if not from_snapshot:
        (tmp_path / snapshots.FILE_NAME).unlink()
    result = go_on(tmp_path, from_snapshot=from_snapshot)
    cells = {tuple(event["at"]) for event in read_events(tmp_path) if event["type"] == "block_broken"}
    assert sum(result.broken.values()) == count(tmp_path, "block_broken") == len(cells) and is_confirmed(tmp_path)


def test_a_run_that_was_killed_catches_up_from_where_it_was_last_resumed(tmp_path):
    stop(tmp_path, CHORES, SMITH, 0.2)
    before, whole = len(list(read_events(tmp_path))), go_on(tmp_path)
    rewrite(tmp_path, lambda events: events.__delitem__(slice(-6, None)))
    resumed = Resumption(tmp_path, {}, print)
    assert len(resumed.history) == before and essence(resumed.run()) == essence(whole)


def test_what_a_crew_has_killed_stays_counted(tmp_path):
    crew = [{"name": "minebrain"}, {"name": "Ann", "inventory": {"iron_sword": 1}}]
    flock = {"faults": [{"tick": 0, "kind": "mob", "mob": "mooshroom", "count": 16}]}
    stop(tmp_path, ["wait 1 second", "kill 10 mooshrooms"], {"iron_sword": 1}, 0.14, flock, crew=crew)
    resumed = Resumption(tmp_path, {}, print, more_minutes=5)
    stage = resumed._revival.world.stage
    assert 7 < [kind for kind, _ in stage.mobs()].count("mooshroom") < 13
    assert resumed.run().completed and is_confirmed(tmp_path)
    assert [kind for kind, _ in stage.mobs()].count("mooshroom") in (5, 6)


def test_a_standing_order_and_the_script_go_on(tmp_path):
    world = {
        "chat": [{"tick": 5, "player": "Player", "text": "take off your helmet"}],
        "faults": [{"tick": 400, "kind": "lose", "item": "stick"}],
    }
    world["chat"] += [{"tick": 500, "player": "Player", "text": "status"}]
    stop(tmp_path, ["always have 4 sticks"], {"oak_planks": 8, "iron_helmet": 1}, 0.2, world)
    resumed = Resumption(tmp_path, {}, print, more_minutes=5)
    result = resumed.run()
    assert not resumed.bot.body.seen.worn and count(tmp_path, "heard") == 2
    assert (result.inventory["stick"], result.inventory["oak_planks"]) == (4, 4) and is_confirmed(tmp_path)


@pytest.mark.slow
def test_a_model_is_asked_for_no_second_plan(tmp_path):
    with FakeEndpoint(sensible) as fake:
        minebrain.run("craft a stone pickaxe", seed=3, model="any", base_url=fake.url, max_calls=4, run_dir=tmp_path)
        result = minebrain.resume(tmp_path, max_calls=50)
    assert (result.status, result.model_calls, result.plans["asked"]) == ("completed", len(fake.requests), 1)
    assert "snapshot" in next(event for event in read_events(tmp_path) if event["type"] == "run_resumed")
    assert is_confirmed(tmp_path)


def test_a_run_in_a_save_keeps_what_it_changed(tmp_path):
    config = in_a_save(wood().write(tmp_path / "world"), "get a stone pickaxe", budget={"game_minutes": 0.3})
    stopped = minebrain.run(config, run_dir=tmp_path / "run")
    result = go_on(tmp_path / "run")
    assert result.completed and result.broken["oak_log"] == stopped.broken["oak_log"] and is_confirmed(tmp_path / "run")


def test_a_question_that_awaits_its_answer_is_not_lost(tmp_path):
    lines = [(5, "get 5000 dirt"), (300, "no")]
    chat = [{"tick": tick, "player": "Player", "text": text} for tick, text in lines]
    assert "chest instead?" in stop(tmp_path, [], {}, 0.1, {"chat": chat}).said[-1]
    go_on(tmp_path, from_snapshot=False)


def test_a_later_simulator_takes_over_all_that_a_player_would_miss(tmp_path):
    stop(tmp_path, CHORES, SMITH, 0.1)
    older = changed_snapshot(tmp_path, lambda data: data.update(simulator=SIMULATOR_VERSION - 1))
    replace_snapshot(tmp_path, older)
    rewrite(tmp_path, lambda events: events[0].update(simulator=SIMULATOR_VERSION - 1))
    resumed = Resumption(tmp_path, {}, print, more_minutes=10)
    result = resumed.run()
    assert "all that the bot held and knew" in resumed.notice and result.completed
    assert (result.inventory["iron_ingot"], result.inventory["bread"], result.broken.get("iron_ore")) == (3, 5, None)
    assert minebrain.replay(tmp_path)


def test_a_stop_that_may_have_struck_anywhere_leaves_no_snapshot(tmp_path):
    def strike(request):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        minebrain.run("get a log", seed=3, model=ScriptedModel(strike), run_dir=tmp_path)
    assert not (tmp_path / snapshots.FILE_NAME).exists()


def test_a_stop_while_catching_up_leaves_the_run_as_it_was(tmp_path):
    stopped = stop(tmp_path, CHORES, SMITH, 0.2)
    (tmp_path / snapshots.FILE_NAME).unlink()
    resumed = Resumption(tmp_path, {}, print, more_minutes=5)
    resumed.inbox.interrupt("")
    with pytest.raises(KeyboardInterrupt):
        resumed.run()
    assert essence(resumed.bot.result)[1:] == essence(stopped)[1:] and not (tmp_path / snapshots.FILE_NAME).exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_a_snapshot(tmp_path, number):
    command = [sys.executable, "-m", "minebrain", "run", "get 900 logs", "--seed", "3", "--run-dir", tmp_path, "--json"]
    restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(command, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, preexec_fn=restore) as process:
        until(lambda: (tmp_path / "journal.jsonl").exists() and count(tmp_path, "block_broken"))
        process.send_signal(number)
        assert json.loads(process.stdout.read())["status"] == "stopped" and process.wait() == 130
    resumed = Resumption(tmp_path, {}, print)
    with resumed.journal:
        assert resumed.journal.replayed is None


@pytest.mark.slow
def test_a_run_that_its_owner_ended_keeps_what_was_typed(tmp_path):
    inbox = Inbox(attended=True)
    for line in ("get 3 logs", "get 2 dirt"):
        inbox.send(line)
    with Journal(tmp_path) as journal:
        journal.subscribe(lambda event: event["type"] == "block_broken" and inbox.quit())
        Bot(Config(world={"seed": 3}), inbox=inbox).run(journal)
    assert [goal["state"] for goal in go_on(tmp_path).goals] == ["completed"] * 2 and is_confirmed(tmp_path)


GEAR = {"diamond_pickaxe": 1, "iron_sword": 1, "bread": 32, "cobblestone": 64}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goals", "held", "bots", "minutes"),
    [
        (["get 8 quartz"], GEAR | {"obsidian": 14, "flint_and_steel": 1}, 1, 0.23),
        (["get 3 bread"], {"iron_hoe": 1, "wheat_seeds": 12, "water_bucket": 1, "oak_log": 2}, 1, 3.1),
        (["build a house", "craft an iron pickaxe"], {}, 3, 0.61),
        (["kill 3 cows", "cook 3 beef", "dig a 5x5 hole"], GEAR | {"coal": 4}, 2, 0.57),
    ],
)
def test_long_work_is_finished_however_often_it_is_stopped(tmp_path, goals, held, bots, minutes):
    crew = [{"name": name} for name in ("minebrain", "Ann", "Bob")[:bots]]
    result = stop(tmp_path, goals, held, minutes, crew=crew)
    while result.status == "out_of_budget" and count(tmp_path, "run_resumed") < 60:
        result = go_on(tmp_path, minutes)
    assert result.completed and count(tmp_path, "run_resumed") > 2 and is_confirmed(tmp_path)
