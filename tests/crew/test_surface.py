"""Configs, flags, views, replay and resume."""

import io

import pytest

import minebrain
from minebrain import BadInput
from minebrain.api import Bot, replay
from minebrain.config import load_config
from minebrain.journal import Journal, View, read_events
from minebrain.ui.mcp.tools import GetStatus
from minebrain.ui.terminal import TerminalView
from tests.crew.crews import grove, with_crew


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('name = "Ann"\nactions = ["mine_blok"]', 'line 3: There is no action "mine_blok".*mine_block'),
        ('name = "Ann"\n[[crew]]\nname = "ann"', "Two bots of the crew are called Ann"),
        ('name = "Ann Smith"', "cannot be a bot's name"),
        ('name = "Ann"\n[players]\nowners = ["ann"]', "both as a player and as a bot"),
        ('name = "Ann"\ninventory = {dirt = 1}\n[world]\nserver = "localhost"', "only in the simulator"),
        ('name = "Ann"\n[[world.faults]]\ntick = 1\nkind = "death"\nbot = "Zed"', 'There is no bot "Zed"'),
    ],
)
def test_a_bad_crew_is_refused_with_the_mend(tmp_path, lines, complaint):
    (path := tmp_path / "crew.toml").write_text(f"[[crew]]\n{lines}\n")
    with pytest.raises(BadInput, match=complaint):
        Bot(load_config(path))


@pytest.mark.parametrize("bots", [0, 17])
def test_a_crew_has_a_limit(bots):
    with pytest.raises(BadInput, match="from 1 to 16"):
        minebrain.run("get a log", bots=bots)


def test_eight_bots_share_a_grove():
    run = with_crew("get 40 oak logs", crew=[f"Bot{n}" for n in range(7)], at=grove(15))
    assert run.result.completed and all(bot["broken"] for bot in run.result.bots)


def test_a_stopped_crew_resumes_and_replays_as_one_run(tmp_path):
    config = minebrain.Config(goals=[{"text": "get 12 logs"}], budget={"game_minutes": 0.2})
    assert minebrain.run(config, bots=2, seed=1, run_dir=tmp_path).status == "out_of_budget"
    result = minebrain.resume(tmp_path, more_minutes=5)
    assert result.completed and result.bots[1]["name"] == "minebrain2" and result.bots[1]["broken"]
    assert replay(tmp_path) > 20
    assert list(View.of(read_events(tmp_path)).members) == ["minebrain2"]


def test_the_terminal_and_mcp_show_each_member():
    config = minebrain.Config(goals=[{"text": "get 10 oak logs"}], crew=[{"name": "Ann"}])
    bot, journal, out = Bot(config, world=grove()), Journal(), io.StringIO()
    with TerminalView(journal, out), bot.joined(journal):
        bot.begin()
        bot.play()
        status = GetStatus().run(bot, View.of(journal.events))
    assert "Ann is assigned: have " in out.getvalue() and "Ann: > mine_block oak_log" in out.getvalue()
    assert [member["name"] for member in status["crew"]] == ["minebrain", "Ann"]
