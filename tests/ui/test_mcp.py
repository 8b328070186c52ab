"""The official MCP client, with the bot in a process of its own."""

import subprocess
import sys

import anyio
import pytest

from minebrain.actions import BUILT_IN
from minebrain.journal import read_events
from tests.bridge.support import need_node
from tests.server import LocalServer
from tests.ui.support import PATIENCE, mcp_session


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content or result.content[0].text


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error, result.content
    return result.content[0].text


async def cancelled_at_first_progress(client, tool, **arguments):
    with anyio.CancelScope() as scope:

        async def cancel(progress, total, message):
            if "Getting ready" not in message:
                scope.cancel()

        await client.call_tool(tool, arguments, progress_callback=cancel)
    assert scope.cancelled_caught


async def status_when(client, is_so):
    while not is_so(status := await call(client, "get_status")):
        await anyio.sleep(0.05)
    return status


def test_a_client_sets_a_goal_and_sees_it_complete(tmp_path):
    async def session(client):
        reports = []

        async def note(progress, total, message):
            reports.append(progress)

        result = await client.call_tool("set_goal", {"goal": "craft a stone pickaxe"}, progress_callback=note)
        assert (result.is_error, result.structured_content["state"]) == (False, "completed")
        assert reports == sorted(set(reports))
        assert (await call(client, "get_status"))["inventory"]["stone_pickaxe"] == 1
        assert any("_log" in thing for thing in (await call(client, "get_surroundings"))["near"])

        assert "blocked" in await refusal(client, "set_goal", goal="get 1 end stone")
        tracker = {"type": "inventory", "item": "#planks", "count": 9}
        added = await call(client, "set_goal", goal="Stock up", done_when=tracker, wait=False)
        assert added["state"] == "queued"
        await status_when(client, lambda status: status["goals"][-1]["state"] == "completed")

        plinth = {"shape": "box", "start": [0, 0, 0], "end": [1, 0, 1], "block": "cobblestone"}
        floating = {"shapes": [plinth | {"start": [0, 3, 0], "end": [1, 3, 1]}]}
        assert "ground" in await refusal(client, "set_goal", goal="A plinth", design=floating)
        await call(client, "set_goal", goal="A plinth", design={"shapes": [plinth]}, wait=False)
        assert (await call(client, "get_status", wait=True))["goals"][-1]["state"] == "completed"
        assert "Surface" in (await call(client, "get_surroundings", where="here"))["seen"]
        await call(client, "remember", note="The plinth is for a statue")
        assert "statue" in str((await call(client, "get_surroundings"))["notes"])

        await call(client, "tell_bot", text="help")
        await status_when(client, lambda status: any(line["from"] == "the bot" for line in status["chat"]))

    mcp_session(tmp_path, session, "--seed", "3", "--run-dir", "run")
    assert list(read_events(tmp_path / "run"))[-1]["type"] == "run_ended"


def test_a_client_follows_a_route_by_single_actions_under_the_same_rules(tmp_path):
    (tmp_path / "bot.toml").write_text(
        "[world]\nseed = 3\n[[safety.protected]]\ncorner = [-99, -64, -99]\nopposite = [99, 300, 99]\n",
        encoding="utf-8",
    )

    async def session(client):
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert {action.action_type for action in BUILT_IN} - listed.keys() == {"build"}
        assert not {"ask_player", "give_up"} & listed.keys()
        assert listed["craft"].input_schema["required"] == ["item"]

        for step in (await call(client, "get_route", items="4 sticks"))["steps"]:
            await call(client, step["action"].pop("action_type"), **step["action"])
        status = await call(client, "get_status")
        assert status["inventory"]["stick"] == 4

        x, y, z = status["position"]
        assert "protected" in await refusal(client, "mine_at", position=[x, y - 1, z])
        assert "stick" in await refusal(client, "craft", item="stikc")
        assert "count" in await refusal(client, "craft", item="stick", count=-1)
        assert "no tool" in await refusal(client, "give_up", reason="no")
        assert '"goal" is missing' in await refusal(client, "set_goal")
        assert "offline brain" in await refusal(client, "set_goal", goal="do something pretty")

    mcp_session(tmp_path, session, "bot.toml", "--have", "oak_log=1")


def test_long_work_is_cancelled_or_stopped_and_the_bot_goes_on(tmp_path):
    far = {"position": [20_000, 64, 0]}

    async def session(client):
        await cancelled_at_first_progress(client, "set_goal", goal="get 1500 logs", wait=True)
        await status_when(client, lambda status: status["goals"][0]["state"] == "cancelled")

        await cancelled_at_first_progress(client, "move", **far)
        await status_when(client, lambda status: status["actions"][-1]["message"] == "stopped")

        await cancelled_at_first_progress(client, "set_goal", goal="get 1500 logs")  # by default, the goal goes on
        assert "call stop" in await refusal(client, "move", **far)
        assert (await call(client, "stop"))["cancelled"] == ["get 1500 logs"]
        assert "saved" in await call(client, "set_location", name="here")
        assert (await call(client, "set_goal", goal="stay here"))["standing"], "it has no end to wait for"

    (tmp_path / "bot.toml").write_text('[world]\nseed = 3\ndifficulty = "peaceful"\n', encoding="utf-8")
    mcp_session(tmp_path, session, "bot.toml")


def test_a_bot_that_has_ended_says_why(tmp_path):
    async def session(client):
        assert "game minutes" in await refusal(client, "set_goal", goal="get 100 logs")
        assert "game minutes" in await refusal(client, "get_status")

    (tmp_path / "bot.toml").write_text("[budget]\ngame_minutes = 0.5\n", encoding="utf-8")
    mcp_session(tmp_path, session, "bot.toml")


@pytest.mark.server
def test_on_a_server_it_stays_alive_between_calls(tmp_path):
    need_node()
    with LocalServer(flat=True, view_distance=3) as server:

        async def session(client):
            await call(client, "get_surroundings")
            server.command("give minebrain oak_log 1")
            await status_when(client, lambda status: status["inventory"])
            assert (await call(client, "set_goal", goal="craft 4 oak planks"))["state"] == "completed"
            await call(client, "craft", item="stick", count=4)
            assert server.inventory("minebrain") == {"oak_planks": 2, "stick": 4}

        mcp_session(tmp_path, session, "--server", server.address)


def test_without_the_sdk_it_says_how_to_get_it():
    hidden = "import sys; sys.modules['mcp'] = None; sys.argv[1:] = ['mcp']; from minebrain.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", hidden], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout, '"minebrain[mcp]"' in done.stderr) == (2, "", True)
