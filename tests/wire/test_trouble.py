"""Trouble in the middle of a goal. Leaving each `Running` checks that no process is left."""

import signal
import sys
import threading

import pytest

import minebrain
from minebrain import ScriptedModel
from tests.bridge.support import PATIENCE_SECONDS, eventually
from tests.play import act, have, plan_of
from tests.wire.running import BOT, Running

pytestmark = pytest.mark.server
GOAL = "get 4 oak logs"

TROUBLE = {
    "node is killed": lambda server, bot: bot.node().kill(),
    "the bot is kicked": lambda server, bot: server.command(f"kick {BOT}"),
    "the server restarts": lambda server, bot: server.restart(),
}


@pytest.mark.parametrize("trouble", TROUBLE)
def test_the_same_plan_goes_on(lawn, tmp_path, trouble):
    with Running.on(lawn, tmp_path, GOAL) as bot:
        bot.until(lambda: bot.events("block_broken"))
        TROUBLE[trouble](lawn, bot)
        assert bot.result()["status"] == "completed"
        assert "Connected again." in [notice["message"] for notice in bot.events("notice")]
        assert len(bot.events("plan")) == 1
    assert lawn.inventory(BOT)["oak_log"] >= 4


def test_python_is_killed_and_the_run_is_resumed(lawn, tmp_path):
    with Running.on(lawn, tmp_path, "craft a wooden pickaxe") as bot:
        bot.until(lambda: len(bot.events("block_broken")) >= 2)
    with Running(tmp_path, "resume", tmp_path) as bot:
        result = bot.result()
        assert (result["status"], len(bot.events("plan"))) == ("completed", 1)
        assert result["actions"] == len(bot.events("action_started"))
    assert lawn.inventory(BOT)["wooden_pickaxe"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_leaves_the_server(lawn, tmp_path):
    with Running.on(lawn, tmp_path, GOAL) as bot:
        bot.until(lambda: bot.events("action_started"))
        bot.process.send_signal(signal.SIGINT)
        assert (bot.result()["status"], bot.process.returncode) == ("stopped", 130)
    eventually(lambda: lawn.player(BOT) is None)


def test_an_answer_that_a_death_made_stale_is_dropped(lawn):
    replanned = threading.Event()

    def answer(request):
        if request.name == "plan":
            if "died" in request.changing:
                replanned.set()
            return plan_of(have("oak_log"))
        if replanned.is_set():
            return act("mine_block", block="oak_log")
        lawn.command(f"kill {BOT}")
        replanned.wait(PATIENCE_SECONDS)
        return act("give_up", reason="a stale answer")

    result = minebrain.run("get an oak log", server=lawn.address, model=ScriptedModel(answer))
    assert (result.status, result.deaths) == ("completed", 1)
