import json
import shutil
from itertools import product
from pathlib import Path

import pytest

import minebrain
from minebrain import BadInput, Config
from tests.saves.writing import SUPERFLAT, V1_18, SaveWriter


def wood(version=V1_18):
    save = SaveWriter(version=version)
    save.tree(12, 12)
    save.tree(-6, 3)
    return save


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def config(folder, goal, **settings):
    return Config(world={"save": str(folder), "difficulty": "peaceful"}, goals=[{"text": goal}], **settings)


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    from minebrain.cli import main

    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["minebrain", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, "".join(capsys.readouterr())

    return run


def test_a_player_rehearses_a_goal_and_reads_what_it_would_change(tmp_path, command):
    before = contents(wood().write(tmp_path / "My World"))
    status, output = command("run", "get a stone pickaxe", "--world", "My World", "--start", "-3.5 / -56.0 / 3.2")
    assert status == 0
    assert "simulator, save My World" in output
    broken, placed = (line for line in output.splitlines() if line.startswith(("Broken: ", "Placed: ")))
    assert " oak_log" in broken
    assert " stone" in broken
    assert "crafting_table" in placed
    events = [json.loads(line) for line in next(tmp_path.glob("runs/*/journal.jsonl")).read_text().splitlines()]
    assert next(event["at"] for event in events if event["type"] == "block_broken")[::2] == [-6, 3]
    assert contents(tmp_path / "My World") == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["get a cherry log", "--world", "world"], "cherry"),  # not in 1.18
        (["get a log", "--world", "nowhere"], "is not a folder"),
        (["get a log", "--world", "world", "--start", "1,2"], "three numbers"),
        (["get a log", "--world", "world", "--start", "1,900,2"], "Y is from -64 to 319"),
        (["get a log", "--start", "1,2,3"], "a place in a save"),
        (["get a log", "--world", "world", "--server", "127.0.0.1:1"], "only in the simulator"),
    ],
)
def test_bad_input_is_refused_before_a_run_begins(tmp_path, command, arguments, cause):
    wood().write(tmp_path / "world")
    status, output = command("run", *arguments)
    assert (status, cause in output, Path("runs").exists()) == (2, True, False)


def test_a_configs_save_is_beside_the_config(tmp_path):
    wood().write(tmp_path / "saves" / "home")
    text = "[world]\nsave = 'saves\\home'\nstart = [11, -56, 11]\n[[goals]]\ntext = 'get 5 logs'\n"
    (tmp_path / "bot.toml").write_text(text)
    result = minebrain.run(tmp_path / "bot.toml")
    assert (result.status, result.broken, result.placed) == ("completed", {"oak_log": 5}, {})


def test_a_run_goes_on_and_replays_until_the_save_is_played_again(tmp_path):
    save, run = wood(), tmp_path / "run"
    folder = save.write(tmp_path / "world")
    short = config(folder, "get a stone pickaxe", budget={"game_minutes": 0.2})
    assert minebrain.run(short, run_dir=run).status == "out_of_budget"
    result = minebrain.resume(run, more_minutes=10)
    assert (result.status, result.broken) == ("completed", minebrain.run(config(folder, "get a stone pickaxe")).broken)
    shutil.copytree(folder, tmp_path / "backup", copy_function=shutil.copyfile)
    shutil.rmtree(folder)
    (tmp_path / "backup").rename(folder)
    assert minebrain.replay(run) > 30
    save.spawn = (0, save.feet, 0)
    save.write(folder)
    for again in (minebrain.replay, minebrain.resume):
        with pytest.raises(BadInput, match="has been played since this run"):
            again(run)


def test_a_bench_plays_in_a_save_and_does_not_mix_two(tmp_path, command):
    save = wood()
    save.write(tmp_path / "world")
    (tmp_path / "suite.jsonl").write_text('{"id": "logs", "item": "oak_log", "count": 5}\n')
    arguments = ("bench", "suite.jsonl", "--world", "world", "--start", "0,-56,0", "--out", "out", "--json")
    status, output = command(*arguments)
    record = json.loads(output.splitlines()[0])
    assert (status, record["broken"], "save world" in record["world"]) == (0, {"oak_log": 5}, True)
    save.spawn = (0, save.feet, 0)
    save.write(tmp_path / "world")
    status, output = command(*arguments)
    assert (status, "the save" in output) == (2, True)


@pytest.mark.parametrize("have", [{}, {"iron_axe": 1, "wooden_pickaxe": 1, "oak_log": 8}])
def test_on_a_superflat_world_it_soon_says_that_there_is_no_stone(tmp_path, have):
    folder = SaveWriter(SUPERFLAT, radius=5).write(tmp_path)
    result = minebrain.run(config(folder, "get a furnace"), have=have)
    assert result.status == "blocked"
    assert "superflat world of bedrock, dirt and grass block, with no stone. Give me" in result.reason
    assert result.ticks < 3 * 60 * 20


def test_damage_that_is_met_on_the_way_ends_the_run_with_its_cause(tmp_path, command):
    save = SaveWriter()
    save.columns, save.spawn = [(x, 0) for x in range(18, 34)], (296, save.feet, 8)
    (save.write(tmp_path / "world") / "region" / "r.1.0.mca").write_bytes(b"cut")
    status, output = command("run", f"go to 500 {save.feet} 8", "--world", "world")
    assert (status, "r.1.0.mca is damaged" in output) == (2, True)


def test_where_each_kind_of_tree_is_rare_a_house_is_built_of_all_of_them(tmp_path):
    save = SaveWriter(radius=2)
    for index, (x, z) in enumerate(product(range(-24, 0, 6), range(-24, -6, 6))):
        save.tree(x, z, ("oak", "spruce", "birch")[index % 3])
    result = minebrain.run(config(save.write(tmp_path), "build a simple wooden house"))
    assert result.status == "completed"
    assert result.ticks < 6 * 60 * 20
