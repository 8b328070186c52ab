"""What users stored with a release still opens. `record.py` made the files."""

import json
import shutil
from pathlib import Path

import pytest

import minebrain
from minebrain import BadInput, Config
from minebrain.api import Bot, Resumption, factory, store
from minebrain.api.upgrading.rebuilding import cells_of
from minebrain.journal import View, read_events
from minebrain.journal.land import read_patches
from minebrain.rules.knowledge.landscape import state_of
from minebrain.sim import SimWorld
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid
from tests.endpoint import FakeEndpoint, name_of, prompt_of
from tests.play import STONE_PICKAXE, plan_of, suggested
from tests.ui.support import request, run_command, served

each_release = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
BENCH = ("bench", "suite.jsonl", "--out", "bench")
SERVER = {"world": {"server": "127.0.0.1:25599"}, "players": {"owners": ["Owner"]}}


@pytest.fixture
def release():
    return "0.1.0"


@pytest.fixture(autouse=True)
def _in_a_copy(release, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / f"v{release.replace('.', '_')}" / "stored", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MINEBRAIN_HOME", "home")


@pytest.fixture
def lawn(monkeypatch):
    """In the server's place, with what the bot held there."""
    world = SimWorld(flat=True, inventory={"crafting_table": 1, "oak_planks": 8})
    monkeypatch.setattr(factory, "open_world", lambda *_: world)


def events(run, kind=None):
    return [event for event in read_events(Path(run)) if kind in (None, event["type"])]


def rewrite(run, changed):
    Path(run, "journal.jsonl").write_text("".join(json.dumps(event) + "\n" for event in changed))


def states(result):
    return {goal["title"]: goal["state"] for goal in result.goals}


@each_release
@pytest.mark.parametrize("run", ["finished", "unfinished", "out_of_calls", "server"])
def test_a_run_views_whole(run):
    view, result = View.of(events(run)), events(run)[-1]["result"]
    assert (view.result.status, view.result.inventory) == (result["status"], result["inventory"])
    assert [(goal.title, goal.state) for goal in view.goals.values()] == [
        (goal["title"], goal["state"]) for goal in result["goals"]
    ]
    assert (len(view.actions), view.cost.tokens) == (result["actions"], result["tokens"])
    assert view.plan.tasks and view.trail and view.broken


def test_the_page_shows_an_older_run(tmp_path):
    with served(tmp_path, "view", "finished") as (_, address):
        view = json.loads(request(address, f"/api/view?at={len(events('finished'))}").text)
    assert view["result"]["status"] == "completed"


@each_release
def test_replay_names_the_release_that_can_play_it(release):
    with pytest.raises(BadInput, match=f"Install minebrain {release}"):
        minebrain.replay("finished")


def test_an_unfinished_run_goes_on_in_a_new_world_and_says_so():
    before = events("unfinished")
    stopped = before[-1]["result"]
    run = run_command("resume", "unfinished", "--more-minutes", 20, "--json")
    result = json.loads(run.stdout)
    assert run.returncode == 0 and "new world of seed 3" in run.stderr
    assert [(goal["title"], goal["state"]) for goal in result["goals"]] == [
        (goal["title"], "completed") for goal in stopped["goals"]
    ]
    assert events("unfinished")[: len(before)] == before
    after = events("unfinished")[len(before) :]
    assert next(event for event in after if event["type"] == "state")["inventory"] == stopped["inventory"]
    assert after[0]["tick"] == stopped["ticks"] and result["actions"] > stopped["actions"]
    assert "new world" in View.of(after).notices[0].text
    # The scripted loss of bread and the scripted order had happened already.
    assert result["inventory"]["bread"] == 3 and len(events("unfinished", "heard")) == 1


@each_release
def test_time_that_was_spent_stays_spent_and_the_new_world_resumes_and_replays(release):
    assert minebrain.resume("unfinished").status == "out_of_budget"
    assert minebrain.resume("unfinished", more_minutes=0.2).status == "out_of_budget"
    result = minebrain.resume("unfinished", more_minutes=20)
    assert result.completed and result.actions == len(events("unfinished", "action_started"))
    assert len(events("unfinished", "run_started")) == (2 if release == "0.1.0" else 1)
    assert minebrain.replay("unfinished") > 10


@pytest.mark.parametrize("lines", [1, 2, 30])
def test_a_run_that_was_killed_loses_no_goal(lines):
    rewrite("unfinished", events("unfinished")[:lines])
    result = minebrain.resume("unfinished", more_minutes=20)
    assert result.completed and len(result.goals) == 4
    assert minebrain.replay("unfinished")


def test_a_goal_for_tomorrow_is_still_for_tomorrow():
    recorded = events("unfinished")
    for event in recorded:
        if event["type"] == "state":
            event["day"] = 7
        elif event["type"] == "goal" and event["id"] == 4:
            event["when"] = {"day": 8, "start": 600, "end": 700, "daily": False}
    rewrite("unfinished", recorded)
    minebrain.resume("unfinished")
    assert [goal["when"]["day"] for goal in events("unfinished", "goal") if goal["id"] == 4] == [8, 2]


def test_a_bot_in_armour_with_full_slots_leaves_only_rubble_behind():
    recorded = events("unfinished")
    recorded[-1]["result"]["inventory"] = {"cobblestone": 34 * 64 + 5, "diamond": 3, "iron_helmet": 1, "iron_boots": 1}
    rewrite("unfinished", recorded)
    held = minebrain.resume("unfinished").inventory
    assert held == {"cobblestone": 33 * 64, "diamond": 3, "iron_helmet": 1, "iron_boots": 1}


@each_release
def test_a_finished_run_does_nothing_again():
    result = minebrain.resume("finished")
    assert (result.status, result.actions) == ("completed", events("finished", "run_ended")[0]["result"]["actions"])


@each_release
def test_calls_that_were_made_stay_counted():
    def sensible(body):
        return plan_of(*STONE_PICKAXE) if name_of(body) == "plan" else suggested(prompt_of(body))

    with FakeEndpoint(sensible) as fake:
        settings = {"model.base_url": fake.url}
        assert Resumption(Path("out_of_calls"), settings, print).run().status == "out_of_budget"
        assert not fake.requests
        result = Resumption(Path("out_of_calls"), settings | {"budget.calls": 50}, print).run()
    assert (result.status, result.model_calls) == ("completed", 4 + len(fake.requests))
    assert minebrain.replay("out_of_calls")


@each_release
def test_a_server_run_goes_on_with_the_plan_of_its_checkpoint(lawn):
    before = len(events("server"))
    resumed = Resumption(Path("server"), {}, print)
    resumed.bot.between_polls.append(lambda: resumed.bot.loop.agenda.open or resumed.bot.inbox.quit())
    assert set(states(resumed.run()).values()) == {"completed"}
    after = events("server")[before:]
    assert [event["goal"] for event in after if event["type"] == "plan"] == ["get 2 dirt"]
    assert next(event for event in after if event["type"] == "action_started")["action"]["item"] == "stick"


@each_release
def test_a_checkpoint_is_written_as_the_release_wrote_it(lawn):
    resumed = Resumption(Path("server"), {}, print)
    written = []
    resumed.bot.between_polls.append(
        lambda: (written.append(store.checkpoint(resumed.bot.loop)), resumed.bot.inbox.quit())
    )
    recorded = events("server", "checkpoint")[-1]
    resumed.run()
    assert written[0] | {"type": "checkpoint", "tick": recorded["tick"]} == recorded


@each_release
def test_a_memory_gives_back_its_places_and_the_players_goals(lawn, release):
    bot = Bot(Config(**SERVER))
    bot.between_polls.append(lambda: bot.loop.agenda.open or bot.inbox.quit())
    assert states(bot.run()) == {"craft a wooden pickaxe": "completed", "get 2 dirt": "completed"}
    assert bot.body.memory.places["home"] == (0, 64, 0)
    assert len(bot.body.memory.trunks) == {"0.1.0": 7, "0.2.0": 5}[release]


@each_release
def test_a_bench_folder_gives_its_report_and_is_left_as_it_is(release):
    before = {path: path.read_bytes() for path in Path("bench").iterdir()}
    run = run_command(*BENCH, "--seeds", 2, "--html", "report.html")
    assert run.stdout.startswith(Path("report.txt").read_text().rstrip()), run.stderr
    assert f"played by minebrain {release}" in run.stdout and Path("report.html").exists()

    more = run_command(*BENCH, "--seeds", 3)
    assert more.stdout == run.stdout and "cannot add the 2 episodes" in more.stderr
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(("flag", "value", "fault"), [("--difficulty", "hard", "differ"), ("--first-seed", 9, "none")])
def test_a_bench_folder_does_not_pass_for_another_bench(flag, value, fault):
    run = run_command(*BENCH, flag, value)
    assert run.returncode == 2 and fault in run.stderr


HUT, CHEST = Cuboid(Pos(50, 66, 4), Pos(56, 74, 12)), (53, 68, 8)
of_0_2_0 = pytest.mark.parametrize("release", ["0.2.0"])


def resumed_hut():
    resumed = Resumption(Path("hut"), {}, print, more_minutes=10)
    result = resumed.run()
    assert result.completed and "rebuilt from the journal" in resumed.notice
    return result, resumed.bot.body


@of_0_2_0
@pytest.mark.parametrize("has_land", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_run_goes_on_with_its_hut_its_chest_and_its_crew(has_land):
    changes = [event for event in events("hut") if event["type"] in ("block_placed", "block_broken")]
    stopped, plan = events("hut")[-1]["result"], cells_of(next(patch for patch, _ in read_patches(Path("hut"))))
    if not has_land:
        Path("hut/land.jsonl").unlink()
    result, body = resumed_hut()
    last = {Pos(*event["at"]): event["block"] if event["type"] == "block_placed" else "air" for event in changes}
    assert all(body.blocks.name(at) == block for at, block in last.items() if at in HUT)
    assert body.world.stage.contents(CHEST) == body.memory.deposits[CHEST] == {"bread": 15}
    assert body.memory.places["house"] == CHEST and body.blocks.name(Pos(*CHEST).offset(y=-1)) != "air"
    # The second bot had its share of the cobblestone still in hand.
    assert result.broken["stone"] < stopped["broken"]["stone"] + 10 and result.inventory["cobblestone"] >= 30
    assert result.bots[1]["inventory"]["iron_pickaxe"] == 1 and result.ticks > stopped["ticks"]
    if has_land:
        assert all(
            state_of(written).items() <= body.blocks.state(at).properties.items() for at, written in plan.items()
        )
        assert body.memory.buildings["house"].site.origin == CHEST
    assert minebrain.replay("hut")


@of_0_2_0
def test_a_hut_that_was_half_built_is_finished_where_it_stands():
    placed = [number for number, event in enumerate(events("hut")) if event["type"] == "block_placed"]
    end = next(n for n, event in enumerate(events("hut")) if n > placed[60] and event["type"] == "state")
    rewrite("hut", events("hut")[: end + 1])
    Path("hut/land.jsonl").write_text(Path("hut/land.jsonl").read_text().splitlines(keepends=True)[0])
    result, body = resumed_hut()
    assert list(body.memory.plots) == ["house"] and body.memory.places["house"] == CHEST
    assert result.placed["oak_planks"] == 49


@pytest.mark.slow
@of_0_2_0
def test_animals_stay_in_their_pen():
    recorded = events("hut")
    state = [event for event in recorded if event["type"] == "state" and "bot" not in event][-1]
    x, y, z = state["position"]
    state["entities"] = [{"kind": "mooshroom", "position": [x, y, z]}]
    for event in recorded:
        if event["type"] == "places":
            event["plots"]["cow pen"] = [[x - 2, y, z - 2], [x + 2, y, z + 2]]
    rewrite("hut", recorded)
    assert [kind for kind, _ in resumed_hut()[1].world.stage.mobs()].count("mooshroom") == 1
